"""Real ground: GeoTIFFs as GDAL writes and reads them, true lengths, walking, 16 moves and areas."""

import itertools
import json
import pickle
import subprocess
import unittest

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import dijkstra

from harness import Case, tool, unavailable
from module import ModuleCase, gridpath

try:
    from osgeo import gdal, ogr, osr
except ImportError:
    gdal = None

UTM = (500000, 30, 0, 4100000, 0, -30)


def hills(rows, cols, seed=1):
    row, col = np.mgrid[:rows, :cols]
    return 200 + 40 * np.sin(row / 7) * np.cos(col / 5) + np.random.default_rng(seed).uniform(0, 6, (rows, cols))


def graph_of(shape, cost_of, moves=8):
    """`cost_of(rows, cols, down, across)` prices the steps from those cells, with inf where there is none."""
    steps = [step for step in itertools.product(range(-2, 3), repeat=2) if np.hypot(*step) ** 2 < moves / 3 + 0.1]
    row, col = (axis.ravel() for axis in np.indices(shape))
    parts = []
    for down, across in (step for step in steps if np.gcd(*step) == 1):
        on = (row + down >= 0) & (row + down < shape[0]) & (col + across >= 0) & (col + across < shape[1])
        costs = cost_of(row[on], col[on], down, across)
        first = (row * shape[1] + col)[on][np.isfinite(costs)]
        parts.append((costs[np.isfinite(costs)], first, first + down * shape[1] + across))
    costs, sources, targets = map(np.concatenate, zip(*parts))
    return coo_matrix((costs, (sources, targets)), (row.size, row.size)).tocsr()


class GroundCase(Case):
    def setUp(self):
        super().setUp()
        if gdal is None:
            unavailable("GDAL's Python module")
        gdal.UseExceptions()

    def tif(self, name, cells, transform=UTM, crs="EPSG:32633", no_data=None, options=(), kind="Float32", bands=1):
        rows, cols = cells.shape
        driver = gdal.GetDriverByName("GTiff")
        data = driver.Create(str(self.folder / name), cols, rows, bands, gdal.GetDataTypeByName(kind), list(options))
        if transform:
            data.SetGeoTransform(transform)
        if crs:
            data.SetProjection(self.system(crs).ExportToWkt())
        if no_data is not None:
            data.GetRasterBand(1).SetNoDataValue(no_data)
        data.GetRasterBand(1).WriteArray(cells)
        return name

    def edit(self, name):
        return gdal.Open(str(self.folder / name), gdal.GA_Update)

    def system(self, text):
        system = osr.SpatialReference()
        system.SetFromUserInput(text)
        return system

    def field(self, *words):
        """With inf for no-data."""
        with open(self.folder / "field.tif", "wb") as out:
            self.gridpath("field", *words, "--format", "tif", stdout=out)
        data = self.edit("field.tif")
        costs = data.ReadAsArray()
        return np.where(costs == data.GetRasterBand(1).GetNoDataValue(), np.inf, costs)

    def assert_system(self, found, text):
        self.assertTrue(found.IsSame(self.system(text), ["IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES"]), text)


