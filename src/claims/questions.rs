//! The questions that several checks ask, with tables as weights and states as vertices.

use super::lab::{Lab, missing};
use super::points::{additive, rbm_model, table_of, tropical};
use crate::ask::Decision;
use crate::cube::{StateSet, state};
use crate::error::{Error, Result};
use crate::exact::Big;
use crate::model::{Distribution, Layer, Model, Parameters, Rbm};
use crate::project::Family;
use crate::question::{
    CodeQuestion, DimensionQuestion, DistributionQuestion, InferQuestion, MemberQuestion,
    ModesQuestion, OrthantsQuestion, ProjectFinding, ProjectQuestion, UniversalQuestion,
};
use crate::sets::code::Zonoset;
use crate::sets::property::Property;

impl Lab<'_> {
    /// Whether the set has the property with so many hidden units.
    pub fn has(&mut self, set: &StateSet, property: Property, hidden: usize) -> Result<bool> {
        let mut question = CodeQuestion::new(set.clone(), property);
        question.hidden = Some(hidden);
        Ok(self.ask(&question)?.answer == Some(Decision::Yes))
    }

    pub fn member(&mut self, model: Model, table: &[Big]) -> Result<bool> {
        Ok(self.ask(&MemberQuestion::new(model, table_of(table)?))?.answer() == Decision::Yes)
    }

    pub fn universal(&mut self, n: usize, m: usize) -> Result<bool> {
        Ok(self.ask(&UniversalQuestion::new(rbm_model(n, m)))?.answer == Decision::Yes)
    }

    pub fn dimension(&mut self, model: Model) -> Result<usize> {
        Ok(self.ask(&DimensionQuestion::new(model))?.dimension)
    }

    pub fn project(&mut self, family: Family, table: &[Big]) -> Result<ProjectFinding> {
        self.ask(&ProjectQuestion::new(family, table_of(table)?))
    }

    /// The exact table of rational parameters.
    pub fn table(&mut self, parameters: &Parameters) -> Result<Vec<Big>> {
        match self.ask(&DistributionQuestion::new(parameters.clone()))? {
            Distribution::Exact { probabilities } => Ok(probabilities.entries()),
            _ => Err(missing("exact table")),
        }
    }

    /// The value at each visible state of the tropical RBM with this energy.
    pub fn tropical_values(&mut self, energy: &Rbm<i64>) -> Result<Vec<Big>> {
        match self.ask(&DistributionQuestion::new(tropical(energy)))? {
            Distribution::Tropical { values } => Ok(values.into_iter().map(|x| x.0).collect()),
            _ => Err(missing("tropical values")),
        }
    }

    pub fn modes(&mut self, table: &[Big], strong: bool) -> Result<Vec<usize>> {
        let found = self.ask(&ModesQuestion::new(table_of(table)?))?;
        vertices(if strong { &found.strong_modes } else { &found.modes })
    }

    /// The modes of the table of rational parameters.
    pub fn modes_at(&mut self, point: &Parameters, strong: bool) -> Result<Vec<usize>> {
        let table = self.table(point)?;
        self.modes(&table, strong)
    }

    pub fn zonoset(&mut self, energy: &Rbm<i64>) -> Result<Zonoset> {
        self.ask(&OrthantsQuestion::new(additive(energy)))
    }

    /// The most probable state of the other layer, unless there is a tie.
    pub fn infer(&mut self, energy: &Rbm<i64>, given: Layer, at: usize) -> Result<Option<usize>> {
        let units = if given == Layer::Visible { energy.visible } else { energy.hidden };
        let found = self.ask(&InferQuestion::new(additive(energy), given, state(units, at)))?;
        Ok(vertex(&found.state).ok())
    }

    /// The states that inference up and then down gives back.
    pub fn reconstructed(&mut self, energy: &Rbm<i64>) -> Result<Vec<usize>> {
        let mut kept = Vec::new();
        for x in 0..1 << energy.visible {
            let Some(h) = self.infer(energy, Layer::Visible, x)? else { continue };
            if self.infer(energy, Layer::Hidden, h)? == Some(x) {
                kept.push(x);
            }
        }
        Ok(kept)
    }
}

fn vertex(state: &str) -> Result<usize> {
    usize::from_str_radix(state, 2).map_err(|_| Error::Input(format!("`{state}` is no state")))
}

/// States as vertices. It is an error if one has a `*`, which marks a tie.
pub(super) fn vertices(states: &[String]) -> Result<Vec<usize>> {
    states.iter().map(|state| vertex(state)).collect()
}
