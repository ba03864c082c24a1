//! Parameters that a prescribed symmetry group ties together.
//!
//! The group is a product of cyclic groups, and acts on each layer by permuting and negating units.
//! A parameter equals its images, up to sign, so the search has one variable for each orbit.

use itertools::Itertools;
use rand::RngExt;

use crate::job::Generator;

/// An entry (j, i) of the parameters, and the sign with which it follows its variable.
pub(super) type Entry = (usize, usize, i16);

/// For each generator and each unit, the unit's image and its sign. The bias is a last, fixed unit.
type Action = Vec<Vec<(usize, i16)>>;

/// The variables without a symmetry: one for each parameter.
pub(super) fn none(n: usize, m: usize) -> Vec<Vec<Entry>> {
    orbits(n, m, &vec![], &vec![])
}

/// The variables under one or two commuting generators of random orders.
pub(super) fn abelian(n: usize, m: usize, signed: bool, random: &mut Generator) -> Vec<Vec<Entry>> {
    let mut orders = vec![random.random_range(2..=n.max(m).max(2))];
    if random.random_bool(0.3) {
        orders[0] *= 2;
    }
    if random.random_bool(0.3) {
        orders.push(random.random_range(2..=4));
    }
    let twist = random.random_range(0.0..1.0);
    let visible = action(&orders, n, n, twist, random);
    orbits(n, m, &visible, &action(&orders, m, m, if signed { twist } else { 0.0 }, random))
}

/// The variables under the translations by the words of a random linear code, which negate visible
/// units.
pub(super) fn linear_code(
    n: usize,
    m: usize,
    signed: bool,
    random: &mut Generator,
) -> Vec<Vec<Entry>> {
    let orders = vec![2; random.random_range(1..=m.max(1).ilog2() as usize + 1)];
    let visible = action(&orders, n, 1, 0.5, random);
    orbits(n, m, &visible, &action(&orders, m, m, if signed { 0.5 } else { 0.0 }, random))
}

/// A random action on `units` units, in orbits of at most `longest`. An orbit is a grid with a cycle
/// for each generator, and a cycle may close with a change of sign.
fn action(
    orders: &[usize],
    units: usize,
    longest: usize,
    twist: f64,
    random: &mut Generator,
) -> Action {
    let mut action: Action = vec![Vec::new(); orders.len()];
    while action[0].len() < units {
        let start = action[0].len();
        let size = |grid: &Vec<usize>| grid.iter().product::<usize>();
        let divisors = orders.iter().map(|&order| (1..=order).filter(move |d| order % d == 0));
        let room = longest.min(units - start);
        let fitting = divisors.multi_cartesian_product().filter(|grid| size(grid) <= room);
        let grids =
            if random.random_bool(0.7) { fitting.max_set_by_key(size) } else { fitting.collect() };
        let grid = &grids[random.random_range(0..grids.len())];

        let mut stride = 1;
        for ((images, &length), order) in action.iter_mut().zip(grid).zip(orders) {
            let closing = if order / length % 2 == 0 && random.random_bool(twist) { -1 } else { 1 };
            images.extend((0..size(grid)).map(|unit| match unit / stride % length + 1 == length {
                true => (start + unit - (length - 1) * stride, closing),
                false => (start + unit + stride, 1),
            }));
            stride *= length;
        }
    }
    action.iter_mut().for_each(|images| images.push((units, 1)));
    action
}

/// The orbits of the entries. An entry that the group sends to its own negative stays 0, and is
/// left out.
fn orbits(n: usize, m: usize, visible: &Action, hidden: &Action) -> Vec<Vec<Entry>> {
    let mut signs = vec![vec![0; n + 1]; m + 1];
    signs[m][n] = 1;
    let mut orbits = Vec::new();
    for (j, i) in itertools::iproduct!(0..=m, 0..=n) {
        if signs[j][i] != 0 {
            continue;
        }
        signs[j][i] = 1;
        let (mut orbit, mut next) = (vec![(j, i, 1)], 0);
        let mut free = true;
        while let Some(&(j, i, sign)) = orbit.get(next) {
            for (visible, hidden) in visible.iter().zip(hidden) {
                let ((j, left), (i, right)) = (hidden[j], visible[i]);
                if signs[j][i] == 0 {
                    signs[j][i] = sign * left * right;
                    orbit.push((j, i, signs[j][i]));
                }
                free &= signs[j][i] == sign * left * right;
            }
            next += 1;
        }
        orbits.extend(free.then_some(orbit));
    }
    orbits
}
