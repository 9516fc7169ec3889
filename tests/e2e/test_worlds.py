"""Floors, links, arrows, wrapping edges, hexagons and heights, as files and flags give them and as they are drawn."""

import json
import math
import re

import images
from harness import Case, unavailable, untimed
from test_tiled import layer, tiled

STAIRS = {"from": [0, 0, 2], "to": [1, 0, 2], "cost": 2, "both": True}
EVERYTHING = {
    "floors": [["S.>.", ".#.3"], ["..v.", "G..."]],
    "legend": {">": "right", "v": "down"},
    "costs": [[[1, 1, 2.5, 1], [1, 1, 1, 3]], None],
    "heights": [[[0, -1, 0.5, 0], [0, None, 1, 2]], [[0, 0, 0, 0], [0, 0, 0, 7]]],
    "hex": "even-r",
    "wrap": "both",
    "links": [STAIRS, {"from": [1, 1, 3], "to": [0, 0, 0], "cost": "wall"}],
}


class Reading(Case):
    def cost(self, name, *words):
        return self.json(name, *words)["cost"]

    def test_flags_say_what_keys_say(self):
        self.write("a.txt", "S#>.\n.#.G\n")
        self.write("heights.csv", "0,0,1,1\n0,0,2,4\n")
        flags = "--legend >=right --hex odd-q --wrap rows --link 1,0:0,2:0.5:both --heights heights.csv".split()
        self.gridpath("convert", "a.txt", "a.json", *flags)
        self.assertEqual(json.loads(self.read("a.json"))["links"][0]["both"], True)
        by_flags, by_keys = (self.json(*words, "--climb-cost", 2) for words in (["a.txt", *flags], ["a.json"]))
        self.assertEqual(untimed({**by_flags, "map": "a.json"}), untimed(by_keys))
        self.assertEqual((by_keys["cost"], by_keys["link_steps"], by_keys["moves"]), (8.5, [1], 6))

    def test_json_keeps_everything_and_other_formats_say_what_they_lose(self):
        done = self.gridpath("convert", self.write("a.json", EVERYTHING), "b.json")
        self.assertEqual(done.stderr, "")
        self.gridpath("convert", "b.json", "c.json")
        self.assertEqual(self.read("b.json"), self.read("c.json"))
        copy = json.loads(self.read("b.json"))
        for key in "heights", "hex", "wrap", "links":
            self.assertEqual(copy[key], EVERYTHING[key])
        self.assertEqual((copy["floors"][0][0], copy["costs"][0][0], copy["goal"]), ("..>.", [1, 1, 2.5, 1], [1, 1, 0]))
        lost = self.gridpath("convert", "a.json", "a.txt").stderr
        for what in "floors", "hexagons", "wrap", "2 links", "one-way cells", "heights":
            self.assertIn(what, lost)

    def test_a_known_key_with_a_bad_value_is_an_error(self):
        for key, values in {
            "hex": ["odd_r", True, 16],
            "wrap": [True],
            "floors": [3, [1, 2], [["S.G"]]],
            "heights": [[1, 2, 3], "metres", {}],
            "links": [[{"rel": "self"}], [[0, 1], [1, 2]], [{"from": "a", "to": "b"}]],
        }.items():
            for value in values:
                self.refuses([self.write("a.json", {"grid": ["S.G"], key: value})], f'"{key}" has a value')

    def test_a_flag_shuts_a_link_of_the_map(self):
        self.assertEqual(self.json("maps/floors.json", "--link", "0,4,10:1,4,10:wall", status=1)["status"], "no_path")

    def test_floors_that_wrap_have_one_size(self):
        self.refuses([self.write("a.json", {"floors": [["S.G"], [".."]]}), "--wrap", "cols"], "floor 1 differs")

    def test_heights_of_other_ground_are_refused(self):
        raster = "ncols 2\nnrows 1\nxllcorner {}\nyllcorner 0\ncellsize 1\n1 2\n"
        words = [self.write("a.asc", raster.format(0)), "--heights"]
        self.assertNotIn("origin", self.warnings_of(*words, self.write("heights.asc", raster.format(0))))
        self.refuses(["convert", words[0], "-", words[1], self.write("heights.asc", raster.format(500))], "off the map")

    def test_floors_are_files_of_any_format_and_size(self):
        self.write("level/ground.txt", "S..\n...\n")
        self.write("level/upper.csv", "0,0,0,0,3\n")
        name = self.write("level/house.json", {"floors": ["ground.txt", "upper.csv"], "links": [STAIRS]})
        answer = self.json(name)
        self.assertEqual((answer["cost"], answer["floors"], answer["path"][-1]), (6, 2, [1, 0, 4]))
        self.assertEqual(len(answer["warnings"]), 2)
        self.assertEqual(self.json(name, "--coords", "xy", "--goal", "1,3,0")["path"][-1], [1, 3, 0])
        self.assertEqual([one["map"] for one in self.json("compare", "level")["maps"]], [name])
        self.refuses(["convert", name, "level/ground.txt"], "being read")

    def test_each_floor_of_a_building_keeps_its_own_origin(self):
        settings = "resolution: 0.5, negate: 0, occupied_thresh: 0.65, free_thresh: 0.196"
        for name, rows, origin in ("a", 2, [0, 0, 0]), ("b", 1, [10, 20, 0]):
            self.write(f"{name}.pgm", f"P2 3 {rows} 255\n" + "254 " * 3 * rows)
            self.write(f"{name}.yaml", f"{{image: {name}.pgm, origin: {origin}, {settings}}}")
        words = "--coords world --start 0,0.1,0.1 --goal 1,11.2,20.2 --link 0,0.6,0.1:1,10.6,20.1".split()
        answer = self.json(self.write("site.json", {"floors": ["a.yaml", "b.yaml"]}), *words)
        self.assertEqual(answer["path"], [[0, 0.25, 0.25], [0, 0.75, 0.25], [1, 10.75, 20.25], [1, 11.25, 20.25]])
        self.assertEqual(answer["length_m"], 1)

    def test_heights_in_every_format(self):
        self.write("a.txt", "S....\n....G\n")
        ramp = [[0, 1, 2, 3, 4]] * 2
        header = "ncols 5\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
        files = {
            "a.csv": "0,1,2,3,4\r\n0,1,2,3,4\r\n",
            "pandas.csv": ",0,1,2,3,4\n0,-9,-8,-7,-6,-5\n1,-9,-8,-7,-6,-5\n",
            "digits.txt": "12345\n12345\n",
            "a.json": ramp,
            "a.asc": header + "0 1 2 3 4\n" * 2,
            "a.png": images.png(ramp, 5),
        }
        for name, content in files.items():
            self.write(name, content)
            self.assertEqual(self.cost("a.txt", "--heights", name, "--climb-cost=10", "--moves=4"), 45)
        hole = self.write("hole.asc", header + "0 -9999 2 3 4\n0 1 2 3 4\n")
        self.assertIn("1 open cell with no height", self.json("a.txt", "--heights", hole)["warnings"][0])
        self.assertEqual(self.grid_of("a.txt", "--heights", hole)[0], "S#...")

    def test_a_limit_allows_a_step_of_just_that_height(self):
        name = self.write("a.json", {"grid": ["SG"], "heights": [[0.8, 1.1]]})
        self.assertEqual(self.cost(name, "--max-climb", 0.3), 1)
        self.assertEqual(self.json(name, "--max-climb", 0.29, "--explain", status=1)["blocked_by"], ["max_climb"])

    def test_tiled_hexagons(self):
        def place(axis, index, **keys):
            size = {"tilewidth": 28, "tileheight": 32} if axis == "y" else {"tilewidth": 32, "tileheight": 28}
            shape = {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "hexsidelength": 16}
            name = self.write("a.tmj", tiled(layer(**keys), **size, **shape, infinite=bool(keys)))
            return [name, "--coords", "world"]

        answer = self.json(*place("y", "odd"), "--start", "2,16", "--goal", "84,40")
        self.assertEqual((answer["hex"], answer["path"]), ("odd-r", [[14, 16], [28, 40], [56, 40], [84, 40]]))
        # This point is level with the second row, but inside the tip of a hexagon of the first.
        self.assertEqual(self.json(*place("y", "odd"), "--start", "14,30", "--goal", "14,16")["steps"], 0)
        answer = self.json(*place("x", "even"), "--start", "16,28", "--goal", "40,42")
        self.assertEqual((answer["hex"], answer["path"]), ("even-q", [[16, 28], [40, 42]]))
        chunks = [{"x": 0, "y": -1, "width": 3, "height": 2, "data": [1] * 6}]
        answer = self.json(*place("y", "odd", chunks=chunks), "--start", "28,-8", "--goal", "42,16")
        self.assertEqual((answer["hex"], answer["path"]), ("even-r", [[28, -8], [42, 16]]))

    def test_objects_cover_the_hexagons_whose_centres_they_hold(self):
        box = {"x": 50, "y": 10, "width": 25, "height": 36}
        walls = {"type": "objectgroup", "name": "Walls", "objects": [box]}
        shape = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 16}
        name = self.write("a.tmj", tiled(layer(data=[1] * 6), walls, tilewidth=28, tileheight=32, **shape))
        self.assertEqual(self.grid_of(name, "--wall-layer", "Walls"), ["..#", ".#."])

    def test_a_letter_shows_only_a_link_that_is_there(self):
        lift = [flag for ends in ("0,1:1,1:both", "1,1:2,1:both") for flag in ("--link", ends)]
        drawn = self.gridpath(self.write("a.txt", "S..\n...\n..G"), *lift, "--overlay").stdout.splitlines()
        self.assertEqual([row[1] for row in drawn[:3]], ["a", "+", "b"])
        self.assertEqual(drawn[3:], ["link a: 0,1 to 1,1 and back", "link b: 1,1 to 2,1 and back"])
        many = [flag for col in range(21) for flag in ("--link", f"1,{col}:2,{col}")]
        drawn = self.gridpath(self.write("a.txt", "SG" + "." * 19 + ("\n" + "." * 21) * 2), *many, "--overlay").stdout
        self.assertEqual(drawn.splitlines()[1], "abcdefhjkmnpqrtuwyz++")

    def test_a_route_on_hexagons_keeps_to_the_line(self):
        name = self.write("a.txt", ("." * 21 + "\n") * 21)
        for algo in "astar", "dijkstra", "bfs", "ch":
            answer = self.json(name, "--hex", "odd-q", "--start", "10,0", "--goal", "10,20", "--algo", algo)
            self.assertEqual((answer["cost"], {row for row, _ in answer["path"]} <= {9, 10}), (20, True))

    def test_a_key_may_say_that_there_is_none(self):
        plain = {"grid": ["S.G"], "floors": [], "wrap": "none", "links": [], "hex": False, "heights": None}
        answer = self.json(self.write("a.json", plain))
        self.assertEqual((answer["cost"], answer["warnings"]), (2, []))

    def test_a_bad_link_is_told_in_its_own_coordinates(self):
        words = [self.write("line.txt", "S.#G\n"), "--coords", "xy", "--link", "2,0:0,0"]
        self.refuses(words, "from 2,0 to 0,0 starts on a wall", "such as 1,0")

    def test_mistakes(self):
        self.write("a.txt", "S#G\n...\n...\n")
        self.write("loop.json", {"floors": ["loop.json", "a.txt"]})
        self.write("turned.csv", "1,2\n3,4\n")
        for words, phrases in [
            (["--link", "0,0:3,0"], ["link's end 3,0 is off the map"]),
            (["--link", "0,0:0,1"], ["into a wall", "such as 0,0"]),
            (["--link", "0,0:0,0"], ["leads nowhere"]),
            (["--link", "0,0:0,2:-1"], ["cannot cost -1"]),
            (["--link", "0,0:0,2:nan"], ["cannot cost nan"]),
            (["--link", "0,0,0,2"], ["--link cannot be", "3,4:8,2"]),
            (["--start", "1,0,0"], ["names a floor"]),
            (["--heights", "turned.csv"], ["turned.csv", "2x2", "3x3"]),
            (["--heights", "a.txt"], ["a.txt"]),
            (["--heights", "maps/rooms.map"], ["no grid of numbers"]),
            (["--hex", "odd"], ["odd-r"]),
            (["--hex", "odd-r", "--wrap", "rows"], ["3 rows"]),
            (["--hex", "odd-r", "--unit-size", 2], ["--unit-size", "hexagons"]),
            (["--hex", "odd-r", "--algo", "jps"], ["jps does not support hexagons", "astar"]),
            (["--wrap", "cols", "--smooth"], ["--smooth", "--wrap"]),
            (["--unit-size", 257], ["1 to 256"]),
            (["--heading", "north"], ["--heading"]),
        ]:
            with self.subTest(words):
                self.refuses(["a.txt", *words], *phrases)
        two = [["S.."], ["..G"]]
        for document, phrase in [
            ({"floors": two, "links": [{"from": [0, 0, 0], "to": [2, 0, 0]}]}, "floor that does not exist"),
            ({"floors": two, "links": [{"from": [0, 0], "to": [1, 0, 0]}]}, "has no floor"),
            ({"floors": two, "links": [{**STAIRS, "bothh": True}]}, "did you mean 'both'"),
            ({"floors": two, "links": [[[0, 0, 0], [1, 0, 0]]]}, "needs two ends"),
            ({"floors": two, "heights": [[0, 0, 0]]}, "each of the 2 floors"),
            ({"floors": two, "heights": [None, [[0, 0]]]}, "on floor 1, the heights are 1x2"),
            ({"floors": []}, "empty"),
            ({"floors": ["gone.txt", "a.txt"]}, "gone.txt"),
            ({"floors": ["loop.json", "a.txt"]}, "has floors"),
            ({"floors": [["."]] * 1001}, "1,000 floors"),
            ({"grid": ["SG"], "heights": [[0, 1e300]]}, "cannot have the height"),
            ({"grid": ["S>G"]}, "up, right, down or left"),
        ]:
            with self.subTest(phrase):
                self.refuses([self.write("b.json", document)], phrase)

    def test_what_changes_nothing_is_warned_of(self):
        for name, words, phrase in [
            ("hexagons.json", ["--corners", "always"], "--corners does not apply to hexagons"),
            ("hexagons.json", ["--moves", 4], "--moves does not apply to hexagons"),
            ("hexagons.json", ["--heuristic", "octile"], "octile does not apply to hexagons"),
            ("pocket.txt", ["--heuristic", "hex"], "hex does not apply to squares"),
            ("pocket.txt", ["--max-drop", 1], "no --heights"),
        ]:
            self.assertIn(phrase, self.json(f"maps/{name}", *words)["warnings"][0])
            self.assertIn(phrase, self.gridpath("compare", f"maps/{name}", "--algo", "astar", *words).stderr)
        self.assertIn("without --turn-cost", self.json("maps/pocket.txt", "--heading", "n")["warnings"][0])
        self.assertIn("heights change nothing", self.json("maps/slope.json")["warnings"][0])


