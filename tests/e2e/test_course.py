"""Traces against searches written from the manual, and the checking of other people's routes and programs."""

import itertools
import json
import random
import re
import sys
import time
from pathlib import Path

from harness import BINARY, Case, unavailable

STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}


class Book:
    """With four moves, from the top left to the bottom right."""

    def __init__(self, rows, order):
        self.rows, self.order, self.goal = rows, order, (len(rows) - 1, len(rows[0]) - 1)

    def successors(self, cell):
        for row, col in ((cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]) for way in self.order):
            if 0 <= row <= self.goal[0] and 0 <= col <= self.goal[1] and self.rows[row][col] != "#":
                yield (row, col), int(self.rows[row][col])

    def h(self, cell):
        return self.goal[0] - cell[0] + self.goal[1] - cell[1]

    def best_first(self, algo, ties):
        """Each expansion's cell, g and open list."""
        arrivals, g, closed = itertools.count(), {(0, 0): 0}, set()
        frontier = {(0, 0): next(arrivals)}

        def rank(cell):
            h = self.h(cell) if algo in ("astar", "greedy") else 0
            tie = {"deep": h, "fifo": 0, "lifo": -frontier[cell], "cell": cell}[ties]
            return h + (0 if algo == "greedy" else g[cell]), tie, frontier[cell]

        while frontier and (cell := min(frontier, key=rank)) != self.goal:
            del frontier[cell]
            closed.add(cell)
            for near, cost in self.successors(cell):
                way = g[cell] + (1 if algo == "bfs" else cost)
                if near not in closed and way < g.get(near, way + 1):
                    g[near], frontier[near] = way, next(arrivals)
            yield cell, g[cell], sorted(frontier, key=rank)

    def depth_first(self, path, g, admits, expanded):
        if path[-1] == self.goal:
            return True
        expanded.append((path[-1], g))
        return any(
            admits(path, near, g + cost) and self.depth_first([*path, near], g + cost, admits, expanded)
            for near, cost in self.successors(path[-1])
        )

    def dfs(self):
        expanded = []
        self.depth_first([(0, 0)], 0, lambda path, near, g: near not in dict(expanded), expanded)
        return expanded

    def ida(self):
        expanded, over = [], [self.h((0, 0))]

        def admits(path, near, g):
            if near not in path and g + self.h(near) > limit:
                over.append(g + self.h(near))
            return near not in path and g + self.h(near) <= limit

        while over:
            limit = min(over)
            over.clear()
            if self.depth_first([(0, 0)], 0, admits, expanded):
                break
        return expanded


