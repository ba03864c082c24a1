//! A fit for people, and the files that it writes.

use indexmap::IndexMap;

use super::classes::BOUNDARY;
use super::{Count, FitFinding, FitQuestion, Freedom, SizedFit, Statistics};
use crate::ask::Status;
use crate::ask::prelude::*;
use crate::model::{Variable, digits, strides};
use crate::show::parameter_table::ParameterTable;
use crate::show::parameters::{self, aligned};
use crate::show::{SHOWN, counted, to_json};

/// More optima are left to `--json`.
const OPTIMA: usize = 10;
/// Larger tables of the classes are left to `--json`.
const PROFILE_ENTRIES: usize = 2000;

impl Report<FitFinding> for FitQuestion {
    const EXIT: ExitRule<FitFinding> = by_status;

    fn text(&self, found: &FitFinding, read: Option<&Read>) -> String {
        let mut lines = Vec::from_iter(comparison(found));
        lines.extend(divergence(found));
        lines.extend(starts(found));
        lines.extend(statistics(found));
        let point = match self.classes(found, read) {
            Some(table) => table,
            None => parameters::savable(&found.parameters, read),
        };
        lines.join("\n") + &point + &self.fitted_counts(found, read).unwrap_or_default()
    }

    /// A range is typeset as its table of models.
    fn abridged(&self, found: &FitFinding, status: Status) -> Option<String> {
        let (header, rows) = models(found)?;
        let entry =
            |cell: &String| cell.parse::<serde_json::Number>().map_or(json!(cell), Into::into);
        let row = |row: &Vec<String>| {
            header.iter().zip(row.iter().map(entry)).collect::<IndexMap<_, _>>()
        };
        let fits = to_json(&rows.iter().map(row).collect_vec());
        Some(format!(r#"{{"status":"{status}","fits":{fits}}}"#))
    }

    fn file(&self, found: &FitFinding, key: &str, read: Option<&Read>) -> Option<String> {
        match key {
            "save" => Some(to_json(&found.parameters)),
            "posterior" => self.posterior_file(found, read),
            _ => {
                let measure =
                    if found.divergence.is_some() { "divergence" } else { "pseudo_log_likelihood" };
                let rows =
                    found.curve.iter().map(|(iteration, value)| format!("{iteration},{value}\n"));
                Some(format!("iteration,{measure}\n{}", rows.format("")))
            }
        }
    }
}

fn table(header: Vec<String>, rows: Vec<Vec<String>>) -> String {
    aligned(&ParameterTable { view: String::new(), header, rows })
}

/// The header and the rows of the table of a range.
fn models(found: &FitFinding) -> Option<(Vec<String>, Vec<Vec<String>>)> {
    let has_counts = found.fits.first()?.finding.statistics.is_some();
    let row = |SizedFit { finding: fit, .. }: &SizedFit| {
        let mut cells = vec![fit.model.to_string()];
        match &fit.statistics {
            Some(Statistics { log_likelihood, g_squared, aic, bic, .. }) => {
                cells.push(format!("{log_likelihood:.4}"));
                cells.extend([g_squared, aic, bic].map(|value| format!("{value:.3}")));
            }
            None if has_counts => cells.resize(5, String::new()),
            None => {
                cells.push(fit.divergence.map(|value| format!("{value:.9}")).unwrap_or_default())
            }
        }
        cells.extend([fit.freedom.dimension.to_string(), shown(&fit.freedom.degrees_of_freedom)]);
        cells.push(
            fit.reached_best.map(|count| format!("{count} of {}", fit.starts)).unwrap_or_default(),
        );
        cells.push(fit.unconverged.to_string());
        cells
    };
    let divergence = format!("divergence in {}", found.unit);
    let figures: &[&str] =
        if has_counts { &["log-likelihood", "G²", "AIC", "BIC"] } else { &[&divergence] };
    let header =
        [&["model"], figures, &["dimension", "df", "best reached by", "cut short"]].concat();
    Some((header.into_iter().map(String::from).collect(), found.fits.iter().map(row).collect()))
}

fn comparison(found: &FitFinding) -> Option<String> {
    let (header, rows) = models(found)?;
    let chosen = match (&found.statistics, found.divergence) {
        (Some(_), _) => "has the least BIC",
        (_, Some(_)) => "has the least divergence",
        _ => "is the first",
    };
    let unfinished = found.fits.iter().find(|fit| fit.status == Status::Unknown).map(|fit| {
        format!(
            "\nTime ran out at {}. From there on the figures may be far from the best.",
            fit.finding.model
        )
    });
    let (table, unfinished) = (table(header, rows), unfinished.unwrap_or_default());
    Some(format!("{table}{unfinished}\nThe rest is about {}, which {chosen}.", found.model))
}

fn shown(count: &Count) -> String {
    match count {
        Count::Small(count) => count.to_string(),
        Count::Huge(count) => format!("a number of {} digits", count.to_string().len()),
    }
}

fn divergence(found: &FitFinding) -> Vec<String> {
    let unit = found.unit;
    let mut lines = vec![match (found.divergence, found.pseudo_log_likelihood) {
        (Some(divergence), _) => {
            format!("Least divergence found: {divergence:.9} {unit}. A lower one may exist.")
        }
        (None, Some(estimate)) => format!(
            "The model is too large for an exact divergence. Pseudo-log-likelihood: about {estimate:.3} {unit}."
        ),
        (None, None) => "Unknown: time ran out before the point reached could be scored.".into(),
    }];
    if let Some([_, high]) = &found.divergence_bounds {
        lines.push(format!("Proved: the least divergence is at most {high} {unit}."));
    }
    lines
}

fn starts(found: &FitFinding) -> Vec<String> {
    let FitFinding { starts, unconverged, diverged, unit, optima, .. } = found;
    let method = to_json(&found.method).trim_end().replace('"', "");
    let mut lines = vec![format!(
        "Starts of {method}: {starts}, of which {unconverged} were cut short and {diverged} diverged."
    )];
    if let Some(count) = found.reached_best {
        let advice = if count == 1 && *starts > 1 { " Try more --starts." } else { "" };
        lines[0] += &format!(" The best value was reached by {count}.{advice}");
    }
    lines.extend(optima.iter().take(OPTIMA).map(|optimum| {
        format!("  {:.6} {unit}, reached by {}", optimum.divergence, optimum.count)
    }));
    if optima.len() > OPTIMA {
        lines.push(format!("  and {} more optima", optima.len() - OPTIMA));
    }
    lines
}

fn statistics(found: &FitFinding) -> Vec<String> {
    let Freedom { parameter_count, dimension, dimension_source, degrees_of_freedom, .. } =
        &found.freedom;
    let mut lines = Vec::from_iter(found.no_statistics.clone());
    if let Some(Statistics { observations, log_likelihood, g_squared, aic, bic, .. }) =
        &found.statistics
    {
        lines.push(format!(
            "Observations: {observations}. Log-likelihood: {log_likelihood:.4}. G²: {g_squared:.4}. AIC: {aic:.4}. BIC: {bic:.4}."
        ));
    }
    lines.push(format!(
        "Dimension: {dimension} ({dimension_source}). Degrees of freedom: {}.",
        shown(degrees_of_freedom)
    ));
    if dimension < parameter_count {
        lines.push(format!(
            "The dimension falls short of the {parameter_count} parameters, so those are not identifiable: others fit exactly as well."
        ));
    }
    lines
}

impl FitQuestion {
    fn variables(&self, read: Option<&Read>) -> Vec<Variable> {
        let plain = |(at, &count): (usize, &usize)| Variable::plain(at, count);
        let plain = || self.table.levels().iter().enumerate().map(plain).collect();
        read.map_or_else(plain, |read| read.variables.clone())
    }

    /// A row for the shares and for each level, and a column for each class.
    fn classes(&self, found: &FitFinding, read: Option<&Read>) -> Option<String> {
        let (classes, boundary) = found.classes.as_ref().zip(found.boundary.as_ref())?;
        let on_boundary = match boundary.len() {
            0 => "No parameter lies on the boundary.".into(),
            count => format!("On the boundary, at 0 (*): {}.", counted(count, "parameter")),
        };
        if classes.len() * self.table.levels().iter().sum::<usize>() > PROFILE_ENTRIES {
            return Some(format!(
                "\nClasses: too many parameters to show; use --save FILE or --json\n{}",
                on_boundary.replace(" (*)", "")
            ));
        }
        let cell = |value: f64| format!("{}{value:.4}", if value < BOUNDARY { "*" } else { "" });
        let mut rows = vec![
            ["share".into()]
                .into_iter()
                .chain(classes.iter().map(|class| cell(class.share)))
                .collect(),
        ];
        for (at, Variable { name, levels, .. }) in self.variables(read).iter().enumerate() {
            for (level, label) in levels.iter().enumerate() {
                let cells = classes.iter().map(|class| cell(class.probabilities[at][level]));
                rows.push([format!("{name}={label}")].into_iter().chain(cells).collect());
            }
        }
        let header = [String::new()]
            .into_iter()
            .chain((1..=classes.len()).map(|number| format!("class {number}")));
        let table = table(header.collect(), rows);
        Some(format!(
            "\nClasses, with the probability of each level in each:\n{table}\n{on_boundary}"
        ))
    }

    fn fitted_counts(&self, found: &FitFinding, read: Option<&Read>) -> Option<String> {
        let Statistics { observations, fitted, .. } = found.statistics.as_ref()?;
        let Some(fitted) = fitted.as_ref().filter(|_| self.table.support().len() <= SHOWN) else {
            return Some("\nFitted counts: too many to show".into());
        };
        let (variables, strides) = (self.variables(read), strides(self.table.levels()));
        let row = |(state, p): (&str, &Rational)| {
            let place =
                digits(state).zip(&strides).map(|(level, stride)| usize::from(level) * stride);
            let count = &p.0 * Big::from(*observations);
            let counts = [count.to_string(), format!("{:.3}", fitted[place.sum::<usize>()])];
            labels(&variables, state).into_iter().chain(counts).collect()
        };
        let names = variables.iter().map(|variable| variable.name.clone());
        let header = names.chain(["observed".into(), "fitted".into()]).collect();
        Some(format!(
            "\nCounts of the cells that were observed:\n{}",
            table(header, self.table.support().map(row).collect())
        ))
    }

    /// The levels of each row, its likeliest class, and the probability of each class.
    fn posterior_file(&self, found: &FitFinding, read: Option<&Read>) -> Option<String> {
        let (variables, count) = (self.variables(read), found.model.sizes().1);
        let line = |cells: Vec<String>| {
            let quoted = |cell: String| match cell.contains([',', '"', '\n', '\r']) {
                true => format!("\"{}\"", cell.replace('"', "\"\"")),
                false => cell,
            };
            cells
                .into_iter()
                .map(quoted)
                .pad_using(variables.len() + 1 + count, |_| "NA".into())
                .join(",")
                + "\n"
        };
        let row = |(state, posterior): (&str, &Vec<f64>)| {
            let likeliest = posterior.iter().position_min_by(|a, b| b.total_cmp(a));
            let mut cells = labels(&variables, state);
            cells.extend(likeliest.map(|class| (class + 1).to_string()));
            cells.extend(posterior.iter().map(|share| format!("{share:.9}")));
            line(cells)
        };
        let mut header = variables.iter().map(|variable| variable.name.clone()).collect_vec();
        header.push("latent_class".into());
        header.extend((1..=count).map(|class| format!("posterior_{class}")));
        Some(
            line(header)
                + &self.rows().into_iter().zip(found.posterior.as_ref()?).map(row).join(""),
        )
    }
}

fn labels(variables: &[Variable], state: &str) -> Vec<String> {
    let label = |(variable, level): (&Variable, u8)| variable.levels[usize::from(level)].clone();
    variables.iter().zip(digits(state)).map(label).collect()
}
