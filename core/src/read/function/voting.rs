//! Weighted games, and lists of winning coalitions.

use itertools::{Itertools, iproduct};
use malachite::Integer;

use super::cubes::Union;
use super::{Named, check_inputs, numbered};
use crate::cube::TruthTable;
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational, check_denominators, integers};

/// Whether a text that begins with `[` has a quota, and so is no list in JSON.
pub(super) fn is_game(text: &str) -> bool {
    text.split_once([';', ':']).is_some_and(|(quota, _)| !quota[1..].contains(['[', '{', '"']))
}

/// Items are separated by commas or, if there is none, by white space.
fn items(text: &str) -> Vec<&str> {
    match text.contains(',') {
        true => text.split(',').map(str::trim).collect(),
        false => text.split_whitespace().collect(),
    }
}

/// A name is one word, or anything in quotes. Other marks may mean a negation or a range.
fn name_in(text: &str) -> Option<&str> {
    let text = text.trim();
    let quoted =
        ['"', '\''].into_iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark));
    let is_word = text.chars().all(|c| c.is_alphanumeric() || c == '_');
    quoted.or(is_word.then_some(text)).filter(|name| !name.is_empty())
}

/// A number of a game, unless one of its marks might group thousands or be a decimal comma.
fn number(text: &str, place: &str) -> Result<Rational> {
    let text = text.trim();
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    refuse_if!(
        decimals.len() == 3 && whole.parse().is_ok_and(|whole: u16| (1..1000).contains(&whole)),
        "{place} of the game is `{text}`, whose point may group thousands; leave it out, or add a 0"
    );
    // The 000 of 1,000 would otherwise pass for another player's weight.
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    let number = text.replace('−', "-").parse().ok().filter(|_| !is_padded && !text.contains(','));
    number.ok_or_else(|| Error::Input(format!("{place} of the game is `{text}`, not a number")))
}

/// `[q; w₁, …, wₙ]` is true where the weights of the inputs that are 1 sum to q or more. A weight may
/// follow a name and `=` or `:`.
pub(super) fn game(text: &str) -> Result<Named> {
    let inside = text[1..].strip_suffix(']').and_then(|inside| inside.split_once([';', ':']));
    let Some((quota, weights)) = inside else {
        return Err(Error::Input("the game does not end with `]`".into()));
    };
    let is_tight = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    refuse_if!(
        weights.contains(", ") && weights.as_bytes().windows(3).any(is_tight),
        "some commas of the game may be inside numbers; put a space after each one or after none"
    );
    let weights = items(weights);
    check_inputs(weights.len())?;
    let mut names = numbered(1, weights.len());
    let mut numbers = vec![number(quota, "the quota")?];
    for (place, item) in weights.into_iter().enumerate() {
        let (name, weight) = item.split_once(['=', ':']).unwrap_or((&names[place], item));
        numbers.push(number(weight, &format!("weight {}", place + 1))?);
        let unclear = || Error::Input(format!("the name `{name}` in the game needs quotes"));
        names[place] = name_in(name).ok_or_else(unclear)?.into();
    }
    check_names(&names)?;
    check_denominators(&numbers)?;

    let (numbers, _) = integers(&numbers.into_iter().map(|number| number.0).collect::<Vec<Big>>());
    let sums = |weights: &[Integer]| {
        let join = |sums: Vec<Integer>, weight| {
            sums.into_iter().flat_map(|sum| [sum.clone(), sum + weight]).collect()
        };
        weights.iter().fold(vec![Integer::from(0)], join)
    };
    // Each state costs one comparison, of what its first half lacks with what its second half has.
    let (first, second) = numbers[1..].split_at(names.len() / 2);
    let lacking = sums(first).into_iter().map(|sum| &numbers[0] - sum).collect_vec();
    let second = sums(second);
    Ok((
        TruthTable::new(iproduct!(&lacking, &second).map(|(lacks, has)| Some(has >= lacks))),
        names,
    ))
}

/// `{A,B},{A,C}` is true where the inputs that are 1 include a coalition. The `players`, if given, are
/// the inputs in their order.
pub(super) fn coalitions(text: &str, players: &[String]) -> Result<Named> {
    let coalitions = split(text)?;
    let mentioned = coalitions.iter().flatten().copied().unique().collect_vec();
    // Books write the coalitions {1,2} and {1,3} as 12 and 13.
    let is_run =
        |name: &&str| name.len() > 1 && !name.contains(|c: char| c.is_lowercase() || c == ' ');
    let are_lone = coalitions.len() == 1 || coalitions.iter().all(|names| names.len() == 1);
    if let Some(name) = mentioned.first().filter(|_| players.is_empty() && are_lone) {
        refuse_if!(
            mentioned.iter().all(is_run),
            "`{name}` may be a player or a coalition; write each coalition as in {{1,2}}, or list the players with --columns"
        );
    }
    let numbers: Option<Vec<usize>> = mentioned.iter().map(|name| name.parse().ok()).collect();
    let names: Vec<String> = match numbers.and_then(|all| all.into_iter().minmax().into_option()) {
        _ if !players.is_empty() => players.into(),
        Some((least, most)) => {
            check_inputs(most)?;
            (least.min(1)..=most).map(|number| number.to_string()).collect()
        }
        None => mentioned
            .iter()
            .map(|&name| name.into())
            .sorted_by_key(|name: &String| in_order(name))
            .collect(),
    };
    check_inputs(names.len())?;
    check_names(&names)?;

    let mut winning = Union::new(names.len());
    for (number, coalition) in (1..).zip(&coalitions) {
        let mut members = 0;
        for &name in coalition {
            let Some(place) = names.iter().rev().position(|own| own == name) else {
                return Err(Error::Input(format!("`{name}` in coalition {number} is no player")));
            };
            refuse_if!(members >> place & 1 == 1, "coalition {number} has `{name}` twice");
            members |= 1 << place;
        }
        winning.add(members, members);
    }
    let entries = (0..1 << names.len()).map(|state| Some(winning.has(state)));
    Ok((TruthTable::new(entries), names))
}

/// Names ascend without regard to case, and a number at the end counts as one: p2 comes before p10.
fn in_order(name: &str) -> (String, usize, String) {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.to_lowercase(), name.len(), name.into())
}

/// The names in each pair of braces. One more pair may enclose them all.
fn split(text: &str) -> Result<Vec<Vec<&str>>> {
    let mut rest = text;
    if let Some(inside) = text.strip_prefix('{').filter(|rest| rest.trim_start().starts_with('{')) {
        let unclosed = || Error::Input("the list of coalitions does not end with `}`".into());
        rest = inside.strip_suffix('}').ok_or_else(unclosed)?;
    }
    let mut coalitions = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
        if rest.is_empty() {
            return Ok(coalitions);
        }
        let number = coalitions.len() + 1;
        let enclosed = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let Some((inside, after)) = enclosed.filter(|(inside, _)| !inside.contains('{')) else {
            return Err(Error::Input(format!(
                "coalition {number} is not within one pair of braces"
            )));
        };
        let name = |text| {
            name_in(text).ok_or_else(|| {
                Error::Input(format!(
                    "coalition {number} has the player `{text}`; put commas between players, and quotes round a name that is not one word"
                ))
            })
        };
        let names = inside.split(',').filter(|_| !inside.trim().is_empty());
        coalitions.push(names.map(name).try_collect()?);
        rest = after;
    }
}

fn check_names(names: &[String]) -> Result<()> {
    match names.iter().duplicates().next() {
        Some(name) => Err(Error::Input(format!("two players are named `{name}`"))),
        None => Ok(()),
    }
}
