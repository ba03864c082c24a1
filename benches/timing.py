"""What the benchmarks share. The first argument of each is the path of zonoset."""

import itertools
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

ROUNDS = 3


def zonoset(*arguments: object, threads: int = 1) -> Any:
    command = [sys.argv[1], *map(str, arguments), "--threads", str(threads), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def race(*contenders: Callable[[], Any], rounds: int = ROUNDS) -> list[tuple[float, Any]]:
    """The median seconds and the last result of each. They take turns."""
    seconds: list[list[float]] = [[] for _ in contenders]
    results: list[Any] = [None for _ in contenders]
    for _, (index, contender) in itertools.product(range(rounds), enumerate(contenders)):
        start = time.perf_counter()
        results[index] = contender()
        seconds[index].append(time.perf_counter() - start)
    return list(zip(map(statistics.median, seconds), results, strict=True))
