"""gridpath agents, as its users meet it. The planners themselves are held against brute force in the unit tests."""

import json
import os
import random
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import Case

WAREHOUSE = "maps/warehouse.txt", "maps/warehouse.agents.jsonl"


def cell_at(path, moment):
    return tuple(path[min(moment, len(path) - 1)])


class AgentsCase(Case):
    def team(self, *pairs, name="team.jsonl"):
        return self.write(name, "".join(json.dumps({"start": start, "goal": goal}) + "\n" for start, goal in pairs))

    def crowd(self, side, count):
        cells, chance = [[row, col] for row in range(side) for col in range(side)], random.Random(1)
        floor = self.write("floor.txt", ("." * side + "\n") * side)
        return floor, self.team(*zip(chance.sample(cells, count), chance.sample(cells, count)))

    def assert_valid(self, plan):
        paths = plan["paths"]
        self.assertEqual(plan["sum_of_costs"], sum(len(path) - 1 for path in paths))
        for moment in range(plan["makespan"]):
            moves = {(cell_at(path, moment), cell_at(path, moment + 1)) for path in paths}
            self.assertEqual(len({to for _, to in moves}), len(paths))
            self.assertFalse(any(here != to and (to, here) in moves for here, to in moves))
            self.assertTrue(all(abs(here[0] - to[0]) + abs(here[1] - to[1]) <= 1 for here, to in moves))


