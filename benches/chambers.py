"""Times `chambers` on one core, beside Sage, and `threshold count 9` beside an older build.

Usage: python benches/chambers.py target/release/zonoset [OLDER BUILD]

It needs passagemath-polyhedra, -combinat, -graphs, -flint and -modules. zonoset is timed as a whole
process. Sage is timed in a fresh process, after its imports and the construction of the
arrangement, since it caches what it has computed.
"""

import importlib
import itertools
import multiprocessing
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from timing import race, zonoset

Rows = list[list[int]]


def by_sage(rows: Rows) -> tuple[float, list[int]]:
    sage = importlib.import_module("sage.all__sagemath_polyhedra")
    names = tuple(f"x{i}" for i in range(len(rows[0]) - 1))
    space = sage.HyperplaneArrangements(sage.QQ, names)
    arrangement = space(*[[row[:-1], row[-1]] for row in rows])
    start = time.perf_counter()
    polynomial = arrangement.characteristic_polynomial()
    return time.perf_counter() - start, [int(entry) for entry in reversed(polynomial.list())]


def beside_sage(name: str, rows: Rows, folder: Path) -> None:
    path = folder / "planes.txt"
    path.write_text("\n".join(" ".join(map(str, row)) for row in rows))
    [(seconds, found)] = race(partial(zonoset, "chambers", path, "--polynomial"), rounds=9)
    with multiprocessing.Pool(1) as pool:
        theirs, polynomial = pool.apply(by_sage, (rows,))
    if polynomial != [int(entry) for entry in found["polynomial"]]:
        raise SystemExit("the two disagree")
    print(f"{name}: {seconds:.4f} s; Sage {theirs:.1f} s, {theirs / seconds:.0f}×")


def counts(older: list[str]) -> None:
    command = ["threshold", "count", "9", "--threads", "1"]
    run = partial(subprocess.run, check=True, capture_output=True)
    builds = [partial(run, [build, *command]) for build in [sys.argv[1], *older]]
    (own, answer), *others = race(*builds, rounds=7)
    print(f"threshold count 9: {own:.2f} s")
    for seconds, other in others:
        if other.stdout != answer.stdout:
            raise SystemExit("the two disagree")
        print(f"The older build: {seconds:.2f} s, {seconds / own:.2f}×")
    [(seconds, _)] = race(partial(zonoset, "chambers", "resonance:9"))
    print(f"resonance:9: {seconds:.1f} s, {seconds / own:.1f} times as long")


def main(folder: Path) -> None:
    counts(sys.argv[2:])
    for name in ["threshold:6", "threshold:7", "resonance:7", "resonance:8"]:
        [(seconds, _)] = race(partial(zonoset, "chambers", name, "--polynomial"))
        print(f"Betti numbers of {name}: {seconds:.3f} s")
    subsets = [[*subset, 0] for subset in itertools.product([0, 1], repeat=5) if any(subset)]
    beside_sage("resonance:5", subsets, folder)
    generator = random.Random(1)
    planes = [[generator.randint(-9, 9) for _ in range(6)] for _ in range(30)]
    beside_sage("30 random planes in 5 dimensions", planes, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
