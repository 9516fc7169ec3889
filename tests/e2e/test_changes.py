"""A map that changes, from the command: doors, ledges, ranges, searches in slices, and the tiles of a sweep."""

import re
import resource
import unittest

from harness import SANITIZED, Case
from test_limits import limited
from test_tiled import layer, tiled


def closed_by(*names, **keys):
    """The top middle tile has these properties."""
    tile = {"id": 1, "properties": [{"name": name, "type": "bool", "value": True} for name in names]}
    tilesets = [{"firstgid": 1, "tilecount": 2, "tiles": [tile]}]
    return tiled(layer(data=[1, 2, 1, 1, 1, 1]), tilesets=tilesets, **keys)


class ThinWalls(Case):
    def test_a_door_is_shut_and_opened_between_two_cells(self):
        door = {"from": [0, 1], "to": [0, 2], "both": True}
        lines = [{"set": [{**door, "cost": "wall"}]}, {"explain": True}, {"set": [{**door, "cost": 8}]}, {}]
        _, shut, _, dear = self.batch(self.write("hall.txt", "S..G"), lines)
        self.assertEqual((shut["status"], shut["blocked_by"], dear["cost"]), ("no_path", ["shut_link"], 10))

    def test_a_tile_is_not_entered_from_a_side_that_is_closed(self):
        sides = {"left": [0, 0], "right": [0, 2], "down": [1, 1]}
        for name, closed in ("ge_collide_left", "left"), ("collidesRight", "right"), ("solid-bottom", "down"):
            self.write("ledge.tmj", closed_by(name))
            self.gridpath("convert", "ledge.tmj", "ledge.json")
            for path in "ledge.tmj", "ledge.json":
                for side, cell in sides.items():
                    lines = [{"start": cell, "goal": [0, 1]}, {"start": [0, 1], "goal": cell}]
                    there, back = self.batch(path, lines, "--moves", 4)
                    self.assertEqual(there["cost"], 3 if side == closed else 1)
                    self.assertEqual((back["cost"], back["warnings"]), (1, []))

    def test_a_side_that_is_unclear_is_refused(self):
        for level in closed_by("collides_up", "oneway"), closed_by("collide_up", orientation="isometric"):
            self.refuses([self.write("ledge.tmj", level), "--start=0,0", "--goal=0,1"], "unclear", "2=?")

    def test_sides_do_not_settle_what_another_property_means(self):
        level = self.write("ledge.tmj", closed_by("collides_up", "water"))
        self.refuses([level, "--start=0,0", "--goal=0,1"], "--wall-property", "water")

    def test_the_overlay_lists_them_and_pictures_draw_them(self):
        words = [self.write("yard.txt", "S..\n..G"), "--link=0,0:0,1:wall:both", "--link=1,2:1,1:wall"]
        done = self.gridpath(*words, "--overlay", "--picture", "yard.svg")
        self.assertIn("thin wall between 0,0 and 0,1\nno way from 1,2 to 1,1\n", done.stdout + done.stderr)
        self.assertRegex(self.read("yard.svg"), r"(?s)>thin wall<.*>ledge")
        self.assertNotIn("shut link", self.read("yard.svg"))


class Lines(Case):
    def setUp(self):
        super().setUp()
        self.gridpath("generate", "terrain", "--size", "200x200", "--out", "land.txt")

    def test_a_range_is_a_list_of_its_cells(self):
        line = {"field": True, "from": [90, 90], "max_cost": 30}
        whole, listed = self.batch("land.txt", [line, {**line, "cells": True}])
        costs = [(row, col, cost) for row, costs in enumerate(whole["cost"]) for col, cost in enumerate(costs)]
        expected = [{"at": [row, col], "cost": cost} for row, col, cost in costs if cost is not None]
        self.assertEqual((listed["cells"], "next" in listed), (expected, False))
        self.assertGreater(len(expected), 20)
        printed = self.gridpath("field", "land.txt", "--from=90,90", "--max-cost=30", "--format=cells").stdout
        self.assertEqual(printed.count('"at"'), len(expected))

    def test_a_search_goes_on_from_line_to_line_through_an_edit(self):
        for line in {}, {"field": True}:
            edit = {"set": [{"at": [row, 100], "cost": "wall"} for row in range(1, 199)]}
            slices = [{**line, "advance": 0, "id": number} for number in range(120)]
            answers = self.batch("land.txt", [*slices[:3], edit, *slices[3:], line], "--algo", "auto")
            self.assertEqual([answer["status"] for answer in answers[:5]], ["pending"] * 3 + ["edited", "pending"])
            ended = next(answer for answer in answers[5:-1] if answer["status"] != "pending")
            self.assertEqual(ended["cost"], answers[-1]["cost"])

    @unittest.skipIf(SANITIZED, "a sanitizer takes more address space than this")
    def test_a_line_that_runs_out_of_memory_is_an_error_and_the_edits_stand(self):
        self.write("open.txt", ("." * 4000 + "\n") * 4000)
        route = {"start": [0, 0], "goal": [0, 2]}
        lines = [{"set": [{"at": [0, 1], "cost": "wall"}]}, {"field": True, "goal": [0, 0], "id": 7}, route]
        cap = limited(resource.RLIMIT_AS, 220 << 20)
        _, failed, found = self.batch("open.txt", lines, "--moves", 4, "--algo", "sweep", status=2, **cap)
        self.assertEqual((failed["code"], failed["id"], found["cost"]), ("out_of_memory", 7, 4))


class Tiles(Case):
    def test_the_overlay_numbers_them_in_order(self):
        self.write("strip.txt", "." * 61 + "\n" + "G" + "." * 59 + "S\n")
        done = self.gridpath("strip.txt", "--algo", "sweep", "--overlay")
        self.assertEqual(re.findall(r"\[(\d)\]", (done.stdout + done.stderr).splitlines()[0]), list("4321"))
