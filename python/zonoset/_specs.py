"""Questions as data, and searches that resume and divide into shards."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias, Unpack

from . import _engine, _inputs, answers
from ._answer import Answer
from ._engine import FilePath, Options
from ._errors import InputError
from ._frames import is_pandas

Spec: TypeAlias = FilePath | Mapping[str, Any]
"""The path of a TOML file, or a mapping with the same keys."""

ANSWERS = answers._OF_QUESTION


def run(
    spec: Spec,
    out: FilePath | None = None,
    *,
    shard: tuple[int, int] | None = None,
    name: str | None = None,
    **options: Unpack[Options],
) -> Any:
    """Answers the question in a spec, with the `Answer` that its own function would give.

    Args:
        spec: The path of a TOML file, or a mapping with the same keys.
        out: A folder for the files of `zonoset run`. The search then keeps a checkpoint there, so
            after Ctrl-C or a time limit the same call resumes it. An earlier answer that is better,
            or to another question, moves to `out/kept`, with a warning that says so.
        shard: (I, N) does just part I of N, counted from 0. `merge` then gives the answer.
        name: What the files' names begin with. The default is the spec's own, or "question".

    >>> run({"question": "threshold-count", "inputs": 4}).functions
    1882
    """
    question = _question(spec)
    if out is None:
        if shard is not None or name is not None:
            raise InputError("`shard` and `name` need a folder: give `out`")
        return _answer(_engine.call({"answer": question}, options))
    request = {
        "question": question,
        "folder": os.fspath(out),
        "name": name or ("question" if isinstance(spec, Mapping) else Path(spec).stem),
        "seed": options.get("seed", 0),
        "shard": None if shard is None else _shard(shard),
    }
    reply = _engine.call({"run": request}, options)
    return _answer(reply) if shard is None else answers.Shard._of_reply(reply)


def merge(folder: FilePath, **options: Unpack[Options]) -> Any:
    """Gives the `Answer` of the shards in a folder, and writes the files of a single run.

    The seed is that of the shards.

    Raises:
        InputError: If a shard is missing, unfinished, damaged or of another search.
    """
    return _answer(_engine.call({"merge": os.fspath(folder)}, options))


def forecast(spec: Spec, **options: Unpack[Options]) -> answers.Forecast:
    """Predicts the core-hours of a search, as `--estimate` does, from a sample of its tasks.

    It samples for up to the time limit, or 20 s.

    >>> forecast({"question": "threshold-count", "inputs": 7}).core_hours < 1
    True
    """
    return answers.Forecast._of_reply(_engine.call({"forecast": _question(spec)}, options))


def _question(spec: Spec) -> Any:
    if not isinstance(spec, Mapping):
        return os.fspath(spec)
    return {
        key: _inputs.source(value) if is_pandas(value) or isinstance(value, os.PathLike) else value
        for key, value in spec.items()
    }


def _shard(shard: object) -> str:
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise InputError(f"a shard is a pair (I, N), such as (0, 64); not {shard!r}")
    return f"{shard[0]}/{shard[1]}"


def _answer(reply: Mapping[str, Any]) -> Answer:
    for note in reply.get("kept", []):
        warnings.warn(note, stacklevel=3)
    if reply["question"] in ("supports", "faces") and reply["has_set"]:
        return answers.Support._of_reply(reply)
    return ANSWERS[reply["question"]]._of_reply(reply)