class Using(Case):
    def test_a_door_is_shut_both_ways_and_opened_again(self):
        door = {"from": [1, 4, 10], "to": [0, 4, 10]}
        back = {"start": [1, 4, 10], "goal": [0, 3, 10]}
        lines = [{}, {"set": [{**door, "cost": "wall"}]}, {"explain": True}, back, {"set": [{**door, "cost": 0}]}, back]
        for solver in "astar", "ch", "auto":
            before, _, shut, chute, _, reopened = self.batch("maps/floors.json", lines, "--algo", solver)
            self.assertEqual((before["status"], shut["status"]), ("found", "no_path"))
            self.assertEqual(shut["blocked_by"], ["one_way", "shut_link"])
            self.assertEqual(([1, 1, 1] in chute["path"], reopened["cost"]), (True, 1))

    def test_a_refused_edit_changes_nothing(self):
        edits = [{"at": [4, 4], "cost": "wall"}, {"from": [4, 3], "to": [4, 20]}]
        before, refused, after = self.batch("maps/single-wall.txt", [{}, {"set": edits}, {}], "--algo=jps", status=2)
        self.assertIn("jps does not support links", refused["error"])
        self.assertEqual(before["path"], after["path"])
        self.assertEqual(self.batch("maps/single-wall.txt", [{}, {"set": edits}, {}])[2]["cost"], 1)

    def test_compare_audits_worlds_and_holds_no_published_length_against_them(self):
        runs = [[self.write("all.json", EVERYTHING), "--max-climb", 2, "--step-cost", "mean"]]
        runs.append(["maps/big-unit.txt", "--unit-size", 2])
        runs += [["maps/rooms.map", *words] for words in (["--wrap", "both"], ["--hex", "odd-q"])]
        for words in runs:
            result = self.json("compare", *words, "--algo", "dijkstra,astar,astar:heuristic=landmarks,ch,auto")
            self.assertEqual({(one["failed"], one["worst_ratio"]) for one in result["summary"]}, {(0, 1)})
        scenario = self.gridpath("batch", "maps/rooms.map", "maps/rooms.map.scen", "--wrap", "both").stdout
        self.assertNotIn("expected", scenario)

    def test_an_index_is_for_one_world(self):
        words = ["maps/portal.json", "--algo", "ch", "--index", "kept"]
        self.assertEqual([self.json(*words)["warnings"] for _ in range(2)], [[], []])
        answer = self.json(*words, "--link", "1,1:2,17:2")
        self.assertEqual((answer["cost"], "stale" in answer["warnings"][0]), (2, True))

    def test_a_field_has_a_matrix_for_each_floor(self):
        field = self.json("field", "maps/floors.json")
        self.assertEqual((field["next"][0][4][10], field["cost"][1][3][7]), ([1, 4, 10], 0))
        self.assertAlmostEqual(field["cost"][0][1][1], self.json("maps/floors.json")["cost"])
        self.assertIn("#@#", self.gridpath("field", "maps/floors.json").stdout)

    def test_escape(self):
        words = ["maps/single-wall.txt", "--start", "4,11", "--goal", "4,2", "--radius", 2]
        self.assertIn("--escape", self.json(*words, status=1)["warnings"][0])
        answer = self.json(*words, "--escape", "--smooth")
        self.assertEqual((answer["cost"], answer["waypoints_cost"], answer["escape_steps"]), (9, 9, 2))
        self.assertIn("shortest way out: 2 steps to 4,9", answer["warnings"][0])
        self.assertEqual(self.json(*words, "--escape", "--start", "4,12", status=1)["status"], "start_blocked")

    def test_mean_costs_are_those_of_scikit_image(self):
        try:
            import numpy
            from skimage.graph import route_through_array
        except ImportError:
            unavailable("scikit-image")
        chance = numpy.random.default_rng(3)
        for costs in chance.choice([1, 2, 5, 40, -1], (60, 70)), chance.lognormal(0, 2, (50, 80)):
            numpy.save(self.folder / "a.npy", costs)
            pairs = chance.choice(numpy.argwhere(costs > 0), (12, 2)).tolist()
            lines = [{"start": start, "goal": goal} for start, goal in pairs]
            for solver, moves in ("astar", 8), ("ch", 8), ("auto", 4):
                words = "--values costs --step-cost mean --corners always --algo".split()
                answers = self.batch("a.npy", lines, *words, solver, "--moves", moves)
                for pair, answer in zip(pairs, answers, strict=True):
                    _, theirs = route_through_array(costs, *pair, fully_connected=moves == 8)
                    self.assertAlmostEqual(answer["cost"], theirs, delta=theirs * 1e-9)


