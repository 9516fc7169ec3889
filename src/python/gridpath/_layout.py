"""The keywords that describe a world, as the JSON that the library reads."""

import json
import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from ._keywords import LAYOUT
from ._notices import Error


def is_layout(name: str, value: object) -> bool:
    """A file of heights is for the readers."""
    return name in LAYOUT and not (name == "heights" and isinstance(value, (str, bytes, os.PathLike)))


def placement_of(options: Mapping[str, Any]) -> dict[str, object]:
    """From an Affine or six numbers, and from rasterio's or pyproj's CRS, a code or text."""
    transform, crs = options.get("transform"), options.get("crs")
    if transform is not None:
        try:
            transform = [
                float(number) for number in (transform.split(",") if isinstance(transform, str) else transform)
            ]
        except (TypeError, ValueError) as error:
            raise Error(f"transform cannot be {transform!r:.80}; give an Affine, or its six numbers") from error
    crs = getattr(crs, "to_wkt", lambda: crs)()
    return {name: value for name, value in (("transform", transform), ("crs", crs and str(crs))) if value}


def link_of(link: Any) -> object:
    """From a mapping, or from (from, to), (from, to, cost) or (from, to, cost, both)."""
    if isinstance(link, (tuple, list, np.ndarray)) and 2 <= len(link) <= 4:
        link = dict(zip(("from", "to", "cost", "both"), link))
    if not isinstance(link, Mapping):
        raise Error(f"a link cannot be {link!r}; give its two ends and, if you like, a cost: ((0, 1), (5, 6), 2)")
    cost = link.get("cost", 1)
    return {**link, "cost": "wall" if cost is False or (isinstance(cost, float) and cost == math.inf) else cost}


def as_json(value: object) -> str:
    def plain(other: Any) -> object:
        return other.tolist() if isinstance(other, (np.ndarray, np.generic)) else repr(other)

    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Error(f"{value!r:.80} cannot describe a world; give finite numbers, and text for keys") from error


def with_layout(cells: _core.Map, options: Mapping[str, Any]) -> _core.Map:
    layout = {name: value for name, value in options.items() if is_layout(name, value) and value is not None}
    if not layout:
        return cells
    layout = {**{name: layout[name] for name in layout.keys() - {"transform", "crs"}}, **placement_of(options)}
    texts = layout.pop("link", [])
    texts = [texts] if isinstance(texts, str) else texts
    if not isinstance(texts, (list, tuple)) or not all(isinstance(text, str) for text in texts):
        raise Error("link takes the flag's text, such as '0,1:5,6'; for points, give links=[((0, 1), (5, 6))]")
    if isinstance(layout.get("links"), (tuple, list, np.ndarray)):
        layout["links"] = [link_of(link) for link in layout["links"]]
    heights = _as_heights(layout.pop("heights"), cells.shape) if "heights" in layout else None
    return cells.with_layout(as_json(layout), list(texts), heights, options.get("coords") or "rc")


def _as_heights(given: object, shape: tuple[int, int]) -> bytes:
    try:
        heights = np.ma.filled(np.ma.asarray(given, np.float64), np.nan)
    except (TypeError, ValueError) as error:
        raise Error("heights is no grid of numbers; give an array like the map's, or a file's path") from error
    if heights.ndim not in (2, 3) or heights.shape[-1] != shape[1] or heights.size != math.prod(shape):
        remedy = "give one number for each cell"
        raise Error(f"heights has the shape {heights.shape}, but the map has {shape}; {remedy}", "bad_map")
    return bytes(heights.tobytes())
