"""The types of the answers. Their fields are the keys of `--json`, with exact numbers."""

# Generated from src/question. CONTRIBUTING.md says how to write it again.
# The imports with `as` tell type checkers that this module exports those names too.
# ruff: noqa: PLC0414
# fmt: off

from fractions import Fraction
from typing import Literal

from ._answer import Answer, Decision, Unit
from ._other_answers import Claim as Claim
from ._other_answers import Evidence as Evidence
from ._other_answers import Forecast as Forecast
from ._other_answers import Obstruction as Obstruction
from ._other_answers import Problem as Problem
from ._other_answers import Reproduction as Reproduction
from ._other_answers import Sample as Sample
from ._other_answers import Shard as Shard
from ._other_answers import ThresholdFunction as ThresholdFunction
from ._other_answers import WithFiles
from ._other_answers import Witness as Witness
from ._parameters import Parameters
from ._record import Record


class SumRefutation(Record):
    """A Farkas refutation: multisets of true and of false points with equal size and equal sum.

    Attributes:
        true_points: States at which the function is true, with their multiplicities.
        false_points: States at which the function is false, with their multiplicities.
    """

    true_points: dict[str, int]
    false_points: dict[str, int]


class CutClass(Record):
    """A class of cuts under the cube's symmetries.

    Attributes:
        edges: The number of edges that each cut in the class slices.
        cuts: The number of cuts in the class.
        plane: A plane that makes one of the cuts in the class.
    """

    edges: int
    cuts: int
    plane: list[int]


class CoverClass(Record):
    """A class of covers under the cube's symmetries. Planes that make the same cut count as the
    same.

    Attributes:
        planes: The planes of one cover of the class.
        orbit: The number of covers in the class.
    """

    planes: list[list[int]]
    orbit: int


class Contact(Record):
    """A plane that passes through vertices.

    Attributes:
        plane: The plane's row, counted from 1.
        vertex: The first vertex that the plane passes through.
        vertices: The number of vertices that it passes through.
    """

    plane: int
    vertex: str
    vertices: int


class Product(Record):
    """A multiple of a product distribution.

    Attributes:
        weight: The factor by which the product distribution is multiplied.
        factors: For each bit, the probabilities of 0 and of 1.
    """

    weight: Fraction
    factors: list[tuple[Fraction, Fraction]]


class Decomposition(Record):
    """A table written as non-negative rational products.

    Attributes:
        mixture: A sum of products.
        hadamard: The entrywise product of sums of two products, one for each hidden unit.
    """

    mixture: list[Product] | None
    hadamard: list[list[Product]] | None


class Dependence(Record):
    """States a, b and c of the three groups, with their bits in the order that the question gives.

    Attributes:
        first: The state a of the first group.
        second: The state b of the second group.
        given: The state c of the given variables.
        joint: p(a, b | c).
        product: p(a | c) · p(b | c).
    """

    first: str
    second: str
    given: str
    joint: Fraction
    product: Fraction


class Projection(Record):
    """A maximum-likelihood point.

    Attributes:
        probabilities: The point's table: exact, as pairs of bounds, or as floats.
        pieces: The pieces of the family of which it is the nearest point.
        boundary: The inequalities of those pieces that hold the point back from the table. They are
            equations at the point.
    """

    probabilities: list[Fraction] | list[tuple[Fraction, Fraction]] | list[float]
    pieces: list[str]
    boundary: list[str]


class Bound(Record):
    """One bound on a quantity.

    Attributes:
        value: The value of the bound. An irrational value is rounded to the safe side.
        source: The theorem or the result that gives the bound. "Review" is Montúfar's review of
            2018.
        hypotheses: The hypotheses under which the bound holds.
    """

    value: Fraction
    source: str
    hypotheses: str


class BoundsRow(Record):
    """The bounds at one pair of sizes.

    Attributes:
        bits: The number of visible variables.
        size: The second number.
        lower: The best lower bound.
        upper: The best upper bound.
        lower_bounds: Every lower bound that applies, the best first.
        upper_bounds: Every upper bound that applies, the best first.
    """

    bits: int
    size: int | None
    lower: Fraction
    upper: Fraction
    lower_bounds: list[Bound]
    upper_bounds: list[Bound]


class Optimum(Record):
    """A divergence at which starts ended.

    Attributes:
        divergence: The least divergence among the starts that ended here.
        count: The number of starts that ended here.
    """

    divergence: float
    count: int


