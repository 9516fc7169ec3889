"""Building programs against the library, as a project outside this one would."""

import os
import re
import shutil
import subprocess
import unittest

from harness import ROOT, SANITIZED, Case, tool

BUILD_SECONDS = 1200
C_CLIENT = ROOT / "tests/e2e/c_client.c"


def documented(language):
    """The programs in the docs, each with its name and what it says it prints."""
    for page in ROOT / "README.md", ROOT / "docs/library.md":
        for code in re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S):
            yield code, "".join(f"{line}\n" for line in re.findall(r"// prints: (.*)", code))


@unittest.skipIf(SANITIZED, "a sanitized build is not for other projects")
class Outside(Case):
    def output(self, *words, **variables):
        done = subprocess.run(
            words,
            cwd=self.folder,
            env={**os.environ, **variables},
            capture_output=True,
            text=True,
            timeout=BUILD_SECONDS,
        )
        self.assertEqual(done.returncode, 0, f"{words}\n{done.stdout}{done.stderr}")
        return done.stdout

    def build_and_run(self, finding, targets, *options):
        """Builds the docs' programs that need no more than these targets, and the C client, and runs them."""
        programs = {}
        lines = ["cmake_minimum_required(VERSION 3.22)", "project(outside C CXX)", finding]
        for extension in "cpp", "c":
            for code, printed in documented(extension):
                target = "c" if extension == "c" else "io" if "gridpath/io.hpp" in code else "core"
                programs[f"{target}_{len(programs)}"] = extension, code, target, printed
        programs["client"] = "c", C_CLIENT.read_text(), "c", "gridpath 1.2.0: 0 failures\n"
        programs = {name: program for name, program in programs.items() if program[2] in targets}
        self.assertEqual({program[2] for program in programs.values()}, set(targets))
        for name, (extension, code, target, _) in programs.items():
            self.write(f"outside/{name}.{extension}", code)
            lines.append(f"add_executable({name} {name}.{extension})")
            lines.append(f"target_link_libraries({name} gridpath::{target})")
            lines.append(f"target_compile_options({name} PRIVATE -Wall -Wextra -Wpedantic -Werror)")
        self.write("outside/CMakeLists.txt", "\n".join(lines))
        self.output("cmake", "-S", "outside", "-B", "built", *options)
        self.output("cmake", "--build", "built", "--parallel", "2")
        for name, (*_, printed) in programs.items():
            self.assertEqual(self.output(self.folder / "built" / name), printed, name)

    def commit(self, folder):
        """Makes a git repository of a folder, and returns its URL."""
        git = [tool("git"), "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for words in ["init", "-b", "main"], ["add", "."], ["commit", "-m", "sources"]:
            self.output(*git, *words)
        return (self.folder / folder).as_uri()

    def copy_sources(self, folder):
        shutil.copytree(ROOT / "src", self.folder / folder / "src")
        for name in "CMakeLists.txt", "CMakePresets.json":
            shutil.copy(ROOT / name, self.folder / folder)
