"""The replay of searches and of plans, in a real browser."""

import html
import re

from pages import HOSTILE, Player
from test_agents import WAREHOUSE, AgentsCase

ROUTE, START, GOAL, BREACH, TIGHT = [255, 176, 0], [17, 158, 91], [224, 49, 43], [255, 107, 94], [155, 161, 172]
WHITE, WALL = [255, 255, 255], [39, 46, 59]
SCORES = re.compile(r"g (\S+) +h (\S+) +f (\S+)")


def numbers(line):
    return [float(number.replace(",", "")) for number in SCORES.search(line).groups()]


class Replay(Player):
    def centre(self):
        box = self.page.box("canvas")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hover(self, right=0):
        x, y = self.centre()
        self.page.mouse("mouseMoved", x + right, y)
        return self.page.texts("#tooltip")[0].split("\n")

    def centre_colour(self):
        return tuple(self.page.evaluate("""(() => {
            const canvas = document.querySelector("canvas");
            const copy = document.createElement("canvas").getContext("2d");
            copy.drawImage(canvas, -canvas.width / 2 - 60, -canvas.height / 2 - 60);
            return [...copy.getImageData(0, 0, 1, 1).data]; })()"""))

    def test_a_step_of_a_sweep_is_a_tile(self):
        self.replay(self.write("strip.txt", "S" + "." * 29 + "G\n" + "." * 31), "--algo", "sweep")
        self.page.press("Home")
        clocks = []
        for button in "#step", "#step", "#back":
            self.page.click(button)
            clocks.append(self.clock())
        self.assertEqual(clocks, ["32 / 64", "64 / 64", "32 / 64"])
        self.assertIn("tile, numbered by its first visit", " ".join(self.page.texts("#legend *")))

    def test_a_thin_wall_is_drawn_between_its_cells(self):
        self.replay(self.write("yard.txt", "S.\n.G\n..\n.."), "--link=3,0:3,1:wall:both")
        colours = self.inside("""[7, 5].map((cell) => {
            const [[x, y], [left]] = [cell, cell - 1].map((one) => view.centreOf(view.placement(), one));
            const copy = new OffscreenCanvas(1, 1).getContext("2d");
            copy.drawImage(view.canvas, -Math.floor((x + left) / 2), -Math.floor(y));
            return [...copy.getImageData(0, 0, 1, 1).data].slice(0, 3); })""")
        self.assertEqual([colour == WALL for colour in colours], [True, False])

    def test_stepping_shows_what_the_search_knew(self):
        self.replay(self.write("line.txt", "S.3.G"))
        self.assertEqual((self.clock(), self.page.texts(".status")), ("4 / 4", ["cost 6, 4 expanded"]))
        self.page.press("Home")
        self.assertEqual(
            self.hover(), ["row 0, col 2", "not reached yet", "expanded later, at step 3", "terrain cost 3"]
        )
        colours = [self.centre_colour()]
        self.page.click("#step")
        self.page.press("ArrowRight")
        self.assertEqual(self.clock(), "2 / 4")
        self.assertEqual(self.hover()[1:3], ["g 4   h 2   f 6", "on the open list; expanded later, at step 3"])
        colours.append(self.centre_colour())
        self.page.click("#step")
        self.assertEqual(self.hover()[1:3], ["g 4   h 2   f 6", "expanded at step 3"])
        self.assertEqual(len({*colours, self.centre_colour()}), 3)
        self.page.click("#back")
        self.assertEqual(self.clock(), "2 / 4")

    def test_scrubbing_playing_and_pausing(self):
        self.replay(self.write("line.txt", "S" + "." * 99 + "G"))
        self.page.click("#scrub", across=0.5)
        self.assertEqual(self.clock(), "50 / 100")
        self.page.press(" ")
        self.page.wait_for("Number(document.getElementById('scrub').value) > 50")
        self.assertEqual(self.page.texts("#play"), ["Pause"])
        self.page.click("#play")
        self.assertEqual(self.page.texts("#play"), ["Play"])

    def test_zoom_and_pan(self):
        self.replay(self.write("line.txt", "S" + "." * 99 + "G"))
        far = self.hover(300)[0]
        self.page.press("+")
        near = self.hover(300)[0]
        self.assertLess(int(near.split()[-1]), int(far.split()[-1]))
        x, y = self.centre()
        self.page.mouse("mousePressed", x + 300, y, button="left")
        self.page.mouse("mouseMoved", x, y, button="left", buttons=1)
        self.page.mouse("mouseReleased", x, y, button="left")
        self.assertEqual(self.hover()[0], near)
        self.page.press("0")
        self.assertEqual(self.hover(300)[0], far)

    def test_worlds_have_their_cells_where_they_are_drawn(self):
        self.replay(self.write("a.json", {"grid": ["S..", "...", "..G"], "hex": "odd-r"}))
        self.assertEqual((self.hover(-20)[0], self.hover(-120)[0]), ("row 1, col 1", "row 1, col 0"))
        self.replay("maps/floors.json")
        self.assertRegex(self.hover(-300)[0], r"^floor 0, row 2, col \d$")
        self.assertRegex(self.hover(300)[0], r"^floor 1, row 2, col \d$")
        self.assertIn("link, to the same letter", self.page.texts("#legend li"))

    def test_a_route_is_not_drawn_across_the_map(self):
        def has_route_in_the_middle(**keys):
            self.replay(self.write("a.json", {"grid": ["S.......G"], **keys}))
            return self.page.evaluate("""(() => {
                const canvas = document.querySelector("canvas");
                return canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[2] === 0;
                })()""")

        worlds = {}, {"wrap": "cols"}, {"links": [{"from": [0, 1], "to": [0, 7]}]}
        self.assertEqual([has_route_in_the_middle(**keys) for keys in worlds], [True, False, False])

    def test_solvers_race_on_one_clock(self):
        solvers = self.solvers()
        self.replay("compare", "maps/pocket.txt", "--algo", ",".join(solvers))
        self.assertEqual(self.page.texts("h2"), solvers)
        counts = [self.json("maps/pocket.txt", "--algo", solver)["expanded"] for solver in solvers]
        self.assertEqual(self.clock(), f"{max(counts):,} / {max(counts):,}")
        self.page.click("#scrub", across=0.25)
        now = int(self.clock().split()[0].replace(",", ""))
        for status, count in zip(self.page.texts(".status"), counts, strict=True):
            self.assertRegex(status, rf"^{now:,} expanded" if now < count else rf"^cost .*, {count:,} expanded")

    def test_a_million_expansions_make_a_small_file(self):
        self.gridpath("generate", "terrain", "--size", "1010x1010", "--out", "big.txt")
        self.replay("big.txt", "--algo", "dijkstra", "--json")
        self.assertLess((self.folder / "replay.html").stat().st_size, 20e6)
        self.assertGreater(int(self.clock().split()[0].replace(",", "")), 1e6)
        self.page.click("#scrub", across=0.9)
        self.assertRegex(self.hover()[2], "^expanded at step")

    def test_names_stay_text(self):
        self.replay(self.write(HOSTILE, "S.G"))
        self.assertEqual((self.page.texts("h1"), self.page.texts("h1 img")), ([HOSTILE], []))