class Plans(AgentsCase):
    def test_the_first_plan_and_the_best(self):
        first, best = (self.json("agents", *WAREHOUSE, "--count", 9, "--algo", algo) for algo in ("lacam", "cbs"))
        for plan in first, best:
            self.assert_valid(plan)
            self.assertEqual((plan["agents"], len(plan["paths"]), plan["moves"]), (9, 9, 4))
            self.assertLessEqual(plan["first_plan_us"], plan["search_us"])
        self.assertEqual((first["guarantee"], best["guarantee"], best["bound"]), ("bounded", "optimal", 1))
        self.assertLess(first["lower_bound"], best["lower_bound"])
        self.assertLess(best["sum_of_costs"], first["sum_of_costs"])

    def test_a_tiny_team_in_a_dead_end_gets_its_optimum(self):
        floor = self.write("floor.txt", ".......\n#####.#\n#####.#\n")
        team = self.team(*(([0, col], [0, 2 - col]) for col in range(3)))
        for algo in "lacam", "cbs":
            plan = self.json("agents", floor, team, "--algo", algo)
            self.assert_valid(plan)
            self.assertEqual((plan["sum_of_costs"], plan["guarantee"]), (35, "optimal"))

    def test_yaml_holds_a_map_and_its_agents(self):
        agents = "agents:\n-   goal: [3, 2]\n    name: a\n    start: [0, 0]\n- {name: b, start: [3, 2], goal: [0, 1]}\n"
        floor = "map:\n    dimensions: [4, 3]\n    obstacles:\n    - !!python/tuple [2, 1]\n    - - 1\n      - 0\n"
        flow = "{agents: [{name: a, start: [0, 0], goal: [3, 2]},\n {name: b, start: [3, 2], goal: [0, 1]}],\n"
        flow += " map: {dimensions: [4, 3], obstacles: [[2, 1], [1, 0]]}}\n"
        for text in (
            agents + floor + "dynamic_obstacles: {}\n",
            flow,
            "\ufeff# mine\r\n---\r\n" + (floor + agents).replace("\n", "\r\n"),
        ):
            plan = self.json("agents", self.write("in.yaml", text), "in.yaml", "--coords=xy")
            self.assertEqual((plan["rows"], plan["cols"], plan["walls"], plan["ids"]), (3, 4, 2, ["a", "b"]))
            self.assertEqual([path[-1] for path in plan["paths"]], [[3, 2], [0, 1]])
        for old, new, *phrases in [
            ("[0, 0]", "[1, 0]", "in.yaml:2", "agent 0"),
            ("[2, 1]", "[1, 3]", "in.yaml:9", "within"),
            ("obstacles", "obstacle", "'obstacle'"),
            ("map:", "dynamic_obstacles: {a: [{t: 0, x: 1, y: 1}]}\nmap:", "'dynamic_obstacles'"),
            ("name: a", "speed: 2", "'speed'"),
            ("goal: [3, 2]", "potentialGoals: [[3, 2]]", "potentialGoals"),
        ]:
            self.refuses(["agents", self.write("in.yaml", (agents + floor).replace(old, new)), "in.yaml"], *phrases)

    def test_other_instances_are_named(self):
        for text, name in [
            ("2 3\n. . .\n. @ .\n1\n0 0 1 2\n", "course's instance"),
            ('{\n"mapFile": "a.map",\n"agentFile": "a.agents"\n}', "gridpath fleet"),
            ("map_file=a.map\nagents=1\n0,0,1,1\n", "pibt2"),
            ("init(object(node,1),value(at,pair(1,1))).\n", "asprilo"),
        ]:
            for floor in self.write("instance", text), WAREHOUSE[0]:
                self.refuses(["agents", floor, "instance"], name)

    def test_a_crowded_floor(self):
        self.assert_valid(self.json("agents", *self.crowd(12, 130)))

    def test_time_is_not_spent_on_a_plan_that_is_optimal(self):
        plan = self.json("agents", *WAREHOUSE, "--count", 1, "--time-limit", 1e6)
        self.assertEqual(plan["guarantee"], "optimal")

    def test_an_interrupt_gives_the_best_plan(self):
        for sent in signal.SIGINT, signal.SIGTERM:
            words = "agents", *WAREHOUSE, "--time-limit", 1e6, "-j", 2
            process = self.start(*words, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
            # The second thread starts once there is a plan to improve.
            while len(os.listdir(f"/proc/{process.pid}/task")) < 2:
                time.sleep(0.01)
            process.send_signal(sent)
            self.assert_valid(json.loads(process.stdout.read()))
            self.assertEqual(process.wait(), 0)

    def test_a_terminal_shows_the_cost(self):
        shown = self.on_terminal("agents", *WAREHOUSE, "--time-limit", 1.5)
        self.assertRegex(shown, r"planning \[.*cost \d+, bound 197")
        self.assertNotIn('"paths"', shown)

    def test_the_visualizer_has_x_first_and_a_last_comma(self):
        words = "agents", self.write("a.txt", "...\n...\n"), self.team(([0, 0], [0, 2]), ([1, 2], [1, 1]))
        lines = self.gridpath(*words, "--format", "visualizer").stdout
        self.assertEqual(lines, "0:(0,0),(2,1),\n1:(1,0),(1,1),\n2:(2,0),(1,1),\n")

    def test_a_scenario_and_lines_in_any_coordinates_agree(self):
        floor = self.write("a.txt", "....\n.#..\n")
        scenario = self.write("a.scen", "\ufeffversion 1\r\n0\ta.txt\t4\t2\t0\t1\t3\t0\t0\r\n\r\n")
        paths = self.json("agents", floor, scenario)["paths"]
        self.assertEqual(paths, [[[1, 0], [0, 0], [0, 1], [0, 2], [0, 3]]])
        self.assertEqual(self.batch(floor, [{"agents": [{"start": [1, 0], "goal": [0, 3]}]}])[0]["paths"], paths)
        turned = self.json("agents", floor, self.team(([0, 1], [3, 0])), "--coords", "xy")["paths"]
        self.assertEqual(turned, [[point[::-1] for point in paths[0]]])

    def test_worlds_and_sizes(self):
        team = self.team(([2, 1], [2, 7]))

        def cost(rows, *words):
            return self.json("agents", self.write("a.txt", rows), team, *words)["sum_of_costs"]

        field = "." * 9 + "\n"
        self.assertEqual(cost(field * 5, "--link", "2,2:2,6"), 3)
        self.assertEqual(cost(field * 5, "--wrap", "cols"), 3)
        self.assertEqual(cost(field * 2 + "....<....\n" + field, "--legend", "<=left"), 8)
        self.assertEqual(cost(field * 2 + "....#....\n" + field * 2, "--radius", 1), 10)
        self.assertEqual(cost(field * 2 + "....#....\n" + field * 2, "--hex", "odd-r"), 7)

    def test_costs_are_warned_of(self):
        plan = self.json("agents", self.write("a.txt", ".9.\n...\n"), self.team(([0, 0], [0, 2])))
        self.assertEqual(plan["sum_of_costs"], 2)
        self.assertRegex(plan["warnings"][0], "terrain.*ignored")

    def test_pictures_have_a_route_for_each_agent(self):
        for name in "a.svg", "a.png":
            self.gridpath("agents", *WAREHOUSE, "--count", 5, "--picture", name)
        # Two more are the legend's.
        self.assertEqual(self.read("a.svg").count("<polyline"), 5 + 2)
        self.assertTrue((self.folder / "a.png").read_bytes().startswith(b"\x89PNG"))


class NoPlan(AgentsCase):
    def test_no_room_to_pass(self):
        words = "agents", self.write("a.txt", "....\n"), self.team(([0, 0], [0, 3]), ([0, 3], [0, 0]))
        for algo in "lacam", "cbs":
            plan = self.json(*words, "--algo", algo, status=1)
            self.assertEqual((plan["status"], plan["paths"], plan["lower_bound"]), ("no_path", [], None))

    def test_a_crowd_is_too_much_for_cbs(self):
        words = "agents", *self.crowd(8, 50)
        plan = self.json(*words, "--algo", "cbs", "--time-limit", 0.5, status=1)
        self.assertEqual((plan["status"], plan["sum_of_costs"], plan["guarantee"]), ("budget", None, "none"))
        self.assertGreater(plan["lower_bound"], self.json(*words)["lower_bound"])

    def test_those_that_hold_up_a_hopeless_team_are_named(self):
        floor = self.write("a.txt", "..#......\n###......\n###......\n")
        others = [([row, 3], [row, 8]) for row in range(3)] + [([row, 8], [row, 3]) for row in range(3)]
        pair = ([0, 0], [0, 1]), ([0, 1], [0, 0])
        plan = self.json("agents", floor, self.team(*others, *pair), status=1)
        self.assertEqual(plan["status"], "no_path")
        self.assertIn("agents 6, 7", plan["warnings"][0])
        team = self.team(*others, *pair, ([1, 5], [1, 6]))
        plan = self.json("agents", floor, team, "--time-limit", 1, status=1)
        self.assertEqual(plan["status"], "budget")
        self.assertIn("all arrived but agents 6, 7", plan["warnings"][0])

    def test_a_goal_out_of_reach(self):
        team = self.team(([0, 0], [0, 1]), ([0, 1], [0, 3]))
        plan = self.json("agents", self.write("a.txt", "..#.\n"), team, status=1)
        self.assertEqual(plan["status"], "no_path")
        self.assertRegex(plan["warnings"][0], "^team.jsonl:2: agent 1 has no route from 0,1 to 0,3")

    def test_bad_teams_are_named_by_their_line(self):
        floor = self.write("a.txt", "..#.\n")
        for second, words in (
            (([0, 0], [0, 3]), "agents 0 and 1 have the same start"),
            (([0, 3], [0, 1]), "agents 0 and 1 have the same goal"),
            (([0, 2], [0, 3]), "start of agent 1 at 0,2 is on a wall"),
            (([0, 3], [0, 9]), "off the map"),
        ):
            self.refuses(["agents", floor, self.team(([0, 0], [0, 1]), second)], "team.jsonl:2", words)
        for text, words in ("", "no agents"), ("0,0 0,1\n", "is no agent"), ('{"start": [0, 0]}', "a goal"):
            self.refuses(["agents", floor, self.write("bad.jsonl", text)], words)
        for flags in "--count 13", "--count 0", "--time-limit -1", "--algo astar", "--picture a.gif", "--seed x":
            self.refuses(["agents", *WAREHOUSE, *flags.split()])

    def test_too_many_for_the_tables(self):
        floor = self.write("a.txt", ("." * 2000 + "\n") * 1000)
        self.refuses(["agents", floor, self.team(*(([0, at], [1, at]) for at in range(1100)))], "at most 1073")


@unittest.skipUnless(os.environ.get("GRIDPATH_DATA"), "GRIDPATH_DATA is not set")
class Published(AgentsCase):
    def test_the_optimum_of_forty_agents(self):
        stem = Path(os.environ["GRIDPATH_DATA"], "agents", "random-32-32-20")
        plan = self.json("agents", f"{stem}.map", f"{stem}-random-1.scen", "--count", 40, "--algo", "cbs")
        self.assert_valid(plan)
        self.assertEqual((plan["sum_of_costs"], plan["guarantee"]), (837, "optimal"))
