//! Kinds `threshold-count` and `cuts` prove the numbers of threshold functions and of cuts, by
//! reading them off a complete list of classes.
//!
//! See "`threshold-count`" and "`cuts`" in `docs/certificates.md`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::format::{Proved, Rejection, require};
use crate::objects::cube::edges;
use crate::proofs::complete_list::{self, Class, Listed};
use crate::proofs::theorems::COMPLETE_LISTS;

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

/// For each number of edges, the number of cuts that slice that many.
type Sizes = BTreeMap<usize, u64>;

pub fn check_functions(claim: &FunctionsClaim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let n = claim.inputs;
    let list = complete_list::check(n, false, &evidence.classes)?;
    let functions: u64 = list.iter().map(|class| class.key.functions()).sum();
    // Only the complement changes the sign of c₀, so a class with c₀ ≠ 0 splits into two NP classes.
    let np: usize = list.iter().map(|class| if class.key.constant == 0 { 1 } else { 2 }).sum();
    // In the self-dual extension, c₀ becomes the Chow parameter of one more input.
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
    let found = (&functions.to_string(), np, self_dual);
    require!(claimed == found, WrongCount, "the list has {counts}");
    let statement = format!("There are {counts}.");
    Ok(Proved { statement, theorems: COMPLETE_LISTS.to_vec() })
}

pub fn check_cuts(claim: &CutsClaim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let n = claim.dimension;
    let (mut sizes, mut classes) = (Sizes::new(), 0);
    for Class { table, key } in complete_list::check(n, claim.central, &evidence.classes)? {
        let sliced = edges(n).iter().filter(|&&(u, v)| table[u] != table[v]).count();
        if sliced > 0 {
            // A function and its complement make the same cut.
            *sizes.entry(sliced).or_default() += key.functions() / 2;
            classes += 1;
        }
    }
    let cuts: u64 = sizes.values().sum();

    let sort = if claim.central { "central cuts" } else { "cuts" };
    let counts = format!("{cuts} {sort} in {classes} classes; by edges sliced, {sizes:?}");
    let claimed = (claim.cuts, claim.classes, &claim.sizes);
    require!(claimed == (cuts, classes, &sizes), WrongCount, "the list has {counts}");
    let statement = format!("The {n}-cube has {counts}.");
    Ok(Proved { statement, theorems: COMPLETE_LISTS.to_vec() })
}
