"""Robots that take task after task."""

from __future__ import annotations

import operator
import os
import threading
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._answers import Point
from ._keywords import Path
from ._notices import Error, warn


class FleetStep(NamedTuple):
    """A letter for each robot; and the numbers of the tasks that were done, and of those that cannot be reached."""

    actions: str
    done: list[int]
    dropped: list[int]


class Fleet:
    """What `Pathfinder.fleet` makes. It keeps the map as it was then."""

    def __init__(self, finder: _core.Finder, fleet: _core.Fleet) -> None:
        self._finder, self._fleet, self._lock = finder, fleet, threading.Lock()

    def add(self, cells: Point | Iterable[Point], waits: int | Iterable[int] = 0, *, robot: int | None = None) -> int:
        """Take a task: one or more points to visit in order, with the steps to stay on each. Returns its number."""
        steps = [operator.index(wait) for wait in (waits if isinstance(waits, Iterable) else [waits])]
        with self._lock:
            return self._fleet.add(self._finder, cells, steps, None if robot is None else operator.index(robot))

    def step(self, held: int | Iterable[int] = ()) -> FleetStep:
        """Give every robot's next action. Those that are `held` up only wait, and the others allow for that."""
        robots = list(held) if isinstance(held, Iterable) else [held]
        if any(isinstance(robot, (bool, np.bool_)) for robot in robots):
            raise Error("held is the numbers of robots, and no mask; pass numpy.flatnonzero(held)")
        robots = [operator.index(robot) for robot in robots]
        with self._lock:
            step = FleetStep(*self._fleet.step(self._finder, robots))
        warn(self._finder.take_news())
        return step

    def goal(self, robot: int) -> tuple[Any, ...] | None:
        """The point that a robot is making for; None if it has no task."""
        with self._lock:
            points = self._fleet.goal(self._finder, operator.index(robot))
        return None if points is None else tuple(points[0].tolist())

    def save(self, path: Path) -> None:
        """For a fleet made with `record=True`: play its run so far as .html, or show its traffic as .png or .svg."""
        with self._lock:
            self._fleet.save(self._finder, os.fsencode(path))
        warn(self._finder.take_news())

    @property
    def cells(self) -> NDArray[Any]:
        """Where the robots are, of shape (n, 2)."""
        with self._lock:
            return self._fleet.cells(self._finder)

    @property
    def headings(self) -> str:
        """The way that each faces, as a letter of "ESWN"; empty if they do not turn."""
        with self._lock:
            return self._fleet.headings()

    def _count(self, which: int) -> int:
        with self._lock:
            return self._fleet.counts()[which]

    @property
    def steps(self) -> int:
        return self._count(0)

    @property
    def tasks_done(self) -> int:
        return self._count(1)

    @property
    def tasks_open(self) -> int:
        """Those that are neither done nor dropped."""
        return self._count(2)
