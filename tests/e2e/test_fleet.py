"""Robots that take task after task. Every run is played back here, by code of the test's own."""

import json
import os
import random
import signal
import subprocess

from PIL import Image

from harness import Case, untimed
from module import ModuleCase, gridpath

WAYS = {"E": (0, 1), "S": (1, 0), "W": (0, -1), "N": (-1, 0)}
BARRED = {">": "W", "<": "E", "^": "S", "v": "N"}
WAREHOUSE = "maps/warehouse.txt", "maps/warehouse.robots.jsonl", "maps/warehouse.tasks.jsonl"


def played(rows, starts, actions, turning):
    """Everyone's cell at each time."""
    times, facing = [list(starts)], [0] * len(starts)
    for letters in zip(*actions, strict=True):
        cells = []
        for robot, ((row, col), letter) in enumerate(zip(times[-1], letters, strict=True)):
            if turning:
                facing[robot] += {"F": 0, "W": 0, "R": 1, "C": -1}[letter]
                letter = "ESWN"[facing[robot] % 4] if letter == "F" else "."
            if letter != ".":
                row, col = row + WAYS[letter][0], col + WAYS[letter][1]
                assert min(row, col) >= 0 and rows[row][col] != "#" and BARRED.get(rows[row][col]) != letter
            cells.append((row, col))
        moves = {(one, other) for one, other in zip(times[-1], cells) if one != other}
        assert len(set(cells)) == len(cells) and not any((other, one) in moves for one, other in moves)
        times.append(cells)
    return times


def open_cells(rows):
    return [(row, col) for row, text in enumerate(rows) for col, cell in enumerate(text) if cell != "#"]


