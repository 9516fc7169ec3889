"""What queries give back."""

import json
import os
import pathlib
import tempfile
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Generic, Literal, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._keywords import Path
from ._notices import Error, warn

Point = ArrayLike | str
Status = Literal["found", "no_path", "start_blocked", "goal_blocked", "partial", "budget"]
Guarantee = Literal["optimal", "bounded", "none"]


class _Drawable:
    """A reply of the library's. Its arrays are made when first asked for; a pickle has them and nothing else."""

    __slots__ = ("_finder", "_reply", "_made")
    _finder: _core.Finder | None
    _reply: Any
    _made: dict[str, Any]

    def __init__(self, finder: _core.Finder, reply: _core.RouteReply | _core.FieldReply | _core.PlanReply) -> None:
        self._finder = finder
        self._reply = reply
        self._made = {}

    def _own_finder(self) -> _core.Finder:
        if self._finder is None:
            raise Error("a copy made by pickle has no map; call this where the query was asked", "misuse")
        return self._finder

    def _save(self, path: Path) -> None:
        self._own_finder().draw(self._reply, os.fsencode(path))
        warn(self._own_finder().take_news(), depth=2)

    def _repr_png_(self) -> bytes | None:
        with tempfile.TemporaryDirectory() as folder:
            picture = pathlib.Path(folder, "picture.png")
            try:
                self._save(picture)
            except Error:
                return None
            return picture.read_bytes()

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        self._finder, self._reply, self._made = None, SimpleNamespace(**state[0]), state[1]


