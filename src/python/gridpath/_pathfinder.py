"""The ways to ask."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answers import Answer, Field, Judgement, Point, Search
from ._fleet import Fleet
from ._keywords import LAYOUT, READING, FieldOptions, Keywords, Options, Path, QueryOptions, UnitOptions, as_text
from ._layout import as_json, link_of, with_layout
from ._maps import as_npy, map_of, map_of_file, reading_of
from ._notices import Error, warn
from ._plans import Plan

if TYPE_CHECKING:
    from typing_extensions import Unpack

Points = Point | Iterable[Point]
Goals = Points | Mapping[Any, float]
Cells = ArrayLike | Sequence[str]
_OF_MAP = READING | LAYOUT


class Pathfinder:
    """Answers queries on one map, from any number of threads, and takes edits.

    `cells` is a two-dimensional array or nested list of the costs of entering each cell, in which 0, False, inf, NaN
    and masked cells are walls; or a list of strings, such as ["S.#", "..G"]; or another pathfinder, whose map and
    options are taken as they are now. The cells are copied.

    The options are the command's flags: `moves=4`, `algo="astar"`, `radius=2`, `coords="xy"`, `legend={"~": 5}` and
    so on. Those of a query, such as `nearest=True`, become its defaults.

    A world is described by `hex`, `wrap`, `heights` (an array or a file), `links=[(from, to, cost, both)]`,
    `one_way={"right": [points]}`, and `floors=3` for an array of three grids, on which points are (floor, row, col).
    `transform` and `crs` place an array as rasterio does.
    """

    __slots__ = ("_finder", "_options", "__weakref__")
    __module__ = "gridpath"

    def __init__(self, cells: Cells | Pathfinder, **options: Unpack[Options]) -> None:
        self._take(cells, options)
        warn(self._finder.take_news())

    def _take(self, cells: Cells | Pathfinder, options: Mapping[str, object]) -> None:
        if not isinstance(cells, Pathfinder):
            return self._open(map_of(cells, options), options)
        for name in reading_of(options):
            raise Error(f"{name} is for reading a map, and this one has been read; give it to load() instead")
        options = {**cells._options, **options}
        self._open(with_layout(cells._finder.map(), options), options)

    def _open(self, cells: _core.Map, options: Mapping[str, object]) -> None:
        self._options: dict[str, object] = {name: value for name, value in options.items() if name not in _OF_MAP}
        self._finder = _core.Finder(cells, as_text(self._options))

    def route(
        self,
        start: Point | None = None,
        goal: Goals | None = None,
        *,
        via: Points | None = None,
        picture: Path | None = None,
        **options: Unpack[QueryOptions],
    ) -> Answer:
        """Find a route. "No route" is an answer too.

        A point is (row, col), unless `coords` says otherwise, or the name of an object in a Tiled map. Without
        `start` or `goal`, the map's own marks count. Of several goals, the cheapest to reach wins, and `{point: cost}`
        adds a cost to each. `via` lists points to pass in order, or with `any_order=True` in the cheapest. `radius`,
        `unit_size`, `terrain={5: "wall"}` and the points to `avoid` are for this query alone. `timeout` is in
        milliseconds. `picture` is a file for `Answer.save`. The start or the goal may be an area: a boolean mask.
        """
        finder = self._finder
        is_plain = not options and via is None and type(goal) is tuple
        reply = finder.route(start, goal, None if is_plain else _with_costs_of(goal, {"via": via, **options}))
        if finder.has_news:
            warn(finder.take_news())
        answer = Answer(finder, reply)
        if picture is not None:
            answer._save(picture)
        return answer

    def routes(
        self,
        starts: Points,
        goals: Points,
        *,
        jobs: int | None = None,
        via: Points | None = None,
        **options: Unpack[QueryOptions],
    ) -> list[Answer]:
        """Find a route from each start to its goal, on every core or on `jobs` threads. One point may serve for all."""
        if isinstance(goals, Mapping):
            raise Error("each of these routes has one goal, which needs no cost; give a list of points")
        replies = self._finder.routes(starts, goals, as_text({"via": via, **options}), as_text({"jobs": jobs}))
        warn(self._finder.take_news())
        return [Answer(self._finder, reply) for reply in replies]

    def field(
        self,
        goals: Goals | None = None,
        *,
        from_: Goals | None = None,
        **options: Unpack[FieldOptions],
    ) -> Field:
        """Give every cell its cost to the nearest goal, or outward from the nearest of `from_`, up to `max_cost`.

        `{point: cost}` gives each a cost to begin with. A field that was asked for lately is repaired, not made anew.
        """
        reply = self._finder.field(_field_keywords(goals, from_, options))
        warn(self._finder.take_news())
        return Field(self._finder, reply)

    def begin(
        self,
        start: Point | None = None,
        goal: Goals | None = None,
        *,
        via: Points | None = None,
        **options: Unpack[QueryOptions],
    ) -> Search[Answer]:
        """As `route`, but leave all the work to `Search.advance`."""
        begun = self._finder.begin(start, goal, _with_costs_of(goal, {"via": via, **options}))
        return Search(self._finder, begun, Answer)

    def begin_field(
        self, goals: Goals | None = None, *, from_: Goals | None = None, **options: Unpack[FieldOptions]
    ) -> Search[Field]:
        """As `field`, but leave all the work to `Search.advance`."""
        return Search(self._finder, self._finder.begin_field(_field_keywords(goals, from_, options)), Field)

    def matrix(
        self,
        sources: Points | None = None,
        targets: Points | None = None,
        *,
        zones: Path | ArrayLike | None = None,
        **unit: Unpack[UnitOptions],
    ) -> NDArray[np.float64]:
        """The least cost from each source to each target, or to each source; inf where there is no route.

        Any of them may be an area: a boolean mask. Or give `zones`, a raster's path or an array, in which each value
        is an area, from the lowest to the highest, and NaN and masked cells are none.
        """
        if (sources is None) == (zones is None) or (zones is not None and targets is not None):
            raise Error("a matrix is between sources and targets, or between zones; give one or the other")
        if isinstance(zones, (str, os.PathLike)):
            costs = self._finder.matrix_of_zones(os.fsencode(zones), None, as_text(unit))
        elif zones is not None:
            costs = self._finder.matrix_of_zones(b"<zones>", as_npy(zones), as_text(unit))
        else:
            sources, targets = (list(ends) if isinstance(ends, Iterator) else ends for ends in (sources, targets))
            if _has_areas(sources) or _has_areas(targets):
                costs = self._finder.matrix_of_areas(sources, sources if targets is None else targets, as_text(unit))
            else:
                costs = self._finder.matrix([("sources", sources), *as_text({"targets": targets, **unit})])
        warn(self._finder.take_news())
        return costs

    def agents(
        self,
        starts: Points,
        goals: Points,
        *,
        algo: Literal["lacam", "cbs"] = "lacam",
        time_limit: float = 0,
        seed: int = 0,
        **unit: Unpack[UnitOptions],
    ) -> Plan:
        """Move an agent from each start to its goal, so that no two share a cell or swap cells.

        In a time step each waits or moves to a cell that shares a side. "lacam" goes on improving its first plan for
        `time_limit` seconds, or until Ctrl-C; "cbs" finds the best plan for a small team.
        """
        keywords = as_text({"algo": algo, "time_limit": time_limit, "seed": seed, **unit})
        reply = self._finder.agents(starts, goals, keywords)
        warn(self._finder.take_news())
        return Plan(self._finder, reply)

    def fleet(
        self,
        starts: Points,
        *,
        turning: bool = False,
        assign: Literal["nearest", "fixed"] = "nearest",
        step_time: float = 0,
        seed: int = 0,
        record: bool = False,
        avoid: Points | None = None,
        terrain: Mapping[float, float | str] | None = None,
    ) -> Fleet:
        """Robots that take task after task, and never collide. Each step is improved for `step_time` milliseconds."""
        unit = {name: value for name, value in [("avoid", avoid), ("terrain", terrain)] if value is not None}
        keywords = as_text({"turning": turning, "assign": assign, "step_time": step_time, "seed": seed, **unit})
        return Fleet(self._finder, _core.Fleet(self._finder, starts, bool(record), keywords))

    def judge(
        self,
        path: Iterable[Point] | None,
        start: Point | None = None,
        goal: Goals | None = None,
        *,
        via: Points | None = None,
        any_angle: bool = False,
        **options: Unpack[QueryOptions],
    ) -> Judgement:
        """Walk a route of your own, and hold it against the cheapest. An empty one, or None, says "no route".

        Without `start` or `goal`, the map's marks count, or else the path's own ends. With `any_angle`, the points are
        waypoints, and are held against the shortest line.
        """
        keywords = _with_costs_of(goal, {"via": via, **options})
        keys = json.loads(self._finder.judge(path, start, goal, keywords, bool(any_angle)))
        warn(self._finder.take_news())
        return Judgement(**{key: keys[key] for key in Judgement.__annotations__})

    def sight(self, from_: Point, range: float | None = None) -> NDArray[Any]:
        """The points of the open cells whose centres can be seen from this one's, within `range`, of shape (n, 2)."""
        cells = self._finder.sight(from_, np.inf if range is None else float(range))
        warn(self._finder.take_news())
        return cells

    def set(self, cell: Points, cost: ArrayLike) -> None:
        """Change a cell's cost, or several cells', all or none. 0, False, inf and NaN are walls."""
        self._finder.set(cell, _as_costs(cost))

    def set_link(self, from_: Point, to: Point, cost: float | str = 1, *, both: bool = False) -> None:
        """Give a cost to the link that leads this way, or add one. inf or "wall" shuts it, and 0 makes it free."""
        self._finder.set_links(as_json([link_of((from_, to, cost, both))]))

    def prepare(self) -> None:
        """Do now what the next query would have to do first."""
        self._finder.prepare()

    def cell_at(self, point: Point) -> tuple[int, ...]:
        """The row and column of a point, after any floor, with which to index `costs` or a field."""
        return self._finder.cell_at(point)

    def save(self, path: Path, format: str = "") -> None:
        """Write the map as it is now, in the format that is named or else that of the path's extension."""
        warn(self._finder.map().save(os.fsencode(path), format))

    @property
    def shape(self) -> tuple[int, ...]:
        """Rows and columns, after the floors if there are several."""
        return self._finder.shape

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only copy of every cell's cost as it is now, with 0 for a wall."""
        costs = self._finder.map().costs().reshape(self.shape)
        costs.flags.writeable = False
        return costs

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"<Pathfinder {'x'.join(map(str, self.shape))}{options}>"

    def __getstate__(self) -> tuple[Any, ...]:
        cells = self._finder.map()
        return cells.costs(), cells.setting(), self._options, cells.world(), cells.ground()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        costs, setting, options, *world = state
        self._open(_core.Map.of_array(costs, setting, *world), options)


