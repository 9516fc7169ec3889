"""compare, report and generate."""

import csv
import hashlib
import io
import json
import os
import signal
import subprocess
import time

from harness import Case

COUNTS = ("solver", "queries", "solved", "skipped", "mean_cost", "mean_expanded", "worst_ratio", "mean_ratio")


def counts(result):
    return [[entry[key] for key in COUNTS] for entry in result["summary"]]


class Compare(Case):
    def test_a_folder_with_no_other_flag(self):
        self.write("maps/README.txt", "These are the maps for the second exercise.\nRead the handout first.\n")
        self.write("maps/settings.json", {"volume": 3})
        done = self.gridpath("compare", "maps")
        self.assertIn("passed over 2 files", done.stderr)
        for phrase in [
            "22 maps, 41 queries",
            "worst excess",
            "jps was skipped on 8 maps",
            "13 of the 22 maps, 32 queries",
            "greedy *",
            "The fastest optimal solver",
        ]:
            self.assertIn(phrase, done.stdout)
        self.assertEqual(self.gridpath("compare", "maps", "--per-map").stdout.count("worst excess"), 24)

    def test_each_table_is_over_the_same_queries(self):
        tables = self.json("compare", "maps")["tables"]
        self.assertEqual([len(table["summary"]) for table in tables], [5, 7])
        for table in tables:
            self.assertEqual(len({(row["queries"], row["skipped"]) for row in table["summary"]}), 1)
            self.assertEqual(len({row["mean_cost"] for row in table["summary"] if row["optimal"]}), 1)

    def test_a_winner_is_named_only_beyond_the_noise(self):
        done = self.gridpath("compare", "maps/pocket.txt", "--algo", "astar,jps", "--records", "-")
        astar, jps = map(json.loads, done.stdout.splitlines())
        self.assertEqual((self.files(), "1 map, 1 query" in done.stderr), ([], True))
        for rival, error, words in (9.5, 0, "too close"), (8, 0, "is jps"), (8, 1, "too close"):
            records = [{**one, "search_us": us, "search_us_error": error} for one, us in [(astar, 10), (jps, rival)]]
            self.write("runs", "".join(json.dumps(one) + "\n" for one in records))
            self.assertIn(words, self.json("report", "runs")["verdict"][0])

    def test_lists_and_capitals_mean_what_they_say(self):
        def solvers(*words):
            return [entry["solver"] for entry in self.json("compare", "maps/pocket.txt", *words)["summary"]]

        self.assertEqual(solvers("--algo", "all"), self.solvers())
        self.assertEqual(
            solvers("--algo", "bfs,astar,greedy:heuristic=zero", "--heuristic", "Octile,euclidean"),
            ["bfs", "astar:heuristic=Octile", "astar:heuristic=euclidean", "greedy:heuristic=zero"],
        )
        answer = self.json("maps/pocket.txt", "--heuristic", "Octile", "--step-cost", "Mean")
        self.assertEqual((answer["heuristic"], answer["step_cost"]), ("octile", "mean"))

    def test_the_csv_has_all_that_the_table_has(self):
        rows = self.gridpath("compare", "maps/walled-in-goal.txt", "--algo", "astar,bfs", "--format", "csv").stdout
        astar, bfs = (dict(zip(rows.split()[0].split(","), row.split(","))) for row in rows.split()[1:])
        self.assertEqual([astar["speed"], astar["optimal"], bfs["optimal"]], ["1", "true", "false"])
        self.assertEqual(bfs["no_route"], "1")

    def test_an_external_solver_may_give_its_own_time(self):
        self.write("quick.sh", """while read -r _; do echo '{"path": [[0, 0], [0, 1]], "search_us": 0.25}'; done\n""")
        report = self.json("compare", self.write("two.txt", "SG"), "--algo", "bfs", "--external", "mine=sh quick.sh")
        self.assertEqual(report["summary"][1]["mean_search_us"], 0.25)
        self.assertIn("taken on trust", report["notes"][0])

    def test_figures_are_those_of_single_runs(self):
        names = ["maps/pocket.txt", "maps/swamp.txt"]
        [entry] = self.json("compare", *names, "--algo", "greedy")["summary"]
        greedy = [self.json(name, "--algo", "greedy") for name in names]
        ratios = [answer["cost"] / self.json(name)["cost"] for answer, name in zip(greedy, names)]
        self.assertAlmostEqual(entry["mean_cost"], sum(answer["cost"] for answer in greedy) / 2)
        self.assertAlmostEqual(entry["mean_expanded"], sum(answer["expanded"] for answer in greedy) / 2)
        self.assertAlmostEqual(entry["mean_ratio"], sum(ratios) / 2)
        self.assertAlmostEqual(entry["worst_ratio"], max(ratios))

    def test_sweeps_and_repeats(self):
        summary = self.json("compare", "maps/rooms.map", "--algo", "bfs,astar:weight=1/2:ties=fifo", "--repeat", 3)[
            "summary"
        ]
        self.assertEqual(
            [entry["solver"] for entry in summary], ["bfs", "astar:weight=1:ties=fifo", "astar:weight=2:ties=fifo"]
        )
        self.assertLess(summary[2]["mean_expanded"], summary[1]["mean_expanded"])
        self.assertGreater(summary[0]["search_us_spread"], 0)

    def test_a_map_with_no_marks_gets_seeded_connected_pairs(self):
        self.write("bare.txt", "....#..\n....#..\n....#..\n")
        runs = [counts(self.json("compare", "bare.txt", "--queries", 9, "--seed", seed)) for seed in (1, 1, 2)]
        self.assertEqual(runs[0][0][1:3], [9, 9])
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0], runs[2])

    def test_an_answer_that_fails_its_check_is_named(self):
        self.write("maps/rooms.map.scen", "version 1\n0 rooms.map 48 32 0 0 2 0 1.5\n")
        done = self.gridpath("compare", "maps/rooms.map", "--algo", "astar", status=1)
        self.assertIn("FAILED its check: maps/rooms.map: astar, query 1", done.stdout)
        self.gridpath("compare", "maps/rooms.map", "--algo", "astar", "--moves", 4)

    def test_a_broken_map_does_not_stop_the_others(self):
        self.write("maps/broken.txt", "S..\n.\n..G")
        done = self.gridpath("compare", "maps", "--json", status=2)
        self.assertIn("maps/broken.txt:2", done.stderr)
        self.assertEqual(len(json.loads(done.stdout)["maps"]), 22)

    def test_file_names_stay_text(self):
        names = ['a,"b".txt', "=1+1.txt", "a|b<i>.txt", "\x1b[31m.txt", os.fsdecode(b"\xff.txt")]
        for name in names:
            self.write(name, "S.G")

        def output(form):
            return self.gridpath("compare", *names, "--algo", "astar", "--per-map", "--format", form).stdout

        rows = list(csv.reader(io.StringIO(output("csv"))))
        self.assertEqual(len({len(row) for row in rows}), 1)
        self.assertLessEqual({'a,"b".txt', "'=1+1.txt", "\\x1b[31m.txt", "\\xff.txt"}, {row[0] for row in rows})
        self.assertIn("a\\|b&lt;i&gt;.txt", output("markdown"))
        self.assertEqual({one["map"] for one in json.loads(output("json"))["maps"]}, {*names[:4], "\ufffd.txt"})
        for form in "table", "markdown", "csv", "json", "html":
            self.assertNotIn("\x1b", output(form))

    def test_overlays_wrap_to_the_terminal(self):
        words = ["compare", "maps/pocket.txt", "--algo", "bfs,astar,greedy", "--overlay"]
        for width, across in (120, [3]), (70, [2, 1]):
            shown = self.on_terminal(*words, width=width, NO_COLOR="1").split("1 map,")[0]
            self.assertEqual([line.count("S") for line in shown.splitlines() if "S" in line], across)

    def test_bad_usage(self):
        (self.folder / "empty").mkdir()
        self.refuses(["compare", "empty"], "no maps")
        self.refuses(["compare", "maps", "--algo", "astar:wieght=2"], "did you mean 'weight'")
        self.refuses(["compare", "maps", "--shard", "3/2"], "K/N")
        self.refuses(["compare", "maps", "--resume"], "--records")
        self.refuses(["compare", "maps", "--overlay"], "one map")


