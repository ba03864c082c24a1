"""What all answers share, and the call that gets one."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Literal, Self, TypeAlias, TypeVar

from . import _engine
from ._certificate import Certificate
from ._engine import Options
from ._errors import InputError, UnknownError
from ._record import Record, fields_of

Status: TypeAlias = Literal["proved", "exhaustive", "cited", "numerical", "unknown", "partial"]
Unit: TypeAlias = Literal["bits", "nats"]


class Decision(StrEnum):
    """It equals "yes", "no" or "unknown". A no is false, and an unknown is neither true nor false.

    >>> Decision.NO == "no", bool(Decision.NO)
    (True, False)
    """

    __module__ = "zonoset"

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"

    def __bool__(self) -> bool:
        if self == "unknown":
            raise UnknownError('the answer is unknown; compare `answer` with "yes" or "no"')
        return self == "yes"

    def __repr__(self) -> str:
        return repr(str(self))


class Answer(Record):
    """The answer to a question. Its other fields are the keys of the command's `--json`.

    As a condition it is true for a yes and false for a no. It raises `UnknownError` if it is
    unknown, and `TypeError` if the question was not one of yes or no.

    A field that does not apply is None. One that a time limit left open raises `UnknownError`.

    Attributes:
        status: How far it can be trusted. Only `proved` has been checked independently.
        certificate: The proof, if there is one.
    """

    __module__ = "zonoset"

    status: Status
    certificate: Certificate | None
    _json: str

    @classmethod
    def _of_reply(cls, reply: Mapping[str, Any]) -> Self:
        fields = json.loads(reply["json"]) | reply["extras"]
        if fields["certificate"]:
            fields["certificate"] |= {key: fields[key] for key in ("claim", "relies_on")}
        # A search that ends with nothing to report has no keys.
        if fields["status"] == "unknown" and fields_of(cls).get("answer") is Decision:
            fields.setdefault("answer", "unknown")
        answer = cls._decode(fields)
        vars(answer)["_json"] = reply["json"]
        return answer

    def to_json(self) -> str:
        """What the command prints with `--json`. Rationals are strings there."""
        return self._json

    def _shown(self) -> dict[str, Any]:
        fields = self._present()
        proof = {"certificate": fields.pop("certificate")} if self.certificate is not None else {}
        return fields | proof

    def __bool__(self) -> bool:
        decision = vars(self).get("answer")
        if decision is None:
            raise TypeError(f"this {type(self).__name__} is no yes or no; test one of its fields")
        return bool(decision)


A = TypeVar("A", bound=Answer)


def ask(kind: type[A], question: str, options: Options, /, **fields: object) -> A:
    """Asks the question with these fields. One that is None gets the engine's default."""
    return kind._of_reply(_engine.call({"answer": given(question=question, **fields)}, options))


def given(**fields: object) -> dict[str, object]:
    # The engine's message for a negative size cannot name the field.
    for name, value in fields.items():
        if isinstance(value, int) and value < 0:
            raise InputError(f"`{name}` must not be negative")
    return {name: value for name, value in fields.items() if value is not None}
