"""Writes the fixtures beside it: an RBM that scikit-learn trained, and its conditionals."""

import itertools
import json
from pathlib import Path

import numpy as np
from sklearn.neural_network import BernoulliRBM

HERE = Path(__file__).parent
random = np.random.default_rng(0)
prototypes = random.integers(0, 2, (3, 5))
data = prototypes[random.integers(0, 3, 500)] ^ (random.random((500, 5)) < 0.1)
model = BernoulliRBM(3, learning_rate=0.2, n_iter=30, random_state=0).fit(data.astype(float))

names = ["components_", "intercept_visible_", "intercept_hidden_"]
np.savez_compressed(HERE / "scikit_learn.npz", **{name: getattr(model, name) for name in names})
states = np.array(list(itertools.product([0.0, 1.0], repeat=5)))
weights = np.exp(-model._free_energy(states))
expected = {
    "conditionals": model.transform(states).tolist(),
    "probabilities": (weights / weights.sum()).tolist(),
}
(HERE / "scikit_learn.json").write_text(json.dumps(expected) + "\n")
