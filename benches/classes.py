"""Times latent class fits and global optima beside peers, on one core, in one run.

Usage: OMP_NUM_THREADS=1 python benches/classes.py target/release/zonoset [YARDSTICK]

zonoset is timed as a whole process, with its reading, its output and the check of its certificate.
The peers are StepMix, poLCA through the Rscript on the path, and SCIP. They are timed without their
start-up. YARDSTICK is a branch and bound in floats that takes a gap in nats and a limit on nodes,
and reads counts from standard input.
"""

import math
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pyscipopt
from numpy.typing import NDArray
from stepmix.stepmix import StepMix
from timing import race, zonoset

TABLES = Path(__file__).parent.parent / "tests/data/tables"
STARTS = 100
SCIP_SECONDS = 40

POLCA = """
suppressMessages(library(poLCA)); set.seed(1); given <- commandArgs(TRUE)
rows <- read.csv(given[1]) + 1
formula <- as.formula(paste0("cbind(", paste(names(rows), collapse = ","), ") ~ 1"))
seconds <- system.time(fit <- poLCA(formula, rows, nclass = as.integer(given[2]),
  nrep = as.integer(given[3]), verbose = FALSE, calc.se = FALSE))[["elapsed"]]
cat(seconds, format(fit$llik, digits = 15))
"""


def counts(name: str) -> NDArray[np.int64]:
    return np.loadtxt(TABLES / f"{name}.txt", dtype=np.int64)


def states(bits: int) -> NDArray[np.int64]:
    return np.arange(2**bits)[:, None] >> np.arange(bits)[::-1] & 1


def simulated() -> NDArray[np.int64]:
    """10,000 rows of 20 variables, from five classes."""
    random = np.random.default_rng(1)
    means = random.uniform(0.1, 0.9, (5, 20))
    classes = random.choice(5, 10_000, p=[0.3, 0.25, 0.2, 0.15, 0.1])
    return (random.random((10_000, 20)) < means[classes]).astype(np.int64)


def fits(name: str, rows: NDArray[np.int64], classes: int, folder: Path) -> None:
    """Each program keeps its own default tolerance."""
    file, bits = folder / "rows.csv", rows.shape[1]
    header = ",".join(f"v{bit + 1}" for bit in range(bits))
    np.savetxt(file, rows, fmt="%d", delimiter=",", header=header, comments="")
    fit = partial(zonoset, "fit", f"mix:{bits},{classes}", file, "--starts", STARTS)
    [(ours, found)] = race(fit)
    print(f"{name}: zonoset {ours:.3f} s, log-likelihood {found['log_likelihood']:.5f}")

    command = ["Rscript", "-e", POLCA, str(file), str(classes), str(STARTS)]
    seconds, likelihood = map(float, subprocess.check_output(command).split())
    print(f"  poLCA {seconds:.2f} s, {seconds / ours:.0f}x, log-likelihood {likelihood:.5f}")

    peer = StepMix(classes, measurement="binary", n_init=STARTS, random_state=1, progress_bar=0)
    with warnings.catch_warnings(action="ignore"):
        [(seconds, _)] = race(partial(peer.fit, rows), rounds=1)
    likelihood = peer.score(rows) * len(rows)
    print(f"  StepMix {seconds:.2f} s, {seconds / ours:.0f}x, log-likelihood {likelihood:.5f}")


def scip(table: NDArray[np.int64]) -> tuple[float, float]:
    """SCIP's bounds in bits on the least divergence to two classes, when its time is up."""
    bits, p = len(table).bit_length() - 1, table / table.sum()
    model = pyscipopt.Model()
    model.hideOutput()
    model.setParams({"limits/time": SCIP_SECONDS, "limits/absgap": 1e-6 * math.log(2)})
    share = model.addVar(lb=0, ub=0.5)
    means = [[model.addVar(lb=0, ub=1) for _ in range(bits)] for _ in range(2)]
    terms = []
    for state, weight in zip(states(bits)[p > 0], p[p > 0], strict=True):
        first, second = (
            pyscipopt.quickprod(a if on else 1 - a for a, on in zip(own, state, strict=True))
            for own in means
        )
        q = model.addVar(lb=1e-9, ub=1)
        model.addCons(q == share * first + (1 - share) * second)
        terms.append(weight * (math.log(weight) - pyscipopt.log(q)))
    divergence = model.addVar(lb=0)
    model.addCons(divergence >= pyscipopt.quicksum(terms))
    model.setObjective(divergence)
    model.optimize()
    return model.getDualbound() / math.log(2), model.getPrimalbound() / math.log(2)


def optimum(name: str, classes: int, folder: Path, *gap: str) -> tuple[float, float]:
    """The seconds of the whole command, and of the check alone."""
    model, file = f"mix:{len(counts(name)).bit_length() - 1},{classes}", folder / "optimum.json"
    project = partial(zonoset, "project", model, TABLES / f"{name}.txt", *gap, "--cert", file)
    (whole, found), (check, _) = race(project, partial(zonoset, "verify", file))
    size = file.stat().st_size / 1e6
    print(
        f"{name}, {model}: {found['status']} in {whole:.2f} s, of which the check {check:.2f} s;",
        f"{found['cells']:,} cells, {size:.2f} MB",
    )
    return whole, check


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for table in ["stouffer-toby", "carcinoma"]:
            optimum(table, 2, folder, "--gap", "1e-6")
            low, high = scip(counts(table))
            print(f"  SCIP after {SCIP_SECONDS} s: from {low:.6f} to {high:.6f} bits")
        whole, check = optimum("lsat-6", 2, folder, "--gap", "1e-6", "--nats")
        for yardstick in sys.argv[2:]:
            start, text = time.perf_counter(), (TABLES / "lsat-6.txt").read_bytes()
            subprocess.run([yardstick, "1e-6", "100000000"], input=text, check=True)
            seconds = time.perf_counter() - start
            print(
                f"  yardstick {seconds:.1f} s: {seconds / (whole - check):.1f}x the search,",
                f"{seconds / whole:.1f}x the search and the check",
            )
        optimum("carcinoma", 3, folder, "--gap", "1e-6")
        fits("carcinoma, four classes", states(7).repeat(counts("carcinoma"), axis=0), 4, folder)
        fits("10,000 rows of 20 variables, five classes", simulated(), 5, folder)


if __name__ == "__main__":
    main()
