"""The number of threads changes nothing but the time. ThreadSanitizer runs these too."""

import random

from harness import Case, untimed


def promised(entry, solver, *keys):
    """Which solver auto runs depends on the clock, so it promises these keys alone."""
    return {key: entry.get(key) for key in keys} if solver == "auto" else entry


class Threads(Case):
    def test_batch_with_edits(self):
        self.gridpath("generate", "random", "--size", "70x70", "--density", 0.15, "--out", "a.txt")
        chance = random.Random(1)

        def point():
            return [chance.randrange(70), chance.randrange(70)]

        lines = [
            (
                {"set": [{"at": point(), "cost": chance.choice([1, "wall"])} for _ in range(40)]}
                if number % 60 == 59
                else {"id": number, "start": point(), "goal": point(), "nearest": number % 2 == 0}
            )
            for number in range(200)
        ]
        for solver in [*self.solvers(), "astar:heuristic=landmarks"]:
            with self.subTest(solver):
                one, three = (
                    [
                        promised(untimed(answer), solver, "id", "status", "cost", "guarantee")
                        for answer in self.batch("a.txt", lines, "--algo", solver, "-j", jobs)
                    ]
                    for jobs in (1, 3)
                )
                self.assertEqual(len(one), len(lines))
                self.assertEqual(one, three)

    def test_compare_on_one_map_and_on_many(self):
        self.gridpath("generate", "caves", "--size", "60x60", "--count", 5, "--queries", 40, "--out", "caves")
        keys = ("solver", "queries", "solved", "mean_cost", "mean_expanded", "worst_ratio")
        for path in "caves", "caves/caves-60x60-001.txt":
            one, three = (
                [
                    promised({key: entry[key] for key in keys}, entry["solver"], "solved", "mean_cost", "worst_ratio")
                    for entry in self.json(
                        "compare",
                        path,
                        "--algo",
                        ",".join(self.solvers()),
                        "-j",
                        jobs,
                        "--records",
                        f"{len(path)}-{jobs}.jsonl",
                    )["summary"]
                ]
                for jobs in (1, 3)
            )
            self.assertEqual(one, three)

    def test_prepared_data(self):
        self.gridpath("generate", "random", "--size", "120x120", "--out", "a.txt")
        for number, solver in enumerate(["jps-plus", "ch", "hpa", "astar:heuristic=landmarks"]):
            for jobs in 1, 3:
                self.batch("a.txt", [{}], "--algo", solver, "-j", jobs, "--index", f"{number}-{jobs}.index")
            self.assertEqual(*((self.folder / f"{number}-{jobs}.index").read_bytes() for jobs in (1, 3)), solver)