class Traces(Case):
    def books(self, count):
        chance = random.Random(1)
        for _ in range(count):
            cells = ["1", *chance.choices("11123#", k=14), "1"]
            book = Book(["".join(cells[at : at + 4]) for at in range(0, 16, 4)], chance.sample("nesw", 4))
            name = self.write("a.json", {"grid": [row.replace("1", ".") for row in book.rows]})
            yield book, [name, "--start=0,0", "--goal=3,3", "--moves=4", "--trace", "--order", ",".join(book.order)]

    def test_the_table_is_that_of_the_book(self):
        pairs = [("bfs", "fifo"), *itertools.product(("dijkstra", "greedy", "astar"), ("deep", "fifo", "lifo", "cell"))]
        for (book, words), (algo, ties) in zip(self.books(78), itertools.cycle(pairs)):
            table = self.gridpath(*words, "--algo", algo, "--ties", ties, status=(0, 1)).stdout
            rows = [line for line in table.splitlines() if line[0].isdigit()]
            cells = [[(int(row), int(col)) for row, col in re.findall(r"(\d),(\d)", line)] for line in rows]
            shown = [(listed[0], int(line.split()[2]), listed[1:]) for listed, line in zip(cells, rows)]
            self.assertEqual(shown, list(book.best_first(algo, ties)), (book.rows, words, algo, ties))

    def test_depth_first_searches_are_those_of_the_book(self):
        for book, words in self.books(25):
            for algo, expected in ("dfs", book.dfs()), ("ida:reopen", book.ida()):
                trace = self.json(*words, "--algo", algo, status=(0, 1))["trace"]
                self.assertEqual([(tuple(step["cell"]), step["g"]) for step in trace], expected, (book.rows, algo))

    def test_the_default_order_and_the_f_that_was_used(self):
        answer = self.json("maps/swamp.txt", "--trace", "--weight", 2, "--order", "up")
        self.assertEqual((answer["order"], len(answer["trace"])), ("n,e,s,w,ne,se,sw,nw", answer["expanded"]))
        for step in answer["trace"]:
            self.assertAlmostEqual(step["g"] + 2 * step["h"], step["f"], 5)
        for line in self.gridpath("maps/swamp.txt", "--trace").stdout.splitlines()[1:]:
            g, h, f = map(float, line.split()[2:5])
            self.assertAlmostEqual(g + h, f, 9)

    def test_other_names(self):
        for name, algo in ("ucs", "dijkstra"), ("A*", "astar"), ("best-first", "greedy"), ("iddfs", "ida"):
            self.assertEqual(self.json("maps/maze.txt", "--algo", name)["algo"], algo)
        self.assertEqual(self.json("maps/maze.txt", "--algo", "iddfs")["heuristic"], "zero")
        for order in "n,n", "x", ",":
            self.refuses(["maps/maze.txt", "--order", order])

    def test_ida_gives_up(self):
        answer = self.json("maps/walled-in-goal.txt", "--algo", "ida", "--reopen", "--moves", 4, status=1)
        self.assertEqual((answer["status"], answer["expanded"]), ("budget", 5_000_000))
        self.assertIn("--max-expanded", answer["warnings"][0])
        self.assertEqual(self.json("maps/walled-in-goal.txt", "--algo", "ida", status=1)["status"], "no_path")

    def test_a_gif_grows_into_the_picture(self):
        try:
            from PIL import Image, ImageChops, ImageSequence
        except ImportError:
            unavailable("Pillow")
        for name in "a.gif", "a.png":
            self.gridpath("compare", "maps/pocket.txt", "--algo", "astar,greedy", "--picture", name)
        with Image.open(self.folder / "a.gif") as gif, Image.open(self.folder / "a.png") as png:
            maps = (0, 0, png.width, png.height // 2)
            frames = [frame.convert("RGB").crop(maps) for frame in ImageSequence.Iterator(gif)]
            last = png.convert("RGB").crop(maps)
        unlike = [sum(ImageChops.difference(frame, last).convert("L").histogram()[24:]) for frame in frames]
        self.assertEqual(len(frames), 61)
        self.assertGreater(unlike[0], unlike[30])
        self.assertGreater(unlike[30], 20 * unlike[60])


class Check(Case):
    def judge(self, line, *words, status=1):
        floor = self.write("a.txt", "S.3.\n.#..\n...G\n")
        return self.json("check", floor, self.write("routes", line), *words, status=status)

    def test_the_true_cost_and_the_excess(self):
        judged = self.judge({"path": [[0, 0], [0, 1], [0, 2], [0, 3], [1, 3], [2, 3]]}, "--moves", 4, status=0)
        self.assertEqual([judged[key] for key in ("legal", "cost", "optimal_cost", "excess")], [True, 7, 5, 2])

    def test_the_first_illegal_step(self):
        for path, step, words in (
            ([[0, 0], [0, 1], [1, 1], [9, 9]], 2, "enters a wall"),
            ([[0, 0], [0, 1], [1, 2]], 2, "cuts a corner"),
            ([[0, 0], [0, 2]], 1, "not to a neighbour"),
            ([[0, 0], [0, 0]], 1, "stays"),
            ([[0, 0], [-1, 0]], 1, "leaves the map"),
            ([[0, 0], [0, 1]], None, "not the goal"),
            ([[2, 3], [0, 0]], None, "backward"),
            (None, None, "there is a route"),
        ):
            judged = self.judge({"path": path})
            self.assertEqual((judged["legal"], judged["illegal_step"], judged["cost"]), (False, step, None))
            self.assertIn(words, judged["fault"])

    def test_a_claimed_cost(self):
        path = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 3], [2, 3]]
        self.assertIsNone(self.judge({"path": path, "cost": 6.41}, status=0)["fault"])
        self.assertIn("not the 6 ", self.judge({"path": path, "cost": 6})["fault"])

    def test_a_line_cannot_make_its_task_easier(self):
        self.assertIn("not the 99", self.judge({"path": [[0, 0], [0, 1]], "goal": [0, 1], "cost": "99"})["fault"])
        self.assertFalse(self.judge({"path": [[0, 0], [0, 1]], "goal": [0, 1], "within": 9}, "--goal", "2,3")["legal"])
        two = self.write("two.txt", "G9S..G")
        answer = self.gridpath(two, "--algo", "bfs", "--json").stdout
        self.assertEqual(self.json("check", two, "-", feed=answer)["excess"], 7)
        self.assertTrue(
            self.json("check", self.write("no.txt", "S#G"), "-", feed='{"path": null, "cost": Infinity}')["legal"]
        )

    def test_our_own_answers_pass_and_a_bad_line_spares_the_rest(self):
        answers = self.gridpath("batch", "maps/rooms.map", "maps/rooms.map.scen").stdout
        done = self.gridpath("check", "maps/rooms.map", "-", feed='{"route": []}\n' + answers, status=2)
        self.assertEqual(done.stdout.count("optimal"), 20)
        self.assertIn('<stdin>:1: there is no "path"', done.stderr)
        self.assertTrue(self.batch("maps/rooms.map", answers.splitlines()[:1])[0]["legal"])


