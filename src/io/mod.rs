//! Reading and writing files.

mod answer_files;
mod checkpoint;
mod merge;
mod output;
mod spec;
mod stored_answer;

pub use answer_files::{AnswerFiles, Kept};
pub use checkpoint::Checkpoint;
pub use output::OutputFile;
pub use spec::{Spec, read_spec};

pub use crate::project::read_family;
pub use crate::question::polytope_files::{write_inequalities, write_vertices};
pub use crate::read::{
    Arrangement, Columns, ReadOptions, Reading, Source, TableReader, decode, read_file,
    read_parameters, read_planes, read_set, read_table, read_tensor, read_values,
};
