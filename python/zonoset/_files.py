"""The files that the command line reads. docs/tables.md describes their formats."""

import os
import warnings
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from . import _engine
from ._engine import FilePath
from ._numbers import fraction
from ._parameters import Parameters


def _read(path: FilePath, reader: object) -> Any:
    return _engine.call({"read": [os.fspath(path), reader]})


def read_table(
    path: FilePath, bits: int | None = None, *, observations: bool = False
) -> list[Fraction]:
    """Reads the 2ⁿ weights of a table from text, CSV, JSON or `.npy`. They are not normalised.

    Args:
        bits: The length of the states, if the file's shape leaves a doubt.
        observations: Read one observed state a row, even if there are 2ⁿ rows.
    """
    reading = _read(path, {"table": {"bits": bits, "observations": observations}})
    if reading["doubtful"]:
        advice = "if they are states, pass observations=True"
        warnings.warn(f"{path}: the numbers were read as weights; {advice}", stacklevel=2)
    return list(map(fraction, reading["table"]))


def read_values(path: FilePath, bits: int | None = None) -> list[Fraction]:
    """Reads 2ⁿ values of any sign, for `transform` or a tropical model."""
    return list(map(fraction, _read(path, {"values": {"bits": bits}})))


def read_tensor(path: FilePath, states: Iterable[int]) -> list[Fraction]:
    """Reads the weights of variables with so many states each. The last changes fastest."""
    return list(map(fraction, _read(path, {"tensor": {"states": states}})))


def read_data(path: FilePath, bits: int, *, observations: bool = False) -> dict[str, Fraction]:
    """Reads a table or a data matrix of any width, as the probabilities of the states that occur.

    Args:
        bits, observations: As in `read_table`.
    """
    support = _read(path, {"data": {"bits": bits, "observations": observations}})
    return {state: fraction(probability) for state, probability in support.items()}


def read_set(path: FilePath, bits: int | None = None) -> list[str]:
    """Reads a set of states, in ascending order. With `bits`, they may have lost leading zeros."""
    return list(_read(path, {"set": {"bits": bits}}))


def read_planes(path: FilePath, *, central: bool = False) -> list[list[list[Fraction]]]:
    """Reads a list of arrangements, each with rows a₁ … aₙ b, as `slice_check` takes them.

    Args:
        central: The rows have no constant, so each gets a 0.
    """
    arrangements = _read(path, {"planes": {"central": central}})
    return [[list(map(fraction, row)) for row in planes] for planes in arrangements]


def read_parameters(path: FilePath) -> Parameters:
    """Reads parameters from JSON, from an answer that has them, or from scikit-learn's `.npz`."""
    return Parameters._decode(_read(path, "parameters"))
