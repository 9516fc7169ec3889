"""The legend means the same in every format, guesses are reported, and advice does no harm."""

import numpy
from PIL import Image

from harness import Case

VALUES = [[0, 50, 100], [7, 0, 255]]


class Meanings(Case):
    def in_every_format(self):
        def joined(separator):
            return "".join(separator.join(map(str, row)) + "\n" for row in VALUES)

        numpy.save(self.folder / "a.npy", numpy.array(VALUES))
        Image.fromarray(numpy.uint8(VALUES)).save(self.folder / "a.png")
        return [
            "a.npy",
            "a.png",
            self.write("a.csv", joined(",")),
            self.write("a.txt", str(VALUES)),
            self.write("a.json", {"grid": VALUES}),
            self.write("a.pgm", "P2 3 2 255\n" + joined(" ")),
            self.write("a.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + joined(" ")),
        ]

    def test_values_ranges_and_else(self):
        for name in self.in_every_format():
            with self.subTest(name):
                self.assertEqual(
                    self.grid_of(name, "--legend", "7=start,0..10=floor,50..99=4,else=wall"), [".4#", "S.#"]
                )
                self.assertEqual(
                    self.costs_of(name, "--legend", "..0=2,101..=wall,else=cost"), [[2, 50, 100], [7, 2, None]]
                )
                self.assertIn("changes nothing", self.warnings_of(name, "--legend", "0..255=floor,7=wall"))
                self.assertEqual(
                    self.json(name, "--legend", "0=floor,else=wall", "--start", "0,0", "--goal", "0,0")["walls"], 4
                )

    def test_missing_values(self):
        for word in "nan", "NaN", "NA", "#N/A":
            name = self.write("a.csv", f"2,{word},2\n2,,2\n")
            self.refuses([name], "nan=wall")
            self.assertEqual(self.grid_of(name, "--legend", "nan=wall,empty=9"), ["2#2", "292"])
            self.assertIn("1 empty cell", self.warnings_of(name, "--legend", "nan=wall"))

    def test_words_and_characters_among_numbers(self):
        self.assertEqual(
            self.grid_of(self.write("a.csv", "grass,rock\nmud,grass\n"), "--legend", "grass=floor,rock=wall,mud=3"),
            [".#", "3."],
        )
        self.assertEqual(self.grid_of(self.write("a.txt", "S~%\n#.G\n"), "--legend", "else=5"), ["S55", "#.G"])

    def test_missing_data_never_becomes_ground_unsaid(self):
        name = self.write("a.csv", "2,nan\n2,2\n")
        self.refuses([name, "--legend", "else=floor"], "nan=wall")
        self.assertEqual(self.grid_of(name, "--legend", "2=floor,else=wall"), [".#", ".."])
        self.assertIn("1 cell of null read as floor", self.warnings_of(self.write("a.json", [[0, None], [1, 0]])))

    def test_layers_that_may_mean_otherwise(self):
        name, layer = self.write("a.txt", "S..\n..G\n"), self.write("keep.csv", "0,1,0\n0,0,0\n")
        self.assertIn("inverted", self.warnings_of(name, "--costs", layer))
        self.assertIn("not applied", self.warnings_of(name, "--costs", layer, "--legend", "0=floor,1=wall"))
        self.assertEqual(self.warnings_of(name, "--costs", self.write("costs.csv", "1,0,2\n1,1,1\n")), "")

    def test_counts_above_a_maze_of_unknown_letters(self):
        rows = ["xxxxxxxxxxxxxxxx", "xS  x          x", "x      xxxx   Gx", "xxxxxxxxxxxxxxxx"]
        for counts in "0\n", "1\n1 5 -18\n":
            name = self.write("a.txt", counts + "\n".join(rows))
            self.refuses([name], "x=?")
            self.assertEqual(self.grid_of(name, "--legend", "x=wall")[1], "#S..#..........#")
        self.assertIn("only numbers", self.warnings_of(self.write("a.txt", "1 2 3\n#S G#\n#####\n")))

    def test_formats_known_only_by_name(self):
        self.refuses([self.write("a.xyz", "1 1 5\n2 1 6\n")], "gdal_translate")
        self.refuses([self.write("a.scen", "version 1\n0 a.map 2 2 0 0 1 1 1\n")], "gridpath batch")

    def test_bad_legends(self):
        for legend in "5..1=wall", "1-5=wall", "wall", "5=?", "x=cost", "5=-1":
            self.refuses(["maps/maze.txt", "--legend", legend])

    def test_unknown_values_are_counted_and_not_called_costs(self):
        for text in "0,0,100\n-1,0,0\n", "0,0,254\n0,128,0\n", "0,0.2,0.9\n0,1,0.5\n":
            said = self.gridpath(self.write("a.csv", text), status=2).stderr
            self.assertRegex(said, r"0 \(\d cells\).*--legend")
            self.assertNotIn("--values costs", said)

    def test_a_clean_map_gets_no_warning(self):
        for name in [
            "maps/maze.txt",
            "maps/rooms.map",
            self.write("a.csv", "2,0,1\n0,0,3\n"),
            self.write("b.csv", "4,2.5\n7,1\n"),
        ]:
            self.assertEqual(self.warnings_of(name), "")

    def test_other_formats_are_named_with_the_way_in(self):
        self.refuses([self.write("a.nc", b"CDF\x01\0\0")], "NetCDF", "gdal_translate")
        Image.new("L", (3, 3)).save(self.folder / "a.gif")
        self.refuses(["a.gif"], "GIF", "PNG")
        numpy.savez(self.folder / "a.npz", numpy.ones((3, 3)))
        self.refuses(["a.npz"], ".npz")
        self.refuses([self.write("a.svg", "<svg/>")], "SVG", "PNG")


class Layers(Case):
    def robot_map(self, name, greys, resolution=1.0, origin=(0, 0), mode="trinary"):
        Image.fromarray(numpy.uint8(greys)).save(self.folder / f"{name}.pgm")
        thresholds = (1.0, 0.0) if mode == "scale" else (0.65, 0.196)
        return self.write(
            f"{name}.yaml",
            f"image: {name}.pgm\nresolution: {resolution}\norigin: [{origin[0]}, {origin[1]}, 0]\nnegate: 0\n"
            f"mode: {mode}\noccupied_thresh: {thresholds[0]}\nfree_thresh: {thresholds[1]}\n",
        )

    def test_masks_stack_in_any_order_each_in_its_own_place(self):
        floor = self.robot_map("floor", [[254] * 4] * 2)
        keep_out = self.robot_map("keep", [[0]], origin=(1, 1))
        slow = self.robot_map("slow", [[153]], resolution=2, origin=(1, 0), mode="scale")
        for first, second in (keep_out, slow), (slow, keep_out):
            self.assertEqual(self.grid_of(floor, "--costs", first, "--costs", second), [".#5.", ".55."])

    def test_a_thin_line_in_a_finer_mask_is_kept(self):
        mask = self.robot_map("mask", [[254, 254, 254, 254, 0, 254, 254, 254]] * 4, resolution=0.25)
        self.assertEqual(self.grid_of(self.robot_map("floor", [[254] * 2]), "--costs", mask), [".#"])

    def test_the_dearest_counts(self):
        layers = ["--costs", self.write("a.csv", "2,7,1\n"), "--costs", self.write("b.csv", "3,1,0\n")]
        self.assertEqual(self.grid_of(self.write("a.txt", "...\n"), *layers), ["37#"])

    def test_a_bare_mask_and_one_that_is_elsewhere(self):
        floor = self.robot_map("floor", [[254] * 2])
        mask = self.robot_map("mask", [[254, 0]], origin=(50, 50))
        self.assertIn("inverted", self.warnings_of(floor, "--costs", "mask.pgm"))
        self.refuses([floor, "--costs", mask], "off the map")

    def test_the_image_of_a_map_is_not_overwritten(self):
        Image.new("L", (2, 1), 254).save(self.folder / "floor.png")
        floor = self.write("floor.yaml", self.read(self.robot_map("floor", [[254] * 2])).replace(".pgm", ".png"))
        self.refuses([floor, "--start", "0,0", "--goal", "0,1", "--picture", "floor.png"], "being read")
        self.refuses(["convert", floor, "floor.png"], "being read")
