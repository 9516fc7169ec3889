"""Measures speed and memory, and prints the tables of docs/performance.md."""

import argparse
import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from game import play
from measuring import Bench, table

KINDS = ["rooms", "caves", "maze", "random"]
LANDMARKS = "astar:heuristic=landmarks"
SWEEP_LANDMARKS = "sweep:heuristic=landmarks"
Rows = Iterator[list]


def name(path: Path) -> str:
    return path.name.rsplit("-", 1)[0] if path.suffix != ".map" else path.stem


def time_queries(bench: Bench, path: Path, solver: str, *words: str) -> float:
    if solver == "Boost A*":
        return float(bench.output(path, f"{path}.scen", program="boost_astar"))
    answers = bench.answers("batch", path, f"{path}.scen", "--algo", solver, *words)
    return mean(answer["search_us"] for answer in answers)


def race(bench: Bench, title: str, maps: list[Path], solvers: list[str]) -> None:
    rows = ([name(path), *bench.best(*(partial(time_queries, bench, path, one) for one in solvers))] for path in maps)
    table(f"{title}: microseconds a query", ["map", *solvers], rows)


def solvers(bench: Bench, maps: list[Path] | None = None) -> None:
    maps = maps or [bench.generate(kind, 512, 200) for kind in KINDS]
    race(bench, "Uniform maps", maps, ["Boost A*", "dijkstra", "astar", "sweep", "jps", "jps-plus", "ch", "hpa"])


