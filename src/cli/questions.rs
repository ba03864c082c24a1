//! The commands of the questions, which all come from their declarations.

use std::path::PathBuf;

use clap::{ArgMatches, Command};
use itertools::Itertools;
use serde_json::json;

use super::common::{Common, protect};
use super::console::remark;
use super::{flags, help};
use crate::answer::Answer;
use crate::ask::{Declaration, Exit, Form, Invocation, Keys, Origin, Status, by_status};
use crate::error::{Error, Result};
use crate::io::OutputFile;
use crate::question::{DECLARATIONS, Question};
use crate::show::to_value;

/// Gives each question its command, and lets its name in specs stand for that.
///
/// Building the arguments of all would slow every start. So if the words that were `typed` are known, only the
/// commands that those can name get theirs.
pub fn add_commands(mut all: Command, typed: Option<&[String]>) -> Command {
    for question in DECLARATIONS {
        let names_it =
            |word: &String| question.command.starts_with(word) || question.is_called(word);
        let is_needed = typed.is_none_or(|words| words.iter().any(names_it));
        let arguments = if is_needed { flags::of_keys(&question.keys()) } else { Vec::new() };
        let command =
            |name: &'static str| help::described(Command::new(name), question).args(&arguments);
        let Some((group, word)) = question.command.split_once(' ') else {
            let aliases = [question.name.to_owned(), question.name.replace('-', "_")];
            let aliases = aliases.into_iter().dedup().filter(|alias| alias != question.command);
            all = all.subcommand(command(question.command).aliases(aliases));
            continue;
        };
        if all.find_subcommand(group).is_none() {
            all = all.subcommand(
                Command::new(group).subcommand_required(true).arg_required_else_help(true),
            );
        }
        all = all.mut_subcommand(group, |group| group.subcommand(command(word)));
        all = if question.name == group {
            // The group's name is also that of this question, so the group takes its arguments too.
            let hidden = arguments.iter().map(|argument| argument.clone().hide(true));
            all.mut_subcommand(group, |group| {
                group.args(hidden).subcommand_required(false).subcommand_negates_reqs(true)
            })
        } else {
            all.subcommand(command(question.name).alias(question.name.replace('-', "_")).hide(true))
        };
    }
    all
}

/// A question as the user typed it.
pub struct Asked<'a> {
    name: String,
    declaration: &'static Declaration,
    /// The matches of each word of the command.
    levels: Vec<&'a ArgMatches>,
}

impl<'a> Asked<'a> {
    pub fn in_matches(matches: &'a ArgMatches) -> Option<Self> {
        let path = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
        let (words, levels): (Vec<_>, Vec<_>) = path.unzip();
        let name = words.join(" ");
        let declaration = DECLARATIONS.iter().find(|question| question.is_called(&name))?;
        Some(Self { name, declaration, levels })
    }

    pub fn run(self, common: &Common) -> Result<Exit> {
        let known = self.declaration.keys();
        let own = self.levels[self.levels.len() - 1];
        let outputs = known.iter().filter(|key| key.form == Form::Output);
        let (outputs, paths): (Vec<_>, Vec<&PathBuf>) =
            outputs.filter_map(|key| Some((key.name, own.get_one::<PathBuf>(key.name)?))).unzip();

        let has_time_limit = common.time_limit.is_some() && !common.estimate;
        let mut keys =
            Keys::new(Origin::Command(Invocation { outputs: outputs.clone(), has_time_limit }));
        // A flag before the last word counts too. If this question does not take it, that is an error.
        for question in DECLARATIONS.iter().filter(|_| self.levels.len() > 1) {
            flags::collect(&question.keys(), self.levels[0], &mut keys);
        }
        flags::collect(&known, own, &mut keys);
        keys.name = self.name;

        let question = Question::of_keys(&mut keys)?;
        protect(&keys.files, paths.iter().copied().chain(&common.cert))?;
        let Some(mut question) = question else { return run_parts(keys, common) };
        if common.cert.is_some() {
            question.want_certificate();
        }
        question.validate()?;
        let files: Vec<_> = paths.into_iter().map(OutputFile::new).try_collect()?;
        common.respond(&question, keys.read, |answer| {
            // Each file is tried, whatever becomes of the others.
            let saved = outputs.iter().zip(&files).map(|(key, file)| save(answer, key, file));
            saved.collect_vec().into_iter().collect()
        })
    }
}

fn save(answer: &Answer, key: &str, file: &OutputFile) -> Result<()> {
    match answer.asked.report(&answer.finding).and_then(|report| report.file(key)) {
        Some(text) => file.write(&text)?,
        None => remark(&format!("note: this answer has nothing for --{key} to write")),
    }
    Ok(())
}

/// Answers each question that a command stands for. The status of the whole is the weakest of theirs.
fn run_parts(keys: Keys, common: &Common) -> Result<Exit> {
    let (noun, mut parts) = keys.parts.unwrap_or_default();
    common.refuse(&["estimate"])?;
    if common.cert.is_some() {
        let count = parts.len();
        return Err(Error::Input(format!(
            "a certificate is for one {noun}; choose --{noun} from 1 to {count}"
        )));
    }
    let questions: Vec<_> = parts.iter_mut().map(Question::of_keys).flatten_ok().try_collect()?;
    questions.iter().try_for_each(Question::validate)?;
    let answer = |(question, part): (&Question, Keys)| {
        common.warn(part.read.as_ref());
        Ok(common.answer(question)?.with_read(part.read))
    };
    let answers: Vec<Answer> = questions.iter().zip(parts).map(answer).collect::<Result<_>>()?;

    let status = answers.iter().map(|answer| answer.status).fold(Status::Proved, Status::weaker);
    let title = noun[..1].to_uppercase() + &noun[1..];
    let text = |(number, answer)| format!("{title} {number}\n{answer}");
    let all = json!({"status": status, format!("{noun}s"): to_value(&answers)});
    common.present(&all, || (1..).zip(&answers).map(text).join("\n"))?;
    Ok(by_status(&all, status))
}