class Fleets(Case):
    def files_for(self, rows, starts, tasks):
        self.write("map.txt", "\n".join(rows) + "\n")
        self.write("robots", "".join(f"{row},{col}\n" for row, col in starts))
        self.write("tasks", "".join(json.dumps(task) + "\n" for task in tasks))
        return "fleet", "map.txt", "robots", "tasks"

    def finish(self, rows, starts, tasks, *words):
        """With and without turning, and with either assignment."""
        for more in [], ["--turning"], ["--assign=fixed"], ["--assign=fixed", "--turning"]:
            with self.subTest(more):
                run = self.json(*self.files_for(rows, starts, tasks), *words, *more)
                self.assertEqual((run["status"], run["tasks_done"]), ("done", len(tasks)))
                played(rows, starts, run["actions"], "--turning" in more)

    def test_the_count_is_that_of_the_actions(self):
        chance = random.Random(1)
        rows = self.read(WAREHOUSE[0]).split()
        starts, tasks = chance.sample(open_cells(rows), 30), chance.choices(open_cells(rows), k=47)
        for words in [], ["--turning"], ["--turning", "--step-time=1", "-j2"]:
            run = self.json(*self.files_for(rows, starts, tasks), "--assign=fixed", "--steps=300", *words)
            done = [0] * len(starts)
            for cells in played(rows, starts, run["actions"], "--turning" in words)[1:]:
                for robot, cell in enumerate(cells):
                    done[robot] += cell == tasks[(robot + done[robot] * len(starts)) % len(tasks)]
            self.assertEqual((run["steps"], run["tasks_done"], run["throughput"]), (300, sum(done), sum(done) / 300))
            self.assertGreater(min(done), 0)

    def test_threads_share_a_crowded_floor(self):
        chance = random.Random(2)
        rows = ["." * 20] * 20
        starts, tasks = chance.sample(open_cells(rows), 200), chance.choices(open_cells(rows), k=400)
        run = self.json(*self.files_for(rows, starts, tasks), "--steps=30", "--step-time=3", "-j3")
        self.assertEqual(len(played(rows, starts, run["actions"], False)), 31)

    def test_a_seed_gives_one_run_whatever_the_threads(self):
        one, same, other = (untimed(self.json("fleet", *WAREHOUSE, word)) for word in ("-j1", "-j2", "--seed=1"))
        self.assertEqual(one, same)
        self.assertNotEqual(one["actions"], other["actions"])

    def test_cells_are_visited_in_order_with_their_waits(self):
        task = {"cells": [[0, 3], [0, 1]], "waits": [2, 1]}
        words = self.files_for(["....."], [(0, 0)], [task])
        self.assertEqual(self.json(*words)["actions"], ["EEE..WW."])
        self.assertRegex(self.json(*words, "--turning")["actions"][0], "^FFFWW(RR|CC)FFW$")

    def test_dead_ends_cause_no_deadlock(self):
        chance = random.Random(3)
        rows = ["." * 11] * 3 + [".#" * 5 + "."] * 7
        self.finish(rows, chance.sample(open_cells(rows), 14), chance.choices(open_cells(rows)[33:], k=100))

    def test_a_queue_at_a_station_in_a_dead_end(self):
        rows = ["......####"] * 2 + ["." * 10] + ["......####"] * 2
        self.finish(rows, open_cells(rows)[:12], [{"cells": [[2, 9], [0, 0]], "waits": [2, 0]}] * 36)

    def test_idle_robots_leave_a_bay(self):
        starts = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 5)]
        self.finish(
            ["..#....", ".......", "###...."], starts, [{"cells": [1, 0], "robot": 4}] + [[[2, 6], [1, 0]]] * 20
        )

    def test_robots_shunt_to_let_one_by(self):
        for rows, starts, goal in [
            (["##.#", "...."], [(1, 0), (1, 3)], (1, 3)),
            (["####.######", "......#####"], [(1, 4), (1, 3)], (1, 0)),
            (["#####.", ".#.##.", "......"], [(2, 5), (1, 5), (0, 5)], (0, 5)),
        ]:
            self.finish(rows, starts, [{"cells": goal, "robot": 0}])

    def test_a_long_corridor_between_two_rooms(self):
        chance = random.Random(4)
        rows = ["....####################...."] * 2 + ["." * 28] + ["....####################...."] * 2
        rooms = [cell for cell in open_cells(rows) if not 3 < cell[1] < 24]
        for robots in 10, 19:
            self.finish(rows, chance.sample(rooms, robots), chance.choices(rooms, k=60))

    def test_one_way_aisles(self):
        chance = random.Random(5)
        rows = ["." * 9, *["v#^#v#^#v"] * 4, "." * 9]
        self.finish(
            rows,
            chance.sample(open_cells(rows), 12),
            chance.choices(open_cells(rows), k=80),
            "--legend=v=down",
            "--legend=^=up",
        )

    def test_a_one_way_aisle_that_ends_in_a_corner(self):
        rows = ["." * 9, *["v#^#v#^#v"] * 4, "." * 9]
        starts = [(5, 7), (5, 8), (4, 8), (3, 8)]
        self.finish(rows, starts, [(5, 8), (5, 5), (5, 0), (0, 0)], "--legend=v=down", "--legend=^=up")

    def test_a_task_out_of_reach_is_named_and_the_rest_go_on(self):
        words = self.files_for(["...#.", "...#."], [(0, 0)], [(1, 2), (0, 4), (0, 3), (1, 0)])
        for assign in "nearest", "fixed":
            run = self.json(*words, "--assign", assign, status=1)
            self.assertEqual((run["tasks_done"], run["unreachable"]), (2, [1, 2]))
            self.assertRegex(run["warnings"][0], "^tasks:2: task 1.* 0,4;")
            self.assertEqual(self.json(*words, "--assign", assign, "--steps=0", status=1)["unreachable"], [1, 2])

    def test_robots_that_cannot_pass_end_the_run(self):
        run = self.json(*self.files_for(["..."], [(0, 0), (0, 1)], [(0, 2)]), "--assign=fixed", status=1)
        self.assertEqual((run["status"], run["tasks_open"]), ("stuck", 1))

    def test_files_as_people_write_them(self):
        words = self.files_for(["....", "...."], [(0, 0), (1, 3)], [(0, 3), (1, 0)])
        wanted = self.json(*words)["actions"]
        for tasks in "\ufeff# mine\r\n0, 3\r\n\r\n1,0", "[0,3]\n[1,0]", '[\n{"goal":[0,3]},\n[[1,0]]\n]', "2\n3\n4\n":
            self.write("tasks", tasks)
            self.assertEqual(self.json(*words)["actions"], wanted, tasks)
        for tasks, phrase in ("3\n3\n4", "counts 3"), ("1\n8", "tasks:2"), ('{"at":1}', "'at'"), ("", "no tasks"):
            self.write("tasks", tasks)
            self.refuses(words, phrase)
        self.write("tasks", "[[0,3],[1,0]]\n")
        self.refuses(words, "many tasks, or one")
        self.refuses(self.files_for(["..."], [(0, 0), (0, 0)], [(0, 2)]), "robots:2", "same start")
        self.refuses(["fleet", *WAREHOUSE, "--hex=odd-r"], "hexagons")
        self.refuses(["fleet", WAREHOUSE[0]], "robots")

    def test_the_problems_of_the_league(self):
        self.write("in/yard.map", "type octile\nheight 2\nwidth 4\nmap\n.E.@\nS...\n")
        self.write("in/yard.agents", "# starts\n3\n0\n7\n5\n")
        self.write("in/yard.tasks", "2\n2,4\n6\n")
        files = {"mapFile": "yard.map", "agentFile": "yard.agents", "taskFile": "yard.tasks", "teamSize": 2}
        for more, assign in ({"numTasksReveal": 1.5}, "nearest"), ({"taskAssignmentStrategy": "roundrobin"}, "fixed"):
            self.write("in/yard.json", {**files, **more})
            run = self.json("fleet", "in/yard.json")
            self.assertEqual((run["robots"], run["turning"], run["assign"], run["tasks_done"]), (2, True, assign, 2))
            played(["...#", "...."], [(0, 0), (1, 3)], run["actions"], True)
            self.assertGreater(self.json("fleet", "in/yard.json", "--steps=60")["tasks_done"], 4)

    def test_ctrl_c_gives_the_run_so_far(self):
        words = self.files_for(["...#."], [(0, 0)], [(0, 2), (0, 4)])
        process = self.start(*words, "--steps=999999", "--step-time=5", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stderr.readline()
        os.kill(process.pid, signal.SIGINT)
        run = json.loads(process.communicate()[0])
        self.assertEqual((run["status"], len(run["actions"][0])), ("interrupted", run["steps"]))

    def test_lines_of_a_batch_make_the_same_run(self):
        run = self.json("fleet", *WAREHOUSE, "--turning", "--steps=40", "--seed=3", "--avoid=0,3")
        robots, tasks = ([json.loads(line) for line in self.read(name).splitlines()] for name in WAREHOUSE[1:])
        begin = {"fleet": "a", "robots": robots, "tasks": tasks, "turning": True, "seed": 3}
        steps = self.batch(WAREHOUSE[0], [begin] + [{"fleet": "a", "step": True}] * 40, "-j2", "--avoid=0,3")[1:]
        self.assertEqual(list(map("".join, zip(*(step["actions"] for step in steps)))), run["actions"])
        self.assertEqual(sum(len(step["done"]) for step in steps), run["tasks_done"])

    def test_a_line_that_is_refused_changes_nothing(self):
        bad = {"tasks": [[0, 1], [9, 9]]}, {"tasks": [[0, 1]], "step": True, "held": [1]}, {"seed": 1}, {"robots": []}
        lines = [{"robots": [[0, 0]]}, *bad, {"tasks": [[0, 2]], "step": True, "end": True}, {"step": True}]
        answers = self.batch(self.write("map.txt", "...\n"), [{"fleet": "a", **line} for line in lines], status=2)
        self.assertEqual([answer["status"] for answer in answers], ["fleet", *["error"] * 4, "fleet", "error"])
        self.assertEqual([answers[5][key] for key in ("added", "cells", "goals")], [[0], [[0, 1]], [[0, 2]]])

    def test_pictures(self):
        for name in "run.png", "run.svg":
            self.gridpath("fleet", *WAREHOUSE, "--picture", name)
        self.assertGreater(len(set(Image.open(self.folder / "run.png").getdata())), 20)
        self.assertRegex(self.read("run.svg"), "(?s)traffic.*waiting.*40 tasks done")


class InPython(ModuleCase):
    def test_tasks_come_at_any_time_and_robots_are_held_up(self):
        chance = random.Random(6)
        rows = [row.replace("S", ".").replace("G", ".") for row in self.read(WAREHOUSE[0]).split()]
        starts = chance.sample(open_cells(rows), 25)
        for turning in False, True:
            fleet = gridpath.Pathfinder(rows).fleet(starts, turning=turning)
            added, done, steps = [], [], []
            while fleet.steps < 100 or (fleet.tasks_open and fleet.steps < 5000):
                if fleet.steps < 100:
                    added.append(fleet.add(chance.choices(open_cells(rows), k=2), waits=1))
                held = chance.sample(range(len(starts)), 2)
                step = fleet.step(held)
                self.assertEqual({step.actions[robot] for robot in held}, {"W" if turning else "."})
                steps.append(step.actions)
                done += step.done
            self.assertEqual((sorted(done), fleet.tasks_done), (added, 100))
            self.assertEqual(played(rows, starts, zip(*steps), turning)[-1], list(map(tuple, fleet.cells.tolist())))

    def test_robots_that_break_down_are_driven_round_and_lose_their_tasks(self):
        for turning in False, True:
            finder = gridpath.Pathfinder(["........", ".######.", "........"])
            fleet = finder.fleet([(0, 1), (0, 3)], turning=turning)
            fleet.add((0, 6), robot=0)
            fleet.add((2, 7))
            fleet.step()
            for _ in range(150):
                fleet.step(held=[1])
            self.assertEqual(fleet.tasks_done, 2)
            self.assertRaises(gridpath.Error, fleet.step, [True, False])

    def test_a_run_is_drawn_as_the_map_was(self):
        finder = gridpath.Pathfinder(["....", "...."])
        fleet = finder.fleet([(0, 0), (1, 0)], record=True)
        finder.set((0, 3), 0)
        fleet.add((0, 3))
        fleet.step(held=1)
        self.assertEqual((fleet.goal(0), fleet.goal(1)), ((0, 3), None))
        fleet.step()
        fleet.step()
        fleet.save(self.folder / "run.svg")
        self.assertIn("1 task done in 3 steps", self.read("run.svg"))
        self.assertRaisesRegex(gridpath.Error, "record", finder.fleet([(0, 0)]).save, self.folder / "other.svg")

    def test_a_far_task_does_not_starve(self):
        fleet = gridpath.Pathfinder(["." * 60] * 2).fleet([(0, 0)])
        far, done = fleet.add((0, 59)), []
        while fleet.steps < 1000:
            fleet.add((fleet.steps % 2, 1))
            done += fleet.step().done
        self.assertIn(far, done)

    def test_bad_requests(self):
        fleet = gridpath.Pathfinder(["..#."]).fleet([(0, 0)])
        for bad in lambda: fleet.add((5, 5)), lambda: fleet.add((0, 1), -1), lambda: fleet.step([1]):
            self.assertRaises(gridpath.Error, bad)
        task = fleet.add((0, 3))
        self.assertEqual(fleet.tasks_open, 1)
        with self.assertWarnsRegex(gridpath.PathWarning, "no robot can reach"):
            self.assertEqual(fleet.step().dropped, [task])