def terrain(bench: Bench) -> None:
    maps = [bench.generate("terrain", 512, 100), bench.hills(512, 100)]
    race(bench, "Terrain", maps, ["Boost A*", "astar", LANDMARKS, "sweep", SWEEP_LANDMARKS, "ch", "hpa"])

    def preparation(path: Path) -> list:
        (bench.folder / "kept").unlink(missing_ok=True)
        cost = bench.cost(path, "--algo", "ch", "--start", "0,0", "--goal", "0,0", "--index", "kept", "--json")
        cells = (512 // bench.shrink) ** 2
        return [name(path), cost.seconds, (bench.folder / "kept").stat().st_size / cells, cost.peak_bytes / cells]

    table("Preparing ch on terrain", ["map", "seconds", "bytes a cell", "at the peak"], map(preparation, maps))


def ten_links(path: Path) -> dict[str, list[str]]:
    """Flags for portals between random cells, and for doors, which save so little that the searches stay as large."""
    rows = [row for row in path.read_text().splitlines() if " " not in row and row != "map"]
    cells = [(row, col) for row, text in enumerate(rows) for col in range(len(text)) if text[col:][:4:3] == ".."]
    ends = random.Random(1).sample(cells, 20)
    pairs = {"portals": zip(ends[:10], ends[10:]), "doors": (((row, col), (row, col + 3)) for row, col in ends[:10])}
    return {kind: [f"--link={a},{b}:{c},{d}:both" for (a, b), (c, d) in links] for kind, links in pairs.items()}


def worlds(bench: Bench, maps: list[Path] | None = None) -> None:
    def rows() -> Rows:
        for path in maps or [bench.generate(kind, max(512, 96 * bench.shrink), 200) for kind in [*KINDS, "terrain"]]:
            kinds = [[], *ten_links(path).values(), ["--wrap=both"], ["--hex=odd-r"]]
            for solver in "astar", "sweep":
                plain, *others = bench.best(*(partial(time_queries, bench, path, solver, *words) for words in kinds))
                yield [name(path), solver, plain, *(other / plain for other in others)]

    table("In worlds", ["map", "solver", "plain µs", "ten portals", "ten doors", "wrapping", "hexagons"], rows())


def matrices(bench: Bench, maps: list[Path] | None = None) -> None:
    def rows() -> Rows:
        for path in maps or [bench.generate(kind, 512, 1000) for kind in KINDS]:
            lines = Path(f"{path}.scen").read_text().splitlines()[1:]
            points = [f"{row[5]},{row[4]}\n" for row in map(str.split, random.Random(1).choices(lines, k=1000))]
            for count in 15, 1000:
                (bench.folder / f"{count}").write_text("".join(points[:count]))
            runs = (partial(bench.cost, "matrix", path, count, "--format", "npy") for count in (15, 1000))
            yield [name(path), *(cost.seconds * 1e3 for cost in bench.best(*runs))]

    table("Matrices: milliseconds for the whole run", ["map", "15×15", "1,000×1,000"], rows())


def game(bench: Bench, maps: list[Path] | None = None) -> None:
    maps = maps or [bench.generate("caves", 256 * min(bench.shrink, 4), 20)]
    rows = ([name(path), *bench.best(partial(play, bench, path, 200, 100 // bench.shrink))[0]] for path in maps)
    table("A game of 200 units: milliseconds a tick", ["map", "library", "pipe", "% with a route"], rows)


def colony(bench: Bench) -> None:
    def run(path: Path) -> list[float]:
        frames, usual, worst, overruns, arrived = map(float, bench.output(path, 500, program="colony").split())
        if arrived != 500:
            raise AssertionError(f"only {arrived:.0f} units arrived")
        return [worst, int(overruns), usual, int(frames)]

    maps = [bench.generate("terrain", 512), bench.hills(512, 1)]
    rows = ([name(path), *bench.best(partial(run, path))[0]] for path in maps)
    table("A colony of 500 units", ["map", "worst frame ms", "over 2.5 ms", "mean ms", "frames"], rows)


def library(bench: Bench) -> None:
    def rows() -> Rows:
        cases = [("rooms", side, solver) for side in (64, 512) for solver in ("astar", "jps", "ch")]
        for kind, side, solver in [*cases, ("terrain", 64, "astar"), ("terrain", 512, "astar"), ("maze", 512, "ch")]:
            path = bench.generate(kind, side, 2000 // bench.shrink)
            fields = (line.split() for line in Path(f"{path}.scen").read_text().splitlines()[1:])
            points = "".join(f"{row[5]} {row[4]} {row[7]} {row[6]}\n" for row in fields)
            runs = [bench.output(path, solver, program="library_calls", feed=points) for _ in range(bench.rounds)]
            yield [name(path), solver, *map(min, zip(*(map(float, run.split()) for run in runs)))]

    table("The library: microseconds", ["map", "solver", "steps", "search", "a call adds", "reusing"], rows())


def auto(bench: Bench) -> None:
    def rows() -> Rows:
        for kind in [*KINDS, "terrain"]:
            for queries in 1, 200, 100_000 // bench.shrink:
                many = queries > 200
                fixed = ["astar", "sweep", SWEEP_LANDMARKS]
                fixed += ["ch"] * many if kind == "terrain" else ["jps", "jps-plus", "ch"]
                path = bench.generate(kind, 128 if many else 512, queries)
                words = ["batch", path, f"{path}.scen", "--no-path", "--algo"]
                running = fixed[2:] if many else fixed  # These would take minutes to come last.
                picked, *others = bench.best(*(partial(bench.cost, *words, one) for one in ["auto", *running]))
                best, winner = min(zip(others, running))
                yield [name(path), f"{queries:,}", winner, best.seconds * 1e3, picked.seconds / best.seconds]

    table("auto: the whole run", ["map", "queries", "best fixed choice", "its ms", "auto over that"], rows())


def index(bench: Bench, maps: list[Path] | None = None) -> None:
    def prepare_ms(path: Path, solver: str, *words: str) -> float:
        [answer] = bench.answers("batch", path, "one.scen", "--algo", solver, *words)
        return answer["prepare_us"] / 1e3

    def rows() -> Rows:
        for path in maps or [bench.generate(kind, 1024, 1) for kind in ("rooms", "caves")]:
            (bench.folder / "one.scen").write_text(Path(f"{path}.scen").read_text().splitlines()[1])
            for solver in "jps-plus", "ch", "hpa", LANDMARKS:
                build = partial(prepare_ms, path, solver)
                build("--index", "kept")
                built, loaded = bench.best(build, partial(build, "--index", "kept"))
                yield [name(path), solver, built, loaded, built / loaded, (bench.folder / "kept").stat().st_size / 1e6]

    table("Preparation and index files", ["map", "solver", "build ms", "load ms", "ratio", "file MB"], rows())


def loading(bench: Bench) -> None:
    def rows() -> Rows:
        for kind, extension in [("rooms", one) for one in ("map", "txt", "png", "json", "csv")] + [("terrain", "csv")]:
            paths = [bench.generate(kind, side, extension=extension) for side in (1024, 4096)]
            words = ["--start", "0,0", "--goal", "0,0", "--json"]
            small, large = bench.best(*(partial(bench.cost, path, *words) for path in paths))
            cells = (4096 // bench.shrink) ** 2
            yield [f"{kind}.{extension}", small.seconds * 1e3, large.seconds * 1e3, large.peak_bytes / cells]

    table("Loading", ["map", "1024² ms", "4096² ms", "4096² bytes a cell"], rows())


def large(bench: Bench) -> None:
    def rows() -> Rows:
        for kind, side in ("rooms", 4096), ("random", 4096), ("maze", 4096), ("rooms", 16384), ("random", 16384):
            path = bench.generate(kind, side)
            costs = [bench.cost(path, "--algo", solver, "--json", "--no-path") for solver in ("astar", "jps")]
            cells = (side // bench.shrink) ** 2
            yield [name(path), *(figure for cost in costs for figure in (cost.seconds, cost.peak_bytes / cells))]

    table("Large maps, corner to corner", ["map", "astar s", "bytes a cell", "jps s", "bytes a cell"], rows())


def scale(bench: Bench) -> None:
    path = bench.generate("caves", 512, 2000 // bench.shrink)
    commands = ["batch", path, f"{path}.scen", "--no-path"], ["compare", path, "--algo", "astar,jps"]
    pairs = (bench.best(*(partial(bench.cost, *words, "-j", jobs) for jobs in (1, 2))) for words in commands)
    rows = (
        [words[0], one.seconds, two.seconds, one.seconds / two.seconds] for words, (one, two) in zip(commands, pairs)
    )
    table("Threads", ["command", "-j 1 s", "-j 2 s", "ratio"], rows)

    def peaks(queries: int) -> list:
        path = bench.generate("caves", 128, queries)
        records = f"records-{queries}.jsonl"
        runs = ["batch", path, f"{path}.scen"], ["compare", path, "--records", records], ["report", records]
        solver = ["--algo", "jps"]
        return [f"{queries:,}", *(bench.cost(*run, *solver * (run[0] != "report")).peak_bytes / 1e6 for run in runs)]

    counts = 1000, 1_000_000 // bench.shrink**2
    table("Peak MB by the number of queries", ["queries", "batch", "compare", "report"], map(peaks, counts))


def extras(bench: Bench) -> None:
    def search_ms(*words: str | Path) -> float:
        return float(bench.output(*words, "--json").split('"search_us":')[1].split(",")[0]) / 1e3

    def rows() -> Rows:
        for kind in "rooms", "terrain":
            path = bench.generate(kind, 1024)
            runs = partial(search_ms, "field", path), partial(search_ms, path, "--algo", "dijkstra")
            yield [f"field against dijkstra, {name(path)}", *bench.best(*runs)]
        for extension in "png", "svg":
            words = [bench.generate("rooms", 4096), "--json", "--no-path"]
            runs = partial(bench.cost, *words, "--picture", f"a.{extension}"), partial(bench.cost, *words)
            yield [
                f"with a .{extension} against without, {name(words[0])}",
                *(c.seconds * 1e3 for c in bench.best(*runs)),
            ]
        edits = ({"set": [{"at": [1, 1], "cost": cost}]} for cost in ["wall", 1] * (100_000 // bench.shrink))
        query = json.dumps({"start": [0, 0], "goal": [0, 2]})
        (bench.folder / "edits").write_text("".join(f"{json.dumps(edit)}\n{query}\n" for edit in edits))
        for solver in "astar", "jps":
            paths = [bench.generate("rooms", side) for side in (4096, 256)]
            costs = bench.best(*(partial(bench.cost, "batch", path, "edits", "--algo", solver) for path in paths))
            yield [f"edits and short {solver} queries, large map against small", *(c.seconds * 1e3 for c in costs)]

    table("Fields, pictures and edits", ["what", "ms", "against ms"], rows())


def reachable_cells(bench: Bench, path: Path) -> list[tuple[int, int]]:
    field = bench.output("field", path, "--moves=4", "--format=csv").splitlines()
    return [(row, col) for row, text in enumerate(field) for col, cost in enumerate(text.split(",")) if cost]


def agents(bench: Bench) -> None:
    def rows() -> Rows:
        for kind, side, count in (
            ("random", 64, 800),
            ("rooms", 128, 1000),
            ("caves", 256, 1000),
            ("random", 256, 10_000),
        ):
            path = bench.generate(kind, max(side, 32 * bench.shrink))
            cells = reachable_cells(bench, path)
            chance, count = random.Random(1), count // bench.shrink**2
            ends = zip(chance.sample(cells, count), chance.sample(cells, count))
            (bench.folder / "team").write_text("".join(json.dumps({"start": a, "goal": b}) + "\n" for a, b in ends))
            firsts = [bench.answers("agents", path, "team")[0] for _ in range(bench.rounds)]
            last = bench.answers("agents", path, "team", "--time-limit", 10 // bench.shrink)[0]
            first_ms = min(plan["first_plan_us"] for plan in firsts) / 1e3
            peak = bench.cost("agents", path, "team").peak_bytes / 1e6
            yield [name(path), count, first_ms, peak, float(firsts[0]["bound"]), float(last["bound"])]

    table("Many agents", ["map", "agents", "first plan ms", "peak MB", "its bound", "after 10 s"], rows())


def fleets(bench: Bench) -> None:
    def rows() -> Rows:
        for kind, side, count in ("random", 48, 400), ("rooms", 64, 400), ("caves", 128, 1000):
            path, chance = bench.generate(kind, max(side, 32 * bench.shrink)), random.Random(1)
            cells = [f"{row},{col}\n" for row, col in reachable_cells(bench, path)]
            (bench.folder / "robots").write_text("".join(chance.sample(cells, count // bench.shrink)))
            (bench.folder / "tasks").write_text("".join(chance.choices(cells, k=20 * count)))
            words = "fleet", path, "robots", "tasks", "--turning", "--assign=fixed", "--steps", 400 // bench.shrink
            quick, good = (bench.answers(*words, "--step-time", time)[0] for time in (0, 20))
            yield [name(path), count, quick["search_us"] / 1e6, quick["throughput"], good["throughput"]]

    table("Fleets", ["map", "robots", "s for 400 steps", "tasks a step", "with 20 ms a step"], rows())


SECTIONS = {
    one.__name__: one
    for one in (
        *(solvers, terrain, worlds, matrices, game, colony, agents, fleets),
        *(library, auto, index, loading, large, scale, extras),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="MovingAI maps, each with NAME.map.scen beside it")
    parser.add_argument("--only", action="append", choices=SECTIONS, help="may be repeated")
    parser.add_argument("--rounds", type=int, default=3, help="the best round counts")
    parser.add_argument("--quick", action="store_true", help="one round on tiny maps, to see that it all runs")
    options = parser.parse_args()
    bench = Bench(1, 16) if options.quick else Bench(options.rounds, 1)
    if not options.folder:
        for section in options.only or SECTIONS:
            SECTIONS[section](bench)
        return
    maps = [path.with_suffix("") for path in sorted(options.folder.resolve().glob("*.map.scen"))]
    if not maps or set(options.only or []) - {"solvers", "worlds", "matrices", "game", "index"}:
        parser.error("a folder needs NAME.map and NAME.map.scen, and serves solvers, worlds, matrices, game and index")
    for section in options.only or ["solvers"]:
        SECTIONS[section](bench, maps)


if __name__ == "__main__":
    main()
