"""PNG, PGM and ROS maps."""

import math

import images
from harness import Case
from images import chunk, png


class Images(Case):
    def test_all_spellings_of_one_image(self):
        for name, data in [
            ("a.png", png([[255, 0, 200]], 3)),
            ("a.png", png([[0b10100000]], 3, depth=1)),
            ("a.png", png([[255, 255, 1, 255, 200, 0]], 3, depth=16)),
            ("a.png", png([[255, 255, 255, 0, 0, 255, 255, 255, 0]], 3, images.RGB)),
            ("a.png", png([[0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255]], 3, images.RGBA)),
            ("a.png", png([[0, 0, 0, 255, 255, 255]], 3, images.GREY_ALPHA)),
            (
                "a.png",
                png(
                    [[0, 1, 2]],
                    3,
                    images.PALETTE,
                    extra=chunk(b"PLTE", bytes([0] * 6 + [250] * 3)) + chunk(b"tRNS", b"\0"),
                ),
            ),
            ("a.png", png([[130, 120, 130]], 3, extra=chunk(b"gAMA", (100000).to_bytes(4, "big")))),
            ("a.pgm", b"P5\n# made by hand\n3 1\n255\n\xff\n\xc8"),
            ("a.pgm", b"P5 3 1 65535\n\xff\xff\x01\xff\xc8\x00"),
            ("a.pgm", "P2\n3 1 15\n15 0\n12\n"),
            ("nameless", png([[255, 0, 200]], 3)),
        ]:
            with self.subTest(data):
                self.assertEqual(self.grid_of(self.write(name, data)), [".#."])

    def test_threshold_and_costs(self):
        self.write("a.png", png([[0, 100, 200]], 3))
        self.assertEqual(self.grid_of("a.png", "--threshold", 50), ["#.."])
        self.assertEqual(self.costs_of("a.png", "--values", "costs"), [[None, 100, 200]])

    def test_damage(self):
        self.refuses([self.write("a.png", png([[1, 2, 3]] * 9, 3)[:45])], "a.png", "damaged")
        self.refuses([self.write("a.png", b"\xff\xd8\xff\xe0JFIF")], "JPEG image ends")
        self.refuses([self.write("a.png", b"some text")], "neither a PNG")
        self.refuses([self.write("a.pgm", b"P5 3 2 255\n\0\0\0")], "fewer pixels")


class Ros(Case):
    def ros(self, rows, **keys):
        keys = {
            "image": "a.png",
            "resolution": 0.5,
            "origin": [-1, 2, 0],
            "negate": 0,
            "occupied_thresh": 0.65,
            "free_thresh": 0.196,
            **keys,
        }
        self.write("ros/a.png", png(rows, len(rows[0])))
        return self.write(
            "ros/a.yaml", "".join(f"{key}: {value}\n" for key, value in keys.items() if value is not None)
        )

    def test_thresholds_modes_and_unknown_space(self):
        greys = [[254, 206, 205, 90, 89, 0]]
        self.assertEqual(self.grid_of(self.ros(greys)), ["..####"])
        self.assertEqual(self.grid_of(self.ros(greys), "--unknown", "free"), ["....##"])
        self.assertEqual(self.grid_of(self.ros(greys, negate=1)), ["#####."])
        scale = self.ros([[255, 191, 127, 0]], mode="scale", free_thresh=0, occupied_thresh=1)
        self.assertEqual(self.costs_of(scale), [[1, 3.5, 6, None]])
        self.assertEqual(self.costs_of(self.ros([[0, 40, 100, 255]], mode="raw")), [[1, 5, None, None]])

    def test_grey_205_that_comes_out_free_is_a_warning(self):
        answer = self.json(self.ros([[205, 254]], free_thresh=0.25), "--start", "0,0", "--goal", "0,1")
        self.assertIn("205", answer["warnings"][0])

    def test_metres_count_from_the_bottom_left(self):
        name = self.ros([[254] * 3, [254, 0, 0]])
        answer = self.json(name, "--coords", "world", "--start", "-0.9,2.1", "--goal", "0.4,2.9")
        self.assertEqual(answer["path"], [[-0.75, 2.25], [-0.75, 2.75], [-0.25, 2.75], [0.25, 2.75]])
        self.assertEqual((answer["cost"], answer["length_m"]), (3, 1.5))
        self.refuses([name, "--coords", "world", "--start", "-1.1,2.1", "--goal", "0,2.9"], "off the map")

    def test_yaw_turns_the_map_about_its_origin(self):
        name = self.ros([[254] * 3], origin=[0, 0, math.pi / 2])
        answer = self.json(name, "--coords", "world", "--start", "-0.2,0.2", "--goal", "-0.2,1.4")
        self.assertEqual(answer["path"], [[-0.25, 0.25], [-0.25, 0.75], [-0.25, 1.25]])

    def test_distances_are_in_metres_too(self):
        words = [
            self.ros([[0] * 3, [254] * 3, [254] * 3]),
            "--coords",
            "world",
            "--start",
            "-0.9,2.1",
            "--goal",
            "0.4,2.1",
        ]
        self.assertEqual(self.json(*words, "--radius", 0.9, "--within", 0.5)["steps"], 1)
        self.assertEqual(self.json(*words, "--radius", 1, status=1)["status"], "start_blocked")

    def test_a_radius_in_the_wrong_unit_is_a_warning(self):
        answer = self.json(self.ros([[254, 254]]), "--start", "0,0", "--goal", "0,1", "--radius", 0.3)
        self.assertIn("--coords world", answer["warnings"][0])

    def test_bad_descriptions(self):
        self.refuses([self.ros([[0]], resolution=None)], "'resolution' is missing")
        self.refuses([self.ros([[0]], origin=[0, 0])], "[x, y, yaw]")
        self.refuses([self.ros([[0]], image="b.png")], "b.png")
        self.refuses([self.ros([[0]], mode="binary")], "trinary")

    def test_the_image_is_part_of_its_map(self):
        self.ros([[254] * 3])
        self.assertEqual([one["map"] for one in self.json("compare", "ros")["maps"]], ["ros/a.yaml"])
