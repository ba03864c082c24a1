//! What the annealer counts: the peaks of a tropical table, or the words of a zonoset's code.
//!
//! Every loop runs over all states in 16-bit lanes. The ranges of the parameters rule out overflow,
//! and the wrapping operations keep checks for it out of the loops.
//!
//! **Layout.** A function on the cube is the list of its values, indexed by vertex. The last
//! coordinate is bit 0 of a vertex, and a bit 0 stands for the coordinate −1.
//!
//! **Invariant.** The values in `Fields` are always those of the present parameters, because each
//! change adds its multiple of one coordinate. A score is computed afresh from those values.

use crate::cube::{StateSet, signs};

pub(super) trait Landscape {
    /// A step changes a parameter by a power of two, whose exponent is below this number.
    const STEP_SIZES: u32 = 1;

    /// Adds `change` to the parameter (j, i), which starts at 0.
    fn shift(&mut self, j: usize, i: usize, change: i16);

    /// The count, and a smoother figure to climb.
    fn score(&mut self) -> (i32, f32);
}

/// Affine functions on {−1,1}ⁿ, by their values.
pub(super) struct Fields {
    /// Each coordinate, and then the constant 1.
    pub signs: Vec<Vec<i16>>,
    pub values: Vec<Vec<i16>>,
}

impl Fields {
    pub fn new(n: usize, functions: usize) -> Self {
        let mut coordinates = vec![vec![1; 1 << n]; n + 1];
        for x in 0..1 << n {
            coordinates.iter_mut().zip(signs(n, x)).for_each(|(row, sign)| row[x] = sign as i16);
        }
        Self { signs: coordinates, values: vec![vec![0; 1 << n]; functions] }
    }

    #[inline(always)]
    pub fn shift(&mut self, function: usize, coordinate: usize, change: i16) {
        for (value, sign) in self.values[function].iter_mut().zip(&self.signs[coordinate]) {
            *value = value.wrapping_add(sign.wrapping_mul(change));
        }
    }
}

/// What each state is worth: 1, or with a target, `stray` outside it.
fn worth(n: usize, target: Option<&StateSet>, stray: i16) -> Vec<i16> {
    (0..1 << n).map(|x| if target.is_none_or(|set| set.contains(x)) { 1 } else { stray }).collect()
}

/// The strict local maxima of b·v + Σ |wⱼ·v + cⱼ|.
pub(super) struct Peaks {
    fields: Fields,
    worth: Vec<i16>,
    /// The heights, with half a table's room on each side, so that a neighbour is a shifted load.
    /// The height of state x is at 2ⁿ⁻¹ + x. The margins are read, but are always masked off.
    heights: Vec<i16>,
    /// The height of each state's highest neighbour.
    rivals: Vec<i16>,
}

impl Peaks {
    pub fn new(n: usize, m: usize, target: Option<&StateSet>) -> Self {
        let (heights, rivals) = (vec![0; 2 << n], vec![0; 1 << n]);
        Self { fields: Fields::new(n, m + 1), worth: worth(n, target, -1), heights, rivals }
    }
}

impl Landscape for Peaks {
    #[inline(always)]
    fn shift(&mut self, j: usize, i: usize, change: i16) {
        self.fields.shift(j, i, change);
    }

    #[inline(always)]
    fn score(&mut self) -> (i32, f32) {
        let (size, room) = (self.rivals.len(), self.rivals.len() / 2);
        let (base, units) = self.fields.values.split_last().expect("the visible term is there");
        let heights = &mut self.heights[room..][..size];
        heights.copy_from_slice(base);
        for unit in units {
            for (height, field) in heights.iter_mut().zip(unit) {
                *height = height.wrapping_add(field.wrapping_abs());
            }
        }
        let at = |start: usize| &self.heights[start..][..size];
        let rivals = &mut self.rivals[..size];
        rivals.fill(i16::MIN);
        // Skipping the constant and going backwards, the coordinates are the bits 0, 1, … of a state.
        // The neighbour along bit `shift` is at x + 2^shift if that bit is 0, and else at x − 2^shift.
        for (shift, signs) in self.fields.signs.iter().rev().skip(1).enumerate() {
            let (below, above) = (at(room - (1 << shift)), at(room + (1 << shift)));
            let signs = &signs[..size];
            for x in 0..size {
                // The shift gives a mask with every bit set where the sign is −1, and none elsewhere.
                let negative = signs[x] >> 15;
                rivals[x] = rivals[x].max(above[x] & negative | below[x] & !negative);
            }
        }
        let states = at(room).iter().zip(&*rivals).zip(&self.worth);
        // Negating a comparison's 1 sets every bit, so a state's worth is kept only at a peak.
        let worth = states.map(|((own, rival), &worth)| i32::from(worth & -i16::from(own > rival)));
        // Credit for near misses would lead the search away from the best points.
        let count = worth.fold(0, i32::wrapping_add);
        (count, count as f32)
    }
}

/// The orthants that a zonoset meets. A coordinate 0 counts as negative.
pub(super) struct Words {
    fields: Fields,
    worth: Vec<i16>,
    /// With no target, no two words may be neighbours.
    spread: bool,
    /// The word of each hidden state, with the first coordinate as its highest bit.
    words: Vec<u16>,
    /// The last call of `score` that saw each word.
    seen: Vec<u32>,
    calls: u32,
}

impl Words {
    /// A word outside the target costs `stray`.
    pub fn new(n: usize, m: usize, target: Option<&StateSet>, stray: i16) -> Self {
        Self {
            fields: Fields::new(m, n),
            worth: worth(n, target, -stray),
            spread: target.is_none(),
            words: vec![0; 1 << m],
            seen: vec![0; 1 << n],
            calls: 0,
        }
    }
}

impl Landscape for Words {
    #[inline(always)]
    fn shift(&mut self, j: usize, i: usize, change: i16) {
        // The hidden biases have no part in a zonoset.
        if i < self.fields.values.len() {
            self.fields.shift(i, j, change);
        }
    }

    #[inline(always)]
    fn score(&mut self) -> (i32, f32) {
        self.words.fill(0);
        for coordinate in &self.fields.values {
            for (word, &value) in self.words.iter_mut().zip(coordinate) {
                // Each coordinate appends one bit to the word of every hidden state.
                *word = *word << 1 | u16::from(value > 0);
            }
        }
        self.calls += 1;
        let (mut count, mut pairs) = (0, 0);
        for word in self.words.iter().map(|&word| usize::from(word)) {
            if std::mem::replace(&mut self.seen[word], self.calls) != self.calls {
                count += i32::from(self.worth[word]);
                let axes = if self.spread { self.fields.values.len() } else { 0 };
                // `word ^ 1 << i` is a neighbour. Each pair is counted when its later word is seen.
                pairs += (0..axes).filter(|i| self.seen[word ^ 1 << i] == self.calls).count();
            }
        }
        (if pairs == 0 { count } else { 0 }, count as f32 - pairs as f32)
    }
}
