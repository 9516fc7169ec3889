"""What a question does with an option that bears on it, where that is easy to get wrong."""

import json

from harness import Case

ENDS = {"start": [0, 0], "goal": [0, 3]}


def along(*cols):
    return [[0, col] for col in cols]


class Questions(Case):
    def setUp(self):
        super().setUp()
        self.map = self.write("open.txt", ".........\n" * 3)

    def test_the_judge_heeds_the_order_of_points(self):
        goals = {"start": [0, 1], "goals": along(0, 3), "all_goals": True}
        stops = {**ENDS, "via": along(2, 1), "path": along(0, 1, 2, 3)}
        lines = [
            {**goals, "path": along(1, 0)},
            {**goals, "path": along(1, 2, 3, 2, 1, 0)},
            {**goals, "via": along(2), "path": along(1, 0, 1, 2, 3)},
            stops,
            {**stops, "any_order": True},
        ]
        judged = [(one["legal"], one["excess"]) for one in self.batch(self.map, lines)]
        self.assertEqual(judged, [(False, None), (True, 1), (False, None), (False, None), (True, 0)])

    def test_the_judge_claims_no_optimum_that_it_cannot_prove(self):
        line = {**ENDS, "via": [[2, 2], [2, 6]], "any_order": True, "path": along(0, 1)}
        self.assertIn("optimum", self.batch(self.map, [line], "--turn-cost", 3, status=2)[0]["error"])

    def test_the_judge_has_an_optimum_where_there_is_one_order(self):
        line = {**ENDS, "via": along(1), "any_order": True, "nearest": True, "heading": "w", "path": along(0, 1, 2, 3)}
        [judged] = self.batch(self.map, [line], "--turn-cost", 3)
        self.assertEqual((judged["cost"], judged["excess"]), (6, 0))

    def test_a_line_that_has_no_say_in_the_task_is_told(self):
        line = json.dumps({"via": [[2, 2]], "path": along(0, 1)})
        self.assertIn('"via" was ignored', self.gridpath("check", self.map, "-", "--goal", "0,1", feed=line).stderr)

    def test_wide_agents_are_refused(self):
        team = self.write("team.jsonl", json.dumps(ENDS) + '\n{"start": [2, 8], "goal": [2, 0]}\n')
        self.refuses(["agents", self.map, team, "--radius", 1], "--radius", "coarser map")

    def test_smoothing_keeps_the_headings(self):
        words = [self.map, "--start", "2,0", "--goal", "0,8", "--smooth", "--turn-cost", 50]
        self.assertEqual(self.json(*words)["waypoints"], [[2, 0], [0, 8]])
        self.assertEqual(self.json(*words, "--heading", "n", "--goal-heading", "e")["waypoints"][1], [0, 0])

    def test_a_terrain_key_takes_its_own_cost_and_no_other(self):
        for cost, key, status in [
            (1.00000005, "1.00000005", "no_path"),
            (1.00000005, "1", "start_blocked"),
            (0.10000000149011612, "0.1", "no_path"),
            (0.0999755859375, "0.1", "no_path"),
            (0.1, "0.10000000149011612", "no_path"),
            (0.10000001, "0.1", "found"),
        ]:
            self.write("row.csv", f"1,{cost},1\n")
            words = ["row.csv", "--values", "costs", "--start", "0,0", "--goal", "0,2", "--terrain", f"{key}=wall"]
            answer = self.json(*words, status=(0, 1))
            self.assertEqual(answer["status"], status, key)
            self.assertEqual("which no cell" in str(answer["warnings"]), status == "found")

    def test_a_cost_too_small_to_add_up_is_refused(self):
        self.write("row.csv", "1e-320,2e-320\n")
        self.refuses(["row.csv", "--values", "costs", "--start", "0,0", "--goal", "0,1"], "1e-290")

    def test_a_flag_that_the_solver_overrules_is_named(self):
        words = [self.map, "--start", "0,0", "--goal", "0,1"]
        for flags in ["iddfs", "--heuristic", "octile"], ["astar:weight=1", "--weight", 3]:
            self.assertIn(flags[1], self.json(*words, "--algo", *flags)["warnings"][0])

    def test_auto_names_the_solver_that_ran_and_heeds_its_settings(self):
        words = ["maps/walled-in-goal.txt", "--algo", "auto", "--nearest"]
        for more in [], ["--heuristic", "euclidean"], ["--trace"]:
            answer = self.json(*words, *more, status=1)
            again = self.json(*words, *more, "--algo", answer["algo"], status=1)
            self.assertEqual(answer["expanded"], again["expanded"])
            self.assertEqual(answer["algo"] == "astar", bool(more))

    def test_ids_come_back_whole(self):
        long = "12345678901234567890123"
        lines = [{"id": id, **ENDS, "within": 0.5} for id in (int(long), {"a": [int(long)]})]
        lines.append({"agents": [{"id": int(long), **ENDS}, {"start": [1, 1], "goal": [2, 2]}]})
        first, second, team = self.batch(self.map, lines)
        self.assertEqual([first["id"], second["id"], team["ids"]], [int(long), {"a": [int(long)]}, [int(long), None]])

    def test_null_and_empty_lists_lift_a_flag(self):
        lines = [ENDS, {**ENDS, "avoid": {}}, {**ENDS, "avoid": None}, {**ENDS, "avoid": [0, 8]}]
        answers = self.batch(self.map, lines, "--avoid", "0,1", "--moves", 4)
        self.assertEqual([answer["cost"] for answer in answers], [5, 3, 3, 3])

    def test_a_file_may_be_one_document(self):
        asked = [{"id": 'a "], {', **ENDS}, {"id": 2, "start": [2, 8], "goal": [2, 0]}]
        texts = [json.dumps(asked), json.dumps(asked, indent=1), "\n".join(json.dumps(one, indent=2) for one in asked)]
        for text in texts:
            answers = self.batch(self.map, [text])
            self.assertEqual([(one["id"], one["cost"]) for one in answers], [(asked[0]["id"], 3), (2, 8)])
        for text in *texts, json.dumps({"agents": asked}, indent=1):
            plan = self.json("agents", self.map, "-", feed=text)
            self.assertEqual((plan["ids"], plan["sum_of_costs"]), ([asked[0]["id"], 2], 11))

    def test_a_document_that_is_cut_short_is_an_error(self):
        text = json.dumps([ENDS, ENDS], indent=1)
        for cut in text[:-1], text[:-9]:
            self.assertIn("broken JSON", self.gridpath("batch", self.map, "-", feed=cut, status=2).stderr)
