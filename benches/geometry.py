"""Times dimensions, transforms and polytopes beside peers, on one core, in one run.

Usage: OMP_NUM_THREADS=1 python benches/geometry.py target/release/zonoset

zonoset is timed as a whole process, with its reading, its output and the check of its certificate.
The peers are FLINT through python-flint, SymPy and lrs. The two sides must agree.
"""

import json
import math
import subprocess
import tempfile
import time
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
from flint import nmod_mat
from sympy import fwht
from timing import race, zonoset

BITS = 12
PRIME = 31


def report(work: str, ours: float, theirs: float) -> None:
    print(f"{work}: {ours:.3f} s against {theirs:.2f} s, {theirs / ours:,.1f}x", flush=True)


def dimension(model: str, folder: Path) -> None:
    """FLINT is given the Jacobian at the certificate's point, and finds its rank once."""
    file = folder / "dimension.json"
    [(ours, found)] = race(partial(zonoset, "dim", model, "--cert", file))
    evidence = json.loads(file.read_text())["evidence"]
    states = np.arange(2**BITS)[:, None] >> np.arange(BITS)[::-1] & 1
    if "planes" in evidence:
        planes = np.array(evidence["planes"])
        sides = planes[:, :-1] @ (2 * states.T - 1) + planes[:, -1:] > 0
        prime, functions = 2, np.vstack([np.ones(2**BITS, dtype=int), sides])
    else:
        odds = np.array(evidence["odds"])
        prime, functions = PRIME, (odds[:, None, :] ** states).prod(axis=2) % PRIME
    affine = np.vstack([states.T, np.ones(2**BITS, dtype=int)])
    matrix = nmod_mat((functions[:, None, :] * affine).reshape(-1, 2**BITS).tolist(), prime)
    start = time.perf_counter()
    if matrix.rank() != found["dimension"] + 1:
        raise SystemExit("the two disagree")
    report(f"dim {model}", ours, time.perf_counter() - start)


def counts(bits: int, folder: Path) -> tuple[Path, list[int]]:
    values: list[int] = np.random.default_rng(0).integers(1, 1000, 2**bits).tolist()
    file = folder / "table.txt"
    file.write_text("\n".join(map(str, values)))
    return file, values


def transform(folder: Path) -> None:
    file, values = counts(18, folder)
    ours, theirs = race(partial(zonoset, "transform", file), partial(fwht, values), rounds=1)
    if [Fraction(text) * len(values) for text in ours[1]["coefficients"]] != theirs[1]:
        raise SystemExit("the two disagree")
    report("transform, 18 bits", ours[0], theirs[0])


def growth(folder: Path) -> None:
    for bits in (16, 18, 20):
        file, _ = counts(bits, folder)
        draws = np.random.default_rng(0).integers(1, 10, (5, bits + 1, 2))
        rows = [[f"{top}/{bottom}" for top, bottom in row] for row in draws]
        parameters = {
            "form": "multiplicative",
            "weights": [row[:-1] for row in rows[:4]],
            "visible_bias": rows[4][:-1],
            "hidden_bias": [row[-1] for row in rows[:4]],
        }
        (folder / "rbm.json").write_text(json.dumps(parameters))
        timed = race(
            partial(zonoset, "distribution", folder / "rbm.json"),
            partial(zonoset, "modes", "of", file),
            partial(zonoset, "transform", file),
        )
        print(f"{bits} bits: distribution, modes, transform:", *(f"{t:.2f} s" for t, _ in timed))


def polytope(folder: Path) -> None:
    file = folder / "modes.ext"
    modes = "{0000,0011,0101}"
    zonoset("polytope", modes, "--ext", file)
    file.write_text(file.read_text() + "volume\n")
    lrs = partial(subprocess.run, ["lrs", file], check=True, capture_output=True, text=True)
    ours, theirs = race(partial(zonoset, "polytope", modes), lrs, rounds=1)
    volume = Fraction(theirs[1].stdout.split("*Volume=")[1].split()[0])
    if volume * math.factorial(15) != Fraction(ours[1]["volume"]):
        raise SystemExit("the two disagree")
    report(f"polytope {modes}", ours[0], theirs[0])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("trop:12,315", "mix:12,316"):
            dimension(name, Path(scratch))
        transform(Path(scratch))
        growth(Path(scratch))
        polytope(Path(scratch))
