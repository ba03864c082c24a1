//! The chambers of an arrangement inside a pointed cone, without linear programs.
//!
//! A cone is kept as the values of the planes at its extreme rays, so a plane cuts it if and only
//! if its column has both signs. This file has the step of the double description method. `count`
//! counts the chambers without visiting each, and hands small cones to `packed`.

mod count;
mod frame;
mod packed;
#[cfg(test)]
mod tests;

use itertools::izip;

pub(crate) use count::{Counter, Part, with_exactly_these_ties};

use crate::exact::gcd;

/// No minor of the planes, walls and coordinates may pass this. Then no value at a primitive ray
/// does, and the sum of two products fits 64 bits.
pub(super) const LARGEST_MINOR: i64 = i32::MAX as i64;

/// A pointed cone, and the planes that cut it.
#[derive(Clone, Debug)]
pub(crate) struct Cone {
    dimension: usize,
    /// The caller's numbers of the planes, in ascending order. The methods name a plane by its
    /// *place* in this list.
    planes: Vec<u32>,
    /// How many coordinates are carried along with each ray. Counting needs none.
    coordinates: usize,
    /// A row for each ray: its values on the planes, and then its coordinates.
    rows: Vec<i64>,
    /// For each ray, the walls that it lies on. A section has only the walls of the whole cone.
    walls: Vec<u128>,
    wall_count: u32,
}

impl Cone {
    /// The cone that independent rays span. Each row has the ray's values on the planes, and then
    /// its `coordinates`. The result is `None` if a plane contains the cone.
    pub fn simplicial(rows: &[&[i64]], planes: usize, coordinates: usize) -> Option<Self> {
        let every_wall = (1 << rows.len()) - 1;
        let whole = Self {
            dimension: rows.len(),
            planes: (0..planes as u32).collect(),
            coordinates,
            rows: rows.concat(),
            walls: (0..rows.len()).map(|ray| every_wall ^ 1 << ray).collect(),
            wall_count: rows.len() as u32,
        };
        whole.without_idle_planes()
    }

    /// The numbers of the planes that cut the cone. Some may coincide inside it.
    pub fn planes(&self) -> &[u32] {
        &self.planes
    }

    /// The place of a plane, if it cuts the cone.
    pub fn place(&self, plane: usize) -> Option<usize> {
        self.planes.binary_search(&(plane as u32)).ok()
    }

    /// The coordinates of each extreme ray.
    pub fn rays(&self) -> impl Iterator<Item = &[i64]> {
        (0..self.walls.len()).map(|ray| &self.row(ray)[self.planes.len()..])
    }

    #[inline(always)]
    fn row(&self, ray: usize) -> &[i64] {
        let width = self.planes.len() + self.coordinates;
        &self.rows[ray * width..][..width]
    }

    /// The intersection with the plane at `place`, cut by the planes before it. The result is
    /// `None` if one of those coincides with the plane.
    #[inline(always)]
    fn section(&self, place: usize) -> Option<Self> {
        let (rows, walls) = self.crossing(place, place);
        let planes = self.planes[..place].to_vec();
        let section =
            Self { dimension: self.dimension - 1, planes, coordinates: 0, rows, walls, ..*self };
        // Counting needs no primitive rays, and most are small as they are.
        let reduced = |cone: Self| {
            if cone.size() > i64::from(frame::LARGEST) { cone.reduced() } else { cone }
        };
        section.without_idle_planes().map(reduced)
    }

    /// The parts of the cone below and above the plane at `place`.
    #[inline(always)]
    pub fn halves(&self, place: usize) -> [Self; 2] {
        let (rows, mut walls) = self.crossing(place, self.planes.len() + self.coordinates);
        let wall = 1_u128.checked_shl(self.wall_count).expect("a cone has over 128 walls");
        walls.iter_mut().for_each(|walls| *walls |= wall);
        let planes = self.planes.clone();
        let mut below = Self { planes, rows, walls, wall_count: self.wall_count + 1, ..*self };
        below = below.reduced();
        let mut above = below.clone();
        for ray in (0..self.walls.len()).filter(|&ray| self.row(ray)[place] != 0) {
            let half = if self.row(ray)[place] < 0 { &mut below } else { &mut above };
            half.rows.extend(self.row(ray));
            half.walls.push(self.walls[ray]);
        }
        let contained = "a plane that contains a half would contain the cone";
        [
            below.without_idle_planes().expect(contained),
            above.without_idle_planes().expect(contained),
        ]
    }

