"""The core and the C interface, built with MinGW and run under Wine."""

import re
import subprocess

from harness import tool
from outside import C_CLIENT, Outside, documented

SYSTEM = {"kernel32", "msvcrt"}


class Windows(Outside):
    def test_c_and_cpp_programs(self):
        c, cpp = tool("x86_64-w64-mingw32-gcc-posix"), tool("x86_64-w64-mingw32-g++-posix")
        wine = {"WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        self.addCleanup(subprocess.run, [tool("wineserver"), "--kill"], env=wine)
        self.copy_sources(".")
        self.output("cmake", "--preset", "windows")
        self.output("cmake", "--build", "--preset", "windows", "--parallel", "2")
        imports = self.output("x86_64-w64-mingw32-objdump", "-p", "build-windows/gridpath.dll")
        self.assertLessEqual(set(re.findall(r"DLL Name: (\w+)", imports.replace("KERNEL", "kernel"))), SYSTEM)

        def printed_by(compiler, name, code, *libraries):
            program = f"build-windows/{name}.exe"
            self.output(compiler, self.write(name, code), "-Ibuild-windows/include", "-o", program, *libraries)
            return self.output(tool("wine"), program, **wine)

        dll = "build-windows/gridpath.dll"
        self.assertRegex(printed_by(c, "client.c", C_CLIENT.read_text(), dll), r": 0 failures\n")
        self.assertIn("café.index", self.files())
        for code, printed in documented("c"):
            self.assertEqual(printed_by(c, "example.c", code, dll), printed)
        code, printed = next(documented("cpp"))
        core = ["-std=c++20", "-static", "build-windows/src/libgridpath_core.a"]
        self.assertEqual(printed_by(cpp, "example.cpp", code, *core), printed)
