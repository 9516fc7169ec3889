"""Matrices, the best order, and a query's own unit, through the command."""

import json
import struct

from harness import Case, untimed
from test_tiled import layer, tiled

WAREHOUSE = "maps/warehouse.txt"
PICKS = [[3, 21], [0, 12], [6, 4]]
COSTS = "0,12,20\n12,0,14\n20,14,0\n"


def flags(name, points):
    return [f"--{name}={row},{col}" for row, col in points]


class Matrices(Case):
    def matrix(self, points, *words, **options):
        return self.gridpath("matrix", WAREHOUSE, "-", "--moves", 4, *words, feed=points, **options)

    def test_points_are_read_as_people_save_them(self):
        for points in (
            "3,21\n0,12\n6,4",
            "\ufeff3;21\r\n0;12\r\n6;4\r\n;\r\n",
            "# picks\n(3, 21)\n\n[0, 12], # dock\n6\t4\n",
            'row,col\n"3","21"\n0 12\n6.0,4.0\n',
            'Picks for today\nShelf,Column,Row\n"A, top",21,3\nB,12,0\n7,4,6\n',
            "\trow\tcol\n\t3\t21\n1\t0\t12\n2\t6\t4\n",
        ):
            self.assertEqual(self.matrix(points).stdout, COSTS, points)
        self.assertEqual(self.matrix("northing,pos_x\n3,21\n0,12\n6,4\n", "--coords", "xy").stdout, COSTS)

    def test_bad_points_are_named_with_their_line(self):
        for points, phrase in (
            ("3,21\n3,99\n", ":2"),
            ("3,21\nshelf\n", "is no point"),
            ("x,y\n3,3\n", "--coords xy"),
            ("# x y\n3 3\n", "--coords xy"),
            ("0,0\n#N/A,3\n", "is no point"),
            ("0,0\n,\n3,3\n", ":2: this row is empty"),
            ("\n", "no points"),
            ("0,0\n" * 65536, "65,535"),
            ("0,0\n" * 10001, "100,000,000"),
        ):
            self.refuses(["matrix", WAREHOUSE, "-"], phrase, feed=points)
        self.refuses(["matrix", WAREHOUSE], "POINTS is missing")
        self.refuses(["matrix", WAREHOUSE, "a", "b", "c"], "one word too many")

    def test_each_format_says_where_there_is_no_route(self):
        words = ["matrix", self.write("a.txt", "..5#.\n"), self.write("from", "0,0\n0,2\n0,3\n")]
        words.append(self.write("to", "0,2\n0,0\n0,4\n"))
        done = self.gridpath(*words)
        self.assertEqual(done.stdout, "6,0,\n0,2,\n,,\n")
        self.assertIn("the point 0,3 is on a wall", done.stderr)
        self.assertEqual(self.json(*words)["cost"], [[6, 0, None], [0, 2, None], [None] * 3])
        with open(self.folder / "costs.npy", "wb") as file:
            self.gridpath(*words, "--format", "npy", stdout=file)
        stored = (self.folder / "costs.npy").read_bytes()
        self.assertIn(b"(3, 3)", stored)
        self.assertEqual(struct.unpack("<9d", stored[-72:])[:3], (6, 0, float("inf")))

    def test_a_large_one_uses_hubs_and_agrees_with_routes(self):
        self.gridpath("generate", "rooms", "--size", "256x256", "--queries", 200, "--out", "a.txt")
        rows = [line.split() for line in self.read("a.txt.scen").splitlines()[1:]]
        ends = [self.write(str(at), "".join(f"{row[at + 1]},{row[at]}\n" for row in rows)) for at in (4, 6)]
        matrix = self.json("matrix", "a.txt", *ends)
        self.assertEqual(matrix["algo"], "ch")
        for at, row in enumerate(rows):
            self.assertAlmostEqual(matrix["cost"][at][at], float(row[8]), 5)


