//! Is the table in a file a distribution of RBM(3,2)?
//!
//! `cargo run --release --example test_a_table -- docs/titanic.csv Sex Age Survived`

use zonoset::io::{ReadOptions, Source};
use zonoset::{MemberQuestion, Options, Result};

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().expect("give a file, and then the names of three of its columns");
    let mut reading = ReadOptions::default();
    reading.columns = arguments.collect();
    let (table, read) = Source::File(path.as_ref()).table(Some(3), &reading)?;
    println!("{read}");
    for warning in &read.warnings {
        println!("Warning: {warning}");
    }

    let member = MemberQuestion::new("rbm:3,2".parse()?, table).ask(&Options::default())?;
    println!("In the closure of RBM(3,2): {:?} ({})", member.finding.answer(), member.status);
    Ok(())
}
