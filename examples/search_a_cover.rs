//! The fewest central planes that slice every edge of the 4-cube at least twice.

use std::time::Duration;

use zonoset::{CoverQuestion, Options, Result, Rule};

fn main() -> Result<()> {
    let mut question = CoverQuestion::new(4, Rule::AtLeast(2));
    question.central = true;
    let cover = question.ask(&Options::default().time_limit(Duration::from_secs(60)))?;

    println!("Minimum: {:?} ({})", cover.finding.minimum, cover.status);
    for plane in cover.finding.planes.iter().flatten() {
        println!("{plane}");
    }
    if let Some(certificate) = cover.certificate {
        println!("{}", certificate.statement());
    }
    Ok(())
}
