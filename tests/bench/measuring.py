"""Runs gridpath in a scratch folder and takes its time and memory."""

import json
import math
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
Word = str | int | Path


@dataclass(order=True)
class Cost:
    seconds: float
    peak_bytes: int


class Bench:
    def __init__(self, rounds: int, shrink: int) -> None:
        self.rounds = rounds
        self.shrink = shrink
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)

    def output(self, *words: Word, program: str = "gridpath", feed: str = "") -> str:
        command = [BUILD / program, *map(str, words)]
        return subprocess.run(command, cwd=self.folder, input=feed, capture_output=True, text=True, check=True).stdout

    def answers(self, *words: Word) -> list[dict]:
        return [json.loads(line) for line in self.output(*words, "--json", "--no-path").splitlines()]

    def cost(self, *words: Word) -> Cost:
        """Of the whole process, with its output thrown away."""
        peak = self.folder / "peak"
        began = time.perf_counter()
        command = ["time", "-f", "%M", "-o", peak, BUILD / "gridpath", *map(str, words)]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
        return Cost(time.perf_counter() - began, int(peak.read_text()) * 1024)

    def best(self, *contenders: Callable) -> list:
        """Each one's best round. They take turns, so that a busy moment falls on all alike."""
        return [min(column) for column in zip(*([run() for run in contenders] for _ in range(self.rounds)))]

    def generate(self, kind: str, side: int, queries: int = 0, extension: str = "txt") -> Path:
        side //= self.shrink
        path = self.folder / f"{kind}-{side}-{queries}.{extension}"
        if not path.exists():
            scenario = ["--queries", queries] if queries else []
            self.output("generate", kind, "--size", f"{side}x{side}", "--out", path, *scenario)
        return path

    def hills(self, side: int, queries: int) -> Path:
        """Smooth real-valued costs, as a slope raster has, with a scenario that states no lengths."""
        side //= self.shrink
        path = self.folder / f"hills-{side}-{queries}.csv"
        chance = random.Random(1)
        waves = [(chance.gauss(0, 0.06), chance.gauss(0, 0.06), chance.uniform(0, 7)) for _ in range(12)]

        def cost(row: int, col: int) -> str:
            return f"{math.exp(sum(math.sin(row * down + col * across + at) for down, across, at in waves) / 6):.7g}"

        path.write_text("".join(",".join(cost(row, col) for col in range(side)) + "\n" for row in range(side)))
        ends = ("\t".join(str(chance.randrange(side)) for _ in range(4)) for _ in range(queries))
        rows = "".join(f"0\t{path.name}\t{side}\t{side}\t{points}\t0\n" for points in ends)
        Path(f"{path}.scen").write_text(f"version 1\n{rows}")
        return path


def table(title: str, headings: list[str], rows: Iterable[list]) -> None:
    def text(cell: object) -> str:
        return f"{cell:,.{0 if cell >= 100 else 1 if cell >= 10 else 2}f}" if isinstance(cell, float) else str(cell)

    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(text, row))} |", flush=True)
