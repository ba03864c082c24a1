//! The dimension of a mixture of products of variables with any numbers of levels.

use rand::RngExt;

use crate::exact::Prime;
use crate::job::generator;

/// The number of free parameters.
pub fn parameters(levels: &[usize], classes: usize) -> usize {
    classes * (1 + levels.iter().map(|count| count - 1).sum::<usize>()) - 1
}

/// An upper bound on the dimension. Beside the count of parameters, a flattening to an a×b matrix has rank at
/// most k, and for k ≤ min(a, b) those matrices have dimension k(a + b − k).
pub fn ceiling(levels: &[usize], classes: usize) -> usize {
    let cells = levels.iter().try_fold(1_usize, |cells, &count| cells.checked_mul(count));
    let mut least = parameters(levels, classes);
    let Some(cells) = cells else { return least };
    let mut heights = std::collections::BTreeSet::from([1]);
    for count in levels {
        heights.extend(heights.clone().into_iter().map(|height| height * count));
    }
    for rows in heights {
        let columns = cells / rows;
        let rank = classes.min(rows).min(columns);
        least = least.min(rank.saturating_mul(rows.saturating_add(columns - rank)) - 1);
    }
    least
}

/// The rank of the Jacobian at a random point, modulo a prime, less 1. It is a lower bound on the dimension,
/// and with high probability equal to it. The [`ceiling`] must be below 4096.
///
/// The table may have too many cells to list. So each row is the gradient of the table's inner product with
/// a random product, which is Σ_c Π_i ⟨u_i, a_ci⟩.
pub fn generic_rank(levels: &[usize], classes: usize) -> usize {
    let prime = Prime::LARGE[0];
    let times = |a: u64, b: u64| a * b % prime.0;
    let random = &mut generator(0, 0);
    let mut product = || -> Vec<Vec<u64>> {
        let mut vector = |&count| (0..count).map(|_| random.random_range(1..prime.0)).collect();
        levels.iter().map(&mut vector).collect()
    };
    let point: Vec<_> = (0..classes).map(|_| product()).collect();
    let gradient = |_| {
        let (probe, mut row) = (product(), Vec::new());
        for class in &point {
            let inner = |(u, a): (&Vec<u64>, &Vec<u64>)| {
                u.iter().zip(a).map(|(&u, &a)| times(u, a)).sum::<u64>() % prime.0
            };
            let factors: Vec<u64> = probe.iter().zip(class).map(inner).collect();
            for (variable, u) in probe.iter().enumerate() {
                let others = factors.iter().enumerate().filter(|&(other, _)| other != variable);
                let rest = others.fold(1, |rest, (_, &factor)| times(rest, factor));
                row.extend(u.iter().map(|&entry| times(entry, rest)));
            }
        }
        row
    };
    let most = ceiling(levels, classes) + 1;
    prime.rank((0..most + 2).map(gradient), most) - 1
}

#[test]
fn the_known_defective_cases_fall_short_and_the_others_do_not() {
    // Matrices, M(4,3), Strassen's 3×3×3 tensors of rank four, and 2×2×3×3 tensors of rank five.
    let defective =
        [(&[4, 4][..], 2, 11), (&[2; 4], 3, 13), (&[3; 3], 4, 25), (&[2, 2, 3, 3], 5, 33)];
    for (levels, classes, dimension) in defective {
        assert_eq!(generic_rank(levels, classes), dimension, "{levels:?}");
        assert!(dimension <= ceiling(levels, classes) && dimension < parameters(levels, classes));
    }
    for (levels, classes) in [(&[3, 3, 3][..], 3), (&[2; 7], 4), (&[5; 40], 3), (&[4], 1)] {
        assert_eq!(generic_rank(levels, classes), parameters(levels, classes), "{levels:?}");
    }
}
