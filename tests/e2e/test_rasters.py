"""NumPy arrays, ESRI rasters, and images as Pillow writes them."""

import numpy
from PIL import Image

from harness import Case

RASTER = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 800\ncellsize 10\nNODATA_value 255\n2 255 4\n1 3 5\n"


class Arrays(Case):
    def save(self, array):
        numpy.save(self.folder / "a.npy", array)
        return "a.npy"

    def test_every_type_in_either_order(self):
        for kind in "?bBhHiIlLefdg":
            numbers, expected = (
                ([[0, 1, 0], [0, 0, 1]], [".#.", "..#"]) if kind == "?" else ([[2, 9, 4], [5, 1, 7]], ["294", "5.7"])
            )
            for ends in "<>":
                for order in "CF":
                    with self.subTest(kind + ends + order):
                        name = self.save(numpy.array(numbers, ends + kind, order=order))
                        self.assertEqual(self.grid_of(name, *(["--values", "walls"] if kind == "?" else [])), expected)

    def test_a_legend_meets_a_float_of_any_precision(self):
        for kind in "efd":
            self.assertEqual(
                self.grid_of(
                    self.save(numpy.array([[0.1, 0.7, numpy.nan]], kind)), "--legend", "0..0.1=floor,0.7=5,nan=wall"
                ),
                [".5#"],
            )

    def test_what_is_no_grid_of_real_numbers(self):
        for array in (
            numpy.ones(4),
            numpy.ones((2, 2, 3)),
            numpy.ones((2, 2), complex),
            numpy.array([["a"]]),
            numpy.array([[None]]),
        ):
            self.refuses([self.save(array)], "numpy.save")
        whole = (self.folder / self.save(numpy.ones((4, 4)))).read_bytes()
        self.refuses([self.write("a.npy", whole[:-1])], "cut short")

    def test_numpy_reads_what_is_written(self):
        self.gridpath("convert", self.write("a.txt", "3#\n..\n"), "b.npy")
        self.assertEqual(numpy.load(self.folder / "b.npy").tolist(), [[3, numpy.inf], [1, 1]])
        with (self.folder / "c.npy").open("wb") as file:
            self.gridpath("field", "b.npy", "--goal", "0,0", "--format", "npy", stdout=file)
        self.assertEqual(numpy.load(self.folder / "c.npy").tolist(), [[0, numpy.inf], [3, 4]])
        self.assertIn("send it to a file", self.on_terminal("field", "maps/maze.txt", "--format", "npy"))


class Rasters(Case):
    def test_spellings(self):
        for text in [
            RASTER,
            RASTER.upper().replace("\n", "\r\n"),
            RASTER.replace("4\n1 ", "4 1\n"),
            RASTER.replace("corner 500", "center 505").replace("corner 800", "center 805"),
            RASTER.replace("255", "nan"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.grid_of(self.write("a.asc", text)), ["2#4", ".35"])
                answer = self.json("a.asc", "--coords", "world", "--start", "501,819", "--goal", "501,801")
                self.assertEqual(answer["path"], [[505, 815], [505, 805]])

    def test_a_field_goes_back_to_the_same_place(self):
        field = self.gridpath("field", self.write("a.asc", RASTER), "--from", "0,0", "--format", "asc").stdout
        self.assertEqual(field, RASTER.split("255")[0] + "-9999\n0 -9999 13\n1 4 9\n")

    def test_a_wrong_count_of_cells(self):
        self.refuses([self.write("a.asc", RASTER + "7")], "more cells")
        self.refuses([self.write("a.asc", RASTER[:-3])], "fewer cells")


class Images(Case):
    def check(self, name, modes):
        room = Image.fromarray(numpy.uint8([[255, 0, 255], [255, 255, 0]]))
        for mode in modes:
            with self.subTest(mode):
                room.convert(mode).save(self.folder / name)
                self.assertEqual(self.grid_of(name), [".#.", "..#"])
                self.refuses([self.write(name, (self.folder / name).read_bytes()[:-2])], name)

    def test_netpbm(self):
        self.check("a.pnm", ["1", "L", "RGB"])

    def test_jpeg(self):
        self.check("a.jpg", ["L", "RGB"])

    def test_bmp(self):
        self.check("a.bmp", ["1", "L", "P", "RGB", "RGBA"])

    def test_sixteen_bit_costs_are_not_scaled(self):
        Image.fromarray(numpy.uint16([[1, 300, 65535, 0]])).save(self.folder / "a.png")
        self.assertEqual(self.costs_of("a.png", "--values", "costs"), [[1, 300, 65535, None]])
