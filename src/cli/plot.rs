//! `plot`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use itertools::Itertools;
use serde_json::json;
use zonoset::io::{OutputFile, read_planes};
use zonoset::plot::Figure;
use zonoset::{Error, Model, Result, Sampler, Trainer};

use super::console::{Progress, parse_file};
use super::input::{Params, named, read_table, table_at};
use super::{Common, Exit, protect};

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
        /// The rows have no constant: their planes pass through the centre
        #[arg(long)]
        central: bool,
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
    },
    /// An RBM's zonoset, on each pair of coordinates
    Zonoset(Params),
    /// Learning curves, one for each trainer
    Learning {
        /// Such as rbm:4,3 or mix:4,3
        model: Model,
        /// A table; - for standard input; or the word `parity`
        table: PathBuf,
        /// Read one observed state a row, even if there are 2^n numbers
        #[arg(long)]
        observations: bool,
        /// Some of lbfgs, gradient, natural, em, cd, pcd and tempering [default: by the model]
        #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = named::<Trainer>)]
        method: Vec<Trainer>,
        /// The most iterations of each
        #[arg(long, value_name = "N")]
        iterations: Option<usize>,
    },
    /// Sampled frequencies against the exact probabilities
    Frequencies {
        #[command(flatten)]
        params: Params,
        /// The number of states to draw
        #[arg(long, value_name = "N", default_value_t = 100_000)]
        count: u64,
        /// exact, gibbs, single-site or tempering [default: by the model]
        #[arg(long, value_parser = named::<Sampler>)]
        method: Option<Sampler>,
    },
}

impl Kind {
    fn inputs(&self) -> &[PathBuf] {
        match self {
            Self::Cube { planes: path, .. }
            | Self::Learning { table: path, .. }
            | Self::Regions(Params { file: path })
            | Self::Zonoset(Params { file: path })
            | Self::Frequencies { params: Params { file: path }, .. } => std::slice::from_ref(path),
            Self::Simplex { tables } => tables,
            Self::Mixtures { .. } => &[],
        }
    }

    fn figure(self) -> Result<Figure> {
        Ok(match self {
            Self::Cube { planes, central } => parse_file(&planes, |bytes| {
                let only = read_planes(bytes, central)?.into_iter().exactly_one();
                let only =
                    only.map_err(|_| Error::Input("a figure shows one arrangement".into()))?;
                Ok(Figure::Cube { planes: only.planes })
            })?,
            Self::Regions(params) => Figure::Regions { parameters: params.read()? },
            Self::Mixtures { bits, hidden } => Figure::Mixtures { bits, hidden },
            Self::Simplex { tables } => Figure::Simplex {
                tables: tables.iter().map(|path| table_at(path, Some(2), false)).try_collect()?,
            },
            Self::Zonoset(params) => Figure::Zonoset { parameters: params.read()? },
            Self::Learning { model, table, observations, method, iterations } => {
                let table = read_table(model, &table, observations)?;
                Figure::Learning { model, table, methods: method, iterations }
            }
            Self::Frequencies { params, count, method } => {
                Figure::Frequencies { parameters: params.read()?, count, method }
            }
        })
    }
}

pub fn run(Plot { kind, out }: Plot, common: &Common) -> Result<Exit> {
    common.refuse_estimate()?;
    common.refuse_certificate()?;
    kind.inputs().iter().try_for_each(|input| protect(input, [&out]))?;
    let path = out.ok_or_else(|| Error::Input("plot needs a file: --out FILE.svg".into()))?;
    if path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("svg")) {
        return Err(Error::Input(format!(
            "figures are SVG, so {} must end in .svg",
            path.display()
        )));
    }
    let (file, figure) = (OutputFile::new(&path)?, kind.figure()?);
    let progress = Progress::start();
    let drawing = figure.draw(&progress.attach(common.options()))?;
    drop(progress);
    file.write(&drawing.svg)?;
    let (status, caption) = (drawing.status, drawing.caption);
    let shown = json!({"status": status, "caption": caption, "file": path.display().to_string()});
    common.present(&shown, || format!("{caption}\nStatus: {status}\n"))?;
    Ok(Exit::Answered)
}
