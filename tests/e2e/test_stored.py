"""What earlier releases wrote still opens whole. The README of each folder in stored/ says how each file was made."""

import json
import re
import shutil

from harness import ROOT, Case, untimed

SOLVERS = {"jps-plus": "jps-plus", "ch": "ch", "hpa": "hpa", "landmarks": "astar:heuristic=landmarks"}


class Stored(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/stored" / self.release, self.folder, dirs_exist_ok=True)

    def assert_holds(self, now, then):
        """Later releases may add keys, at any depth."""
        if isinstance(then, dict):
            for key in then:
                self.assert_holds(now[key], then[key])
        elif isinstance(then, list):
            for one, other in zip(now, then, strict=True):
                self.assert_holds(one, other)
        else:
            self.assertEqual(now, then)

    def assert_report_holds(self):
        """Its figures stand. The notes and the verdict are sentences about them, which a release may word anew."""
        now, then = self.json("report", "records.jsonl"), json.loads(self.read("report.json"))
        skips = [re.findall(r"\S+ was skipped on \d+", " ".join(report.pop("notes"))) for report in (now, then)]
        self.assertEqual(*skips)
        headline = re.search(r"is \S+, at .* a map\.", then.pop("verdict")[0])[0]
        self.assertIn(headline, " ".join(now["verdict"]))
        self.assert_holds(now, then)


class Release100(Stored):
    release = "1.0.0"

    def test_a_json_map(self):
        self.assert_holds(self.json("map.json"), untimed(json.loads(self.read("map.stats.json"))))
        self.assertEqual(self.gridpath("convert", "map.json", "-", "--format", "json").stdout, self.read("map.json"))

    def test_records(self):
        self.assert_report_holds()

    def test_records_can_be_resumed(self):
        lines = self.read("records.jsonl").splitlines(keepends=True)
        self.write("half.jsonl", "".join(lines[:2]))
        words = ["map.json", "yard.txt", "--algo", "astar:weight=2,jps", "--records", "half.jsonl", "--resume"]
        self.gridpath("compare", *words)
        self.assertTrue(self.read("half.jsonl").startswith("".join(lines[:2])))
        self.assertEqual(len(self.read("half.jsonl").splitlines()), len(lines))

    def test_index_files_are_used_as_they_are(self):
        for name, solver in SOLVERS.items():
            before = (self.folder / f"{name}.index").read_bytes()
            answer = self.json("yard.txt", "--algo", solver, "--index", f"{name}.index")
            self.assertEqual(untimed(answer), untimed(self.json("yard.txt", "--algo", solver)))
            self.assertEqual((answer["warnings"], (self.folder / f"{name}.index").read_bytes()), ([], before))


class Release110(Stored):
    release = "1.1.0"

    def test_the_maps_of_worlds(self):
        for name, rules in {"floors": [], "portal": [], "one-way": [], "hexagons": ["--climb-cost", 2]}.items():
            now, then = self.json(f"{name}.json", *rules), untimed(json.loads(self.read(f"{name}.stats.json")))
            self.assert_holds(now, then)
            again = self.gridpath("convert", f"{name}.json", "-", "--format", "json")
            self.assertEqual(again.stdout, self.read(f"{name}.json"))

    def test_records(self):
        self.assert_report_holds()

    def test_records_can_be_resumed(self):
        lines = self.read("records.jsonl").splitlines(keepends=True)
        self.write("half.jsonl", "".join(lines[:4]))
        words = ["floors.json", "hexagons.json", "portal.json", "--algo", "astar:weight=2,ch,jps", "--climb-cost", 2]
        self.gridpath("compare", *words, "--step-cost", "mean", "--records", "half.jsonl", "--resume")
        self.assertTrue(self.read("half.jsonl").startswith("".join(lines[:4])))
        self.assertEqual(len(self.read("half.jsonl").splitlines()), len(lines))

    def test_index_files_are_used_as_they_are(self):
        for world in "floors", "hexagons":
            for name in "ch", "landmarks":
                index, words = f"{world}.{name}.index", [f"{world}.json", "--climb-cost", 2, "--algo", SOLVERS[name]]
                before = (self.folder / index).read_bytes()
                self.assertEqual(untimed(self.json(*words, "--index", index)), untimed(self.json(*words)))
                self.assertEqual((self.folder / index).read_bytes(), before)