class LatentClass(Record):
    """One product of a fitted mixture.

    Attributes:
        share: Its share of the population.
        probabilities: For each variable, the probability of each level in this class.
    """

    share: float
    probabilities: list[list[float]]


class BoundaryParameter(Record):
    """A share or a probability that is below one in a million.

    Attributes:
        latent_class: The number of its class, counted from 1.
        variable: The number of its variable, counted from 1. It is missing if the parameter is the
            class's share.
        level: The level of that variable, counted from 0 as in a state.
    """

    latent_class: int
    variable: int | None
    level: int | None


class Comparison(Record):
    """One comparison of the numeric side with the exact side.

    Attributes:
        name: What was compared.
        agree: Whether the two sides agree, which means that `measured` is at most `limit`.
        measured: The discrepancy between the two sides.
        limit: The largest discrepancy that counts as agreement.
        detail: What the discrepancy in `measured` is, in words.
    """

    name: str
    agree: bool
    measured: float | None
    limit: float
    detail: str


class ThresholdTest(Answer):
    """Whether a Boolean function is a threshold function.

    Attributes:
        answer: Yes or no.
        weights: The integer weight of each input.
        bias: The constant that is added to the weighted sum of the inputs.
        refutation: The true and false points whose equal sums rule out every choice of weights.
        quota: For a yes, the q with which the function is true where w·x ≥ q. It is 1 − bias.
        least_sum: The least sum of the absolute values of integer weights, if it was asked for and
            found.
        dont_cares: The number of states at which either value will do.
        chow: The Chow parameters: the number of true points, and then for each input the number of
            true points at which it is 1.
        swings: For each input, the number of states of the others at which it decides. Missing if
            there are don't-cares.
        banzhaf: The Banzhaf indices: each input's share of all swings. Missing if there are
            don't-cares or no swings.
    """

    answer: Decision
    weights: list[int] | None
    bias: int | None
    refutation: SumRefutation | None
    quota: int | None
    least_sum: int | None
    dont_cares: int
    chow: list[int]
    swings: list[int] | None
    banzhaf: list[Fraction] | None


class ThresholdCount(Answer):
    """The numbers of threshold functions of n inputs.

    Attributes:
        functions: The number of threshold functions, the two constants included. It is a string in
            JSON.
        np_classes: The number of classes of threshold functions under negating and permuting the
            inputs.
        self_dual_classes: The number of classes of self-dual threshold functions of n + 1 inputs,
            under negating and permuting the inputs.
    """

    functions: int
    np_classes: int
    self_dual_classes: int


class Cuts(Answer):
    """The cuts of a cube.

    Attributes:
        cuts: The number of cuts.
        classes: The number of classes of cuts under the cube's symmetries.
        sizes: For each number of edges, the number of cuts that slice exactly that many edges.
        representatives: One cut of each class, by ascending number of edges.
    """

    cuts: int
    classes: int
    sizes: dict[int, int]
    representatives: list[CutClass]


class Chambers(Answer):
    """The chambers of an arrangement.

    Attributes:
        chambers: The number of chambers, which are the connected parts of the space outside the
            planes.
        dimension: The dimension n of the space.
        planes: The number of distinct planes.
        rank: The dimension of the span of the normals.
        betti: If asked for, the Betti numbers of the complex complement, from b₀ = 1 up to the
            rank.
        polynomial: If asked for, the coefficients of the characteristic polynomial, from that of tⁿ
            to the constant.
        bounded: If asked for, the number of bounded chambers. There are none unless the normals
            span the space.
    """

    chambers: int
    dimension: int
    planes: int
    rank: int
    betti: list[int] | None
    polynomial: list[int] | None
    bounded: int | None


class Cover(Answer):
    """What is known of a cover.

    Attributes:
        answer: The decision, if one was asked for; `unknown` for any question left open.
        minimum: The least number of planes, if it was asked for and found.
        lower: No cover has fewer planes. Missing from a yes.
        upper: The size of the cover in `planes`. Missing from a no.
        planes: The smallest cover found. Missing from a no.
        central: Whether only planes through the centre were allowed. Missing if all were.
        coefficients: The bound on the coefficients of the planes, if there is one.
        covers: If all were asked for, one cover of each class under the cube's symmetries.
    """

    answer: Decision | None
    minimum: int | None
    lower: int | None
    upper: int | None
    planes: list[list[int]] | None
    central: bool | None
    coefficients: int | None
    covers: list[CoverClass] | None