class Records(Case):
    def test_report_repeats_the_summary(self):
        result = self.json("compare", "maps", "--records", "runs.jsonl")
        self.assertEqual(self.json("report", "runs.jsonl"), result)

    def test_records_are_never_overwritten_or_mixed(self):
        self.gridpath("compare", "maps", "--records", "runs.jsonl")
        before = self.read("runs.jsonl")
        self.refuses(["compare", "maps", "--records", "runs.jsonl"], "--resume")
        self.refuses(["compare", "maps", "--records", "runs.jsonl", "--resume", "--moves", 4], "other maps, solvers")
        self.assertEqual(self.read("runs.jsonl"), before)
        self.refuses(["report", "maps/maze.txt"], "maps/maze.txt:1")

    def test_resume_drops_a_torn_line_and_runs_only_the_rest(self):
        whole = self.json("compare", "maps", "--records", "runs.jsonl")
        lines = self.read("runs.jsonl").splitlines(keepends=True)
        self.write("runs.jsonl", "".join(lines[:50]) + lines[50][:70])
        self.assertIn("unfinished", self.gridpath("report", "runs.jsonl", status=2).stderr)
        self.assertEqual(counts(self.json("compare", "maps", "--records", "runs.jsonl", "--resume")), counts(whole))
        resumed = self.read("runs.jsonl").splitlines(keepends=True)
        self.assertEqual((resumed[:50], len(resumed)), (lines[:50], len(lines)))

    def test_a_kill_loses_nothing_finished(self):
        self.gridpath("generate", "caves", "--size", "60x60", "--queries", 3000, "--out", "a.txt")
        words = ["compare", "a.txt", "--algo", "astar", "--records", "runs.jsonl"]
        process = self.start(*words, "--repeat", 200, stdout=subprocess.DEVNULL)
        while "runs.jsonl" not in self.files() or "\n" not in self.read("runs.jsonl"):
            time.sleep(0.002)
        process.kill()
        self.assertEqual(process.wait(), -signal.SIGKILL)
        finished = self.read("runs.jsonl").rpartition("\n")[0]
        self.assertEqual(self.json(*words, "--resume")["summary"][0]["queries"], 3000)
        self.assertTrue(self.read("runs.jsonl").startswith(finished))

    def test_shards_merge_and_gaps_are_named(self):
        for shard in 1, 2, 3:
            self.gridpath("compare", "maps", "--shard", f"{shard}/3", "--records", f"{shard}.jsonl")
        whole = counts(self.json("compare", "maps"))
        self.assertEqual(counts(self.json("report", "3.jsonl", "1.jsonl", "2.jsonl")), whole)
        self.assertIn("shard 2/3 is missing", self.gridpath("report", "1.jsonl", "3.jsonl", status=2).stderr)
        doubled = self.gridpath("report", "1.jsonl", "2.jsonl", "3.jsonl", "2.jsonl", "--json", status=2)
        self.assertIn("shard 2/3 is doubled", doubled.stderr)
        self.assertEqual(counts(json.loads(doubled.stdout)), whole)


