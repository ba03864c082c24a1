//! Parameters as files hold them, and the checks on their shapes and values.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::exact::{Big, Rational, decimal, split_exponent};
use crate::limits;
use crate::model::{Kind, Machine, Mixture, Parameters, Rbm};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    #[default]
    Additive,
    Multiplicative,
    Spin,
    Tropical,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "a parameter is a number, or a string that holds one")]
enum Number {
    Integer(i64),
    Float(f64),
    Text(String),
}

type List = Vec<Number>;

/// The keys of all kinds of parameters. The keys that are present tell the kind.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Written {
    #[serde(skip_serializing_if = "Option::is_none")]
    form: Option<Form>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<List>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visible_bias: Option<List>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden_bias: Option<List>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Vec<(Number, Number, Number)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mixture_weights: Option<List>,
    #[serde(skip_serializing_if = "Option::is_none")]
    means: Option<Vec<List>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    experts: Option<Vec<Written>>,
    /// `construct` and `fit` write these for units that are not binary.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<List>,
    #[serde(skip_serializing)]
    hidden_states: Option<Number>,
}

fn wrong<T>(cause: impl Into<String>) -> Result<T> {
    Err(Error::Input(cause.into()))
}

impl Number {
    fn exact(&self) -> Result<Big> {
        match self {
            Self::Integer(value) => Ok((*value).into()),
            Self::Float(value) => Ok(format!("{value:e}").parse::<Rational>()?.0),
            Self::Text(text) => Ok(text.parse::<Rational>()?.0),
        }
    }

    fn float(&self) -> Result<f64> {
        let quick = match self {
            Self::Float(value) => Some(*value),
            Self::Text(text) => text.parse().ok().filter(|_| split_exponent(text, text).is_ok()),
            Self::Integer(_) => None,
        };
        let value = match quick {
            Some(value) if value.is_finite() => value,
            _ => Rational(self.exact()?).to_f64(),
        };
        let most = limits::PARAMETER;
        if value.abs() > most {
            return Err(Error::Limit(format!("{value:e} is past the limit of {most:e}")));
        }
        Ok(value)
    }

    /// Whether a float would lose part of the number. A printed float has at most 19 digits, as in
    /// NumPy's `%.18e`.
    fn is_beyond_floats(&self) -> bool {
        let Self::Text(text) = self else { return false };
        let mantissa = text.split(['e', 'E']).next().unwrap_or(text);
        let digits = mantissa.replace(['.', '+', '-'], "").trim_matches('0').len();
        let underflows = || digits > 0 && text.parse::<f64>().is_ok_and(|x| !x.is_normal());
        text.contains('/') || digits > 19 || underflows()
    }

    fn positive(&self) -> Result<Big> {
        let value = self.exact()?;
        if value > 0 { Ok(value) } else { wrong(format!("{value} is not positive, as exp(θ) is")) }
    }
}

type Reader<T> = fn(&Number) -> Result<T>;

fn read<T>(name: &str, list: &[Number], number: Reader<T>) -> Result<Vec<T>> {
    let entry =
        |(index, entry)| number(entry).or_else(|cause| wrong(format!("{name}[{index}]: {cause}")));
    list.iter().enumerate().map(entry).collect()
}

fn read_matrix<T>(
    name: &str,
    rows: &[List],
    [height, width]: [usize; 2],
    why: &str,
    number: Reader<T>,
) -> Result<Vec<Vec<T>>> {
    if rows.len() != height || rows.iter().any(|row| row.len() != width) {
        let found = rows.iter().map(Vec::len).find(|&length| length != width).unwrap_or(width);
        let found = format!("{}×{found}", rows.len());
        return wrong(format!(
            "mismatched shapes: `{name}` must be {height}×{width} ({why}), not {found}"
        ));
    }
    rows.iter().enumerate().map(|(j, row)| read(&format!("{name}[{j}]"), row, number)).collect()
}

impl Written {
    fn has_fractions(&self) -> bool {
        let lists =
            self.weights.iter().flatten().chain(&self.visible_bias).chain(&self.hidden_bias);
        lists.flatten().any(Number::is_beyond_floats)
    }