    /// The extreme rays of the intersection with a plane: the first `width` entries of their rows,
    /// and their walls.
    #[inline(always)]
    fn crossing(&self, place: usize, width: usize) -> (Vec<i64>, Vec<u128>) {
        let rays = self.walls.len();
        let mut rows = Vec::with_capacity(2 * rays * width);
        let mut walls = Vec::with_capacity(2 * rays);
        let value = |ray: usize| self.row(ray)[place];
        let mut below = Vec::with_capacity(rays);
        below.extend((0..rays).filter(|&ray| value(ray) < 0));
        for ray in 0..rays {
            let row = &self.row(ray)[..width];
            if value(ray) == 0 {
                rows.extend(row);
                walls.push(self.walls[ray]);
            } else if value(ray) > 0 {
                for &other in &below {
                    let common = self.walls[ray] & self.walls[other];
                    if self.is_edge(common) {
                        let (up, down) = (value(ray), -value(other));
                        let pairs = row.iter().zip(self.row(other));
                        rows.extend(pairs.map(|(&p, &q)| product(down, p) + product(up, q)));
                        walls.push(common);
                    }
                }
            }
        }
        (rows, walls)
    }

    /// Whether two rays span an edge, given their `common` walls. An edge lies on at least
    /// `dimension` − 2 walls, and no third ray lies on all of them.
    #[inline(always)]
    fn is_edge(&self, common: u128) -> bool {
        common.count_ones() as usize + 2 >= self.dimension
            && self.walls.iter().filter(|&&walls| walls & common == common).count() == 2
    }

    /// Drops the planes that do not cut the cone, unless one of them contains it.
    #[inline(always)]
    fn without_idle_planes(mut self) -> Option<Self> {
        let (planes, width) = (self.planes.len(), self.planes.len() + self.coordinates);
        // The sign bits of these tell whether a plane is anywhere negative, and anywhere positive.
        let mut signs = vec![0; 2 * planes];
        let (negative, positive) = signs.split_at_mut(planes);
        for ray in 0..self.walls.len() {
            for (negative, positive, value) in izip!(&mut *negative, &mut *positive, self.row(ray))
            {
                (*negative, *positive) = (*negative | value, *positive | -value);
            }
        }
        if izip!(&*negative, &*positive).any(|(&negative, &positive)| negative | positive == 0) {
            return None;
        }
        // Whether a plane stays is hard to predict, so each is written and then perhaps overwritten.
        let mut kept = vec![0; width];
        let mut count = 0;
        for place in 0..planes {
            (kept[count], self.planes[count]) = (place, self.planes[place]);
            count += usize::from(negative[place] & positive[place] < 0);
        }
        self.planes.truncate(count);
        kept.truncate(count);
        kept.extend(planes..width);
        let mut rows = Vec::with_capacity(kept.len() * self.walls.len());
        for ray in 0..self.walls.len() {
            let row = &self.rows[ray * width..][..width];
            rows.extend(kept.iter().map(|&place| row[place]));
        }
        Some(Self { rows, ..self })
    }

    /// Divides each row by its common factor.
    #[inline(always)]
    fn reduced(mut self) -> Self {
        let width = self.planes.len() + self.coordinates;
        for row in self.rows.chunks_exact_mut(width.max(1)) {
            let divisor = gcd(row.iter().rev().copied());
            if divisor > 1 {
                row.iter_mut().for_each(|value| *value /= divisor);
            }
        }
        assert!(self.size() <= LARGEST_MINOR, "a ray overflows 32 bits");
        self
    }

    /// A number with as many bits as the largest entry.
    #[inline(always)]
    fn size(&self) -> i64 {
        self.rows.iter().fold(0, |bits, value| bits | value.abs())
    }
}

/// Both factors fit 32 bits. Saying so lets the compiler use one vector instruction in place of five.
#[inline(always)]
fn product(a: i64, b: i64) -> i64 {
    i64::from(a as i32) * i64::from(b as i32)
}
