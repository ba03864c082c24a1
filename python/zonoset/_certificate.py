"""Certificates, and the independent checker."""

import os
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, Self

from . import _engine
from ._engine import FilePath
from ._errors import InputError
from ._record import Record, decoder


class Verification(Record):
    """The checker's verdict. It is true if the certificate is valid.

    Attributes:
        kind, claim, statement: What is proved, as data and in words.
        relies_on: The theorems that the checker used without checking them.
        fault, reason: Why it was rejected. That refutes the evidence, and leaves the claim open.
    """

    __module__ = "zonoset"

    valid: bool
    status: Literal["proved", "unknown"]
    kind: str | None
    statement: str | None
    claim: dict[str, Any] | None
    relies_on: list[str]
    fault: str | None
    reason: str | None

    @classmethod
    def _decode(cls, fields: Mapping[str, Any]) -> Self:
        return super()._decode({"relies_on": [], **fields, "claim": _exact(fields.get("claim"))})

    def __bool__(self) -> bool:
        return self.valid


class Certificate(Record):
    """A proof that the independent checker has accepted.

    Attributes:
        statement, claim: What it proves, in words and as data. Unless the answer's status is
            `proved`, that is only a part of the answer, such as a bound.
        relies_on: The theorems that the checker used without checking them.
        text: Its JSON.
    """

    __module__ = "zonoset"

    statement: str
    relies_on: list[str]
    claim: dict[str, Any]
    text: str

    @classmethod
    def _decode(cls, fields: Mapping[str, Any]) -> Self:
        return super()._decode({**fields, "claim": _exact(fields["claim"])})

    def _shown(self) -> dict[str, Any]:
        return {"statement": self.statement}

    def save(self, path: FilePath) -> None:
        """Writes the file that `verify` and `zonoset-check` read, whole or not at all."""
        _engine.write(path, self.text)

    def verify(self) -> Verification:
        """Has the checker read it again."""
        return verify(self)


def verify(certificate: Certificate | FilePath) -> Verification:
    """Checks a certificate with the independent checker.

    A rejection is a result and not an error, so test it: `assert verify(path)`.

    Args:
        certificate: An answer's `certificate`, the path of a file, or the JSON itself.

    >>> proof = zonoset.threshold_test("0110").certificate
    >>> verify(proof).valid, verify(proof.text.replace("0110", "0001")).valid
    (True, False)
    """
    return Verification._decode(_engine.call(_request("verify", certificate)))


class Formalized(Record):
    """A certificate as a theorem of Coq. Nothing is proved until Coq compiles the file.

    Attributes:
        theorem: The statement, in the terms of `formal/Definitions.v`.
        left_out: What the certificate claims beyond that, if anything.
    """

    __module__ = "zonoset"

    theorem: str
    left_out: str | None


def formalize(certificate: Certificate | FilePath, out: FilePath) -> Formalized:
    """Writes a Coq file, in which a verified checker proves the claim of a certificate.

    Args:
        certificate: An answer's `certificate`, the path of a file, or the JSON itself.
        out: The file to write, such as "cover.v".

    >>> formalize(zonoset.cover(3, "even", planes=3).certificate, "cover.v").theorem
    '~ coverable 3 any_plane evenly 3'
    """
    reply = _engine.call(_request("formalize", certificate))
    if not (verdict := verify(certificate)):
        raise InputError(f"the checker rejects the certificate: {verdict.reason}")
    if isinstance(certificate, str | os.PathLike) and _is_same_file(certificate, out):
        raise InputError(f"an output would overwrite {os.fspath(out)}")
    _engine.write(out, reply.pop("source"))
    return Formalized._decode(reply)


def _is_same_file(first: FilePath, second: FilePath) -> bool:
    return os.path.exists(first) and os.path.exists(second) and os.path.samefile(first, second)


def _request(verb: str, certificate: Certificate | FilePath) -> dict[str, str]:
    if isinstance(certificate, Certificate):
        return {f"{verb}-text": certificate.text}
    if isinstance(certificate, str) and certificate.lstrip("\ufeff \t\r\n").startswith("{"):
        return {f"{verb}-text": certificate}
    if isinstance(certificate, str | os.PathLike):
        return {f"{verb}-file": os.fspath(certificate)}
    raise InputError(
        f"{verb} takes an answer's `certificate`, a path or JSON, "
        f"not a {type(certificate).__name__}"
    )


# The keys of claims whose numbers are written as strings.
_NUMBERS: dict[str, Any] = {
    "betti": list[int],
    "bound": Fraction,
    "bounds": tuple[Fraction, Fraction],
    "centres": list[list[Fraction]],
    "chambers": int,
    "equations": list[list[Fraction]],
    "functions": int,
    "inequalities": list[list[Fraction]],
    "log_likelihood": tuple[Fraction, Fraction],
    "radius": Fraction,
    "sizes": dict[int, int],
}
# A `table` that is a list or a mapping holds numbers. One that is a string is a truth table.
_TABLES: dict[type, Any] = {list: list[Fraction], dict: dict[str, Fraction]}


def _exact(claim: Any) -> Any:
    """A claim with its numbers, which JSON holds as strings, turned into integers and fractions."""
    if isinstance(claim, list):
        return [_exact(item) for item in claim]
    if not isinstance(claim, dict):
        return claim
    kinds = {**_NUMBERS, "table": _TABLES.get(type(claim.get("table")), str)}
    # Other kinds have a count of planes, or planes in integers.
    kinds |= {"planes": list[list[Fraction]]} if "chambers" in claim else {}
    return {
        key: decoder(kinds[key])(value) if key in kinds else _exact(value)
        for key, value in claim.items()
    }