class SliceCheck(Answer):
    """The slices of given planes.

    Attributes:
        dimension: The cube's dimension.
        sliced: The number of edges that meet the rule.
        edges: The number of the cube's edges.
        stated: The number of sliced edges that the source states, if it states one.
        times: For each number of slices, the edges that have so many.
        by_plane: The number of edges that each plane slices.
        missed: The first 16 edges that break the rule, each as a state with `*` along its axis.
        through_vertices: The planes that pass through vertices. They slice no edge that ends at
            one.
        counts: If asked for, the slices of each edge: those along x₁ first, each axis by their
            lower ends.
    """

    dimension: int
    sliced: int
    edges: int
    stated: int | None
    times: dict[int, int]
    by_plane: list[int]
    missed: list[str]
    through_vertices: list[Contact]
    counts: list[int] | None


class SliceSearch(Answer):
    """The best arrangement found.

    Attributes:
        sliced: The number of edges that meet the rule.
        edges: The number of the cube's edges.
        reached: Whether `sliced` reaches the target, if there is one.
        planes: The planes. They are fewer than asked for only if they slice every edge.
        ties: The sizes of the blocks of coordinates that were tied.
    """

    sliced: int
    edges: int
    reached: bool | None
    planes: list[list[int]]
    ties: list[int]


class SliceMax(Answer):
    """The planes that slice the most edges.

    Attributes:
        sliced: The number of edges that the planes slice.
        edges: The number of the cube's edges.
        is_maximum: Whether no planes slice more. It is false only if time ran out.
        central: Whether only planes through the centre were allowed.
        coefficients: The bound on the coefficients of the planes, if there is one.
        planes: The planes. They may be fewer than asked for, if they slice every edge.
    """

    sliced: int
    edges: int
    is_maximum: bool
    central: bool
    coefficients: int | None
    planes: list[list[int]]


class Member(Answer):
    """Whether a table is in the closure of a model, and why. For RBM(3,2) and M(3,3), the fields
    from `position` on take the place of a witness or an obstruction.

    Attributes:
        answer: The decision.
        closure: Always true: the answer is about the model's closure.
        reason: The reason for the decision, as a clause.
        witness: For a yes, an object with a `kind` and the particulars that
            `docs/representation.md` lists.
        obstruction: For a no, an object with a `kind` and its particulars.
        tried: If it is unknown, the tests that ran and did not decide it, in their order.
        divergence: Unless a witness or another obstruction decides, the divergence to the best
            point that training found.
        divergence_bounds: Proved bounds on the least divergence to the model.
        unit: The unit of divergences.
        parameters: The best point found. It may have fewer units or products than the model.
        position: Where the table lies.
        probabilities: The table, normalised.
        determinants: The determinants of the table's slices x₁ = 0, x₁ = 1, x₂ = 0, x₂ = 1, x₃ = 0,
            x₃ = 1.
        signs: The signs of those determinants. For a no, the two of each axis are opposite.
        sets: Which of the six sets hold the table: for each axis, both ≥ 0 and then both ≤ 0.
        decomposition: For a yes, the probabilities as non-negative products.
    """

    answer: Decision
    closure: bool
    reason: str | None
    witness: Witness | None
    obstruction: Obstruction | None
    tried: list[str] | None
    divergence: float | None
    divergence_bounds: tuple[Fraction, Fraction] | None
    unit: Unit | None
    parameters: Parameters | None
    position: Literal["inside", "boundary", "zeros", "outside"] | None
    probabilities: list[Fraction] | None
    determinants: list[Fraction] | None
    signs: list[int] | None
    sets: list[bool] | None
    decomposition: Decomposition | None


class Rank(Answer):
    """Bounds on a non-negative rank.

    Attributes:
        lower: The table is no mixture of fewer products.
        upper: The table is a mixture of so many products.
        lower_reason: Why `lower` − 1 products do not suffice, unless `lower` is 1.
        upper_reason: Why `upper` products suffice.
        obstruction: The particulars of `lower_reason`, as in an answer of `member`.
        witness: The particulars of `upper_reason`.
    """

    lower: int
    upper: int
    lower_reason: str | None
    upper_reason: str
    obstruction: Obstruction | None
    witness: Witness


