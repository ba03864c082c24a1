"""How near a model comes to a table: constructions, projections and bounds."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack

from . import _inputs, answers
from ._answer import Unit, ask, ask_about
from ._engine import DataOptions, Options
from ._inputs import Table
from ._numbers import Number, exact


def construct(
    table: Table,
    *,
    error: Number = 0.001,
    unit: Unit = "bits",
    states: Iterable[int] | None = None,
    hidden_states: int = 2,
    **options: Unpack[DataOptions],
) -> answers.Construct:
    """Builds an RBM with few hidden units whose divergence from the table is at most `error`.

    Args:
        unit: That of the error and the divergence.
        states: The number of states of each variable, unless they are bits or the table's shape
            tells them.
        hidden_states: The number of states of each hidden unit.

    >>> found = construct("parity:3", error=1e-6)
    >>> found.hidden, found.divergence_bounds[1]
    (3, Fraction(1, 1000000))
    """
    target = _inputs.tensor(table, states)
    settings = {"error": str(exact(error)), "unit": unit, "hidden_states": hidden_states}
    return ask_about(answers.Construct, "construct", options, **target, **settings)


def transform(
    values: Table,
    *,
    basis: Literal["character", "monomial"] = "character",
    inverse: bool = False,
    log: bool = False,
    **options: Unpack[DataOptions],
) -> answers.Transform:
    """Gives the coefficients of a function of n bits, whose values may have any sign.

    Args:
        basis: Coefficient λ is that of Π (−1)^xᵢ, or of Π xᵢ, over the bits of λ.
        inverse: Take coefficients, and give the values.
        log: The function is the natural logarithm of the normalised table. Results are floats.

    >>> transform([0, 0, 0, 1], basis="monomial").coefficients == [0, 0, 0, 1]
    True
    """
    return ask_about(answers.Transform, "transform", **locals() | {"values": _inputs.table(values)})


def project(
    model: str | Mapping[str, Any],
    table: Table,
    *,
    unit: Unit = "bits",
    gap: float | None = None,
    **options: Unpack[DataOptions],
) -> answers.Project:
    """Gives the least divergence from a table to a model, and every maximum-likelihood point.

    Args:
        model: A model's name; a partition, as in `{"blocks": [["00", "11"], ["01", "10"]]}`; or a
            polyhedral family, as in `{"pieces": [{"inequalities": rows, "equations": rows}]}`.
        unit: That of the divergence and the gap.
        gap: Prove that the best point found is within this of the global optimum. Branch and
            bound tries that for mixtures of up to four products.

    >>> project("mix:4,2", "parity", gap=1e-6).status
    'proved'
    >>> found = project("rbm:3,2", "parity")
    >>> round(found.divergence, 9), len(found.projections)
    (0.5, 6)
    """
    fields = locals() | {"model": _inputs.family(model), "table": _inputs.table(table)}
    return ask_about(answers.Project, "project", **fields)


def farthest(
    model: str,
    *,
    starts: int | None = None,
    unit: Unit = "bits",
    prove: bool = False,
    gap: float | None = None,
    **options: Unpack[Options],
) -> answers.Farthest:
    """Searches, in floats, for the table with the greatest divergence to a model.

    Args:
        starts: The random tables to start from, beside the uniform ones. The default is 100.
        unit: That of the divergence and the gap.
        prove: Prove bounds on the greatest divergence, for a mixture or one hidden unit and up
            to four bits.
        gap: How far apart those bounds may be. The default is 1e-6.

    >>> round(farthest("rbm:3,2").divergence, 6)
    0.5
    """
    return ask(answers.Farthest, "farthest", **locals())


def estimate(
    model: str,
    *,
    alpha: float = 1,
    samples: int | None = None,
    unit: Unit = "bits",
    **options: Unpack[Options],
) -> answers.Estimate:
    """Estimates a model's share of the simplex, and the mean divergence of a random table.

    For the cost of a search, see `forecast`.

    Args:
        alpha: The parameter of the Dirichlet distribution of the tables. 1 is uniform.
        samples: The default is 10,000 tables, or 400 where each needs training.
        unit: That of the divergence.

    >>> round(estimate("rbm:3,2").share, 1)
    0.8
    """
    return ask(answers.Estimate, "estimate", **locals())


def bounds(
    quantity: Literal[
        "universal", "tropical", "interactions", "divergence", "mixture", "strong-modes"
    ],
    bits: int | range | None = None,
    size: int | range | None = None,
    *,
    states: Iterable[int] | None = None,
    hidden_states: int = 2,
    unit: Unit = "bits",
    **options: Unpack[Options],
) -> answers.Bounds:
    """Gives the best known bounds on a quantity, with their sources.

    Args:
        quantity: The fewest hidden units of a `universal` RBM, of a universal `tropical` RBM, or
            for all `interactions` of up to `size` bits; the greatest `divergence` to an RBM with
            `size` hidden units; the fewest products of a `mixture` that contains that RBM; or the
            most `strong-modes` of a mixture of `size` products.
        states: In place of `bits`, the number of states of each variable.
        hidden_states: The number of states of each hidden unit.
        unit: That of a divergence.

    >>> [(int(row.lower), int(row.upper)) for row in bounds("universal", range(4, 6)).rows]
    [(4, 4), (5, 6)]
    """
    fields = locals() | {"bits": _inputs.span(bits), "size": _inputs.span(size)}
    return ask(answers.Bounds, "bounds", **fields)
