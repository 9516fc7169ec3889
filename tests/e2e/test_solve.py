"""One route: the streams, the overlay, the stats, the exit status and bad usage."""

import json
import math
import re

from harness import Case, untimed


class Streams(Case):
    def test_overlay_goes_to_standard_error_and_stats_to_standard_output(self):
        done = self.gridpath("-", "--moves", 4, feed="S.#G\n.3#.\n....\n")
        self.assertEqual(done.stderr, "S*#G\no*#o\noooo\n")
        self.assertEqual(done.stdout.count("\n"), 1)
        stats = untimed(json.loads(done.stdout))
        self.assertEqual(
            stats,
            {
                "schema": 1,
                "map": "<stdin>",
                "rows": 3,
                "cols": 4,
                "walls": 2,
                "moves": 4,
                "diagonal_cost": math.sqrt(2),
                "corners": "never",
                "coords": "rc",
                "algo": "astar",
                "heuristic": "manhattan",
                "weight": 1,
                "ties": "deep",
                "start": [0, 0],
                "goal": [0, 3],
                "status": "found",
                "guarantee": "optimal",
                "bound": 1,
                "cost": 7,
                "steps": 7,
                "turns": 2,
                "expanded": 9,
                "generated": 10,
                "max_open": 2,
                "warnings": [],
                "path": [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [2, 3], [1, 3], [0, 3]],
            },
        )

    def test_each_can_be_had_alone(self):
        self.assertEqual(self.gridpath("maps/maze.txt", "--json").stderr, "")
        done = self.gridpath("solve", "-", "--overlay", feed="S..G")
        self.assertEqual((done.stdout, done.stderr), ("SooG\n", ""))
        self.assertNotIn("path", self.json("maps/maze.txt", "--no-path"))

    def test_a_terminal_gets_colour_a_legend_and_indented_stats(self):
        shown = self.on_terminal("maps/pocket.txt")
        self.assertGreater(len(set(re.findall(r"(\x1b\[[\d;]+m)\*", shown))), 3)
        self.assertIn("expanded, first to last", shown)
        self.assertIn('\n  "cost": ', shown)
        self.assertNotIn('"path"', shown)
        self.assertNotIn("\x1b", self.on_terminal("maps/pocket.txt", NO_COLOR="1"))
        self.assertNotIn("\x1b", self.on_terminal("maps/pocket.txt", "--color", "never"))
        self.assertIn("\x1b", self.gridpath("maps/pocket.txt", "--color", "always").stderr)

    def test_a_wide_map_is_scaled_down_and_keeps_its_wall_and_route(self):
        rows = ["." * 300 + ("#" if row < 50 else ".") + "." * 299 for row in range(60)]
        name = self.write("wide.txt", "\n".join(rows))
        *picture, notice = self.gridpath(name, "--start", "0,0", "--goal", "0,599").stderr.splitlines()
        self.assertIn("scaled down", notice)
        self.assertEqual({len(row) for row in picture}, {120})
        self.assertEqual([row[60] for row in picture[:9]], ["#"] * 9)
        self.assertTrue(all(set(column) & set("SoG") for column in zip(*picture)))
        self.assertEqual(len(self.gridpath(name, "--start", "0,0", "--goal", "0,599", "--overlay").stdout), 60 * 601)

    def test_every_solver_draws_what_it_expands(self):
        self.gridpath("generate", "random", "--size", "90x90", "--out", "big.txt")
        for solver in self.solvers():
            with self.subTest(solver):
                self.assertIn("*", self.gridpath("big.txt", "--algo", solver, "--overlay").stdout)


class Answers(Case):
    def test_start_equal_to_goal_costs_nothing(self):
        for solver in self.solvers():
            answer = self.json("maps/maze.txt", "--goal", "0,0", "--algo", solver)
            self.assertEqual((answer["cost"], answer["path"]), (0, [[0, 0]]), solver)

    def test_a_blocked_end_names_the_nearest_open_cell(self):
        for end in "start", "goal":
            done = self.gridpath("-", f"--{end}", "0,3", "--json", feed="S.###.#G", status=1)
            self.assertEqual(json.loads(done.stdout)["status"], f"{end}_blocked")
            self.assertIn("nearest open cell is 0,1", done.stderr)

    def test_xy_swaps_points_on_the_way_in_and_out(self):
        answer = self.json("-", "--coords", "xy", "--start", "0,1", "--goal", "2,1", feed="...\n...")
        self.assertEqual(answer["path"], [[0, 1], [1, 1], [2, 1]])

    def test_a_setting_that_does_not_apply_is_a_warning(self):
        answer = self.json("maps/maze.txt", "--algo", "bfs", "--heuristic", "octile", "--moves", 4)
        self.assertEqual((answer["heuristic"], answer["guarantee"]), (None, "optimal"))
        self.assertEqual(answer["warnings"], ["--heuristic does not apply to bfs and was ignored"])

    def test_a_weight_is_a_bound(self):
        answer = self.json("maps/pocket.txt", "--weight", 1.5, "--reopen")
        self.assertEqual((answer["guarantee"], answer["bound"]), ("bounded", 1.5))
        self.assertIn("reopened", answer)

    def test_auto_says_what_ran_and_does_not_flood(self):
        self.assertEqual(self.json("maps/maze.txt", "--algo", "auto")["algo"], "jps")
        self.assertEqual(self.json("maps/swamp.txt", "--algo", "auto")["algo"], "astar")
        self.gridpath("generate", "terrain", "--size", "40x40", "--out", "wide.txt")
        self.assertEqual(self.json("wide.txt", "--algo", "auto")["algo"], "sweep")
        self.assertEqual(self.json("wide.txt", "--algo", "auto", "--max-expanded", 9, status=1)["algo"], "astar")
        self.assertEqual(self.json("maps/walled-in-goal.txt", "--algo", "auto", status=1)["expanded"], 0)