class Contains(Answer):
    """Whether one model contains another, and why.

    Attributes:
        answer: The decision.
        closure: Always true: the answer is about closures.
        reason: The reason for the decision, as a clause.
        table: A table of the inner model that the outer one misses, if one was found.
    """

    answer: Decision
    closure: bool
    reason: str
    table: list[Fraction] | None


class Holds(Answer):
    """Whether an inequality holds, and why.

    Attributes:
        answer: The decision.
        closure: Always true: the answer is about the model's closure.
        reason: The reason for the decision, as a clause.
        parameters: For a no, the exact parameters of a counterexample.
        direction: If the counterexample is on the boundary, it is the limit as the logarithms of
            the parameters grow along these rows.
        probabilities: For a no, the distribution of the counterexample.
        least_slack: If it is unknown, the least amount by which the inequality held, in floats, at
            a point that met the given ones.
    """

    answer: Decision
    closure: bool
    reason: str
    parameters: Parameters | None
    direction: list[list[int]] | None
    probabilities: list[Fraction] | None
    least_slack: float | None


class Export(Answer):
    """A model in the language of a computer algebra system.

    Attributes:
        script: The parametrisation, the elimination problem of the ideal, and the known equations
            and inequalities.
    """

    script: str


class Universal(Answer):
    """Whether a model is universal, and why.

    Attributes:
        answer: The decision.
        reason: The reason for the decision, as a clause.
        parameters: For a yes, tropical parameters with a constant table, no field of 0, and a
            Jacobian of full rank.
        lower: If it is unknown, a number of hidden units below which no model of these bits is
            universal.
        upper: If it is unknown, the fewest hidden units that are known to be universal.
    """

    answer: Decision
    reason: str
    parameters: Parameters | None
    lower: int | None
    upper: int | None


class Independence(Answer):
    """Whether the groups are independent.

    Attributes:
        answer: Yes or no.
        violation: For a no, an equation that fails.
    """

    answer: Decision
    violation: Dependence | None


class Dimension(Answer):
    """A dimension, or the rank at a point.

    Attributes:
        model: The model. From `tropical-dimensions`, it is the last that the search reached.
        dimension: The rank reached. It is exact if it meets `upper`, and otherwise a lower bound.
        upper: A proved upper bound.
        expected: The number of parameters, or 2ⁿ − 1 if that is less.
        answer: Only from `tropical-dimensions`: yes, or unknown beyond `model`.
    """

    model: str
    dimension: int
    upper: int
    expected: int
    answer: Decision | None


class Construct(Answer):
    """An RBM near a table.

    Attributes:
        hidden: The RBM's number of hidden units.
        method: How the RBM was built.
        divergence: The divergence from the table to the RBM.
        divergence_bounds: The proved enclosure of the divergence: 0 and the error asked for.
        unit: The unit of divergences.
        parameters: The RBM's multiplicative parameters.
    """

    hidden: int
    method: Literal["pairs", "partition", "disjoint-mixture", "hierarchical", "universal"]
    divergence: float
    divergence_bounds: tuple[Fraction, Fraction]
    unit: Unit
    parameters: Parameters


class Transform(Answer):
    """A function of n bits.

    Attributes:
        coefficients: The coefficients, by the sets of bits, which are ordered as states are. With
            `log` they are floats.
        values: With `inverse`, the values in place of the coefficients.
    """

    coefficients: list[Fraction] | list[float] | None
    values: list[Fraction] | list[float] | None


class Project(Answer):
    """The least divergence, and where it is attained.

    Attributes:
        divergence: The least divergence or, if that comes from training, the divergence of the best
            point found.
        divergence_bounds: Proved bounds on the least divergence.
        unit: The unit of divergences.
        closure: Always true: the answer is about the family's closure.
        projections: Every candidate that is not provably worse than another; if numerical, the best
            point found.
        tie: Whether there are several nearest points.
        parameters: With `gap`, the parameters of the best point that training found.
        log_likelihood_bounds: With `gap`, and if the weights are counts, the matching bounds on the
            greatest log-likelihood.
        cells: With `gap`, the number of cells into which branch and bound has cut the parameters.
    """

    divergence: float
    divergence_bounds: tuple[Fraction, Fraction]
    unit: Unit
    closure: bool
    projections: list[Projection]
    tie: Literal["none", "exact", "unresolved"]
    parameters: Parameters | None
    log_likelihood_bounds: tuple[Fraction, Fraction] | None
    cells: int | None


