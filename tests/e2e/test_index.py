"""Index files are used when whole and fresh, and never trusted otherwise."""

import json
import subprocess

from harness import Case, untimed

SOLVERS = ["jps-plus", "ch", "hpa", "astar:heuristic=landmarks", "taut-plus"]


class Index(Case):
    def setUp(self):
        super().setUp()
        self.gridpath("generate", "random", "--size", "70x70", "--out", "a.txt")
        self.index = self.folder / "a.index"

    def solve(self, solver, *words):
        return untimed(self.json("a.txt", "--algo", solver, "--index", "a.index", *words))

    def test_a_second_run_loads_it_and_answers_the_same(self):
        for solver in SOLVERS:
            self.index.unlink(missing_ok=True)
            built, inode = self.solve(solver), self.index.stat().st_ino
            self.assertEqual(built["warnings"], [])
            self.assertEqual(self.solve(solver), built)
            self.assertEqual(self.index.stat().st_ino, inode)

    def test_ch_keeps_terrain_too(self):
        self.solve("ch")
        self.gridpath("generate", "terrain", "--size", "70x70", "--out", "a.txt")
        self.assertIn("stale", self.solve("ch")["warnings"][0])
        loaded = self.solve("ch")
        self.assertEqual(loaded, untimed(self.json("a.txt", "--algo", "ch")))
        self.assertAlmostEqual(loaded["cost"], self.json("a.txt")["cost"])

    def test_a_bad_one_is_rebuilt_with_a_notice(self):
        def flipped(data, at):
            return data[:at] + bytes([data[at] ^ 2]) + data[at + 1 :]

        for solver in SOLVERS:
            self.index.unlink(missing_ok=True)
            good, whole = self.solve(solver), self.index.read_bytes()
            for data, notice in [
                (whole[: len(whole) // 2], "truncated"),
                (whole[:20], "truncated"),
                (b"", "truncated"),
                (flipped(whole, len(whole) // 2), "damaged"),
                (whole + b"x", "damaged"),
                (flipped(whole, 16), "format version 3"),
                (flipped(whole, 24), "stale"),
            ]:
                with self.subTest(solver=solver, notice=notice):
                    self.index.write_bytes(data)
                    answer = self.solve(solver)
                    self.assertIn(notice, answer["warnings"][0])
                    self.assertEqual({**answer, "warnings": []}, good)
                    self.assertEqual(self.index.read_bytes(), whole)

    def test_other_rules_maps_and_solvers_make_it_stale(self):
        self.solve("hpa")
        self.assertIn("stale", self.solve("hpa", "--moves", 4)["warnings"][0])
        self.assertIn("stale", self.solve("ch")["warnings"][0])
        self.write("a.txt", self.read("a.txt").replace("#", ".", 1))
        self.assertIn("stale", self.solve("ch")["warnings"][0])

    def test_an_edit_leaves_it_as_it_is(self):
        self.solve("ch")
        before = self.index.read_bytes()
        answers = self.batch(
            "a.txt", [{"set": [{"at": [69, 69], "cost": "wall"}]}, {}], "--algo", "ch", "--index", "a.index"
        )
        self.assertEqual((answers[1]["status"], self.index.read_bytes()), ("goal_blocked", before))

    def test_a_change_to_the_file_cannot_reach_a_run(self):
        for solver in SOLVERS:
            cost = self.solve(solver)["cost"]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            process = self.start("batch", "a.txt", "-", "--algo", solver, "--index", "a.index", **pipes)
            for content in self.index.read_bytes(), bytes(self.index.stat().st_size), b"", b"":
                process.stdin.write(b"{}\n")
                self.assertEqual(json.loads(process.stdout.readline())["cost"], cost)
                self.index.write_bytes(content)

    def test_another_file_is_never_overwritten(self):
        self.write("notes.txt", "my notes")
        self.refuses(["a.txt", "--algo", "ch", "--index", "notes.txt"], "not a gridpath index")
        self.assertEqual(self.read("notes.txt"), "my notes")

    def test_a_solver_with_nothing_to_store_says_so(self):
        self.assertIn("--index was ignored", self.solve("bfs", "--moves", 4)["warnings"][0])
        self.assertFalse(self.index.exists())
