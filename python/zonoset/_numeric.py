"""Given parameters, sampling and training."""

import warnings
from collections.abc import Iterable
from typing import Literal, TypeAlias, Unpack

from . import _engine, _inputs, answers
from ._answer import Unit, ask, ask_about, given
from ._engine import DataOptions, Options
from ._inputs import State, Table
from ._numbers import unpacked
from ._parameters import Point, point

Sampler: TypeAlias = Literal["exact", "gibbs", "single-site", "tempering"]
Trainer: TypeAlias = Literal["lbfgs", "gradient", "natural", "em", "cd", "pcd", "tempering"]


def distribution(parameters: Point, **options: Unpack[Options]) -> answers.Distribution:
    """Gives the table of a point. It is exact unless the parameters are additive or spins.

    >>> distribution({"mixture_weights": [1, 2], "means": [[0], [1]]}).probabilities
    [Fraction(1, 3), Fraction(2, 3)]
    """
    return ask(answers.Distribution, "distribution", options, parameters=point(parameters))


def partition(parameters: Point, **options: Unpack[Options]) -> answers.Partition:
    """Gives the natural logarithm of a Boltzmann machine's partition function.

    >>> round(partition(zonoset.Parameters([[0]], [0], [0])).log_partition, 6)
    1.386294
    """
    return ask(answers.Partition, "partition", options, parameters=point(parameters))


def convert(
    parameters: Point,
    to: Literal["additive", "multiplicative", "spin", "experts", "mixture", "machine", "tropical"],
    **options: Unpack[Options],
) -> answers.Convert:
    """Gives the same RBM in another view. Any view but the last three converts back.

    >>> rbm = zonoset.Parameters([[2]], [1], [1], form="multiplicative")
    >>> convert(rbm, "mixture").parameters.means
    [[Fraction(1, 2)], [Fraction(2, 3)]]
    """
    return ask(answers.Convert, "convert", options, parameters=point(parameters), to=to)


def infer(
    parameters: Point,
    state: State,
    *,
    given: Literal["visible", "hidden"] = "visible",
    **options: Unpack[Options],
) -> answers.Infer:
    """Gives the most probable state of one layer of an RBM, with ties decided exactly.

    Args:
        state: That of the other layer.
        given: Which layer that is.

    >>> infer(zonoset.Parameters([[0.1, 0.2], [1, 1]], [0, 0], [-0.3, -1]), "11").state
    '*1'
    """
    fields = locals() | {"parameters": point(parameters), "state": _inputs.state(state)}
    return ask(answers.Infer, "infer", **fields)


def sample(
    parameters: Point,
    count: int,
    *,
    method: Sampler | None = None,
    chains: int | None = None,
    burn_in: int = 1000,
    thin: int = 10,
    temperatures: int = 16,
    **options: Unpack[Options],
) -> answers.Sample:
    """Draws so many visible states. It warns if the chains have not mixed.

    Args:
        method: By default, independent draws if they are cheap, and otherwise Gibbs sampling.
        chains: By default, one for each 64 states, from 4 to 1024.
        burn_in: The sweeps before the first state.
        thin: The sweeps for each state.
        temperatures: The rungs of parallel tempering.

    >>> sample({"mixture_weights": [1], "means": [[0, 1, 1]]}, 2).samples
    ['011', '011']
    """
    request = given(**locals() | {"parameters": point(parameters), "options": None})
    drawn = answers.Sample._of_reply(_engine.call({"sample": request}, options))
    if drawn.mixed is False and drawn.method != "exact":
        advice = 'try method="tempering", or a larger `thin` and `burn_in`'
        warnings.warn(f"the chains have not mixed; {advice}", RuntimeWarning, stacklevel=2)
    return drawn


def fit(
    model: str,
    table: Table,
    *,
    method: Trainer | None = None,
    starts: int | None = None,
    iterations: int | None = None,
    hops: int | None = None,
    rate: float | None = None,
    momentum: float | None = None,
    weight_decay: float | None = None,
    batch: int | None = None,
    steps: int | None = None,
    temperatures: int | None = None,
    unit: Unit = "bits",
    curve: bool = False,
    certify: bool = False,
    posterior: bool = False,
    states: Iterable[int] | None = None,
    sample_size: int | None = None,
    **options: Unpack[DataOptions],
) -> answers.Fit:
    """Trains an RBM or a mixture from random starts. A lower divergence may exist.

    docs/training.md has each method's settings and their defaults. One that the method would
    ignore is an error.

    Args:
        model: Such as "rbm:6,5" or "mix:7,3". With a range, as in "mix:7,1..4", `fits` has the
            answer for each size, and the other fields are those of the size with the least BIC.
        table: A table, or cases of any width: bit strings, or the rows of a matrix or data frame.
            For a mixture, the variables may have more than two levels.
        method: By default `lbfgs` if a layer has at most 14 units, and otherwise `pcd`; `em` for
            a mixture.
        starts: The number of random starts.
        iterations: The most iterations, or the number of updates, of each start.
        hops: For `lbfgs`, how often each start redraws a hidden unit and descends again.
        rate, momentum: The learning rate, and the share of each update that carries on.
        weight_decay: λ in the penalty λ/2 · Σ W², in nats.
        batch, steps, temperatures: The examples in a mini-batch, the k of CD-k, and the rungs of
            parallel tempering.
        unit: That of the divergence.
        curve: Give the learning curve of the best start.
        certify: Prove the divergence of the best point, which bounds the least one from above.
        posterior: For a mixture, give the probability of each class for each row.
        states: The number of levels of each variable, if the data cannot tell them.
        sample_size: The number of observations, if the weights are their proportions.

    >>> round(fit("rbm:3,2", "parity").divergence, 3)
    0.5
    >>> counts = [20, 2, 9, 2, 6, 1, 4, 1, 38, 7, 24, 6, 25, 6, 23, 42]
    >>> [round(each.bic, 1) for each in fit("mix:4,1..3", counts).fits]
    [1108.8, 1057.3, 1076.5]
    """
    fields = locals() | {"table": _inputs.table(table), "states": unpacked(states)}
    return ask_about(answers.Fit, "fit", **fields)


def crosscheck(model: str, **options: Unpack[Options]) -> answers.Crosscheck:
    """Compares the samplers and the floats with exact arithmetic, at a random point of a model.

    >>> crosscheck("mix:2,2").agree
    True
    """
    return ask(answers.Crosscheck, "crosscheck", options, model=model)
