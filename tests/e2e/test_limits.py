"""Input past a limit is refused before its memory is taken, and a hostile system is no cause for a crash."""

import base64
import os
import re
import resource
import shutil
import signal
import struct
import subprocess
import time
import unittest
import zlib

from harness import BINARY, SANITIZED, Case, libraries, tool, unavailable, untimed
from images import png
from test_tiled import layer, tiled


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def npy_header(side):
    header = repr({"descr": "<f8", "fortran_order": False, "shape": (side, side)}).encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header


# A sanitizer reserves terabytes of addresses, so under one these run without the cap.
CAPPED = {} if SANITIZED else limited(resource.RLIMIT_AS, 200 << 20)


class Limits(Case):
    def test_a_header_that_claims_a_huge_map(self):
        for side, limit in (70000, "65,535"), (20000, "2^28"):
            self.write("a.png", png([[0]], side, height=side))
            ros = "image: a.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2"
            chunks = [{"x": at, "y": at, "width": 1, "height": 1, "data": [1]} for at in (0, side)]
            for name in [
                "a.png",
                self.write("a.yaml", ros),
                self.write("a.pgm", f"P5 {side} {side} 255\n"),
                self.write("a.ppm", f"P6 {side} {side} 255\n"),
                self.write("a.bmp", b"BM" + struct.pack("<8xIIiiHH24x", 54, 40, side, side, 1, 24)),
                self.write("a.asc", f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1"),
                self.write("a.npy", npy_header(side)),
                self.write("a.map", f"type octile\nheight {side}\nwidth {side}\nmap\n."),
                self.write("a.tmj", tiled(layer(), width=side, height=side)),
                self.write("b.tmj", tiled(layer(chunks=chunks), infinite=True)),
            ]:
                with self.subTest(name=name, side=side):
                    self.refuses([name], limit, **CAPPED)
            self.refuses(["generate", "maze", "--size", f"{side}x{side}"], limit, **CAPPED)

    def test_too_many_cells_a_side(self):
        for name, text in [
            ("a.txt", "." * 65536),
            ("a.txt", ".\n" * 65536),
            ("a.csv", "0," * 65535 + "0"),
            ("a.json", [[0] * 65536]),
        ]:
            self.refuses([self.write(name, text)], "65,535", **CAPPED)
        self.assertEqual(self.json(self.write("a.txt", "S" + "." * 65533 + "G"), "--no-path")["cost"], 65534)

    def test_a_huge_file(self):
        os.truncate(self.folder / self.write("a.txt", ""), (2 << 30) + 1)
        self.refuses(["a.txt"], "2 GiB", **CAPPED)

    def test_deep_nesting(self):
        deep = 100000
        for name, text in [
            ("a.json", "[" * deep),
            ("a.json", '{"grid":' * deep),
            ("a.txt", "[" * deep),
            ("a.tmx", "<map>" + "<group>" * deep + "</group>" * deep + "</map>"),
        ]:
            self.refuses([self.write(name, text)], "64", **CAPPED)
        self.refuses([self.write("a.yaml", "image: " + "[" * deep)], "a.yaml", **CAPPED)
        self.assertIn("64", self.batch("maps/maze.txt", ['{"id":' + "[" * deep], status=2, **CAPPED)[0]["error"])

    def test_a_compression_bomb(self):
        packer = zlib.compressobj(1)
        bomb = b"".join(packer.compress(bytes(1 << 20)) for _ in range(300)) + packer.flush()
        document = tiled(layer(encoding="base64", compression="zlib", data=base64.b64encode(bomb).decode()))
        self.refuses([self.write("a.tmj", document)], "6 tiles", **CAPPED)

    def test_an_endless_line(self):
        for words in ["-"], ["batch", "maps/maze.txt", "-"], ["report", "-"]:
            with open("/dev/zero", "rb") as endless:
                self.refuses(words, "16 MiB", stdin=endless, **CAPPED)

    @unittest.skipIf(SANITIZED, "a sanitizer cannot run under a memory cap")
    def test_running_out_of_memory(self):
        self.write("a.png", png([b"\xff" * 750] * 6000, 6000, depth=1))
        self.refuses(["a.png", "--start", "0,0", "--goal", "9,9", "--json"], "out of memory", **CAPPED)

    @unittest.skipIf(SANITIZED, "a sanitizer cannot run under a memory cap")
    def test_running_out_of_memory_inside_json(self):
        self.write("a.json", '{"grid": [' + ",".join([f"[{','.join(['1.25', 'null'] * 600)}]"] * 1200) + "]}")
        self.write("a.jsonl", {"via": [[2, 0]] * 300000})
        for words in ["convert", "a.json", "a.txt"], ["batch", "maps/maze.txt", "a.jsonl", "--no-path"]:
            ran_out = 0
            for megabytes in range(26, 66, 4):
                done = self.gridpath(*words, status=(0, 2), **limited(resource.RLIMIT_AS, megabytes << 20))
                ran_out += "out of memory" in done.stderr
            self.assertGreater(ran_out, 0)


class System(Case):
    def test_standard_output_is_appended_to(self):
        with (self.folder / self.write("log.txt", "before\n")).open("a") as log:
            self.gridpath("convert", self.write("a.txt", "S.G\n"), "/dev/stdout", "--format", "ascii", stdout=log)
        self.assertEqual(self.read("log.txt"), "before\nS.G\n")

    def test_a_replaced_file_keeps_its_mode(self):
        old = self.folder / self.write("old.txt", "old")
        for mode in 0o600, 0o775:
            old.chmod(mode)
            self.gridpath("convert", "maps/maze.txt", "old.txt")
            self.assertEqual(old.stat().st_mode & 0o777, mode)

    def test_the_draft_of_a_killed_run_is_in_nobodys_way(self):
        process = self.start("convert", "-", "out.txt", stdin=subprocess.PIPE)
        while not self.files():
            time.sleep(0.002)
        process.kill()
        self.assertNotIn(str(process.pid), re.findall(r"\d+", self.files()[0]))
        self.gridpath("convert", "maps/maze.txt", "out.txt")
        self.assertEqual(self.read("out.txt"), self.read("maps/maze.txt"))

    def test_a_closed_pipe_ends_quietly(self):
        process = self.start(
            "generate", "random", "--size", "2000x2000", stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        process.stdout.read(10)
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), (b"", -signal.SIGPIPE))

    def test_a_full_disk_is_an_error(self):
        for words in (
            ["maps/maze.txt", "--json"],
            ["compare", "maps"],
            ["batch", "maps/rooms.map", "maps/rooms.map.scen"],
        ):
            with open("/dev/full", "wb") as full:
                self.refuses(words, "No space left", stdout=full)

    def test_a_failed_write_leaves_the_old_file_and_the_answer(self):
        small_disk = limited(resource.RLIMIT_FSIZE, 100)
        self.write("old.png", "old")
        self.refuses(["convert", "maps/maze.txt", "new.txt"], "new.txt", **small_disk)
        for flags, status in (["--picture", "old.png"], 2), (["--algo", "ch", "--index", "new.index"], 0):
            done = self.gridpath("maps/maze.txt", "--json", *flags, status=status, **small_disk)
            self.assertIn(f"{flags[-1]}: cannot write it", done.stderr)
            self.assertIn('"status":"found"', done.stdout)
        self.assertEqual((self.files(), self.read("old.png")), (["old.png"], "old"))

    def test_an_interrupt_leaves_no_half_written_file(self):
        process = self.start(
            "convert",
            "-",
            "out.txt",
            stdin=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        while not self.files():
            time.sleep(0.002)
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(), self.files()), (-signal.SIGINT, []))

    def test_an_unreadable_file(self):
        (self.folder / "maps/maze.txt").chmod(0)
        as_user = {}
        if os.geteuid() == 0:
            # Root can read anything, and another user may not reach the program or its libraries where they are.
            self.folder.chmod(0o755)
            program, *_ = [shutil.copy(file, self.folder) for file in (BINARY, *libraries())]
            as_user = {"user": 65534, "executable": program, "env": {**os.environ, "LD_LIBRARY_PATH": self.folder}}
        self.refuses(["maps/maze.txt"], "Permission denied", **as_user)
        result = self.json("compare", "maps", status=2, **as_user)
        self.assertEqual((len(result["maps"]), len(result["errors"])), (21, 1))

    def test_loops_of_links_and_a_named_pipe_in_a_folder(self):
        (self.folder / "maps/again").symlink_to("..")
        (self.folder / "maps/self.txt").symlink_to("self.txt")
        os.mkfifo(self.folder / "maps/pipe.txt")
        self.assertEqual(len(self.json("compare", "maps")["maps"]), 22)

    def test_a_locale_with_decimal_commas(self):
        if (
            subprocess.run([tool("localedef"), "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"]).returncode
            != 0
        ):
            unavailable("locales")
        german = {**os.environ, "LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=german), b",\n")
        words = ["maps/costs.json", "--weight", "1.5", "--diagonal-cost", "1.25"]
        self.assertEqual(untimed(self.json(*words, env=german)), untimed(self.json(*words)))
        field = ["field", "maps/costs.json", "--format", "csv"]
        self.assertEqual(self.gridpath(*field, env=german).stdout, self.gridpath(*field).stdout)
