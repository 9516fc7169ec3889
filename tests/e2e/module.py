"""What the tests of the Python module share. Importing this makes the module of the build under test importable."""

import contextlib
import os
import subprocess
import sys
import unittest
import warnings

import numpy as np

from harness import BINARY, HANG_SECONDS, SANITIZED, Case

PACKAGES = BINARY.parent / "python"
IS_BUILT = any(PACKAGES.glob("gridpath/_core.*so"))
if IS_BUILT:
    sys.path.insert(0, str(PACKAGES))
    import gridpath
else:
    gridpath = None


def scattered(seed, rows, cols, costs=None, walls=0.2):
    """Costs drawn from a list, or real ones, with 0 for a wall."""
    chance = np.random.default_rng(seed)
    cells = chance.uniform(0.3, 9, (rows, cols)) if costs is None else chance.choice(costs, (rows, cols))
    return np.where(chance.random((rows, cols)) < walls, 0, cells)


def open_cells(costs, seed, count):
    return np.random.default_rng(seed).choice(np.argwhere(costs > 0), count)


@unittest.skipUnless(
    IS_BUILT or (os.environ.get("GRIDPATH_REQUIRE_TOOLS") and not SANITIZED), "this build has no Python module"
)
class ModuleCase(Case):
    """It runs in its scratch folder, and a warning that it does not expect fails it."""

    def setUp(self):
        super().setUp()
        self.assertTrue(IS_BUILT)
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("error", gridpath.PathWarning)
        stack.callback(os.chdir, os.getcwd())
        os.chdir(self.folder)

    @contextlib.contextmanager
    def raises(self, code, *phrases):
        """A ValueError with a cause and a remedy, and none of the command's flags."""
        with self.assertRaises(ValueError) as caught:
            yield
        text = str(caught.exception)
        self.assertEqual(caught.exception.code, code, text)
        self.assertRegex(text, r"\A[^\n]+; [^\n]+\Z")
        self.assertNotRegex(text, r"--[a-z]")
        for phrase in phrases:
            self.assertIn(phrase, text)

    def python(self, script):
        """What a script prints in an interpreter of its own."""
        done = subprocess.run(
            [sys.executable, "-B", self.write("script.py", script)],
            env={**os.environ, "PYTHONPATH": str(PACKAGES)},
            capture_output=True,
            text=True,
            timeout=HANG_SECONDS,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stdout)
        return done.stdout
