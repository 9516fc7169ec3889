"""Arrays, lists and text as the library's maps."""

import io
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._keywords import READING, as_text
from ._layout import is_layout, placement_of, with_layout
from ._notices import Error

_READ_AS_THEY_ARE = [np.dtype(name) for name in ("float64", "float32", "bool", "uint8", "int64", "int32")]


def reading_of(options: Mapping[str, object]) -> dict[str, object]:
    given = {name: value for name, value in options.items() if name in READING and value is not None}
    return {name: value for name, value in given.items() if not is_layout(name, value)}


def map_of(cells: object, options: Mapping[str, object]) -> _core.Map:
    reading = reading_of(options)
    # Layers that are files need to know where the map lies.
    if reading.keys() & {"costs", "heights"}:
        reading.update(placement_of(options))
    return with_layout(_bare_map_of(cells, reading, options.get("floors")), options)


def map_of_file(path: bytes, options: Mapping[str, object]) -> _core.Map:
    cells = _core.Map.of_file(path, as_text({**reading_of(options), **placement_of(options)}))
    return with_layout(cells, {**options, "transform": None, "crs": None})


def as_npy(array: object) -> bytes:
    """With NaN for masked cells."""
    grid = _as_grid(_as_array(array))
    if np.ma.is_masked(grid):
        grid = np.ma.filled(grid if grid.dtype.kind == "f" else grid.astype(np.float64), np.nan)
    file = io.BytesIO()
    np.save(file, np.asarray(grid))
    return file.getvalue()


def _bare_map_of(cells: object, reading: dict[str, object], floors: object) -> _core.Map:
    if isinstance(cells, os.PathLike) or (isinstance(cells, str) and "\n" not in cells):
        raise Error("a map is an array or a list of rows; to read a file, call gridpath.load(path)")
    array = _as_array(cells.splitlines() if isinstance(cells, str) else cells)
    holds_rows = array.dtype.kind == "U" and array.ndim == 2 and (np.char.str_len(array) != 1).any()
    if floors is not None and (array.ndim == 3 or holds_rows):
        if floors != len(array) or isinstance(floors, bool):
            raise Error(f"floors cannot be {floors!r}, as the array has {len(array)}; give that number")
        array = array.reshape(array.shape[0] * array.shape[1], *array.shape[2:])
    if array.dtype.kind == "U":
        return _core.Map.of_bytes("<text>", _as_lines(array).encode(errors="surrogateescape"), as_text(reading))
    array = _as_grid(array)
    if reading:
        return _read_as_npy(array, reading)
    costs = np.ma.filled(array, 0)
    made = _core.Map.of_array(costs if costs.dtype in _READ_AS_THEY_ARE else costs.astype(np.float64))
    cheapest, dearest = made.cost_range()
    if cheapest < min(1, dearest / 100):
        _refuse_flats(array, cheapest)
    return made


def _refuse_flats(array: NDArray[Any], cheapest: float) -> None:
    """Where costs run down to nearly 0, as slopes do, a 0 is more likely the cheapest ground than a wall."""
    low = np.ma.compressed(array[array < 30 * cheapest])
    if (low == 0).any() and len(np.unique(low[low > 0])) >= 8:
        cause = f"the costs run down to {cheapest:.2g}, so their zeros may be flat ground, but 0 is a wall"
        raise Error(f'{cause}; add a cost for distance, as in 1 + array, or pass values="costs"', "ambiguous_map")


def _as_array(cells: object) -> NDArray[Any]:
    try:
        has_masks = isinstance(cells, (list, tuple)) and any(map(np.ma.isMaskedArray, cells))
        array: NDArray[Any] = np.ma.array(cells) if has_masks else np.asanyarray(cells)
        if array.dtype.kind == "S" or (array.dtype.kind == "O" and all(isinstance(one, str) for one in array.flat)):
            return array.astype(str)
        return array.astype(np.float64) if array.dtype.kind == "O" else array
    except (TypeError, ValueError) as error:
        remedy = "give a dense array, or rows of equal length with a number in every cell"
        raise Error(f"this {type(cells).__name__} is no grid of numbers; {remedy}", "bad_map") from error


def _as_lines(array: NDArray[np.str_]) -> str:
    if array.ndim == 1:
        return "".join(row.removesuffix("\n") + "\n" for row in array.tolist())
    if np.char.isdigit(array).all():
        raise Error("the cells are numbers written as text; convert them, as with numpy.array(cells, float)", "bad_map")
    if array.ndim == 2 and (np.char.str_len(array) == 1).all():
        return "".join("".join(row) + "\n" for row in array.tolist())
    raise Error("a cell of text is not one character; give numbers, or a string for each row", "bad_map")


def _as_grid(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind not in "biuf":
        raise Error(f"the array holds {array.dtype}; give real numbers or booleans", "bad_map")
    # An image of one channel, or a raster of one band, is still a grid.
    if array.ndim == 3 and 1 in (array.shape[0], array.shape[2]):
        array = array[:, :, 0] if array.shape[2] == 1 else array[0]
    if array.ndim != 2:
        pick = f"pick one band or channel, as in array[:, :, 0], or pass floors={len(array) if array.ndim else 0}"
        remedy = pick if array.ndim > 2 else "give a list of rows"
        raise Error(f"the array has the shape {array.shape}, and a map has rows and columns; {remedy}", "bad_map")
    _core.check_map_size(*array.shape)
    return array


def _read_as_npy(array: NDArray[Any], reading: dict[str, object]) -> _core.Map:
    """The reading options mean what they do for a file, but an array's costs and walls are never guessed at."""
    reading.setdefault("values", "costs")
    has_nans = array.dtype.kind == "f" or np.ma.is_masked(array)
    walls = as_text({"legend": "nan=wall,inf=wall"}) if has_nans else []
    return _core.Map.of_bytes("<array>", as_npy(array), walls + as_text(reading))