class Orders(Case):
    def test_the_order_is_that_of_the_route_and_of_its_pictures(self):
        words = [WAREHOUSE, "--moves", 4, "--goal", "0,0"]
        best = self.json(*words, *flags("via", PICKS), "--any-order", "--picture", "a.svg")
        listed = self.json(*words, *flags("via", (PICKS[at] for at in best["via_order"])))
        self.assertEqual((best["cost"], best["guarantee"], best["path"]), (54, "optimal", listed["path"]))
        self.assertIn("<svg", self.read("a.svg"))
        every = self.json(WAREHOUSE, "--moves", 4, *flags("goal", PICKS), "--all-goals")
        self.assertEqual((every["cost"], every["goal_order"], every["goal"]), (36, [2, 1, 0], PICKS[0]))

    def test_a_point_out_of_reach_is_named(self):
        words = ["maps/walled-in-goal.txt", "--goal", "0,0", *flags("via", [(4, 17), (1, 1)]), "--any-order"]
        for more, status in ([], "no_path"), (["--nearest"], "partial"):
            answer = self.json(*words, *more, status=1)
            self.assertEqual((answer["status"], answer["unreachable"]), (status, [[4, 17]]))
            self.assertIn("the via point 4,17 cannot be reached", answer["warnings"][0])

    def test_points_on_walls_are_named_and_may_be_left_out(self):
        shelves = [[1, 3], [1, 4]]
        for line in {"via": [*shelves, [6, 4]], "any_order": True}, {"goals": [*shelves, [6, 4]], "all_goals": True}:
            refused, partial = self.batch(WAREHOUSE, [line, {**line, "nearest": True}])
            self.assertEqual((refused["status"], refused["unreachable"]), ("no_path", shelves))
            self.assertIn("1,4 is on a wall", refused["warnings"][1])
            self.assertEqual((partial["status"], partial["unreachable"]), ("partial", shelves))
            self.assertIn([6, 4], partial["path"])

    def test_the_point_to_blame_may_be_the_goal_or_one_that_keeps_its_place(self):
        name = self.write("a.txt", "..#S.#G\n")
        lines = [
            {"via": [[0, 4]], "any_order": True},
            {"via": [[0, 0]], "goals": [[0, 1], [0, 4]], "all_goals": True},
            {"via": [[0, 0]], "any_order": True, "explain": True},
        ]
        answers = self.batch(name, lines)
        self.assertEqual([answer["unreachable"] for answer in answers], [[[0, 6]], [[0, 0]], [[0, 0], [0, 6]]])
        self.assertEqual((answers[2]["breach"], answers[2]["breach_is_fewest"]), ([[0, 2], [0, 5]], False))

    def test_a_name_stands_for_all_its_objects_in_any_order(self):
        coins = [{"name": "coin", "point": True, "x": x, "y": 8} for x in (40, 8)]
        name = self.write("a.tmj", tiled(layer(data=[0] * 6), {"type": "objectgroup", "objects": coins}))
        words = ["--start", "0,1", "--goal", "0,0", "--wall-layer", "Ground"]
        self.assertEqual(self.json(name, *words, "--via", "coin", "--any-order")["cost"], 3)
        self.assertEqual(self.batch(name, [{"via": ["coin"], "any_order": True}], *words)[0]["via_order"], [0, 1])

    def test_turns_at_the_stops_loosen_the_guarantee(self):
        answer = self.json(WAREHOUSE, "--goal", "0,0", *flags("via", PICKS), "--any-order", "--turn-cost", 5)
        self.assertEqual(answer["guarantee"], "bounded")
        self.assertIn("without the --turn-cost at each stop", answer["warnings"][0])

    def test_too_many_points_are_refused(self):
        lines = [{"goals": [[0, 1]] * 2001}, {"goals": [[0, 1]] * 1000, "within": 20}]
        for answer in self.batch("maps/rooms.map", lines, "--all-goals", "--start", "1,1", status=2):
            self.assertEqual(answer["code"], "over_limit")


class Units(Case):
    def test_no_key_leaks_into_the_next_line(self):
        name = self.write("a.txt", ".......\n.......\nS..5..G\n.......\n...#...\n")
        own = [
            {"terrain": {"5": 0.5}},
            {"avoid": [[1, 3]]},
            {"radius": 1.5, "avoid": [[0, 3]]},
            {"unit_size": 2, "goal": [2, 5]},
            {"path_limit": 1},
            {"via": [[0, 6], [0, 0]], "any_order": True},
            {"goals": [[0, 6], [0, 0]], "all_goals": True},
            {"field": True},
        ]
        for jobs in 1, 2:
            answers = self.batch(name, [line for one in own for line in (one, {})], "--moves", 4, "-j", jobs)
            self.assertEqual([answer["cost"] for answer in answers[:-2:2]], [5.5, 8, 10, 9, 8, 10, 8])
            self.assertEqual(answers[8]["path"], answers[1]["path"][:2])
            for answer in answers[1::2]:
                self.assertEqual(untimed(answer), untimed(self.json(name, "--moves", 4)))

    def test_a_field_sees_a_door_close(self):
        name = self.write("a.txt", "G...G\n")
        asked = {"id": 7, "field": True}
        before, _, after = self.batch(name, [asked, {"set": [{"at": [0, 1], "cost": "wall"}]}, asked])
        self.assertEqual(untimed(before), {"id": 7, "status": "field", **untimed(self.json("field", name))})
        self.assertEqual((after["cost"], after["goal"]), ([[0, None, 2, 1, 0]], [[0, None, 1, 1, 1]]))
        self.assertEqual(self.gridpath("field", name, "--which-goal", "--format", "csv").stdout[:4], "0,0,")
        line = self.gridpath("batch", name, "-", feed=json.dumps(asked)).stdout
        self.assertNotIn(" ", line)

    def test_bad_values_are_errors_that_name_their_key(self):
        lines = [
            {"terrain": {"x": 2}},
            {"terrain": {"5": -1}},
            {"terrain": {str(cost): 1 for cost in range(1, 1002)}},
            {"radius": -1},
            {"unit_size": 257},
            {"path_limit": -1},
            {"avoid": [[0, 99]]},
            {"avoid": [0]},
            {"any_order": 1},
            {"via": [[0, 1]], "field": True},
        ]
        for line, answer in zip(lines, self.batch("maps/pocket.txt", lines, status=2), strict=True):
            self.assertIn(next(iter(line)).split("_")[-1], answer["error"])
        self.refuses(["maps/pocket.txt", "--avoid", "0,0", "--algo", "ch"], "--avoid", "astar")
