//! The witness `pieces` as parameters: a mixture with a product on each subcube, and perhaps a background.

use itertools::Itertools;

use super::part::Part;
use super::points::{Point, Product};
use crate::cube::bit;
use crate::error::{Result, refuse_if};
use crate::exact::Big;

pub fn mixture(table: Part, pieces: Part) -> Result<Point> {
    let (bits, mut rest) = table.table()?;
    let mut products = Vec::new();
    if let Some(background) = pieces.find("background") {
        let [share, point] = background.tuple()?;
        let [means] = point.get("mixture")?.get("means")?.tuple()?;
        let mass = share.rational()? * rest.iter().sum::<Big>();
        let product = Product::of_means(mass, means.rationals()?);
        refuse_if!(product.factors.len() != bits, "the background needs {bits} means");
        for (state, entry) in rest.iter_mut().enumerate() {
            let factor = |axis: usize| &product.factors[axis][bit(bits, state, axis) as usize];
            *entry -= (0..bits).map(factor).product::<Big>() * &product.coefficient;
        }
        products.push(product);
    }
    for pattern in pieces.get("subcubes")?.parse::<Vec<String>>()? {
        let fits = |state: &usize| {
            let fixed = (0..bits).zip(pattern.chars()).filter(|(_, symbol)| *symbol != '*');
            fixed
                .into_iter()
                .all(|(axis, symbol)| (symbol == '1') == (bit(bits, *state, axis) == 1))
        };
        let states = (0..rest.len()).filter(fits).collect_vec();
        let mass: Big = states.iter().map(|&state| &rest[state]).sum();
        refuse_if!(mass == 0, "a subcube has no mass");
        // A product is fixed by its means.
        let mean = |axis| {
            let ones = states.iter().filter(|&&state| bit(bits, state, axis) == 1);
            ones.map(|&state| &rest[state]).sum::<Big>() / &mass
        };
        products.push(Product::of_means(mass.clone(), (0..bits).map(mean).collect()));
    }
    Ok(Point::mixture(bits, products))
}
