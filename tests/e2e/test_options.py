"""Every option of a query, with every question, from every front end: it is obeyed, refused, or named in a warning."""

import ctypes
import itertools
import json
import re
import unittest
import warnings

import numpy as np

from harness import BINARY, SANITIZED, Case
from module import gridpath

# The short way is through the gap that costs 2.
ROWS = ["....#...."] * 3 + ["....2...."] + ["....#...."] * 3 + ["........."] * 4
COSTS = [[{"#": 0, ".": 1, "2": 2}[cell] for cell in row] for row in ROWS]
RULES = {"algo": "astar", "moves": 4, "turn_cost": 1}
ENDS = {"start": [3, 1], "goal": [3, 7]}
PATH = [[3, col] for col in range(1, 8)]
QUESTIONS = {
    "route": ENDS,
    "judge": {**ENDS, "path": PATH},
    "field": {"field": True, "goal": [3, 7]},
    "matrix": {"sources": [[3, 1]], "targets": [[3, 7]]},
    "agents": {"agents": [ENDS]},
}
# A value for each option, and what else a route needs for it to make a difference.
OPTIONS = {
    "via": ([[0, 0]], {}),
    "within": (1, {}),
    "nearest": (True, {"goal": [2, 4]}),
    "explain": (True, {}),
    "smooth": (True, {}),
    "max_expanded": (1, {}),
    "timeout": (0, {}),
    "keep_expanded": (True, {}),
    "trace": (True, {}),
    "heading": ("n", {}),
    "goal_heading": ("n", {}),
    "escape": (True, {"start": [2, 3], "radius": 1}),
    "any_order": (True, {"via": [[3, 6], [3, 2]]}),
    "all_goals": (True, {"goal": [[3, 7], [3, 2]]}),
    "path_limit": (2, {}),
    "goal_costs": ([2.5], {}),
    "estimates": ([[1] * 9] * 11, {}),
    "anchor": ("corner", {}),
    "in_sight": (True, {"goal": [1, 5], "within": 2, "start": [1, 1]}),
    "avoid": ([[3, 4]], {}),
    "terrain": ({"2": "wall"}, {}),
    "radius": (1, {}),
    "unit_size": (2, {}),
    "from": ([[0, 0]], {}),
    "max_cost": (3, {}),
    "algo": ("cbs", {}),
    "time_limit": (0.5, {}),
    "seed": (5, {}),
}
UNIT = {"avoid", "terrain", "radius", "unit_size"}
OF_ONE_QUESTION = {"from", "max_cost", "algo", "time_limit", "seed"}
OBEYED = {
    # Estimates are refused with turn costs, and an anchor with steps. Their own tests have them obeyed.
    "route": OPTIONS.keys() - OF_ONE_QUESTION - {"estimates", "anchor"},
    "judge": UNIT
    | {"via", "within", "nearest", "heading", "goal_heading", "any_order", "all_goals", "goal_costs", "in_sight"},
    "field": UNIT | {"within", "goal_costs", "from", "max_cost"},
    "matrix": UNIT,
    "agents": UNIT - {"unit_size"} | {"algo", "time_limit", "seed"},
}


class Refused(Exception):
    pass


def gist(question, answer):
    """What two front ends can agree on, and the warnings."""
    if answer.get("status") == "error":
        raise Refused(answer["error"])
    if question in ("field", "matrix"):
        facts = np.nan_to_num(np.array(answer["cost"], float), nan=-1, posinf=-1).tolist()
    else:
        keys = {"route": "status cost optimal_cost", "judge": "legal cost optimal_cost"}
        facts = [answer.get(key) for key in keys.get(question, "sum_of_costs algo time_limit seed").split()]
    if question == "route":
        facts += [len(answer.get(key) or []) for key in ("path", "waypoints", "trace", "expanded_cells")]
    return facts, " ".join(answer.get("warnings", []))


def flags(options):
    for name, value in options.items():
        if isinstance(value, dict):
            value = ",".join(f"{own}={meant}" for own, meant in value.items())
        if name == "goal_costs":
            value = ",".join(map(str, value))
        if name == "estimates":
            value = "h.csv"
        if isinstance(value, list):
            values = [f"{row},{col}" for row, col in np.reshape(value, (-1, 2))]
        else:
            values = [value]
        for one in values:
            yield from ["--" + name.replace("_", "-")] + ([] if one is True else [one])