class Farthest(Answer):
    """The farthest table that a search found.

    Attributes:
        divergence: The divergence from `target` to the model.
        divergence_bounds: With `prove`, proved bounds on the greatest divergence from any table to
            the model.
        unit: The unit of divergences.
        target: The farthest table found.
        projection: A nearest point of the model.
        starts: The number of targets that the search started from.
    """

    divergence: float
    divergence_bounds: tuple[Fraction, Fraction] | None
    unit: Unit
    target: list[float]
    projection: list[float]
    starts: int


class Estimate(Answer):
    """Estimates from random tables.

    Attributes:
        share: The share of the random tables that are in the model.
        share_interval: Wilson's interval for the share, or 0 to 0 for a model of less than full
            dimension.
        divergence: The mean divergence from the tables to the model.
        divergence_interval: The normal interval for the mean divergence.
        unit: The unit of divergences.
        confidence: The level of both intervals.
        samples: The number of tables.
    """

    share: float
    share_interval: tuple[float, float]
    divergence: float
    divergence_interval: tuple[float, float]
    unit: Unit
    confidence: float
    samples: int


class Bounds(Answer):
    """The bounds for each pair of sizes.

    Attributes:
        rows: A row for each number of bits, and then for each second number.
        unit: The unit, for a divergence.
    """

    rows: list[BoundsRow]
    unit: Unit | None


class Orthants(Answer):
    """The points hᵀW + b, by ascending hidden state h, and the orthants that they lie in.

    Attributes:
        points: The points hᵀW + b of the zonoset, by ascending hidden state h.
        orthants: The signs of each point of the zonoset: 1 for positive, 0 for negative, and `*`
            for a coordinate that is 0.
        code: The open orthants that the zonoset meets, in ascending order.
        norms: The ℓ₁ norm of each point of the zonoset.
        equal_norms: Whether all points have the same ℓ₁ norm, as Theorem 23 of Montúfar and Morton
            asks.
        arrangement: For each visible unit, the hyperplane a·h + b = 0 around the hidden cube
            {0,1}ᵐ, as a and then b.
        cells: The number of cells of the visible units' hyperplane arrangement. It is missing if
            there may be too many to count.
        cells_bound: The most cells that an arrangement of n hyperplanes in ℝᵐ can have.
    """

    points: list[list[Fraction]]
    orthants: list[str]
    code: list[str]
    norms: list[Fraction]
    equal_norms: bool
    arrangement: list[list[Fraction]]
    cells: int | None
    cells_bound: int


class Regions(Answer):
    """The inference regions of an RBM or a mixture, beside the bounds of Montúfar and Morton's eq.
    (5).

    Attributes:
        regions: The number of open inference regions in ℝⁿ. It is missing if there may be too many
            to count, or if a mixture has a mean of 0 or 1.
        regions_with_states: The number of inference regions that contain a state in {0,1}ⁿ. It is
            missing if there are too many states to enumerate.
        bound: The greatest possible number of inference regions: C_aff(m, n) for an RBM, and the
            number of products for a mixture.
        central_bound: For an RBM, the greatest possible number of inference regions without hidden
            biases: C(m, n).
    """

    regions: int | None
    regions_with_states: int | None
    bound: int
    central_bound: int | None


class Code(Answer):
    """What is known of a set's property.

    Attributes:
        answer: The decision, if one was asked for; `unknown` for any question left open.
        minimum: The least number of hidden units, if it was asked for and found.
        lower: If the least number was asked for: no fewer units suffice.
        upper: If the least number was asked for: the units of the witness.
        parameters: The witness of a yes.
        limit: Whether the witness is the limit as the parameters are scaled up, rather than their
            own point.
    """

    answer: Decision | None
    minimum: int | None
    lower: int | None
    upper: int | None
    parameters: Parameters | None
    limit: bool | None


class Modes(Answer):
    """The modes of a table, in ascending order.

    Attributes:
        modes: The states that are more probable than each neighbour.
        strong_modes: The states that are more probable than all their neighbours together.
    """

    modes: list[str]
    strong_modes: list[str]


