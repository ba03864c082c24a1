"""The examples in the docstrings and the manual run, and between them cover the whole engine."""

import doctest
import importlib
import inspect
import json
import pkgutil
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

import pytest

import zonoset
from zonoset import _engine, _specs

MODULES = ["zonoset"] + [
    f"zonoset.{found.name}" for found in pkgutil.iter_modules(zonoset.__path__)
]
EXAMPLES = {
    test.name: test
    for module in map(importlib.import_module, MODULES)
    for test in doctest.DocTestFinder().find(module, globs={"zonoset": zonoset} | vars(module))
    if test.examples
}
FUNCTIONS = [name for name in zonoset.__all__ if inspect.isfunction(getattr(zonoset, name))]


def engine_questions() -> list[str]:
    with pytest.raises(zonoset.InputError, match="expected one of") as refusal:
        zonoset.run({"question": "?"})
    return re.findall("`([a-z-]+)`", str(refusal.value))


def passes(test: doctest.DocTest) -> bool:
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    return outcome.attempted > 0 and outcome.failed == 0


@pytest.mark.parametrize("name", EXAMPLES)
def test_docstring(name: str) -> None:
    assert passes(EXAMPLES[name])


@pytest.mark.parametrize("name", ["python.md", "latent-classes.md"])
def test_manual(
    name: str, repository: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    page = (repository / "docs" / name).read_text()
    for folder in ("search", "docs"):
        (tmp_path / folder).symlink_to(repository / folder)
    monkeypatch.chdir(tmp_path)
    examples = page.replace("\n```", "\n\n```")
    assert passes(doctest.DocTestParser().get_doctest(examples, {}, name, None, 0))


def test_the_manual_names_every_function(repository: Path) -> None:
    page = (repository / "docs/python.md").read_text()
    assert [name for name in FUNCTIONS if not re.search(rf"[`.]{name}\b", page)] == []


@pytest.mark.parametrize("name", zonoset.__all__)
def test_everything_public_has_a_docstring(name: str) -> None:
    assert getattr(zonoset, name).__doc__


def test_specs_know_just_the_questions_of_the_engine() -> None:
    assert sorted(_specs.ANSWERS) == sorted(engine_questions())


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}/{key}")
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from leaves(item, f"{path}/{index}")
    elif value is not None:
        yield path, value


def assert_is_its_json(answer: zonoset.Answer) -> None:
    written, held = json.loads(answer.to_json()), answer.to_dict()
    written.pop("asked", None)
    values = dict(leaves(held.pop("certificate", {}) | held))
    for path, text in leaves(written):
        value = values[path]
        assert value == (Fraction(str(text)) if isinstance(value, Fraction) else type(value)(text))
        # What is left as a string of digits must be a state, a level or a truth table.
        assert not (isinstance(value, str) and re.fullmatch(r"-?\d*[2-9/][\d/]*", value)) or (
            "modes/" in path or "levels/" in path
        ), path


@pytest.mark.parametrize("question", engine_questions())
def test_each_question_has_a_function_that_keeps_every_key(
    question: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    function = getattr(zonoset, question.replace("-", "_"))
    example = EXAMPLES[f"{function.__module__}.{function.__name__}"]
    asked, given, call = [], [], _engine.call

    def spy_on_engine(request: Mapping[str, Any], options: Any = None) -> Any:
        asked.extend([request["answer"]] if "answer" in request else [])
        return call(request, options)

    def spy_on_function(*arguments: Any, **keywords: Any) -> Any:
        given.append(function(*arguments, **keywords))
        return given[-1]

    with monkeypatch.context() as patch:
        patch.setattr(_engine, "call", spy_on_engine)
        patch.setitem(example.globs, function.__name__, spy_on_function)
        assert passes(example)
    assert {spec["question"] for spec in asked} == {question}
    for spec, answer in zip(asked, given, strict=True):
        assert_is_its_json(answer)
        assert zonoset.run(spec) == answer
        assert answer.certificate is None or answer.certificate.verify()


SOFT = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3]
RBM = zonoset.Parameters([[2, "1/3"], [1, 5]], [1, 0.5], [3, 1], form="multiplicative")
OTHER_SHAPES: list[tuple[str, tuple[Any, ...], dict[str, Any]]] = [
    ("member", ("rbm:3,2", [1, 2, 3, 4, 5, 6, 7, 8]), {}),
    ("member", ("mix:3,3", [1, 0, 0, 0, 0, 0, 0, 1]), {}),
    ("member", ("rbm:3,1", [3, 1, 1, 1, 1, 1, 1, 4]), {}),
    ("member", ("mix:3,2", [2, 1, 1, 1, 1, 1, 2, 9]), {}),
    ("member", ("mix:3,2", [9, 1, 1, 2, 1, 2, 2, 1]), {}),
    ("fit", ("mix:2,1..2", [5, 1, 2, 2, 7, 1]), {"states": [2, 3], "posterior": True}),
    ("fit", ("mix:70,2", {"0" * 70: 2, "1" * 70: 1}), {}),
    ("farthest", ("rbm:2,0",), {"prove": True}),
    ("member", ("rbm:4,3", "parity"), {}),
    ("member", ("rbm:4,4", SOFT), {}),
    ("member", ("rbm:4,3", SOFT), {"effort": 0.1}),
    ("member", ("rbm:4,2", SOFT), {"effort": 0.01}),
    ("member", ("mix:4,2", SOFT), {}),
    ("member", ("rbm:4,3", [22, 3, 3, 1, 3, 1, 1, 22, 1, 22, 22, 3, 22, 3, 3, 1]), {}),
    ("holds", ("rbm:1,0", "(p0^2 - 1/2)^2 > 0"), {"effort": 0.01}),
    ("member", ("trop:3,2", "parity"), {}),
    ("member", ("trop:2,1", [0, -1, 2, 5]), {}),
    ("project", ("rbm:3,1", [3, 1, 4, 1, 5, 9, 2, 6]), {}),
    ("project", ("rbm:4,1", SOFT), {"unit": "nats"}),
    ("project", ({"blocks": [["00", "11"], ["01"], ["10"]]}, [1, 2, 3, 4]), {}),
    ("project", ({"pieces": [{"inequalities": [[1, -1, -1, 1, 0.5]]}]}, [1, 2, 3, 1]), {}),
    ("construct", ([[1, 2, 3], [4, 0, 6]],), {"hidden_states": 3}),
    ("transform", ([1, 2, 3, 4],), {"log": True}),
    ("transform", ([1, -2, 3, 4],), {"inverse": True}),
    ("bounds", ("divergence", 4, range(5)), {}),
    ("fit", ("mix:2,2", [1, 2, 3, 4]), {"curve": True, "certify": True}),
    ("chambers", ([[1, 1, 0]],), {"polynomial": True}),
    ("threshold_test", ("[3; a=2, b=1, c=1]",), {"minimal": True}),
    ("cover", (2, "exactly:1"), {"all": True}),
    ("slice_check", ([[1, 1, 0]],), {"each": True}),
    ("slice_search", (3, 2), {"target": 10}),
    ("code", (["00", "11"], "sp"), {}),
    ("supports", ("mix:3,2", ["000", "111"]), {}),
    ("sample", (RBM, 1000), {"method": "gibbs"}),
    *[("convert", (RBM, view), {}) for view in ("spin", "experts", "machine", "tropical")],
]


@pytest.mark.parametrize(("name", "arguments", "keywords"), OTHER_SHAPES)
def test_other_shapes_of_answer_keep_every_key(
    name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> None:
    assert_is_its_json(getattr(zonoset, name)(*arguments, **keywords))
