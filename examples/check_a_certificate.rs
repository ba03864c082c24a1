//! What a certificate proves. This needs only the checker's crate, and nothing of the engine.
//!
//! `cargo run --release --example check_a_certificate -- results/computation-40.cert.json`

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).expect("give the file of a certificate");
    let accepted = zonoset_check::verify(&std::fs::read_to_string(path)?)?;
    println!("{}", accepted.statement);
    for theorem in accepted.relies_on {
        println!("Relies on: {theorem}");
    }
    Ok(())
}
