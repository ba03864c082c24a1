"""States, sets and tables, from the shapes in which users hold them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from ._errors import InputError, LimitError
from ._native import TABLE_BITS
from ._numbers import exact, exact_lists, unpacked

State: TypeAlias = str | Iterable[Any]
"""A string of bits such as "011", or a row of 0s and 1s."""

States: TypeAlias = str | Iterable[State]
"""States, perhaps as the rows of a matrix, or "parity:N"."""

Table: TypeAlias = str | Iterable[Any]
"""2ⁿ weights in order, an array of shape (2,) * n, a mapping from states, or "parity:N"."""

Matrix: TypeAlias = Iterable[Iterable[Any]]
"""Rows of numbers."""

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_FOR_OBSERVATIONS = "for observed states, pass zonoset.counts(states)"


def counts(observations: Iterable[State]) -> dict[str, int]:
    """Counts observed states, which makes a table of them.

    Args:
        observations: Strings of bits, or the rows of a matrix of 0s and 1s.

    >>> counts([[0, 1], [1, 1], [0, 1]])
    {'01': 2, '11': 1}
    """
    return dict(Counter(_words(observations)))


def state(value: State, alphabet: str = "01") -> str:
    row = unpacked(value)
    if isinstance(row, str):
        return row
    digit = dict(enumerate(alphabet))
    try:
        return "".join(digit[entry] for entry in row)
    except (KeyError, TypeError):
        raise InputError(f'{row!r:.60} is not a state; write one as "011" or (0, 1, 1)') from None


def _words(rows: Any) -> list[str]:
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise InputError(f"states come in a list or a matrix, not in a {type(rows).__name__}")
    if hasattr(rows, "__array__"):
        import numpy

        rows = numpy.asanyarray(rows)
        # Data may have millions of entries.
        numeric = type(rows) is numpy.ndarray and rows.ndim == 2 and rows.dtype.kind in "biuf"
        if numeric and ((rows == 0) | (rows == 1)).all():
            return [row.tobytes().decode() for row in rows.astype("u1") + ord("0")]
    return [state(row) for row in rows]


def visible(model: object) -> int | None:
    """The first number in a model's name. The engine judges the rest."""
    found = re.search("[0-9]{1,9}", model) if isinstance(model, str) else None
    return int(found[0]) if found else None


def state_set(value: States, model: str | None = None) -> str | list[str]:
    if not isinstance(value, str):
        return _words(value)
    return f"parity:{visible(model)}" if value == "parity" and model else value


def truth_table(value: str | Iterable[Any]) -> str:
    return value if isinstance(value, str) else state(_of_bits(unpacked(value)))


def table(value: Table, model: object = None) -> str | list[int | str]:
    """The weights of a table of bits. Beside a model, the engine spells out "parity" itself."""
    if isinstance(value, str):
        return value if value == "parity" and model else _parity(value)
    held = _held(value)
    return _placed(held, None) if isinstance(held, Mapping) else _weights(_of_bits(held))


def spelled_out(value: Table, bits: int | None) -> str | list[int | str]:
    """The same where the engine takes only weights."""
    return table(f"parity:{bits}" if isinstance(value, str) and value == "parity" else value)


def tensor(value: Table, states: Iterable[int] | None) -> object:
    """A table of variables with any numbers of states, which an array's shape may tell."""
    sizes = None if states is None else unpacked(states)
    held = _parity(value) if isinstance(value, str) else _held(value)
    if isinstance(held, Mapping):
        weights = _placed(held, sizes)
    else:
        shape, entries = _flattened(held)
        if len(shape) > 1 and sizes not in (None, shape):
            raise InputError(f"the table has the shape {shape}, but `states` is {sizes}")
        sizes, weights = shape if len(shape) > 1 else sizes, _weights(entries)
    return weights if sizes is None else {"states": sizes, "weights": weights}


def data(value: Table, model: str) -> object:
    """What `fit` reads: a table, or observed states of any width."""
    if isinstance(value, str):
        return table(value, model)
    if len(shape := list(getattr(value, "shape", ()))) == 2 and shape != [2, 2]:
        return counts(value)
    held = _held(value)
    if isinstance(held, Mapping):
        return _by_state(held, "01")
    shape, entries = _flattened(held)
    if shape == [2, 2] and all(entry in (0, 1) for entry in entries):
        raise InputError(
            "a 2×2 matrix of 0s and 1s may be a table or two observations; "
            f"for a table, pass a flat list; {_FOR_OBSERVATIONS}"
        )
    words = len(shape) == 1 and _are_words(entries) and len(entries[0]) == visible(model)
    return counts(held) if words or (len(shape) == 2 and shape != [2, 2]) else table(held)