    fn biases<T>(&self, number: Reader<T>) -> Result<[Vec<T>; 2]> {
        match (&self.visible_bias, &self.hidden_bias) {
            (Some(visible), Some(hidden)) if !visible.is_empty() => {
                Ok([read("visible_bias", visible, number)?, read("hidden_bias", hidden, number)?])
            }
            _ => wrong("the parameters need a non-empty `visible_bias` and a `hidden_bias`"),
        }
    }

    fn rbm<T: Clone>(&self, rows: &[List], number: Reader<T>, neutral: T) -> Result<Rbm<T>> {
        let [visible, hidden] = self.biases(number)?;
        let (n, m) = (visible.len(), hidden.len());
        let rows = read_matrix("weights", rows, [m, n], "hidden × visible, by the biases", number)?;
        let units =
            rows.into_iter().zip(hidden).flat_map(|(row, bias)| row.into_iter().chain([bias]));
        Ok(Rbm { visible: n, hidden: m, theta: units.chain(visible).chain([neutral]).collect() })
    }

    fn machine<T>(
        &self,
        edges: &[(Number, Number, Number)],
        number: Reader<T>,
    ) -> Result<Machine<T>> {
        let [mut biases, hidden] = self.biases(number)?;
        let visible = biases.len();
        biases.extend(hidden);
        let units = biases.len();
        let unit =
            |end: &Number| usize::try_from(&end.exact().ok()?).ok().filter(|&unit| unit < units);
        let mut joined = BTreeSet::new();
        let mut machine = Machine { visible, biases, edges: Vec::new() };
        for (index, (a, b, weight)) in edges.iter().enumerate() {
            let is_new = |&(a, b): &(usize, usize)| a != b && joined.insert((a.min(b), a.max(b)));
            let Some((a, b)) = unit(a).zip(unit(b)).filter(is_new) else {
                let last = units - 1;
                return wrong(format!(
                    "edges[{index}] must join two units from 0 to {last} that no earlier edge joins"
                ));
            };
            let weight =
                number(weight).or_else(|cause| wrong(format!("edges[{index}]: {cause}")))?;
            machine.edges.push((a, b, weight));
        }
        Ok(machine)
    }

    fn mixture(&self) -> Result<Mixture> {
        let (Some(weights), Some(means)) = (&self.mixture_weights, &self.means) else {
            return wrong("a mixture needs `mixture_weights` and `means`");
        };
        let weights = read("mixture_weights", weights, Number::exact)?;
        let shape = [weights.len(), means.first().map_or(0, Vec::len).max(1)];
        let means = read_matrix("means", means, shape, "products × bits", Number::exact)?;
        if weights.iter().any(|weight| *weight < 0) || weights.iter().all(|weight| *weight == 0) {
            return wrong("`mixture_weights` must be non-negative and not all zero");
        }
        if let Some(mean) = means.iter().flatten().find(|&mean| *mean < 0 || *mean > 1) {
            return wrong(format!("`means` are probabilities, but one is {mean}"));
        }
        Ok(Mixture { weights, means })
    }
}

fn experts(written: &[Written]) -> Result<Vec<Mixture>> {
    let experts: Vec<Mixture> = written.iter().map(Written::mixture).collect::<Result<_>>()?;
    let fits = |expert: &Mixture| {
        (expert.weights.len(), expert.bits()) == (2, experts[0].bits())
            && expert.weights.iter().all(|weight| *weight > 0)
            && expert.means.iter().flatten().all(|mean| *mean > 0 && *mean < 1)
    };
    if experts.is_empty() || !experts.iter().all(fits) {
        return wrong(
            "`experts` are mixtures of two products of the same bits, with no probability 0 or 1",
        );
    }
    Ok(experts)
}

impl TryFrom<Written> for Parameters {
    type Error = Error;

