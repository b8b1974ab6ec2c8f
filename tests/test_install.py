"""What `cmake --install` gives: programs link to it, and its pages know every option."""
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOLUTION = "S=9 E=5 N=6 D=7 M=1 O=0 R=8 Y=2\n1 in all\n"
COMMANDS = ["", "generate", "encode", "spell", "explain", "check", "worksheet", "export"]
SKIPPED = 77


def run(*command, **environment):
    return subprocess.run(command, env={**os.environ, **environment}, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = tempfile.TemporaryDirectory()
        cls.prefix = Path(cls.folder.name)
        run("cmake", "--install", os.environ["CRYPTA_BUILD"], "--prefix", cls.prefix)
        cls.libraries = next(cls.prefix.glob("lib*/**/libcrypta.a")).parent

    @classmethod
    def tearDownClass(cls):
        cls.folder.cleanup()

    def options_of(self, command):
        return set(re.findall(r"^  (?:-., |    )(--[a-z-]+)", run(self.prefix / "bin/crypta", *command.split(), "--help"), re.M))

    def test_exports_only_the_api(self):
        headers = "".join(file.read_text() for file in self.prefix.glob("include/crypta/*.h"))
        declared = set(re.findall(r"^CRYPTA_API [^(]*?(crypta_\w+)\(", headers, re.M))
        for flag, library in ("--dynamic", "libcrypta.so"), ("--extern-only", "libcrypta.a"):
            listed = run("nm", flag, "--defined-only", self.libraries / library)
            self.assertEqual(set(re.findall(r"^\w+ \w (\S+)", listed, re.M)), declared)

    def test_find_package(self):
        build = self.prefix / "consumer"
        run("cmake", "-S", ROOT / "tests/consumer", "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", build)
        self.assertEqual(run(build / "with_static") + run(build / "with_shared"), SOLUTION * 2)

    @unittest.skipUnless(shutil.which("pkg-config"), "no pkg-config")
    def test_pkg_config_and_the_manual_s_program(self):
        flags = run("pkg-config", "--cflags", "--libs", "crypta", PKG_CONFIG_PATH=str(self.libraries / "pkgconfig")).split()
        source, printed = re.search(r"```c\n(.*?)```.*?```text\n(.*?)```", (ROOT / "docs/library.md").read_text(encoding="utf-8"), re.S).groups()
        (self.prefix / "main.c").write_text(source)
        run("cc", "-std=c11", "-Wall", "-Werror", self.prefix / "main.c", "-o", self.prefix / "main", *flags)
        self.assertEqual(run(self.prefix / "main", LD_LIBRARY_PATH=str(self.libraries)), printed)

    def test_pages_have_every_option(self):
        options = set().union(*map(self.options_of, COMMANDS))
        self.assertGreater(len(options), 35)
        page = (self.prefix / "share/man/man1/crypta.1").read_text().replace("\\-", "-")
        self.assertEqual(set(re.findall(r"\\fB(--[a-z-]+)", page)), options)
        self.assertIn(r"\fB-n\fR, \fB--limit\fR N", page)
        self.assertIn("-l base -d 'the base, from 2 to 64; default 10' -s b -x", (self.prefix / "share/fish/vendor_completions.d/crypta.fish").read_text())
        manual = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("docs/*.md"))
        self.assertLessEqual(options, set(re.findall(r"--[a-z-]+", manual)))

    def check_completions(self, shell, file, script):
        if not shutil.which(shell):
            self.skipTest(f"no {shell}")
        for command in COMMANDS:
            offered = run(shell, "-c", script.format(file=self.prefix / "share" / file, command=command))
            self.assertEqual(set(re.findall(r"^\*?(--[a-z-]+)", offered, re.M)), self.options_of(command))

    def test_bash_completions(self):
        self.check_completions("bash", "bash-completion/completions/crypta",
                               "source {file}; COMP_WORDS=(crypta {command} --); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1));"
                               "_crypta; printf '%s\\n' ${{COMPREPLY[@]}}")

    def test_zsh_completions(self):
        self.check_completions("zsh", "zsh/site-functions/_crypta",
                               "_arguments() {{ print -rl -- $@ }}; words=(crypta {command} --); source {file}")

    def completed(self, shell, setup, typed):
        """What a real shell runs after the text is typed with a Tab."""
        if not shutil.which(shell[0]):
            self.skipTest(f"no {shell[0]}")
        ours, theirs = pty.openpty()
        with subprocess.Popen(shell, stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.prefix, start_new_session=True,
                              env={**os.environ, "TERM": "xterm", "HOME": str(self.prefix)}) as process:
            def send(text, awaited):
                os.write(ours, text.encode())
                shown = ""
                while not (found := re.search(awaited, shown)):
                    self.assertTrue(select.select([ours], [], [], 60)[0], shown)
                    shown += os.read(ours, 4096).decode(errors="replace")
                return found
            try:
                send(f'{setup}; crypta() {{ echo "<$*>"; }}; PS1=$((6 * 7))ready\n', "42ready")
                return send(f"crypta {typed}\t\n", r"<(.*)>")[1]
            finally:
                process.kill()
                os.close(ours)
                os.close(theirs)

    def test_values_complete_after_a_space_or_an_equals_sign(self):
        bash = f"source {self.prefix}/share/bash-completion/completions/crypta"
        zsh = f"fpath=({self.prefix}/share/zsh/site-functions $fpath); autoload compinit; compinit -uD"
        for shell, setup in (["bash", "--norc"], bash), (["bash", "--norc"], f"{bash}; COMP_WORDBREAKS=' '"), (["zsh", "-f"], zsh):
            for typed, rest in ("generate --kind=su", "m"), ("generate --kind sq", "uare-root"), ("generate --theme=hal", "loween"):
                with self.subTest(setup=setup, typed=typed):
                    self.assertEqual(self.completed(shell, setup, typed), typed + rest)

    @unittest.skipUnless(shutil.which("mandoc"), "no mandoc")
    def test_manual_page_is_well_formed(self):
        self.assertEqual(run("mandoc", "-T", "lint", self.prefix / "share/man/man1/crypta.1"), "")

    def test_fish_completions(self):
        self.check_completions("fish", "fish/vendor_completions.d/crypta.fish", "source {file}; complete -C 'crypta {command} --'")


if __name__ == "__main__":
    if "CRYPTA_TEST_SANITIZED" in os.environ:
        print("Skipped: plain programs cannot link to an instrumented library.")
        sys.exit(SKIPPED)
    unittest.main()
