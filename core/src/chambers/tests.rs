use itertools::{Itertools, iproduct};
use rand::RngExt;

use super::reflections::Reflections;
use super::*;
use crate::job::generator;

type Rows = Vec<Vec<i64>>;

pub(super) fn planes(rows: &Rows) -> Hyperplanes {
    Hyperplanes::new(&rows.iter().map(|row| row.iter().map(|&x| x.into()).collect()).collect_vec())
}

fn small(numbers: Vec<Natural>) -> Vec<u128> {
    numbers.iter().map(|number| number.try_into().unwrap()).collect()
}

/// The planes xᵢ + sign · xⱼ + constant = 0, for i < j.
fn pairs(n: usize, signs: &[i64], constants: &[i64]) -> Rows {
    let row = |((i, j), &sign, &constant): ((usize, usize), &i64, &i64)| {
        let mut row = vec![0; n + 1];
        (row[i], row[j], row[n]) = (1, sign, constant);
        row
    };
    let places = (0..n).flat_map(|j| (0..j).map(move |i| (i, j)));
    iproduct!(places, signs, constants).map(row).collect()
}

fn axes(n: usize) -> Rows {
    (0..n).map(|i| (0..=n).map(|j| i64::from(i == j)).collect()).collect()
}

pub(super) fn resonance(n: usize) -> Rows {
    (1..1_i64 << n).map(|set| (0..=n).map(|i| set >> i & 1).collect()).collect()
}

/// The roots of E₆, E₇ or E₈, by their products with the simple roots of E₈.
fn exceptional(rank: usize) -> Rows {
    let even = (0..128_i64).filter(|set| set.count_ones() % 2 == 0);
    let halves = even.map(|set| (0..8).map(|i| 1 - 2 * (set >> i & 1)).collect_vec());
    let roots = pairs(8, &[-1, 1], &[0]).into_iter().chain(halves);
    let products = |x: Vec<i64>| {
        let first = x[0] + x[7] - x[1..7].iter().sum::<i64>();
        let steps = (0..6).map(|i| 2 * (x[i + 1] - x[i]));
        [first, 2 * (x[0] + x[1])].into_iter().chain(steps).chain([0]).collect()
    };
    roots.filter(|root| root[rank - 1..8].iter().all_equal()).map(products).collect()
}

/// The coefficients of Π (1 + e·t).
fn with_exponents(exponents: impl IntoIterator<Item = u128>) -> Vec<u128> {
    exponents.into_iter().fold(vec![1], |old, e| {
        let at = |k: Option<usize>| k.and_then(|k| old.get(k)).copied().unwrap_or(0);
        (0..=old.len()).map(|k| at(Some(k)) + e * at(k.checked_sub(1))).collect()
    })
}

#[test]
fn the_classical_families_have_their_exponents() {
    let odd = |n: u128| (0..n).map(|i| 2 * i + 1);
    let families: [(&str, Rows, Vec<u128>); 10] = [
        ("Boolean", axes(70), vec![1; 70]),
        ("braid", pairs(11, &[-1], &[0]), (1..11).collect()),
        ("B", [pairs(7, &[-1, 1], &[0]), axes(7)].concat(), odd(7).collect()),
        ("even D", pairs(6, &[-1, 1], &[0]), odd(5).chain([5]).collect()),
        ("odd D", pairs(7, &[-1, 1], &[0]), odd(6).chain([6]).collect()),
        ("E6", exceptional(6), vec![1, 4, 5, 7, 8, 11]),
        ("E7", exceptional(7), vec![1, 5, 7, 9, 11, 13, 17]),
        ("E8", exceptional(8), vec![1, 7, 11, 13, 17, 19, 23, 29]),
        ("Shi", pairs(6, &[-1], &[0, -1]), vec![6; 5]),
        ("Catalan", pairs(6, &[-1], &[-1, 0, 1]), (7..12).collect()),
    ];
    let job = &Job::default();
    for (name, rows, exponents) in families {
        let (planes, expected) = (planes(&rows), with_exponents(exponents));
        assert_eq!(planes.chambers(job).unwrap(), expected.iter().sum::<u128>(), "{name}");
        assert_eq!(small(planes.betti(job).unwrap()), expected, "{name}");
    }
    // The Linial arrangement counts alternating trees: OEIS A007889.
    assert_eq!(planes(&pairs(7, &[-1], &[-1])).chambers(job).unwrap(), 21_652);
}