    fn try_from(w: Written) -> Result<Self> {
        if w.states.is_some() || w.hidden_states.is_some() {
            return wrong(
                "these parameters are for units with more than two states; this needs binary ones",
            );
        }
        let mixture = w.means.is_some() || w.mixture_weights.is_some();
        let plain = w.form.is_none() && w.visible_bias.is_none() && w.hidden_bias.is_none();
        let kind = match (&w.weights, &w.edges, &w.experts, mixture, w.form.unwrap_or_default()) {
            (Some(rows), None, None, false, form) => match form {
                Form::Additive | Form::Spin if w.has_fractions() => {
                    // Reading them as floats checks the limit on their size.
                    w.rbm(rows, Number::float, 0.0)?;
                    let rbm = w.rbm(rows, Number::exact, 0.into())?;
                    Kind::Fractional { rbm, spins: form == Form::Spin }
                }
                Form::Additive => Kind::Additive(w.rbm(rows, Number::float, 0.0)?),
                Form::Spin => Kind::Spin(w.rbm(rows, Number::float, 0.0)?),
                Form::Multiplicative => {
                    Kind::Multiplicative(w.rbm(rows, Number::positive, 1.into())?)
                }
                Form::Tropical => Kind::Tropical(w.rbm(rows, Number::exact, 0.into())?),
            },
            (None, Some(edges), None, false, form) => match form {
                Form::Additive => Kind::Machine(w.machine(edges, Number::float)?),
                Form::Spin => Kind::SpinMachine(w.machine(edges, Number::float)?),
                Form::Multiplicative => {
                    Kind::MultiplicativeMachine(w.machine(edges, Number::positive)?)
                }
                Form::Tropical => return wrong("only an RBM has a tropical form"),
            },
            (None, None, Some(list), false, _) if plain => Kind::Experts(experts(list)?),
            (None, None, None, true, _) if plain => Kind::Mixture(w.mixture()?),
            _ => {
                return wrong(
                    "parameters have just one of `weights` or `edges`, with biases, and `means` or `experts`, without",
                );
            }
        };
        Ok(Self(kind))
    }
}

impl From<Parameters> for Written {
    fn from(parameters: Parameters) -> Self {
        let float = |value: &f64| Number::Float(*value);
        let exact = |value: &Big| Number::Text(value.to_string());
        let rbm = |form, rbm: Rbm<Number>| {
            let (n, m) = (rbm.visible, rbm.hidden);
            Self {
                form,
                weights: Some((0..m).map(|j| rbm.row(j)[..n].to_vec()).collect()),
                visible_bias: Some(rbm.row(m)[..n].to_vec()),
                hidden_bias: Some((0..m).map(|j| rbm.row(j)[n].clone()).collect()),
                ..Self::default()
            }
        };
        let machine = |form, mut machine: Machine<Number>| {
            let unit = |unit: usize| Number::Integer(unit as i64);
            let edges = machine.edges.into_iter().map(|(a, b, weight)| (unit(a), unit(b), weight));
            Self {
                form,
                hidden_bias: Some(machine.biases.split_off(machine.visible)),
                visible_bias: Some(machine.biases),
                edges: Some(edges.collect()),
                ..Self::default()
            }
        };
        let mixture = |mixture: &Mixture| {
            // A long fraction is easier to read as a float, if that is exact, as for fitted parameters.
            let Mixture { weights, means } = mixture.map(|value| {
                let nearest = crate::exact::float(value);
                let is_long = value.denominator_ref() > &1000_u32;
                let is_float = is_long && nearest.is_finite() && decimal(nearest) == *value;
                if is_float { float(&nearest) } else { exact(value) }
            });
            Self { mixture_weights: Some(weights), means: Some(means), ..Self::default() }
        };
        match &parameters.0 {
            Kind::Additive(p) => rbm(None, p.map(float)),
            Kind::Spin(p) => rbm(Some(Form::Spin), p.map(float)),
            Kind::Fractional { rbm: p, spins } => rbm(spins.then_some(Form::Spin), p.map(exact)),
            Kind::Multiplicative(p) => rbm(Some(Form::Multiplicative), p.map(exact)),
            Kind::Tropical(p) => rbm(Some(Form::Tropical), p.map(exact)),
            Kind::Machine(p) => machine(None, p.map(float)),
            Kind::SpinMachine(p) => machine(Some(Form::Spin), p.map(float)),
            Kind::MultiplicativeMachine(p) => machine(Some(Form::Multiplicative), p.map(exact)),
            Kind::Mixture(p) => mixture(p),
            Kind::Categorical(p, levels) => {
                let states = levels.iter().map(|&count| Number::Integer(count as i64));
                Self { states: Some(states.collect()), ..mixture(p) }
            }
            Kind::Experts(p) => {
                Self { experts: Some(p.iter().map(mixture).collect()), ..Self::default() }
            }
        }
    }
}
