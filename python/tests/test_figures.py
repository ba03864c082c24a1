"""Figures in a notebook, and the ledger with its report."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import zonoset
from zonoset import _engine


def test_each_figure_of_the_engine_has_a_function() -> None:
    with pytest.raises(zonoset.InputError, match="expected one of") as refusal:
        _engine.call({"draw": {"figure": "?"}})
    names = {name.replace("-", "_") for name in re.findall("`([a-z-]+)`", str(refusal.value))}
    assert names | {"Figure"} == set(zonoset.plot.__all__)


def test_a_figure_displays_and_saves(tmp_path: Path) -> None:
    figure = zonoset.plot.cube(np.array([[1, 1, 1, 0], [1, 0, 0, 0.5]]))
    assert ElementTree.fromstring(figure._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"
    caption = ElementTree.fromstring(figure._repr_html_()).findtext("figcaption")
    assert caption == f"{figure.caption} Status: proved."
    assert "<svg" not in repr(figure)
    figure.save(tmp_path / "cube.svg")
    assert (tmp_path / "cube.svg").read_text() == figure.svg
    with pytest.raises(zonoset.InputError, match="SVG"):
        figure.save(tmp_path / "cube.png")


def test_a_figure_past_its_limit_is_an_error() -> None:
    with pytest.raises(zonoset.LimitError):
        zonoset.plot.cube([[1, 1, 1, 1, 1, 0]])


def test_a_claim_has_its_certificate_and_its_report(tmp_path: Path) -> None:
    page = tmp_path / "page.html"
    found = zonoset.reproduce("mm14/computation-40", report=page, title="A & B", tables=["parity"])
    assert found and found.status == "proved"
    evidence = found.claims[0].certificates[0]
    assert zonoset.verify(evidence.text).statement == evidence.statement
    assert "A &amp; B" in page.read_text() and "mm14/computation-40" in page.read_text()


def test_an_open_problem_has_its_standing() -> None:
    (problem,) = zonoset.reproduce("mm14/open-4").problems
    assert (problem.id, problem.faults) == ("mm14/open-4", [])
    assert problem.standing in ("settled", "partly-settled", "open")


def test_a_ledger_that_ran_out_of_time_is_neither_true_nor_false() -> None:
    with pytest.raises(zonoset.UnknownError):
        bool(zonoset.reproduce("mm14/computation-40", time_limit=0))


def test_an_unknown_claim_is_an_error() -> None:
    with pytest.raises(zonoset.InputError, match="mm14/nothing"):
        zonoset.reproduce("mm14/nothing")
