//! Polytopes in the formats of lrs and cdd.

use itertools::Itertools;

use crate::question::PolytopeFinding;

fn matrix(rows: &[String], columns: usize) -> String {
    format!("begin\n{} {columns} rational\n{}\nend\n", rows.len(), rows.join("\n"))
}

/// The `.ine` file of a polytope. Its first row is the equation Σ p = 1.
pub fn write_inequalities(polytope: &PolytopeFinding) -> String {
    let size = polytope.inequalities[0].len();
    let total = format!("-1{}", " 1".repeat(size));
    let facets = polytope.inequalities.iter().map(|row| format!("0 {}", row.iter().join(" ")));
    let rows = [total].into_iter().chain(facets).collect_vec();
    format!("modes\nH-representation\nlinearity 1 1\n{}", matrix(&rows, size + 1))
}

/// The `.ext` file of a polytope.
pub fn write_vertices(polytope: &PolytopeFinding) -> String {
    let rows =
        polytope.vertices.iter().map(|vertex| format!("1 {}", vertex.weights().iter().join(" ")));
    format!(
        "modes\nV-representation\n{}",
        matrix(&rows.collect_vec(), polytope.inequalities[0].len() + 1)
    )
}
