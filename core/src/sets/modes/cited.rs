//! Cited upper bounds on the number of modes.

pub const PAIRS: &str = "no two neighbours both count, so at most half of the states do";

/// An upper bound on the modes of a mixture of products, and the theorem that gives it, which the
/// checker does not know. If no theorem helps, the bound is half of the states.
pub fn of_modes(n: usize, products: usize) -> (usize, Option<&'static str>) {
    // A mode is also a mode of the distribution given its last bits, which is a mixture of as
    // many products.
    let given = |bits: usize, most: usize| if n < bits { 1 << n } else { most << (n - bits) };
    let chain =
        "the modes of a mixture of two products form a chain, with steps of two bits or more";
    let on_three_bits = "Montúfar and Morton (2015), Proposition 16, on each face of three bits";
    let half = 1 << (n - 1);
    let (bound, theorem) = match products {
        ..=1 => (1, "a product has at most one mode"),
        2 => (n / 2 + 1, chain),
        3 => (given(3, 3), on_three_bits),
        4 => (given(4, 7), "Montúfar and Morton (2015), Proposition 20, on each face of four bits"),
        _ => return (half, None),
    };
    if bound < half { (bound, Some(theorem)) } else { (half, None) }
}
