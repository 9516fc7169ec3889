"""The packed tarball, installed into a fresh project: in Node, under TypeScript, and in pages that Vite builds."""

import base64
import functools
import gzip
import http.server
import json
import re
import struct
import subprocess
import tempfile
import threading
import zlib
from pathlib import Path

from browser import Browser
from harness import HANG_SECONDS, MAPS, ROOT, Case, tool, untimed
from javascript import built
from test_docs import blocks
from test_options import COSTS, OPTIONS, QUESTIONS, RULES, gist

MANUAL = ROOT / "docs" / "javascript.md"
PRELUDE = """import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { load, GridpathError } from "gridpath-search";
const { Pathfinder, solvers } = await load();
const attempt = (run) => {
  try { return run(); } catch (error) {
    if (!(error instanceof GridpathError)) throw error;
    return { status: "error", code: error.code, error: error.message };
  }
};
"""
LEVEL = {
    "type": "map",
    "orientation": "orthogonal",
    **{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "tilesets": []},
    "layers": [
        {"type": "tilelayer", "name": "walls", "width": 4, "height": 3, "data": [0, 1, 0, 0] * 2 + [0] * 4},
        {"type": "objectgroup", "name": "things", "objects": [{"id": 1, "name": "hero", "x": 5, "y": 5}]},
    ],
}


def facts(answer):
    return {key: value for key, value in untimed(answer).items() if key not in ("map", "warnings", "excess_cause")}


class Project(Case):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.project = Path(scratch.name)
        (cls.project / "package.json").write_text('{"type": "module"}')
        cls.call(tool("npm"), "install", "--silent", built("gridpath-search-*.tgz"))

    @classmethod
    def call(cls, *words, feed=""):
        done = subprocess.run(words, cwd=cls.project, input=feed, capture_output=True, text=True, timeout=HANG_SECONDS)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def node(self, script, given=None):
        """The script has `given`, and what it returns comes back."""
        body = f"const run = async (given) => {{ {script} }};"
        ending = 'console.log(JSON.stringify(await run(JSON.parse(readFileSync(0, "utf8"))) ?? null));'
        (self.project / "script.js").write_text(PRELUDE + body + ending)
        return json.loads(self.call("node", "script.js", feed=json.dumps(given)))


