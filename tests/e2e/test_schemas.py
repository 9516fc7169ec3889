"""Real input and output against the schemas in docs/."""

import json

from harness import ROOT, Case, unavailable
from test_fleet import WAREHOUSE
from test_worlds import EVERYTHING


def closed(schema):
    """The published schemas let later releases add keys. Here, a key that they lack is a fault."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "properties" in schema else {}
    return {**extra, **{key: closed(part) for key, part in schema.items()}}


class Schemas(Case):
    def validator(self, name):
        try:
            from jsonschema import Draft202012Validator
        except ImportError:
            unavailable("Python's jsonschema")
        schema = json.loads((ROOT / "docs" / "schemas" / f"{name}.schema.json").read_text())
        Draft202012Validator.check_schema(schema)
        return Draft202012Validator(closed(schema))

    def test_stats_and_queries(self):
        stats, query = self.validator("stats"), self.validator("query")
        good = [
            {},
            {"id": 1, "goal": [0, 0], "smooth": True, "explain": True},
            {"explain": True},
            {"fleet": "a", "robots": [[0, 0], [0, 3]], "turning": True, "tasks": [{"cells": [0, 2], "waits": 1}]},
            {"fleet": "a", "step": True, "held": [1], "end": True},
            {"nearest": True},
            {"goals": [[4, 15]], "via": [[0, 0]], "within": 2, "timeout": None},
            {"start": [4, 15]},
            {"max_expanded": 1},
            {"id": "e", "set": [{"at": [0, 1], "cost": "wall"}, {"at": [0, 1], "cost": 1}]},
            {"heading": "ne", "goal_heading": None, "escape": True},
            {"set": [{"from": [0, 0], "to": [0, 2], "cost": 0, "both": True}]},
            {"goals": [[0, 0], [4, 17]], "via": [[1, 1]], "any_order": True, "all_goals": True, "nearest": True},
            {"radius": 1, "unit_size": 2, "terrain": {"1": 2, "5": "wall"}, "avoid": [[0, 0]], "path_limit": 1},
            {"field": True},
            {"field": True, "cells": True, "goals": [[0, 0], [1, 1]], "goal_costs": [-3, 2.5]},
            {"goal": [0, 0], "goal_costs": [-300]},
            {"trace": True},
            {"path": [[0, 0], [0, 1]], "other": 1},
            {"agents": [{"start": [0, 0], "goal": [0, 1]}], "algo": "cbs", "time_limit": 100},
        ]
        bad = [
            {"id": 2, "gaol": [0, 0]},
            {"goal": [0]},
            {"goal": [0, 0], "goals": [[0, 0]]},
            {"within": -1},
            {"set": [{"at": [0, 0], "cost": 0}]},
            {"set": [], "start": [0, 0]},
            {"heading": "up"},
            {"agents": [{"start": [0, 0]}]},
            {"fleet": 1},
            {"path": 5},
            {"terrain": {"1": "mud"}},
            {"unit_size": 0},
            {"advance": -1},
            {"cells": True},
            {"set": [{"from": [0, 0]}]},
        ]
        answers = self.batch("maps/walled-in-goal.txt", good + bad, "--reopen", "--turn-cost", 1, status=2)
        for line, answer in zip(good + bad, answers, strict=True):
            self.assertEqual((query.is_valid(line), answer["status"] != "error"), (line in good,) * 2, line)
        self.gridpath("generate", "terrain", "--size", "99x99", "--out", "wide.txt")
        answers += self.batch("wide.txt", [{"advance": 0, "id": 1}], "--algo", "auto")
        self.assertEqual(answers[-1]["status"], "pending")
        answers += [self.json("maps/pocket.txt", "--algo", solver) for solver in self.solvers()]
        answers.append(self.json("maps/pocket.txt", "--radius", 1, "--explain", status=1))
        answers.append(self.json(self.write("world.json", EVERYTHING), "--step-cost", "mean"))
        answers.append(self.json("maps/slope.json", "--max-climb", 0, "--explain", status=1))
        answers.append(self.json("maps/single-wall.txt", "--start", "4,11", "--radius", 1, "--escape", "--wrap=cols"))
        answers += map(json.loads, self.gridpath("batch", "maps/rooms.map", "maps/rooms.map.scen").stdout.splitlines())
        answers.append(self.json("maps/pocket.txt", "--order", "w", "--ties", "lifo"))
        answers.append(self.json("fleet", *WAREHOUSE))
        for answer in answers:
            stats.validate(answer)
        self.assertFalse(stats.is_valid({**answers[0], "cost": "high"}))

    def test_comparisons_and_records(self):
        self.write("maps/broken.txt", "S.\n.")
        flags = "--smooth", "--external", "broken=false", "--shard", "1/2", "--records", "runs"
        self.validator("comparison").validate(self.json("compare", "maps", *flags, status=2))
        record = self.validator("record")
        for line in self.read("runs").splitlines():
            record.validate(json.loads(line))

    def test_maps(self):
        schema = self.validator("map")
        self.write("maps/world.json", EVERYTHING)
        for path in self.folder.glob("maps/*.json"):
            schema.validate(json.loads(path.read_text()))
        for name in "world.json", "costs.json", "two-goals.txt", "swamp.txt":
            schema.validate(json.loads(self.gridpath("convert", f"maps/{name}", "-", "--format", "json").stdout))
        self.assertFalse(schema.is_valid({"grid": "S.G"}))
