//! Espresso's PLA format, for binary inputs.

use itertools::Itertools;

use super::cubes::Union;
use super::{Named, check_inputs, lines, numbered};
use crate::cube::{TruthTable, state};
use crate::error::{Error, Result, refuse_if};
use crate::model::listed;

pub(super) fn is_keyword(line: &str) -> bool {
    line.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// The number of a line, and what it holds.
type Line<T> = (usize, T);

#[derive(Default)]
struct Pla<'a> {
    keywords: Vec<Line<(&'a str, Vec<&'a str>)>>,
    cubes: Vec<Line<&'a str>>,
}

fn at(line: usize, cause: String) -> Error {
    Error::Input(format!("line {line}: {cause}"))
}

impl<'a> Pla<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let (mut pla, mut has_ended) = (Self::default(), false);
        for (line, text) in lines(text) {
            let mut words = text.split_whitespace();
            match words.next().unwrap_or_default() {
                _ if has_ended => return Err(at(line, "the PLA goes on after its end".into())),
                ".e" | ".end" => has_ended = true,
                keyword if pla.words(keyword).is_some() => {
                    return Err(at(line, format!("`{keyword}` is given twice")));
                }
                keyword @ (".i" | ".o" | ".p" | ".ilb" | ".ob" | ".type" | ".model" | ".name") => {
                    pla.keywords.push((line, (keyword, words.collect())));
                }
                keyword if keyword.starts_with('.') => {
                    return Err(at(line, format!("the keyword `{keyword}` is not supported")));
                }
                _ => pla.cubes.push((line, text)),
            }
        }
        Ok(pla)
    }

    fn words(&self, keyword: &str) -> Option<Line<&[&'a str]>> {
        let (line, (_, words)) = self.keywords.iter().find(|(_, (own, _))| *own == keyword)?;
        Some((*line, words))
    }

    fn number(&self, keyword: &str) -> Result<Line<usize>> {
        let missing = || Error::Input(format!("the PLA has no line `{keyword}`"));
        let (line, words) = self.words(keyword).ok_or_else(missing)?;
        let number = words.join(" ").parse();
        Ok((line, number.map_err(|_| at(line, format!("`{keyword}` needs one whole number")))?))
    }

    fn names(&self, keyword: &str, count: usize) -> Result<Option<Vec<String>>> {
        let Some((line, names)) = self.words(keyword) else { return Ok(None) };
        if names.len() != count || !names.iter().all_unique() {
            return Err(at(line, format!("`{keyword}` needs {count} different names")));
        }
        Ok(Some(names.iter().map(|&name| name.into()).collect()))
    }

    /// The place of the output that is meant, by its name or else by its number from 1.
    fn choose(&self, outputs: usize, choice: Option<&str>) -> Result<usize> {
        let names = self.names(".ob", outputs)?.unwrap_or_default();
        let numbered =
            |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < outputs);
        let place = match choice {
            Some(word) => names.iter().position(|name| name == word).or_else(|| numbered(word)),
            None => (outputs == 1).then_some(0),
        };
        let names =
            if names.is_empty() { String::new() } else { format!(", or {}", listed(&names)) };
        place.ok_or_else(|| {
            Error::Input(format!(
                "the PLA has {outputs} outputs; say which is meant with --output: 1 to {outputs}{names}"
            ))
        })
    }
}

pub(super) fn read(text: &str, output: Option<&str>) -> Result<Named> {
    let pla = Pla::new(text)?;
    let (inputs, outputs) = (pla.number(".i")?.1, pla.number(".o")?.1);
    check_inputs(inputs)?;
    refuse_if!(outputs == 0, "the PLA has no output");
    let names = pla.names(".ilb", inputs)?.unwrap_or_else(|| numbered(1, inputs));
    let output = pla.choose(outputs, output)?;
    if pla.words(".p").is_some() {
        let ((line, stated), found) = (pla.number(".p")?, pla.cubes.len());
        refuse_if!(
            stated != found,
            "line {line}: `.p` gives {stated} cubes, but there are {found}"
        );
    }
    // The type names the sets that the cubes list: f is where the output is on, d is the don't-cares,
    // and r is where it is off.
    let sets = match pla.words(".type") {
        None => "fd",
        Some((_, &[sets @ ("f" | "fd" | "fr" | "fdr")])) => sets,
        Some((line, _)) => return Err(at(line, "the type must be f, fd, fr or fdr".into())),
    };

    let [mut on, mut free, mut off] = [(); 3].map(|()| Union::new(inputs));
    for &(line, cube) in &pla.cubes {
        let marks = cube.chars().filter(|&c| !c.is_whitespace() && c != '|').collect_vec();
        let first_word = cube.split([' ', '\t', '|']).next().map_or(0, str::len);
        let is_misaligned = cube.split_whitespace().count() == 2 && first_word != inputs;
        if marks.len().checked_sub(inputs) != Some(outputs) || (is_misaligned && inputs > 1) {
            return Err(at(line, format!("a cube needs {inputs} inputs and {outputs} outputs")));
        }
        let allowed = |place: usize| if place < inputs { "01-2" } else { "01-2~34" };
        if let Some(place) = (0..marks.len()).find(|&at| !allowed(at).contains(marks[at])) {
            let cause =
                format!("entry {} of the cube is {:?}, not 0, 1 or -", place + 1, marks[place]);
            return Err(at(line, cause));
        }
        let bits = |chosen: &str| {
            marks[..inputs].iter().fold(0, |bits, &c| 2 * bits + usize::from(chosen.contains(c)))
        };
        match marks[inputs + output] {
            '1' | '4' => on.add(bits("01"), bits("1")),
            '-' | '2' if sets.contains('d') => free.add(bits("01"), bits("1")),
            '0' if sets.contains('r') => off.add(bits("01"), bits("1")),
            _ => {}
        }
    }

    let entry = |at: usize| match (on.has(at), off.has(at)) {
        (true, true) => {
            Err(format!("the PLA makes the state {} both on and off", state(inputs, at)))
        }
        _ if free.has(at) => Ok(None),
        (false, false) if sets.contains('r') => Ok(None),
        (is_on, _) => Ok(Some(is_on)),
    };
    let entries: Vec<_> = (0..1 << inputs).map(entry).try_collect().map_err(Error::Input)?;
    Ok((TruthTable::new(entries), names))
}
