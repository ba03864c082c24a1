"""Threshold functions, cuts, chambers and the slicing of edges."""

from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Literal, TypeAlias, Unpack

from . import _engine, _inputs, _native, answers
from ._answer import ask, ask_about, given
from ._engine import DataOptions, Options
from ._errors import UnknownError
from ._inputs import Matrix, Table

Method: TypeAlias = Literal["cone", "lp"]


def threshold_test(
    table: Table,
    *,
    minimal: bool = False,
    output: str | int | None = None,
    **options: Unpack[DataOptions],
) -> answers.ThresholdTest:
    """Decides whether a Boolean function is a threshold function.

    Args:
        table: Its 2ⁿ values at 00…0, 00…1, …, 11…1, as a string, a list or an array; or
            rows of inputs with their value, in a mapping, a data frame or a file. A "-" is
            a don't-care. A string or a file may also hold "0xE8", a game "[3; 2,1,1]" or
            coalitions "{a,b},{a,c}", and a file may be a PLA.
        minimal: Find the integer weights with the least sum of absolute values.
        output: The output of a PLA, by name or number.

    >>> threshold_test("00010111").answer, threshold_test([0, 1, 1, 0]).answer
    ('yes', 'no')
    >>> threshold_test("[51; 50, 49, 1]", minimal=True).weights
    [2, 1, 1]
    """
    held = table if isinstance(table, str) else _inputs.source(table)
    fields = {"table": held, "minimal": minimal, "output": None if output is None else str(output)}
    return ask_about(answers.ThresholdTest, "threshold-test", options, **fields)


def threshold_count(
    inputs: int, *, method: Method = "cone", **options: Unpack[Options]
) -> answers.ThresholdCount:
    """Counts the threshold functions of so many inputs, constants included.

    Args:
        method: `cone` is the fast one. `lp` shares no search code with it.

    >>> threshold_count(5).functions
    94572
    """
    return ask(answers.ThresholdCount, "threshold-count", options, inputs=inputs, method=method)


def threshold_list(
    inputs: int, *, classes: bool = False, method: Method = "cone", **options: Unpack[Options]
) -> Generator[answers.ThresholdFunction, None, None]:
    """Yields each threshold function of so many inputs, as it is found.

    The work starts with the first item, and stops when the generator is closed or dropped.

    Args:
        classes: Yield one function of each class under negating and permuting the inputs.
        method: As in `threshold_count`.

    Raises:
        UnknownError: After the last item, if the time limit cut the list short.

    >>> sorted(function.table for function in threshold_list(1))
    ['00', '01', '10', '11']
    """
    request = {"threshold-list": given(inputs=inputs, classes=classes, method=method)}
    with closing(_engine.replies(request, options)) as batches:
        for batch in batches:
            yield from map(answers.ThresholdFunction._decode, batch["functions"])
            if batch.get("status") == "unknown":
                raise UnknownError("time ran out, so the list is incomplete")


def cuts(
    dimension: int, *, central: bool = False, method: Method = "cone", **options: Unpack[Options]
) -> answers.Cuts:
    """Counts the ways in which a hyperplane splits the cube's vertices into two non-empty sides.

    Args:
        central: Use only planes through the centre.
        method: As in `threshold_count`.

    >>> found = cuts(5, central=True)
    >>> found.cuts, found.classes
    (941, 7)
    """
    return ask(answers.Cuts, "cuts", options, dimension=dimension, central=central, method=method)


def cover(
    dimension: int,
    slices: str,
    *,
    central: bool = False,
    planes: int | None = None,
    effort: float | None = None,
    coefficients: int | None = None,
    all: bool = False,
    **options: Unpack[Options],
) -> answers.Cover:
    """Finds the fewest planes that slice every edge of the cube as a rule demands.

    From six dimensions on it may never finish, so give `time_limit`, or use `run`.

    Args:
        slices: The rule: "at-least:T", "exactly:T", or "even" for even and not zero.
        central: Use only planes through the centre.
        planes: Just decide whether so many or fewer do.
        effort: Scales the local search for small covers.
        coefficients: Use only planes with integer coefficients of at most this size.
        all: List every cover of the least size, or of exactly `planes`, up to symmetry.

    >>> cover(4, "at-least:2").minimum
    6
    >>> cover(5, "even", central=True, planes=6).answer
    'no'
    """
    return ask(answers.Cover, "cover", **locals())