class Generate(Case):
    KINDS = {
        "random": "d360ac2af5aa",
        "maze": "786dbcd53381",
        "rooms": "40d6219b8329",
        "caves": "83c41ed60a75",
        "terrain": "45915e0e475d",
    }

    def test_a_seed_gives_the_same_map_everywhere(self):
        def digest(kind):
            text = self.gridpath("generate", kind, "--size", "40x50", "--seed", 7).stdout
            return hashlib.sha256(text.encode()).hexdigest()[:12]

        self.assertEqual({kind: digest(kind) for kind in self.KINDS}, self.KINDS)

    def test_start_and_goal_are_connected(self):
        for kind in self.KINDS:
            for size in "1x9", "2x2", "24x31":
                for endpoints in "corners", "random":
                    self.gridpath(
                        "generate", kind, "--size", size, "--count", 4, "--endpoints", endpoints, "--out", endpoints
                    )
        for folder in "corners", "random":
            self.assertEqual(counts(self.json("compare", folder, "--algo", "bfs", "--moves", 4))[0][1:3], [60, 60])
        answer = self.json("corners/maze-24x31-003.txt")
        self.assertEqual((answer["start"], answer["goal"]), ([0, 0], [23, 30]))

    def test_density(self):
        walls = self.gridpath("generate", "random", "--size", "200x200", "--density", 0.1).stdout.count("#")
        self.assertAlmostEqual(walls / 200**2, 0.1, delta=0.005)

    def test_scenarios_hold_true_lengths(self):
        self.gridpath("generate", "terrain", "--count", 2, "--queries", 15, "--out", "made")
        self.assertEqual(counts(self.json("compare", "made", "--algo", "dijkstra"))[0][1:3], [30, 30])

    def test_bad_usage(self):
        self.refuses(["generate", "mase"], "did you mean 'maze'")
        self.refuses(["generate", "maze", "--size", "5by5"], "ROWSxCOLS")
        self.refuses(["generate", "maze", "--count", 2], "--out")


class Scenarios(Case):
    def test_queries_beside_a_scenario_get_a_warning(self):
        words = ["compare", "--algo", "jps", "--queries", 10]
        self.assertIn("--queries changes nothing", self.gridpath(*words, "maps/rooms.map").stderr)
        self.assertEqual(self.gridpath(*words, self.write("a.txt", "...\n...\n")).stderr, "")

    def test_one_length_among_zeros_makes_them_claims(self):
        self.write("a.txt", "...\n")
        rows = "version 1\n0 a.txt 3 1 0 0 2 0 0\n0 a.txt 3 1 0 0 1 0 {}\n"
        for words in ["compare", "a.scen"], ["batch", "a.txt", "a.scen"]:
            self.write("a.scen", rows.format(0))
            self.assertIn("placeholders", self.gridpath(*words).stderr)
            self.write("a.scen", rows.format(1))
            self.gridpath(*words, status=1)
