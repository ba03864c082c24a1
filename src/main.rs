//! The `zonoset` command.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let exit = cli::run(cli::Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        match error {
            zonoset::Error::Rejected(_) => cli::Exit::Failed,
            _ => cli::Exit::BadInput,
        }
    });
    ExitCode::from(exit as u8)
}