def _has_areas(ends: object) -> bool:
    each = [ends] if isinstance(ends, np.ndarray) or not isinstance(ends, Iterable) else ends
    return any(isinstance(one, np.ndarray) and one.dtype == bool for one in each)


def _with_costs_of(goals: object, options: Mapping[str, object]) -> Keywords:
    if not isinstance(goals, Mapping):
        return as_text(options)
    if options.get("goal_costs") is not None:
        raise Error("the goals have their costs already; leave out goal_costs", facts={"option": "goal_costs"})
    return as_text({**options, "goal_costs": goals.values()})


def _field_keywords(goals: object, from_: object, options: Mapping[str, object]) -> Keywords:
    return _with_costs_of(from_ if goals is None else goals, {"goal": goals, "from": from_, **options})


def _as_costs(costs: ArrayLike) -> NDArray[np.float64]:
    if isinstance(costs, (int, float)):
        return np.array([costs], np.float64)
    array = np.ma.filled(np.asanyarray(costs), 0)
    if array.dtype.kind not in "biuf":
        raise Error(f"a cost cannot be {costs!r}; give a positive number, or 0 for a wall")
    return np.require(array, np.float64, ("C", "A"))


def load(path: Path, **options: Unpack[Options]) -> Pathfinder:
    """Read a map in any of the command's formats, and return its pathfinder.

    With `coords="world"`, points and distances are in a ROS map's metres, a Tiled map's pixels or a raster's own unit.
    """
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise Error(f"load() takes a file's path, and not this {type(path).__name__}; for cells, call Pathfinder()")
    finder = Pathfinder.__new__(Pathfinder)
    finder._open(map_of_file(os.fsencode(path), options), options)
    warn(finder._finder.take_news())
    return finder


def route(
    cells: Cells | Pathfinder,
    start: Point | None = None,
    goal: Goals | None = None,
    *,
    via: Points | None = None,
    picture: Path | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Find one route: `Pathfinder(cells, **options).route(start, goal, via=via, picture=picture)`.

    For more queries on one map, keeping the pathfinder is quicker.
    """
    once = Pathfinder.__new__(Pathfinder)
    once._take(cells, options)
    finder = once._finder
    try:
        reply = finder.route(start, goal, _with_costs_of(goal, {"via": via}))
    finally:
        warn(finder.take_news())
    answer = Answer(finder, reply)
    if picture is not None:
        answer._save(picture)
    finder.retire()
    return answer
