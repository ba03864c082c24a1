//! What Python may ask, and the library call that answers each request.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use serde::Deserialize;
use serde_json::{Value, json};
use zonoset::claims::ReproduceRequest;
use zonoset::io::{self, AnswerFiles, Checkpoint, OutputFile, ReadOptions, Spec};
use zonoset::plot::Figure;
use zonoset::{
    Answer, Error, Finding, Method, Options, Parameters, Result, SampleRequest, Sampler, Shard,
    Status, ThresholdList,
};

use crate::claims::{self, Page};
use crate::files::{Data, View, parse_file, spec};
use crate::task::Link;

/// The threshold functions in one reply.
const BATCH: usize = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Request {
    /// A spec, as its keys or as the path of its file.
    Answer(Value),
    Forecast(Value),
    Run {
        question: Value,
        folder: PathBuf,
        name: String,
        seed: u64,
        shard: Option<Shard>,
    },
    Merge(PathBuf),
    ThresholdList {
        inputs: usize,
        classes: bool,
        method: Method,
    },
    Sample(Sample),
    Draw(Figure),
    Reproduce(ReproduceRequest, Option<Page>),
    VerifyText(String),
    VerifyFile(PathBuf),
    FormalizeText(String),
    FormalizeFile(PathBuf),
    /// Checks parameters, and gives them as the engine writes them.
    Parameters(Parameters),
    Read(Data, View, ReadOptions),
    ReadParameters(PathBuf),
    Write(PathBuf, String),
    /// For the test that a panic becomes an exception.
    #[cfg(debug_assertions)]
    Panic(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    parameters: Parameters,
    count: u64,
    method: Option<Sampler>,
    chains: Option<usize>,
    burn_in: usize,
    thin: usize,
    temperatures: usize,
}

impl Request {
    pub fn serve(self, options: Options, link: &Link) -> Result<Value> {
        match self {
            Self::Answer(question) => {
                let Spec { question, read, .. } = spec(question)?;
                Ok(reply(&question.answer(&options)?.with_read(read)))
            }
            Self::Forecast(question) => {
                let Spec { question, read, .. } = spec(question)?;
                Ok(reply(&question.estimate(&options)?.with_read(read)))
            }
            Self::Run { question, folder, name, seed, shard } => {
                let Spec { question, read, .. } = spec(question)?;
                let checkpoint =
                    Checkpoint::open(&folder, &name, question, seed, shard)?.with_read(read);
                std::fs::create_dir_all(&folder)
                    .map_err(|source| Error::File { path: folder.clone(), source })?;
                finish(checkpoint, shard.is_none().then_some(&folder), options)
            }
            Self::Merge(folder) => finish(Checkpoint::merge(&folder)?, Some(&folder), options),
            Self::ThresholdList { inputs, classes, method } => {
                let mut list = ThresholdList::new(inputs);
                (list.classes, list.method) = (classes, method);
                stream(&list, &options, link)
            }
            Self::Sample(sample) => sample.draw(&options),
            Self::Draw(figure) => figure.draw(&options).map(|drawing| json!(drawing)),
            Self::Reproduce(request, page) => {
                claims::reproduce(&request, page, &options, &link.untimed())
            }
            Self::VerifyText(text) => Ok(verify(&text, link)),
            Self::VerifyFile(path) => {
                parse_file(&path, |bytes| Ok(verify(&io::decode(bytes), link)))
            }
            Self::FormalizeText(text) => formalize(&text, &options),
            Self::FormalizeFile(path) => {
                parse_file(&path, |bytes| formalize(&io::decode(bytes), &options))
            }
            Self::Parameters(parameters) => Ok(json!(parameters)),
            Self::Read(data, view, reading) => view.read(&data, &reading),
            Self::ReadParameters(path) => Ok(json!(parse_file(&path, io::read_parameters)?)),
            Self::Write(path, text) => OutputFile::new(path)?.write(&text).map(|()| Value::Null),
            #[cfg(debug_assertions)]
            Self::Panic(message) => panic!("{message}"),
        }
    }
}

fn formalize(certificate: &str, options: &Options) -> Result<Value> {
    let formalized = zonoset::formalize(certificate, options)?;
    let mut reply = json!(formalized);
    reply["source"] = formalized.source.into();
    Ok(reply)
}

/// The text that `--json` prints, and what that leaves out.
fn reply(answer: &Answer) -> Value {
    let certificate = answer.certificate.as_ref().map(
        |certificate| json!({"text": certificate.text(), "statement": certificate.statement()}),
    );
    let mut extras = json!({"certificate": certificate});
    if let Finding::Polytope(polytope) = &answer.finding {
        extras["ine"] = io::write_inequalities(polytope).into();
        extras["ext"] = io::write_vertices(polytope).into();
    }
    let asked = json!(answer.asked);
    let has_set = !asked["set"].is_null();
    let text = serde_json::to_string(answer).expect("answers are JSON");
    json!({"json": text, "extras": extras, "question": asked["question"], "has_set": has_set})
}

/// Does what is left of a search, and stores its answer as `zonoset run` does.
fn finish(mut checkpoint: Checkpoint, folder: Option<&Path>, options: Options) -> Result<Value> {
    let files = folder.map(|folder| AnswerFiles::new(folder, checkpoint.name())).transpose()?;
    let answer = checkpoint.answer(options)?;
    let kept = files.map_or(Ok(Vec::new()), |files| files.replace(&answer))?;
    checkpoint.close()?;
    let mut reply = reply(&answer);
    reply["kept"] = kept.iter().map(ToString::to_string).collect();
    Ok(reply)
}

/// Sends the functions in batches. The last batch is the result, and it alone has the status.
fn stream(list: &ThresholdList, options: &Options, link: &Link) -> Result<Value> {
    let mut batch = Vec::new();
    let status = list.for_each(options, |function| {
        batch.push(function);
        if batch.len() == BATCH {
            link.reply(&json!({"functions": std::mem::take(&mut batch)}));
        }
        ControlFlow::Continue(())
    })?;
    Ok(json!({"functions": batch, "status": status}))
}

impl Sample {
    fn draw(self, options: &Options) -> Result<Value> {
        let bits = self.parameters.visible();
        let mut request = SampleRequest::new(self.parameters, self.count);
        (request.method, request.chains) = (self.method, self.chains);
        (request.burn_in, request.thin) = (self.burn_in, self.thin);
        request.temperatures = self.temperatures;
        let mut states = Vec::new();
        let report = request.for_each(options, |state| {
            states.push(Value::from(state));
            ControlFlow::Continue(())
        })?;
        let status = if report.complete { Status::Numerical } else { Status::Unknown };
        let mut answer = json!(report);
        (answer["status"], answer["samples"]) = (json!(status), Value::Array(states));
        Ok(json!({"json": answer.to_string(), "extras": {"certificate": null, "bits": bits}}))
    }
}

fn verify(text: &str, link: &Link) -> Value {
    let stopped = link.stopped.clone();
    // The checker has no way to stop early, so an interruption unwinds out of it.
    let pulse = move || {
        if stopped.load(Relaxed) {
            std::panic::resume_unwind(Box::new("interrupted"));
        }
    };
    let verdict = zonoset_check::verify_with(text, pulse);
    // A rejection refutes the evidence, and leaves the claim open.
    let (mut reply, status) = match &verdict {
        Ok(accepted) => (json!(accepted), Status::Proved),
        Err(rejection) => (json!(rejection), Status::Unknown),
    };
    (reply["valid"], reply["status"]) = (verdict.is_ok().into(), json!(status));
    reply
}
