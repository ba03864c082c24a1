//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::common::Common;
use super::{help, questions};
use crate::job::Shard;

const ABOUT: &str = "Exact answers, with certificates, on restricted Boltzmann machines and the cuts of the hypercube";

/// The whole grammar or, given the words that were `typed`, as much of it as they need.
pub fn grammar(typed: Option<&[OsString]>) -> clap::Command {
    let others = Command::augment_subcommands(clap::Command::new("zonoset"));
    let all = Common::augment_args(questions::add_commands(help::add_examples(others), typed));
    let all = all.about(ABOUT).version(env!("CARGO_PKG_VERSION"));
    help::grouped(all.subcommand_required(true).arg_required_else_help(true))
}

// The commands that are not questions. Those of the questions come from their declarations.
#[derive(Subcommand)]
pub enum Command {
    /// Test, count or list threshold functions
    #[command(subcommand)]
    Threshold(Threshold),
    /// Draw visible states, one a line
    Sample(super::sample::Sample),
    /// Check certificates with the independent checker
    Verify {
        /// Certificate files; - for standard input
        #[arg(value_name = "CERT", required = true)]
        files: Vec<PathBuf>,
    },
    /// Write a certificate as a theorem for Coq, which a verified checker proves
    Formalize(super::formalize::Formalize),
    /// Answer the question in a TOML file, and save the answer and its certificate
    ///
    /// A search that is interrupted resumes when it is run again
    Run {
        /// The question; - for standard input
        spec: PathBuf,
        /// The folder for NAME.answer.json, NAME.cert.json and the checkpoint
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Do just part I of N, counted from 0
        #[arg(long, value_name = "I/N")]
        shard: Option<Shard>,
    },
    /// Put the shards in a folder together, and save the answer and its certificate there
    Merge {
        #[arg(value_name = "DIR", help = "The folder that `run --shard` wrote to")]
        folder: PathBuf,
    },
    /// Check the statements of the two source papers, and show what is known of their open problems
    Reproduce(super::reproduce::Reproduce),
    /// Draw a figure, as SVG
    Plot(Box<super::plot::Plot>),
    /// Print a script that completes zonoset's commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum Threshold {
    /// Print one function a line: its truth table, its N weights and its bias
    List(super::list::List),
}
