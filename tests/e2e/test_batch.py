"""Many queries on one map: scenarios, JSON Lines, a process that stays open, and edits."""

import json
import subprocess

from harness import Case, untimed

ACROSS = {"start": [0, 0], "goal": [0, 4]}


def edit(row, col, cost):
    return {"set": [{"at": [row, col], "cost": cost}]}


class Batch(Case):
    def setUp(self):
        super().setUp()
        self.map = self.write("open.txt", ".....\n.....\n")

    def scenario(self, *rows):
        self.write("a.map", "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.S@.\r\n..@.")
        return ["batch", "a.map", self.write("a.scen", "version 1\r\n" + "".join(f"{row}\r\n" for row in rows))]

    def test_a_scenario_is_x_then_y_with_rounded_lengths_and_0_for_no_route(self):
        words = self.scenario("7\ta.map\t4\t2\t0\t1\t1\t0\t1.41", "0 a.map 4 2 0 0 3 0 0", "0 a.map 4 2 1 1 1 1 0")
        answers = [json.loads(line) for line in self.gridpath(*words).stdout.splitlines()]
        self.assertEqual(
            [(one["bucket"], one["start"], one["expected"], one["status"]) for one in answers],
            [(7, [1, 0], 1.41, "found"), (0, [0, 0], None, "no_path"), (0, [1, 1], 0, "found")],
        )
        self.assertNotIn("expected", self.gridpath(*words, "--moves", 4).stdout)

    def test_a_missed_length_is_exit_1(self):
        self.assertIn("published length", self.gridpath(*self.scenario("0 a.map 4 2 0 0 1 0 1.02"), status=1).stderr)

    def test_a_scenario_for_another_map_is_an_error(self):
        self.assertIn("9 wide", self.gridpath(*self.scenario("0 a.map 9 9 0 0 1 0 1"), status=2).stderr)

    def test_a_file_with_nothing_to_answer_says_so(self):
        self.assertIn("empty", self.gridpath("batch", self.map, self.write("none.jsonl", "")).stderr)
        old_mac = self.write("a.scen", "version 1\r0 open.txt 5 2 0 0 1 0 1\r")
        self.assertIn("CR alone", self.gridpath("batch", self.map, old_mac, status=2).stderr)

    def test_only_the_first_answer_pays_for_preparation(self):
        first, second = self.batch("maps/maze.txt", [{}, {}], "--algo", "ch")
        self.assertGreater(first["prepare_us"], 0)
        self.assertEqual(second["prepare_us"], 0)
        self.assertEqual(untimed(first), untimed(second))

    def test_lines_carry_their_own_options_over_the_flags(self):
        answers = self.batch(
            self.map,
            [
                {"id": "a", **ACROSS},
                {"id": {"n": 2}, **ACROSS, "within": 0},
                {"start": [0, 0], "goals": [[0, 4], [1, 0]]},
                {**ACROSS, "via": [[1, 0]], "smooth": True},
                {**ACROSS, "max_expanded": 1},
            ],
            "--within",
            1,
        )
        self.assertEqual([one.get("id") for one in answers], ["a", {"n": 2}, None, None, None])
        self.assertEqual([one["cost"] for one in answers[:3]], [3, 4, 0])
        self.assertEqual(answers[3]["waypoints"][:2], [[0, 0], [1, 0]])
        self.assertEqual(answers[4]["status"], "budget")

    def test_a_bad_line_is_answered_and_the_run_goes_on(self):
        bad = {
            "{": "broken JSON",
            "[1]": "no JSON object",
            '{"id": 7, "gaol": [0, 1]}': "did you mean 'goal'",
            '{"start": [0, 0]}': "no goal",
            '{"start": [0, 0], "goal": [9, 9]}': "off the map",
            '{"start": "x", "goal": [0, 1]}': "a point",
            '{"start": [0, 0], "goal": [0, 1], "within": -1}': "0 or more",
        }
        *errors, good = self.batch(self.map, [*bad, ACROSS], status=2)
        for number, (answer, phrase) in enumerate(zip(errors, bad.values(), strict=True), 1):
            self.assertEqual((answer["status"], answer["line"]), ("error", number))
            self.assertIn(phrase, answer["error"])
        self.assertEqual((errors[2]["id"], good["cost"]), (7, 4))

    def test_each_line_is_answered_as_it_arrives(self):
        for jobs in 1, 2:
            process = self.start(
                "batch", self.map, "-", "-j", jobs, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
            for col in range(5):
                process.stdin.write(json.dumps({"start": [0, 0], "goal": [0, col]}).encode() + b"\n")
                self.assertEqual(json.loads(process.stdout.readline())["cost"], col)
            process.stdin.close()
            self.assertEqual(process.wait(), 0)

    def test_every_solver_sees_edits(self):
        lines = [ACROSS, edit(0, 2, "wall"), edit(1, 2, "wall"), ACROSS, edit(0, 2, 1), ACROSS]
        for solver in self.solvers():
            statuses = [answer["status"] for answer in self.batch(self.map, lines, "--algo", solver)]
            self.assertEqual(statuses, ["found", "edited", "edited", "no_path", "edited", "found"], solver)

    def test_a_refused_edit_changes_nothing(self):
        wall = {"at": [0, 2], "cost": "wall"}
        for second, phrase in [
            ({"at": [0, 1], "cost": 5}, "terrain"),
            ({"at": [7, 7], "cost": 1}, "off the map"),
            ({"at": [0, 1], "cost": 0}, "positive"),
        ]:
            refusal, answer = self.batch(self.map, [{"set": [wall, second]}, ACROSS], "--algo", "jps", status=2)
            self.assertIn(phrase, refusal["error"])
            self.assertEqual(answer["cost"], 4)
