//! `cuts`.

use super::threshold_count::check_listable;
use crate::ask::prelude::*;
use crate::threshold::{Cuts, ListedClasses, Method, planes_by_class, tally_cuts};

question! {
    /// What are the cuts of the cube, by class and by the number of edges sliced?
    pub struct CutsQuestion -> Cuts {
        /// The cube's dimension.
        dimension: usize as Argument("N"),
        /// Allow only planes through the centre.
        central: bool as Switch = false,
        /// How to enumerate: cone, or the slower and independent lp.
        method: Method as Flag("METHOD") = Method::Cone,
    }

    /// Asks about the affine cuts, by the cone method. Set the fields to change that.
    pub fn new(dimension: usize);

    name: "cuts",
    topic: Cube,
    example: "5 --central",
    has_certificate: true,
}

impl Ask for CutsQuestion {
    fn validate(&self) -> Result<()> {
        limits::check("the dimension", self.dimension, 1, limits::CUTS_DIMENSION)
    }

    fn check_certified_size(&self) -> Result<()> {
        check_listable(self.dimension)
    }

    fn search(&self, job: &Job) -> Result<Outcome<Cuts>> {
        let &Self { dimension, central, method } = self;
        let planes = planes_by_class(dimension, central, method, job)?;
        let cuts = tally_cuts(&planes);
        if self.check_certified_size().is_err() {
            return Ok(Outcome::exhaustive(cuts));
        }
        let claim = json!({
            "dimension": dimension, "central": central,
            "cuts": cuts.cuts, "classes": cuts.classes, "sizes": cuts.sizes,
        });
        let certificate = Certificate::new("cuts", &claim, &ListedClasses::new(&planes, central))?;
        Ok(Outcome::proved(cuts, certificate))
    }
}

impl Report<Cuts> for CutsQuestion {
    const EXIT: ExitRule<Cuts> = by_status;

    fn text(&self, found: &Cuts, _: Option<&Read>) -> String {
        let by_size = found.representatives.iter().counts_by(|class| class.edges);
        let row = |(edges, count)| format!("\n{edges:>7} {count:>12} {:>8}", by_size[edges]);
        format!(
            "The {}-cube has {} {}cuts in {} classes.\n  edges         cuts  classes{}",
            self.dimension,
            found.cuts,
            if self.central { "central " } else { "" },
            found.classes,
            found.sizes.iter().map(row).join("")
        )
    }
}