class Truth(Player):
    OPTIONS = [
        "",
        "--moves 4 --turn-cost 5",
        "--turn-cost 2 --heading s --goal-heading n --via 8,3",
        "--via 8,3 --via 0,20",
        "--via 0,20 --via 8,3 --any-order",
        "--goal 8,22 --goal 0,3 --all-goals",
        "--goal 4,22 --within 3",
        "--weight 2",
        "--weight 1.5 --reopen",
        "--smooth",
        "--radius 1 --start 4,11 --escape --wrap rows",
        "--wall-margin 3",
        "--unit-size 2 --nearest",
        "--avoid 0,12 --avoid 8,12 --explain",
        "--max-expanded 30",
        "--timeout 100000 --path-limit 4",
        *(f"--algo {algo}" for algo in ("greedy", "dfs", "ida --moves 4", "bidirectional", "jps", "theta")),
    ]

    def test_marks_words_and_values_are_those_of_the_json_and_the_svg(self):
        for options in self.OPTIONS:
            with self.subTest(options):
                words = ["maps/single-wall.txt", *options.split()]
                answer = self.json(*words, "--trace", "--picture", "a.svg", status=(0, 1))
                self.replay(*words, status=(0, 1))
                self.check_marks(options, answer)
                self.check_scores(answer)
                drawn = " ".join(
                    html.unescape(text).strip() for text in re.findall(">([^<]*)</text>", self.read("a.svg"))
                )
                for text in self.page.texts("#legend li, #notes li, .status"):
                    self.assertIn(text.replace("open list", ""), drawn)
                for flag in re.findall(
                    r"--([a-z-]+)", re.sub("--(via|goal|start|avoid|wrap|algo|explain|moves) ?", "", options)
                ):
                    self.assertIn(flag.replace("-", " "), " ".join(self.page.texts("#notes li")))

    def check_marks(self, options, answer):
        def given(flag):
            return [tuple(map(int, point.split(","))) for point in re.findall(rf"--{flag} (\d+,\d+)", options)]

        marks = {
            tuple(cell): WHITE if "waypoints" in answer else ROUTE for cell in answer.get("waypoints", answer["path"])
        }
        for cells, colour in (
            (given("avoid"), WALL),
            (given("via"), WHITE),
            (given("goal") or [answer["goal"]], GOAL),
            ([answer["start"]], START),
            (answer.get("breach", []), BREACH),
        ):
            marks.update({tuple(cell): colour for cell in cells})
        self.assertEqual(dict(zip(marks, self.colours(marks))), marks)
        for key in "cost", "waypoints_cost":
            if answer.get(key):
                self.assertIn(f"{answer[key]:.2f}".rstrip("0").rstrip("."), self.page.texts(".status")[0])

    def check_scores(self, answer):
        steps = answer["trace"]
        cells = [row * answer["cols"] + col for row, col in (step["cell"] for step in steps)]
        weights = (0, 1) if answer["algo"] == "greedy" else (1, answer["weight"] or 1)
        for number, lines in enumerate(self.inside(f"{cells}.map((cell, at) => view.describe(cell, at + 1))")):
            at = next(at for at, line in enumerate(lines) if line.split(";")[0] == f"expanded at step {number + 1:,}")
            g, h, f = numbers(lines[at - 1])
            self.assertAlmostEqual(weights[0] * g + weights[1] * h, f, 9)
            for shown, key in zip((g, h, f), "ghf"):
                self.assertAlmostEqual(shown, steps[number][key], delta=0.0051)

    def test_a_restart_of_g_and_a_heading_are_announced(self):
        self.replay("maps/single-wall.txt", "--via", "8,3")
        self.assertIn("leg 2 of 2, where g restarts from 0", "\n".join(self.point_at(8, 3)))
        self.replay("maps/single-wall.txt", "--moves", 4, "--turn-cost", 5)
        lines = self.point_at(*self.json("maps/single-wall.txt")["start"])
        self.assertEqual((numbers(lines[1])[0], lines[2]), (0, "expanded at step 1"))
        self.assertRegex(lines[3], "^heading [nesw]: g 7 ")

    def test_links_arrows_and_stops_can_be_read(self):
        self.replay("maps/portal.json", "--link", "4,2:5,19:1")
        self.assertIn("link b to row 5, col 19, cost 1", self.point_at(4, 2))
        self.replay(self.write("a.txt", "S>..G"), "--legend", ">=right", "--via", "0,3")
        self.assertIn("one way: right", self.point_at(0, 1))
        self.assertNotEqual(self.colours([(0, 1)]), [ROUTE])
        self.assertIn("stop 1, after a leg that costs 3", self.point_at(0, 3))
        self.assertIn("the legs cost 3, 1", self.page.texts("#notes li"))

    def test_after_an_escape_the_goal_has_the_whole_cost(self):
        words = self.write("a.txt", "#S.......G"), "--radius", 2, "--escape"
        answer = self.json(*words)
        self.replay(*words)
        self.assertAlmostEqual(numbers(self.point_at(*answer["goal"])[1])[0], answer["cost"], 2)
        self.assertIn("warning: " + answer["warnings"][0], self.page.texts("#notes li"))

    def test_a_long_route_keeps_to_its_cells_when_zoomed_in(self):
        rows = ["." * 301 if row % 2 == 0 else ("#" * 300 + ".")[:: 1 if row % 4 == 1 else -1] for row in range(301)]
        self.replay(self.write("snake.txt", "\n".join(rows)), "--start", "0,0", "--goal", "300,0", "--json")
        self.inside("player.zoom(15), player.lookAt(297, 3)")
        self.assertEqual(self.colours([(0, 299), (0, 300), (1, 300), (2, 300), (1, 299)]), [ROUTE] * 4 + [WALL])

    def test_tiny_costs_and_closed_cells(self):
        self.replay(self.write("a.json", {"grid": ["S..G"], "costs": [[0.0011, 0.0012, 0.0013, 0.0011]]}))
        lines = self.point_at(0, 1)
        self.assertEqual((lines[1], lines[3]), ("g 0.0012   h 0.0022   f 0.0034", "terrain cost 0.0012"))
        words = "maps/narrow-passage.txt", "--radius", 1
        self.replay(*words, status=1)
        self.assertEqual((self.colours([(5, 21)]), self.point_at(5, 21)[1]), ([TIGHT], "closed to this unit"))
        self.gridpath(*words, "--picture", "a.svg", status=1)
        self.assertGreater(self.read("a.svg").count('fill="#9ba1ac"'), 20)


