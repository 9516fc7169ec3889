"""The Python package, installed into fresh environments."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import ROOT, tool
from module import ModuleCase
from outside import Outside

USE = """import gridpath
answer = gridpath.load("maps/swamp.txt").route()
answer.save("swamp.png")
print(gridpath.__version__, round(answer.cost, 2))
"""
# What every Linux has, by the manylinux policy.
EVERYWHERE = r"lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+|expat)\.so"


class Install(ModuleCase, Outside):
    def environment(self, source, **variables):
        self.output(sys.executable, "-m", "venv", "fresh")
        self.output("fresh/bin/pip", "install", source, **variables)
        bare = {"PATH": str(self.folder / "fresh/bin")}
        self.assertEqual(self.output("python", "-W", "error", "-c", USE, **bare), "1.2.0 24.31\n")
        self.assertIn('"status":"found"', self.output("gridpath", "maps/swamp.txt", **bare))
        self.assertEqual(len(list(self.folder.glob("fresh/lib/*/site-packages/gridpath/py.typed"))), 1)

    def test_from_git(self):
        self.copy_sources("origin")
        for name in "pyproject.toml", "README.md":
            shutil.copy(ROOT / name, "origin")
        # The wheel's test has the optimised build.
        quickly = {"SKBUILD_CMAKE_BUILD_TYPE": "Debug", "CMAKE_ARGS": "-DCMAKE_CXX_FLAGS_DEBUG=-O0"}
        self.environment(f"git+{self.commit('origin')}", **quickly)

    def test_the_wheel_needs_none_of_our_libraries(self):
        self.environment(self.output(ROOT / "dev", "wheel").strip())
        programs = [path for path in Path("fresh").rglob("*") if re.fullmatch(r"_core\..*so|gridpath", path.name)]
        programs = [path for path in programs if path.is_file() and path.read_bytes().startswith(b"\x7fELF")]
        self.assertEqual(len(programs), 2)
        for program in programs:
            for library in re.findall(r"=> (.*) \(", self.output("ldd", program)):
                if self.folder not in Path(library).resolve().parents:
                    self.assertRegex(library, EVERYWHERE)

    def test_one_error_names_every_missing_package(self):
        hiding = [f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")]
        done = subprocess.run(
            [tool("cmake"), "-S", ROOT, "-B", "built", f"-DCMAKE_FIND_ROOT_PATH={os.getcwd()}", *hiding],
            capture_output=True,
            text=True,
        )
        self.assertNotEqual(done.returncode, 0)
        for package in "apt-get", "libfast-float-dev", "libfmt-dev", "libxxhash-dev", "libpng-dev", "libzstd-dev":
            self.assertEqual(done.stderr.split().count(package), 1, done.stderr)
