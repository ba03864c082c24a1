//! `plot`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use itertools::Itertools;
use serde_json::json;

use super::common::{Common, protect};
use super::console::Progress;
use super::flags::Reading;
use crate::ask::{Exit, by_name};
use crate::error::{Error, Result, refuse_if};
use crate::io::OutputFile;
use crate::learn::{sample::Sampler, train::Trainer};
use crate::model::{Data, Model, Parameters, Read, Table};
use crate::plot::Figure;
use crate::question::FitQuestion;
use crate::read::{Arrangement, parse_file, read_parameters};
use crate::show::names;

#[derive(Args)]
struct Params {
    /// A JSON file of parameters, or an .npz from scikit-learn
    #[arg(value_name = "PARAMS")]
    file: PathBuf,
}

impl Params {
    fn read(&self) -> Result<Parameters> {
        parse_file(&self.file, read_parameters)
    }
}

#[derive(Args)]
pub struct Plot {
    #[command(subcommand)]
    kind: Kind,
    /// The SVG file to write
    #[arg(long, global = true, value_name = "FILE.svg")]
    out: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Kind {
    /// The edges that planes slice, in a cube of up to four dimensions
    Cube {
        /// Rows a1 … an b, for a·x + b = 0 on {-1,1}^n; - for standard input
        planes: PathBuf,
        #[command(flatten)]
        reading: Reading<Vec<Arrangement>>,
    },
    /// The inference regions of an RBM or a mixture with two visible units
    Regions(Params),
    /// A heat map of the smallest mixture that contains each RBM
    Mixtures {
        /// The most visible units
        #[arg(long, value_name = "N", default_value_t = 16)]
        bits: usize,
        /// The most hidden units
        #[arg(long, value_name = "M", default_value_t = 16)]
        hidden: usize,
    },
    /// The tetrahedron of two bits, with its mode regions and your tables
    Simplex {
        /// Tables of two bits to mark
        #[arg(value_name = "TABLE")]
        tables: Vec<PathBuf>,
        #[command(flatten)]
        reading: Reading<Table>,
    },
    /// An RBM's zonoset, on each pair of coordinates
    Zonoset(Params),
    /// Learning curves, one for each trainer
    Learning {
        /// Such as rbm:4,3 or mix:4,3
        model: Model,
        /// A table; - for standard input; or the word `parity`
        table: PathBuf,
        /// Some of lbfgs, gradient, natural, em, cd, pcd and tempering [default: by the model]
        #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = by_name::<Trainer>)]
        method: Vec<Trainer>,
        /// The most iterations of each
        #[arg(long, value_name = "N")]
        iterations: Option<usize>,
        #[command(flatten)]
        reading: Reading<Table>,
    },
    /// The profiles of the classes of a mixture, as `fit` finds them
    Profiles {
        /// A mixture, such as mix:7,3
        model: Model,
        /// A table or a data matrix; - for standard input
        table: PathBuf,
        /// The number of random starts [default: 20]
        #[arg(long, value_name = "N")]
        starts: Option<usize>,
        #[command(flatten)]
        reading: Reading<Data>,
    },
    /// Sampled frequencies against the exact probabilities
    Frequencies {
        #[command(flatten)]
        params: Params,
        /// The number of states to draw
        #[arg(long, value_name = "N", default_value_t = 100_000)]
        count: u64,
        /// exact, gibbs, single-site or tempering [default: by the model]
        #[arg(long, value_parser = by_name::<Sampler>)]
        method: Option<Sampler>,
    },
}

impl Kind {
    fn inputs(&self) -> &[PathBuf] {
        match self {
            Self::Cube { planes: path, .. }
            | Self::Learning { table: path, .. }
            | Self::Profiles { table: path, .. }
            | Self::Regions(Params { file: path })
            | Self::Zonoset(Params { file: path })
            | Self::Frequencies { params: Params { file: path }, .. } => std::slice::from_ref(path),
            Self::Simplex { tables, .. } => tables,
            Self::Mixtures { .. } => &[],
        }
    }

    /// The figure. How each of its files was read goes in `reads`.
    fn figure(self, reads: &mut Vec<Read>, common: &Common) -> Result<Figure> {
        let mut table = |reading: &Reading<Table>, path: &PathBuf, bits: usize| {
            let (table, read) = reading.read(path, Some(bits))?;
            reads.extend(read);
            Ok::<_, Error>(table)
        };
        Ok(match self {
            Self::Cube { planes, reading } => {
                let (mut all, _) = reading.read(&planes, None)?;
                refuse_if!(all.len() != 1, "a figure shows one arrangement");
                let only = all.remove(0);
                reads.push(only.read);
                Figure::Cube { planes: only.planes }
            }
            Self::Regions(params) => Figure::Regions { parameters: params.read()? },
            Self::Mixtures { bits, hidden } => Figure::Mixtures { bits, hidden },
            Self::Simplex { tables, reading } => Figure::Simplex {
                tables: tables.iter().map(|path| table(&reading, path, 2)).try_collect()?,
            },
            Self::Zonoset(params) => Figure::Zonoset { parameters: params.read()? },
            Self::Learning { model, table: path, reading, method, iterations } => {
                let table = table(&reading, &path, model.visible())?;
                Figure::Learning { model, table, methods: method, iterations }
            }
            Self::Profiles { model, table: path, starts, reading } => {
                refuse_if!(!model.is_mixture(), "only a mixture has classes, and {model} is none");
                let (data, read) = reading.read_for(&path, model)?;
                let variables =
                    read.as_ref().map(|read| read.variables.clone()).unwrap_or_default();
                reads.extend(read);
                let fit = FitQuestion { starts, ..FitQuestion::new(model, data) };
                let progress = Progress::start();
                let classes = fit.ask(&progress.attach(common.options()))?.finding.classes;
                let missing = || {
                    Error::Limit(
                        "the fit gave no classes: it is too large, or its time too short".into(),
                    )
                };
                Figure::Profiles { classes: classes.ok_or_else(missing)?, variables }
            }
            Self::Frequencies { params, count, method } => {
                Figure::Frequencies { parameters: params.read()?, count, method }
            }
        })
    }
}

pub fn run(Plot { kind, out }: Plot, common: &Common) -> Result<Exit> {
    common.refuse(&["estimate", "cert"])?;
    protect(kind.inputs(), &out)?;
    let path = out.ok_or_else(|| Error::Input("plot needs a file: --out FILE.svg".into()))?;
    refuse_if!(
        path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("svg")),
        "figures are SVG, so {} must end in .svg",
        path.display()
    );
    let (file, mut reads) = (OutputFile::new(&path)?, Vec::new());
    let figure = kind.figure(&mut reads, common)?;
    reads.iter().for_each(|read| common.warn(Some(read)));
    let progress = Progress::start();
    let drawing = figure.draw(&progress.attach(common.options()))?;
    drop(progress);
    file.write(&drawing.svg)?;
    let (status, caption) = (drawing.status, drawing.caption);
    let mut shown =
        json!({"status": status, "caption": caption, "file": path.display().to_string()});
    match &reads[..] {
        [] => {}
        [read] => shown["read"] = json!(read),
        _ => shown["reads"] = json!(reads),
    }
    let heading = reads.iter().map(names::heading).join("");
    common.present(&shown, || format!("{heading}{caption}\nStatus: {status}\n"))?;
    Ok(Exit::Answered)
}
