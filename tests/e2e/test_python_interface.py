"""What the Python module takes, gives and says."""

import doctest
import inspect
import io
import json
import math
import pickle
import re
import typing
import warnings
import xml.etree.ElementTree as ElementTree

import numpy as np
from PIL import Image

from harness import ROOT, untimed
from module import ModuleCase, gridpath, scattered

ROOM = "image: room.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
CORNER = [[1, 0, 1], [1, 2, 1]]


def read(cells, **options):
    return gridpath.Pathfinder(cells, **options).costs


class Arrays(ModuleCase):
    def test_true_is_one_whatever_its_byte(self):
        self.assertEqual(gridpath.route(np.full((1, 3), 255, np.uint8).view(bool), (0, 0), (0, 2)).cost, 2)

    def test_zero_is_a_wall_unless_that_is_plainly_in_doubt(self):
        maze = [[2, 1, 3], [0, 1, 0], [0, 0, 0]]
        with self.raises("ambiguous_map", 'values="walls"'):
            gridpath.route(maze, (0, 0), (0, 2))
        self.assertEqual(gridpath.route(maze, moves=4, values="walls").cost, 6)
        self.assertEqual(gridpath.route(maze, (0, 0), (1, 1), moves=4).cost, 2)
        slope = np.linspace(0, 1, 400).reshape(20, 20)
        with self.raises("ambiguous_map", "flat"):
            gridpath.Pathfinder(slope)
        for sure in gridpath.Pathfinder(slope, values="costs"), gridpath.Pathfinder(np.ma.masked_equal(slope, 0)):
            self.assertEqual(sure.costs[0, 0], 0)
        np.save(self.folder / "open.npy", slope > 0.5)
        with self.raises("ambiguous_map", "booleans"):
            gridpath.load(self.folder / "open.npy")

    def test_a_shut_door_is_saved_with_its_arrow(self):
        finder = gridpath.Pathfinder([".<."], legend={"<": "left"})
        finder.set((0, 1), 0)
        finder.save(self.folder / "door.json")
        again = gridpath.load(self.folder / "door.json")
        again.set((0, 1), 1)
        self.assertEqual([again.route((0, 0), (0, 2)).found, again.route((0, 2), (0, 0)).found], [False, True])

    def test_one_floor_may_be_named(self):
        self.assertEqual(gridpath.route(np.ones((1, 3, 4)), (0, 0, 0), (0, 2, 3), floors=1, moves=4).cost, 5)

    def test_every_real_type(self):
        costs = scattered(1, 7, 37, [1, 2, 100])
        for code, order in ((code, order) for code in "bBhHiIlLqQefdgO" for order in "<>"):
            with self.subTest(code=code, order=order):
                np.testing.assert_array_equal(read(costs.astype(np.dtype(code).newbyteorder(order))), costs)
        np.testing.assert_array_equal(read(costs > 0), costs > 0)
        np.testing.assert_array_equal(read(costs.tolist()), costs)

    def test_every_layout(self):
        for kind in float, np.float32, np.uint8, np.int64:
            costs = (scattered(2, 40, 50) * 20).astype(kind)
            unaligned = np.frombuffer(b"x" + costs.tobytes(), kind, offset=1).reshape(costs.shape)
            repeated = np.broadcast_to(costs[0], costs.shape)
            for view in costs.T, np.asfortranarray(costs), costs[::-1, ::-3], costs[5:6], unaligned, repeated:
                np.testing.assert_array_equal(read(view), view)
            for one_band in costs[None], costs[..., None]:
                np.testing.assert_array_equal(read(one_band), costs)

    def test_every_kind_of_wall_among_few_costs_and_many(self):
        for palette in [1], [1, 3], None:
            costs = scattered(3, 30, 41, palette)
            for wall in -0.0, math.inf, math.nan:
                np.testing.assert_array_equal(read(np.where(costs == 0, wall, costs)), costs)
            np.testing.assert_array_equal(read(np.ma.masked_equal(np.where(costs == 0, -9999, costs), -9999)), costs)

    def test_text(self):
        for cells in ["S#G", ".2."], "S#G\n.2.\n", [list("S#G"), list(".2.")], ["S#G\n", ".2.\n"]:
            self.assertEqual(read(cells).tolist(), CORNER)
            self.assertEqual(gridpath.route(cells, moves=4).cost, 5)

    def test_a_legend_says_what_values_mean(self):
        occupancy = np.array([[0, 100, 0], [0, 40, 0]], np.int8)
        for legend in {0: 1, 40: 2, "else": "wall"}, ["0=1", "1..50=2", "100=wall"], "0=1,40=2,100=wall":
            self.assertEqual(read(occupancy, legend=legend).tolist(), CORNER)
        self.assertEqual(read([[0, 1, 0]], values="walls").tolist(), [[1, 0, 1]])
        self.assertEqual(read(np.ma.masked_equal([[0, 1, 7]], 7), values="walls").tolist(), [[1, 0, 0]])
        self.assertEqual(read([".T.", ".~."], legend={"T": "wall", "~": 2}).tolist(), CORNER)

    def test_what_a_legend_leaves_is_read_as_without_it(self):
        self.assertEqual(read([[1, 5, 0]], legend={5: 9}).tolist(), [[1, 9, 0]])
        self.assertEqual(read([[2, 1, -9999, 0, 3]], legend={-9999: "wall"}).tolist(), [[2, 1, 0, 0, 3]])
        self.assertEqual(read([[True, False]], legend={7: 2}).tolist(), [[1, 0]])
        self.assertEqual(read([[1, 2, 3]], legend={1: 0, 2: math.inf}).tolist(), [[0, 0, 3]])
        for options in {"legend": {"else": 4}}, {"values": "costs"}:
            self.assertEqual(read([[math.inf, math.nan, 4]], **options).tolist(), [[0, 0, 4]])
        self.assertEqual(read([[math.nan, 4]], legend={"nan": 2}).tolist(), [[2, 4]])

    def test_a_list_of_masked_rows_keeps_its_masks(self):
        self.assertEqual(read(list(np.ma.masked_equal([[1, 7, 1], [1, 2, 1]], 7))).tolist(), CORNER)

    def test_what_is_no_map(self):
        for cells, phrase in [
            ([["1", "0"], ["1", "1"]], "numpy.array(cells, float)"),
            ([1, 2], "shape (2,)"),
            (np.ones((4, 4, 3)), "array[:, :, 0]"),
            ([[1, 2], [1]], "equal length"),
            (np.ones((2, 2), complex), "complex128"),
        ]:
            with self.raises("bad_map", phrase):
                read(cells)
        for palette in [1], None:
            costs = scattered(4, 30, 30, palette)
            costs[29, 4] = -1
            with self.raises("bad_value", "(29, 4)"):
                read(costs)
        with self.raises("bad_value", "with a legend"):
            read([[0, -1, 100]])
        with self.raises("bad_value", "gridpath.load"):
            read("maps/pocket.txt")
        with self.raises("over_limit", "65,535"):
            read(np.broadcast_to(np.int16(1), (10**6, 10**6)))

    def test_the_array_is_copied(self):
        costs = np.array(CORNER, float)
        finder, answer = gridpath.Pathfinder(costs, moves=4), gridpath.route(costs, (0, 0), (0, 2), moves=4)
        costs[:] = 0
        del costs
        self.assertEqual(finder.route((0, 0), (0, 2)).cost, 5)
        path, field = answer.path, finder.field((0, 2)).cost
        del answer, finder
        self.assertEqual(path.tolist(), [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
        self.assertEqual(field.tolist(), [[5, math.inf, 0], [4, 2, 1]])


class Keywords(ModuleCase):
    def test_every_flag_is_a_keyword_with_a_type(self):
        flags = set(re.findall(r"--([a-z-]+)", self.gridpath("solve", "--help").stdout))
        of_the_terminal = {"help-all", "json", "overlay", "no-path", "color", "format"}
        keywords = {name for names in gridpath._core.keyword_names() for name in names}
        self.assertEqual(set(typing.get_type_hints(gridpath._keywords.Options)), keywords)
        keywords |= set(inspect.signature(gridpath.route).parameters)
        self.assertIn("wall-margin", flags)
        self.assertEqual({flag.replace("-", "_") for flag in flags - of_the_terminal} - keywords, set())

    def test_answers_are_the_commands(self):
        cases = [
            ("swamp.txt", {"algo": "astar", "weight": 1.5, "ties": "fifo", "reopen": True}),
            ("pocket.txt", {"algo": "jps", "corners": "one", "smooth": True}),
            ("pocket.txt", {"algo": "astar", "moves": 4, "turn_cost": 0.5, "coords": "xy", "within": 2}),
            ("pocket.txt", {"algo": "astar", "max_expanded": 20, "wall_margin": 2}),
            ("walled-in-goal.txt", {"algo": "dijkstra", "explain": True, "nearest": True}),
            ("two-goals.txt", {"algo": "bfs", "diagonal_cost": 1}),
        ]
        warnings.simplefilter("ignore")
        for name, options in cases:
            flags = [f"--{key.replace('_', '-')}" + f"={value}" * (value is not True) for key, value in options.items()]
            stats = self.json(f"maps/{name}", *flags, status=(0, 1))
            answer = gridpath.load(f"maps/{name}", **options).route()
            with self.subTest(options):
                self.assertEqual(answer.path.tolist(), stats.pop("path"))
                self.assertEqual(untimed({**answer.stats, "warnings": 0}), untimed({**stats, "warnings": 0}))
                self.assertEqual((answer.cost, answer.expanded), (stats["cost"], stats["expanded"]))

    def test_every_key_of_the_json_is_an_attribute(self):
        keys = set(json.loads((ROOT / "docs/schemas/stats.schema.json").read_text())["$defs"]["answer"]["properties"])
        self.assertIn("guarantee", keys)
        self.assertEqual(keys - {"schema", "id", "bucket", "expected"} - set(dir(gridpath.Answer)), set())

    def test_a_querys_keywords_outrank_the_pathfinders(self):
        finder = gridpath.Pathfinder([[1, 1, 0, 1]], nearest=True)
        self.assertEqual(finder.route((0, 0), (0, 3)).status, "partial")
        self.assertEqual(finder.route((0, 0), (0, 3), nearest=False).status, "no_path")

    def test_every_format_loads(self):
        costs = gridpath.load("maps/pocket.txt").costs
        for extension in "json", "map", "png", "csv":
            self.gridpath("convert", "maps/pocket.txt", f"pocket.{extension}")
            np.testing.assert_array_equal(gridpath.load(self.folder / f"pocket.{extension}").costs, costs)

    def test_world_coordinates(self):
        self.write("room.pgm", "P2 3 2 255 254 0 254 254 254 254\n")
        finder = gridpath.load(self.write("room.yaml", ROOM), coords="world", moves=4)
        for one in finder, pickle.loads(pickle.dumps(finder)):
            answer = one.route((-0.9, 2.9), (0.3, 2.7))
            self.assertEqual(answer.path[[0, 2, 4]].tolist(), [[-0.75, 2.75], [-0.25, 2.25], [0.25, 2.75]])
            self.assertEqual((answer.length_m, one.cell_at((0.3, 2.7))), (2, (0, 2)))


class Words(ModuleCase):
    def test_errors_speak_python(self):
        finder = gridpath.Pathfinder(CORNER)
        for call, code, phrase in [
            (lambda: finder.route((0, 0), (2, 0)), "off_map", 'coords="xy"'),
            (lambda: finder.route((0, 0), (-1, 0)), "off_map", "goal -1,0"),
            (lambda: finder.route((0, 0), (0.5, 0)), "bad_value", "0.5"),
            (lambda: finder.route((1, 0, 0), (0, 0)), "bad_value", "pair of numbers"),
            (lambda: finder.route((0, 0)), "missing_point", "goal"),
            (lambda: finder.route((0, 0), []), "missing_point", "goal"),
            (lambda: finder.route((0, 0), (0, 2), moves=4), "bad_value", "Pathfinder()"),
            (lambda: finder.routes([(0, 0)] * 2, [(0, 0)] * 3), "bad_value", "2 starts and 3 goals"),
            (lambda: finder.set([(0, 0), (0, 1)], [5, -1]), "bad_value", "(0, 1)"),
            (lambda: finder.set(np.where([[0, 0, 1], [1, 0, 0]]), 0), "bad_value", "numpy.argwhere"),
            (lambda: gridpath.Pathfinder(CORNER, start=(0, 0)), "bad_value", "route()"),
            (lambda: gridpath.Pathfinder(CORNER, moves=6), "bad_value", "moves"),
            (lambda: gridpath.Pathfinder(CORNER, huristic="zero"), "bad_value", "heuristic"),
            (lambda: gridpath.Pathfinder(CORNER, algo="jps"), "unsupported", "astar"),
            (lambda: gridpath.load("nowhere.txt"), "file", "nowhere.txt"),
        ]:
            with self.subTest(phrase), self.raises(code, phrase):
                call()
        self.assertEqual(finder.costs.tolist(), CORNER)
        self.assertRaises(OSError, gridpath.load, "nowhere.txt")

    def test_warnings_point_at_the_callers_line(self):
        for ask in gridpath.Pathfinder(CORNER).route, lambda *points: gridpath.route(CORNER, *points):
            with self.assertWarns(gridpath.PathWarning) as caught:
                self.assertEqual(ask((0, 1), (0, 0)).status, "start_blocked")
            self.assertEqual((caught.filename, caught.warning.code), (__file__, "blocked"))

    def test_an_occupancy_grid_is_recognised(self):
        with self.assertWarnsRegex(gridpath.PathWarning, 'values="walls"'):
            gridpath.route([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2))

    def test_reprs(self):
        finder = gridpath.Pathfinder(CORNER, moves=4, algo="bidirectional")
        self.assertEqual(repr(finder), "<Pathfinder 2x3, moves=4, algo='bidirectional'>")
        self.assertRegex(repr(finder.route((0, 0), (0, 2))), r"\(0, 0\) to \(0, 2\): found, optimal, cost 5, 4 steps")
        self.assertEqual(repr(finder.field((0, 0))), "<Field 2x3: 5 cells reached>")

    def test_the_docs(self):
        for page in ROOT / "README.md", ROOT / "docs/python.md", ROOT / "docs/games.md", ROOT / "docs/ground.md":
            for name, text in re.findall(r"^\$ cat (\S+)\n([^$`]*)", page.read_text(), re.M):
                self.write(name, text)
            examples = "\n".join(re.findall(r"^```pycon\n(.*?)^```$", page.read_text(), re.M | re.S))
            report = io.StringIO()
            test = doctest.DocTestParser().get_doctest(examples, {}, page.name, None, 0)
            result = doctest.DocTestRunner(verbose=False).run(test, out=report.write)
            self.assertEqual((result.failed, result.attempted > 3), (0, True), report.getvalue())
        self.assertEqual(doctest.testmod(gridpath, verbose=False), (0, 3))


class Pictures(ModuleCase):
    def test_they_are_the_commands(self):
        answer = gridpath.load("maps/pocket.txt", algo="astar").route(picture="ours.png")
        printed = self.gridpath("maps/pocket.txt", "--picture", "theirs.png", status=0)
        self.assertTrue(printed.stderr.startswith(answer.overlay()))
        for name in "ours.svg", "ours.html":
            answer.save(self.folder / name)
        self.assertEqual(answer._repr_png_(), (self.folder / "ours.png").read_bytes())
        ours, theirs = (np.asarray(Image.open(name)) for name in ("ours.png", "theirs.png"))
        np.testing.assert_array_equal(ours, theirs)
        self.assertTrue(ElementTree.parse("ours.svg").getroot().tag.endswith("svg"))
        self.assertIn("pocket.txt: gridpath replay", self.read("ours.html"))

    def test_an_answer_outlives_its_pathfinder(self):
        answers = [gridpath.route([[1, 1, 1], [0, turn % 2, 0]], (0, 0), (0, 2), algo="astar") for turn in range(12)]
        self.assertEqual([answer.overlay().split()[1] for answer in answers], ["###", "#.#"] * 6)

    def test_an_answer_is_never_drawn_on_another_map(self):
        finder = gridpath.Pathfinder(CORNER)
        answer = finder.route((0, 0), (0, 2))
        finder.set((1, 1), 0)
        with self.raises("misuse", "edited"):
            answer.save("late.png")
        self.assertEqual((answer._repr_png_(), self.files(), len(answer.path)), (None, [], 5))

    def test_a_field(self):
        field = gridpath.load("maps/swamp.txt").field()
        field.save("field.npy")
        np.testing.assert_array_equal(np.load("field.npy"), field.cost)
        self.assertEqual(Image.open(io.BytesIO(field._repr_png_())).format, "PNG")
