"""States, sets and tables, from the shapes in which users hold them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any, TypeAlias

from ._engine import FilePath
from ._errors import InputError
from ._frames import frame, has_fields, is_pandas, word
from ._numbers import exact, exact_lists, unpacked

State: TypeAlias = str | Iterable[Any]
"""A string of bits such as "011", or a row of 0s and 1s."""

States: TypeAlias = FilePath | Iterable[Any]
"""States, perhaps as the rows of a matrix or a data frame; a file; or "parity:N"."""

Table: TypeAlias = FilePath | Iterable[Any]
"""2ⁿ weights in order, an array, a mapping, a data frame or a series; a file; or "parity:N"."""

Matrix: TypeAlias = FilePath | Iterable[Any]
"""Rows of numbers, a data frame or a file."""


def counts(observations: Iterable[State]) -> dict[str, int]:
    """Counts observed states, which makes a table of them.

    Args:
        observations: Strings of bits, or the rows of a matrix of 0s and 1s.

    >>> counts([[0, 1], [1, 1], [0, 1]])
    {'01': 2, '11': 1}
    """
    return dict(Counter(_words(observations)))


def state(value: State) -> str:
    return word(unpacked(value), "01")


def _words(rows: Any) -> list[str]:
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise InputError(f"states come in a list or a matrix, not in a {type(rows).__name__}")
    if hasattr(rows, "__array__"):
        import numpy

        rows = numpy.asanyarray(rows)
        # A matrix of 0s and 1s is converted in bulk, since it may have millions of entries.
        numeric = type(rows) is numpy.ndarray and rows.ndim == 2 and rows.dtype.kind in "biuf"
        if numeric and ((rows == 0) | (rows == 1)).all():
            return [row.tobytes().decode() for row in rows.astype("u1") + ord("0")]
    return [state(row) for row in (unpacked(rows) if hasattr(rows, "toarray") else rows)]


def visible(model: object) -> int | None:
    """The first number in a model's name. The engine judges the rest."""
    found = re.search("[0-9]{1,9}", model) if isinstance(model, str) else None
    return int(found[0]) if found else None


def source(value: Any) -> object:
    """Data as a spec holds it: a name, the path of a file, or a frame."""
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if not isinstance(value, str):
        return {"frame": frame(value)}
    if not (value.startswith("parity") or os.path.exists(value)):
        raise InputError(f'{value!r:.60} is neither "parity:N" nor a file that read_table can find')
    return value


def table(value: Any) -> object:
    """A table as a spec holds it. A flat list of numbers is written out, and not made a frame."""
    has_labels = is_pandas(value) or has_fields(value) or isinstance(value, Mapping)
    is_ordered = isinstance(value, Iterable) and not isinstance(value, str | bytes | AbstractSet)
    if is_ordered and not has_labels and getattr(value, "ndim", 1) == 1:
        value = unpacked(value)
        is_nested = bool(value) and isinstance(value[0], list)
        if not is_nested and not any(isinstance(entry, str | Mapping) for entry in value):
            return [exact(entry) for entry in value]
    return source(value)


def tensor(value: Any, states: Iterable[int] | None) -> dict[str, object]:
    """The keys of a spec for a table of variables with any numbers of states."""
    held, sizes = table(value), unpacked(states)
    if isinstance(held, list) and sizes is not None:
        return {"table": {"states": sizes, "weights": held}}
    return {"table": held, "states": sizes}


def state_set(value: Any, model: str | None = None) -> object:
    if isinstance(value, str) and value == "parity" and model:
        return f"parity:{visible(model)}"
    return source(list(value) if isinstance(value, AbstractSet) else value)


def family(value: str | Mapping[str, Any]) -> object:
    """A model's name, a partition or a polyhedral family."""
    if not isinstance(value, Mapping):
        return value
    if value.keys() == {"blocks"}:
        blocks = [block if isinstance(block, str) else _words(block) for block in value["blocks"]]
        return {"blocks": blocks}
    if value.keys() == {"pieces"}:
        return {"pieces": [_polyhedron(piece) for piece in value["pieces"]]}
    raise InputError('a family has the one key "blocks" or "pieces"')


def _polyhedron(piece: object) -> object:
    if not isinstance(piece, Mapping):
        raise InputError('a piece is a mapping with "inequalities" and perhaps "equations"')
    return {key: exact_lists(rows) for key, rows in piece.items()}


def span(value: int | range | str | None) -> object:
    if not isinstance(value, range):
        return value
    if value.step != 1:
        raise InputError(f"{value} does not go in steps of 1")
    return f"{value.start}..{value.stop - 1}"
