"""Plans for many agents, traces and judgements, from Python."""

import json
import pickle

import numpy as np

from module import ModuleCase, gridpath


class Agents(ModuleCase):
    def test_it_is_the_plan_of_the_command(self):
        lines = [json.loads(line) for line in self.read("maps/warehouse.agents.jsonl").splitlines()]
        starts, goals = (np.array([line[key] for line in lines]) for key in ("start", "goal"))
        plan = gridpath.load("maps/warehouse.txt").agents(starts, goals, seed=4)
        printed = self.json("agents", "maps/warehouse.txt", "maps/warehouse.agents.jsonl", "--seed", 4)
        for copy in plan, pickle.loads(pickle.dumps(plan)):
            self.assertEqual([path.tolist() for path in copy.paths], printed["paths"])
            self.assertEqual((bool(copy), copy.sum_of_costs), (True, printed["sum_of_costs"]))
        plan.save("a.html")
        self.assertIn("lacam for 12 agents", self.read("a.html"))

    def test_errors_and_no_plan(self):
        finder = gridpath.Pathfinder(np.ones((1, 4)))
        with self.raises("bad_value", "2 starts and 1 goal"):
            finder.agents([(0, 0), (0, 1)], [(0, 3)])
        with self.raises("bad_value", "time_limit"):
            finder.agents([(0, 0)], [(0, 3)], time_limit=-1)
        with self.raises("unsupported", "unit_size"):
            gridpath.Pathfinder(np.ones((3, 4)), unit_size=2).agents([(0, 0)], [(0, 1)])
        with self.assertWarnsRegex(gridpath.PathWarning, "no room"):
            plan = finder.agents([(0, 0), (0, 3)], [(0, 3), (0, 0)])
        self.assertEqual((bool(plan), plan.status, plan.paths), (False, "no_path", []))

    def test_ctrl_c_gives_the_best_plan_if_there_is_one(self):
        printed = self.python("""import gridpath, signal, warnings
warnings.simplefilter("ignore")
signal.signal(signal.SIGALRM, signal.default_int_handler)
cells = [divmod(number, 8) for number in range(40)]
for algo in "lacam", "cbs":
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    try:
        print(gridpath.Pathfinder(["." * 8] * 8).agents(cells, cells[::-1], algo=algo, time_limit=1e6).status)
    except KeyboardInterrupt:
        print("interrupted")
""")
        self.assertEqual(printed, "found\ninterrupted\n")


class Course(ModuleCase):
    def test_judging(self):
        finder = gridpath.Pathfinder(["S#G", "..."], moves=4)
        self.assertEqual(finder.judge(finder.route().path), gridpath.Judgement(True, None, None, 4, 4, 0))
        wrong = finder.judge([(0, 0), (0, 1), (0, 2)])
        self.assertEqual((bool(wrong), wrong.illegal_step, wrong.optimal_cost), (False, 1, 4))
        self.assertTrue(finder.judge(None, avoid=[(1, 1)]))

    def test_a_trace_and_a_gif(self):
        answer = gridpath.route(["S.", ".G"], algo="ucs", moves=4, order="s", trace=True, picture="a.gif")
        self.assertEqual([step["cell"] for step in answer.trace], [[0, 0], [1, 0], [0, 1]])
        self.assertTrue((self.folder / "a.gif").read_bytes().startswith(b"GIF89a"))