class Bracket(Answer):
    """Bounds on a greatest number of modes or words.

    Attributes:
        lower: The witness has at least so many modes or words.
        upper: No point has more modes, and no code more words.
        parameters: The witness: multiplicative parameters or a mixture for modes, and additive ones
            for a code.
        method: The search that found the witness.
        upper_reason: The reason for the upper bound.
    """

    lower: int
    upper: int
    parameters: Parameters
    method: Literal["anneal", "blocks", "symmetry", "linear-code", "hadamard", "supports"]
    upper_reason: str


class Polytope(WithFiles):
    """A polytope in the simplex.

    Attributes:
        volume: The polytope's share of the simplex.
        vertices: The polytope's vertices.
        inequalities: The polytope's facets, as rows a with a·p ≥ 0.
    """

    volume: Fraction
    vertices: list[list[Fraction]]
    inequalities: list[list[int]]


class ModeVolume(Answer):
    """The volume of a union of mode polytopes.

    Attributes:
        volume: The share of the simplex that has so many modes.
        proposition_15: What Montúfar and Morton's Proposition 15 gives as a lower bound, for two
            strong modes or more. The proposition fails for two bits.
    """

    volume: Fraction
    proposition_15: Fraction | None


class Support(Answer):
    """Whether one set is a support.

    Attributes:
        answer: The decision.
        closure: Always true: the answer is about the model's closure.
        parameters: The witness of a yes: a mixture, or additive parameters whose limit has the
            support as they are scaled up.
    """

    answer: Decision
    closure: bool
    parameters: Parameters | None


class Supports(Answer):
    """Which non-empty sets are supports, by orbits under the cube's symmetries.

    Attributes:
        orbits: The number of orbits tried: all of them, or those of a sample.
        attained_orbits: The number of those orbits that are supports.
        attained_sets: The number of sets that are supports.
        closure: Always true: the answer is about the model's closure.
        missing: The first set of each orbit that is no support.
        undecided: The first set of each orbit that the search left open.
        attained: The first set of each orbit of supports. It is left out for a sample, and above
            four bits.
    """

    orbits: int
    attained_orbits: int
    attained_sets: int
    closure: bool
    missing: list[list[str]]
    undecided: list[list[str]]
    attained: list[list[str]] | None


class Faces(Answer):
    """The non-empty faces, with the polytope itself among them.

    Attributes:
        faces: The number of non-empty faces, with the polytope itself among them.
        orbits: The number of their orbits under the symmetries of each layer's cube.
        f_vector: The number of faces in each dimension, from 0.
    """

    faces: int
    orbits: int
    f_vector: list[int]


class Distribution(Answer):
    """A model's table, in the order of the states.

    Attributes:
        probabilities: The probability of each state, in order. The probabilities sum to 1.
        values: The value Φ(x) of the tropical RBM at each state x, in order.
    """

    probabilities: list[Fraction] | list[float] | None
    values: list[Fraction] | None


class Partition(Answer):
    """The natural logarithm of the partition function Z.

    Attributes:
        log_partition: The natural logarithm of the partition function Z.
    """

    log_partition: float


class Convert(Answer):
    """The parameters in the new view.

    Attributes:
        parameters: The parameters in the new view.
    """

    parameters: Parameters


class Infer(Answer):
    """One layer of an RBM, given the other.

    Attributes:
        state: The most probable state of the inferred layer, with `*` for a unit at which 0 and 1
            tie exactly.
        ties: The units at which 0 and 1 are equally probable, counted from 0.
        conditionals: For each unit of the inferred layer, the conditional probability that it is 1,
            as a float.
    """

    state: str
    ties: list[int]
    conditionals: list[float]


