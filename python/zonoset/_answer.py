"""What all answers share, and the call that gets one."""

import json
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Any, Literal, Self, TypeAlias, TypeVar

from . import _engine
from ._certificate import Certificate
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


class Variable(Record):
    """A variable of the data, with the labels of its states 0, 1, …."""

    name: str
    levels: list[str]


class Read(Record):
    """How the data were read.

    Attributes:
        variables: In the order of the digits of a state.
        total: The sum of the weights; or the number of cases, of states in a set, or of planes.
        count: The column of weights, if it has a name.
        skipped: The columns that were not used.
        dropped: The number of rows that `drop_missing` dropped.
        warnings: Each other reading that the data allow, with the option that picks it.
    """

    variables: list[Variable]
    total: Fraction
    count: str | None
    skipped: list[str]
    dropped: int
    warnings: list[str]

    def _is_news(self) -> bool:
        """Whether the reading tells the user anything that the data do not make plain."""
        plain = all(v.name == f"x{at + 1}" for at, v in enumerate(self.variables))
        return bool(self.warnings or self.skipped or self.dropped or not plain)


class Named(Record):
    """An answer's bits and states in the names of the data. A state maps names to levels.

    Attributes:
        modes, strong_modes: Those of `modes`.
        first, second, given, violation: The groups of `independence`, and where that fails.
        face, kept, bits, states: Of an obstruction: the levels that its face fixes, the variables
            that this keeps, and its own bits and states.
    """

    modes: list[dict[str, str]] | None
    strong_modes: list[dict[str, str]] | None
    first: list[str] | None
    second: list[str] | None
    given: list[str] | None
    violation: dict[str, str] | None
    face: dict[str, str] | None
    kept: list[str] | None
    bits: list[str] | None
    states: list[dict[str, str]] | None


class Answer(Record):
    """The answer to a question. Its other fields are the keys of the command's `--json`.

    As a condition it is true for a yes or an agreement, and false for a no. It raises
    `UnknownError` if it is unknown, and `TypeError` if the question was not one of yes or no.

    A field that does not apply is None. One that a time limit left open raises `UnknownError`.

    Attributes:
        status: How far it can be trusted. Only `proved` has been checked independently.
        certificate: The proof, if there is one.
        read, named: For a question about data, how they were read, and the finding in their
            names. Two answers are equal whatever these say.
    """

    __module__ = "zonoset"

    status: Status
    certificate: Certificate | None
    read: Read | None
    named: Named | None
    _json: str

    @classmethod
    def _of_reply(cls, reply: Mapping[str, Any]) -> Self:
        fields = json.loads(reply["json"]) | reply["extras"]
        if fields["certificate"]:
            fields["certificate"] |= {key: fields[key] for key in ("claim", "relies_on")}
        # A search that ends with nothing to report has no keys, but its decision is still unknown.
        if fields["status"] == "unknown" and fields_of(cls).get("answer") is Decision:
            fields.setdefault("answer", "unknown")
        answer = cls._decode(fields)
        vars(answer)["_json"] = reply["json"]
        for part, keys in zip(vars(answer).get("fits") or [], fields.get("fits", []), strict=True):
            vars(part).update(_json=json.dumps(keys), read=answer.read)
        return answer

    def to_json(self) -> str:
        """What the command prints with `--json`. Rationals are strings there."""
        return self._json

    def _shown(self) -> dict[str, Any]:
        fields = self._present()
        proof = {"certificate": fields.pop("certificate")} if self.certificate is not None else {}
        # Bare numbers can be read in only one way, so their reading is not worth showing.
        if self.read is not None and not self.read._is_news():
            del fields["read"]
        return fields | proof

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer) or type(other) is not type(self):
            return NotImplemented
        return self._finding() == other._finding()

    def _finding(self) -> list[dict[str, Any]]:
        unread = {"read": None, "named": None}
        return [vars(self) | unread | {"_json": None}, json.loads(self._json) | unread]

    def __bool__(self) -> bool:
        decision = vars(self).get("answer", vars(self).get("agree"))
        if decision is None:
            raise TypeError(f"this {type(self).__name__} is no yes or no; test one of its fields")
        return bool(decision)


A = TypeVar("A", bound=Answer)


def ask(kind: type[A], question: str, /, options: Any, **fields: object) -> A:
    """Asks the question with these fields. One that is None gets the engine's default.

    A function whose arguments are the fields and the `options` can pass its `**locals()`. A
    type checker cannot follow that, so the `options` have no type here.
    """
    return kind._of_reply(_engine.call({"answer": given(question=question, **fields)}, options))


def ask_about(kind: type[A], question: str, /, options: Any, **fields: object) -> A:
    """Asks a question about data, whose options include the keywords for reading them."""
    others, reading = _engine.parted(options)
    return ask(kind, question, others, **fields, **_engine.reading_keys(reading))


def given(**fields: object) -> dict[str, object]:
    """The fields that are not None."""
    # A negative size is refused here, since the engine's message could not name the field.
    for name, value in fields.items():
        if isinstance(value, int) and value < 0:
            raise InputError(f"`{name}` must not be negative")
    return {name: value for name, value in fields.items() if value is not None}
