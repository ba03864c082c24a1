//! `threshold list`, whose answer is a stream.

use std::ops::ControlFlow;

use serde::Serialize;

use crate::ask::Status;
use crate::cube::{Plane, TruthTable, signed_permutations};
use crate::error::Result;
use crate::job::{Options, Stopped};
use crate::threshold::Method;

/// A request for every threshold function of so many inputs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ThresholdList {
    /// The number of inputs.
    pub inputs: usize,
    /// Whether to give just one function of each NP class.
    pub classes: bool,
    /// How to enumerate.
    pub method: Method,
}

/// The function that is true where w·x + bias > 0 on {0,1}ⁿ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ThresholdFunction {
    /// Its values.
    pub table: TruthTable,
    /// The weights w. They are small, but not always the smallest.
    pub weights: Vec<i64>,
    /// The bias.
    pub bias: i64,
}

impl ThresholdList {
    /// Asks for all functions, by the cone method. Set the fields to change that.
    pub fn new(inputs: usize) -> Self {
        Self { inputs, classes: false, method: Method::default() }
    }

    /// Hands each function to `sink`, in an order that does not depend on the threads. The status is
    /// `exhaustive`, or `unknown` if time runs out or the sink breaks off.
    ///
    /// # Errors
    /// If the number of inputs is past the method's limit.
    pub fn for_each(
        &self,
        options: &Options,
        mut sink: impl FnMut(ThresholdFunction) -> ControlFlow<()> + Send,
    ) -> Result<Status> {
        crate::limits::check("the number of inputs", self.inputs, 0, crate::limits::LISTED_INPUTS)?;
        self.method.check_limit(self.inputs)?;
        options.run(|job| {
            let mut emit = |normal: &[i64], offset: i64| {
                job.check_time().map_or(ControlFlow::Break(()), ControlFlow::Continue)?;
                let plane = Plane::new(normal.iter().copied(), offset);
                let table = TruthTable::new(plane.sides().into_iter().map(Some));
                sink(ThresholdFunction { table, weights: normal.to_vec(), bias: plane.bias() })
            };
            let finished = self.method.for_each_class(self.inputs + 1, job, &mut |class| {
                let flow = class.oriented_planes().try_for_each(|plane| {
                    let mut emit = |normal: &[i64]| emit(normal, plane.offset());
                    if self.classes {
                        emit(plane.normal())
                    } else {
                        signed_permutations(plane.normal(), &mut emit)
                    }
                });
                flow.continue_value().ok_or(Stopped)
            });
            Ok(if finished.is_ok() { Status::Exhaustive } else { Status::Unknown })
        })
    }
}
