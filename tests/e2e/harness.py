"""What every end-to-end test shares: the real binary, a scratch folder, and checks on errors and JSON."""

import fcntl
import json
import os
import pty
import re
import shutil
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MAPS = ROOT / "maps"
BINARY = Path(os.environ.get("GRIDPATH_BINARY", ROOT / "build" / "gridpath")).resolve()
SANITIZED = bool(os.environ.get("GRIDPATH_SANITIZE"))
HANG_SECONDS = 300
TIMES = ("prepare_us", "search_us")


def unavailable(what):
    """CI installs every tool, so there a missing one is a failure and not a skip."""
    reason = f"{what} is not installed"
    raise AssertionError(reason) if os.environ.get("GRIDPATH_REQUIRE_TOOLS") else unittest.SkipTest(reason)


def tool(*names):
    return next(filter(None, map(shutil.which, names)), None) or unavailable(names[0])


def libraries():
    """The shared libraries that the binary loads."""
    return [Path(path) for path in re.findall(r"=> (/.*) \(", subprocess.check_output(["ldd", BINARY], text=True))]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def untimed(answer):
    return {key: value for key, value in answer.items() if key not in TIMES}


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        shutil.copytree(MAPS, self.folder / "maps")

    def write(self, name, content):
        """Text, bytes, or anything else as JSON. Returns the name."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content if isinstance(content, (str, bytes)) else json.dumps(content)))
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir() if path.name != "maps")

    def start(self, *words, **options):
        process = subprocess.Popen([BINARY, *map(str, words)], cwd=self.folder, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def gridpath(self, *words, status=0, feed=b"", **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        if "stdin" not in options:
            options["input"] = as_bytes(feed)
        done = subprocess.run([BINARY, *map(str, words)], cwd=self.folder, timeout=HANG_SECONDS, **options)
        done.stdout, done.stderr = (done.stdout or b"").decode(), done.stderr.decode()
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), f"{words}: {done.stderr}")
        return done

    def json(self, *words, **options):
        return json.loads(self.gridpath(*words, "--json", **options).stdout)

    def batch(self, map_name, lines, *words, **options):
        text = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
        done = self.gridpath("batch", map_name, "-", *words, feed=text, **options)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def solvers(self):
        return [solver["name"] for solver in self.json("list")["solvers"]]

    def refuses(self, words, *phrases, **options):
        """Exit status 2, and one line with a cause, a remedy and these phrases."""
        done = self.gridpath(*words, status=2, **options)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\Agridpath: error: [^\n]+; [^\n]+\n\Z")
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)

    def on_terminal(self, *words, width=100, **variables):
        """What a terminal of this width is sent."""
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, width, 0, 0))
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        process = self.start(*words, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)
        shown = b""
        try:
            while piece := os.read(ours, 1 << 16):
                shown += piece
        except OSError:  # How Linux says that the other end has closed.
            pass
        os.close(ours)
        process.wait()
        return shown.decode().replace("\r\n", "\n")

    def grid_of(self, name, *words):
        """The map as it was read, in typed form."""
        return self.gridpath("convert", name, "-", *words).stdout.splitlines()

    def warnings_of(self, name, *words):
        return self.gridpath("convert", name, "-", "--format", "json", *words).stderr

    def costs_of(self, name, *words):
        """The cost of each cell as it was read; None for a wall."""
        document = json.loads(self.gridpath("convert", name, "-", "--format", "json", *words).stdout)
        digits = [
            [1 if cell == "." else None if cell == "#" else int(cell) for cell in row] for row in document["grid"]
        ]
        return [[digit and cost for digit, cost in zip(*rows)] for rows in zip(digits, document.get("costs", digits))]
