"""The Windows build under Wine, as `crypta`, against a native build in CRYPTA_REFERENCE. `.ci/run windows` runs it."""
import json
import os
import pty
import re
import select
import subprocess
import tempfile
import termios
import time
import unicodedata
import unittest
from pathlib import Path

REFERENCE = os.environ["CRYPTA_REFERENCE"]
CHARACTERS = [chr(code) for code in range(0xA0, 0x20100) if unicodedata.category(chr(code)) not in ("Cn", "Cs", "Co")]


def run(program, *arguments, data=b"", folder=None):
    result = subprocess.run([program, *arguments], input=data, capture_output=True, check=False, cwd=folder)
    return result.returncode, result.stdout, result.stderr


class Windows(unittest.TestCase):
    def same(self, *arguments, **options):
        result = run("crypta", *arguments, **options)
        self.assertTrue(result == run(REFERENCE, *arguments, **options), result[2])
        return result

    def test_arguments_are_unicode_and_not_patterns(self):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "A+A=BC").touch()
            puzzles = ["TWO×TWO=SQUARE", "АБ+аб=ВГ", "三羊+羊=羊三", "🍎+🍎=🍌", "𠀀+𠀀=𠀁", "Σς+σ=ΑΒ", "A+A=??", '"A + A = B"']
            counts = re.findall(rb"(?m)^\w+", self.same("-c", *puzzles, folder=folder)[1])
            self.assertEqual((len(counts), counts[:2]), (len(puzzles), [b"3", b"23"]))
            self.assertNotIn(b"error", counts)

    def test_file_names_are_unicode(self):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "ребусы 🍎.txt").write_text("\ufeffАБ+АБ=ВГ\r\n", encoding="utf-8")
            (Path(folder) / "папка").mkdir()
            status, printed, errors = self.same("-c", "--json", "ребусы 🍎.txt", "папка", "нет.txt", folder=folder)
        self.assertEqual((status, json.loads(printed)["count"], errors.count(b"cannot read")), (2, 23, 2))

    def test_pipes_carry_every_byte(self):
        printed = self.same("-c", data=b"A+A=B\r\nA\x1a=B\r\nA+A=A\n")[1]
        self.assertEqual(re.findall(rb"(?m)^\w+", printed), [b"4", b"error", b"1"])
        self.assertNotIn(b"\r", printed)

    def test_other_encodings_are_refused(self):
        for data in "ÉT+ÉT=OU".encode("latin-1"), "АБ+АБ=ВГ".encode("cp1251"), "A+A=B".encode("utf-16"), b"\xc1\x81+A=B", b"\xed\xa0\x80+A=B":
            self.assertIn(b"not UTF-8", self.same(data=data)[2])

    def test_each_character_is_read_the_same_or_refused(self):
        # The echo shows how a character was read and folded.
        data = "".join(f"A{character}=5+{character}\n\n" for character in CHARACTERS).encode()
        ours, theirs = ({answer["line"]: answer for answer in map(json.loads, run(program, "-c", "--json", data=data)[1].split(b"\n")[:-1])}
                        for program in ("crypta", REFERENCE))
        differing = [answer for line, answer in ours.items() if answer != theirs[line]]
        self.assertEqual((ours.keys(), len(ours)), (theirs.keys(), len(CHARACTERS)))
        self.assertEqual([answer for answer in differing if "error" not in answer], [])
        self.assertGreater(sum("count" in answer for answer in ours.values()), 45000)
        self.assertIn(b"cannot tell whether U+10400 is a letter", run("crypta", "𐐀+𐐀=A")[2])

    def test_each_letter_is_as_wide_as_elsewhere(self):
        drawn = "".join(f"{character}+5=9\n\n" for character in CHARACTERS).encode()
        ours, theirs = (set(run(program, "--columns", data=drawn)[1].split(b"\n")) for program in ("crypta", REFERENCE))
        self.assertGreater(len(ours), 45000)
        self.assertEqual([line.decode() for line in ours - theirs], [])

    def test_missing_files_are_named(self):
        errors = run("crypta", "*.txt", "C:\\Users\\me\\puzzles")[2]
        self.assertRegex(errors, rb"cannot read \*.txt: .*name each file\n.*cannot read C:.*No such file")

    def test_threads_and_deep_nesting(self):
        deep = f"{'(' * 200}A{')' * 200}=A\n{'1^' * 200}A=A\n" + "TWO*TWO=SQUARE\n" * 20
        self.assertEqual(self.same("-c", "-j", "4", data=deep.encode() * 200)[0], 0)
        self.assertEqual(self.same("-j", "4", "-b", "13", "ABCD+EFGH=IJKLM")[0], 0)

    def test_answers_each_line_before_the_next_comes(self):
        with subprocess.Popen(["crypta", "-c", "-j", "3"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            for _ in range(20):
                process.stdin.write("АБ+АБ=ВГ\n".encode())
                process.stdin.flush()
                self.assertEqual(process.stdout.readline().split(b"\t")[0], b"23")
            process.communicate()

    def test_closed_pipe_is_quiet(self):
        status, printed, errors = run("sh", "-c", "crypta -b 36 ABCDEFG+HIJKLMN=OPQRSTUV | head -n 3")
        self.assertEqual((status, printed.count(b"\n"), errors), (0, 3, b""))

    def test_console_reads_and_writes_unicode(self):
        child, terminal = pty.fork()
        if not child:
            os.execvpe("crypta", ["crypta", "-c"], {**os.environ, "NO_COLOR": "1"})
        with open(terminal, "r+b", buffering=0) as screen:
            for typed, awaited in ("", "Ctrl-Dends"), ("аб+аб=вг\r", "23АБ+АБ=ВГ"):
                # Wine takes over the terminal's keys only when the first read begins.
                while typed and termios.tcgetattr(screen)[3] & termios.ICANON:
                    time.sleep(0.01)
                screen.write(typed.encode())
                shown = b""
                while awaited.encode() not in re.sub(rb"\x1b\[[0-9;?]*\w|\s", b"", shown):
                    self.assertTrue(select.select([screen], [], [], 60)[0], shown)
                    shown += screen.read(4096)
            screen.write(b"\x04")
            self.assertEqual(os.waitpid(child, 0)[1], 0)


if __name__ == "__main__":
    unittest.main()
