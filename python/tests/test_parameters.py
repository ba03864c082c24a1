"""Parameters, and scikit-learn's BernoulliRBM."""

import itertools
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from sklearn.neural_network import BernoulliRBM

import zonoset
from zonoset import Parameters

STATES = np.array(list(itertools.product((0, 1), repeat=3)))
EXACT = Parameters([[2, "1/3", 5], [1, 4, 0.1]], [1, 0.5, 2], [3, 1], form="multiplicative")


@pytest.mark.parametrize("view", ["additive", "multiplicative", "experts", "mixture", "machine"])
def test_each_view_is_the_same_table_and_survives_a_file(view: Any, tmp_path: Path) -> None:
    viewed = zonoset.convert(EXACT, view).parameters
    viewed.save(tmp_path / "point.json")
    assert zonoset.read_parameters(tmp_path / "point.json") == viewed
    assert Parameters(**viewed.to_dict()) == viewed
    table, expected = (zonoset.distribution(point).probabilities for point in (viewed, EXACT))
    assert table == (pytest.approx(expected) if view == "additive" else expected)


def test_exact_parameters_are_fractions() -> None:
    assert EXACT.weights == [[2, Fraction(1, 3), 5], [1, 4, Fraction(1, 10)]]
    assert Parameters([[Fraction(1, 3)]], [0], [0]).weights == [[Fraction(1, 3)]]
    # The engine writes this mean as a float.
    assert Parameters(mixture_weights=[1], means=[["1/2000"]]).means == [[Fraction(1, 2000)]]


def test_a_witness_answers_further_questions() -> None:
    table = zonoset.distribution(zonoset.most_modes("rbm:4,3", strong=True).parameters)
    assert table.probabilities is not None
    assert len(zonoset.modes(table.probabilities).strong_modes) == 8


def test_bad_parameters() -> None:
    with pytest.raises(zonoset.InputError, match="mismatched shapes"):
        Parameters(np.zeros((3, 2)), np.zeros(3), np.zeros(2))
    with pytest.raises(zonoset.InputError, match="from_sklearn"):
        zonoset.distribution(BernoulliRBM())
    with pytest.raises(zonoset.InputError, match="more than two states"):
        zonoset.distribution(zonoset.construct([[1, 2, 3], [4, 0, 6]]).parameters)


def table_of(rbm: BernoulliRBM) -> Any:
    weights = np.exp(-rbm._free_energy(STATES))
    return weights / weights.sum()


@pytest.mark.parametrize("precision", [np.float32, np.float64])
def test_from_scikit_learn_and_back(precision: Any) -> None:
    rbm = BernoulliRBM(2, random_state=0, n_iter=50).fit(STATES[[0, 3, 3, 5]].astype(precision))
    parameters = zonoset.from_sklearn(rbm)
    assert zonoset.distribution(parameters).probabilities == pytest.approx(table_of(rbm))
    back = zonoset.to_sklearn(parameters)
    for name in ("components_", "intercept_visible_", "intercept_hidden_"):
        assert np.array_equal(getattr(back, name), getattr(rbm, name))


def test_an_exact_rbm_works_in_scikit_learn() -> None:
    rbm = zonoset.to_sklearn(EXACT)
    exact = np.array(zonoset.distribution(EXACT).probabilities, dtype=float)
    assert table_of(rbm) == pytest.approx(exact)
    assert rbm.transform(STATES)[5] == pytest.approx(zonoset.infer(EXACT, "101").conditionals)
    assert rbm.gibbs(STATES).shape == (8, 3) and len(rbm.get_feature_names_out()) == 2
    rbm.partial_fit(STATES)
    assert rbm.score_samples(STATES).shape == (8,)


def test_only_a_fitted_rbm_comes_from_scikit_learn() -> None:
    with pytest.raises(zonoset.InputError, match="not a fitted"):
        zonoset.from_sklearn(BernoulliRBM())


@pytest.mark.parametrize("view", ["mixture", "machine", "tropical"])
def test_only_an_rbm_goes_to_scikit_learn(view: Any) -> None:
    with pytest.raises(zonoset.InputError, match="RBM"):
        zonoset.to_sklearn(zonoset.convert(EXACT, view).parameters)
