"""Numbers and arrays, to and from the engine's JSON, with no rounding."""

import numbers
import operator
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from decimal import Decimal
from fractions import Fraction
from typing import Any, SupportsFloat, TypeAlias

from ._errors import InputError

Number: TypeAlias = SupportsFloat | str
"""An `int`, a `Fraction`, a `Decimal`, a float, a NumPy scalar, or a string such as "1/3"."""


def integer(text: str | int) -> int:
    # Python's own conversions refuse more than 4300 digits, and `Decimal`'s do not.
    return int(Decimal(text)) if isinstance(text, str) and len(text) > 600 else int(text)


def digits(value: int) -> str:
    return str(Decimal(value))


def fraction(value: str | float) -> Fraction:
    if not isinstance(value, str):
        return Fraction(repr(value))
    top, _, bottom = value.partition("/")
    return Fraction(integer(top), integer(bottom or 1))


def exact(value: object) -> int | str:
    """A number as the engine reads it. A float is the decimal that it prints as."""
    if isinstance(value, int):
        return int(value) if value.bit_length() < 64 else digits(value)
    if isinstance(value, float):
        return float.__repr__(value)
    if isinstance(value, Fraction):
        return f"{digits(int(value.numerator))}/{digits(int(value.denominator))}"
    if getattr(value, "ndim", None) == 0 and (scalar := unpacked(value)) is not value:
        return exact(scalar)
    # The rationals of SymPy, gmpy2 and Sage all print as p/q.
    if isinstance(value, str | Decimal | numbers.Rational):
        return str(value)
    raise InputError(f"a {type(value).__name__} is not a number that can be read exactly")


def unpacked(value: Any) -> Any:
    """An array or another ordered collection as nested lists. Anything else stays as it is."""
    if isinstance(value, int | float | str | bytes | Mapping | AbstractSet):
        return value
    if hasattr(value, "toarray"):
        return unpacked(value.toarray())
    if hasattr(value, "iloc") and value.ndim == 2:
        # It goes column by column, since one array would round the integers to the type of float.
        return [list(row) for row in zip(*(unpacked(c) for _, c in value.items()), strict=True)]
    if hasattr(value, "__array__"):
        import numpy

        array = numpy.asanyarray(value)
        if array.dtype.kind == "f" and array.itemsize != 8:
            # It goes by way of text, since widening alone would turn 0.1 into 0.10000000149011612.
            array = array.astype(str).astype(float) if array.itemsize < 8 else array.astype(str)
        if array.dtype != object or array.ndim == 0:
            return array.tolist()
        value = array.tolist()
    return [unpacked(item) for item in value] if isinstance(value, Iterable) else value


def exact_lists(value: object) -> Any:
    """Nested numbers as the engine reads them."""

    def walk(item: object) -> object:
        return [walk(inner) for inner in item] if isinstance(item, list) else exact(item)

    return walk(unpacked(value))


def for_json(value: Any) -> object:
    """Stands in for a value that `json` does not know, such as a NumPy integer."""
    if isinstance(value, Mapping):
        return dict(value)
    if (plain := unpacked(value)) is not value:
        return plain
    return operator.index(value) if hasattr(value, "__index__") else exact(value)
