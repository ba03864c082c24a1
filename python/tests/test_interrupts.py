"""Ctrl-C and the GIL. Each call here would take from minutes to days if it were not stopped."""

import _thread
import json
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pytest

import zonoset

THREADS = Path("/proc/self/task")
pytestmark = pytest.mark.skipif(not THREADS.exists(), reason="it counts threads as Linux does")


def engine_threads() -> int:
    def name(thread: Path) -> str:
        try:
            return (thread / "comm").read_text()
        except OSError:
            return "ended"

    # The threads of a pool inherit the name.
    return sum(name(thread) == "zonoset\n" for thread in THREADS.iterdir())


def wait_until(condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(0.01)


@pytest.fixture(autouse=True)
def no_thread_is_left() -> Iterator[None]:
    # A shell ignores Ctrl-C in a job that it puts in the background.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    wait_until(lambda: engine_threads() == 0)
    yield
    wait_until(lambda: engine_threads() == 0)
    signal.signal(signal.SIGINT, handler)


def ctrl_c(_: object = None) -> None:
    os.kill(os.getpid(), signal.SIGINT)


def interrupt(call: Callable[[], object], how: Callable[[], None] = ctrl_c) -> None:
    """The other thread runs only if the call has released the GIL."""

    over = threading.Event()

    def once_under_way() -> None:
        wait_until(lambda: engine_threads() > 0 or over.is_set())
        # Past the set-up, so that it is the long loop that must stop.
        if not over.wait(0.3):
            how()

    user = threading.Thread(target=once_under_way)
    with pytest.raises(KeyboardInterrupt):
        user.start()
        try:
            call()
        finally:
            over.set()
    user.join()


def rbm(visible: int, hidden: int, entry: object, form: str) -> dict[str, object]:
    return {
        "weights": [[entry] * visible] * hidden,
        "visible_bias": [entry] * visible,
        "hidden_bias": [entry] * hidden,
        "form": form,
    }


DATA = np.random.default_rng(0).random((50, 30)) < 0.5
ENDLESS: dict[str, Callable[[], object]] = {
    "threshold_count": lambda: zonoset.threshold_count(10),
    "threshold_list": lambda: sum(1 for _ in zonoset.threshold_list(9)),
    "cover": lambda: zonoset.cover(6, "at-least:2", threads=1),
    "slice_search": lambda: zonoset.slice_search(12, 5, effort=1e6),
    "universal": lambda: zonoset.universal("rbm:7,16", effort=1e6),
    "most_modes": lambda: zonoset.most_modes("rbm:14,10", strong=True, effort=1e6),
    "supports": lambda: zonoset.supports("rbm:5,5"),
    "estimate": lambda: zonoset.estimate("rbm:6,5", samples=10**7),
    "farthest": lambda: zonoset.farthest("rbm:6,6", starts=10**4),
    "fit": lambda: zonoset.fit("rbm:30,30", DATA, iterations=10**9),
    "one update of a fit": lambda: zonoset.fit("rbm:30,30", DATA, steps=10**9),
    "sample": lambda: zonoset.sample(rbm(30, 30, 0.1, "additive"), 1, burn_in=10**12),
    "forecast": lambda: zonoset.forecast(
        {"question": "threshold-count", "inputs": 10}, time_limit=1e6
    ),
    "figure": lambda: zonoset.plot.learning("rbm:4,3", "parity", methods=["cd"], iterations=10**9),
    "direct evaluation": lambda: zonoset.distribution(rbm(16, 800, "7/3", "multiplicative")),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops(name: str, capfd: pytest.CaptureFixture[str]) -> None:
    interrupt(ENDLESS[name])
    assert zonoset.threshold_count(3).functions == 104
    assert capfd.readouterr() == ("", "")


def test_ctrl_c_stops_the_checker() -> None:
    point = rbm(12, 3000, "1001/1000", "multiplicative")
    del point["form"]
    claim = {"model": "rbm:12,3000", "table": {"0" * 12: "1"}, "bounds": ["0", "1"]}
    envelope = {"format": "zonoset-certificate", "version": 1, "kind": "divergence"}
    text = json.dumps(envelope | {"claim": claim, "evidence": {"rbm": point}})
    interrupt(lambda: zonoset.verify(text))


def test_the_interrupt_of_a_notebook_on_windows_stops() -> None:
    interrupt(ENDLESS["threshold_count"], _thread.interrupt_main)


def test_an_exception_in_progress_stops_the_search() -> None:
    def give_up(line: str) -> None:
        raise TimeoutError(line)

    with pytest.raises(TimeoutError, match=r"\d+ of \d+"):
        zonoset.slice_search(12, 5, effort=1e6, progress=give_up)


def test_a_list_stops_when_it_is_dropped() -> None:
    functions = zonoset.threshold_list(7)
    assert len(next(functions).weights) == 7 and engine_threads() > 0
    del functions


def test_an_interrupted_run_keeps_its_tasks_and_resumes(tmp_path: Path) -> None:
    spec = {"question": "slice-search", "dimension": 8, "planes": 3, "effort": 1e6}

    def recorded() -> set[str]:
        with pytest.raises(KeyboardInterrupt):
            zonoset.run(spec, tmp_path, progress=ctrl_c)
        (file,) = tmp_path.iterdir()
        state = json.loads(file.read_text())["state"]
        assert not state["finished"]
        return {f"{step}/{task}" for step, tasks in state["tasks"].items() for task in tasks}

    assert set() < recorded() < recorded()