class Fit(Answer):
    """The outcome of training.

    Attributes:
        model: The model. For a range of sizes it is the one with the least BIC or, without counts,
            the least divergence.
        divergence: The divergence from the data to the best point. It is missing if neither layer
            can be enumerated, or if time ran out first.
        divergence_bounds: With `certify`, proved bounds on that point's divergence.
        pseudo_log_likelihood: An estimate of the pseudo-log-likelihood of one example, given in
            place of a missing divergence.
        unit: The unit of divergences and likelihoods.
        method: The trainer that ran.
        starts: The number of starts that ran.
        unconverged: The number of starts that the limit on iterations or on time stopped.
        diverged: The number of starts whose parameters blew up. They are in no optimum.
        reached_best: The number of starts that came within 0.001 of the best log-likelihood or,
            without counts, within 10⁻⁷ nats.
        optima: Where the starts ended, best first. Ends of equal divergence count as one.
        curve: With `curve`, iterations of the best start, each with the divergence or else the
            pseudo-log-likelihood.
        parameters: The best point.
        parameter_count: The number of free parameters.
        dimension: The model's dimension. If it is below the number of parameters, those are not
            identifiable.
        dimension_status: How the dimension is known: `proved` by the checker, `cited` from a
            theorem, `exhaustive` if an exact rank meets an upper bound, `numerical` for a rank at a
            random point, or `unknown` for a count of parameters.
        dimension_source: The same in words.
        degrees_of_freedom: The number of cells, less 1, less the dimension.
        observations: The sample size N. This and the other statistics are missing unless the
            weights are counts.
        log_likelihood: The sum of count · ln q over the cells, without the multinomial coefficient.
        g_squared: The likelihood-ratio statistic G² against the saturated model, which is 2N times
            the divergence in nats.
        aic: −2 · log-likelihood + 2 · dimension.
        bic: −2 · log-likelihood + ln N · dimension.
        fitted: The fitted count of each cell, in the table's order, if there are at most 65,536
            cells.
        fitted_observed: For a larger table, the fitted count of each state that was observed. Both
            are missing if the states times the parameters pass 2²⁶.
        no_statistics: Why there are no statistics, if there is a divergence and they are missing.
        classes: For a mixture of up to a million parameters, its classes, the largest first.
        boundary: The shares and probabilities of those classes that lie on the boundary, at 0.
        posterior: With `posterior`, the probability of each class for each row of the data, in its
            order. A row that was dropped has none. A table that is written out has a row for each
            state that was observed.
        fits: For a range of sizes, the answer for each.
    """

    model: str
    divergence: float | None
    divergence_bounds: tuple[Fraction, Fraction] | None
    pseudo_log_likelihood: float | None
    unit: Unit
    method: Literal["lbfgs", "gradient", "natural", "em", "cd", "pcd", "tempering"]
    starts: int
    unconverged: int
    diverged: int
    reached_best: int | None
    optima: list[Optimum]
    curve: list[tuple[int, float]] | None
    parameters: Parameters
    parameter_count: int
    dimension: int
    dimension_status: Literal["proved", "exhaustive", "numerical", "unknown", "cited", "partial"]
    dimension_source: str
    degrees_of_freedom: int
    observations: int | None
    log_likelihood: float | None
    g_squared: float | None
    aic: float | None
    bic: float | None
    fitted: list[float] | None
    fitted_observed: dict[str, float] | None
    no_statistics: str | None
    classes: list[LatentClass] | None
    boundary: list[BoundaryParameter] | None
    posterior: list[list[float]] | None
    fits: "list[Fit] | None"


class Crosscheck(Answer):
    """The outcome of a cross-check.

    Attributes:
        agree: Whether every comparison agrees.
        false_alarm_rate: A bound on the chance that any one correct sampler fails.
        comparisons: Each comparison.
    """

    agree: bool
    false_alarm_rate: float
    comparisons: list[Comparison]


_OF_QUESTION: dict[str, type[Answer]] = {
    "threshold-test": ThresholdTest,
    "threshold-count": ThresholdCount,
    "cuts": Cuts,
    "chambers": Chambers,
    "cover": Cover,
    "slice-check": SliceCheck,
    "slice-search": SliceSearch,
    "slice-max": SliceMax,
    "member": Member,
    "rank": Rank,
    "contains": Contains,
    "holds": Holds,
    "export": Export,
    "universal": Universal,
    "independence": Independence,
    "dimension": Dimension,
    "tropical-dimensions": Dimension,
    "jacobian": Dimension,
    "construct": Construct,
    "transform": Transform,
    "project": Project,
    "farthest": Farthest,
    "estimate": Estimate,
    "bounds": Bounds,
    "orthants": Orthants,
    "regions": Regions,
    "code": Code,
    "modes": Modes,
    "tensor-modes": Modes,
    "most-modes": Bracket,
    "largest-code": Bracket,
    "polytope": Polytope,
    "mode-volume": ModeVolume,
    "supports": Supports,
    "faces": Faces,
    "distribution": Distribution,
    "partition": Partition,
    "convert": Convert,
    "infer": Infer,
    "fit": Fit,
    "crosscheck": Crosscheck,
}