class Drawing(Case):
    def shapes(self, name, element):
        self.gridpath(f"maps/{name}", "--picture", "a.svg")
        found = re.findall(rf'<{element} points="([^"]*)"', self.read("a.svg"))
        return [[tuple(map(float, spot.split(","))) for spot in points.split()] for points in found]

    def test_overlays(self):
        def overlay(document):
            return self.gridpath(self.write("a.json", document), "--overlay").stdout.splitlines()

        self.assertEqual(overlay({"grid": ["S#.", ".G."], "hex": "odd-r"}), ["S # .", " o G ."])
        self.assertEqual(overlay({"grid": ["S#.", ".G."], "hex": "odd-q"}), ["S   .", "  #", "o   .", "  G"])
        links = [{"from": [0, 0, 1], "to": [1, 0, 1]}]
        floors = {"floors": [["S.."], ["G.<"]], "legend": {"<": "left"}, "links": links}
        self.assertEqual(overlay(floors), ["floor 0   floor 1", "Sa.       Ga<"])
        self.assertRegex(self.on_terminal("maps/floors.json", width=20), r"(?s)floor 0 *\n.*floor 1 *\n")

    def test_hexagons_are_regular(self):
        hexagons = self.shapes("hexagons.json", "polygon")
        self.assertEqual(len(hexagons) % (6 * 12), 0)
        sides = [math.dist(corners[at - 1], corners[at]) for corners in hexagons[-6 * 12 :] for at in range(6)]
        self.assertAlmostEqual(min(sides), max(sides), delta=0.3)

    def test_a_route_is_not_drawn_across_the_map(self):
        for name in "wrap.json", "portal.json":
            lines = self.shapes(name, "polyline")
            self.assertLess(max(math.dist(*pair) for line in lines for pair in zip(line, line[1:])), 200)
            self.assertEqual(self.read("a.svg").count('stroke="#ffb000"'), 3, "two pieces, and one in the legend")
