"""The report, in a real browser."""

from pages import HOSTILE, Page

TWELVE = "astar:heuristic=euclidean/chebyshev/octile:weight=1/1.25/1.5:ties=fifo:reopen,theta,greedy,jps"


class Report(Page):
    def report(self, *words):
        self.page.open(self.folder / self.write("report.html", self.gridpath(*words, "--format", "html").stdout))

    def test_the_table_sorts_and_the_charts_are_drawn(self):
        tables = self.json("compare", "maps", "--records", "runs.jsonl")["tables"]
        whole, shared = (table["summary"] for table in tables)
        self.report("report", "runs.jsonl")
        self.assertEqual(
            self.page.texts("#summary td:nth-child(3)"), [f"{entry['mean_cost']:.2f}" for entry in whole + shared]
        )
        by_expansions = [entry["solver"] for entry in sorted(whole, key=lambda entry: entry["mean_expanded"])]
        for order in by_expansions, by_expansions[::-1]:
            self.page.click("#summary th:nth-child(6)")
            self.assertEqual(self.page.texts("#summary table:first-of-type .name"), order)
        self.assertEqual(
            self.page.texts("#charts h3"),
            ["Nodes expanded", "Search time", "Time against excess cost", "Time against route length"],
        )
        self.assertEqual(
            self.page.evaluate("[...document.querySelectorAll('canvas')].filter((one) => one.width).length"), 22
        )

    def test_charts_have_colours_by_the_names_values_on_hover_and_room_for_all(self):
        self.report("compare", "maps/swamp.txt", "maps/rooms.map", "--algo", "astar:weight=1/1.2/1.5/2,dfs")
        self.assertEqual(len(self.page.texts("#charts .key")), len(self.page.texts("#charts .label")))
        self.assertRegex(self.page.texts("#charts circle title")[0], r": [\d.]+ .s at [\d.]+%$")
        dots = "[...charts.children[2].querySelectorAll('circle:not(.key)')].map((one) => one.cx.baseVal.value)"
        *others, _ = self.page.evaluate(dots + ".sort((one, other) => one - other)")
        self.assertGreater(others[-1] - others[0], 40)

    def test_light_and_dark(self):
        self.report("compare", "maps/maze.txt")
        grounds = set()
        for scheme in "dark", "light":
            self.page.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
            grounds.add(self.page.evaluate("getComputedStyle(document.body).backgroundColor"))
        self.assertEqual(len(grounds), 2)

    def test_names_stay_text(self):
        self.report("compare", self.write(HOSTILE, "S.G"))
        self.assertEqual((self.page.texts("#maps h3"), self.page.texts("img")), ([HOSTILE], []))

    def column(self, heading, table="#summary"):
        at = self.page.texts(f"{table} th").index(heading)
        return self.page.texts(f"{table} td:nth-child({at + 1})")

    def test_it_says_what_the_json_does(self):
        words = "compare", "maps/pocket.txt", "maps/swamp.txt", "maps/walled-in-goal.txt", "--algo", "astar,greedy"
        summary = self.json(*words, "--smooth", "--corners", "one")["summary"]
        self.report(*words, "--smooth", "--corners", "one")
        self.assertEqual(self.page.texts("#settings"), ["Settings: 8 moves, corners one, smooth."])
        self.assertEqual(self.column("any-angle"), [f"{entry['mean_waypoints_cost']:.2f}" for entry in summary])
        self.assertEqual((self.column("guarantee"), self.column("solved")), (["inexact", "inexact"], ["2/2", "2/2"]))
        self.assertRegex(self.column("worst excess")[1], r"^[\d.]+% on maps/swamp.txt$")
        self.assertEqual(self.column("solved", ".map:last-child"), ["no route", "no route"])
        self.assertTrue(self.page.evaluate("incomplete.hidden"))
        self.page.evaluate("document.getElementById('map-order').focus()")
        self.page.call("Input.dispatchKeyEvent", type="keyDown", key="w", text="w")
        self.assertEqual(self.page.texts("#maps h3")[0], "maps/swamp.txt")

    def test_small_values_are_not_zero(self):
        costs = [[0.001, 0.001000001, 0.001], [0.001, 0.001, 0.001]]
        floor = self.write("a.json", {"grid": ["S.G", "..."], "costs": costs})
        self.report("compare", floor, "--algo", "astar,bfs", "--diagonal-cost", 1)
        self.assertEqual((self.column("mean cost"), self.column("excess")), (["0.002"] * 2, ["0%", "0.00005%"]))

    def test_missing_shards_and_many_failures(self):
        words = "compare", "maps/rooms.map", "maps/maze.txt", "--algo", "astar", "--external", "a=false"
        self.gridpath(*words, "--external", "b=false", "--shard", "1/2", "--records", "runs", status=1)
        text = self.gridpath("report", "runs", "--format", "html", status=2).stdout
        self.page.open(self.folder / self.write("report.html", text))
        self.assertEqual(
            self.page.texts("#incomplete:not([hidden])"), ["These figures are incomplete: shard 2/2 is missing."]
        )
        self.assertRegex(self.page.texts("#failures li")[-1], "2 more answers, which makes 22 in all")

    def test_twelve_long_names_on_a_desk_on_paper_and_on_a_phone(self):
        self.report("compare", "maps/rooms.map", "maps/pocket.txt", "--algo", TWELVE, "--repeat", 2)
        swatches = "[...document.querySelectorAll('#summary .swatch')].map((one) => one.style.background)"
        self.assertEqual(len(set(self.page.evaluate(swatches))), 12)
        self.assertEqual(self.page.texts("#charts .card:first-child .label"), self.page.texts("#summary .name"))
        self.assertEqual(self.page.cut_off("svg text, .name"), [])
        # A4, less margins of 1 cm.
        self.page.screen(718, 1046, media="print")
        self.assertEqual(self.page.cut_off("th, td, svg text"), [])
        self.page.screen(390, 844, phone=True)
        self.assertEqual(self.page.cut_off("svg text"), [])
        heights = "[...document.querySelectorAll('svg text')].map((one) => one.getBoundingClientRect().height)"
        self.assertGreaterEqual(min(self.page.evaluate(heights)), 12)
        self.assertGreater(self.page.evaluate("summary.scrollLeft = 10000, summary.scrollLeft"), 100)
        self.assertEqual(self.page.cut_off("#summary .name"), [])
