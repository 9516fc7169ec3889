"""The commands that the docs and the help show are run, and print what the docs say."""

import os
import re
import subprocess
import unittest

from harness import BINARY, HANG_SECONDS, ROOT, Case, tool

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TIMES = re.compile(r'[\d.]+ (us|ms|s)\b|±\d+%|[\d.]+x$|_us": ?[\d.e+-]+', re.M)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


def examples(block):
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


def masked(text):
    # A search that was slow enough to be timed just once has a dash for its noise.
    return re.sub(r" +", " ", TIMES.sub("TIME", text)).replace("TIME - TIME", "TIME TIME TIME")


class Docs(Case):
    def shell(self, script):
        environment = {**os.environ, "PATH": f"{BINARY.parent}:{os.environ['PATH']}", "HOME": str(self.folder)}
        return subprocess.run(
            ["bash", "-c", script],
            cwd=self.folder,
            env=environment,
            text=True,
            timeout=HANG_SECONDS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def transcript(self, page):
        """Each command of a page, with what the page shows and what it really printed."""
        (self.folder / "docs").symlink_to(ROOT / "docs")
        for script in blocks(page, "python"):
            self.write(script.split()[1], script)
        variables = ""
        for command, shown in (one for block in blocks(page, "console") for one in examples(block)):
            if re.fullmatch(r"cat \S+", command) and not (self.folder / command[4:]).exists():
                self.write(command[4:], shown)
            yield command, shown, self.shell(variables + command).stdout
            variables += f"{command}; " if re.match(r"\w+=", command) else ""

    def test_pages(self):
        tool("jq"), tool("parallel"), tool("gdal_contour")
        for page in PAGES:
            self.setUp()
            for command, shown, printed in self.transcript(page):
                with self.subTest(page=page.name, command=command):
                    pattern = ".*".join(map(re.escape, re.split(r"^\.\.\.\n", masked(shown), flags=re.M)))
                    self.assertTrue(re.fullmatch(pattern, masked(printed), re.S), f"it printed:\n{printed}")

    def test_examples_in_the_help(self):
        tool("jq")
        commands = re.findall(r"^\.SS \\&gridpath (\w+)", self.gridpath("manual").stdout, re.M)
        self.assertIn("solve", commands)
        for command in commands:
            for example in self.gridpath(command, "--help").stdout.split("Usage:")[0].splitlines()[2:]:
                done = self.shell(f"set -o pipefail; {example}")
                self.assertEqual(done.returncode, 0, f"{example}\n{done.stdout}")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https://)([^)#]+)#?([^)]*)\)", page.read_text()):
                target = page.parent / path
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text().lower().replace(",", ""), re.M)
                    self.assertIn(anchor, [heading.replace(" ", "-") for heading in headings])


@unittest.skipUnless(os.environ.get("GRIDPATH_FROM_SCRATCH"), "GRIDPATH_FROM_SCRATCH is not set")
class FromScratch(Case):
    def test_building_and_installing_in_a_fresh_clone(self):
        tool("micromamba")
        clone = self.folder / "clone"
        subprocess.run(["git", "clone", "--quiet", ROOT.as_uri(), clone], check=True)
        sudo = "" if os.geteuid() == 0 else "sudo "
        self.addCleanup(subprocess.run, f"{sudo}apt-get remove --yes gridpath", shell=True)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GRIDPATH")}
        run_by_ci = (ROOT / ".ci" / "run").read_text().splitlines()
        for block in (block for page in PAGES for block in blocks(page, "sh")):
            for command in block.replace("\\\n", "").splitlines():
                if command in run_by_ci:
                    continue
                command = command.replace("sudo ", sudo).replace("./dev bench", "./dev bench --quick")
                with self.subTest(command):
                    subprocess.run(command, shell=True, check=True, cwd=clone, env={**environment, "HOME": self.folder})