class InNode(Project):
    def test_it_is_small_and_alone(self):
        self.assertEqual([path.name for path in self.project.glob("node_modules/[!.]*")], ["gridpath-search"])
        module = (self.project / "node_modules/gridpath-search/index.js").read_bytes()
        self.assertLess(len(gzip.compress(module)), 500_000)

    def test_the_manual(self):
        scripts = [script for script in blocks(MANUAL, "js") if "// prints:" in script]
        self.assertTrue(scripts)
        for script in scripts:
            printed = self.call("node", "--input-type=module", feed=script)
            self.assertEqual(printed.splitlines(), re.findall(r"// prints: (.*)", script))

    def test_every_solver_answers_as_the_command_does(self):
        self.gridpath("generate", "terrain", "--size", "70x90", "--out", "maps/hills.json")
        self.gridpath("generate", "caves", "--size", "70x90", "--out", "maps/caves.json")
        names = "hills.json caves.json swamp.txt floors.json hexagons.json portal.json one-way.json walled-in-goal.txt"
        cases = [(name, algo) for name in names.split() for algo in self.solvers() if algo not in ("auto", "ida")]
        answers = self.node(
            """return given.map(([text, algo]) => attempt(() => {
              const finder = new Pathfinder(text, { algo });
              // A bare route that is like the one before comes another way.
              const there = () => finder.route(finder.start, finder.goals[0]);
              return [finder.route(), there(), (finder.route(finder.goals[0], finder.start), there())];
            }));""",
            [(self.read(f"maps/{name}"), algo) for name, algo in cases],
        )
        for (name, algo), ours in zip(cases, answers):
            with self.subTest(name=name, algo=algo):
                done = self.gridpath(f"maps/{name}", "--algo", algo, "--json", status=(0, 1, 2))
                if done.returncode == 2:
                    self.assertEqual(ours["code"], "unsupported")
                else:
                    self.assertEqual(list(map(facts, ours)), [facts(json.loads(done.stdout))] * 3)

    def test_every_option_with_every_question(self):
        self.write("map.txt", "".join("".join("#.2"[cost] for cost in row) + "\n" for row in COSTS))
        cases = [
            (question, {**QUESTIONS[question], **(more if question in ("route", "judge") else {}), name: value})
            for question in QUESTIONS
            for name, (value, more) in OPTIONS.items()
        ]
        answers = self.node(
            """const finder = new Pathfinder(given.costs, given.rules);
            const ask = {
              route: (line) => finder.route(line),
              judge: ({ path, ...line }) => finder.judge(path, line),
              field: (line) => {
                const field = finder.field(line);
                return { cost: given.costs.map((own, row) => own.map((_, col) => field.cost([row, col]))) };
              },
              matrix: ({ sources, targets, ...line }) => finder.matrix(sources, targets, line),
              agents: ({ agents: [{ start, goal }], ...line }) => finder.agents([start], [goal], line),
            };
            return given.cases.map(([question, line]) => attempt(() => ask[question](line)));""",
            {"costs": COSTS, "rules": RULES, "cases": cases},
        )
        flags = ["--algo", "astar", "--moves", 4, "--turn-cost", 1]
        expected = self.batch("map.txt", [line for _, line in cases], *flags, status=2)
        for (question, line), ours, theirs in zip(cases, answers, expected):
            with self.subTest(line):
                if theirs["status"] == "error" or (question, "estimates" in line) == ("judge", True):
                    self.assertEqual(ours.get("status"), "error")
                else:
                    self.assertEqual(gist(question, ours)[0], gist(question, theirs)[0])

    def test_maps_that_are_easy_to_misread(self):
        paths = [path for path in sorted((ROOT / "tests" / "misread").iterdir()) if path.is_file()]
        # Two starts stop the command from converting, and a library only from using one.
        maps = [path for path in paths if path.suffix not in (".yaml", ".jpg") and path.name != "many-twos.csv"]
        read = self.node(
            """const bytes = (path) => new Uint8Array(readFileSync(path)).buffer;
            const files = Object.fromEntries(given.files.map((path) => [path, bytes(path)]));
            return given.maps.map((name) => attempt(() => new Pathfinder(bytes(name), { name, files }).save()));""",
            {"maps": list(map(str, maps)), "files": list(map(str, paths))},
        )
        for path, ours in zip(maps, read):
            with self.subTest(path.name):
                self.assertEqual(
                    ours.get("text", ""), self.gridpath("convert", path, "-", "--format", "json", status=(0, 2)).stdout
                )

    def test_packed_tiles(self):
        tiles = struct.pack("<4I", 0, 1, 0, 0)
        # A Zstandard frame of one raw block.
        zstd = b"\x28\xb5\x2f\xfd\x20\x10\x81\x00\x00" + tiles
        packed = {"zlib": zlib.compress(tiles), "gzip": gzip.compress(tiles), "zstd": zstd}
        maps = [
            f'<map orientation="orthogonal" width="{width}" height="1" tilewidth="8" tileheight="8">'
            f'<layer name="walls" width="{width}" height="1"><data encoding="base64" compression="{method}">'
            f"{base64.b64encode(data).decode()}</data></layer></map>"
            for width in (4, 3, 5)
            for method, data in packed.items()
        ]
        read = self.node(
            'return given.map((map) => attempt(() => new Pathfinder(map, { wall_layer: "walls" }).save("ascii")));',
            [*maps, "<map><"],
        )
        self.assertEqual([one.get("text", one.get("code")) for one in read], [".#..\n"] * 3 + ["bad_map"] * 7)

    def test_kinds_of_map_and_of_point(self):
        self.node(
            """const text = (map, options) => new Pathfinder(map, options).save("ascii").text;
            for (const map of [[[1, 0, 3]], [Uint8Array.of(1, 0, 3)], [[true, false, 3]], [[1, Infinity, 3]],
              [".#3"], { rows: 1, cols: 3, costs: Float32Array.of(1, 0, 3) }, { grid: [".#3"] }]
            ) assert.equal(text(map), ".#3\\n");
            assert.equal(text([[0, 1, 0]], { values: "walls" }), ".#.\\n");
            assert.equal(text([[0, 2, 0]], { legend: { 0: "floor", else: "wall" } }), ".#.\\n");
            assert.equal(text([[null, 1, "wall"]]), "#.#\\n");
            const line = new Pathfinder(["S2.G"]);
            assert.equal(line.route([0, 1], [0, 2], { start: undefined }).cost, 1);
            for (const unit of [{ avoid: [[0, 1]].values() }, { terrain: { 2: 0 } }, { terrain: new Map([[2, 0]]) }])
              assert.equal(line.route(unit).status, "no_path");
            assert.equal(text([[7, 8, 2]], { legend: "7=floor,8=wall" }), ".#2\\n");
            const floors = new Pathfinder([[[1, 1]], [[1, 1]]], { links: [{ from: [0, 0, 1], to: [1, 0, 1] }] });
            assert.deepEqual(floors.route([0, 0, 0], [1, 0, 0]).path, [[0, 0, 0], [0, 0, 1], [1, 0, 1], [1, 0, 0]]);
            const xy = new Pathfinder([[1, 1, 1]], { coords: "xy" });
            for (const _ of [1, 2]) assert.deepEqual(xy.route([0, 0], [2, 0]).path, [[0, 0], [1, 0], [2, 0]]);
            const world = new Pathfinder(given, { wall_layer: "walls", coords: "world", moves: 4 });
            assert.deepEqual(world.field([60, 1]).next("hero"), [8, 24]);""",
            LEVEL,
        )

    def test_edits_reach_fields_and_searches_in_slices(self):
        self.node("""const costs = new Uint8Array(90000).fill(2);
            const finder = new Pathfinder({ rows: 300, cols: 300, costs }, { moves: 4 });
            const [before, search] = [finder.field([0, 0]), finder.begin({ start: [0, 0], goal: [299, 299] })];
            assert.equal(search.advance(0), null);
            finder.set([{ at: [0, 1], cost: "wall" }, { from: [1, 0], to: [299, 298], cost: 5 }]);
            assert.equal(search.advance(Infinity).cost, 9);
            assert.deepEqual([before.cost([0, 2]), finder.field([0, 0]).cost([0, 2]), finder.cost([0, 1])], [4, 8, 0]);
            const range = finder.field({ from: [9, 9], max_cost: 2 });
            assert.deepEqual(range.cells().map(({ at }) => at), [[8, 9], [9, 8], [9, 9], [9, 10], [10, 9]]);
            assert.deepEqual([range.cost([0, 0]), range.costs()[2708], range.steps()[2708]], [Infinity, 2, 2709]);""")

    def test_a_fleet_runs_as_in_the_command(self):
        self.write("robots", "0,0\n1,0\n")
        self.write("tasks", '{"cells": [[1, 3], [0, 0]], "waits": 1}\n0,2\n')
        run = self.json("fleet", self.write("map.txt", "....\n....\n"), "robots", "tasks", "--turning")
        self.node(f"""const fleet = new Pathfinder(["....", "...."]).fleet([[0, 0], [1, 0]], {{ turning: true }});
            assert.deepEqual([fleet.add({{ cells: [[1, 3], [0, 0]], waits: 1 }}), fleet.add([0, 2])], [0, 1]);
            const actions = ["", ""];
            while (fleet.tasks_open) [...fleet.step().actions].forEach((letter, robot) => (actions[robot] += letter));
            assert.deepEqual(actions, {run["actions"]});
            assert.throws(() => fleet.step([2]), /no robot 2/);
            fleet.free();
            assert.throws(() => fleet.step(), /freed/);""")

    def test_mistakes_have_codes(self):
        mistakes = {
            "finder.route([0, 0], [0, 3])": "off_map",
            "finder.route([0, 0], [0, 1], { within: NaN })": "bad_line",
            "finder.route([0, 0], [0, 1], { nerest: true })": "bad_line",
            "finder.route([0, 0], [0, 1], { estimates: [1, 2] })": "bad_value",
            "finder.set([0, 0], -1)": "bad_line",
            "finder.route([0, 0], [0, 1], { goal: [0, 2] })": "bad_value",
            "finder.route({ field: true, goal: [0, 2] })": "bad_value",
            "finder.begin([0, 0], [0, 2])": "bad_value",
            'new Pathfinder([["1", "0"]])': "bad_map",
            'new Pathfinder("level.json")': "bad_map",
            "new Pathfinder([[[1]], [[1], [1], [1]]])": "bad_map",
            'new Pathfinder({ rows: 1, cols: 1, costs: [1], values: "walls" })': "bad_map",
            "new Pathfinder([[1, 1, 1], [1, 1, 1]], { heights: [[0, 9], [0, 0], [0, 0]] })": "bad_value",
            "new Pathfinder([[1, 1], [1]])": "bad_map",
            "new Pathfinder(Uint8Array.of(1, 1))": "bad_map",
            "new Pathfinder([[1]], { jobs: 4 })": "unsupported",
            "new Pathfinder({ rows: 16000, cols: 16000, costs: new Uint8Array(256e6) })": "out_of_memory",
            "(finder.free(), finder.free(), finder.route([0, 0], [0, 1]))": "misuse",
        }
        calls = ",".join(f"attempt(() => {call}).code" for call in mistakes)
        codes = self.node(f"const finder = new Pathfinder([[1, 1, 1]]); return [{calls}];")
        self.assertEqual(dict(zip(mistakes, codes)), mistakes)

    def test_forgotten_pathfinders_go_even_within_one_task(self):
        # Together they would take twice the memory that WebAssembly has.
        self.node("""const map = { rows: 1000, cols: 1000, costs: new Uint8Array(1e6).fill(1) };
            const kept = new Pathfinder(["S.G"]);
            for (let made = 0; made < 400; made++) new Pathfinder(map, { algo: "astar" }).route([0, 0], [0, 1]);
            assert.equal(kept.route().cost, 2);""")

    def test_fields_stay_true_when_memory_is_short(self):
        self.node("""const map = { rows: 1000, cols: 1000, costs: new Uint8Array(1e6).fill(1) };
            const finder = new Pathfinder(map, { moves: 4 });
            const first = finder.field([[0, 0], [0, 999]]);
            for (let row = 1; row < 230; row++) assert.equal(finder.field([row, 0]).cost([0, 0]), row);
            assert.deepEqual([first.cost([3, 990]), first.goal([3, 990]), first.next([0, 1])], [12, 1, [0, 0]]);""")

    def test_the_types_have_every_option_and_key(self):
        types = (self.project / "node_modules/gridpath-search/types.d.ts").read_text()
        answer = json.loads((ROOT / "docs/schemas/stats.schema.json").read_text())["$defs"]["answer"]["properties"]
        of_files = {"id", "bucket", "expected", "length_m", "waypoints_length_m"}
        self.assertEqual({*OPTIONS, *answer} - of_files - set(re.findall(r"(\w+)\??:", types)), set())
        slip = "// @ts-expect-error\nfinder.route({ nerest: true });"
        (self.project / "use.ts").write_text(blocks(MANUAL, "js")[0] + slip)
        options = "--strict --noEmit --module nodenext --target es2022 use.ts".split()
        self.call(built("node_modules/.bin/tsc"), *options)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class InVite(Project):
    def test_a_page_a_worker_and_the_phaser_recipe(self):
        self.call("npm", "install", "--silent", "vite@6", "phaser@4")
        swamp = json.dumps((MAPS / "swamp.txt").read_text())
        ask = f"new (await load()).Pathfinder({swamp}, {{ algo: 'astar' }}).route()"
        imports = 'import { load } from "gridpath-search";'
        files = {
            "index.html": '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
            "worker.js": f"{imports} (async () => postMessage({ask}))();",
            "scene.js": blocks(MANUAL, "js")[-1],
            "public/level.json": json.dumps(LEVEL),
            "main.js": f"""{imports} import Phaser from "phaser"; import {{ Level }} from "./scene.js";
                window.game = new Phaser.Game({{ type: Phaser.CANVAS, width: 64, height: 48, scene: Level }});
                const worker = new Worker(new URL("./worker.js", import.meta.url), {{ type: "module" }});
                worker.onmessage = async ({{ data }}) => {{
                  window.answers = [data, {ask}];
                  document.body.dataset.ready = "true";
                }};""",
        }
        (self.project / "public").mkdir()
        for name, text in files.items():
            (self.project / name).write_text(text)
        self.assertNotIn("externalized", self.call("npx", "vite", "build"))
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Quiet, directory=self.project / "dist")
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        page = Browser()
        self.addCleanup(page.close)
        page.open(f"http://127.0.0.1:{server.server_port}/")
        self.assertEqual(list(map(facts, page.evaluate("answers"))), [facts(self.json("maps/swamp.txt"))] * 2)
        page.wait_for("(window.hero = game.scene.scenes[0]?.hero)")
        page.click("canvas", across=0.9)
        page.wait_for("hero.x === 56 && hero.y === 24")
        self.assertEqual(page.named("Runtime.exceptionThrown"), [])