/// Athanasiadis's method: modulo a large prime q, χ(q) points lie on no plane.
#[test]
fn the_polynomial_counts_the_points_of_a_finite_field() {
    // No minor of a 4 × 4 matrix of signs and zeros passes 16.
    const Q: i64 = 17;
    for seed in 0..60 {
        let random = &mut generator(1, seed);
        let (n, has_constants) = (1 + seed % 4, seed % 4 < 3 && seed % 5 > 0);
        let mut entry = |i| if i < n || has_constants { random.random_range(-1..=1) } else { 0 };
        let mut rows: Rows = (0..=seed / 3).map(|_| (0..=n).map(&mut entry).collect()).collect();
        let betti = small(planes(&rows).betti(&Job::default()).unwrap());
        let term =
            |(k, b): (usize, u128)| (-1_i64).pow(k as u32) * b as i64 * Q.pow((n - k) as u32);
        rows.retain(|row| row[..n].iter().any(|&x| x != 0));
        let value = |row: &[i64], x: &[i64]| row[n] + (0..n).map(|i| row[i] * x[i]).sum::<i64>();
        let points = (0..n).map(|_| 0..Q).multi_cartesian_product();
        let outside = points.filter(|x| rows.iter().all(|row| value(row, x) % Q != 0)).count();
        assert_eq!(
            betti.into_iter().enumerate().map(term).sum::<i64>(),
            outside as i64,
            "{rows:?}"
        );
    }
}

/// The orbits of a few random rows under a group that permutes the first coordinates.
fn symmetric(seed: usize) -> Rows {
    let random = &mut generator(2, seed);
    let (n, moved) = (4 + seed % 2, 4 + usize::from(seed % 4 == 3));
    let mut rows = Vec::new();
    while rows.len() < 25 {
        let mut entry =
            |i| if i < n || seed.is_multiple_of(3) { random.random_range(-1..=1) } else { 0 };
        let row: Vec<i64> = (0..=n).map(&mut entry).collect();
        let is_turn = |order: &Vec<usize>| (0..moved).all(|i| order[i] == (order[0] + i) % moved);
        for order in
            (0..moved).permutations(moved).filter(|order| !seed.is_multiple_of(5) || is_turn(order))
        {
            rows.push(order.into_iter().chain(moved..=n).map(|i| row[i]).collect());
        }
        rows = rows.into_iter().unique().collect();
    }
    rows
}

#[test]
fn the_three_methods_and_both_fields_agree() {
    let job = &Job::default();
    let (mut by_cones, mut by_flats) = (0, 0);
    for rows in (0..40).map(symmetric).chain((3..=6).map(resonance)) {
        let planes = planes(&rows);
        let plain = deletion::betti(planes.over::<Residue>(), &(), job).unwrap();
        if rows.len() < 35 {
            assert_eq!(deletion::betti(planes.over::<Big>(), &(), job).unwrap(), plain);
        }
        if let Some(merged) = flats::betti(plain.len(), planes.entries(), &(), job).unwrap() {
            assert_eq!(small(merged), plain, "{rows:?}");
            by_flats += 1;
        }
        if Orbits::of(&planes.normals).is_some() {
            let sum: Natural = planes.betti(job).unwrap().into_iter().sum();
            assert_eq!(planes.chambers(job).unwrap(), sum, "{rows:?}");
            by_cones += 1;
        }
    }
    assert!(by_cones > 30 && by_flats > 30, "{by_cones} and {by_flats} of 44");
}

#[test]
fn reflections_are_found_in_any_coordinates() {
    let order = |rows: &Rows| Reflections::of(&planes(rows).normals).unwrap().order(usize::MAX);
    assert_eq!(order(&resonance(6)), 5040, "the seventh letter is no coordinate");
    let shear = |row: Vec<i64>| [&[row[0] + 3 * row[1] - row[4]], &row[1..]].concat();
    assert_eq!(order(&resonance(6).into_iter().map(shear).collect()), 5040);
    assert_eq!([6, 7, 8].map(|rank| order(&exceptional(rank))), [51_840, 2_903_040, 696_729_600]);
}

/// Residues would take the first two planes for one, and floats the last three for concurrent.
#[test]
fn entries_past_a_word_are_exact() {
    let chambers = |rows: &[[i128; 3]]| {
        let rows = rows.iter().map(|row| row.map(Big::from).to_vec()).collect_vec();
        Hyperplanes::new(&rows).chambers(&Job::default()).unwrap()
    };
    assert_eq!(chambers(&[[1, 0, 0], [1, Residue::PRIME.into(), 0]]), 4);
    let far = 10_i128.pow(30);
    assert_eq!(chambers(&[[1, 0, -far], [0, 1, -far], [1, 1, -2 * far]]), 6);
    assert_eq!(chambers(&[[1, 0, -far], [0, 1, -far], [1, 1, 1 - 2 * far]]), 7);
}

#[test]
fn planes_in_general_position_have_binomial_coefficients() {
    // Any n + 1 points of the moment curve are independent.
    let moment = |t: i64| (0..5).map(|power| t.pow(power)).collect_vec();
    let betti = planes(&(1..=30).map(moment).collect()).betti(&Job::default()).unwrap();
    assert_eq!(small(betti), [1, 30, 435, 4060, 27_405]);
    assert_eq!(most_chambers(30, 4), 31_931);
    assert_eq!(most_chambers(1000, 100), u128::MAX);
}
