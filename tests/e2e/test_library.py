"""The library, from a project outside this one."""

import re

from harness import BINARY, tool
from outside import Outside


class Library(Outside):
    def test_find_package(self):
        self.output("cmake", "--install", BINARY.parent, "--prefix", "usr")
        finding = "find_package(gridpath 1.0 REQUIRED COMPONENTS io)"
        self.build_and_run(finding, ["core", "io", "c"], f"-DCMAKE_PREFIX_PATH={self.folder / 'usr'}")
        for header in (self.folder / "usr/include").rglob("*.h*"):
            for included in re.findall(r'#include [<"](.*)[>"]', header.read_text()):
                self.assertRegex(included, r"^(gridpath/\w+\.hpp|\w+|std\w+\.h)$", header.name)

    def test_fetch_content_needs_only_the_core(self):
        self.copy_sources("origin")
        finding = f"""include(FetchContent)
FetchContent_Declare(gridpath GIT_REPOSITORY {self.commit("origin")} GIT_TAG main)
FetchContent_MakeAvailable(gridpath)"""
        self.build_and_run(finding, ["core", "c"], "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0")
        self.assertNotRegex(self.read("built/CMakeCache.txt"), r"(?i)png|yaml|pugi|zstd|freetype|CLI11|gtest|libfmt")

    def test_the_shared_library_shows_only_the_c_interface(self):
        library = BINARY.parent / "libgridpath.so"
        names = [line.split()[-1] for line in self.output(tool("nm"), "-D", "--defined-only", library).splitlines()]
        wanted = "advance ask begin delete end field free matrix new prepare result route set step version".split()
        self.assertEqual(names, [f"gridpath_{name}" for name in wanted])
        needed = re.findall(r"NEEDED +lib([a-z+_]+)", self.output(tool("objdump"), "-p", library))
        self.assertLessEqual(set(needed), {"c", "m", "stdc++", "gcc_s", "pthread"})
