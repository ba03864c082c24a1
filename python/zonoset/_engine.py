"""Calls to the engine, which works on threads of its own while Python waits here."""

import json
import math
import os
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from typing import Any, TypeAlias, TypedDict, cast

from . import _native
from ._errors import InputError
from ._numbers import for_json

FilePath: TypeAlias = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The keywords that every question takes.

    Attributes:
        seed: Fixes samples and random starts, and can change the witness. The default is 0.
        threads: The default is one for each core. The answer does not depend on it.
        time_limit: Seconds after which a search ends as `unknown`, or with its best so far.
        progress: Is called now and then, on the caller's thread, with a line of progress.
    """

    seed: int
    threads: int | None
    time_limit: float | None
    progress: Callable[[str], object] | None


class Layout(TypedDict, total=False):
    columns: Iterable[str | int] | None
    count: str | int | None
    across: str | None
    header: bool | None
    drop_missing: bool


class Reading(Layout, total=False):
    """The keywords that say how to read data, where the data do not say enough themselves.

    Attributes:
        columns: The variables, in this order. The others are summed out.
        count: The column of weights.
        across: The name of a variable whose levels head the last columns, as in a cross-table.
        header: Whether the first row of a text file is a header.
        observations: Each row is one case, even if there are 2ⁿ numbers.
        drop_missing: Drop the rows in which a value is missing. `read.dropped` counts them.
    """

    observations: bool


class DataOptions(Options, Reading, total=False):
    """The keywords of a question about data."""


def parted(options: DataOptions) -> tuple[Options, Reading]:
    """The keywords for the engine, and those for reading."""
    reading = {key: value for key, value in options.items() if key in Reading.__annotations__}
    others = {key: value for key, value in options.items() if key not in reading}
    return cast(Options, others), cast(Reading, reading)


def reading_keys(options: Mapping[str, Any]) -> dict[str, object]:
    """The keywords of `Reading` among the options, as a spec has them."""
    keys = {key: options[key] for key in Reading.__annotations__ if options.get(key) is not None}
    if isinstance(columns := keys.get("columns"), str):
        columns = columns.split(",")
    if columns is not None:
        keys["columns"] = [str(name).strip() for name in columns]
    if "count" in keys:
        keys["count"] = str(keys["count"])
    # False is the default of every switch but `header`, where it says that there is no header.
    return {key: value for key, value in keys.items() if value is not False or key == "header"}


def replies(request: Mapping[str, object], options: Options) -> Generator[Any, None, None]:
    """The engine's replies. Any exception, Ctrl-C among them, stops its work."""
    progress = options.get("progress")
    task = _native.Task(_order(request, options))
    try:
        while True:
            try:
                reply = task.poll()
            except StopIteration:
                return
            if progress and (line := task.progress()):
                progress(line)
            if reply is not None:
                yield json.loads(reply)
    finally:
        task.stop()


def call(request: Mapping[str, object], options: Options | None = None) -> Any:
    """The reply to a request that has just one."""
    with closing(replies(request, options or {})) as stream:
        return next(stream)


def write(path: FilePath, text: str) -> None:
    """Writes a file whole or not at all."""
    call({"write": [os.fspath(path), text]})


def _order(request: Mapping[str, object], options: Options) -> str:
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    order = {**options, "request": request, "progress": None}
    if options.get("time_limit") == math.inf:
        del order["time_limit"]
    try:
        return json.dumps(order, default=for_json, allow_nan=False)
    except ValueError as cause:
        raise InputError(str(cause)) from None
