"""Exact answers, with certificates, on restricted Boltzmann machines and the cuts of the cube.

Each question is a function. It takes the keywords of `Options`, and gives an `Answer`. One about
data takes those of `Reading` too.

>>> found = zonoset.cover(5, "even", central=True, planes=6)
>>> found.answer, found.status, found.certificate.verify().valid
('no', 'proved', True)

A state is the bit string x₁…xₙ, and tables run 00…0, 00…1, …, 11…1. A model is a name such as
"rbm:3,2", and means its closure. A float is read as the decimal that it prints as: 0.1 is 1/10.
"""

from . import _native, answers, plot
from ._answer import Answer, Decision, Named, Read, Variable
from ._approximation import bounds, construct, estimate, farthest, project, transform
from ._certificate import Certificate, Formalized, Verification, formalize, verify
from ._claims import reproduce
from ._cube import (
    chambers,
    cover,
    cuts,
    slice_check,
    slice_max,
    slice_search,
    threshold_count,
    threshold_list,
    threshold_test,
)
from ._engine import Options, Reading
from ._errors import Error, InputError, InternalError, LimitError, UnknownError
from ._files import (
    read_data,
    read_parameters,
    read_planes,
    read_set,
    read_table,
    read_tensor,
    read_values,
)
from ._inputs import counts
from ._numeric import convert, crosscheck, distribution, fit, infer, partition, sample
from ._parameters import Parameters
from ._representation import (
    contains,
    dimension,
    export,
    holds,
    independence,
    jacobian,
    member,
    rank,
    tropical_dimensions,
    universal,
)
from ._sets import (
    code,
    faces,
    largest_code,
    mode_volume,
    modes,
    modes_of,
    most_modes,
    orthants,
    polytope,
    regions,
    supports,
    tensor_modes,
)
from ._sklearn import from_sklearn, to_sklearn
from ._specs import forecast, merge, run

__version__: str = _native.VERSION

# The names that these questions have on the command line.
dim = dimension
independent = independence
modes_code = largest_code
modes_max = most_modes

__all__ = [
    "Answer",
    "Certificate",
    "Decision",
    "Error",
    "Formalized",
    "InputError",
    "InternalError",
    "LimitError",
    "Named",
    "Options",
    "Parameters",
    "Read",
    "Reading",
    "UnknownError",
    "Variable",
    "Verification",
    "answers",
    "bounds",
    "chambers",
    "code",
    "construct",
    "contains",
    "convert",
    "counts",
    "cover",
    "crosscheck",
    "cuts",
    "dim",
    "dimension",
    "distribution",
    "estimate",
    "export",
    "faces",
    "farthest",
    "fit",
    "forecast",
    "formalize",
    "from_sklearn",
    "holds",
    "independence",
    "independent",
    "infer",
    "jacobian",
    "largest_code",
    "member",
    "merge",
    "mode_volume",
    "modes",
    "modes_code",
    "modes_max",
    "modes_of",
    "most_modes",
    "orthants",
    "partition",
    "plot",
    "polytope",
    "project",
    "rank",
    "read_data",
    "read_parameters",
    "read_planes",
    "read_set",
    "read_table",
    "read_tensor",
    "read_values",
    "regions",
    "reproduce",
    "run",
    "sample",
    "slice_check",
    "slice_max",
    "slice_search",
    "supports",
    "tensor_modes",
    "threshold_count",
    "threshold_list",
    "threshold_test",
    "to_sklearn",
    "transform",
    "tropical_dimensions",
    "universal",
    "verify",
]
