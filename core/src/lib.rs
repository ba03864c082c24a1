//! The lower layers of zonoset: exact numbers, the cube, jobs, models, the searches on them, and the reader.
//!
//! This is a crate of its own only so that it compiles beside the rest, on another core. Its paths promise
//! nothing. Use the crate `zonoset`, which exports what is meant for other programs. An item that is
//! `doc(hidden)` there is public only for that crate's use.
#![allow(missing_docs, reason = "most items are public only for the crate `zonoset`")]

// Each group imports only from the groups above it.
pub mod error;

pub mod interrupt;
pub mod limits;
mod text;

pub mod cube;
pub mod exact;

pub mod job;

pub mod chambers;
pub mod lp;

pub mod model;
pub mod threshold;

pub mod cover;
pub mod dimension;
pub mod learn;

pub mod enclose;
pub mod sets;

pub mod read;