class Files(GroundCase):
    CELLS = np.random.default_rng(2).integers(1, 100, (37, 45))

    def test_every_layout_and_type_reads_alike(self):
        wanted = [[None if cost == 7 else cost for cost in row] for row in self.CELLS.tolist()]
        tiles = "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=32"
        kinds = "Byte UInt16 Int16 UInt32 Int32 UInt64 Int64 Float32 Float64".split()
        layouts = ["", tiles, "BIGTIFF=YES BLOCKYSIZE=5", "ENDIANNESS=BIG COMPRESS=LZW", "COMPRESS=PACKBITS"]
        cases = [*itertools.product(kinds, layouts), ("Byte", "NBITS=7"), ("UInt16", f"NBITS=12 {tiles}")]
        cases += [("Float32", "NBITS=16"), ("Float32", "COMPRESS=LERC"), ("Int16", "COMPRESS=DEFLATE PREDICTOR=2")]
        cases += [("Float64", f"COMPRESS=ZSTD PREDICTOR=3 {tiles}"), ("Float32", "COMPRESS=LZMA")]
        for kind, options in cases:
            with self.subTest(kind=kind, options=options):
                self.tif("a.tif", self.CELLS, no_data=7, options=options.split(), kind=kind)
                self.assertEqual(self.costs_of("a.tif"), wanted)

    def test_masks_overviews_scales_and_sparse_tiles(self):
        for inside in "YES", "NO":
            gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", inside)
            data = self.edit(self.tif(f"{inside}.tif", np.full((4, 4), 50), kind="Byte"))
            data.CreateMaskBand(gdal.GMF_PER_DATASET)
            data.GetRasterBand(1).GetMaskBand().WriteArray(255 - 255 * np.eye(4))
            data.GetRasterBand(1).SetScale(0.5)
            data.GetRasterBand(1).SetOffset(2)
            data.BuildOverviews("NEAREST", [2])
            del data
            self.assertEqual(self.costs_of(f"{inside}.tif")[1], [27, None, 27, 27])
        cells = np.full((16, 32), -1.0)
        cells[:, 16:] = 5
        self.tif("s.tif", cells, no_data=-1, options="SPARSE_OK=YES TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16".split())
        self.assertEqual(self.costs_of("s.tif")[3], [None] * 16 + [5] * 16)

    def test_what_gdal_keeps_beside_a_file_counts(self):
        data = self.edit(self.tif("a.tif", np.array([[50, 7, 80]]), no_data=7))
        data.GetRasterBand(1).SetScale(0.1)
        gdal.Translate(str(self.folder / "b.tif"), data, creationOptions=["PROFILE=BASELINE"])
        self.assertEqual(self.costs_of("b.tif"), [[5, None, 8]])
        self.assertEqual(self.json("b.tif", "--start=0,0", "--goal=0,0", "--coords=rc")["length_m"], 0)

    def test_heights_keep_their_unit(self):
        def seconds(name, *words):
            done = self.gridpath(
                name, "--values=heights", "--walk=tobler", "--start=0,0", "--goal=0,1", "--json", *words
            )
            return round(json.loads(done.stdout)["cost"], 2), "feet" in done.stderr

        wanted = round(30 * 0.6 * np.exp(3.5 * (3.048 / 30 + 0.05)), 2)
        rise, in_feet = np.array([[0, 10]]), (0, 30 / 0.3048, 0, 9e5, 0, -30 / 0.3048)
        self.tif("compound.tif", rise, crs="EPSG:26918+6360")
        self.tif("feet.tif", rise, in_feet, "EPSG:2263")
        dataset = self.edit(self.tif("cm.tif", rise * 30.48))
        dataset.GetRasterBand(1).SetUnitType("cm")
        del dataset
        self.assertEqual(seconds("feet.tif"), (wanted, True))
        for words in ["compound.tif", "--crs=EPSG:26918"], ["cm.tif"], ["feet.tif", "--crs=EPSG:2263+6360"]:
            self.assertEqual(seconds(*words), (wanted, False), words)
        self.refuses(["maps/maze.txt", "--transform=0.0005,0,10,0,-0.0005,60"], "degrees", "--crs")
        self.refuses(["feet.tif", "--crs=EPSG:99999"], "not known")

    def test_points_fall_where_gdal_puts_them_and_come_back_with_their_system(self):
        own = "+proj=laea +lat_0=47 +lon_0=11 +ellps=GRS80"
        turned = (500000, 24, 18, 4100000, 18, -24)
        cases = [(UTM, "EPSG:32633", "Point"), (turned, own, "Area"), ((5000, 30, 0, 900, 0, 20), "EPSG:2263", "Area")]
        for transform, crs, pixel in cases + [((10, 0.01, 0, 60, 0, -0.01), "EPSG:4326", "Area")]:
            with self.subTest(crs=crs):
                data = gdal.Open(str(self.folder / self.tif("in.tif", self.CELLS, transform, crs)))
                gdal.Translate(str(self.folder / "a.tif"), data, metadataOptions=[f"AREA_OR_POINT={pixel}"])
                for col, row in (4.5, 9.5), (7, 3), (0, 0):
                    point = "{},{}".format(*gdal.ApplyGeoTransform(transform, col, row))
                    self.assertEqual(self.field("a.tif", "--coords=world", f"--from={point}")[int(row), int(col)], 0)
                self.gridpath("convert", "a.tif", "b.json")
                self.gridpath("convert", "b.json", "b.tif")
                for name in "field.tif", "b.tif":
                    np.testing.assert_allclose(self.edit(name).GetGeoTransform(), transform, atol=1e-8)
                    self.assert_system(self.edit(name).GetSpatialRef(), crs)

    def test_an_asc_keeps_its_prj(self):
        for crs in "EPSG:32633", "EPSG:2154":
            self.tif("a.tif", self.CELLS, crs=crs)
            gdal.Translate(str(self.folder / "a.asc"), str(self.folder / "a.tif"), format="AAIGrid")
            self.gridpath("convert", "a.asc", "b.asc")
            self.assertEqual(self.read("b.prj"), self.read("a.prj").strip())
            self.field("a.asc", "--from", "0,0", "--costs", "a.tif")
            kept = self.edit("field.tif").GetSpatialRef()
            self.assertEqual(
                kept.ExportToProj4().split("+ellps")[0], self.system(crs).ExportToProj4().split("+ellps")[0]
            )
        self.assertIn("EPSG:2154", self.gridpath("convert", "a.tif", "c.asc").stderr)

    def test_what_cannot_be_read_is_named(self):
        cases = {
            "gdal_translate -b 1": self.tif("bands.tif", self.CELLS, bands=3),
            "complex": self.tif("complex.tif", self.CELLS, kind="CFloat32"),
            "shears": self.tif("sheared.tif", self.CELLS, (0, 30, 9, 0, 0, -30)),
            "rotated": self.tif("turned.tif", self.CELLS, (0, 0.4, 0.3, 0, 0.3, -0.4), "EPSG:4326"),
            "latitude": self.tif("north.tif", self.CELLS, UTM, "EPSG:4326"),
            "cut short": self.write("short.tif", (self.folder / self.tif("a.tif", self.CELLS)).read_bytes()[:-900]),
            "damaged": self.write("text.tif", "S..G"),
            "limit": self.tif("huge.tif", np.ones((1, 70000)), kind="Byte"),
        }
        for phrase, name in cases.items():
            self.refuses(["field", name, "--from", "0,0"], name, phrase)

    def test_classes_need_a_legend(self):
        data = self.edit(self.tif("cover.tif", np.array([[11, 42, 81]]), kind="Byte"))
        colours = gdal.ColorTable()
        colours.SetColorEntry(11, (0, 0, 255))
        data.GetRasterBand(1).SetRasterColorTable(colours)
        del data
        self.tif("dem.tif", np.zeros((1, 3)))
        for words in ["cover.tif"], ["dem.tif", "--values", "heights", "--costs", "cover.tif"]:
            self.refuses(["field", *words, "--from", "0,1"], "11=?,42=?,81=?", "palette")
            self.assertEqual(self.costs_of(*words, "--legend", "11=wall,42=2.5,81=floor"), [[None, 2.5, 1]])

    def test_layers_lie_by_their_own_origins(self):
        self.tif("map.tif", np.full((4, 4), 5))
        around = (UTM[0] - 60, 60, 0, UTM[3] + 60, 0, -60)
        self.tif("coarse.tif", np.arange(16).reshape(4, 4) * 10 + 10, around)
        self.assertEqual(self.costs_of("map.tif", "--costs", "coarse.tif")[2], [100, 100, 110, 110])
        copy = json.loads(self.gridpath("convert", "map.tif", "-", "--format=json", "--heights=coarse.tif").stdout)
        np.testing.assert_allclose(copy["heights"][0], [47.5, 52.5, 57.5, 62.5])
        self.tif("other.tif", np.full((4, 4), 5), crs="EPSG:32634")
        for flag in "--costs", "--heights", "--zones":
            points = [] if flag == "--zones" else ["--zones", "map.tif"]
            self.refuses(["matrix", "map.tif", flag, "other.tif", *points], "gdalwarp -t_srs EPSG:32633", "EPSG:32634")

    def test_a_gis_opens_the_routes(self):
        self.tif("dem.tif", hills(20, 30))
        job = ["dem.tif", "--values", "heights", "--walk", "tobler", "--format", "geojson"]
        one = self.gridpath(*job, "--start", "0,0", "--goal", "19,29").stdout
        lines = '{"start": [0, 0], "goal": [19, 29]}\n{"goal": 5}\n{"start": [1, 1], "goal": [1, 1], "id": 7}\n'
        many = self.gridpath("batch", *job[:1], "-", *job[1:], feed=lines, status=2).stdout
        self.assertEqual([each["geometry"] is None for each in json.loads(many)["features"]], [False, True, False])
        for text in one, many:
            source = ogr.Open(text)
            self.assert_system(source.GetLayer().GetSpatialRef(), "EPSG:32633")
            route = source.GetLayer().GetNextFeature()
            self.assertEqual(route.GetGeometryRef().GetPoint_2D(0), (500015, 4099985))
            self.assertAlmostEqual(route.GetGeometryRef().Length(), route["length_m"], 6)