class Hands(Player):
    def test_a_tap_reads_a_cell_and_a_pinch_zooms_about_the_fingers(self):
        self.page.screen(390, 844, phone=True)
        self.replay("maps/single-wall.txt")
        x, y = self.spot(3, 9)
        self.page.touch([(x, y)])
        self.assertEqual(self.tooltip()[0], "row 3, col 9")
        self.assertEqual(self.page.cut_off("#tooltip"), [])
        self.page.touch(*([(x - gap, y), (x + gap, y)] for gap in (20, 30, 40)))
        self.assertAlmostEqual(self.inside("player.stage.zoom"), 2, 2)
        for before, after in zip((x, y), self.spot(3, 9)):
            self.assertAlmostEqual(before, after, delta=2)

    def test_a_race_on_a_phone_scrolls_and_keeps_its_controls_in_view(self):
        self.page.screen(390, 844, phone=True)
        self.replay("compare", "maps/pocket.txt")
        self.assertLess(self.page.box("#play")["bottom"], 844)
        centre = self.inside("player.stage.centre")
        self.page.touch(*([(200, y)] for y in range(540, 300, -40)))
        self.assertEqual(self.inside("player.stage.centre"), centre)
        self.page.wait_for("scrollY > 50")

    def test_captions_keep_their_costs(self):
        self.replay("compare", "maps/pocket.txt", "--algo", "astar:heuristic=euclidean:weight=1/2/3,bfs,jps,theta")
        for screen in (390, 844, True), (1024, 768), (718, 1000, False, "print"):
            self.page.screen(*screen)
            self.assertEqual(self.page.cut_off(".status, h2, #legend li, #notes li"), [])

    def test_resizing_keeps_the_view(self):
        self.replay("maps/single-wall.txt")
        for key in "++d":
            self.page.press(key)
        view = self.inside("[player.stage.zoom, player.stage.centre]")
        self.page.screen(900, 700)
        self.assertEqual(self.inside("[player.stage.zoom, player.stage.centre]"), view)
        self.assertEqual(self.page.evaluate("document.querySelector('canvas').width"), self.page.box("canvas")["width"])

    def test_by_keyboard_alone(self):
        self.replay(self.write("line.txt", "S.3.G"))
        for key in "Tab", "ArrowRight", "ArrowRight":
            self.page.press(key)
        self.assertEqual((self.tooltip()[:2], self.clock()), (["row 0, col 2", "g 4   h 2   f 6"], "4 / 4"))
        for key in "Tab", "Tab", " ":
            self.page.press(key)
        self.assertEqual((self.clock(), self.page.texts("#play"), self.tooltip()), ("3 / 4", ["Play"], None))
        self.page.evaluate("speed.focus()")
        self.page.press("Home")
        self.assertEqual((self.clock(), self.page.evaluate("speed.value")), ("0 / 4", "1"))


