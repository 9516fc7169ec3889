"""Runs each libFuzzer target from a few seeds. Corpora and findings stay in build-fuzz/targets/."""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-fuzz"
sys.path.insert(0, str(ROOT / "tests" / "e2e"))

import images  # noqa: E402
import test_tiled as tiled  # noqa: E402
import test_worlds  # noqa: E402

MISREAD = ROOT / "tests" / "misread"
GREYS = images.png([[0, 90, 205, 255]] * 3, 4)


def make_seeds() -> dict[str, list[str | bytes]]:
    records = subprocess.check_output(
        [BUILD / "gridpath", "compare", "maps/swamp.txt", "--algo", "bfs,jps", "--records", "/dev/stdout"], cwd=ROOT
    )
    marks = {"type": "objectgroup", "objects": [{"name": "start", "x": 3, "y": 3, "gid": 1, "rotation": 0}]}
    chunks = tiled.layer(chunks=[{"x": -3, "y": 0, "width": 3, "height": 2, "data": tiled.TILES}], offsetx=16)
    maps: dict[str, list[str | bytes]] = {
        "ascii": ["My title\n\nS.#\n2█G\n", "A #\n #\n  B", "S . #\r\n. . G\r\n"],
        "json": [
            (ROOT / "maps/costs.json").read_text(),
            '{"grid": [[2,0],[1,3]], "costs": [[1,2.5],[1e3,1]], "goals": [[0,1]]}',
            json.dumps(test_worlds.EVERYTHING),
            '{"floors": ["a.png", ["S.G"]], "heights": ["a.png", null]}',
        ],
        "csv": [
            ",0,1,2\n0,0,1,0\n1,2,0,3\n",
            "1;2,5\ninf;3\n",
            "a = [[0 1\n True]\n [1, None, 0]]",
            "010\n000",
            '"x"\t"y"\n1\t2',
        ],
        "movingai": ["type octile\nheight 2\nwidth 3\nmap\n.@.\n.S.\n"],
        "png": [GREYS, images.png([[0, 1]], 2, images.PALETTE, extra=images.chunk(b"PLTE", bytes(range(6))))],
        "pgm": [
            b"P5\n# a\n2 2 255\n\0\xff\xff\xff",
            "P2 2 1 999 0 999",
            "P1 2 1 01",
            b"P4 2 1\n\x40",
            b"P6 1 1 255\nabc",
        ],
        "bmp": [(MISREAD / "room.bmp").read_bytes()],
        "jpeg": [(ROOT / "tests/fuzz/seed.jpg").read_bytes()],
        "npy": [(MISREAD / "grid.npy").read_bytes()],
        "asc": [(MISREAD / "raster.asc").read_bytes()],
        "tif": [
            subprocess.check_output([BUILD / "gridpath", "convert", MISREAD / "degrees.asc", "-", "--format", "tif"]),
            (ROOT / "tests/fuzz/seed.tif").read_bytes(),
        ],
        "mapf": [(MISREAD / "mapf.yaml").read_text()],
        "ros": [
            "image: a.png\nresolution: 0.05\norigin: [-1, 2, 0.5]\nnegate: 0\nmode: scale\n"
            "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
        ],
        "tiled": [
            json.dumps(tiled.tiled(tiled.layer(), marks)),
            json.dumps(tiled.tiled(chunks, infinite=True)),
            json.dumps(tiled.tiled(chunks, marks, orientation="hexagonal", staggeraxis="x", hexsidelength=8)),
            tiled.tmx('<data encoding="csv">1,2,3,0,1,1</data>'),
            *(path.read_text().replace('name="M"', 'name="Walls"') for path in sorted(MISREAD.glob("*.tmx"))),
            *(
                tiled.tmx(f'<data encoding="base64" compression="{name}">{tiled.packed(name)}</data>')
                for name in tiled.PACKERS
            ),
        ],
    }
    return {
        **maps,
        "detect": sum(maps.values(), []),
        "crs": [(MISREAD / "degrees.prj").read_text(), "EPSG:2263", "+proj=longlat", "GeoKeys\n1024 s1\n3076 s9002"],
        "legend": ["-1=wall,0..0.65=floor,nan=3,empty=wall,x=start,grass=2,else=cost"],
        "scenario": ["3\ta b.map\t50\t12\t0\t0\t49\t11\t53.5", "0 a.map 1 1 2 2 0"],
        "query": [
            '{"id": [1], "start": [0, 0], "goals": [[11, 49], [3, 3]], "via": [[5, 5]], "within": 2, "nearest": true}',
            '{"set": [{"at": [1, 1], "cost": "wall"}, {"at": [0, 1], "cost": 2.5}]}\n'
            '{"start": [0, 0], "goal": [9, 9], "smooth": true, "explain": true, "max_expanded": 50, "timeout": 9}',
            '{"set": [{"from": [0, 0], "to": [9, 9], "cost": 0, "both": true}]}\n'
            '{"start": [0, 0], "goal": [9, 8], "heading": "n", "escape": true, "nearest": true}',
            '{"start": [0, 0], "goals": [[9, 8], [2, 7]], "via": [[5, 5]], "any_order": true, "all_goals": true}',
            '{"start": [0, 0], "goal": [9, 8], "avoid": [[1, 1]], "terrain": {"1": 2}, "radius": 1, "unit_size": 2}',
            '{"path": [[0, 0], [0, 1], [1, 2]], "cost": 2.41, "via": [[0, 1]]}',
            '{"agents": [{"start": [0, 0], "goal": [9, 8]}, {"start": [9, 8], "goal": [0, 0]}], "algo": "cbs"}',
            '{"fleet": "a", "robots": [[0, 0], [9, 8]], "turning": true, "tasks": [[2, 7]], "step": true}\n'
            '{"fleet": "a", "tasks": [{"cells": [[0, 1]], "waits": [1], "robot": 1}], "step": true, "held": [0]}',
            '{"sight": [0, 0], "range": 9}',
        ],
        "agents": [(MISREAD / "mapf.yaml").read_text(), '{"start": [0, 0], "goal": [1, 1]}', "1 2\n. .\n1\n0 0 0 1"],
        "tasks": ["# a\n0,0; 1,1\n[2, 2]", '[\n{"cells": [[0, 1]], "waits": 1, "robot": 1}]', "2\n3,4\n5"],
        "record": [b"".join(line for line in records.splitlines(keepends=True) if line.startswith(b"{"))],
        "index": [bytes([solver, 1, 0, 7]) for solver in range(6)],
    }


def fuzz(target: str, seeds: list[str | bytes], seconds: int) -> bool:
    folder = BUILD / "targets" / target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    (folder / "a.png").write_bytes(GREYS)
    for number, seed in enumerate(seeds):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
    # The largest map that the limits allow takes some gigabytes and some seconds, which is no finding.
    options = [f"-max_total_time={seconds}", "-max_len=2048", "-timeout=120", "-rss_limit_mb=8000"]
    with (folder / "log").open("w") as log:
        done = subprocess.run(
            [BUILD / "gridpath_fuzz", "corpus", *options],
            cwd=folder,
            stderr=log,
            env={**os.environ, "GRIDPATH_FUZZ_TARGET": target},
        )
    outcome = (folder / "log").read_text(errors="replace").splitlines()[-1]
    print(f"{target}: {outcome}" if done.returncode == 0 else f"{target}: FAILED, see {folder / 'log'}", flush=True)
    return done.returncode == 0


def main() -> None:
    seeds = make_seeds()
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=60, help="for each target")
    parser.add_argument("--only", action="append", choices=seeds, help="may be repeated")
    options = parser.parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda target: fuzz(target, seeds[target], options.seconds), options.only or seeds))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
