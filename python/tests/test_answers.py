"""Answers as Python objects, and errors as exceptions."""

import pickle
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import pytest

import zonoset
from zonoset import _engine


def test_numbers_are_exact_and_states_stay_strings() -> None:
    count = zonoset.threshold_count(8).functions
    assert (type(count), count) == (int, 17561539552946)
    violation = zonoset.independence("parity:4", [1, 2], [3, 4]).violation
    assert violation is not None
    assert (violation.first, violation.joint) == ("00", Fraction(1, 8))
    assert zonoset.modes([0, 0, 0, 11]).modes == ["11"]
    assert zonoset.cuts(2).sizes == {2: 6}


def test_a_claim_has_exact_numbers_too() -> None:
    count, test = zonoset.threshold_count(3).certificate, zonoset.threshold_test("1110").certificate
    assert count is not None and test is not None
    assert (count.claim["functions"], test.claim["table"]) == (104, "1110")


def test_numbers_may_be_longer_than_python_will_print() -> None:
    huge = 10**5000
    found = zonoset.distribution({"mixture_weights": [1, huge], "means": [[0], [1]]})
    assert found.probabilities == [Fraction(1, huge + 1), Fraction(huge, huge + 1)]
    assert len(repr(found)) < 250


def test_only_a_yes_is_true() -> None:
    yes, no = zonoset.threshold_test("0001"), zonoset.threshold_test("0110")
    assert (bool(yes), bool(yes.answer), bool(no), bool(no.answer)) == (True, True, False, False)
    unknown = zonoset.universal("rbm:5,5", time_limit=0)
    assert unknown.answer == "unknown"
    for doubtful in (unknown, unknown.answer):
        with pytest.raises(zonoset.UnknownError):
            bool(doubtful)
    with pytest.raises(TypeError, match="no yes or no"):
        bool(zonoset.cover(3, "even"))


def test_what_a_time_limit_left_open_is_no_value() -> None:
    found = zonoset.threshold_count(10, time_limit=0)
    assert repr(found) == "ThresholdCount(status='unknown')"
    assert not hasattr(found, "functions")
    with pytest.raises(zonoset.UnknownError, match="functions"):
        _ = found.functions


def test_a_list_that_is_cut_short_says_so() -> None:
    with pytest.raises(zonoset.UnknownError, match="incomplete"):
        list(zonoset.threshold_list(9, time_limit=0))


def test_a_list_of_several_batches_is_whole_and_right() -> None:
    functions = list(zonoset.threshold_list(4))
    assert len({function.table for function in functions}) == len(functions) == 1882
    for function in functions:
        fields = [
            sum(w * int(bit) for w, bit in zip(function.weights, f"{x:04b}", strict=True))
            for x in range(16)
        ]
        assert function.table == "".join(str(int(field + function.bias > 0)) for field in fields)
    assert len(list(zonoset.threshold_list(4, classes=True, method="lp"))) == 27


def test_an_answer_is_read_only_and_survives_pickling() -> None:
    found = zonoset.most_modes("rbm:3,2", strong=True)
    assert pickle.loads(pickle.dumps(found)) == found
    with pytest.raises(AttributeError, match="read-only"):
        found.status = "cited"
    with pytest.raises(AttributeError, match="no attribute"):
        _ = found.lowest  # type: ignore[attr-defined]


def test_the_seed_decides_a_sample_and_the_threads_do_not() -> None:
    rbm = zonoset.Parameters([[1, -1, 0.5]], [0, 0, 0], [0])
    drawn = zonoset.sample(rbm, 500, seed=1, threads=1)
    assert drawn == zonoset.sample(rbm, 500, seed=1, threads=3) != zonoset.sample(rbm, 500, seed=2)
    assert zonoset.counts(drawn.to_numpy()) == zonoset.counts(drawn.samples)
    assert zonoset.sample(rbm, 0).to_numpy().shape == (0, 3)


def test_chains_that_do_not_mix_give_a_warning() -> None:
    stuck = zonoset.Parameters([[30] * 4] * 4, [0] * 4, [0] * 4, form="spin")
    with pytest.warns(RuntimeWarning, match="not mixed"):
        assert zonoset.sample(stuck, 2000, method="gibbs").mixed is False


def test_a_polytope_has_the_files_of_lrs() -> None:
    found = zonoset.polytope("parity:3")
    assert "19 9 rational" in found.ext and "H-representation" in found.ine


BAD: Any = "bad"


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: zonoset.threshold_count(11), zonoset.LimitError, "limit"),
        (lambda: zonoset.threshold_count(-1), zonoset.InputError, "`inputs`"),
        (lambda: zonoset.threshold_count(BAD), zonoset.InputError, "bad"),
        (lambda: zonoset.threshold_count(3, method=BAD), zonoset.InputError, "`cone` or `lp`"),
        (lambda: zonoset.cover(3, "odd"), zonoset.InputError, "odd"),
        (lambda: zonoset.dimension("rbm"), zonoset.InputError, "rbm:3,2"),
        (lambda: zonoset.member("rbm:3,2", [1, 1]), zonoset.InputError, "8 weights"),
        (lambda: zonoset.bounds("universal", range(2, 9, 2)), zonoset.InputError, "steps"),
        (lambda: zonoset.cuts(3, time_limit=-1), zonoset.InputError, "time_limit"),
        (lambda: zonoset.cuts(3, time_limit=float("nan")), zonoset.InputError, "float"),
        (lambda: zonoset.cuts(3, threads=0), zonoset.InputError, "nonzero"),
        (lambda: zonoset.cuts(3, threads=5000), zonoset.LimitError, "threads"),
        (lambda: zonoset.cuts(3, **{BAD: BAD}), TypeError, "'bad'"),
        (lambda: next(zonoset.threshold_list(10)), zonoset.LimitError, "inputs"),
    ],
)
def test_errors(call: Callable[[], object], kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        call()


def test_a_panic_is_an_exception() -> None:
    with pytest.raises(zonoset.Error) as raised:
        _engine.call({"panic": "on purpose"})
    if "unknown variant" in str(raised.value):
        pytest.skip("only a debug build can be made to panic")
    assert isinstance(raised.value, zonoset.InternalError) and "on purpose" in str(raised.value)
    assert zonoset.threshold_count(2).functions == 14
