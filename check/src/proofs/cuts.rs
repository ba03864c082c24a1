//! The cuts of a cube of at most seven dimensions, from one table of each class.
//!
//! See "Refutation of k planes" in `docs/certificates.md`.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::objects::cube::bit;

/// Bit v is set if vertex v is not on the side of vertex 0.
pub type Cut = u128;

pub fn of_sides(sides: &[bool]) -> Cut {
    sides.iter().rev().fold(0, |cut, &side| cut << 1 | Cut::from(side != sides[0]))
}

/// The vertices that are not on the side of vertex 0.
pub fn vertices(cut: Cut) -> impl Iterator<Item = usize> {
    let ones = |mut word: u64, first: usize| {
        std::iter::from_fn(move || {
            let place = (word != 0).then_some(word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(first + place)
        })
    };
    ones(cut as u64, 0).chain(ones((cut >> 64) as u64, 64))
}

/// The image of a cut under a symmetry, which is a list of the images of the vertices.
pub fn image(cut: Cut, symmetry: &[u8]) -> Cut {
    // Looking a bit up costs far less than a shift of 128 bits.
    static BITS: LazyLock<[Cut; 128]> = LazyLock::new(|| std::array::from_fn(|vertex| 1 << vertex));
    let bits = &*BITS;
    let side = vertices(cut).fold(0, |side, vertex| side | bits[usize::from(symmetry[vertex])]);
    if side & 1 == 0 { side } else { side ^ (Cut::MAX >> (128 - symmetry.len())) }
}

/// All images of these cuts, in ascending order, without the cut that slices nothing.
pub fn orbits(n: usize, representatives: impl IntoIterator<Item = Cut>) -> Vec<Cut> {
    // Turning the axes round, swapping two and negating one generate the cube's symmetries.
    let turn = |v: usize| v >> 1 | (v & 1) << (n - 1);
    let swap = |v: usize| if n > 1 && matches!(v % 4, 1 | 2) { v ^ 3 } else { v };
    let generators: [&dyn Fn(usize) -> usize; 3] = [&turn, &swap, &|v| v ^ 1];
    let generators = generators.map(|map| (0..1 << n).map(|v| map(v) as u8).collect::<Vec<_>>());

    let mut cuts = Vec::new();
    for first in representatives.into_iter().filter(|&cut| cut != 0) {
        crate::pulse::beat();
        let (mut orbit, mut waiting) = (HashSet::from([first]), vec![first]);
        while let Some(cut) = waiting.pop() {
            let images = generators.iter().map(|generator| image(cut, generator));
            waiting.extend(images.filter(|&image| orbit.insert(image)));
        }
        cuts.extend(orbit);
    }
    cuts.sort_unstable();
    cuts.dedup();
    cuts
}

/// A cut of each class that planes with integer coefficients from −`most` to `most` make.
///
/// A symmetry takes any normal to one with 0 ≤ a₁ ≤ … ≤ aₙ. An affine plane then separates the vertices
/// up to some value of a·x from the rest, and a central one those below 0, if no value is 0.
pub fn with_small_coefficients(n: usize, central: bool, most: usize) -> HashSet<Cut> {
    let mut normals = vec![vec![]];
    for _ in 0..n {
        let longer = |normal: Vec<i128>| {
            (normal.last().copied().unwrap_or(0)..=most as i128)
                .map(move |a| [&normal[..], &[a]].concat())
        };
        normals = normals.into_iter().flat_map(longer).collect();
    }
    let mut cuts = HashSet::new();
    for normal in normals {
        crate::pulse::beat();
        let value = |v: usize| (0..n).map(|i| normal[i] * (2 * bit(n, v, i) - 1)).sum();
        let values: Vec<i128> = (0..1 << n).map(value).collect();
        let above = |level: i128| of_sides(&values.iter().map(|&x| x > level).collect::<Vec<_>>());
        if !central {
            cuts.extend(values.iter().map(|&level| above(level)));
        } else if !values.contains(&0) {
            cuts.insert(above(0));
        }
    }
    cuts
}

/// The least image of a multiset of cuts, and the number of its images.
pub fn class_of(cuts: &[Cut], group: &[Vec<u8>]) -> (Vec<Cut>, usize) {
    let sorted_image = |symmetry: &Vec<u8>| {
        crate::pulse::beat();
        let mut images: Vec<Cut> = cuts.iter().map(|&cut| image(cut, symmetry)).collect();
        images.sort_unstable();
        images
    };
    let (mut least, mut times) = (sorted_image(&group[0]), 0);
    for image in group.iter().map(sorted_image) {
        if image < least {
            (least, times) = (image, 1);
        } else if image == least {
            times += 1;
        }
    }
    (least, group.len() / times)
}
