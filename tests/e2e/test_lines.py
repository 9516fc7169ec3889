"""The shortest line and sight, from the command, a batch and Python."""

import json
import math
import sys

import numpy as np

from harness import Case
from module import ModuleCase, gridpath, scattered

WALL = "maps/single-wall.txt"
ROUND_THE_WALL = math.hypot(3.5, 8.5) + 1 + math.hypot(3.5, 7.5)
SOLVERS = "taut", "taut-plus"


def length_of(line):
    return sum(map(math.dist, line, line[1:]))


class Lines(Case):
    def test_the_line_turns_at_corners_and_costs_its_length(self):
        for algo in SOLVERS:
            answer = self.json(WALL, "--algo", algo)
            self.assertEqual([point[1] for point in answer["waypoints"]], [3, 11.5, 12.5, 20])
            self.assertAlmostEqual(answer["cost"], ROUND_THE_WALL)
            self.assertEqual((answer["guarantee"], answer["path"][0], answer["path"][-1]), ("optimal", [4, 3], [4, 20]))
            at_corners = self.json(WALL, "--algo", algo, "--anchor", "corner")
            self.assertEqual(at_corners["waypoints"][0], [3.5, 2.5])
            self.assertAlmostEqual(at_corners["cost"], math.hypot(3, 9) + 1 + math.hypot(3, 7))

    def test_it_never_passes_between_walls_that_touch(self):
        for algo in SOLVERS:
            self.assertEqual(self.json("maps/diagonal-gap.txt", "--algo", algo, status=1)["status"], "no_path")

    def test_both_agree_on_generated_maps_whatever_is_asked(self):
        chance = np.random.default_rng(4)
        for kind in "rooms", "caves", "maze", "random":
            rows = self.gridpath("generate", kind, "--size=90x140").stdout.split()
            self.write("map.txt", "\n".join(rows))
            cells = [[row, col] for row, text in enumerate(rows) for col, cell in enumerate(text) if cell != "#"]
            asks = [{}, {"anchor": "corner"}, {"within": 3}, {"within": 9, "in_sight": True}, {"within": 30}]
            lines = []
            for ask in asks * 12:
                start, via, *goals = chance.choice(cells, 5).tolist()
                lines += [{"start": start, "goal": goals[0], **ask}, {"start": start, "goal": goals, "via": via, **ask}]
            plain, prepared = (self.batch("map.txt", lines, "--algo", algo) for algo in SOLVERS)
            judged = self.batch("map.txt", [{**answer, **line} for line, answer in zip(lines, prepared)])
            for one, other, verdict in zip(plain, prepared, judged):
                self.assertEqual((one["status"], verdict["legal"], verdict["fault"]), (other["status"], True, None))
                if one["status"] == "found":
                    self.assertAlmostEqual(one["cost"], length_of(other["waypoints"]), 6)

    def test_with_4_moves_its_cells_share_sides(self):
        answer = self.json(WALL, "--algo=taut", "--moves=4", "--goal=7,0")
        self.assertEqual(set(map(math.dist, answer["path"], answer["path"][1:])), {1})
        self.assertAlmostEqual(answer["cost"], math.hypot(3, 3))

    def test_a_matrix_says_that_it_is_of_steps(self):
        [matrix] = self.batch(WALL, [{"sources": [[4, 3]], "targets": [[4, 20]]}], "--algo=taut")
        self.assertIn("costs of steps", matrix["warnings"][0])

    def test_world_coordinates_and_a_radius(self):
        placed = "--transform=0.5,0,100,0,-0.5,200", "--crs=EPSG:32631", "--coords=world"
        answer = self.json(WALL, "--algo=taut", *placed)
        self.assertEqual([point[0] for point in answer["waypoints"]], [101.75, 106, 106.5, 110.25])
        self.assertAlmostEqual(answer["length_m"], ROUND_THE_WALL / 2, 2)
        self.write("map.txt", ".........\n" * 2 + "S...#...G\n" + ".........\n" * 2)
        wide = self.json("map.txt", "--algo=taut", "--radius=1.5")
        self.assertAlmostEqual(wide["cost"], 3 + 2 * math.hypot(1.5, 2.5))

    def test_what_it_cannot_do_names_the_way(self):
        for words in ["maps/swamp.txt"], [WALL, "--via=0,0", "--via=8,8", "--any-order"]:
            self.refuses([*words, "--algo=taut"], "--smooth")
        self.refuses([WALL, "--anchor=corner"], "taut")

    def test_check_judges_waypoints(self):
        lines = [[[4, 3], [0.5, 11.5], [0.5, 12.5], [4, 20]], [[4, 3], [0, 12], [4, 20]], [[4, 3], [0.51, 12], [4, 20]]]
        best, long, through = self.batch(WALL, [{"waypoints": line} for line in lines])
        self.assertAlmostEqual(best["excess"], 0)
        self.assertAlmostEqual(long["excess"], length_of(lines[1]) - ROUND_THE_WALL)
        self.assertEqual((through["legal"], through["illegal_step"]), (False, 1))

    def test_compare_scores_waypoints_against_the_shortest_line(self):
        detour = [[4, 3], [0, 3], [0, 20], [4, 20]]
        self.write(
            "own.py", f"import sys\nfor line in sys.stdin: print({json.dumps({'waypoints': detour})!r}, flush=True)"
        )
        words = (
            "compare",
            WALL,
            "--algo=taut,taut-plus,theta,astar",
            "--smooth",
            f"--external=own={sys.executable} own.py",
        )
        summary = self.json(*words)["summary"]
        for entry, cost in zip(summary, [ROUND_THE_WALL] * 2 + [None] * 2 + [25], strict=True):
            self.assertAlmostEqual(entry["mean_ratio"], (cost or entry["mean_waypoints_cost"]) / ROUND_THE_WALL)
            self.assertEqual((entry["optimal"], entry["failed"]), (cost == ROUND_THE_WALL, 0))

    def test_a_scenario_has_no_say_in_the_length_of_a_line(self):
        done = self.gridpath("batch", "maps/rooms.map", "maps/rooms.map.scen", "--algo=taut")
        self.assertNotIn("expected", done.stdout)