class Costs(GroundCase):
    def test_walking_is_as_scipy_finds_it(self):
        heights, friction = hills(50, 61), np.random.default_rng(3).uniform(1, 4, (50, 61))
        oblong = (500000, 20, 0, 4100000, 0, -30)
        self.tif("dem.tif", heights, oblong, kind="Float64")
        self.tif("friction.tif", friction, oblong, kind="Float64")

        def seconds(row, col, down, across):
            metres = np.hypot(30 * down, 20 * across)
            slope = (heights[row + down, col + across] - heights[row, col]) / metres
            time = metres / (6 / 3.6 * np.exp(-3.5 * np.abs(slope + 0.05))) * friction[row + down, col + across]
            return np.where(np.abs(slope) <= 0.3, time, np.inf)

        for moves in 4, 8, 16:
            graph = graph_of(heights.shape, seconds, moves)
            job = ["dem.tif", "--values=heights", "--costs=friction.tif", "--walk=tobler", "--max-slope=0.3"]
            job += ["--moves", moves]
            outward = dijkstra(graph, indices=3 * 61 + 4).reshape(heights.shape)
            inward = dijkstra(graph.T, indices=3 * 61 + 4).reshape(heights.shape)
            np.testing.assert_allclose(self.field(*job, "--from", "3,4"), outward, 1e-11)
            np.testing.assert_allclose(self.field(*job, "--goal", "3,4"), inward, 1e-11)
            for algo in "astar", "sweep", "ch":
                cost = self.json(*job, "--start", "3,4", "--goal", "45,50", "--algo", algo)["cost"]
                self.assertAlmostEqual(cost / outward[45, 50], 1, 8)
            matrix = self.json("matrix", job[0], "-", *job[1:], feed="3,4\n45,50\n")["cost"]
            np.testing.assert_allclose(matrix, [[0, outward[45, 50]], [inward[45, 50], 0]], 1e-9)

    def test_degrees_mercator_and_feet_give_true_metres(self):
        def metres(crs, transform, one, other):
            """By GDAL, in a projection that keeps the distances from the first point."""
            source, globe = self.system(crs), self.system("+proj=longlat +ellps=WGS84")
            source.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
            ends = [gdal.ApplyGeoTransform(transform, col + 0.5, row + 0.5) for row, col in (one, other)]
            first, second = osr.CoordinateTransformation(source, globe).TransformPoints(ends)
            local = self.system(f"+proj=aeqd +lon_0={first[0]} +lat_0={first[1]} +ellps=WGS84")
            return np.hypot(*osr.CoordinateTransformation(globe, local).TransformPoint(*second)[:2])

        cases = [("EPSG:4326", (10, 0.01, 0, top, 0, -0.01), 1e-5) for top in (0.1, -45, 70, 88)]
        cases += [("EPSG:3857", (0, 30, 0, 8e6, 0, -30), 4e-3), ("EPSG:2263", (1e6, 10, 0, 2e5, 0, -10), 1e-4)]
        cases += [(crs, (0, 30, 0, 6e6, 0, -30), 1e-2) for crs in ("EPSG:3994", "+proj=merc +lat_ts=56 +y_0=5e5")]
        for crs, transform, slack in cases:
            with self.subTest(crs=crs, top=transform[3]):
                self.tif("a.tif", np.ones((15, 40)), transform, crs)
                answer = self.json("a.tif", "--start=0,0", "--goal=14,39", "--cost-per=metre", "--smooth")
                walked = sum(metres(crs, transform, *step) for step in zip(answer["path"], answer["path"][1:]))
                np.testing.assert_allclose([answer["cost"], answer["length_m"]], walked, slack)
                straight = metres(crs, transform, (0, 0), (14, 39))
                np.testing.assert_allclose([answer["waypoints_cost"], answer["waypoints_length_m"]], straight, 1e-2)
                self.assertEqual(self.json("a.tif", "--start=0,0", "--goal=9,0", "--moves=4")["cost"], 9)
                if crs != "EPSG:4326":
                    continue
                goal = "--goal={},{}".format(*gdal.ApplyGeoTransform(transform, 20.5, 7.5))
                near = self.field("a.tif", "--coords=world", goal, "--within=2500") == 0
                distances = np.array(
                    [[metres(crs, transform, (7, 20), (row, col)) for col in range(40)] for row in (5, 7)]
                )
                np.testing.assert_array_equal(near[[5, 7]], distances <= 2500)

    def test_16_moves_have_little_bias_and_match_grass(self):
        self.tif("flat.tif", np.ones((61, 61)))
        straight = np.hypot(*(np.indices((61, 61)) - 30))
        self.assertTrue((self.field("flat.tif", "--from=30,30", "--moves=16") <= 1.028 * straight).all())

        self.tif("costs.tif", np.random.default_rng(4).uniform(1, 9, (40, 50)), kind="Float64")
        script = "r.in.gdal costs.tif out=c; g.region raster=c; r.cost -k c output=f start_coordinates=500315,4099385;"
        script += "r.out.gdal -c f out=grass.tif type=Float64"
        words = [tool("grass"), "--tmp-location", "EPSG:32633", "--exec", "bash", "-ec", script]
        subprocess.run(words, cwd=self.folder, check=True, capture_output=True)
        ours = self.field("costs.tif", "--from=20,10", "--moves=16", "--step-cost=mean", "--corners=always")
        np.testing.assert_allclose(ours, self.edit("grass.tif").ReadAsArray(), 1e-9)

    def test_smoothing_slips_between_walls_where_steps_may(self):
        self.write("a.txt", "S..#\n..#.\n.#..\n#..G\n")
        answer = self.json("a.txt", "--corners=always", "--step-cost=mean", "--smooth")
        self.assertEqual(answer["waypoints"], [[0, 0], [3, 3]])

    def test_zones_are_as_near_as_their_nearest_cells(self):
        costs = np.random.default_rng(5).uniform(1, 9, (30, 40))
        zones = np.zeros((20, 40))
        zones[2:5, 3:9], zones[10:18, 30:33], zones[19, :4] = 7, 3, 12
        self.tif("costs.tif", costs, kind="Float64")
        self.tif("zones.tif", zones, (UTM[0], 30, 0, UTM[3] - 150, 0, -30), no_data=0, kind="Int16")
        graph = graph_of(costs.shape, lambda row, col, y, x: costs[row + y, col + x] * np.hypot(y, x))
        areas = [np.flatnonzero(zones == zone) + 5 * 40 for zone in (3, 7, 12)]
        wanted = [[dijkstra(graph, indices=one, min_only=True)[other].min() for other in areas] for one in areas]
        answer = self.json("matrix", "costs.tif", "--zones", "zones.tif")
        self.assertEqual(answer["zones"], [3, 7, 12])
        np.testing.assert_allclose(answer["cost"], wanted, 1e-9)
        self.assertIn("zones 3, 7, 12", self.gridpath("matrix", "costs.tif", "--zones", "zones.tif").stderr)

    def test_options_that_need_what_the_map_lacks_are_refused(self):
        self.tif("dem.tif", hills(4, 4))
        self.refuses(["field", "dem.tif", "--from=0,0", "--walk=tobler"], "--values heights")
        self.refuses(["maps/maze.txt", "--cost-per=metre"], "--transform")
        self.refuses(["maps/maze.txt", "--moves=16", "--algo=jps"], "--moves 16", "astar")
        self.refuses(["maps/maze.txt", "--moves=16", "--turn-cost=1"], "--turn-cost")
        self.refuses(["matrix", "dem.tif"], "--zones")