class Answer(_Drawable):
    """One route, or why there is none.

    Each key of the command's JSON is an attribute, and is None where it does not apply. Points are in the
    pathfinder's coordinates. In Jupyter, an answer shows its picture.
    """

    __slots__ = ()
    __module__ = "gridpath"

    map: str
    rows: int
    cols: int
    walls: int
    floors: int | None
    hex: str | None
    wrap: str | None
    moves: int
    diagonal_cost: float
    corners: str
    coords: str
    turn_cost: float | None
    step_cost: str | None
    cost_per: str | None
    walk: str | None
    algo: str
    heuristic: str | None
    weight: float | None
    ties: str | None
    order: str | None
    start: tuple[Any, ...]
    goal: tuple[Any, ...]
    bound: float | None
    length_m: float | None
    waypoints_length_m: float | None
    steps: int | None
    turns: int | None
    link_steps: list[int] | None
    escape_steps: int | None
    via_order: list[int] | None
    goal_order: list[int] | None
    unreachable: NDArray[Any] | None
    expanded: int
    generated: int
    max_open: int
    reopened: int | None
    prepare_us: float
    search_us: float
    warnings: list[str]
    waypoints: NDArray[Any] | None
    waypoints_cost: float | None
    breach: NDArray[Any] | None
    breach_is_fewest: bool | None
    breach_ignores_radius: bool | None
    blocked_by: list[str] | None
    corners_always_would_do: bool | None
    max_radius: float | None
    optimal_cost: float | None
    excess: float | None
    excess_cause: str | None
    trace: list[dict[str, Any]] | None
    admissible: bool | None
    consistent: bool | None
    overestimated: NDArray[Any] | None

    @property
    def status(self) -> Status:
        """Whether the goal was reached, and why not. With "partial" and "budget" the path may end short."""
        return cast(Status, self._reply.status)

    @property
    def found(self) -> bool:
        """Whether the status is "found". An answer is true just when this is."""
        return self.status == "found"

    @property
    def guarantee(self) -> Guarantee:
        """Whether the cost is the least possible, at most `bound` times that, or unknown."""
        return cast(Guarantee, self._reply.guarantee)

    @property
    def cost(self) -> float:
        """The sum of each step's length times its ground's cost, and all else paid. Infinite without a route."""
        return float(self._reply.cost)

    @property
    def length(self) -> float:
        """In steps north or south, whatever the terrain."""
        return float(self._reply.length)

    @property
    def path(self) -> NDArray[Any]:
        """Every point from the start to the end, of shape (n, 2), or (n, 3) with floors. Empty without a route."""
        if "path" not in self._made:
            self._made["path"] = self._own_finder().path(self._reply)
        path: NDArray[Any] = self._made["path"]
        return path

    @property
    def expanded_cells(self) -> NDArray[Any]:
        """With `keep_expanded=True`, the points in the order of their expansion, of shape (n, 2)."""
        if "expanded_cells" not in self._made:
            self._made["expanded_cells"] = self._own_finder().expanded_cells(self._reply)
        cells: NDArray[Any] = self._made["expanded_cells"]
        return cells

    @property
    def stats(self) -> dict[str, Any]:
        """The JSON that the command prints, without the path."""
        if "stats" not in self._made:
            self._made["stats"] = json.loads(self._own_finder().stats(self._reply))
        stats: dict[str, Any] = self._made["stats"]
        return stats

    def save(self, path: Path) -> None:
        """Draw the search as a .png or an .svg, or play it as .html or .gif; or write the route as .geojson."""
        if os.fsdecode(path).lower().endswith(".geojson"):
            pathlib.Path(os.fsdecode(path)).write_text(self._own_finder().geojson(self._reply), encoding="utf-8")
        else:
            self._save(path)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The route as a GeoJSON feature, for Shapely and GeoPandas."""
        feature: dict[str, Any] = json.loads(self._own_finder().geojson(self._reply))["features"][0]
        return feature

    def overlay(self) -> str:
        """The search as text, a character for each cell."""
        return self._own_finder().overlay(self._reply)

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        route = "" if self.steps is None else f", {self.guarantee}, cost {self.cost:.6g}, {self.steps} steps"
        return f"<Answer {self.start} to {self.goal}: {self.status}{route}, {self.expanded} expanded by {self.algo}>"

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        plain, made = ("status", "guarantee", "cost", "length"), ("path", "expanded_cells", "stats")
        return {name: getattr(self, name) for name in plain}, {name: getattr(self, name) for name in made}


def _statistic(key: str) -> property:
    def read(answer: Answer) -> object:
        value = answer.stats.get(key)
        kind = float if answer.stats["coords"] == "world" else int
        if key == "waypoints" and answer.stats["algo"].startswith("taut"):
            kind = float
        if key in ("start", "goal"):
            return tuple(map(kind, answer.stats[key]))
        if value is not None and key in ("waypoints", "breach", "unreachable", "overestimated"):
            return np.array(value, kind).reshape(-1, len(answer.stats["start"]))
        return value

    return property(read, doc=f'The key "{key}" of the command\'s JSON.')


for _key in Answer.__annotations__:
    setattr(Answer, _key, _statistic(_key))


@dataclass(frozen=True)
class Judgement:
    """What `Pathfinder.judge` makes of a route: the keys of `gridpath check --json`. It is true if that is legal."""

    __module__ = "gridpath"

    legal: bool
    illegal_step: int | None
    fault: str | None
    cost: float | None
    optimal_cost: float | None
    excess: float | None

    def __bool__(self) -> bool:
        return self.legal


class Field(_Drawable):
    """Every cell's cost and next step. Its arrays have the map's shape, whatever the coordinates of points."""

    __slots__ = ()
    __module__ = "gridpath"

    @property
    def cost(self) -> NDArray[np.float64]:
        """To the nearest goal, or from the nearest of `from_`. Infinite on walls and where there is no route."""
        if "cost" not in self._made:
            self._made["cost"] = self._own_finder().field_costs(self._reply)
        cost: NDArray[np.float64] = self._made["cost"]
        return cost

    @property
    def next(self) -> NDArray[np.int32]:
        """Along a last axis, the index of the cell to step to, toward a goal or back toward `from_`; -1 for none."""
        if "next" not in self._made:
            self._made["next"] = self._own_finder().field_steps(self._reply)
        steps: NDArray[np.int32] = self._made["next"]
        return steps

    @property
    def goal(self) -> NDArray[np.int32]:
        """The index of the goal that each cell leads to, or of its point of `from_`; -1 for none."""
        if "goal" not in self._made:
            self._made["goal"] = self._own_finder().field_goals(self._reply)
        goals: NDArray[np.int32] = self._made["goal"]
        return goals

    @property
    def reached(self) -> int:
        """How many cells have a cost."""
        return int(self._reply.reached)

    @property
    def cells(self) -> dict[tuple[Any, ...], float]:
        """Each point that has a cost, with that cost, in time that goes with their number: a unit's range, for one."""
        if "cells" not in self._made:
            points, costs = self._own_finder().field_cells(self._reply)
            self._made["cells"] = dict(zip(map(tuple, points.tolist()), costs))
        cells: dict[tuple[Any, ...], float] = self._made["cells"]
        return cells

    def step(self, point: Point) -> tuple[Any, ...] | None:
        """The point to step to from this one, or None. Unlike `next`, it makes no array of the whole map."""
        return self._own_finder().step(self._reply, point)

    def path(self, point: Point) -> NDArray[Any]:
        """The route from a point to its goal, or to it from `from_`, of shape (n, 2). It has no rows without one."""
        return self._own_finder().follow(self._reply, point)

    def save(self, path: Path) -> None:
        """Write a heat map as .png or .svg, arrows as .txt, or the costs as .csv, .json, .npy, .asc or .tif."""
        self._save(path)

    def __repr__(self) -> str:
        shape = self.cost.shape if self._finder is None else self._finder.shape
        return f"<Field {'x'.join(map(str, shape))}: {self.reached} cells reached>"

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"reached": self.reached}, {"cost": self.cost, "next": self.next, "goal": self.goal}


Result = TypeVar("Result", Answer, Field)


class Search(Generic[Result]):
    """A search that is spread over many calls, and keeps its work through edits."""

    __module__ = "gridpath"

    def __init__(self, finder: _core.Finder, begun: _core.BegunRoute | _core.BegunField, kind: type[Result]) -> None:
        self._finder = finder
        self._begun = begun
        self._kind: type[Result] = kind

    def advance(self, milliseconds: float) -> Result | None:
        """Work for about this long. None until there is a result, which is true of the map as it is now.

        Ask `is None`, as an answer that says "no route" is false too. A later call mends the result after any edits.
        """
        reply = self._finder.advance(self._begun, milliseconds)
        if reply is None:
            return None
        warn(self._finder.take_news())
        return self._kind(self._finder, reply)