def _held(value: Any) -> Mapping[Any, Any] | list[Any]:
    # A pandas Series is in the order of its index, which `value_counts` sorts by frequency.
    labelled = getattr(value, "ndim", None) == 1 and hasattr(value, "keys")
    if labelled and list(value.keys()) != list(range(len(value))):
        if len(set(value.keys())) < len(value):
            raise InputError("a state is repeated")
        return dict(zip(value.keys(), unpacked(value), strict=True))
    held = unpacked(value)
    if not isinstance(held, Mapping | list):
        raise InputError(
            f"a table is a list, an array or a mapping, not a {type(held).__name__}; "
            + _FOR_OBSERVATIONS
        )
    return held


def _parity(name: str) -> list[int | str]:
    found = re.fullmatch("parity:([0-9]{1,9})", name)
    if not found:
        raise InputError(
            f'the only named table is "parity:N", not {name!r:.60}; for a file, use read_table'
        )
    bits = int(found[1])
    _check_size([2] * min(bits, TABLE_BITS + 1))
    return [1 - vertex.bit_count() % 2 for vertex in range(2**bits)]


def _check_size(sizes: Sequence[int]) -> None:
    if math.prod(sizes) > 2**TABLE_BITS:
        raise LimitError(f"a table has at most the limit of 2^{TABLE_BITS} states")


def _flattened(entries: Any) -> tuple[list[int], list[Any]]:
    """The shape of nested lists, and their entries in order."""
    if not isinstance(entries, list):
        raise InputError(f"a {type(entries).__name__} is not a list or an array")
    shape = [len(entries)]
    while entries and isinstance(entries[0], list):
        shape.append(len(entries[0]))
        if any(not isinstance(row, list) or len(row) != shape[-1] for row in entries):
            raise InputError("the rows have unequal lengths")
        entries = [entry for row in entries for entry in row]
    return shape, entries


def _of_bits(nested: Any) -> list[Any]:
    shape, entries = _flattened(nested)
    if len(shape) > 1 and set(shape) != {2}:
        raise InputError(
            f"a table of bits is flat or has the shape (2, …, 2), not {tuple(shape)}; "
            + _FOR_OBSERVATIONS
        )
    return entries


def _are_words(entries: list[Any]) -> bool:
    return bool(entries) and all(
        isinstance(entry, str) and re.fullmatch("[01]+", entry) for entry in entries
    )


def _weights(entries: list[Any]) -> list[int | str]:
    if _are_words(entries) and min(map(len, entries)) > 1:
        raise InputError(
            f"{entries[0]!r:.60} and the rest look like states; "
            f"for weights, pass integers; {_FOR_OBSERVATIONS}"
        )
    return [exact(entry) for entry in entries]


def _by_state(weights: Mapping[Any, Any], alphabet: str) -> dict[str, int | str]:
    found = {state(key, alphabet): exact(weight) for key, weight in weights.items()}
    if len(found) < len(weights):
        raise InputError("a state is repeated")
    return found


def _placed(weights: Mapping[Any, Any], sizes: list[int] | None) -> list[int | str]:
    """The weights of some states as those of all, in order."""
    found = _by_state(weights, _DIGITS)
    sizes = sizes or [2] * len(next(iter(found), ""))
    _check_size(sizes)
    placed: list[int | str] = [0] * math.prod(sizes)
    for word, weight in found.items():
        if len(word) != len(sizes) or any(
            digit not in _DIGITS[:size] for digit, size in zip(word, sizes, strict=True)
        ):
            raise InputError(f"{word!r} is not a state of variables with {sizes} states")
        place = 0
        for digit, size in zip(word, sizes, strict=True):
            place = place * size + int(digit, 36)
        placed[place] = weight
    return placed


def family(value: str | Mapping[str, Any]) -> object:
    """A model's name, a partition or a polyhedral family."""
    if not isinstance(value, Mapping):
        return value
    if value.keys() == {"blocks"}:
        return {"blocks": [state_set(block) for block in value["blocks"]]}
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
