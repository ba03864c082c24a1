//! The inner loop of [`count`](super::count), for cones with few rays and planes, and small values.
//!
//! Two planes *cross* if they meet inside the cone. Planes that cross in a section cross in the
//! cone. So if no two of its k planes do, a section has k + 1 chambers and is never built.
//!
//! Most cones have about five rays and ten planes, and the time goes to mispredicted branches rather
//! than to arithmetic. A cone is therefore worked in three passes over its planes, with few
//! decisions in each, and nothing is allocated.

use std::cell::RefCell;
use std::hint::select_unpredictable as select;

use fearless_simd::Simd;

use super::Cone;
use super::frame::{Frame, LANES, VECTORS, WALLS};
use crate::cube::Bits;

thread_local! {
    /// The cones on the path of the recursion. A cone has no more dimensions than walls.
    static FRAMES: RefCell<Vec<Frame>> = RefCell::new(vec![Frame::EMPTY; WALLS]);
}

/// The planes of a cone.
#[derive(Clone, Copy)]
struct Planes<const W: usize> {
    /// Those that cut it.
    live: Bits<W>,
    /// The live planes that may cross or repeat an earlier one.
    suspects: Bits<W>,
}

/// The chambers of a cone, unless it or a section does not fit a frame, or a value passes `largest`.
pub(super) fn chambers<S: Simd>(simd: S, cone: &Cone, largest: i16) -> Option<u64> {
    FRAMES.with_borrow_mut(|frames| {
        frames[0].fill(cone)?;
        let live = Bits::<2>::below(cone.planes.len());
        let excess = Walk { simd, largest }.narrowest(frames, Planes { live, suspects: live })?;
        Some((1 + i64::from(live.len()) + excess) as u64)
    })
}

#[derive(Clone, Copy)]
struct Walk<S> {
    simd: S,
    largest: i16,
}

impl<S: Simd> Walk<S> {
    /// [`excess`](Self::excess) with as few vectors as will do. The live planes have the first lanes.
    #[inline(always)]
    fn narrowest<const W: usize>(self, frames: &mut [Frame], planes: Planes<W>) -> Option<i64> {
        let [live, suspects] = [planes.live, planes.suspects].map(|set| Bits([set.0[0]]));
        match planes.live.len() {
            ..=16 => self.excess::<1, 1>(frames, Planes { live, suspects }),
            17..=32 => self.excess::<2, 1>(frames, Planes { live, suspects }),
            65.. if const { W > 1 } => self.excess::<VECTORS, W>(frames, planes),
            _ => self.excess::<4, 1>(frames, Planes { live, suspects }),
        }
    }

    /// The chambers of the first frame, less the k + 1 that its k planes would make if none met.
    fn excess<const N: usize, const W: usize>(
        self,
        frames: &mut [Frame],
        planes: Planes<W>,
    ) -> Option<i64> {
        let simd = self.simd;
        // Taking a remainder changes no plane. It lets the compiler drop its bounds checks.
        let members = |set: Bits<W>| set.iter().map(|plane| plane % (N * LANES));
        simd.vectorize(
            #[inline(always)]
            || {
                let (cone, deeper) = frames.split_first_mut()?;
                if !(cone.find_sides::<S, N, W>(simd, self.largest) & planes.live).is_empty() {
                    cone.reduce(planes.live, self.largest)?;
                }

                // Each plane adds a chamber for each earlier one that crosses it.
                let mut excess = 0;
                let mut distinct = planes.live;
                let [mut crossed, mut candidates, mut entered] = [Bits::<W>::EMPTY; 3];
                for plane in members(planes.suspects) {
                    // Only the earlier planes matter.
                    let (positive, negative) = match plane / LANES {
                        0 => cone.signs::<S, 1, W>(simd, plane),
                        1 => cone.signs::<S, 2, W>(simd, plane),
                        2 => cone.signs::<S, 3, W>(simd, plane),
                        3 => cone.signs::<S, 4, W>(simd, plane),
                        _ => cone.signs::<S, N, W>(simd, plane),
                    };
                    let earlier = distinct & Bits::below(plane);
                    let repeats = !(earlier & !(positive | negative)).is_empty();
                    let crossing = select(repeats, Bits::EMPTY, earlier & positive & negative);
                    excess += i64::from(crossing.len()) - i64::from(repeats);
                    cone.set_crossing::<N, W>(plane, crossing);
                    distinct = distinct ^ only_if(repeats, plane);
                    candidates = candidates | only_if(!(crossing & crossed).is_empty(), plane);
                    crossed = crossed | only_if(!crossing.is_empty(), plane);
                }

                // A section has an excess of its own only if two of its planes cross in this cone.
                let mut suspects = [[Bits::<W>::EMPTY; LANES]; N];
                let suspects = suspects.as_flattened_mut();
                for plane in members(candidates) {
                    let live = cone.crossing::<N, W>(plane);
                    suspects[plane] = cone.neighbours::<S, N, W>(simd, live) & live & crossed;
                    entered = entered | only_if(!suspects[plane].is_empty(), plane);
                }

                for plane in members(entered) {
                    let section = deeper.first_mut()?;
                    cone.section::<S, N>(simd, plane, section)?;
                    let live = cone.crossing::<N, W>(plane);
                    let planes = Planes { live, suspects: suspects[plane] };
                    excess += if N == 1 {
                        self.excess::<N, W>(deeper, planes)?
                    } else {
                        let planes = compact(section, planes);
                        self.narrowest(deeper, planes)?
                    };
                }
                Some(excess)
            },
        )
    }
}

/// Moves the live planes to the first lanes.
#[inline(always)]
fn compact<const W: usize>(cone: &mut Frame, planes: Planes<W>) -> Planes<W> {
    let mut suspects = Bits::EMPTY;
    for (lane, plane) in planes.live.iter().enumerate() {
        suspects = suspects | only_if(planes.suspects.has(plane), lane);
        cone.move_plane(plane, lane);
    }
    Planes { live: Bits::below(planes.live.len() as usize), suspects }
}

/// The set of one plane, or else the empty set, without a branch.
#[inline(always)]
fn only_if<const W: usize>(condition: bool, plane: usize) -> Bits<W> {
    let holds = |word: usize| condition & (W == 1 || plane / 64 == word);
    Bits(std::array::from_fn(|word| u64::from(holds(word)) << (plane % 64)))
}