class Fleets(Player):
    def test_a_run_has_its_goals_headings_and_throughput(self):
        self.write("map.txt", "....\n....\n")
        self.write("robots", "0,0\n")
        self.write("tasks", "0,2\n1,2\n")
        self.replay("fleet", "map.txt", "robots", "tasks", "--turning")
        self.inside("player.setPlaying(false)")
        self.assertEqual(
            self.inside("[view.fleet.done, String.fromCharCode(...view.headings)]"), [[0, 0, 1, 1, 2], "EEESS"]
        )
        for time, goal, done in (1, 2, "0 done"), (3, 6, "1 done"), (4, -1, "2 done"):
            self.assertEqual(self.inside(f"(view.choose(0), view.draw({time}), view.goals)"), [goal])
            self.assertIn(done, self.page.texts(".tally")[0])


class Plans(Player, AgentsCase):
    def test_agents_are_where_the_plan_has_them_and_a_click_shows_a_route(self):
        paths = self.json("agents", *WAREHOUSE)["paths"]
        self.replay("agents", *WAREHOUSE)
        self.page.press("Home")
        for _ in range(5):
            self.page.press("ArrowRight")
        for agent, path in enumerate(paths):
            self.assertEqual(
                self.point_at(*path[min(5, len(path) - 1)])[1], f"agent {agent}, arrives at time {len(path) - 1}"
            )
        taken = [path[min(5, len(path) - 1)] for path in paths] + [path[-1] for path in paths]
        route = [cell for cell in paths[0] if cell not in taken]
        blue = [43, 108, 222]
        self.assertNotIn(blue, self.colours(route))
        for kind in "mousePressed", "mouseReleased":
            self.page.mouse(kind, *self.spot(*paths[0][5]), button="left", clickCount=1)
        self.assertEqual(self.colours(route), [blue] * len(route))

    def test_a_pause_lands_on_a_step_and_the_view_follows_an_agent_chosen_by_number(self):
        paths = self.json("agents", *WAREHOUSE)["paths"]
        self.replay("agents", *WAREHOUSE)
        self.assertEqual(self.inside("player.seek(2.7), player.setPlaying(false), player.time"), 2)
        self.assertIn("(lower bound 197)", self.page.texts(".status")[0])
        self.page.click("#agent")
        self.page.call("Input.insertText", text="3")
        self.assertEqual(self.page.texts(".status"), [f"agent 3, arrives at time {len(paths[3]) - 1}"])
        self.inside("player.zoom(3)")
        box = self.page.box("canvas")
        for time in 0, len(paths[3]) - 1:
            self.inside(f"player.seek({time})")
            self.assertLess(abs(self.spot(*paths[3][time])[0] - box["x"] - box["width"] / 2), box["width"] / 3)

    def test_a_click_on_a_goal_chooses_its_agent_and_not_a_neighbour(self):
        team = [{"start": [0, 0], "goal": [0, 100]}, {"start": [1, 100], "goal": [1, 0]}]
        self.replay("agents", self.write("hall.txt", ("." * 200 + "\n") * 2), self.write("team.json", team))
        self.page.press("Home")
        for kind in "mousePressed", "mouseReleased":
            self.page.mouse(kind, *self.spot(0, 100), button="left", clickCount=1)
        self.assertEqual(self.inside("view.chosen"), 0)

    def test_a_thousand_glide_between_steps(self):
        self.replay("agents", *self.crowd(60, 1000))
        self.page.wait_for("Number(scrub.value) > 0")
        places = (
            "[0, 0.5, 1].map((time) => view.starts.map((_, agent) => view.positionOf(view.placement(), agent, time)))"
        )
        before, between, after = self.inside(places)
        self.assertEqual(len(between), 1000)
        self.assertNotEqual(before, after)
        for one, middle, other in zip(before, between, after):
            self.assertAlmostEqual(sum(middle), (sum(one) + sum(other)) / 2)