class InPython(ModuleCase):
    def test_an_array_takes_a_place_and_keeps_it(self):
        heights = np.ma.masked_greater(hills(20, 30), 243)
        place = {"transform": (30, 0, 500000, 0, -30, 4100000, 0, 0, 1), "crs": "EPSG:32633", "coords": "world"}
        finder = gridpath.Pathfinder(heights, values="heights", walk="tobler", **place)
        ends = (500015, 4099985), (500885, 4099415)
        answer = finder.route(*ends)
        self.assertEqual(pickle.loads(pickle.dumps(finder)).route(*ends).cost, answer.cost)
        self.assertEqual(answer.__geo_interface__["geometry"]["coordinates"], answer.path.tolist())
        answer.save("walk.geojson")
        self.assertIn("EPSG::32633", self.read("walk.geojson"))
        finder.field(from_=ends[0]).save("time.tif")
        again = gridpath.load("time.tif", values="costs", coords="world")
        self.assertAlmostEqual(again.costs[again.cell_at(ends[1])], answer.cost, 6)

    def test_an_occupancy_grid_has_its_first_row_at_the_bottom(self):
        finder = gridpath.Pathfinder(np.ones((4, 6)), transform=(0.5, 0, -1, 0, 0.5, 2), coords="world")
        self.assertEqual(finder.cell_at((-0.9, 3.9)), (3, 0))
        self.assertEqual(finder.route((-0.9, 2.1), (-0.9, 3.9), within=0.5).length_m, 1)

    def test_masks_are_areas(self):
        costs = np.random.default_rng(6).uniform(1, 9, (25, 25))
        zones = np.full(costs.shape, np.nan)
        zones[:4, :6], zones[18:, 20:] = 1, 2
        one, other = zones == 1, zones == 2
        finder = gridpath.Pathfinder(costs)
        least = finder.matrix(np.argwhere(one), np.argwhere(other)).min()
        answer = finder.route(one, other)
        self.assertTrue(one[answer.start] and other[answer.goal])
        found = [answer.cost, finder.matrix([one, other])[0, 1], finder.matrix(zones=zones)[0, 1]]
        np.testing.assert_allclose([*found, finder.field(from_=one).cost[other].min()], least, 1e-9)
        with self.raises("bad_value", "mask", "25x25"):
            finder.route(one[1:], other)


if __name__ == "__main__":
    unittest.main()
