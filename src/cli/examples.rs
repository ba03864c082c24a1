//! The example in each command's `--help`. A test runs them all.

use clap::Command;

const EXAMPLES: &[&str] = &[
    "threshold test 00010111",
    "threshold count 7",
    "threshold list 3 --classes",
    "cuts 5 --central",
    "cover 5 --slices even --central --planes 6 --cert cover.json",
    "slice check planes.txt --slices even",
    "slice search 7 --planes 5 --target 440",
    "member rbm:3,2 table.csv",
    "rank parity:3",
    "contains mix:4,7 rbm:4,3",
    "universal rbm:4,4",
    "independent parity:4 1 2 --given 3,4",
    "dim mix:4,3",
    "construct table.csv --error 1e-6 --save built.json",
    "transform table.csv --basis monomial",
    "project rbm:3,2 parity",
    "farthest rbm:3,2 --starts 10",
    "estimate rbm:3,2 --samples 1000",
    "bounds universal 3..8",
    "polytope parity:3",
    "distribution params.json",
    "partition params.json",
    "convert params.json --to spin",
    "infer params.json --up 10",
    "sample params.json --count 10",
    "fit rbm:4,2 parity --starts 50",
    "crosscheck rbm:2,1",
    "orthants params.json",
    "regions params.json",
    "code parity:4 --property ltc",
    "modes of table.csv",
    "modes max rbm:4,3 --strong",
    "modes code rbm:4,3",
    "supports rbm:3,2 --set '{000, 011, 101, 110}'",
    "verify cover.json",
    "run question.toml --out out --shard 0/1",
    "merge out",
    "reproduce mm14/computation-40 m18/open-4 --report report.html",
    "plot cube planes.txt --out cube.svg",
    "plot regions params.json --out regions.svg",
    "plot mixtures --bits 12 --hidden 12 --out mixtures.svg",
    "plot simplex parity:2 --out simplex.svg",
    "plot zonoset params.json --out zonoset.svg",
    "plot learning rbm:4,4 parity --method lbfgs,cd --out learning.svg",
    "plot frequencies params.json --method gibbs --out frequencies.svg",
    "completions bash > zonoset.bash",
];

/// Gives a command and its subcommands the examples that begin with their names.
pub fn attach(command: Command) -> Command {
    under("", command)
}

fn under(parents: &str, command: Command) -> Command {
    let path = format!("{parents}{} ", command.get_name());
    let own = EXAMPLES.iter().filter(|example| example.starts_with(&path));
    let lines: Vec<_> = own.map(|example| format!("\n  zonoset {example}")).collect();
    let heading = if lines.len() > 1 { "Examples:" } else { "Example:" };
    command
        .after_help(heading.to_owned() + &lines.concat())
        .mut_subcommands(|inner| under(&path, inner))
}
