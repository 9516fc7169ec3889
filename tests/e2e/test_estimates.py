"""A heuristic of one's own, the open list in the JSON trace, and pictures that can be held against a trace."""

import heapq
import math
import random
import re
import unittest
import warnings
import xml.etree.ElementTree as xml

import numpy as np

from harness import Case
from module import gridpath

HAND = "S...\n.#..\n...G\n"
# Going down first looks dear, and then cheap: admissible, but not consistent.
UNEVEN = [[5, 4, 3, 2], [4, 0, 2, 1], [0, 2, 1, 0]]


def steps_from(costs, row, col):
    for near in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if costs.get(near):
            yield near, costs[near]


def true_costs(costs, goal):
    known, frontier = {}, [(0, goal)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell not in known:
            known[cell] = cost
            for near, _ in steps_from(costs, *cell):
                heapq.heappush(frontier, (cost + costs[cell], near))
    return known


class Estimates(Case):
    def setUp(self):
        super().setUp()
        self.write("hand.txt", HAND)
        self.write("h.csv", "".join(",".join(map(str, row)) + "\n" for row in UNEVEN))

    def test_the_verdict_and_the_guarantee_are_true(self):
        dice = random.Random(1)
        rows = ["".join(dice.choice("....#259") for _ in range(9)) for _ in range(7)]
        costs = {(r, c): int(x.replace(".", "1")) for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
        self.write("map.txt", "\n".join(rows))
        lines, truths = [], []
        for _ in range(300):
            start, goal = dice.sample(sorted(costs), 2)
            truth, (least, most) = true_costs(costs, goal), dice.choice([(0, 1), (1, 1), (0.5, 1.5), (2, 2), (0, 4)])
            h = [[truth.get((r, c), 7) * dice.uniform(least, most) for c in range(9)] for r in range(7)]
            lines.append({"start": start, "goal": goal, "estimates": h})
            truths.append(truth)
        seen = set()
        for algo in "astar", "astar:reopen=yes", "astar:weight=1.5", "ida", "greedy", "auto":
            for line, truth, answer in zip(lines, truths, self.batch("map.txt", lines, "--moves", 4, "--algo", algo)):
                h = line["estimates"]
                over = sorted(list(cell) for cell, cost in truth.items() if h[cell[0]][cell[1]] > cost + 1e-6)
                falls = [h[r][c] - h[y][x] - cost for r, c in truth for (y, x), cost in steps_from(costs, r, c)]
                self.assertEqual((answer["overestimated"], answer["admissible"]), (over, not over))
                self.assertEqual(answer["consistent"], max(falls, default=0) < 1e-6)
                if line["start"] not in truth:
                    self.assertEqual(answer["status"], "no_path")
                    continue
                optimum = truth[line["start"]]
                self.assertLessEqual(answer["cost"], (answer["bound"] or math.inf) * optimum + 1e-6)
                is_sure = not over and (answer["consistent"] or algo in ("ida", "astar:reopen=yes"))
                self.assertEqual(
                    answer["guarantee"] == "optimal", is_sure and algo not in ("greedy", "astar:weight=1.5")
                )
                seen.add((algo, not over, answer["cost"] > optimum))
        self.assertIn(("astar", True, True), seen, "no admissible h was inconsistent enough to matter")

    def test_the_search_uses_them(self):
        answer = self.json("hand.txt", "--moves", 4, "--estimates", "h.csv", "--trace")
        self.assertEqual(answer["heuristic"], "estimates")
        for step in answer["trace"]:
            self.assertEqual(step["h"], UNEVEN[step["cell"][0]][step["cell"][1]])
        self.assertRegex(answer["warnings"][0], "first from 1,0 to 2,0, where h falls by 4 .*; use --reopen")

    def test_a_field_is_a_perfect_heuristic_in_any_format(self):
        for kind in "csv", "npy", "asc":
            with open(self.folder / f"true.{kind}", "wb") as file:
                self.gridpath("field", "maps/pocket.txt", "--format", kind, stdout=file)
            answer = self.json("maps/pocket.txt", "--estimates", f"true.{kind}")
            self.assertEqual((answer["guarantee"], answer["consistent"], answer["warnings"]), ("optimal", True, []))

    def test_what_too_high_an_h_costs(self):
        self.write("trap.txt", "S5G\n...\n")
        self.write("high.csv", "0,0,0\n9,9,9\n")
        answer = self.json("trap.txt", "--moves", 4, "--estimates", "high.csv", "--explain")
        self.assertEqual((answer["cost"], answer["optimal_cost"], answer["excess"]), (6, 4, 2))
        self.assertIn("first at 1,0, where h is 9 and the true cost 3", answer["excess_cause"])

    def test_mistakes(self):
        words = ["hand.txt", "--estimates"]
        self.refuses([*words, self.write("turned.csv", "1,1,1\n" * 4)], "4x3 numbers, but the map is 3x4")
        self.refuses([*words, self.write("gap.csv", "1,1,,1\n" * 3)], "no finite number for 0,2")
        self.refuses([*words, self.write("low.csv", "1,1,-2,1\n" * 3)], "-2 for 0,2")
        self.refuses([*words, "h.csv", "--algo", "jps"], "use greedy, astar, ida or auto")
        for more in ["--via", "0,1"], ["--nearest"], ["--turn-cost", 1], ["--heuristic", "zero"]:
            self.refuses([*words, "h.csv", *more], more[0])
        ragged = self.batch("hand.txt", [{"estimates": [[1] * 4, [1] * 5, [1] * 3]}], status=2)[0]
        self.assertIn("rows of equal length", ragged["error"])

    @unittest.skipUnless(gridpath, "the Python module is not built")
    def test_python(self):
        expected = self.json("hand.txt", "--moves", 4, "--estimates", "h.csv", "--trace")
        finder = gridpath.load(self.folder / "hand.txt", moves=4)
        for given in UNEVEN, np.asfortranarray(UNEVEN, np.float32), np.ravel(UNEVEN), self.folder / "h.csv":
            with warnings.catch_warnings(record=True):
                answer = finder.route(estimates=given, trace=True)
            self.assertEqual((answer.trace, answer.bound, answer.admissible), (expected["trace"], 4, True))
        with self.assertRaisesRegex(gridpath.Error, "4x3"):
            finder.route(estimates=np.transpose(UNEVEN))


class Traces(Case):
    def test_the_json_has_the_open_list_of_the_table(self):
        for algo in "astar", "dfs", "ida", "bfs", "jps":
            words = ["maps/two-goals.txt", "--algo", algo, "--moves", 4, "--trace"]
            rows = [row for row in self.gridpath(*words).stdout.splitlines() if row[0].isdigit()]
            steps = self.json(*words)["trace"]
            self.assertEqual(len(steps), len(rows))
            for row, step in list(zip(rows, steps))[:2000]:
                listed = [f"{node['cell'][0]},{node['cell'][1]} ({node['f']})" for node in step["open"][:50]]
                self.assertEqual(listed, re.findall(r"\d+,\d+ \(\d+\)", row))

    def test_a_large_search_stops_listing(self):
        self.write("open.txt", ("." * 200 + "\n") * 200)
        steps = self.json("open.txt", "--start", "0,0", "--goal", "199,199", "--algo", "dijkstra", "--trace")["trace"]
        self.assertAlmostEqual(sum(len(step.get("open", [])) for step in steps), 200_000, delta=1000)
        self.assertEqual(len(steps), 39_999)

    def texts(self, *words):
        self.gridpath(*words, "--picture", "p.svg")
        found = xml.parse(self.folder / "p.svg").iter("{http://www.w3.org/2000/svg}text")
        return [text.text.strip() for text in found]

    def test_a_small_picture_has_labels_and_on_request_scores(self):
        words = [self.write("line.txt", "S7G\n.##\n"), "--moves", 4]
        plain = self.texts(*words)
        self.assertIn("open list", plain)
        self.assertEqual([text for text in plain if text.isdigit()][:5], ["0", "1", "2", "0", "1"])
        scores = [text for text in self.texts(*words, "--trace") if text.isdigit()][5:17]
        self.assertEqual(" ".join(scores), "0 2 2 7 1 8 8 0 8 1 3 4")
        self.assertIn(
            "g, h and f are left out",
            " ".join(self.texts("maps/rooms.map", "--start", "1,1", "--goal", "2,2", "--trace")),
        )