class BadInput(Case):
    def test_maps(self):
        for name, content, *phrases in [
            ("a.txt", "S..\n..\n..G", "a.txt:2:3", "ragged"),
            ("a.txt", "S..\n.?.\n..G", "a.txt:2:2", "'?' (1 cell)", "--legend"),
            ("a.txt", "...\n..G", "no start", "--start"),
            ("a.txt", "S..\n...", "no goal", "--goal"),
            ("a.txt", "S..\n.SG", "a.txt:2:2", "two starts"),
            ("a.txt", "", "empty"),
            ("a.txt", " \n\n", "empty"),
            ("a.txt", "S.\x1b[31m.G", "\\x1b"),
            ("a.txt", "S..G\n".encode("utf-16"), "UTF-8"),
            ("a.json", '{"grid": ["S.G"\n', "a.json:2:1", "broken JSON"),
            ("a.json", '{"grid": ["S.G"], "costs": [[1, NaN, 1]]}', "NaN"),
            ("a.json", '{"grid": ["S.G"], "costs": [[1, 1]]}', "1x2", "1x3"),
            ("a.json", '{"grid": ["S.G"], "costs": [[1, -1, 1]]}', "0,1", "not positive"),
            ("a.json", '{"grid": ["S.G"], "grid": []}', "twice"),
            ("a.json", '{"grid": ["S.."], "goal": [2, 0]}', "off the map", "swapping"),
            ("a.json", '{"rows": []}', '"grid"'),
            ("a.map", "type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "height 3", "2 rows"),
            ("a.map", "type octile\nheight 1\nwidth 2\nmap\n...\n", "a.map:5", "width 2"),
        ]:
            with self.subTest(content):
                self.refuses([self.write(name, content)], name, *phrases)

    def test_usage(self):
        for words, *phrases in [
            ("--algo astr", "did you mean 'astar'"),
            ("--algo Astr", "did you mean 'astar'"),
            ("--algo gbfs", "did you mean 'greedy'"),
            ("--algo bfs,astar", "compare"),
            ("--heuristic manhatan", "did you mean 'manhattan'"),
            ("--weight 0.5", "at least 1"),
            ("--weight nan", "at least 1"),
            ("--moves 6", "4, 8 and 16"),
            ("--diagonal-cost 3", "from 1 to 2"),
            ("--start 20,5", "off the map", "swapping"),
            ("--start 50,50", "off the map", "choose a point"),
            ("--start 1.5,2", "whole numbers"),
            ("--start 1", "such as 3,4"),
            ("--goal 1 2", "3,4 with no space"),
            ("--heurstic octile", "did you mean --heuristic"),
            ("--per-map", "an option of compare"),
            ("--algo", "no value"),
            ("--json --overlay", "neither"),
            ("--coords world", "ROS or Tiled"),
            ("--algo jps", "jps does not support terrain costs", "astar"),
        ]:
            with self.subTest(words):
                self.refuses(["maps/swamp.txt", *words.split()], *phrases)

    def test_paths(self):
        self.refuses([], "--help")
        self.refuses(["missing.txt"], "missing.txt", "No such file")
        self.refuses(["maps"], "folder", "compare")
        self.refuses(["compair", "maps"], "did you mean 'compare'")


class Help(Case):
    def test_each_command_says_what_it_is_gives_examples_and_fits_a_screen(self):
        overview = self.gridpath("--help").stdout
        commands = re.findall(r"^  ([a-z]+) ", overview.split("Commands")[1].split("Points")[0], re.M)
        self.assertIn("batch", commands)
        for text in [overview] + [self.gridpath(command, "--help").stdout for command in commands]:
            self.assertRegex(text, r"\Agridpath.{20,}\nExamples:\n")
            self.assertLessEqual(text.count("\n"), 52, text)
            self.assertLessEqual(max(map(len, text.splitlines())), 100, text)

    def test_version(self):
        self.assertEqual(self.gridpath("-V").stdout, self.gridpath("--version").stdout)
        self.assertRegex(self.gridpath("--version").stdout, r"\Agridpath \d+\.\d+\.\d+\n\Z")

    def test_list_names_every_solver(self):
        text = self.gridpath("list").stdout
        for solver in self.solvers():
            self.assertIn(f"\n  {solver} ", text)
