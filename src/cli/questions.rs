//! The commands of the questions, which all come from their declarations.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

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

/// Gives each question its command.
///
/// Building the arguments of all would slow every start. So if the words that were `typed` are known, only the
/// commands among them get theirs.
pub fn add_commands(mut all: Command, typed: Option<&[OsString]>) -> Command {
    for question in DECLARATIONS {
        let (group, word) = question.command.split_once(' ').unwrap_or(("", question.command));
        let mut command = help::described(Command::new(word), question);
        if typed.is_none_or(|words| words.iter().any(|typed| typed == word)) {
            command = command.args(flags::of_keys(&question.keys()));
        }
        all = match all.find_subcommand(group) {
            Some(_) => all.mut_subcommand(group, |group| group.subcommand(command)),
            None if group.is_empty() => all.subcommand(command),
            None => all.subcommand(
                Command::new(group)
                    .arg_required_else_help(true)
                    .subcommand_required(true)
                    .subcommand(command),
            ),
        };
    }
    all
}

/// Replaces any other name of a question by the words of its command.
pub fn spell_as_usual(words: &mut Vec<OsString>) {
    let texts = words.iter().map(|word| word.to_string_lossy().into_owned()).collect_vec();
    let is_name = |&at: &usize| {
        !texts[at].starts_with('-') && !Common::WITH_VALUES.contains(&texts[at - 1].as_str())
    };
    let Some(first) = (1..texts.len()).find(is_name) else { return };
    for end in (first + 1..=texts.len().min(first + 2)).rev() {
        let name = texts[first..end].join(" ");
        let Some(question) = DECLARATIONS.iter().find(|question| question.is_called(&name)) else {
            continue;
        };
        // A question may have the name of its whole group. It is meant only if a table follows, and no command.
        let is_command = |word: &String| {
            DECLARATIONS.iter().any(|other| other.command == format!("{name} {word}"))
        };
        let is_table = |word: &String| {
            word == "-"
                || word.starts_with('{')
                || word.starts_with("parity")
                || Path::new(word).exists()
        };
        let is_group = question.command.starts_with(&format!("{name} "));
        if !is_group || (texts[end..].iter().any(is_table) && !texts[end..].iter().any(is_command))
        {
            words.splice(first..end, question.command.split(' ').map(OsString::from));
        }
        return;
    }
}

/// A question as the user typed it.
pub struct Asked<'a> {
    declaration: &'static Declaration,
    matches: &'a ArgMatches,
}

impl<'a> Asked<'a> {
    pub fn in_matches(matches: &'a ArgMatches) -> Option<Self> {
        let path = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
        let (words, levels): (Vec<_>, Vec<_>) = path.unzip();
        let declaration =
            DECLARATIONS.iter().find(|question| question.command == words.join(" "))?;
        Some(Self { declaration, matches: levels.last()? })
    }

    pub fn run(self, common: &Common) -> Result<Exit> {
        let Self { declaration, matches } = self;
        let known = declaration.keys();
        let outputs = known.iter().filter(|key| key.form == Form::Output);
        let (outputs, paths): (Vec<_>, Vec<&PathBuf>) = outputs
            .filter_map(|key| Some((key.name, matches.get_one::<PathBuf>(key.name)?)))
            .unzip();

        let has_time_limit = common.time_limit.is_some() && !common.estimate;
        let mut keys =
            Keys::new(Origin::Command(Invocation { outputs: outputs.clone(), has_time_limit }));
        flags::collect(&known, matches, &mut keys);
        keys.name = declaration.command.into();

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
    match answer
        .asked
        .report(&answer.finding)
        .and_then(|report| report.file(key, answer.read.as_ref()))
    {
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
