"""Keywords. The library's tables say what they mean; here are their types, and their values as the text of a flag."""

import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._notices import Error

Path = str | os.PathLike[str]
Heading = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
Keywords = list[tuple[str, object]]

READING = frozenset(_core.keyword_names()[0])
LAYOUT = frozenset(("floors", "hex", "wrap", "link", "links", "one_way", "heights", "transform", "crs"))
_REPEATABLE = frozenset(_core.repeatable_keywords())
_POINTS = frozenset(_core.point_keywords())


class UnitOptions(TypedDict, total=False):
    radius: float
    unit_size: int
    terrain: Mapping[float | str, float | str]
    avoid: ArrayLike | str


class FieldOptions(UnitOptions, total=False):
    within: float | None
    max_cost: float | None
    goal_costs: ArrayLike


class QueryOptions(UnitOptions, total=False):
    within: float
    nearest: bool
    explain: bool
    smooth: bool
    max_expanded: int | None
    timeout: float | None
    keep_expanded: bool
    trace: bool
    heading: Heading
    goal_heading: Heading
    escape: bool
    any_order: bool
    all_goals: bool
    path_limit: int | None
    goal_costs: ArrayLike
    estimates: Path | ArrayLike
    anchor: Literal["centre", "corner"]
    in_sight: bool


class Options(QueryOptions, total=False):
    algo: str
    heuristic: str
    weight: float
    ties: Literal["deep", "fifo", "lifo", "cell"]
    order: str | Sequence[str]
    reopen: bool
    moves: int
    diagonal_cost: float
    corners: Literal["never", "one", "always"]
    turn_cost: float
    wall_margin: float
    index: Path
    jobs: int
    expected_queries: int
    step_cost: Literal["entered", "mean"]
    max_climb: float
    max_drop: float
    climb_cost: float
    cost_per: Literal["cell", "metre"]
    walk: Literal["tobler"]
    max_slope: float
    coords: Literal["rc", "xy", "world"]

    input_format: str
    legend: str | Sequence[str] | Mapping[Any, object]
    values: Literal["walls", "costs", "heights"]
    header: bool
    costs: Path | Sequence[Path]
    threshold: float
    unknown: Literal["wall", "free"]
    wall_layer: str | Sequence[str]
    wall_property: str | Sequence[str]

    floors: int
    hex: Literal["odd-r", "even-r", "odd-q", "even-q"]
    wrap: Literal["rows", "cols", "both"]
    link: str | Sequence[str]
    links: Sequence[Sequence[object] | Mapping[str, object]]
    one_way: Mapping[str, ArrayLike]
    heights: Path | ArrayLike
    transform: Iterable[float]
    crs: object


def _text(value: object) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        return repr(float(value)).removesuffix(".0")
    return os.fsdecode(value) if isinstance(value, (os.PathLike, bytes)) else str(value)


def _terrain(terrain: object) -> str:
    def cost(value: Any) -> float:
        return 0.0 if value == "wall" or float(value) != float(value) else float(value)

    try:
        pairs = dict(terrain).items()  # type: ignore[call-overload]
        return ",".join(f"{cost(own)!r}={cost(meant)!r}" for own, meant in pairs)
    except (TypeError, ValueError) as error:
        remedy = "give what some costs are to this unit, such as {5: 'wall', 3: 1}"
        raise Error(f"terrain cannot be {terrain!r:.80}; {remedy}", facts={"option": "terrain"}) from error


def _estimates(estimates: Any) -> tuple[bytes, int]:
    try:
        array = np.ma.filled(np.ma.asarray(estimates, dtype=np.float64), np.nan)
    except (TypeError, ValueError) as error:
        remedy = "give an array with a number for each cell"
        raise Error(f"estimates cannot be {estimates!r:.80}; {remedy}", facts={"option": "estimates"}) from error
    return array.tobytes(), array.shape[-1] if array.ndim > 1 else 0


def as_text(options: Mapping[str, object]) -> Keywords:
    keywords: Keywords = []
    for name, value in options.items():
        if value is None:
            continue
        if name in _POINTS:
            keywords.append((name, value))
            continue
        if name == "estimates" and not isinstance(value, (str, bytes, os.PathLike)):
            keywords.append((name, _estimates(value)))
            continue
        if name == "terrain":
            value = _terrain(value)
        if (
            name in ("order", "goal_costs", "transform")
            and isinstance(value, Iterable)
            and not isinstance(value, (str, bytes))
        ):
            value = ",".join(map(_text, value))
        if name == "costs" and isinstance(value, np.ndarray):
            raise Error("costs names files to lay over the map; combine arrays yourself, as with numpy.maximum")
        if name in _REPEATABLE and isinstance(value, Mapping):
            value = [f"{key}={'wall' if meaning in (0, np.inf) else _text(meaning)}" for key, meaning in value.items()]
        for one in value if name in _REPEATABLE and isinstance(value, (list, tuple)) else [value]:
            if one is not None:
                keywords.append((name, os.fsencode(_text(one))))
    return keywords
