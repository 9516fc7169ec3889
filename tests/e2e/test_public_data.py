"""Real files from other projects. docs/development.md says how GRIDPATH_DATA is laid out."""

import json
import os
import unittest
from pathlib import Path

from harness import Case

DATA = Path(os.environ.get("GRIDPATH_DATA", "")).resolve()


@unittest.skipUnless(os.environ.get("GRIDPATH_DATA"), "GRIDPATH_DATA does not name a folder of public maps")
class PublicData(Case):
    def count(self, name, symbol, *words):
        return "".join(self.grid_of(DATA / "samples" / name, *words)).count(symbol)

    def test_published_lengths(self):
        solvers = "dijkstra,astar,bidirectional,jps,jps-plus,ch,auto,hpa"
        folders = [DATA / "benchmarks", DATA / "samples/movingai", DATA / "samples/mapf"]
        result = self.json("compare", *folders, "--algo", solvers, "-j", 2)
        self.assertGreater(result["summary"][0]["solved"], 4000)
        for one in result["maps"]:
            *optimal, hpa = one["summary"]
            self.assertEqual({entry["worst_ratio"] for entry in optimal}, {1}, one["map"])
            self.assertEqual(hpa["solved"], optimal[0]["solved"], one["map"])
            self.assertLess(hpa["mean_ratio"], 1.03, one["map"])

    def test_ros_maps(self):
        for name, free, occupied in [
            ("nav2/tb3_sandbox", 7903, 870),
            ("nav2/depot", 179481, 5947),
            ("ros1/testmap2", 88, 56),
            ("f1tenth/berlin", 107954, 252046),
            ("f1tenth/example_map", 2539440, 18063),
            ("aws-warehouse/map", 93698, 3673),
        ]:
            path = f"ros/{name}.yaml"
            self.assertEqual(
                (self.count(path, "."), self.count(path, "#", "--unknown", "free")), (free, occupied), name
            )
        costs = {cost for row in self.costs_of(DATA / "samples/ros/nav2/depot_speed.yaml") for cost in row}
        self.assertEqual(costs, {None, 6, 3.5, 3, 1})

    def test_tiled_maps(self):
        self.assertEqual(self.count("tiled/platformer.json", "#"), 218)  # 216 on the ground layer, and 2 behind it.
        for name in "all_layer_types", "b64", "b64_zlib", "b64_gzip", "b64_zstd":
            self.assertEqual(self.count(f"tiled/encodings/{name}/map.json", "#", "--wall-layer", "Tile Layer 1"), 48)
        for name, size in ("infinite_map", (8, 8)), ("infinite_map_b64", (16, 16)):
            rows = self.grid_of(DATA / f"samples/tiled/encodings/{name}/map.json", "--wall-layer", "Tile Layer 1")
            self.assertEqual((len(rows), len(rows[0])), size)

    def test_a_matrix_in_which_1_is_open(self):
        path = DATA / "samples/csv/python-pathfinding.csv"
        ones = sum(json.loads(f"[{line}]").count(1) for line in path.read_text().split())
        self.assertEqual(self.count(path, ".", "--values", "costs"), ones)
