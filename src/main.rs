//! The `zonoset` command.

// These macros panic on a closed pipe. `console` has `print` and `remark`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let exit = cli::run(cli::Arguments::parse()).unwrap_or_else(|error| {
        cli::remark(&format!("error: {error}"));
        match error {
            zonoset::Error::Rejected(_) => cli::Exit::Failed,
            _ => cli::Exit::BadInput,
        }
    });
    ExitCode::from(exit as u8)
}
