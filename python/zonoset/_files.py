"""The numbers in a file or in other data, without a question. docs/tables.md has the rules.

Each function takes the keywords of `Reading`, and warns if the data can be read in another way.
"""

import os
import warnings
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Unpack

from . import _engine, _inputs
from ._engine import FilePath, Layout, Reading
from ._inputs import Matrix, States, Table
from ._numbers import fraction
from ._parameters import Parameters


def view(data: object, name: str, sizes: dict[str, object], reading: Reading) -> Any:
    if unknown := sorted(reading.keys() - Reading.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    source = os.fspath(data) if isinstance(data, str | os.PathLike) else _inputs.source(data)
    reply = _engine.call({"read": [source, {name: sizes}, _engine.reading_keys(reading)]})
    for warning in reply["warnings"]:
        warnings.warn(f"{source}: {warning}" if isinstance(source, str) else warning, stacklevel=3)
    return reply["view"]


def weights_of(table: Table, bits: int | None, reading: Reading | None = None) -> object:
    """A table for a request that takes only its weights."""
    return view(table, "table", {"bits": bits}, reading or {})


def read_table(
    path: Table, bits: int | None = None, *, observations: bool = False, **reading: Unpack[Layout]
) -> list[Fraction]:
    """Reads the 2ⁿ weights of a table from text, CSV, JSON or `.npy`. They are not normalised.

    Args:
        path: A file or, here and in the other readers, data such as a data frame.
        bits: The number of variables, if the file's shape leaves a doubt.
    """
    weights = view(path, "table", {"bits": bits}, {**reading, "observations": observations})
    return list(map(fraction, weights))


def read_values(path: Table, bits: int | None = None, **reading: Unpack[Reading]) -> list[Fraction]:
    """Reads 2ⁿ values of any sign, for `transform` or a tropical model."""
    return list(map(fraction, view(path, "values", {"bits": bits}, reading)))


def read_tensor(path: Table, states: Iterable[int], **reading: Unpack[Reading]) -> list[Fraction]:
    """Reads the weights of variables with so many states each. The last changes fastest."""
    return list(map(fraction, view(path, "tensor", {"states": states}, reading)))


def read_data(
    path: Table, bits: int, *, observations: bool = False, **reading: Unpack[Layout]
) -> dict[str, Fraction]:
    """Reads a table or a data matrix of any width, as the probabilities of its states."""
    support = view(path, "data", {"bits": bits}, {**reading, "observations": observations})
    return {state: fraction(probability) for state, probability in support.items()}


def read_set(path: States, bits: int | None = None, **reading: Unpack[Reading]) -> list[str]:
    """Reads a set of states, in ascending order. With `bits`, they may have lost leading zeros."""
    return list(view(path, "set", {"bits": bits}, reading))


def read_planes(
    path: Matrix, *, central: bool = False, **reading: Unpack[Reading]
) -> list[list[list[Fraction]]]:
    """Reads a list of arrangements, each with rows a₁ … aₙ b, as `slice_check` takes them.

    Args:
        central: The rows have no constant, so each gets a 0.
    """
    arrangements = view(path, "planes", {"central": central}, reading)
    return [[list(map(fraction, row)) for row in planes] for planes in arrangements]


def read_parameters(path: FilePath) -> Parameters:
    """Reads parameters from JSON, from an answer that has them, or from scikit-learn's `.npz`."""
    return Parameters._decode(_engine.call({"read-parameters": os.fspath(path)}))