class Options(Case):
    def setUp(self):
        super().setUp()
        self.write("map.txt", "\n".join(ROWS) + "\n")
        self.write("h.csv", "1,1,1,1,1,1,1,1,1\n" * 11)

    def walk(self, ask, are_defaults=False, are_lines=False):
        for question, (name, (value, more)) in itertools.product(QUESTIONS, OPTIONS.items()):
            # A line to judge may be any program's answer, so its keys that no route has are not options.
            if name in OF_ONE_QUESTION and (are_defaults or are_lines and question == "judge"):
                continue
            with self.subTest(question=question, option=name):
                line = {**QUESTIONS[question], **(more if question in ("route", "judge") else {})}
                without, _ = ask(question, line, {})
                if name == "from" and question == "field":
                    del line["goal"]
                if name in OBEYED[question]:
                    facts, _ = ask(question, line, {name: value})
                    self.assertNotEqual(facts, without)
                    self.assertEqual(facts, self.by_line(question, line, {name: value})[0])
                    continue
                try:
                    facts, warned = ask(question, line, {name: value})
                except Refused:
                    continue
                self.assertIn(name, warned.replace("-", "_"))
                self.assertEqual(facts, without)

    def by_line(self, question, line, option):
        return gist(question, self.batch("map.txt", [{**line, **option}], *flags(RULES), status=(0, 2))[0])

    def printed(self, question, words, feed=""):
        done = self.gridpath(*words, "--json", feed=feed, status=(0, 1, 2))
        if done.returncode == 2:
            raise Refused(done.stderr)
        return gist(question, json.loads(done.stdout))

    def test_every_option_is_walked(self):
        error = self.batch("map.txt", [{"zzzzzzzzzzzz": 1}], status=2)[0]["error"]
        keys = set(re.findall(r"\w+", error[error.index("id,") :])) - {"or", "and"}
        of_lines = {"id", "goals", "set", "cells", "advance", "sight", "range", "waypoints"}
        of_fleets = {"fleet", "robots", "tasks", "step", "held", "end", "step_time", "turning", "assign"}
        self.assertEqual(keys - OPTIONS.keys(), {*of_lines, *of_fleets, *itertools.chain(*QUESTIONS.values())})

    def test_lines_of_a_batch(self):
        self.walk(self.by_line, are_lines=True)

    def test_flags_of_a_batch(self):
        def ask(question, line, option):
            return self.printed(question, ["batch", "map.txt", "-", *flags({**RULES, **option})], json.dumps(line))

        self.walk(ask, are_defaults=True)

    def test_commands(self):
        self.write("targets.txt", "3,7\n")
        commands = {
            "route": (["map.txt", "--algo", "astar", "--moves", 4, "--turn-cost", 1], ""),
            "judge": (["check", "map.txt", "-", "--moves", 4, "--turn-cost", 1], json.dumps({"path": PATH})),
            "field": (["field", "map.txt", "--moves", 4], ""),
            "matrix": (["matrix", "map.txt", "-", "targets.txt", "--moves", 4, "--turn-cost", 1], "3,1\n"),
            "agents": (["agents", "map.txt", "-"], json.dumps(ENDS)),
        }

        def ask(question, line, option):
            given = {key: line[key] for key in line.keys() - {"path", "field", "sources", "targets", "agents"}}
            words, feed = commands[question]
            return self.printed(question, [*words, *flags({**given, **option})], feed)

        self.walk(ask)

    def test_c(self):
        if SANITIZED:
            self.skipTest("a sanitized library cannot be loaded into Python")
        library = ctypes.CDLL(BINARY.parent / "libgridpath.so")
        library.gridpath_new.restype = library.gridpath_ask.restype = ctypes.c_void_p
        costs = np.array(COSTS, float)
        finder = ctypes.c_void_p(library.gridpath_new(*costs.shape, costs.ctypes, json.dumps(RULES).encode(), None))
        self.addCleanup(library.gridpath_delete, finder)

        def ask(question, line, option):
            text = ctypes.c_void_p(library.gridpath_ask(finder, json.dumps({**line, **option}).encode(), None))
            self.addCleanup(library.gridpath_free, text)
            return gist(question, json.loads(ctypes.string_at(text)))

        self.walk(ask, are_lines=True)

    def by_python(self, question, defaults, line):
        line = {"from_" if key == "from" else key: value for key, value in line.items() if key != "field"}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                finder = gridpath.Pathfinder(COSTS, **RULES, **defaults)
                if question == "route":
                    found = finder.route(**line)
                    answer = {**found.stats, "path": list(found.path), "expanded_cells": list(found.expanded_cells)}
                elif question == "judge":
                    judged = finder.judge(**line)
                    answer = {key: getattr(judged, key) for key in ("legal", "cost", "optimal_cost")}
                elif question == "field":
                    answer = {"cost": finder.field(line.pop("goal", None), **line).cost}
                elif question == "matrix":
                    answer = {"cost": finder.matrix(**line)}
                else:
                    del line["agents"]
                    answer = finder.agents(ENDS["start"], ENDS["goal"], **line).stats
            except gridpath.Error as error:
                raise Refused from error
        return gist(question, {**answer, "warnings": [str(warning.message) for warning in caught]})

    @unittest.skipUnless(gridpath, "the Python module is not built")
    def test_keywords_in_python(self):
        self.walk(lambda question, line, option: self.by_python(question, {}, {**line, **option}))

    @unittest.skipUnless(gridpath, "the Python module is not built")
    def test_defaults_in_python(self):
        def ask(question, line, option):
            if "via" in option:  # Points belong to one query.
                return self.by_python(question, {}, {**line, **option})
            return self.by_python(question, option, line)

        self.walk(ask, are_defaults=True)
