"""Times zonoset's supports beside a plain branch-and-LP search with HiGHS, on one core, in one run.

Usage: OMP_NUM_THREADS=1 python benches/supports.py target/release/zonoset

zonoset is timed as a whole process, with the check of its certificate. The two must agree.
"""

import itertools
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import linprog
from timing import race, zonoset

INFEASIBLE = 2
TOLERANCE = 1e-6
NO_SUPPORT = ["0000", "0001", "0010", "0100", "0111", "1001", "1010", "1100"]


def is_support(words: list[str], m: int) -> bool:
    """Gives the lowest word a hidden state of energy 0, up to hidden symmetries, pruning by LP."""
    n, members = len(words[0]), [int(word, 2) for word in words]
    visible, hidden = (list(itertools.product((0, 1), repeat=bits)) for bits in (n, m))
    rows = np.array([np.kron((1, *x), (1, *h)) for x in visible for h in hidden])
    bounds = np.repeat([0 if x in members else -1 for x in range(2**n)], 2**m)

    def explore(labels: dict[int, int]) -> bool:
        level = rows[[x << m | h for x, h in labels.items()]]
        zeros = np.zeros(len(level))
        solution = linprog(0 * rows[0], rows, bounds, level, zeros, bounds=(None, None))
        if solution.status == INFEASIBLE:
            return False
        heights = (rows @ solution.x).reshape(2**n, 2**m).max(axis=1)
        lowest = min(members, key=lambda x: heights[x])
        if heights[lowest] > -TOLERANCE:
            return True
        cases = (labels | {lowest: h} for h in range(2**m))
        return any(explore(case) for case in cases if is_canonical(case))

    def is_canonical(labels: dict[int, int]) -> bool:
        columns = list(zip(*(hidden[h] for h in labels.values()), strict=True))
        return columns == sorted(columns)

    return explore({members[0]: 0})


def report(work: str, ours: float, theirs: float) -> None:
    print(f"{work}: {ours:.4f} s against {theirs:.1f} s, {theirs / ours:,.0f}x", flush=True)


def refutation() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "set.txt"
        file.write_text("\n".join(NO_SUPPORT))
        ours, theirs = race(
            partial(zonoset, "supports", "rbm:4,3", "--set", file),
            partial(is_support, NO_SUPPORT, 3),
        )
    if ours[1]["answer"] != "no" or theirs[1]:
        raise SystemExit("the two disagree")
    report("One refutation in RBM(4,3)", ours[0], theirs[0])


def classification() -> None:
    # The peer is given the orbits for nothing.
    listed = zonoset("supports", "rbm:4,2")
    orbits = listed["attained"] + listed["missing"]
    ours, theirs = race(
        partial(zonoset, "supports", "rbm:4,2"),
        lambda: [words for words in orbits if is_support(words, 2)],
        rounds=1,
    )
    if ours[1]["attained"] != theirs[1]:
        raise SystemExit("the two disagree")
    report("All orbits of RBM(4,2)", ours[0], theirs[0])


if __name__ == "__main__":
    refutation()
    classification()
