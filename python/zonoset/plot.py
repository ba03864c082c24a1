"""Figures, which display in a notebook and save as SVG. docs/figures.md describes each."""

import html
import os
from collections.abc import Iterable
from typing import Any, Unpack

from . import _engine, _inputs, answers
from ._answer import Status, given
from ._engine import DataOptions, FilePath, Options
from ._errors import InputError
from ._files import view, weights_of
from ._inputs import Matrix, Table
from ._numeric import Sampler, Trainer
from ._parameters import Point, point
from ._record import Record

__all__ = [
    "Figure",
    "cube",
    "frequencies",
    "learning",
    "mixtures",
    "profiles",
    "regions",
    "simplex",
    "zonoset",
]


class Figure(Record):
    """A picture as `svg`, with its `caption` and the `status` of the data behind it."""

    status: Status
    caption: str
    svg: str

    def save(self, path: FilePath) -> None:
        """Writes the SVG file, whole or not at all."""
        if not os.fspath(path).lower().endswith(".svg"):
            raise InputError(f"a figure is saved as SVG, so {path} should end in .svg")
        _engine.write(path, self.svg)

    def _shown(self) -> dict[str, Any]:
        return {"status": self.status, "caption": self.caption}

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        caption = html.escape(f"{self.caption} Status: {self.status}.")
        return f"<figure>{self.svg}<figcaption>{caption}</figcaption></figure>"


def _draw(figure: str, options: Options, /, **fields: object) -> Figure:
    return Figure._decode(_engine.call({"draw": given(figure=figure, **fields)}, options))


def _only_arrangement(planes: Matrix) -> object:
    arrangements = view(planes, "planes", {"central": False}, {})
    if len(arrangements) > 1:
        raise InputError("a figure shows one arrangement")
    return arrangements[0]


def cube(planes: Matrix, **options: Unpack[Options]) -> Figure:
    """Draws the edges that each plane slices, and how often each edge is sliced.

    Args:
        planes: Rows a₁ … aₙ b, for a·x + b = 0 on {−1,1}ⁿ, with n at most 4.

    >>> cube([[1, 1, 1, 0], [1, 0, 0, 0.5]]).status
    'proved'
    """
    return _draw("cube", options, planes=_only_arrangement(planes))


def regions(parameters: Point, **options: Unpack[Options]) -> Figure:
    """Draws the inference regions of an RBM or a mixture with two visible units.

    >>> regions({"weights": [[2, 2]], "visible_bias": [0, 0], "hidden_bias": [-1]}).status
    'exhaustive'
    """
    return _draw("regions", options, parameters=point(parameters))


def mixtures(bits: int = 16, hidden: int = 16, **options: Unpack[Options]) -> Figure:
    """Draws a heat map of the smallest mixture that contains each RBM up to these sizes.

    >>> mixtures(5, 4).status
    'cited'
    """
    return _draw("mixtures", options, bits=bits, hidden=hidden)


def simplex(*tables: Table, **options: Unpack[DataOptions]) -> Figure:
    """Draws the tetrahedron of two bits, with the products, the mode regions and these tables.

    >>> simplex([1, 2, 3, 4], "parity").status
    'exhaustive'
    """
    others, reading = _engine.parted(options)
    return _draw("simplex", others, tables=[weights_of(table, 2, reading) for table in tables])


def zonoset(parameters: Point, **options: Unpack[Options]) -> Figure:
    """Draws an RBM's zonoset on each pair of coordinates.

    >>> zonoset({"weights": [[2, 2]], "visible_bias": [-1, -1], "hidden_bias": [0]}).status
    'exhaustive'
    """
    return _draw("zonoset", options, parameters=point(parameters))


def learning(
    model: str,
    table: Table,
    *,
    methods: Iterable[Trainer] = (),
    iterations: int | None = None,
    **options: Unpack[DataOptions],
) -> Figure:
    """Draws the divergence against the iteration, for one start of each trainer.

    Args:
        methods: The trainers of `fit`. With none, the usual ones for the model.
        iterations: The most iterations of each.

    >>> learning("rbm:3,2", "parity", methods=["lbfgs", "em"], iterations=50).status
    'numerical'
    """
    others, reading = _engine.parted(options)
    weights = weights_of(table, _inputs.visible(model), reading)
    settings = {"methods": methods, "iterations": iterations}
    return _draw("learning", others, model=model, table=weights, **settings)


def profiles(fit: answers.Fit, **options: Unpack[Options]) -> Figure:
    """Draws the probability of each level of each variable, with a line for each latent class.

    Args:
        fit: The answer of `fit` for a mixture.

    >>> from zonoset import fit
    >>> profiles(fit("mix:3,2", [9, 2, 2, 1, 1, 2, 2, 9])).status
    'numerical'
    """
    if not isinstance(fit, answers.Fit) or fit.classes is None:
        raise InputError("profiles need the answer of `fit` for a mixture")
    variables = [variable.to_dict() for variable in fit.read.variables] if fit.read else None
    classes = [each.to_dict() for each in fit.classes]
    return _draw("profiles", options, classes=classes, variables=variables)


def frequencies(
    parameters: Point,
    count: int = 100_000,
    *,
    method: Sampler | None = None,
    **options: Unpack[Options],
) -> Figure:
    """Draws the frequencies in a sample of so many states against the exact probabilities.

    Args:
        method: As in `sample`.

    >>> frequencies({"mixture_weights": [1, 2], "means": [[0.1, 0.5], [0.9, 0.5]]}).status
    'numerical'
    """
    return _draw("frequencies", options, parameters=point(parameters), count=count, method=method)