def chambers(
    planes: Matrix | str,
    *,
    polynomial: bool = False,
    certify: bool = False,
    **options: Unpack[DataOptions],
) -> answers.Chambers:
    """Counts the chambers into which hyperplanes cut space.

    Args:
        planes: Rows a₁ … aₙ b, for a·x + b = 0; or "threshold:N" or "resonance:N".
        polynomial: Give the characteristic polynomial, the Betti numbers and the bounded
            chambers too.
        certify: Have the checker recount up to 2²⁰ chambers, and not only up to 2¹⁴.

    >>> chambers("resonance:5").chambers
    11292
    >>> chambers([[1, 0, 0], [0, 1, 0], [1, 1, -0.5]], polynomial=True).betti
    [1, 3, 3]
    """
    fields = locals()
    if not (isinstance(planes, str) and planes.startswith(("threshold:", "resonance:"))):
        fields = fields | {"planes": _inputs.source(planes)}
    return ask_about(answers.Chambers, "chambers", **fields)


def slice_check(
    planes: Matrix,
    slices: str = "at-least:1",
    *,
    rhs: bool = False,
    zero_one: bool = False,
    each: bool = False,
    **options: Unpack[DataOptions],
) -> answers.SliceCheck:
    """Counts exactly how often these planes slice each edge of the cube.

    Args:
        planes: Rows a₁ … aₙ b, for a·x + b = 0 on {−1,1}ⁿ.
        slices: Which edges count as sliced, as in `cover`.
        rhs: The rows mean a·x = b.
        zero_one: The cube is {0,1}ⁿ.
        each: Give the count of every edge.

    >>> found = slice_check([[1, 1, 1, 0], [1, 0, 0, 0.5]])
    >>> found.sliced, found.edges
    (8, 12)
    """
    fields = locals() | {"planes": _inputs.source(planes)}
    return ask_about(answers.SliceCheck, "slice-check", **fields)


def slice_max(
    dimension: int,
    planes: int,
    *,
    central: bool = False,
    coefficients: int | None = None,
    **options: Unpack[Options],
) -> answers.SliceMax:
    """Proves the most edges of the cube that so many planes slice.

    Args:
        central: Use only planes through the centre.
        coefficients: Use only planes with integer coefficients of at most this size.

    >>> slice_max(4, 3).sliced
    30
    """
    return ask(answers.SliceMax, "slice-max", **locals())


def slice_search(
    dimension: int,
    planes: int,
    slices: str = "at-least:1",
    *,
    central: bool = False,
    target: int | None = None,
    ties: Iterable[int] | None = None,
    effort: float | None = None,
    deep: bool = False,
    **options: Unpack[Options],
) -> answers.SliceSearch:
    """Seeks so many planes that slice as many edges of the cube as possible.

    The search is local, so `proved` means that these planes slice so many edges, and not that no
    planes slice more.

    Args:
        slices: Which edges count as sliced, as in `cover`.
        central: Use only planes through the centre.
        target: Stop at so many edges.
        ties: The sizes of blocks of coordinates that share their coefficients.
        effort: Make 1024 times so many walks. The default is 1, or 30 with a target. With a time
            limit it is all the time there is.
        deep: Walk on from the best planes, which suits records for 11 dimensions or more.

    >>> slice_search(6, 5).sliced
    192
    """
    if effort is None and options.get("time_limit") is not None:
        effort = _native.MOST_EFFORT
    return ask(answers.SliceSearch, "slice-search", **locals())
