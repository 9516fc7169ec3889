"""The C# file, under Mono."""

import re

from harness import BINARY, ROOT, tool
from outside import Outside

CLIENT = """
using System;
using GridPath;

static class Client {
    static void Main() {
        Search outlives;
        var cells = new double[,] {{1, 0, 1}, {1, 2, 1}};
        using (var finder = new Pathfinder(cells, "{\\"moves\\": 4, \\"radius\\": 0.5}")) {
            finder.Prepare();
            Answer answer = finder.Route(new Cell(0, 0), new Cell(0, 2));
            Console.WriteLine($"{answer.Guarantee} {answer.Cost} {answer.Path[2]} {answer.Warnings.Length}");
            Console.WriteLine(finder.Route(new Cell(0, 1), new Cell(0, 2)).Status);
            double[,] costs = finder.Matrix(new[] {new Cell(0, 0)}, new[] {new Cell(1, 1), new Cell(0, 1)});
            Console.WriteLine($"{costs[0, 0]} {double.IsInfinity(costs[0, 1])}");
            Console.WriteLine(finder.Ask("{\\"caf\\u00e9\\": 1}").Contains("caf\\u00e9"));
            try { finder.Set(new Cell(2, 0), 1); }
            catch (GridPathException error) { Console.WriteLine($"{error.Code} {error.Message.Contains("2,0")}"); }
            outlives = finder.BeginRoute(new Cell(0, 0), new Cell(0, 2));
            finder.Set(new Cell(0, 1), 1);
        }
        GC.Collect();
        Console.WriteLine($"{outlives.Advance()} {outlives.Result().Cost}");
        outlives.Dispose();
        try { outlives.Advance(); }
        catch (ObjectDisposedException) { Console.WriteLine("disposed"); }
        try { new Pathfinder(new double[,] {{-1}}); }
        catch (GridPathException error) { Console.WriteLine(error.Code); }
    }
}
"""


class CSharp(Outside):
    def printed_by(self, code):
        sources = ROOT / "src/csharp/GridPath.cs", self.write("program.cs", code)
        self.output(tool("mcs"), "-warnaserror", "-out:program.exe", *sources)
        return self.output(tool("mono"), "program.exe", LD_LIBRARY_PATH=str(BINARY.parent), LC_ALL="C.UTF-8")

    def test_every_call_well_and_badly(self):
        expected = ["Optimal 5 [1, 1] 1", "StartBlocked", "3 True", "True", "off_map True", "True 2", "disposed"]
        self.assertEqual(self.printed_by(CLIENT).splitlines(), [*expected, "bad_value"])

    def test_the_manual(self):
        [code] = re.findall(r"^```csharp\n(.*?)^```$", (ROOT / "docs/games.md").read_text(), re.M | re.S)
        self.assertEqual(self.printed_by(code).splitlines(), re.findall(r"// prints: (.*)", code))
