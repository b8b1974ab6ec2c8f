"""Includes run one way, and only the files that are named for a system go past ISO C."""
import graphlib
import re
import unittest
from pathlib import Path
from posixpath import dirname

SOURCES = Path(__file__).parent.parent / "src"
LAYERS = ["base", "model", "draw", "parse", "layout", "read", "solve/lowering", "solve/lattice", "solve/narrowing",
          "solve/planning", "solve/kernels", "solve/searching", "solve", "mark", "explain", "print", "worksheet", "generate", "cli"]
SHARED_WITH_CLI = {"base/clock.h", "read/pieces.h"}
ISO_HEADERS = {"assert", "ctype", "errno", "float", "inttypes", "limits", "locale", "math", "signal", "stdarg", "stdatomic", "stdckdint",
               "stddef", "stdint", "stdio", "stdlib", "string", "time", "wchar", "wctype"}
FILES = {str(file.relative_to(SOURCES)): file.read_text(encoding="utf-8") for file in SOURCES.rglob("*.[ch]")}


def own_includes(text):
    return re.findall(r'#include "(.*)"', text)


class Layers(unittest.TestCase):
    def test_folders_include_only_earlier_ones(self):
        self.assertEqual({dirname(name) for name in FILES}, set(LAYERS))
        for name, text in FILES.items():
            folder = dirname(name)
            allowed = ["cli"] if folder == "cli" else LAYERS[: LAYERS.index(folder) + 1]
            for included in own_includes(text):
                if folder != "cli" or included not in SHARED_WITH_CLI:
                    self.assertIn(dirname(included), allowed, f"{name} includes {included}")

    def test_headers_form_no_cycle(self):
        order = graphlib.TopologicalSorter({name: own_includes(text) for name, text in FILES.items()})
        self.assertGreaterEqual(len(list(order.static_order())), len(FILES))

    def test_system_headers_are_iso(self):
        for name, text in FILES.items():
            if not name.startswith(("cli/platform_", "base/characters_windows.c", "solve/kernels/kernel_")):
                self.assertLessEqual(set(re.findall(r"#include <(?!crypta/)(.*)\.h>", text)), ISO_HEADERS, name)

    def test_library_neither_prints_nor_exits(self):
        for name, text in FILES.items():
            if not name.startswith("cli/"):
                self.assertNotRegex(text, r"\b(f?printf|f?puts|fwrite|_?[eE]xit|abort|longjmp|getenv|setlocale)\(", name)

    def test_library_names_no_flags_and_the_command_line_has_one_for_each_option(self):
        library = "".join(text for name, text in FILES.items() if not name.startswith("cli/"))
        flags = re.findall(r'^OPTION\([^"]*"([a-z-]+)"', (SOURCES / "cli/options.def").read_text(), re.M)
        self.assertIn("leading-zeros", flags)
        texts = " ".join(re.findall(r'"(?:[^"\\\n]|\\.)*"', library))
        self.assertEqual(re.findall(rf"--(?:{'|'.join(flags)})\b", texts), [])
        named = re.findall(r'option_name\([^"()]*"([^"]*)"\)', library)
        self.assertIn("the blank", named)
        for words in named:
            self.assertRegex(FILES["cli/settings.c"], rf'{{"{words}",\s+"(\w+ )?--')


if __name__ == "__main__":
    unittest.main()
