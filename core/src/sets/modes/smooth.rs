//! The landscape of ordinary modes, which may need finite weights and so a fine grid.

use std::sync::LazyLock;

use super::landscape::{Fields, Landscape};

/// Grid steps in a unit of energy.
pub(super) const GRID: i16 = 256;

/// Indexed by the bits of a field: its exponential, and twice its hyperbolic cosine.
static FACTORS: LazyLock<[Vec<f64>; 2]> = LazyLock::new(|| {
    let fields = || (0..=u16::MAX).map(|bits| f64::from(bits as i16) / f64::from(GRID));
    [fields().map(f64::exp).collect(), fields().map(|field| 2.0 * field.cosh()).collect()]
});

/// The modes of exp(b·v) times the product of the 2 cosh(wⱼ·v + cⱼ), or, for a mixture, times the
/// sum of the exp(wⱼ·v + cⱼ).
pub(super) struct Modes {
    fields: Fields,
    mixture: bool,
    /// The width of the smooth step that stands in for "the gap is positive", as a share of the
    /// mean gap.
    softness: f64,
    table: Vec<f64>,
    /// For each state and axis, the relative lead of the state over its neighbour.
    gaps: Vec<f64>,
}

impl Modes {
    pub fn new(n: usize, rows: usize, mixture: bool, softness: f64) -> Self {
        let (table, gaps) = (vec![0.0; 1 << n], vec![0.0; n << n]);
        Self { fields: Fields::new(n, rows + 1), mixture, softness, table, gaps }
    }
}

impl Landscape for Modes {
    const STEP_SIZES: u32 = 9;

    #[inline(always)]
    fn shift(&mut self, j: usize, i: usize, change: i16) {
        self.fields.shift(j, i, change);
    }

    #[inline(always)]
    fn score(&mut self) -> (i32, f32) {
        let (base, rows) = self.fields.values.split_last().expect("the visible term is there");
        let [exp, cosh] = &*FACTORS;
        let at = |field: i16| usize::from(field as u16);
        for (x, entry) in self.table.iter_mut().enumerate() {
            let hidden: f64 = match self.mixture {
                true => rows.iter().map(|row| exp[at(row[x])]).sum(),
                false => rows.iter().map(|row| cosh[at(row[x])]).product(),
            };
            *entry = exp[at(base[x])] * hidden;
        }
        let n = self.fields.signs.len() - 1;
        for (x, gaps) in self.gaps.chunks_exact_mut(n).enumerate() {
            for (i, gap) in gaps.iter_mut().enumerate() {
                let (own, other) = (self.table[x], self.table[x ^ 1 << i]);
                *gap = (own - other) / (own + other);
            }
        }
        let mean = self.gaps.iter().map(|gap| gap.abs()).sum::<f64>() / self.gaps.len() as f64;
        let scale = self.softness * mean + 1e-9;
        let (mut count, mut guide) = (0, 0.0);
        for gaps in self.gaps.chunks_exact(n) {
            // Rounding must not make a mode of a tie.
            count += i32::from(gaps.iter().all(|&gap| gap > 1e-10));
            guide += gaps.iter().map(|gap| 0.5 + 0.5 * gap / (gap.abs() + scale)).product::<f64>();
        }
        // A table that overflows is worth nothing.
        (count, guide.max(0.0) as f32)
    }
}
