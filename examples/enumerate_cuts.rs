//! One cut of the 4-cube from each class under its symmetries.

use zonoset::{CutsQuestion, Options, Result};

fn main() -> Result<()> {
    let cuts = CutsQuestion::new(4).ask(&Options::default())?.finding;
    println!("{} cuts in {} classes", cuts.cuts, cuts.classes);
    for class in &cuts.representatives {
        println!(
            "{} cuts slice {} edges, as the plane {} does",
            class.cuts, class.edges, class.plane
        );
    }
    Ok(())
}
