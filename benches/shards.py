"""Times 64 shards of a count, one after another, beside a single run on one core.

Usage: python benches/shards.py target/release/zonoset [SPEC]

Each is a whole process that writes its files. The merge must agree with the single run. The two
run at the same time, on a core each, so that a change in the machine's load meets both.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import mean

from timing import race, zonoset

SHARDS = 64


def write_spec(path: Path) -> None:
    """The planes on which three or fewer of thirteen numbers, whose total is 0, sum to 0."""
    subsets = [subset for size in (1, 2, 3) for subset in combinations(range(13), size)]
    rows = [[int(i in subset) - int(12 in subset) for i in range(12)] + [0] for subset in subsets]
    path.write_text(f'question = "chambers"\nplanes = {rows}\n')


def main(spec: Path, single: Path, shared: Path) -> None:
    def shard(index: int) -> None:
        zonoset("run", spec, "--out", shared, "--shard", f"{index}/{SHARDS}")

    with ThreadPoolExecutor() as pool:
        alone = pool.submit(race, partial(zonoset, "run", spec, "--out", single), rounds=1)
        *shards, (merge, merged) = race(
            *(partial(shard, index) for index in range(SHARDS)),
            partial(zonoset, "merge", shared),
            rounds=1,
        )
    [(whole, answer)] = alone.result()
    if merged != answer:
        raise SystemExit("the two disagree")
    seconds = [time for time, _ in shards]
    print(f"A single run: {whole:.2f} s. The merge: {merge:.3f} s.")
    print(f"All shards: {sum(seconds):.2f} s, {sum(seconds) / whole:.2f}× the single run")
    print(f"The slowest: {max(seconds) / mean(seconds):.2f}× the mean")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        usual = Path(folder, "sums.toml")
        write_spec(usual)
        main(
            Path(sys.argv[2]) if sys.argv[2:] else usual,
            Path(folder, "single"),
            Path(folder, "shards"),
        )
