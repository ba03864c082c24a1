"""Times `slice search` beside the search of Soiffer et al., to the same targets, over ten seeds.

Usage: python benches/slicing.py target/release/zonoset [PEER]

PEER is their `edgeweighted_search`, which gets the settings that they recommend. Each side has one
core. zonoset is timed as a whole process, with the check of its certificate.
"""

import subprocess
import sys
from functools import partial
from statistics import median

from timing import race, zonoset

# The peer's generator treats the seeds 0 and 1 alike.
SEEDS = range(1, 11)
PEER_SETTINGS = (200, 1, 200_000, 1000)
PEER_SECONDS = 30
# Dimension, planes and edges.
Case = tuple[int, int, int]
RACES = [(6, 5, 192), (7, 5, 440), (8, 6, 1018), (10, 8, 5120)]
RECORDS = [(6, 4, 184), (7, 4, 410), (7, 5, 440), (8, 4, 920), (8, 5, 980), (8, 6, 1018)]


def ours(case: Case, seed: int, threads: int = 1) -> None:
    n, k, edges = case
    question = ("slice", "search", n, "--planes", k, "--target", edges, "--seed", seed)
    if not zonoset(*question, threads=threads)["reached"]:
        raise SystemExit(f"seed {seed} falls short at ({n},{k})")


def peer_finishes(case: Case, seed: int) -> bool:
    command = [sys.argv[2], *map(str, (*case, seed, *PEER_SETTINGS))]
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=PEER_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return True


def against_the_peer(case: Case) -> None:
    runs = [
        race(partial(ours, case, seed), partial(peer_finishes, case, seed), rounds=1)
        for seed in SEEDS
    ]
    own, other = (median(run[side][0] for run in runs) for side in (0, 1))
    finished = sum(run[1][1] for run in runs)
    bound = "" if 2 * finished > len(runs) else "over "
    print(
        f"{case}: {own:.3f} s; the peer {bound}{other:.1f} s, with {finished} seeds in time;"
        f" {bound}{other / own:.0f}×",
        flush=True,
    )


def on_two_cores(case: Case) -> None:
    seconds = [race(partial(ours, case, seed, 2), rounds=1)[0][0] for seed in SEEDS]
    print(f"{case} on two cores: median {median(seconds):.3f} s, slowest {max(seconds):.3f} s")


if __name__ == "__main__":
    for record in RECORDS:
        on_two_cores(record)
    for contest in RACES if len(sys.argv) > 2 else []:
        against_the_peer(contest)
