"""What makes walls, costs and points in a Tiled map, besides tiles that collide."""

from harness import Case
from test_tiled import layer, tiled

GROUND = {**layer(data=[1] * 20), "width": 5, "height": 4}


def having(**values):
    return {"properties": [{"name": name, "value": value} for name, value in values.items()]}


def corners(*points):
    return [{"x": x, "y": y} for x, y in points]


def objects(*things, **keys):
    return {"type": "objectgroup", "name": "Things", "objects": list(things), **keys}


class Objects(Case):
    def level(self, *layers, tiles=(), **keys):
        return self.write(
            "a.tmj", tiled(GROUND, *layers, width=5, height=4, tilesets=[{"firstgid": 1, "tiles": tiles}], **keys)
        )

    def test_naming_a_layer_does_not_open_other_walls_in_silence(self):
        rocks = {**GROUND, "name": "Rocks", "data": [2] + [0] * 19}
        name = self.level(
            rocks, {**GROUND, "name": "Walls", "data": [0] * 19 + [1]}, tiles=[{"id": 1, **having(collides=True)}]
        )
        self.assertIn("--wall-layer Walls --wall-property collides", self.warnings_of(name))
        self.assertIn("1 tile that should collide", self.warnings_of(name, "--wall-layer", "Walls"))
        self.assertNotIn("collide", self.warnings_of(name, "--wall-layer", "Walls", "--wall-property", "collides"))

    def test_walkable_is_not_offered_as_a_wall(self):
        name = self.level(tiles=[{"id": 0, **having(walkable=True)}, {"id": 1, **having(walkable=False)}])
        self.refuses([name], "properties: 'walkable=false', or --legend")

    def test_the_cells_that_a_shape_covers(self):
        for thing, expected in [
            ({"x": 15, "y": 17, "width": 34, "height": 14}, "..... .##.. ..... ....."),
            ({"x": 16, "y": 16, "width": 48, "height": 16, "rotation": 90}, "..... #.... #.... #...."),
            ({"x": 0, "y": 0, "width": 64, "height": 64, "ellipse": True}, ".##.. ####. ####. .##.."),
            ({"x": 0, "y": 0, "polygon": corners((0, 0), (48, 0), (0, 48))}, "###.. ##... #.... ....."),
            ({"x": 34, "y": 0, "width": 2, "height": 64}, "..#.. ..#.. ..#.. ..#.."),
            ({"x": 0, "y": 20, "polyline": corners((0, 0), (36, 0), (36, 99))}, "..... ###.. ..#.. ..#.."),
            ({"x": 17, "y": 17, "width": 3, "height": 3}, "..... .#... ..... ....."),
            ({"x": 64, "y": 64, "gid": 1, "width": 16, "height": 32}, "..... ..... ....# ....#"),
            ({"x": -99, "y": -99, "width": 116, "height": 116}, "#.... ..... ..... ....."),
        ]:
            with self.subTest(thing):
                self.assertEqual(self.grid_of(self.level(objects(thing)), "--wall-layer", "Things"), expected.split())

    def test_a_property_on_a_tile_a_layer_or_an_object(self):
        name = self.level(
            layer(data=[2, 3, 0, 0, 0, 0]),
            {**layer(data=[0, 0, 1, 0, 0, 0]), **having(Solid=1)},
            objects({"x": 48, "y": 0, "width": 16, "height": 16, **having(body={"solid": True})}),
            tiles=[{"id": 1, **having(solid=True)}, {"id": 2, "type": "Water", **having(solid=False)}],
        )
        self.assertEqual(self.grid_of(name, "--wall-property", "solid")[0], "#.##.")
        self.assertEqual(self.grid_of(name, "--wall-property", "class=Water")[0], ".#...")
        self.assertEqual(self.grid_of(name, "--legend", "2..3=wall")[0], "##...")
        self.refuses([name], "--wall-property", "'solid'", "'class=water'")
        self.refuses([name, "--wall-property", "soild"], "'solid'")

    def test_shapes_are_walls_unless_other_tiles_collide(self):
        shaped = {"id": 1, "objectgroup": {"objects": [{"width": 4, "height": 4}]}}
        name = self.level(layer(data=[2, 3, 0, 0, 0, 0]), tiles=[shaped])
        self.assertEqual(self.grid_of(name)[0], "#....")
        name = self.level(layer(data=[2, 3, 0, 0, 0, 0]), tiles=[shaped, {"id": 2, **having(collides=True)}])
        self.assertEqual(self.grid_of(name)[0], ".#...")
        self.assertIn("collision shape left open", self.warnings_of(name))
        self.assertEqual(self.grid_of(name, "--wall-property", "collides", "--wall-property", "shape")[0], "##...")

    def test_a_layer_gives_its_cost_to_what_has_none(self):
        square = {"y": 0, "width": 16, "height": 16}
        name = self.level(
            {"type": "group", **having(cost=5), "layers": [layer(data=[1, 2, 0, 0, 0, 0])]},
            objects({"x": 32, **square}, {"x": 48, **square, **having(cost=9)}, **having(cost=7)),
            tiles=[{"id": 1, **having(cost=2)}],
        )
        self.assertEqual(self.grid_of(name)[0], "5279.")

    def test_a_layer_that_sounds_solid_and_is_not(self):
        name = self.level({**layer(data=[1] * 6), "name": "Collision"}, tiles=[{"id": 0, **having(collides=False)}])
        self.assertRegex(self.warnings_of(name), "(?s)--wall-layer Collision.*no walls")

    def test_names_are_points(self):
        things = [{"name": name, "x": x, "y": 8} for name, x in [("Spawn Point", 8), ("chest", 72), ("chest", 40)]]
        name = self.level(objects(*things), tiles=[{"id": 0, **having(cost=1)}])
        self.assertEqual(self.json(name, "--start", "spawn point", "--goal", "chest")["goal"], [0, 2])
        self.assertEqual(self.batch(name, [{"start": [0, 4], "goal": "Spawn Point"}])[0]["cost"], 4)
        self.refuses([name, "--start", "chest", "--goal", "0,0"], "2 objects")
        self.refuses([name, "--start", "0,0", "--goal", "chets"], "did you mean 'chest'")
