"""The playground in Chromium, by mouse, keys and fingers."""

import base64
import json
import time
import zlib

from PIL import Image

from harness import MAPS
from javascript import built
from pages import HOSTILE, Page


class Playground(Page):
    def setUp(self):
        super().setUp()
        self.page.screen(1280, 900)
        self.open()

    def open(self, fragment=""):
        self.page.call("Page.navigate", url="about:blank")
        self.page.settle()
        self.page.open(built("playground.html").as_uri() + fragment)

    def inside(self, script):
        return self.page.evaluate(f"""ready.then(async (playground) => {{
            await playground.settled;
            const {{ player, drawings }} = playground, [view] = player.views;
            return {script}; }})""")

    def outcome(self, panel=0):
        return self.inside(f"{{ ...playground.shown.result.outcomes[{panel}], replay: null, field: null }}")

    def drawn(self):
        return json.loads(self.inside("drawings.now.text()"))

    def words(self):
        self.inside("0")
        return self.page.texts("section:not([hidden]) .words")

    def click(self, selector):
        self.page.evaluate(f"""{{ const found = document.querySelector({json.dumps(selector)});
            found.closest("details")?.setAttribute("open", ""); found.scrollIntoView({{ block: "nearest" }}); }}""")
        self.page.click(selector)
        self.inside("0")

    def enter(self, name, value):
        self.page.evaluate(f"""{{ const control = document.querySelector("[name={name}], #{name}");
            control.value = {json.dumps(value)};
            for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, {{ bubbles: true }})); }}""")

    def taken(self, act):
        """Waits for the worker to read a map, or to refuse it."""
        self.inside("(window.before = drawings.now, window.kept = drawings, say(''))")
        act()
        self.page.wait_for("kept.now !== before || !message.hidden")
        self.inside("0")

    def new_map(self, choice):
        self.taken(lambda: self.enter("maps", choice))

    def drop(self, *names):
        picker = self.page.call("Runtime.evaluate", expression="document.getElementById('file')")["result"]["objectId"]
        files = [str(self.folder / name) for name in names]
        self.taken(lambda: self.page.call("DOM.setFileInputFiles", files=files, objectId=picker))

    def spot(self, row, col):
        x, y = self.inside(f"view.centreOf(view.placement(), {row} * player.stage.chart.cols + {col})")
        box = self.page.box("canvas")
        return box["x"] + x, box["y"] + y

    def drag(self, *cells):
        spots = [self.spot(*cell) for cell in cells]
        self.page.mouse("mousePressed", *spots[0], button="left", clickCount=1)
        for spot in spots[1:]:
            self.page.mouse("mouseMoved", *spot, button="left", buttons=1)
        self.page.mouse("mouseReleased", *spots[-1], button="left", clickCount=1)

    def save(self, *buttons):
        self.page.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        for button, name in buttons:
            (self.folder / name).unlink(missing_ok=True)
            self.click(button)
            deadline = time.monotonic() + 60
            while not (self.folder / name).exists() or not (self.folder / name).stat().st_size:
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.02)

    def assert_as_the_command(self, *more_files):
        self.save(("#save-map", "map.json"), *more_files)
        for panel, line in enumerate(self.page.texts("#command")[0].splitlines()):
            theirs, ours = self.json(*line.split()[1:], status=(0, 1)), self.outcome(panel)
            for key in "status", "cost", "expanded", "guarantee", "sum_of_costs":
                self.assertEqual(ours.get(key), theirs.get(key), line)

    def test_drawing_and_undoing(self):
        self.new_map("blank 7 11")
        self.assertEqual(self.outcome()["cost"], 6)
        self.drag((0, 5), (6, 5))
        self.assertEqual([row[5] for row in self.drawn()["grid"]], ["#"] * 7)
        self.assertIn("Removing 1 wall would open a route", self.words()[0])
        self.click("[value=portal]")
        self.drag((3, 3), (3, 7))
        self.assertEqual(self.outcome()["cost"], 3)
        self.drag((3, 2), (0, 3))
        self.assertEqual(self.outcome()["start"], [0, 3])
        for _ in range(3):
            self.click("#undo")
        self.assertEqual(self.outcome()["cost"], 6)
        self.click("#redo")
        self.assertEqual(self.outcome()["status"], "no_path")
        self.click("#clear")
        self.assertEqual(self.drawn()["grid"], ["." * 11] * 7)

    def test_a_race_is_what_its_commands_give(self):
        for tool, cells in [("terrain", [(0, 17), (9, 17)]), ("arrow", [(2, 13), (2, 9)]), ("goal", [(14, 28)])]:
            self.click(f"[value={tool}]")
            self.drag(*cells)
        grid = self.drawn()["grid"]
        self.assertEqual((grid[4][17], grid[2][9:14], len(self.drawn()["goals"])), ("5", "<<<<<", 2))
        for selector in "[name=race]", "[value=bfs]", "[value=greedy]", "[value=jps]":
            self.click(selector)
        self.assertIn("room for four", self.page.texts("#message")[0])
        self.assertEqual(self.page.texts("section h2"), ["Breadth-first", "Dijkstra", "Greedy", "A*"])
        self.assertEqual(["No route is cheaper" in words for words in self.words()], [False, True, False, True])
        self.taken(lambda: self.enter("hex", "odd-r"))
        self.assert_as_the_command()
        self.save(("#save-picture", "gridpath.png"))
        self.assertIn((255, 176, 0), set(Image.open(self.folder / "gridpath.png").convert("RGB").getdata()))

    def test_every_example_with_every_view(self):
        for example in self.page.evaluate("[...examples.children].map(({ value }) => value)"):
            self.new_map(example)
            for view in "crowd", "field", "route":
                self.click(f"[value={view}]")
                self.assertIsNone(self.outcome().get("refusal"), (example, view))
        self.page.evaluate("void (Math.random = () => 0.5)")
        self.new_map("generate maze")
        self.click("[value=sight]")
        self.assertIsNone(self.outcome().get("refusal"))
        self.save(("#save-map", "map.json"))
        self.assertGreater(self.json(*self.page.texts("#command")[0].split()[1:])["visible"], 1)
        self.click("[value=crowd]")
        self.assertEqual(self.outcome()["status"], "found")
        self.assert_as_the_command(("#save-agents", "agents.jsonl"))

    def test_steps_have_the_open_list_of_the_trace(self):
        self.click("#more")
        for algo in "dijkstra", "dfs", "astar":
            self.click(f"[value={algo}]")
            self.save(("#save-map", "map.json"))
            steps = self.json(*self.page.texts("#command")[0].split()[1:], "--trace")["trace"]
            for count in 1, 7, 30:
                cells = self.inside(f"view.openListAt({count}).map((at) => view.trace.cells[at])")
                listed = [node["cell"][0] * 29 + node["cell"][1] for node in steps[count - 1]["open"]]
                self.assertEqual((cells[0], sorted(cells)), (listed[0], sorted(listed)))
        self.click("#scores")
        self.inside("player.pauseAt(1)")
        self.assertRegex(self.page.texts(".open-list")[0], r"^8 open, next first \(f\):  7,6 \(18\)")

    def test_no_rule_spoils_the_drawing_or_is_dropped_in_silence(self):
        for name, value in ("wrap", "both"), ("hex", "odd-r"), ("hex", "even-q"):
            self.taken(lambda: self.enter(name, value))
        self.assertEqual([self.outcome()[key] for key in ("rows", "cols", "start")], [16, 30, [7, 5]])
        self.assertIn("allow for edges that wrap", self.words()[0])
        self.drop(self.write("odd.csv", "1,2.5,1\n" * 3))
        for name, value in ("wrap", "rows"), ("hex", "odd-r"):
            self.taken(lambda: self.enter(name, value))
        self.assertIn("This map cannot have that", self.page.texts("#message")[0])
        self.assertNotIn("hex", self.drawn())
        self.enter("weight", "3")
        self.enter("formula", "dx")
        self.click("[value=dijkstra]")
        self.assertRegex(self.words()[0], "Weight does not apply.*does not use your heuristic")

    def test_a_formula(self):
        self.enter("formula", "hypot(dx, dy)")
        self.assertIn("your h never overestimates", self.words()[0])
        self.drag((1, 18), (9, 18))
        self.enter("formula", "3 * (dx + dy)")
        self.assertRegex(self.words()[0], "costs .* more than the optimum.*too high in")
        self.assert_as_the_command(("#save-estimates", "estimates.csv"))
        for formula in "alert(1)", "dx.constructor", "constructor", "dx +", "dx dy", "-dx", "max()":
            self.enter("formula", formula)
            self.inside("0")
            self.assertIn("refusal", self.outcome(), formula)

    def test_a_link_holds_the_map_and_the_settings(self):
        self.drag((0, 20), (12, 20))
        self.enter("moves", "4")
        self.click("[value=greedy]")
        self.click("#share")
        self.page.wait_for("!message.hidden")
        before, fragment = (self.drawn(), self.outcome()["cost"]), self.page.evaluate("location.hash")
        self.open(fragment)
        self.assertEqual((self.drawn(), self.outcome()["cost"]), before)
        self.assertEqual((self.outcome()["algo"], self.outcome()["moves"]), ("greedy", 4))

        def packed(**state):
            return "#map=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode())).decode()

        odd = [packed(map="[[", settings={}), packed(map='["S.G"]', settings={"moves": ["8"], "algo": [HOSTILE]})]
        for broken in fragment[:-9], "#map=!", *odd:
            self.taken(lambda: self.page.evaluate(f"location.hash = {json.dumps(broken)}"))
            self.assertIn("This link cannot be opened", self.page.texts("#message")[0])
            self.assertEqual((self.drawn(), self.outcome()["moves"]), (before[0], 4))

    def test_files(self):
        self.drop("maps/floors.json")
        self.assertEqual(self.outcome()["cost"], self.json(MAPS / "floors.json")["cost"])
        self.gridpath("convert", "maps/pocket.txt", "pocket.png")
        self.drop("pocket.png")
        kept = self.drawn()
        self.assertEqual("".join(kept["grid"]).count("#"), 42)
        large = self.write("large.txt", ("." * 1100 + "\n") * 1100)
        for name in self.write("<b>.json", '{"grid": ['), self.write("cut.png", b"\x89PNG"), large:
            self.drop(name)
            self.assertRegex(self.page.texts("#message")[0], "This file cannot be opened: .*; ")
            self.assertEqual(self.drawn(), kept)

    def test_a_long_search_gives_way(self):
        self.new_map("blank 256 256")
        self.new_map("generate terrain")
        self.click("#more")
        self.inside("(window.slow = playground.searcher.worker, 0)")
        self.page.click("[value=ch]")
        self.page.wait_for("panels.ariaBusy === 'true'")
        self.click("[value=astar]")
        self.assertEqual(self.outcome()["algo"], "astar")
        self.assertTrue(self.inside("slow !== playground.searcher.worker"))

    def test_keys_alone(self):
        self.new_map("blank 7 11")
        self.page.evaluate("document.querySelector('canvas').focus()")
        for key in "Enter", "ArrowUp", "Enter", "ArrowRight", "Enter":
            self.page.press(key)
            self.inside("0")
        self.assertEqual((self.drawn()["start"], self.drawn()["grid"][2]), ([2, 2], "...#......."))

    def test_a_phone(self):
        self.page.screen(390, 800, phone=True)
        self.open()
        before = self.drawn()["grid"]
        self.page.touch([self.spot(0, 8)], [self.spot(2, 8)], [self.spot(4, 8)])
        self.assertEqual([row[8] for row in self.drawn()["grid"]][:6], list("#####."))
        self.click("#undo")
        one, other = self.spot(1, 2), self.spot(1, 4)
        self.page.touch([one], [one, other], [self.spot(1, 1), self.spot(1, 9)])
        self.assertEqual(self.drawn()["grid"], before)
        self.assertGreater(self.inside("player.stage.zoom"), 2)
        self.assertEqual(self.page.cut_off("header *, section, .words, #controls > *, summary"), [])
