"""Times 64 shards of `threshold count 9`, one after another, beside a single run on one core.

Usage: python benches/shards.py target/release/zonoset

Each is a whole process that writes its files. The merge must agree with the single run.
"""

import tempfile
from functools import partial
from pathlib import Path
from statistics import mean

from timing import race, zonoset

SPEC = Path(__file__).parent.parent / "search" / "threshold-9.toml"
SHARDS = 64
ROUNDS = 7


def main(single: Path, shared: Path) -> None:
    def shard(index: int) -> None:
        # A finished shard would leave the next round nothing to do.
        (shared / f"{SPEC.stem}.shard-{index}-of-{SHARDS}.json").unlink(missing_ok=True)
        zonoset("run", SPEC, "--out", shared, "--shard", f"{index}/{SHARDS}")

    (whole, answer), *shards, (merge, merged) = race(
        partial(zonoset, "run", SPEC, "--out", single),
        *(partial(shard, index) for index in range(SHARDS)),
        partial(zonoset, "merge", shared),
        rounds=ROUNDS,
    )
    if merged != answer:
        raise SystemExit("the two disagree")
    seconds = [time for time, _ in shards]
    print(f"A single run: {whole:.2f} s. The merge: {merge:.3f} s.")
    print(f"All shards: {sum(seconds):.2f} s, {sum(seconds) / whole:.2f}× the single run")
    print(f"The slowest: {max(seconds) / mean(seconds):.2f}× the mean")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "single"), Path(folder, "shards"))
