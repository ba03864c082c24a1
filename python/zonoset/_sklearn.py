"""scikit-learn's `BernoulliRBM`, which has the same energy and the same layout."""

from typing import TYPE_CHECKING

from ._errors import InputError
from ._numeric import convert
from ._parameters import Parameters, Point

if TYPE_CHECKING:
    from sklearn.neural_network import BernoulliRBM


def from_sklearn(rbm: "BernoulliRBM") -> Parameters:
    """The additive parameters of a fitted `BernoulliRBM`, in double precision.

    >>> from sklearn.neural_network import BernoulliRBM
    >>> rbm = BernoulliRBM(n_components=2).fit([[0, 1, 1], [1, 0, 0]])
    >>> from_sklearn(rbm).weights == rbm.components_.tolist()
    True
    """
    try:
        arrays = rbm.components_, rbm.intercept_visible_, rbm.intercept_hidden_
    except AttributeError:
        raise InputError(f"this {type(rbm).__name__} is not a fitted BernoulliRBM") from None
    return Parameters(*(array.tolist() for array in arrays))


def to_sklearn(parameters: Point) -> "BernoulliRBM":
    """A fitted `BernoulliRBM` with this RBM's distribution, to the precision of floats.

    Args:
        parameters: Those of an RBM: additive, multiplicative, spin or experts.

    >>> to_sklearn(Parameters([[0, 1]], [0, 0], [-1])).transform([[1, 1]])
    array([[0.5]])
    """
    import numpy
    from sklearn.neural_network import BernoulliRBM

    additive = convert(parameters, "additive").parameters
    if not additive.weights:
        raise InputError("a BernoulliRBM needs an RBM with at least one hidden unit")
    rbm = BernoulliRBM(n_components=len(additive.weights))
    rbm.components_ = numpy.array(additive.weights, dtype=float, order="F")
    rbm.intercept_visible_ = numpy.array(additive.visible_bias, dtype=float)
    rbm.intercept_hidden_ = numpy.array(additive.hidden_bias, dtype=float)
    # `fit` sets these too, and `transform` and `get_feature_names_out` need them.
    rbm._n_features_out, rbm.n_features_in_ = rbm.components_.shape
    return rbm
