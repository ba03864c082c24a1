//! The command line: it builds a question, and shows and saves the answer.

// These macros panic on a closed pipe. `console` has `print` and `remark`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod arguments;
mod common;
mod console;
mod flags;
mod formalize;
mod help;
mod latex;
mod list;
mod plot;
mod questions;
mod reproduce;
mod run;
mod sample;
mod signals;
mod verify;

use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};

use crate::ask::Exit;
use crate::error::{Error, Result};
use crate::read::decode;
use arguments::{Command, Threshold, grammar};
use common::Common;
use console::{print, remark};

/// Runs the `zonoset` command with the arguments of this process.
pub fn main() -> ExitCode {
    let mut words = Vec::from_iter(std::env::args_os());
    questions::spell_as_usual(&mut words);
    let exit = dispatch(&grammar(Some(&words)).get_matches_from(&words)).unwrap_or_else(|error| {
        remark(&format!("error: {error}"));
        if matches!(error, Error::Rejected(_)) { Exit::Failed } else { Exit::BadInput }
    });
    ExitCode::from(exit as u8)
}

fn dispatch(matches: &ArgMatches) -> Result<Exit> {
    let common = &Common::from_arg_matches(matches).unwrap_or_else(|misuse| misuse.exit());
    if let Some(asked) = questions::Asked::in_matches(matches) {
        return asked.run(common);
    }
    match Command::from_arg_matches(matches).unwrap_or_else(|misuse| misuse.exit()) {
        Command::Threshold(Threshold::List(list)) => list::run(&list, common),
        Command::Sample(sample) => sample::run(&sample, common),
        Command::Verify { files } => verify::run(&files, common),
        Command::Formalize(command) => formalize::run(&command, common),
        Command::Run { spec, out, shard } => run::run(&spec, out, shard, common),
        Command::Merge { folder } => run::merge(&folder, common),
        Command::Reproduce(command) => reproduce::run(command, common),
        Command::Plot(command) => plot::run(*command, common),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(None), "zonoset", &mut script);
            print(&decode(&script)).map(|()| Exit::Answered)
        }
    }
}
