//! `cover --all`.

use super::{CoverFinding, CoverQuestion, Evidence};
use crate::ask::prelude::*;
use crate::cover::{CoverClass, Listing};
use crate::show::rows_of;

impl CoverQuestion {
    /// Lists the covers of `size` planes, which is the least size unless it was asked for.
    pub(super) fn list(&self, size: usize, job: &Job) -> Result<Outcome<CoverFinding>> {
        let Listing { classes, refutation } = self.problem().list(size, job)?;
        let minimum = self.planes.is_none().then_some(size);
        job.report(|| "checking the certificate".into());
        let certificate = if let Some(refutation) = &refutation {
            let mut claim = self.claim(size, minimum.is_some());
            claim["covers"] = json!(classes);
            let evidence = Evidence { planes: None, refutation: Some(refutation) };
            Some(Certificate::new("covers", &claim, &evidence)?)
        } else {
            // Planes are shown only after the checker has seen them.
            for class in &classes {
                self.certify(size, Some(&class.planes), None)?;
            }
            None
        };
        let finding = CoverFinding {
            answer: self.planes.map(|_| Decision::from(!classes.is_empty())),
            minimum,
            lower: minimum,
            upper: classes.first().map(|_| size),
            planes: classes.first().map(|class| class.planes.clone()),
            central: self.central,
            coefficients: self.coefficients,
            covers: Some(classes),
        };
        Ok(match certificate {
            Some(certificate) => Outcome::proved(finding, certificate),
            None => Outcome::exhaustive(finding),
        })
    }

    /// The list for people. `planes` names their sort, and `slice` says what they do.
    pub(super) fn list_text(&self, classes: &[CoverClass], planes: &str, slice: &str) -> String {
        let Some(first) = classes.first() else {
            let size = self.planes.unwrap_or(0);
            return format!("No: no {size} {planes}, each of which slices an edge, {slice}.");
        };
        let total: usize = classes.iter().map(|class| class.orbit).sum();
        let least = if self.planes.is_none() { ", and no fewer do" } else { "" };
        let class = |(number, class): (usize, &CoverClass)| {
            let rows = class.planes.iter().join("\n");
            format!("\nClass {number}, with an orbit of {}:\n{rows}", class.orbit)
        };
        format!(
            "Yes: {} {planes} {slice}{least}.\nCovers: {total}. Classes: {}.{}{}",
            first.planes.len(),
            classes.len(),
            rows_of(&[]).trim_end(),
            (1..).zip(classes).map(class).join("")
        )
    }
}
