"""Points of models."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, Self, TypeAlias

from . import _engine
from ._engine import FilePath
from ._errors import InputError
from ._inputs import Matrix
from ._numbers import exact_lists
from ._record import Record, fields_of

Form: TypeAlias = Literal["additive", "multiplicative", "spin", "tropical"]


class Parameters(Record):
    """A point of an RBM, a tropical RBM, a general Boltzmann machine or a mixture.

    Give the fields of one kind of model. Additive and spin parameters are floats, unless those of
    an RBM hold a fraction. All others are fractions, and give exact results.

    Attributes:
        weights, visible_bias, hidden_bias: An RBM's m rows of n weights, and its biases.
        form: `additive` for θ on {0,1} states, `spin` for θ on ±1 states, `multiplicative` for
            exp(θ), or `tropical`.
        edges: In place of `weights`, a general machine's (unit, unit, weight). Units count from
            0, the visible ones first.
        mixture_weights, means: A mixture's k weights, and k rows of the chances that a bit is 1.
        experts: An RBM as a product of mixtures of two products.
        states, hidden_states: Only from `construct` and `fit`, for units with more than two states.

    >>> Parameters(mixture_weights=[1, 2], means=[[0, 0.1], ["1/3", 1]]).means[1]
    [Fraction(1, 3), Fraction(1, 1)]
    """

    __module__ = "zonoset"

    form: Form | None
    weights: list[list[Fraction | float]] | None
    edges: list[tuple[int, int, Fraction | float]] | None
    visible_bias: list[Fraction | float] | None
    hidden_bias: list[Fraction | float] | None
    mixture_weights: list[Fraction] | None
    means: list[list[Fraction]] | None
    experts: "list[Parameters] | None"
    states: list[int] | None
    hidden_states: int | None
    _json: Mapping[str, Any]

    def __init__(
        self,
        weights: Matrix | None = None,
        visible_bias: Iterable[Any] | None = None,
        hidden_bias: Iterable[Any] | None = None,
        *,
        form: Form | None = None,
        edges: Matrix | None = None,
        mixture_weights: Iterable[Any] | None = None,
        means: Matrix | None = None,
        experts: "Iterable[Point] | None" = None,
    ) -> None:
        arguments = locals()
        fields = {name: arguments.get(name) for name in fields_of(Parameters)}
        # The engine checks the parameters, and gives them back in the form that it writes.
        vars(self).update(vars(self._decode(_engine.call({"parameters": point(fields)}))))

    @classmethod
    def _decode(cls, fields: Mapping[str, Any]) -> Self:
        default = {"form": "additive"} if "visible_bias" in fields else {}
        parameters = super()._decode({**default, **fields})
        vars(parameters)["_json"] = fields
        return parameters

    def __eq__(self, other: object) -> bool:
        return (
            self._present() == other._present() if isinstance(other, Parameters) else NotImplemented
        )

    def save(self, path: FilePath) -> None:
        """Writes the JSON that `read_parameters` and the command line read, whole or not at all."""
        _engine.write(path, json.dumps(self._json) + "\n")


Point: TypeAlias = Parameters | Mapping[str, Any]
"""`Parameters`, or a mapping with their keys."""


def point(value: Point) -> dict[str, object]:
    """Parameters as the engine reads them."""
    if not isinstance(value, Parameters | Mapping):
        raise InputError(
            f"parameters are `Parameters` or a mapping, not a {type(value).__name__}; "
            "see an answer's `parameters`, from_sklearn and read_parameters"
        )

    def entry(key: str, item: Any) -> object:
        if key == "experts":
            return [point(expert) for expert in item]
        return item if key == "form" else exact_lists(item)

    fields = value._present() if isinstance(value, Parameters) else value
    return {key: entry(key, item) for key, item in fields.items() if item is not None}