class Sight(Case):
    def test_the_command_and_a_batch_agree(self):
        self.write("map.txt", "S.#.\n.#..\n....\n")
        done = self.gridpath("sight", "map.txt")
        self.assertEqual(done.stderr, "S*#\n*#.\n*..\n")
        self.assertEqual(json.loads(done.stdout)["cells"], [[0, 0], [0, 1], [1, 0], [2, 0]])
        near, opened = self.batch(
            "map.txt", [{"sight": [0, 0], "range": 1}, {"set": [{"at": [1, 1], "cost": 1}]}, {"sight": [0, 0]}]
        )[::2]
        self.assertEqual(near["cells"], [[0, 0], [0, 1], [1, 0]])
        self.assertIn([2, 2], opened["cells"])

    def test_an_archer_walks_on_until_the_goal_is_in_sight(self):
        ask = WALL, "--goal=4,13", "--within=3"
        self.assertEqual(self.json(*ask)["path"][-1], [4, 10])
        for algo in "astar", "jps", "taut":
            answer = self.json(*ask, "--in-sight", "--algo", algo)
            self.assertEqual(answer["goal"], [4, 13])
            self.assertIn(answer["path"][-1], self.json("sight", WALL, "--from=4,13", "--range=3")["cells"])

    def test_bad_views(self):
        self.refuses(["sight", WALL, "--from=40,0"], "40,0")
        self.refuses(["sight", WALL, "--range=-1"], "--range")
        self.refuses(["sight", WALL, "--hex=odd-r"], "sight")
        self.assertEqual(self.json("sight", WALL, "--from=4,12", status=1)["cells"], [])


class InPython(ModuleCase):
    def test_sight_is_mutual_and_is_where_the_line_is_straight(self):
        costs = scattered(3, 12, 15, [1])
        finder = gridpath.Pathfinder(costs, algo="taut")
        cells = [tuple(cell) for cell in np.argwhere(costs).tolist()]
        seen = {cell: set(map(tuple, finder.sight(cell).tolist())) for cell in cells}
        for one in cells[::7]:
            for other in cells:
                is_straight = math.isclose(finder.route(one, other).cost, math.dist(one, other), rel_tol=1e-12)
                self.assertEqual((other in seen[one], one in seen[other]), (is_straight, is_straight))

    def test_waypoints_are_real_and_can_be_judged(self):
        finder = gridpath.load(WALL, algo="taut-plus")
        line = finder.route().waypoints
        self.assertEqual(line[1, 1], 11.5)
        self.assertAlmostEqual(finder.judge(line, any_angle=True).optimal_cost, ROUND_THE_WALL)
        self.assertFalse(finder.judge([(4, 3), (4, 20)], any_angle=True).legal)
