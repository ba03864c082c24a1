//! Gathering the shards of a search.

use std::collections::BTreeMap;
use std::fs::DirEntry;
use std::path::Path;

use itertools::Itertools;

use super::checkpoint::{Checkpoint, State};
use super::read_file;
use crate::error::{Error, Result};

const MARK: &str = ".shard-";

impl Checkpoint {
    /// The whole search, with the tasks of the shards in `folder`. Its [`answer`](Self::answer) is that
    /// of a single run. A shard is known by its contents, so a copy counts once.
    ///
    /// # Errors
    /// If any shard is missing, unfinished, failed, damaged or of another search. The message lists them all.
    pub fn merge(folder: &Path) -> Result<Self> {
        let (mut shards, mut faults) = (Vec::new(), Vec::new());
        for name in shard_files(folder)? {
            match State::read(&read_file(&folder.join(&name))?) {
                Ok(state) if state.shard.is_some() => shards.push((name, state)),
                Ok(_) => faults.push(format!("{name} is foreign: it is no shard")),
                Err(cause) => faults.push(format!("{name} is {cause}")),
            }
        }
        // The files are grouped by their search. The search with the most files is the one to merge.
        let mut searches: Vec<Vec<(String, State)>> = Vec::new();
        for shard in shards {
            match searches.iter_mut().find(|search| search[0].1.differs(&shard.1).is_none()) {
                Some(search) => search.push(shard),
                None => searches.push(vec![shard]),
            }
        }
        searches.sort_by_key(|search| std::cmp::Reverse(search.len()));
        let refusal = |faults: &[String]| {
            Error::Input(format!("cannot merge {}:\n  {}", folder.display(), faults.join("\n  ")))
        };
        let Some((own, others)) = searches.split_first() else {
            faults.push("there is no sound file NAME.shard-I-of-N.json".into());
            return Err(refusal(&faults));
        };
        for (name, state) in others.iter().flatten() {
            faults.extend(state.differs(&own[0].1).map(|why| format!("{name} is foreign: {why}")));
        }

        // Where a shard has several files, a finished one takes the place of an unfinished one.
        let mut latest = BTreeMap::new();
        for (name, state) in own.iter().sorted_by_key(|(_, state)| state.finished) {
            latest.extend(state.shard.map(|shard| (shard.index(), (name, state))));
        }
        let count = own[0].1.shard.map_or(0, |shard| shard.count());
        let missing = (0..count).filter(|index| !latest.contains_key(index));
        faults.extend(missing.map(|index| format!("shard {index}/{count} is missing")));
        let unfinished = latest.iter().filter(|(_, (_, state))| !state.finished);
        faults.extend(unfinished.map(|(index, (name, state))| match &state.failure {
            Some(cause) => format!("shard {index}/{count} failed: {name}: {cause}"),
            None => format!("shard {index}/{count} is unfinished: {name}"),
        }));
        if !faults.is_empty() {
            return Err(refusal(&faults));
        }

        // The answer takes the name that most of the files begin with.
        let names = own.iter().filter_map(|(name, _)| Some(name.rsplit_once(MARK)?.0)).counts();
        let name = names.into_iter().min_by_key(|&(name, files)| (std::cmp::Reverse(files), name));
        let State { question, seed, read, .. } = &own[0].1;
        let whole =
            Self::open(folder, name.map_or("", |pair| pair.0), question.clone(), *seed, None)?;
        latest.values().for_each(|(_, state)| whole.state.tasks.absorb(&state.tasks));
        Ok(whole.with_read(read.clone()))
    }
}

/// The sorted names of the shards' files. Hidden files are skipped, since other programs leave them.
fn shard_files(folder: &Path) -> Result<Vec<String>> {
    let entries: Vec<DirEntry> = (std::fs::read_dir(folder).and_then(Iterator::collect))
        .map_err(|source| Error::File { path: folder.into(), source })?;
    let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
    let is_shard =
        |name: &String| name.contains(MARK) && name.ends_with(".json") && !name.starts_with('.');
    Ok(names.filter(is_shard).sorted().collect())
}
