//! Answers about zonosets, codes, modes and supports, for people.

use itertools::Itertools;
use zonoset::{
    Bracket, CodeFinding, CodeQuestion, Decision, Finding, Parameters, Property, Question, Regions,
    StateSet, SupportFinding, SupportsFinding, SupportsQuestion, Zonoset,
};

use super::console::to_json;

pub fn finding(asked: &Question, finding: &Finding) -> Option<String> {
    Some(match (asked, finding) {
        (_, Finding::Orthants(found)) => zonoset(found),
        (_, Finding::Regions(found)) => regions(found),
        (Question::Code(asked), Finding::Code(found)) => code(asked, found),
        (_, Finding::Modes(found)) => {
            let line = |what: &str, states: &[String]| {
                format!("{what} ({}): {}", states.len(), states.join(" "))
            };
            format!(
                "{}\n{}",
                line("Modes", &found.modes),
                line("Strong modes", &found.strong_modes)
            )
        }
        (Question::MostModes(asked), Finding::Bracket(found)) => bracket(
            &format!("{}modes in {}", if asked.strong { "strong " } else { "" }, asked.model),
            found,
        ),
        (Question::LargestCode(asked), Finding::Bracket(found)) => bracket(
            &format!("words in a threshold code of {} with minimum distance two", asked.model),
            found,
        ),
        (Question::Supports(asked), Finding::Support(found)) => {
            support(&format!("the support of a point in the closure of {}", asked.model), found)
        }
        (Question::Faces(asked), Finding::Support(found)) => {
            support(&format!("a support of the fully observed {}", asked.model), found)
        }
        (Question::Supports(asked), Finding::Supports(found)) => supports(asked, found),
        (Question::Faces(asked), Finding::Faces(found)) => format!(
            "The fully observed {} has {} non-empty supports, in {} orbits.\nFaces by dimension, from 0: {}",
            asked.model,
            found.faces,
            found.orbits,
            found.f_vector.iter().join(" ")
        ),
        _ => return None,
    })
}

fn witness(parameters: Option<&Parameters>, limit: bool) -> String {
    let how = if limit { ", in the limit as it is scaled up" } else { "" };
    parameters
        .map(|parameters| format!("\nWitness{how}: {}", to_json(parameters).trim_end()))
        .unwrap_or_default()
}

fn zonoset(found: &Zonoset) -> String {
    let m = found.points.len().ilog2() as usize;
    let row = |(h, point): (usize, &Vec<_>)| {
        format!(
            "\n  {h:0m$b}  {}  {}  ({})",
            found.orthants[h],
            found.norms[h],
            point.iter().join(", ")
        )
    };
    let cells =
        found.cells.map_or("too many cells to count".into(), |cells| format!("{cells} cells"));
    format!(
        "Hidden state, orthant, ℓ1 norm and point:{}\nCode ({} words): {}\nThe norms are {}equal.\n\
         The arrangement has {cells}, of at most {}. Rows a1 … am b, for a·h + b = 0 on {{0,1}}^m:\n  {}",
        found.points.iter().enumerate().map(row).join(""),
        found.code.len(),
        found.code.join(" "),
        if found.equal_norms { "" } else { "not " },
        found.cells_bound,
        found.arrangement.iter().map(|plane| plane.iter().join(" ")).join("\n  ")
    )
}

fn regions(found: &Regions) -> String {
    let count = |count: Option<String>| count.unwrap_or("not counted".into());
    let central =
        found.central_bound.as_ref().map(|bound| format!(", or {bound} with no hidden biases"));
    format!(
        "Inference regions of real inputs: {}\nRegions that hold a binary state: {}\nThere can be at most {}{}.",
        count(found.regions.map(|count| count.to_string())),
        count(found.regions_with_states.map(|count| count.to_string())),
        found.bound,
        central.unwrap_or_default()
    )
}

fn code(asked: &CodeQuestion, found: &CodeFinding) -> String {
    let what = match asked.property {
        Property::Ltc => "a linear threshold code",
        Property::Hp => "the cells of an arrangement that the hidden states lie in",
        Property::Zp => "the orthants that a zonoset meets",
        Property::InLtc => "contained in a linear threshold code",
        Property::Pr => "exactly the perfectly reconstructible states",
        Property::PrAtLeast => "among the perfectly reconstructible states",
        Property::Sm => "the strong modes of a point in an RBM's closure",
        _ => "the support of a point in an RBM's closure",
    };
    let headline = match (asked.hidden, found.answer, found.minimum) {
        (Some(m), Some(Decision::Yes), _) => {
            format!("Yes: with {m} hidden units, the set can be {what}.")
        }
        (Some(m), Some(Decision::No), _) => {
            format!("No: with {m} hidden units, the set cannot be {what}.")
        }
        (Some(m), ..) => format!(
            "Unknown: with {m} hidden units, no witness or refutation was found that the set is {what}."
        ),
        (None, _, Some(m)) => {
            format!("Minimum: with {m} hidden units, and no fewer, the set can be {what}.")
        }
        (None, ..) => format!(
            "Unknown: for the set to be {what}, the least number of hidden units is at least {}{}.",
            found.lower.unwrap_or(0),
            found.upper.map(|upper| format!(" and at most {upper}")).unwrap_or_default()
        ),
    };
    headline + &witness(found.parameters.as_ref(), found.limit == Some(true))
}

fn bracket(what: &str, found: &Bracket) -> String {
    let Bracket { lower, upper, upper_reason, .. } = found;
    let range = if lower == upper { lower.to_string() } else { format!("from {lower} to {upper}") };
    format!(
        "The most {what}: {range}.\nUpper bound: {upper_reason}.{}",
        witness(Some(&found.parameters), false)
    )
}

fn support(what: &str, found: &SupportFinding) -> String {
    let headline = match found.answer {
        Decision::Yes => format!("Yes: the set is {what}."),
        Decision::No => format!("No: the set is not {what}."),
        Decision::Unknown => {
            format!("Unknown: no witness or refutation was found that the set is {what}.")
        }
    };
    headline + &witness(found.parameters.as_ref(), what.contains("rbm:"))
}

fn supports(asked: &SupportsQuestion, found: &SupportsFinding) -> String {
    let list = |title: &str, sets: &[StateSet]| match sets.len() {
        0 => String::new(),
        count => format!("\n{title} ({count} orbits):\n  {}", sets.iter().join("\n  ")),
    };
    format!(
        "Of {} {} of non-empty sets, {} are supports of points in the closure of {}. They hold {} sets.{}{}",
        found.orbits,
        if asked.sample.is_some() { "sampled orbits" } else { "orbits" },
        found.attained_orbits,
        asked.model,
        found.attained_sets,
        list("No supports", &found.missing),
        list("Undecided", &found.undecided)
    )
}
