//! The greatest value, over the distributions p in a box, of gains · p + the least of several costs · p.
//!
//! This is a small linear program in floats. The dual simplex method solves it, so costs can be added one at
//! a time and its value is an upper bound throughout.

/// The most states.
pub const STATES: usize = 16;
pub type PerState = [f64; STATES];

/// A linear form in the variables that are at a bound. At first those are p and the slack of the first cost.
type Form = [f64; STATES + 1];

/// The variables are p, then the sum of p, and then for each cost its excess over the least.
const SUM: usize = STATES;

pub struct Envelope {
    low: PerState,
    high: PerState,
    first: PerState,
    objective: Form,
    /// Each variable, in terms of those that are at a bound.
    forms: Vec<Form>,
    /// The variables that are at a bound, and their values.
    bound: [usize; STATES + 1],
    values: Form,
}

#[inline(always)]
fn inner(a: &Form, b: &Form) -> f64 {
    // Four sums do not wait for each other.
    let mut sums = [a[STATES] * b[STATES], 0.0, 0.0, 0.0];
    (0..STATES).for_each(|at| sums[at % 4] += a[at] * b[at]);
    sums.iter().sum()
}

impl Envelope {
    pub fn new(low: PerState, high: PerState, gains: &PerState, first: PerState) -> Self {
        let unit = |variable: usize| std::array::from_fn(|at| f64::from(at == variable));
        let sum = std::array::from_fn(|at| f64::from(at < STATES));
        let objective: Form =
            std::array::from_fn(|x| if x < STATES { gains[x] + first[x] } else { -1.0 });
        let best = |x: usize| if objective[x] > 0.0 { high[x] } else { low[x] };
        Self {
            low,
            high,
            first,
            objective,
            forms: (0..STATES).map(unit).chain([sum, unit(STATES)]).collect(),
            bound: std::array::from_fn(|at| if at < STATES { at } else { SUM + 1 }),
            values: std::array::from_fn(|x| if x < STATES { best(x) } else { 0.0 }),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, costs: &PerState) {
        let mut form = self.forms[SUM + 1];
        for ((cost, first), own) in costs.iter().zip(&self.first).zip(&self.forms) {
            form.iter_mut().zip(own).for_each(|(entry, own)| *entry += (cost - first) * own);
        }
        self.forms.push(form);
    }

    fn range(&self, variable: usize) -> (f64, f64) {
        match variable {
            ..SUM => (self.low[variable], self.high[variable]),
            SUM => (1.0, 1.0),
            _ => (0.0, f64::INFINITY),
        }
    }

    /// Returns the greatest value, and a p that attains it.
    #[inline(always)]
    pub fn solve(&mut self) -> (f64, PerState) {
        // Rounding could make the method cycle.
        for _ in 0..200 {
            let (mut worst, mut leaving) = (1e-13, None);
            for (variable, form) in self.forms.iter().enumerate() {
                let ((low, high), value) = (self.range(variable), inner(form, &self.values));
                let excess = (low - value).max(value - high);
                if excess > worst {
                    (worst, leaving) = (excess, Some((variable, value < low)));
                }
            }
            if leaving.and_then(|(variable, is_low)| self.pivot(variable, is_low)).is_none() {
                break;
            }
        }
        let p = std::array::from_fn(|x| inner(&self.forms[x], &self.values));
        (inner(&self.objective, &self.values), p)
    }

    /// Puts a variable that is out of its range at its bound, and frees the one that costs the least.
    #[inline(always)]
    fn pivot(&mut self, variable: usize, is_low: bool) -> Option<()> {
        let row = self.forms[variable];
        let (mut least, mut freed) = (f64::INFINITY, None);
        for (at, &entry) in row.iter().enumerate() {
            let (low, high) = self.range(self.bound[at]);
            let must_rise = (entry > 0.0) == is_low;
            let can_move = if must_rise { self.values[at] < high } else { self.values[at] > low };
            let ratio = (self.objective[at] / entry).abs();
            if can_move && entry.abs() > 1e-9 && ratio < least {
                (least, freed) = (ratio, Some(at));
            }
        }
        let at = freed?;
        for form in self.forms.iter_mut().chain([&mut self.objective]) {
            let times = form[at] / row[at];
            form.iter_mut().zip(&row).for_each(|(entry, own)| *entry -= times * own);
            form[at] = times;
        }
        let (low, high) = self.range(variable);
        (self.bound[at], self.values[at]) = (variable, if is_low { low } else { high });
        Some(())
    }

    /// The costs that hold the value down, by the order in which they came, with weights that sum to 1.
    pub fn weights(&self) -> impl Iterator<Item = (usize, f64)> {
        let weight =
            |(variable, slope): (&usize, &f64)| Some((variable.checked_sub(SUM + 1)?, -slope));
        self.bound.iter().zip(&self.objective).filter_map(weight)
    }
}
