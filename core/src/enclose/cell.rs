//! A box of parameters of a mixture, and how the marginals of the table shrink it.

use super::{OVERLAP, place_of};

/// The most parameters, as whole vectors of eight.
pub const AXES: usize = 56;

/// Each class has an axis for the mean of each bit, and then one for its share.
#[derive(Clone, Copy)]
pub struct Shape {
    pub bits: usize,
    pub classes: usize,
}

impl Shape {
    pub fn axes(self) -> usize {
        self.classes * (self.bits + 1)
    }

    pub fn mean(self, class: usize, bit: usize) -> usize {
        class * (self.bits + 1) + bit
    }

    pub fn share(self, class: usize) -> usize {
        self.mean(class, self.bits)
    }
}

#[derive(Clone)]
pub struct Cell {
    pub low: [f64; AXES],
    pub high: [f64; AXES],
}

impl Cell {
    /// The classes are in order of their shares, the largest first.
    pub fn whole(shape: Shape) -> Self {
        let mut cell = Self { low: [0.0; AXES], high: [1.0; AXES] };
        cell.low[shape.share(0)] = 1.0 / shape.classes as f64;
        (0..shape.classes).for_each(|class| cell.high[shape.share(class)] /= (class + 1) as f64);
        cell
    }

    /// Keeps the part above a cut, and returns the part below.
    #[inline(always)]
    pub fn split(&mut self, cut: i32) -> Self {
        let (axis, place) = place_of(cut);
        let mut below = self.clone();
        self.low[axis] += place * (self.high[axis] - self.low[axis]);
        below.high[axis] = self.low[axis];
        below
    }

    /// Intersects an axis with an interval. `None` means that nothing is left.
    #[inline(always)]
    fn narrow(&mut self, axis: usize, low: f64, high: f64) -> Option<()> {
        let (old_low, old_high) = (self.low[axis], self.high[axis]);
        let low = if low > old_low { low } else { old_low };
        let high = if high < old_high { high } else { old_high };
        if low > high {
            let point = low.min(old_high);
            (self.low[axis], self.high[axis]) = (point, point);
            return (low - high < OVERLAP).then_some(());
        }
        (self.low[axis], self.high[axis]) = (low, high);
        Some(())
    }

    /// Drops the points whose shares are out of order or whose marginals are wrong, by the checker's own steps.
    /// `None` means that nothing is left.
    #[inline(always)]
    pub fn shrink(&mut self, shape: Shape, marginals: &[f64]) -> Option<()> {
        let others = |class: usize| (0..shape.classes).filter(move |&other| other != class);
        for class in 0..shape.classes {
            let (mut low, mut high) = (1.0_f64, 1.0_f64);
            for other in others(class) {
                low -= self.high[shape.share(other)];
                high -= self.low[shape.share(other)];
            }
            if class > 0 {
                high = high.min(self.high[shape.share(class - 1)]);
            }
            if class + 1 < shape.classes {
                low = low.max(self.low[shape.share(class + 1)]);
            }
            self.narrow(shape.share(class), low, high)?;
        }
        for class in 0..shape.classes {
            let share = shape.share(class);
            let (least, most) = (self.low[share], self.high[share]);
            // Dividing by a tiny share would gain little, and would magnify the rounding.
            if least < 1e-6 {
                continue;
            }
            let (by_least, by_most) = (1.0 / least, 1.0 / most);
            for (bit, marginal) in marginals.iter().enumerate() {
                // Bounds on share · (mean − marginal), which the other classes must cancel.
                let (mut low, mut high) = (0.0, 0.0);
                for other in others(class) {
                    let (share, mean) = (shape.share(other), shape.mean(other, bit));
                    let (down, up) = (marginal - self.high[mean], marginal - self.low[mean]);
                    low += down * if down < 0.0 { self.high[share] } else { self.low[share] };
                    high += up * if up < 0.0 { self.low[share] } else { self.high[share] };
                }
                low *= if low < 0.0 { by_least } else { by_most };
                high *= if high < 0.0 { by_most } else { by_least };
                self.narrow(shape.mean(class, bit), marginal + low, marginal + high)?;
            }
        }
        Some(())
    }
}
