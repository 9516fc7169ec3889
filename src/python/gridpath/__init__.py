"""Fast, honest pathfinding on grids.

>>> import gridpath
>>> answer = gridpath.route([[1, 0, 1], [1, 1, 1]], (0, 0), (0, 2), moves=4)
>>> answer.status, answer.guarantee, answer.cost
('found', 'optimal', 4.0)

`route` answers one query. A `Pathfinder` keeps a map for many, and `load` makes one from a file.
"""

from . import _core
from ._answers import Answer, Field, Judgement, Search
from ._fleet import Fleet, FleetStep
from ._notices import Error, FileError, PathWarning
from ._pathfinder import Pathfinder, load, route
from ._plans import Plan

__all__ = [
    "Answer",
    "Error",
    "Field",
    "FileError",
    "Fleet",
    "FleetStep",
    "Judgement",
    "PathWarning",
    "Pathfinder",
    "Plan",
    "Search",
    "load",
    "route",
]
__version__ = _core.version()
