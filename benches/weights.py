"""Times `threshold test` beside HiGHS on the full program, with a row for each state, on one core.

Usage: OMP_NUM_THREADS=1 python benches/weights.py target/release/zonoset

zonoset is timed as a whole process, with the check of its certificate. HiGHS, through SciPy, is
timed without building its matrix, and is given the signs of the weights. The two must agree.
"""

import random
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import LinearConstraint, milp
from timing import race, zonoset

SECONDS = 60
OPTIMAL, INFEASIBLE = 0, 2


def states(n: int) -> NDArray[np.int64]:
    return np.arange(2**n)[:, None] >> np.arange(n)[::-1] & 1


def game(quota: int, weights: list[int]) -> NDArray[np.bool_]:
    return np.array(states(len(weights)) @ weights >= quota)


def random_game(n: int) -> NDArray[np.bool_]:
    generator = random.Random(n)
    weights = [generator.randint(1, 10**6) for _ in range(n)]
    return game(sum(weights) // 2, weights)


def compare(name: str, table: NDArray[np.bool_], minimal: bool, path: Path) -> None:
    path.write_text("".join("01"[int(value)] for value in table))
    flags = ["--minimal"] if minimal else []
    [(seconds, found)] = race(partial(zonoset, "threshold", "test", path, *flags))

    n = len(table).bit_length() - 1
    rows = np.column_stack([states(n), -np.ones(len(table))])
    bounds = LinearConstraint(rows, np.where(table, 0, -np.inf), np.where(table, np.inf, -1))
    options = {"time_limit": SECONDS, "mip_rel_gap": 0}
    solve = partial(milp, [1] * n + [0], constraints=bounds, integrality=int(minimal))
    [(theirs, result)] = race(partial(solve, options=options), rounds=1)
    has_ended = result.status in (OPTIMAL, INFEASIBLE)
    if has_ended and (result.status == OPTIMAL) != (found["answer"] == "yes"):
        raise SystemExit("the two disagree")
    if has_ended and minimal and round(result.fun) != found["least_sum"]:
        raise SystemExit("the two disagree on the sum")
    end = "" if has_ended else ", unfinished"
    print(f"{name}: {seconds:.3f} s; HiGHS {theirs:.1f} s{end}, {theirs / seconds:.0f}×")


def main(path: Path) -> None:
    compare("The Security Council, least", game(39, [7] * 5 + [1] * 10), True, path)
    compare("A random game of 12, least", random_game(12), True, path)
    compare("A random game of 16", random_game(16), False, path)
    compare("A random game of 20", random_game(20), False, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "table.txt"))
