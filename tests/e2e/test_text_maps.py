"""Typed maps, JSON and number matrices, as people really save them."""

from harness import Case

CLEAN = ["S..#.", ".#.#.", ".#..G"]
TYPED = "\n".join(CLEAN) + "\n"
NUMBERS = [[2, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 1, 0, 0, 3]]


def matrix(separator, cell=str, end="\n"):
    return "".join(separator.join(map(cell, row)) + end for row in NUMBERS)


class Typed(Case):
    def test_all_spellings_of_one_map(self):
        for text in [
            TYPED.replace("\n", "\r\n"),
            "\ufeff" + TYPED,
            f"\n\n{TYPED}\n \n",
            TYPED.rstrip(),
            TYPED.lower(),
            TYPED.replace("G", "E"),
            TYPED.replace("#", "█"),
            "\n".join(map(" ".join, CLEAN)),
            TYPED.translate(str.maketrans("SG.", "AB ")),
            TYPED.replace(".", " "),
            TYPED.replace("\n", "  \n"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.grid_of(self.write("a.txt", text)), CLEAN)

    def test_a_title_is_skipped_with_a_notice(self):
        answer = self.json(self.write("a.txt", "Level one: the cellar\n" + TYPED))
        self.assertEqual(answer["rows"], 3)
        self.assertIn("skipped as a title", answer["warnings"][0])

    def test_a_first_row_with_a_slip_is_no_title(self):
        self.refuses([self.write("a.txt", "..x..\n" + TYPED)], "a.txt:1:3")

    def test_a_line_with_the_size_is_skipped(self):
        self.assertEqual(self.grid_of(self.write("a.txt", "2 3\nS#G\n.#.\n")), ["S#G", ".#."])

    def test_spaces_as_gaps_and_as_floor(self):
        self.assertEqual(self.grid_of(self.write("a.txt", "# # # #\n# S   #\n# # G #\n")), ["####", "#S.#", "##G#"])
        self.assertEqual(self.grid_of(self.write("a.txt", "   \nS#G\n.#.\n"), "--legend", " =floor")[0], "...")

    def test_legend(self):
        self.assertEqual(
            self.grid_of(self.write("a.txt", "P~%é.G"), "--legend", "%=wall,P=start,~=5,é=wall"), ["S5##.G"]
        )
        self.refuses(["a.txt", "--legend", "%=wal"], "'wal'")

    def test_other_encodings_are_refused(self):
        self.refuses([self.write("a.txt", b"S.\n\xe9G")], "a.txt:2:1", "UTF-8")

    def test_movingai_letters(self):
        name = self.write("a.map", "type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n")
        self.assertEqual(self.grid_of(name), ["...####"])


class Json(Case):
    def test_all_spellings_of_one_map(self):
        bare = [row.replace("S", ".").replace("G", ".") for row in CLEAN]
        for document in [
            {"grid": CLEAN},
            {"grid": NUMBERS},
            NUMBERS,
            CLEAN,
            {"grid": bare, "start": [0, 0], "goal": [2, 4]},
            {"grid": [row.replace("#", "T") for row in CLEAN], "legend": {"T": "wall"}},
        ]:
            with self.subTest(document):
                self.assertEqual(self.grid_of(self.write("a.json", document)), CLEAN)

    def test_costs(self):
        self.assertEqual(self.costs_of(self.write("a.json", [[1, 2], [3, 0.5]])), [[1, 2], [3, 0.5]])
        self.assertEqual(self.json(self.write("a.json", {"grid": ["S.G"], "costs": [[9, 0.25, 0.5]]}))["cost"], 0.75)

    def test_a_mistyped_key_is_a_warning(self):
        self.assertIn(
            "did you mean 'costs'", self.json(self.write("a.json", {"grid": CLEAN, "cost": []}))["warnings"][0]
        )


class Matrices(Case):
    def test_all_spellings_of_one_map(self):
        pandas = ",0,1,2,3,4\n" + "".join(f"{at},{line}\n" for at, line in enumerate(matrix(",").split()))
        for name, text in [
            ("a.csv", matrix(",")),
            ("a.csv", "\ufeff" + matrix(",", end="\r\n")),
            ("a.tsv", matrix("\t")),
            ("a.csv", matrix(";", "{},0".format)),
            ("a.txt", matrix(" ")),
            ("a.txt", matrix("")),
            ("a.txt", "# a maze\n" + matrix(" ", "{:.18e}".format)),
            ("a.csv", matrix(",", '"{}"'.format)),
            ("a.txt", str(NUMBERS)),
            ("a.txt", f"maze = {NUMBERS}"),
            ("a.txt", f"array({NUMBERS}, dtype=uint8)"),
            ("a.txt", "[[2. 0. 0.\n  1. 0.]\n [0. 1. 0.\n  1. 0.]\n [0. 1. 0.\n  0. 3.]]"),
            ("a.csv", pandas),
            ("a.csv", pandas.replace(",0,1,2,3,4", ",a,b,c,d,e")),
            ("a.csv", '"","V1","V2","V3","V4","V5"\n"1",2,0,0,1,0\n"2",0,1,0,1,0\n"3",0,1,0,0,3\n'),
            ("a.csv", "0,1,2,3,4\n" + matrix(",")),
            ("a.csv", matrix(",", end=",\n")),
            ("a.csv", matrix(",", lambda value: str(value or ""))),
        ]:
            with self.subTest(text):
                self.assertEqual(self.grid_of(self.write(name, text)), CLEAN)

    def test_a_pasted_sheet_with_blank_floor(self):
        for name in "a.tsv", "a.txt":
            self.assertEqual(self.grid_of(self.write(name, "2\t1\t3\n\t1\t\n\t\t\n")), ["S#G", ".#.", "..."])

    def test_what_the_numbers_mean(self):
        self.assertEqual(self.costs_of(self.write("a.csv", "1;2,5\n3;1\n")), [[1, 2.5], [3, 1]])
        self.assertEqual(self.costs_of(self.write("a.csv", "1,0\n0,0\n")), [[None, 1], [1, 1]])
        self.assertEqual(self.costs_of("a.csv", "--values", "costs"), [[1, None], [None, None]])
        self.write("a.csv", "5,0\n-1,inf\n")
        self.assertEqual(self.costs_of("a.csv", "--values", "costs"), [[5, None], [None, None]])
        self.refuses(["a.csv"], "--values costs")
        self.refuses(["a.csv", "--values", "walls"], "0,0")

    def test_a_blocked_end_hints_that_1_may_be_floor(self):
        done = self.gridpath(self.write("a.csv", "1,1\n0,1\n"), "--start", "0,0", "--goal", "1,1", status=1)
        self.assertIn("--values costs", done.stderr)

    def test_what_is_ambiguous_or_lost_is_refused(self):
        self.refuses([self.write("a.txt", "[[0 1 ... 0]\n [0 0 ... 1]]")], "numpy.savetxt")
        self.refuses([self.write("a.csv", "0,1,2,3\n0,0,0,1\n")], "--header")
        self.assertEqual(self.grid_of("a.csv", "--header", "no"), [".#SG", "...#"])
        self.refuses([self.write("a.csv", "0,1,2\n1,1,1\n1,3,1\n")], "--header")
        self.refuses([self.write("a.csv", "0,1\n0,x\n0,0\n")], "a.csv:2:3")
        self.refuses([self.write("a.csv", "0,1,0\n0,1\n0,0,0\n")], "a.csv:2", "ragged")

    def test_a_cost_layer(self):
        self.write("a.txt", "S#G\n...")
        self.assertEqual(
            self.costs_of("a.txt", "--costs", self.write("c.csv", "1,2,3\n4,5,6")), [[1, None, 3], [4, 5, 6]]
        )
        self.refuses(["a.txt", "--costs", self.write("c.csv", "1,2,3\n4,nan,6")], "c.csv:2:3", "NaN")
        self.refuses(["a.txt", "--costs", self.write("c.csv", "1,2\n4,5")], "2x2", "2x3")

    def test_a_flag_for_another_format_gets_a_warning(self):
        [warning] = self.json(self.write("a.txt", "S.G"), "--threshold", "9", "--legend", "~=2")["warnings"]
        self.assertRegex(warning, "--threshold changes nothing.* ascii; .* png, pgm")
        self.assertEqual(self.json(self.write("a.csv", "2,0,3"), "--values", "walls")["warnings"], [])
        self.assertEqual(self.gridpath("compare", "a.txt", "a.csv", "--values", "walls").stderr, "")

    def test_a_markdown_fence_is_named(self):
        for rows in "S.#\n..G", "2,0,1\n0,0,3":
            self.refuses([self.write("a.txt", f"```\n{rows}\n```\n")], "Markdown")
        self.assertEqual(self.grid_of(self.write("a.txt", "```\nS.G"), "--legend", "`=wall"), ["###", "S.G"])

    def test_the_format_can_be_named(self):
        self.assertEqual(
            self.grid_of(self.write("a.dat", "1 1\n1 1"), "--input-format", "csv", "--values", "walls"), ["##"] * 2
        )


class Convert(Case):
    def test_formats_that_hold_everything(self):
        for extension in "txt", "json", "csv":
            self.assertEqual(self.gridpath("convert", self.write("in.txt", TYPED), f"out.{extension}").stderr, "")
            self.assertEqual(self.grid_of(f"out.{extension}"), CLEAN)
        self.gridpath("convert", "maps/costs.json", "out.json")
        self.assertEqual(self.costs_of("out.json"), self.costs_of("maps/costs.json"))

    def test_what_is_lost_is_said(self):
        for extension in "map", "png":
            said = self.gridpath("convert", self.write("in.txt", "S5#G"), f"out.{extension}").stderr
            for loss in "the costs of 1 cell", "the start", "the goal":
                self.assertIn(f"cannot hold {loss}", said)
            self.assertEqual(self.grid_of(f"out.{extension}"), ["..#."])
        self.assertIn("the costs of 12 cells", self.gridpath("convert", "maps/costs.json", "out.txt").stderr)

    def test_the_input_is_safe(self):
        self.refuses(["convert", "maps/maze.txt", "maps/maze.txt"], "being read")
        self.refuses(["convert", "maps/maze.txt", "out.bmp"], "--format")
