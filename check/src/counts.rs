//! Kinds `threshold-count` and `cuts`: numbers read off a complete list of classes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::classes::{self, Class, Listed, THEOREMS};
use crate::cube::edges;
use crate::rejection::{Rejection, require};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    classes: Vec<Listed>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FunctionsClaim {
    inputs: usize,
    functions: String,
    np_classes: usize,
    self_dual_classes: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CutsClaim {
    dimension: usize,
    central: bool,
    cuts: u64,
    classes: usize,
    sizes: Sizes,
}

/// Edges sliced → number of cuts.
type Sizes = BTreeMap<usize, u64>;

pub fn check_functions(claim: &FunctionsClaim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let n = claim.inputs;
    let list = classes::check(n, false, &evidence.classes)?;
    let functions: u64 = list.iter().map(|class| class.key.functions()).sum();
    // Without the complement, the constant Chow parameter keeps its sign.
    let np: usize = list.iter().map(|class| if class.key.constant == 0 { 1 } else { 2 }).sum();
    // In the self-dual extension, that parameter belongs to one more input.
    let extension = |Class { key, .. }: &Class| {
        let mut parameters = [&key.axes[..], &[key.constant]].concat();
        parameters.sort_unstable();
        parameters
    };
    let self_dual = list.iter().map(extension).collect::<BTreeSet<_>>().len();

    let counts = format!(
        "{functions} threshold functions of {n} inputs, in {np} NP classes and {self_dual} \
         self-dual classes"
    );
    let claimed = (&claim.functions, claim.np_classes, claim.self_dual_classes);
    require!(
        claimed == (&functions.to_string(), np, self_dual),
        WrongCount,
        "the list has {counts}"
    );
    Ok((format!("There are {counts}."), THEOREMS.to_vec()))
}

pub fn check_cuts(claim: &CutsClaim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let n = claim.dimension;
    let (mut sizes, mut classes) = (Sizes::new(), 0);
    for Class { table, key } in classes::check(n, claim.central, &evidence.classes)? {
        let sliced = edges(n).iter().filter(|&&(u, v)| table[u] != table[v]).count();
        if sliced > 0 {
            // A function and its complement are one cut.
            *sizes.entry(sliced).or_default() += key.functions() / 2;
            classes += 1;
        }
    }
    let cuts: u64 = sizes.values().sum();

    let sort = if claim.central { "central cuts" } else { "cuts" };
    let counts = format!("{cuts} {sort} in {classes} classes; by edges sliced, {sizes:?}");
    let claimed = (claim.cuts, claim.classes, &claim.sizes);
    require!(claimed == (cuts, classes, &sizes), WrongCount, "the list has {counts}");
    Ok((format!("The {n}-cube has {counts}."), THEOREMS.to_vec()))
}
