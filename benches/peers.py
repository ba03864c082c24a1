"""Times zonoset's samplers and trainers beside scikit-learn and SciPy, on one core, in one run.

Usage: OMP_NUM_THREADS=1 python benches/peers.py target/release/zonoset [gibbs|pcd|restarts]

zonoset is timed as a whole process, reading its files included; the peers just at their work.
"""

import itertools
import os
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.neural_network import BernoulliRBM
from timing import race, zonoset

Array = NDArray[Any]


def report(work: str, ours: float, theirs: float, note: str = "") -> None:
    print(f"{work}: {ours:,.0f} against {theirs:,.0f} a second, {ours / theirs:.1f}x. {note}")


def peer_gibbs(model: BernoulliRBM, chains: int, sweeps: int) -> None:
    states = np.zeros((chains, model.components_.shape[1]), dtype=np.float32)
    for _ in range(sweeps // chains):
        states = model.gibbs(states).astype(np.float32)


def gibbs(folder: Path) -> None:
    random = np.random.default_rng(0)
    for n, m, sweeps in [(6, 5, 4_096_000), (64, 64, 409_600), (784, 500, 20_480)]:
        model = BernoulliRBM(m, random_state=0)
        model.components_ = (random.normal(size=(m, n)) / np.sqrt(n)).astype(np.float32)
        model.intercept_visible_ = np.zeros(n, dtype=np.float32)
        model.intercept_hidden_ = np.zeros(m, dtype=np.float32)
        file = folder / "model.npz"
        np.savez(file, **{key: value for key, value in vars(model).items() if key.endswith("_")})
        # zonoset does ten times the sweeps, so that starting up matters little.
        flags = (
            f"--method gibbs --chains 1024 --count 1024 --burn-in 0 --thin {sweeps * 10 // 1024}"
        )
        peers = [partial(peer_gibbs, model, chains, sweeps) for chains in (256, 1024, 4096)]
        ours, *theirs = race(partial(zonoset, "sample", file, *flags.split()), *peers)
        best = min(seconds for seconds, _ in theirs)
        report(f"Gibbs sweeps, {n}x{m}", 10 * sweeps / ours[0], sweeps / best)


def pseudo_log_likelihood(data: Array, weights: Array, visible: Array, hidden: Array) -> float:
    """The mean over the rows of the sum over all units of ln p(unit | the rest)."""
    total = 0.0
    for state in data:
        fields, flip = weights @ state + hidden, 1 - 2 * state
        flipped = np.logaddexp(0, fields[:, None] + weights * flip).sum(axis=0)
        total -= np.logaddexp(0, flipped - np.logaddexp(0, fields).sum() + visible * flip).sum()
    return total / len(data)


def pcd(folder: Path) -> None:
    # Each example overlays three of 60 sparse patterns, with noise. A fifth of its bits are on.
    random = np.random.default_rng(0)
    patterns = random.random((60, 784)) < 0.07
    data = patterns[random.integers(0, 60, (10_200, 3))].any(axis=1)
    data ^= random.random(data.shape) < 0.01
    train, test, epochs = data[:10_000], data[10_000:].astype(float), 10
    np.save(folder / "data.npy", train)

    peer = BernoulliRBM(500, learning_rate=0.05, batch_size=100, n_iter=epochs, random_state=0)
    flags = f"--method pcd --batch 100 --rate 0.05 --momentum 0 --iterations {100 * epochs}"
    (ours, fit), (theirs, _) = race(
        partial(zonoset, "fit", "rbm:784,500", folder / "data.npy", *flags.split()),
        partial(peer.fit, train.astype(np.float32)),
    )
    keys = ["weights", "visible_bias", "hidden_bias"]
    scores = [
        pseudo_log_likelihood(test, *(np.array(fit["parameters"][key]) for key in keys)),
        pseudo_log_likelihood(
            test, peer.components_, peer.intercept_visible_, peer.intercept_hidden_
        ),
    ]
    note = f"Held-out pseudo-log-likelihood: {scores[0]:.1f} against {scores[1]:.1f} nats."
    report("Persistent CD examples", epochs * len(train) / ours, epochs * len(train) / theirs, note)


def peer_restarts(starts: int) -> list[float]:
    """The same coordinates, random starts and tolerances as zonoset's."""
    spins = np.array([[*state, 1.0] for state in itertools.product([-1.0, 1.0], repeat=6)])
    target = (spins.prod(axis=1) > 0) / 32

    def divergence(theta: Array) -> tuple[float, Array]:
        fields = spins @ theta.reshape(6, 7).T
        logs = np.logaddexp(fields[:, :5], -fields[:, :5]).sum(axis=1) + fields[:, 5]
        weights = np.exp(logs - logs.max())
        excess = weights / weights.sum() - target
        means = 2 * expit(2 * fields) - 1
        means[:, 5] = 1
        value = np.log(weights.sum() / 32) + logs.max() - target @ logs
        return value, ((means.T * excess) @ spins).ravel()

    def start(index: int) -> Array:
        theta = random.normal(size=(6, 7))
        if index // 4 % 2:
            theta = np.pad(np.cbrt(theta[:5, :6]), (0, 1)) + theta / 20 * biases
        return np.asarray(theta.ravel() * 2 ** (index % 4) / np.sqrt(6))

    random, options = np.random.default_rng(0), {"ftol": 2e-9, "gtol": 1e-6, "maxiter": 5000}
    biases = 1 - np.pad(np.ones((5, 6)), (0, 1))
    solve = partial(minimize, divergence, jac=True, method="L-BFGS-B", options=options)
    return [solve(start(index)).fun / np.log(2) for index in range(starts)]


def restarts(_: Path) -> None:
    (ours, fit), (theirs, ends) = race(
        partial(zonoset, "fit", "rbm:6,5", "parity", "--starts", 4000), partial(peer_restarts, 200)
    )
    mean = sum(optimum["divergence"] * optimum["count"] for optimum in fit["optima"]) / 4000
    note = f"Mean divergence reached: {mean:.3f} against {statistics.mean(ends):.3f} bits."
    report("Restarts at (6,5)", 4000 / ours, 200 / theirs, note)


def main() -> None:
    if len(sys.argv) < 2 or os.environ.get("OMP_NUM_THREADS") != "1":
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for section in (gibbs, pcd, restarts):
            if sys.argv[2:] in ([], [section.__name__]):
                section(Path(folder))


if __name__ == "__main__":
    main()
