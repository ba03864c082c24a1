//! `--help`: the commands grouped by the user's task, and an example for each. A test runs the examples.

use clap::Command;
use itertools::Itertools;

use crate::ask::{Declaration, Topic};
use crate::question::DECLARATIONS;

const TOPICS: [(Topic, &str); 6] = [
    (Topic::Representation, "Decide what a model can represent"),
    (Topic::Approximation, "Find how near a model comes to a table"),
    (Topic::Parameters, "Train a model, or work with given parameters"),
    (Topic::Sets, "Study codes, modes and supports"),
    (Topic::Cube, "Study threshold functions and the cuts of the cube"),
    (Topic::Results, "Run specs, check certificates and draw figures"),
];

/// The commands that are not questions, each with the arguments of an example.
const OTHERS: &[(Topic, &str, &str)] = &[
    (Topic::Cube, "threshold list", "3 --classes"),
    (Topic::Parameters, "sample", "params.json --count 10"),
    (Topic::Results, "verify", "cover.json"),
    (Topic::Results, "formalize", "cover.json --out cover.v"),
    (Topic::Results, "run", "question.toml --out out --shard 0/1"),
    (Topic::Results, "merge", "out"),
    (Topic::Results, "reproduce", "mm14/computation-40 m18/open-4 --report report.html"),
    (Topic::Results, "plot cube", "planes.txt --out cube.svg"),
    (Topic::Results, "plot regions", "params.json --out regions.svg"),
    (Topic::Results, "plot mixtures", "--bits 12 --hidden 12 --out mixtures.svg"),
    (Topic::Results, "plot simplex", "parity:2 --out simplex.svg"),
    (Topic::Results, "plot zonoset", "params.json --out zonoset.svg"),
    (Topic::Results, "plot learning", "rbm:4,4 parity --method lbfgs,cd --out learning.svg"),
    (Topic::Results, "plot frequencies", "params.json --method gibbs --out frequencies.svg"),
    (Topic::Results, "completions", "bash > zonoset.bash"),
];

const CLOSING: &str = "\
`zonoset COMMAND --help` has a command's options and an example. A - in place of a file is standard input.
Exit codes: 0 answered, whether yes or no; 1 a certificate, cross-check or claim failed; \
2 bad input or past a limit; 3 unknown.";

fn example(command: &str, arguments: &str) -> String {
    format!("Example:\n  zonoset {command} {arguments}")
}

/// Gives the command of a question its description and its example.
pub fn described(command: Command, question: &Declaration) -> Command {
    let about = question.about.lines().map(str::trim).join("\n");
    let mut closing = example(question.command, question.example);
    if question.name != question.command {
        closing = format!(
            "In specs it is called `{}`. Both names work everywhere.\n\n{closing}",
            question.name
        );
    }
    let (summary, details) = about.split_once("\n\n").unwrap_or((&about, ""));
    command
        .about(summary.to_owned())
        .after_help(format!("{details}\n\n{closing}").trim().to_owned())
}

/// Gives the other commands their examples.
pub fn add_examples(all: Command) -> Command {
    OTHERS.iter().fold(all, |all, &(_, words, arguments)| {
        let add = |command: Command| command.after_help(example(words, arguments));
        match words.split_once(' ') {
            Some((group, word)) => {
                all.mut_subcommand(group, |group| group.mut_subcommand(word, add))
            }
            None => all.mut_subcommand(words, add),
        }
    })
}

/// Lists the commands by topic, in place of clap's one list.
pub fn grouped(all: Command) -> Command {
    let questions = DECLARATIONS.iter().map(|question| (question.topic, question.command));
    let commands =
        questions.chain(OTHERS.iter().map(|&(topic, words, _)| (topic, words))).collect_vec();
    let mut list = String::new();
    for (topic, heading) in TOPICS {
        list += &format!("{heading}:\n");
        for (_, words) in commands.iter().filter(|(own, _)| *own == topic) {
            let command = words.split(' ').try_fold(&all, Command::find_subcommand);
            let about = command.and_then(Command::get_about).expect("each command is described");
            list += &format!("  {words:20} {about}\n");
        }
        list += "\n";
    }
    let usage = "{about}\n\n{usage-heading} {usage}\n\n";
    all.help_template(format!(
        "{usage}{list}Options for every command:\n{{options}}\n\n{CLOSING}\n"
    ))
}
