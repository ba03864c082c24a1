//! The profiles of latent classes.

use itertools::Itertools;

use super::Drawing;
use super::canvas::{Axis, BLUE, GREEN, INK, Mark, ORANGE, PURPLE, Panel, SKY, VERMILION, page};
use crate::ask::Status;
use crate::error::{Result, refuse_if};
use crate::limits;
use crate::model::Variable;
use crate::question::LatentClass;

/// A longer label is cut short.
const LABEL: usize = 28;

pub(super) fn draw(classes: &[LatentClass], variables: &[Variable]) -> Result<Drawing> {
    limits::check("the number of classes in a figure", classes.len(), 1, limits::DRAWN_ROWS)?;
    let levels = |class: &LatentClass| class.probabilities.iter().map(Vec::len).collect_vec();
    let plain =
        levels(&classes[0]).into_iter().enumerate().map(|(at, count)| Variable::plain(at, count));
    let variables = if variables.is_empty() { plain.collect() } else { variables.to_vec() };
    let named = variables.iter().map(|variable| variable.levels.len()).collect_vec();
    refuse_if!(
        classes.iter().any(|class| levels(class) != named),
        "the classes and the variables differ in their levels"
    );
    let mut numbers =
        classes.iter().flat_map(|class| class.probabilities.iter().flatten().chain([&class.share]));
    refuse_if!(
        numbers.any(|number| !(0.0..=1.0).contains(number)),
        "a share or a probability is not from 0 to 1"
    );

    // The first of two levels says nothing that the second does not.
    let shown = |(variable, &count): (usize, &usize)| {
        (usize::from(count == 2)..count).map(move |level| (variable, level))
    };
    let columns = named.iter().enumerate().flat_map(shown).collect_vec();
    limits::check("the number of levels in a figure", columns.len(), 1, limits::DRAWN_LEVELS)?;
    let label = |&(variable, level): &(usize, usize)| {
        let Variable { name, levels, .. } = &variables[variable];
        let level = shortened(&levels[level], LABEL / 2);
        format!("{}={level}", shortened(name, LABEL - level.chars().count()))
            .replace(char::is_control, " ")
    };
    let labels: Vec<String> = columns.iter().map(label).collect();

    let colours = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK];
    let style = |class: usize| {
        let colour = colours[class % colours.len()];
        (colour, [Mark::Disc, Mark::Triangle, Mark::Ring][class % 3](colour))
    };
    let entry = |(at, class): (usize, &LatentClass)| {
        (style(at).1, format!("class {} (share {:.3})", at + 1, class.share))
    };
    let legend = classes.iter().enumerate().map(entry).collect_vec();
    let room = 10 * labels.iter().map(|label| label.chars().count() as u32).max().unwrap_or(0);
    let svg = page((720.max(120 + 20 * columns.len() as u32), 400 + room), &legend, |picture| {
        let x = Axis { ticks: 0, ..Axis::linear("", -0.5..columns.len() as f64 - 0.5) };
        let y = Axis::linear("probability in the class", -0.03..1.03);
        let panel = Panel::with_axes(&picture.split_vertically(420).0, x, y).labelling(picture);
        for (column, label) in labels.iter().enumerate() {
            panel.label_below((column as f64, -0.03), 8, 16, label);
        }
        for (at, class) in classes.iter().enumerate() {
            let point = |(column, &(variable, level)): (usize, &(usize, usize))| {
                (column as f64, class.probabilities[variable][level])
            };
            let points = columns.iter().enumerate().map(point).collect_vec();
            panel.line(points.iter().copied(), style(at).0, 2);
            points.into_iter().for_each(|point| panel.mark(point, style(at).1, 5));
        }
    });
    let caption = format!(
        "The probability of each level in each of {} latent classes. Of a variable with two levels, the second is shown.",
        classes.len()
    );
    Ok(Drawing { status: Status::Numerical, caption, svg })
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() > most {
        text.chars().take(most - 1).chain(['…']).collect()
    } else {
        text.into()
    }
}
