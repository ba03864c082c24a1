"""Results as objects. In JSON "11" may be a number or a state, so a field's annotation decides."""

import functools
import reprlib
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Self, Union, get_args, get_origin, get_type_hints

from ._errors import UnknownError
from ._numbers import digits, fraction, integer


class _MissingField(UnknownError, AttributeError):
    """It is an `AttributeError` so that `hasattr` and debuggers work."""


class Record:
    """Read-only fields, which the annotations of a subclass declare."""

    @classmethod
    def _decode(cls, fields: Mapping[str, Any]) -> Self:
        record = object.__new__(cls)
        for name, kind in fields_of(cls).items():
            if fields.get(name) is not None:
                vars(record)[name] = decoder(kind)(fields[name])
            elif NoneType in get_args(kind):
                vars(record)[name] = None
        return record

    def to_dict(self) -> dict[str, Any]:
        """The fields that have a value, with nested results as dictionaries too."""
        return {name: _plain(value) for name, value in self._present().items()}

    def _present(self) -> dict[str, Any]:
        fields = {name: vars(self).get(name) for name in fields_of(type(self))}
        return {name: value for name, value in fields.items() if value is not None}

    def _shown(self) -> dict[str, Any]:
        return self._present()

    def __repr__(self) -> str:
        fields = (f"{name}={_BRIEF.repr(value)}" for name, value in self._shown().items())
        return f"{type(self).__name__}({', '.join(fields)})"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    # These are hidden from type checkers, which would otherwise accept any name as a field.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            raise AttributeError(f"a {type(self).__name__} is read-only")

        def __getattr__(self, name: str) -> object:
            if name in fields_of(type(self)):
                raise _MissingField(f"the search ended before it had `{name}`")
            message = f"{type(self).__name__!r} object has no attribute {name!r}"
            raise AttributeError(message, name=name, obj=self)


def _public_hints(kind: type) -> dict[str, Any]:
    return {name: hint for name, hint in get_type_hints(kind).items() if name[0] != "_"}


fields_of: Callable[[type], dict[str, Any]] = functools.cache(_public_hints)


def _plain(value: object) -> object:
    if isinstance(value, Record):
        return value.to_dict()
    return [_plain(item) for item in value] if isinstance(value, list) else value


@functools.cache
def decoder(kind: Any) -> Callable[[Any], Any]:
    """The function from JSON to a value of the annotation `kind`."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        options = [(part, decoder(part)) for part in parts if part is not NoneType]
        if len(options) == 1:
            return options[0][1]
        return lambda value: next(read for part, read in options if _fits(part, value))(value)
    if origin is Literal or kind is Any:
        return lambda value: value
    readers = [decoder(part) for part in parts]
    if origin is list:
        return lambda value: list(map(readers[0], value))
    if origin is tuple:
        return lambda value: tuple(read(item) for read, item in zip(readers, value, strict=True))
    if origin is dict:
        return lambda value: dict(
            sorted((readers[0](key), readers[1](item)) for key, item in value.items())
        )
    if issubclass(kind, Record):
        return kind._decode  # type: ignore[no-any-return]
    return {int: integer, Fraction: fraction}.get(kind, kind)


def _fits(kind: Any, value: Any) -> bool:
    """Whether a value has this type of a union: a fraction, a float, or a list or pair of them."""
    if get_origin(kind) in (list, tuple):
        return isinstance(value, list) and (not value or _fits(get_args(kind)[0], value[0]))
    return isinstance(value, str if kind is Fraction else int | float)


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxdict = 8
        self.maxstring, self.maxother = 200, 2000

    def repr_int(self, x: int, level: int) -> str:
        text = digits(x)
        return text if len(text) <= 40 else f"{text[:16]}...{text[-16:]}"

    def repr_Fraction(self, x: Fraction, level: int) -> str:
        parts = (self.repr_int(part, level) for part in x.as_integer_ratio())
        return f"Fraction({', '.join(parts)})"


_BRIEF = _Brief()
