"""Data frames, series, arrays and mappings as the engine's frame.

This only puts down what an object states: its names, labels and shape, and the text of each cell.
The engine reads that by the rules for a file.
"""

from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any, TypeAlias

from ._errors import InputError
from ._numbers import exact, unpacked

Frame: TypeAlias = dict[str, Any]

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def is_pandas(value: object) -> bool:
    return hasattr(value, "iloc") and hasattr(value, "index")


def has_fields(value: object) -> bool:
    """Whether it is a record array of NumPy."""
    return bool(getattr(getattr(value, "dtype", None), "names", None))


def frame(value: Any) -> Frame:
    if is_pandas(value):
        return _of_series(value) if value.ndim == 1 else _of_data_frame(value)
    if isinstance(value, Mapping):
        return _of_mapping(value)
    if has_fields(value):
        return _of_mapping({name: value[name] for name in value.dtype.names})
    if isinstance(value, AbstractSet | bytes) or not isinstance(value, Iterable):
        raise InputError(
            f"data are a list, an array, a mapping or a data frame, not a {type(value).__name__}"
        )
    return _of_array(value.toarray() if hasattr(value, "toarray") else value)


def word(row: Any, alphabet: str = _DIGITS) -> str:
    """A state such as "011" or (0, 1, 1), as a string."""
    if isinstance(row, str):
        return row
    digit = dict(enumerate(alphabet))
    try:
        return "".join(digit[entry] for entry in row)
    except (KeyError, TypeError):
        raise InputError(f'{row!r:.60} is not a state; write one as "011" or (0, 1, 1)') from None


def _text(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str | bool):
        # A line break is escaped, since in a frame it ends a cell.
        return str(cell).replace("\n", "\\n")
    if isinstance(cell, list):
        return word(cell)
    if isinstance(cell, Mapping):
        raise InputError("a cell is a number or a label, not a mapping; make a data frame of these")
    try:
        return str(exact(cell))
    except InputError:
        # A value that is no number, such as a date or an interval, may still be a level.
        return _text(str(cell))


def _cells(cells: Iterable[object]) -> str:
    return "".join(_text(cell) + "\n" for cell in cells)


def _pandas_cells(column: Any) -> str:
    codes, labels = column.factorize()
    # A missing value has the code -1, which picks the empty text at the end of the list.
    texts = [_text(label) + "\n" for label in [*unpacked(labels), None]]
    return "".join(map(texts.__getitem__, codes.tolist()))


def _is_positions(index: Any) -> bool:
    """Whether it is the index that pandas makes up where there is none."""
    is_unnamed = index.nlevels == 1 and index.name is None
    return is_unnamed and index.dtype.kind in "iu" and list(index) == list(range(len(index)))


def _with_index(index: Any, names: list[str], columns: list[Any]) -> Frame:
    levels = [index.get_level_values(at) for at in range(index.nlevels)]
    return {
        "header": [*map(_text, index.names), *names],
        "columns": [_pandas_cells(column) for column in [*levels, *columns]],
        "quoted": levels[0].inferred_type == "string",
    }


def _of_series(series: Any) -> Frame:
    index, name = series.index, _text(series.name)
    if _is_positions(index):
        is_text = series.dtype.kind in "OU"
        header = [name] if name else []
        return {"header": header, "columns": [_pandas_cells(series)], "quoted": is_text}
    # Numbers under labels are weights. Under an index of integers they may be cases instead.
    is_labelled = index.nlevels > 1 or index.dtype.kind not in "iu"
    if is_labelled and name != "proportion" and series.dtype.kind in "biuf":
        name = "count"
    return _with_index(index, [name or "0"], [series])


def _of_data_frame(table: Any) -> Frame:
    top, columns = table.columns, [column for _, column in table.items()]
    if _is_positions(top) and _is_positions(table.index):
        return {
            "header": [_text(name) for name in top],
            "shape": list(table.shape),
            "columns": [_pandas_cells(column) for column in columns],
            "quoted": bool(columns) and columns[0].dtype.kind in "OU",
        }
    found = _with_index(table.index, [_text(name) for name in top.get_level_values(-1)], columns)
    # `crosstab`, `unstack` and `pivot_table` name the variables on both sides.
    if None not in top.names and None not in table.index.names:
        found["across"] = [
            {"name": _text(name), "levels": [_text(label) for label in top.get_level_values(at)]}
            for at, name in enumerate(top.names)
        ]
    return found


def _of_mapping(mapping: Mapping[Any, Any]) -> Frame:
    keys, values = unpacked(list(mapping)), unpacked(list(mapping.values()))
    if values and all(isinstance(value, list) for value in values):
        return {"header": [_text(key) for key in keys], "columns": [_cells(v) for v in values]}
    if keys and all(isinstance(key, list) for key in keys):
        columns = _transposed(keys)
        header = [f"x{at + 1}" for at in range(len(columns))]
    else:
        header, columns = ["state"], [_cells(map(word, keys))]
    return {"header": [*header, "weight"], "columns": [*columns, _cells(values)], "quoted": True}


def _transposed(rows: Sequence[Any]) -> list[str]:
    if any(not isinstance(row, list) or len(row) != len(rows[0]) for row in rows):
        raise InputError("the rows have unequal lengths")
    return [_cells(column) for column in zip(*rows, strict=True)]


def _of_array(array: Any) -> Frame:
    # A matrix of 0s and 1s is converted in bulk, since it may have millions of entries.
    is_numeric = type(array).__name__ == "ndarray" and array.dtype.kind in "biuf"
    if is_numeric and array.ndim > 1 and array.size and ((array == 0) | (array == 1)).all():
        digits = array.reshape(len(array), -1).astype("u1") + ord("0")
        columns = ["\n".join(column.tobytes().decode()) + "\n" for column in digits.T]
        return {"shape": list(array.shape), "columns": columns}

    rows = unpacked(array)
    if not isinstance(rows, list):
        raise InputError(f"a {type(rows).__name__} is not a list or an array")
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = dict.fromkeys(name for row in rows for name in row)
        return _of_mapping({name: [row.get(name) for row in rows] for name in names})
    if not all(isinstance(row, list) for row in rows) or not rows:
        all_text = all(isinstance(row, str | list) for row in rows)
        return {"columns": [_cells(rows)], "quoted": all_text}
    shape = [len(rows), len(rows[0])]
    while all(row and all(isinstance(part, list) for part in row) for row in rows):
        shape.append(len(rows[0][0]))
        if any(len(part) != shape[-1] for row in rows for part in row):
            raise InputError("the rows have unequal lengths")
        rows = [[entry for part in row for entry in part] for row in rows]
    # A row that begins with text and ends with a number may be a state and its weight.
    is_text = [isinstance(entry, str | list) for entry in rows[0]]
    return {"shape": shape, "columns": _transposed(rows), "quoted": is_text[:1] > is_text[-1:]}
