"""Files that are easy to misread. In misread/cases.json, `says` is a pattern for standard error, `exit` the status, and
any other key one of the stats."""

import json
import re
import shlex
import shutil

from harness import ROOT, Case


class Misread(Case):
    def test_each_case(self):
        shutil.copytree(ROOT / "tests/misread", self.folder, dirs_exist_ok=True)
        for case in json.loads(self.read("cases.json")):
            with self.subTest(case["run"]):
                done = self.gridpath(*shlex.split(case.pop("run")), "--json", status=case.pop("exit", (0, 1, 2)))
                # The name of a file is no explanation.
                self.assertRegex(re.sub(r"\S+\.[a-z]{2,4}\b", "", done.stderr), "(?i)" + case.pop("says", "^"))
                self.assertEqual({key: json.loads(done.stdout)[key] for key in case}, case)