class External(Case):
    def race(self, body, *words, status=1, maps=("maps/rooms.map",)):
        script = f"import json, os, sys, time\nfor line in sys.stdin:\n    query = json.loads(line)\n    {body}\n"
        command = f"mine={sys.executable} -u {self.write('mine.py', script)}"
        return self.json("compare", *maps, "--algo", "astar", "--external", command, *words, status=status)

    def test_batch_itself_ties_with_astar_in_every_world(self):
        self.write("maps/it's.txt", "S.G")
        own, outside = self.json(
            "compare", "maps", "--algo", "astar", "--external", f"b={BINARY} batch {{map}} -", "-j", 2
        )["summary"]
        for key in "solved", "mean_cost", "mean_expanded", "optimal", "failed":
            self.assertEqual(own[key], outside[key], key)

    def test_each_way_to_fail_is_named(self):
        for body, words in (
            ("sys.exit(3)", "exit status 3"),
            ("os.kill(os.getpid(), 9)", "ended with"),
            ("print('\\x1b[2Jhello')", "which is no answer"),
            ("print('x' * (17 << 20), end='')", "over the limit"),
            ("print('{\"path\": 5}')", "which is no answer"),
            ('print(\'{"path": null, "status": "budget"}\')', "the answer is no_path"),
            ("print(json.dumps({'path': [query['start'], query['goal']]}))", "not to a neighbour"),
            ("print(json.dumps({'path': [], 'id': -1}))", "its id"),
        ):
            report = self.race(body)
            own, mine = report["summary"]
            self.assertEqual((own["solved"], mine["solved"], mine["failed"], mine["optimal"]), (20, 0, 20, False), body)
            self.assertIn(words, report["failures"][0])
            self.assertNotIn("\x1b", report["failures"][0])

    def test_a_false_guarantee_and_a_false_cost(self):
        floor = [self.write("a.txt", "SG\n..\n")]
        detour = "print(json.dumps({'path': [[0, 0], [1, 0], [0, 1]], %s}))"
        honest = self.race(detour % "", maps=floor, status=0)["summary"][1]
        self.assertEqual((honest["solved"], honest["mean_expanded"], round(honest["mean_ratio"], 2)), (1, None, 2.41))
        self.assertIn("breaks the guarantee", self.race(detour % "'guarantee': 'optimal'", maps=floor)["failures"][0])
        self.assertIn("not the 1 reported", self.race(detour % "'cost': 1", maps=floor)["failures"][0])

    def test_one_that_hangs_is_ended_and_given_up(self):
        report = self.race(
            "open('pids', 'a').write(f'{os.getpid()} '); time.sleep(1000)", "--patience", 1, maps=["maps"]
        )
        self.assertIn("no answer within 1 s", report["failures"][0])
        self.assertEqual(report["failures"][-1], "and 21 more answers, which makes 41 in all")
        pids = self.read("pids").split()
        self.assertEqual(len(pids), 2)
        self.await_end_of(pids)

    def test_it_does_not_outlive_a_comparison_that_is_killed(self):
        process = self.start(
            "compare", "maps/maze.txt", "--external", "a=echo $$ > pid; sleep 1000 #", "--patience", 1000
        )
        while not (self.folder / "pid").exists() or not self.read("pid"):
            time.sleep(0.01)
        process.kill()
        self.await_end_of(self.read("pid").split())

    def await_end_of(self, pids):
        def is_running(pid):
            try:
                return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
            except OSError:
                return False

        for _ in range(3000):
            if not any(map(is_running, pids)):
                return
            time.sleep(0.01)
        self.fail("it is still running")

    def test_bad_flags(self):
        for external in "mine", "=x", "astar=x":
            self.refuses(["compare", "maps/maze.txt", "--external", external])


class Merging(Case):
    def records(self, name, algo, *words):
        self.gridpath("compare", "maps", "--algo", algo, "--records", name, *words)
        return name

    def test_runs_of_different_solvers_merge(self):
        halves = [self.records(f"b{shard}", "jps,astar", "--shard", f"{shard}/2") for shard in (1, 2)]
        merged = self.json("report", self.records("a", "astar,greedy"), *halves)
        whole = self.json("compare", "maps", "--algo", "astar,greedy,jps,astar")
        self.assertEqual([entry["solver"] for entry in merged["summary"]], ["astar", "greedy", "jps", "astar (2)"])
        for key in "solved", "mean_expanded", "worst_ratio":
            self.assertEqual(*([entry[key] for entry in report["summary"]] for report in (merged, whole)))
        self.assertNotIn("incomplete", merged)
        self.assertIn("2/2 of the comparison with jps", self.json("report", "a", "b1", status=2)["incomplete"])
        self.refuses(["report", "a", self.records("c", "bfs", "--moves", 4)], "4 moves, and not 8 moves")

    def test_the_verdict_says_where_it_holds(self):
        self.gridpath("compare", "maps/pocket.txt", "maps/swamp.txt", "--algo", "dijkstra,greedy,jps", "--records", "a")
        times = {"dijkstra": 118, "greedy": 1, "jps": 0.5}
        records = [
            {**record, "search_us": times[record["solver"]]} for record in map(json.loads, self.read("a").splitlines())
        ]
        verdict = " ".join(
            self.json("report", self.write("b", "".join(json.dumps(one) + "\n" for one in records)))["verdict"]
        )
        for words in (
            "solver on the 2 maps is dijkstra",
            "solver on the 1 map is jps",
            "greedy is 118.00 times as fast as dijkstra",
            "at worst, on maps/swamp.txt",
        ):
            self.assertIn(words, verdict)
