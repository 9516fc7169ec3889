"""The routing options as a user reaches them. Their answers are held against brute force in the unit tests."""

import json
import math

from harness import Case

CORRIDOR = "#########\n.........\nS.......G\n.........\n#########\n"


class Options(Case):
    def test_goals_via_and_within(self):
        line = self.write("line.txt", "S.........#")
        self.assertEqual(self.json(line, "--goal", "0,8", "--goal", "0,3")["goal"], [0, 3])
        self.assertEqual(self.json(line, "--goal", "0,2", "--via", "0,7", "--via", "0,1")["cost"], 14)
        self.assertEqual(self.json(line, "--goal", "0,10", "--within", 3)["path"][-1], [0, 7])

    def test_nearest(self):
        answer = self.json("-", "--nearest", feed="S..#G", status=1)
        self.assertEqual((answer["status"], answer["guarantee"], answer["path"][-1]), ("partial", "none", [0, 2]))

    def test_no_route_is_explained(self):
        self.assertIn("--explain", self.gridpath("maps/walled-in-goal.txt", status=1).stderr)
        done = self.gridpath("-", "--explain", feed="S.##.#G", status=1)
        answer = json.loads(done.stdout)
        self.assertEqual((answer["breach"], answer["corners_always_would_do"]), ([[0, 2], [0, 3], [0, 5]], False))
        self.assertIn("S*XX.XG", done.stderr)
        self.assertTrue(self.json("maps/diagonal-gap.txt", "--explain", status=1)["corners_always_would_do"])

    def test_a_radius_that_is_too_large_is_explained(self):
        answer = self.json("-", "--radius", 2.5, "--explain", feed=CORRIDOR, status=1)
        self.assertEqual(answer["max_radius"], 1.999)
        self.assertNotIn("breach", answer)
        self.assertEqual(self.json("-", "--radius", answer["max_radius"], "--algo", "jps", feed=CORRIDOR)["cost"], 8)

    def test_a_breach_says_that_it_ignores_the_radius(self):
        for radius in 0, 1:
            answer = self.json("-", "--radius", radius, "--explain", feed="S.#.G", status=1)
            self.assertEqual((answer["breach"], answer["breach_ignores_radius"]), ([[0, 2]], radius > 0))

    def test_a_blocked_via_point_is_not_blamed_on_the_goal(self):
        for words in [], ["--nearest"]:
            self.assertIn("via point", self.gridpath("-", "--via", "0,4", *words, feed="S.G#.", status=1).stderr)

    def test_an_excess_is_explained(self):
        for name, words, cause in [
            ("swamp.txt", ["--algo", "bfs"], "fewest steps"),
            ("pocket.txt", ["--algo", "greedy"], "greedy"),
            ("pocket.txt", ["--weight", 5], "weight"),
            ("manhattan-trap.txt", ["--heuristic", "manhattan"], "overestimates"),
        ]:
            answer = self.json(f"maps/{name}", "--explain", *words)
            self.assertAlmostEqual(answer["optimal_cost"], self.json(f"maps/{name}")["cost"])
            self.assertAlmostEqual(answer["excess"], answer["cost"] - answer["optimal_cost"])
            self.assertIn(cause, answer["excess_cause"])

    def test_a_margin_keeps_to_the_middle(self):
        answer = self.json("-", "--start", "1,0", "--goal", "1,8", "--wall-margin", 2, feed=CORRIDOR)
        self.assertEqual({row for row, _ in answer["path"][1:-1]}, {2})

    def test_turn_cost(self):
        answer = self.json("maps/open-field.txt", "--moves", 4, "--turn-cost", 10)
        self.assertEqual((answer["cost"], answer["turns"]), (35, 1))

    def test_any_angle(self):
        for words in ["--smooth"], ["--algo", "theta"]:
            answer = self.json("maps/open-field.txt", *words)
            self.assertEqual(answer["waypoints"], [[1, 2], [7, 21]])
            self.assertAlmostEqual(answer["waypoints_cost"], math.hypot(6, 19))
            self.refuses(["maps/open-field.txt", *words, "--diagonal-cost", 1], "--diagonal-cost")
        self.refuses(["maps/open-field.txt", "--algo", "theta", "--corners", "always"], "--corners always")

    def test_budgets(self):
        answer = self.json("maps/open-field.txt", "--max-expanded", 5, status=1)
        self.assertEqual((answer["status"], answer["guarantee"], answer["expanded"]), ("budget", "none", 5))
        self.assertEqual(answer["path"][0], answer["start"])
        self.assertEqual(self.json("maps/maze.txt", "--timeout", 0, status=1)["status"], "budget")

    def test_bad_values_and_solvers_that_cannot(self):
        self.refuses(["maps/maze.txt", "--radius", -1], "--radius", "0 or more")
        self.refuses(["maps/maze.txt", "--via", "0,3"], "via point 1", "wall")
        self.refuses(["maps/maze.txt", "--turn-cost", 1, "--algo", "jps"], "jps does not support --turn-cost", "astar")
        self.refuses(["maps/two-goals.txt", "--algo", "ch"], "several goals", "auto")


class Field(Case):
    MAP = "G5.\n.#.\n..#\n"

    def test_arrows_csv_and_json(self):
        self.assertEqual(self.gridpath("field", "-", feed=self.MAP).stdout, "G←←\n↑#↑\n↑←#\n")
        self.assertEqual(self.gridpath("field", "-", "--format", "csv", feed=self.MAP).stdout, "0,1,6\n1,,7\n2,3,\n")
        field = self.json("field", "-", feed=self.MAP)
        self.assertEqual(field["cost"], [[0, 1, 6], [1, None, 7], [2, 3, None]])
        self.assertEqual(field["next"][1], [[0, 0], None, [0, 2]])

    def test_a_movement_range_pays_for_the_cells_it_enters(self):
        field = self.json("field", "-", "--from", "0,0", "--max-cost", 5, feed=self.MAP)
        self.assertEqual(field["cost"], [[0, 5, None], [1, None, None], [2, 3, None]])

    def test_a_blocked_goal(self):
        self.assertIn("on a wall", self.gridpath("field", "-", "--goal", "1,1", feed=self.MAP, status=1).stderr)
