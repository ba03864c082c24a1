//! The command line: it builds a question, and shows and saves the answer.

mod arguments;
mod console;
mod list;
mod render;
mod verify;

use std::path::Path;

pub use arguments::Arguments;
use arguments::{Command, Common, Threshold};
use console::{Progress, parse_file, print, to_json};
use zonoset::io::{OutputFile, TableReader, decode, read_spec};
use zonoset::{
    Answer, CoverQuestion, CutsQuestion, Error, MemberQuestion, Model, Question, Result, Status,
    Table, ThresholdCount, ThresholdList, ThresholdTest,
};

/// The exit codes.
#[derive(Clone, Copy)]
pub enum Exit {
    Answered = 0,
    Failed = 1,
    BadInput = 2,
    Unknown = 3,
}

pub fn run(Arguments { command, common }: Arguments) -> Result<Exit> {
    let question = match command {
        Command::Threshold(Threshold::Test { bits }) => {
            let table = if bits == "-" {
                parse_file("-".as_ref(), |bytes| decode(bytes).parse())
            } else {
                bits.parse()
            };
            Question::ThresholdTest(ThresholdTest::new(table?))
        }
        Command::Threshold(Threshold::Count { inputs, by }) => {
            Question::ThresholdCount(ThresholdCount::new(inputs, by.method))
        }
        Command::Threshold(Threshold::List { inputs, classes, by }) => {
            let mut request = ThresholdList::new(inputs);
            (request.classes, request.method) = (classes, by.method);
            return list::run(&request, &common);
        }
        Command::Cuts { dimension, central, by } => {
            let mut cuts = CutsQuestion::new(dimension);
            (cuts.central, cuts.method) = (central, by.method);
            Question::Cuts(cuts)
        }
        Command::Cover { dimension, slices, central, planes } => {
            let mut cover = CoverQuestion::new(dimension, slices);
            (cover.central, cover.planes) = (central, planes);
            Question::Cover(cover)
        }
        Command::Member { model, table, observations } => {
            MemberQuestion::supports(model)?;
            common.protect(&table)?;
            Question::Member(MemberQuestion::new(model, read_table(model, &table, observations)?))
        }
        Command::Verify { files } => return verify::run(&files, &common),
        Command::Run { spec, out } => return run_spec(&spec, &out, &common),
    };
    let file = common.certificate_file(&question)?;
    let answer = common.answer(&question)?;
    // Each of the two is tried whatever becomes of the other, since the work may have been long.
    let saved = save_certificate(&answer, file.as_ref());
    common.show(&answer)?;
    saved
}

fn read_table(model: Model, path: &Path, observations: bool) -> Result<Table> {
    if path.as_os_str() == "parity" {
        return Table::parity(model.visible());
    }
    let reader = TableReader::new(model.visible()).observations(observations);
    let reading = parse_file(path, |bytes| reader.read(bytes))?;
    if reading.could_be_observations {
        let count = reading.table.weights().len();
        eprintln!(
            "note: the {count} numbers were read as weights; if they are states, add --observations"
        );
    }
    Ok(reading.table)
}

fn run_spec(spec: &Path, folder: &Path, common: &Common) -> Result<Exit> {
    let question =
        parse_file(spec, |bytes| read_spec(bytes).and_then(|q| q.validate().map(|()| q)))?;
    common.protect(spec)?;
    let extra = common.certificate_file(&question)?;
    std::fs::create_dir_all(folder)
        .map_err(|source| Error::File { path: folder.into(), source })?;
    let name = spec
        .file_stem()
        .filter(|&stem| stem != "-")
        .map_or("question".into(), |stem| stem.to_string_lossy());
    let file = |ending: &str| OutputFile::new(folder.join(format!("{name}.{ending}.json")));
    let (answer_file, certificate_file) = (file("answer")?, file("cert")?);

    let answer = common.answer(&question)?;
    let save = || {
        if let Some(certificate) = &answer.certificate {
            certificate_file.write(certificate.text())?;
        }
        // A run that is cut short must not replace an earlier answer.
        let answer_file =
            if answer.status == Status::Unknown { file("unknown")? } else { answer_file };
        answer_file.write(&to_json(&answer))?;
        save_certificate(&answer, extra.as_ref())
    };
    let saved = save();
    common.show(&answer)?;
    saved
}

fn save_certificate(answer: &Answer, file: Option<&OutputFile>) -> Result<Exit> {
    match (file, &answer.certificate, answer.status) {
        (Some(file), Some(certificate), _) => file.write(certificate.text())?,
        (Some(_), None, Status::Unknown) => eprintln!("note: an unknown answer has no certificate"),
        (Some(_), None, _) => {
            let most = zonoset::limits::TREE_NODES;
            return Err(Error::Limit(format!(
                "no certificate: the search tree is past the limit of {most} nodes"
            )));
        }
        (None, ..) => {}
    }
    Ok(if answer.status == Status::Unknown { Exit::Unknown } else { Exit::Answered })
}

impl Common {
    /// Refuses `--cert` before any work if the file cannot come of it.
    fn certificate_file(&self, question: &Question) -> Result<Option<OutputFile>> {
        let Some(path) = &self.cert else { return Ok(None) };
        question.certifiable()?;
        if path.as_os_str() == "-" {
            return Err(Error::Input("--cert needs the name of a file".into()));
        }
        OutputFile::new(path).map(Some)
    }

    fn protect(&self, input: &Path) -> Result<()> {
        let output = self.cert.as_ref().and_then(|path| path.canonicalize().ok());
        if output.is_some() && output == input.canonicalize().ok() {
            return Err(Error::Input(format!(
                "--cert would overwrite the input {}",
                input.display()
            )));
        }
        Ok(())
    }

    fn answer(&self, question: &Question) -> Result<Answer> {
        let progress = Progress::start();
        question.answer(&progress.attach(self.options()))
    }

    fn options(&self) -> zonoset::Options {
        let mut options = zonoset::Options::default().seed(self.seed);
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(limit) = self.time_limit {
            options = options.time_limit(limit);
        }
        options
    }

    fn show(&self, answer: &Answer) -> Result<()> {
        print(&if self.json { to_json(answer) } else { render::answer(answer) })
    }
}
