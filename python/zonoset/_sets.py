"""The sets of states that a model can single out: codes, modes and supports."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, Unpack, overload

from . import _inputs, answers
from ._answer import ask, ask_about
from ._engine import DataOptions, Options
from ._inputs import States, Table
from ._parameters import Point, point

Strategy: TypeAlias = Literal["anneal", "symmetry", "linear-code", "hadamard", "blocks", "supports"]


def orthants(parameters: Point, **options: Unpack[Options]) -> answers.Orthants:
    """Gives an RBM's zonoset, which is the points hᵀW + b, and the orthants that they lie in.

    >>> orthants({"weights": [[2, 2]], "visible_bias": [-1, -1], "hidden_bias": [0]}).code
    ['00', '11']
    """
    return ask(answers.Orthants, "orthants", options, parameters=point(parameters))


def regions(parameters: Point, **options: Unpack[Options]) -> answers.Regions:
    """Counts the open sets of inputs at which an RBM or a mixture has one likeliest hidden state.

    >>> regions({"weights": [[2, 2]], "visible_bias": [0, 0], "hidden_bias": [-1]}).regions
    2
    """
    return ask(answers.Regions, "regions", options, parameters=point(parameters))


def code(
    set: States,
    property: Literal["ltc", "hp", "zp", "in-ltc", "pr", "pr-at-least", "sp", "sm"] = "ltc",
    *,
    hidden: int | None = None,
    effort: float = 1,
    **options: Unpack[DataOptions],
) -> answers.Code:
    """Finds the fewest hidden units with which a set of states has a property.

    Args:
        property: The set is a linear threshold code (`ltc`, or equivalently `hp` or `zp`); lies in
            one (`in-ltc`); is the perfectly reconstructible states (`pr`), or among them
            (`pr-at-least`); is a support (`sp`); or is the strong modes of a point (`sm`).
        hidden: Just decide it for so many hidden units.
        effort: Makes a search that need not end so many times as long.

    >>> code("parity:4").minimum, code("parity:3", hidden=2).answer
    (3, 'no')
    """
    return ask_about(answers.Code, "code", **locals() | {"set": _inputs.state_set(set)})


def modes(table: Table, **options: Unpack[DataOptions]) -> answers.Modes:
    """Lists the modes and the strong modes of a table of bits.

    >>> found = modes([5, 2, 2, 3])
    >>> found.modes, found.strong_modes
    (['00', '11'], ['00'])
    """
    return ask_about(answers.Modes, "modes", options, table=_inputs.table(table))


def tensor_modes(
    table: Table, states: Iterable[int] | None = None, **options: Unpack[DataOptions]
) -> answers.Modes:
    """Lists the modes and the strong modes of variables with any numbers of states.

    Args:
        states: The number of states of each variable, unless the table's shape tells them.

    >>> tensor_modes([[9, 1, 1], [1, 1, 9]]).strong_modes
    ['00', '12']
    """
    return ask_about(answers.Modes, "tensor-modes", options, **_inputs.tensor(table, states))


def modes_of(table: Table, **options: Unpack[DataOptions]) -> answers.Modes:
    """Asks `modes` or, if a variable has more than two levels, `tensor_modes`.

    >>> modes_of("parity:2").strong_modes
    ['00', '11']
    """
    return ask_about(answers.Modes, "modes of", options, table=_inputs.table(table))


def most_modes(
    model: str,
    *,
    strong: bool = False,
    method: Strategy | None = None,
    effort: float = 1,
    **options: Unpack[Options],
) -> answers.Bracket:
    """Brackets the most modes, or strong modes, of a point in an RBM or a mixture.

    Args:
        method: Search in just this way, rather than in all by turns.
        effort: Makes the search so many times as long.

    >>> found = most_modes("rbm:4,3", strong=True)
    >>> found.lower, found.upper
    (8, 8)
    """
    return ask(answers.Bracket, "most-modes", **locals())


def largest_code(
    model: str, *, method: Strategy | None = None, effort: float = 1, **options: Unpack[Options]
) -> answers.Bracket:
    """Brackets the size of an RBM's largest linear threshold code with no two neighbours.

    Args:
        method, effort: As in `most_modes`.

    >>> largest_code("rbm:4,3").lower
    8
    """
    return ask(answers.Bracket, "largest-code", options, model=model, method=method, effort=effort)


@overload
def supports(
    model: str, set: States, *, effort: float = 1, **options: Unpack[DataOptions]
) -> answers.Support: ...
@overload
def supports(
    model: str,
    set: None = None,
    *,
    sample: int | None = None,
    effort: float = 1,
    **options: Unpack[DataOptions],
) -> answers.Supports: ...
def supports(
    model: str,
    set: States | None = None,
    *,
    sample: int | None = None,
    effort: float = 1,
    **options: Unpack[DataOptions],
) -> answers.Support | answers.Supports:
    """Decides whether a set is the support of a point in the closure of an RBM or a mixture.

    Without a set it classifies all sets, up to the cube's symmetries.

    Args:
        sample: Try just so many random sets.
        effort: Makes a search that need not end so many times as long.

    >>> supports("rbm:3,2", "parity").answer
    'no'
    >>> supports("rbm:3,2").missing[0]
    ['000', '011', '101', '110']
    """
    fields = {"model": model, "sample": sample, "effort": effort}
    if set is None:
        return ask_about(answers.Supports, "supports", options, **fields)
    states = _inputs.state_set(set, model)
    return ask_about(answers.Support, "supports", options, set=states, **fields)


@overload
def faces(model: str, set: States, **options: Unpack[DataOptions]) -> answers.Support: ...
@overload
def faces(model: str, set: None = None, **options: Unpack[DataOptions]) -> answers.Faces: ...
def faces(
    model: str, set: States | None = None, **options: Unpack[DataOptions]
) -> answers.Support | answers.Faces:
    """Decides whether a set is a support of the fully observed RBM or, without one, counts them.

    These supports are the faces of the Kronecker product of two cubes.

    Args:
        set: Joint states, each with its visible bits first.

    >>> faces("rbm:1,1").f_vector
    [4, 6, 4, 1]
    >>> faces("rbm:2,1", ["000", "110"]).answer
    'no'
    """
    if set is None:
        return ask_about(answers.Faces, "faces", options, model=model)
    return ask_about(answers.Support, "faces", options, model=model, set=_inputs.state_set(set))


def polytope(
    set: States, *, strong: bool = False, **options: Unpack[DataOptions]
) -> answers.Polytope:
    """Describes the closure of the distributions with these states among their (strong) modes.

    >>> found = polytope("parity:3")
    >>> len(found.vertices), found.volume
    (19, Fraction(1, 56))
    """
    return ask_about(answers.Polytope, "polytope", **locals() | {"set": _inputs.state_set(set)})


def mode_volume(
    bits: int, modes: int, *, strong: bool = False, **options: Unpack[Options]
) -> answers.ModeVolume:
    """Gives the share of the simplex that has at least so many modes, or strong modes.

    >>> mode_volume(3, 4, strong=True).volume
    Fraction(1, 128)
    """
    return ask(answers.ModeVolume, "mode-volume", options, bits=bits, modes=modes, strong=strong)
