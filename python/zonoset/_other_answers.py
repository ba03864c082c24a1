"""The types in `answers` that no finding of a question describes."""

from typing import TYPE_CHECKING, Any

from ._answer import Answer, Status
from ._errors import UnknownError
from ._parameters import Parameters
from ._record import Record

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class Witness(Record):
    """Why a table is in a model. docs/representation.md lists the fields of each `kind`."""

    kind: str
    face: str | None
    parameters: Parameters | None
    approximate_parameters: Parameters | None
    direction: list[list[int]] | None
    subcubes: list[str] | None
    roots: list[str] | None


class Determinant(Record):
    """The `sign` of the 2×2 determinant of the two bits that `face` marks with `*`."""

    face: str
    sign: int


class Obstruction(Record):
    """Why a table is not in a model. docs/representation.md lists the fields of each `kind`."""

    kind: str
    face: str | None
    bits: list[int] | None
    states: list[str] | None
    signs: list[int] | None
    violations: list[list[str]] | None
    determinants: list[Determinant] | None
    inequalities: list[str] | None


class WithFiles(Answer):
    """An answer with the texts of a polytope's files for lrs and cdd, `ine` and `ext`."""

    ine: str
    ext: str

    def _shown(self) -> dict[str, Any]:
        return {key: value for key, value in super()._shown().items() if key not in ("ine", "ext")}


class ThresholdFunction(Record):
    """A truth `table` that is true where weights·x + bias > 0 on {0,1}ⁿ."""

    table: str
    weights: list[int]
    bias: int


class Sample(Answer):
    """Visible states of so many `bits`, which take the chains in turn.

    Attributes:
        complete: Whether time sufficed for all that were asked for.
        r_hat, effective_sample_size: The worst of any visible unit, unless chains are too short.
        mixed: False if R-hat is above 1.1. True does not show that every mode was found.
    """

    method: str
    count: int
    bits: int
    complete: bool
    r_hat: float | None
    effective_sample_size: float | None
    mixed: bool | None
    samples: list[str]

    def to_numpy(self) -> "NDArray[numpy.uint8]":
        """The states as the rows of a matrix of 0s and 1s."""
        import numpy

        digits = numpy.frombuffer("".join(self.samples).encode(), numpy.uint8)
        return (digits & numpy.uint8(1)).reshape(self.count, self.bits)


class Forecast(Answer):
    """The `core_hours` on this machine, with a 95 % interval, from the `sampled` tasks."""

    core_hours: float
    core_hours_bounds: tuple[float, float]
    tasks: int
    sampled: int


class Shard(Answer):
    """A part of a search, which is finished if the status is `partial`. `merge` has the answer."""

    shard: str


class Evidence(Record):
    """A certificate that the checker accepted in this run. `verify` takes its `text`."""

    file: str
    statement: str
    text: str

    def _shown(self) -> dict[str, Any]:
        return {"file": self.file, "statement": self.statement}


class Claim(Record):
    """A statement of a paper, with the value `printed` there and the one `computed` here.

    Attributes:
        verdict, expected: The verdict of this run, and that of the ledger.
        status: That of the computed value, and never that of a general theorem.
        formal: The theorems of `formal/Results.v` that bear on it.
    """

    id: str
    verdict: str
    expected: str
    status: Status
    claim: str
    printed: str
    computed: str
    note: str | None
    relies_on: list[str]
    certificates: list[Evidence]
    formal: list[str]


class Problem(Record):
    """A problem that is open in a paper. Its `standing` holds only if there are no `faults`."""

    id: str
    standing: str
    question: str
    known: str
    credit: str | None
    claims: list[str]
    certificates: list[Evidence]
    formal: list[str]
    faults: list[str]


class Reproduction(Answer):
    """It is true if all agrees with the ledger. It is `complete` if time sufficed."""

    agree: bool
    complete: bool
    claims: list[Claim]
    problems: list[Problem]

    def __bool__(self) -> bool:
        if not self.agree and not self.complete:
            raise UnknownError("time ran out before every claim had its verdict")
        return self.agree
