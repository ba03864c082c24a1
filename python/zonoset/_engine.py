"""Calls to the engine, which works on threads of its own while Python waits here."""

import json
import math
import os
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from typing import Any, TypeAlias, TypedDict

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
