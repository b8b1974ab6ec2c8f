"""crypta as a process: pipes, terminals, memory, threads, shards and files as people save them."""
import json
import os
import pty
import random
import re
import signal
import subprocess
import tempfile
import time
import unicodedata
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
SANITIZED = "CRYPTA_TEST_SANITIZED" in os.environ  # then the memory is the sanitizer's
WORDS = str(EXAMPLES / "words" / "animals.txt")
HARD = ["-b", "13", "ABCD+EFGH=IJKLM"]
ENDLESS = ["-b", "36", "ABCDEFG+HIJKLMN=OPQRSTUV"]


def crypta(*arguments, data=b"", **environment):
    return subprocess.run(["crypta", *map(str, arguments)], input=data, capture_output=True, check=False,
                          env={**os.environ, **environment})


def start(*arguments, **streams):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.Popen(["crypta", *arguments], **streams)


def random_batch(count):
    draw = random.Random(1)
    word = lambda: "".join(draw.choices("ABCDEFGH", k=draw.randint(3, 4)))
    return "".join(f"{word()}{draw.choice('+++-*$')}{word()}={word()}\n" for _ in range(count)).encode()


def peak_megabytes(command):
    result = subprocess.run(["sh", "-c", command.replace("crypta", "/usr/bin/time -f %M crypta")],
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    return int(result.stderr.split()[-1]) / 1024


def on_terminal(*arguments, typed=b"", **environment):
    ours, theirs = pty.openpty()
    os.write(ours, typed)
    process = subprocess.Popen(["crypta", *arguments], stdin=theirs, stdout=theirs, stderr=theirs,
                               env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment})
    os.close(theirs)
    shown = b""
    try:
        while piece := os.read(ours, 4096):
            shown += piece
    except OSError:  # how Linux ends a terminal's output
        pass
    os.close(ours)
    process.wait()
    return shown


class Streams(unittest.TestCase):
    def test_answers_each_line_before_the_next_comes(self):
        for jobs in "13":
            with start("--count", "-j", jobs) as process:
                for puzzle, count in [(b"TWO+TWO=FOUR\n", b"7"), (b"A+B\r", b"error"), (b"AB\n+A\n--\nBA\n\n", b"0")] * 200:
                    process.stdin.write(puzzle)
                    process.stdin.flush()
                    self.assertEqual(process.stdout.readline().split(b"\t")[0], count)
                process.communicate()

    def test_marks_each_line_before_the_next_comes(self):
        with start("check", "-j", "3") as process:
            for line, verdict in [(b"A+A=B\t1+1=2\n", b"right"), (b"A+B\r", b"error"), (b"\nA+A=B\tA=1,B=3\r\n", b"wrong")] * 100:
                process.stdin.write(line)
                process.stdin.flush()
                self.assertEqual(process.stdout.readline().split(b"\t")[0], verdict)
            process.communicate()

    def test_marks_are_the_same_for_any_threads(self):
        lines = random_batch(20000).replace(b"\n", b"\tA=1,B=2\n")
        alone, shared = (crypta("check", "-j", jobs, data=lines) for jobs in "14")
        self.assertEqual((alone.stdout, alone.stderr), (shared.stdout, shared.stderr))
        verdicts = [line.split(b"\t")[0] for line in alone.stdout.splitlines()]
        self.assertEqual((len(verdicts), set(verdicts)), (20000, {b"partial", b"wrong", b"error"}))

    def test_a_grid_is_joined_only_if_it_has_arrived_or_is_announced(self):
        grid = [b"AB + CD = DC\n", b" -    -    -\n", b" E +  F = CD\n", b" =    =    =\n", b"CG +  E = AB\n"]
        with start("--count") as process:
            def answer(*lines):
                for line in lines:
                    process.stdin.write(line)
                    process.stdin.flush()
                return process.stdout.readline().split(b"\t")[0]
            self.assertEqual(answer(b"".join(grid)), b"2")
            self.assertEqual(answer(b"\n------------\n", *grid), b"2")
            self.assertEqual(answer(b"\n" + grid[0]), crypta("-c", data=grid[0]).stdout.split(b"\t")[0])
            self.assertEqual(answer(grid[1]), b"error")
            self.assertIn(b"grid", process.communicate()[1])

    def test_grids_survive_every_boundary_of_a_read(self):
        grid = b"AB + CD = DC\n -    -    -\n E +  F = CD\n =    =    =\nCG +  E = AB\n\n"
        with tempfile.NamedTemporaryFile() as file:
            file.write(grid * 30000)
            file.flush()
            self.assertEqual(re.findall(rb"(?m)^\w+", crypta("-c", file.name).stdout), [b"2"] * 30000)

    def test_non_blocking_pipes_are_waited_on(self):
        lines = b"TWO+TWO=FOUR\n" * 3000
        for arguments, data in ([], lines), (["generate", "-"], Path(WORDS).read_bytes()), (["check", "A+A=B", "-"], b"A=1,B=2\n"):
            (their_input, our_input), (our_output, their_output) = os.pipe(), os.pipe()
            os.set_blocking(their_input, False)
            os.set_blocking(their_output, False)
            with start(*arguments, stdin=their_input, stdout=their_output) as process:
                os.close(their_input)
                os.close(their_output)
                # The pauses let it meet an empty pipe, and then a full one.
                time.sleep(0.2)
                with open(our_input, "wb") as pipe:
                    pipe.write(data)
                time.sleep(0.2)
                with open(our_output, "rb") as pipe:
                    self.assertTrue(pipe.read() == crypta(*arguments, data=data).stdout)
                self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))

    def test_closed_pipe_is_quiet(self):
        for ignore_signal in ["", "trap '' PIPE;"]:
            result = subprocess.run(["sh", "-c", f"{ignore_signal} crypta {' '.join(ENDLESS)} | head -n 3"], capture_output=True, check=True)
            self.assertEqual((len(result.stdout.splitlines()), result.stderr), (3, b""))

    @unittest.skipUnless(os.path.exists("/dev/full"), "no /dev/full")
    def test_full_disk_is_trouble(self):
        with open("/dev/full", "wb") as full, start("A+B=C", stdout=full) as process:
            self.assertIn(b"cannot write", process.communicate()[1])
            self.assertEqual(process.returncode, 2)

    def test_interrupt_leaves_whole_lines(self):
        # If the tests run as a background job, they inherit an ignored signal.
        with start("generate", "--terms", "2-6", "--repeats", "--repeat-words", "-b", "4", WORDS,
                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            first = process.stdout.read(100)
            process.send_signal(signal.SIGINT)
            lines = (first + process.stdout.read()).split(b"\n")
        self.assertEqual((lines[-1], process.returncode), (b"", -signal.SIGINT))

    def test_timeout_keeps_what_was_found(self):
        result = crypta("--json", "--timeout", "0.02", *ENDLESS, "A+A=A")
        first, second = map(json.loads, result.stdout.splitlines())
        self.assertEqual((first["complete"], first["count"]), (False, len(first["solutions"])))
        self.assertEqual((second["complete"], result.returncode), (True, 3))

    def test_timeout_holds_in_every_stage(self):
        product = "????????*????????=1234567898765431"
        for arguments in [["--show", "ABCD^EFGH", "ABCD<EFGH"], ["--maximize", "(20000+ABC)!", "ABC<DEF"],
                          ["prime(2^216091-A)"], ["explain", product], ["worksheet", product]]:
            with self.subTest(arguments):
                result = subprocess.run(["crypta", *arguments, "--timeout", "0.05"], capture_output=True, check=False,
                                        timeout=10)
                self.assertEqual(result.returncode, 3)

    @unittest.skipIf(SANITIZED or not os.path.exists("/usr/bin/time"), "memory cannot be measured")
    def test_memory_is_constant(self):
        self.assertLess(peak_megabytes("yes SEND+MORE=MONEY | head -n 1000000 | crypta -j 2"), 10)
        self.assertLess(peak_megabytes(f"crypta -j 2 --timeout 1 {' '.join(ENDLESS)} | (sleep 0.5; cat)"), 10)


class Terminal(unittest.TestCase):
    def test_says_what_to_type_and_colours(self):
        shown = on_terminal(typed=b"TWO+TWO=FOUR\n\x04")
        for part in [b"Type a puzzle", b"\x1b[32m7 solutions", b"Unique with"]:
            self.assertIn(part, shown)

    def test_no_color(self):
        self.assertNotIn(b"\x1b", on_terminal("A+A=B", "A+", NO_COLOR="1"))

    def test_an_explanation_shows_the_sum_so_far(self):
        self.assertRegex(on_terminal("explain", "SEND+MORE=MONEY").decode(), r" 9END\s+\+ +108E\s+-+\s+10NEY")
        self.assertNotIn(b"9END", crypta("explain", "SEND+MORE=MONEY").stdout)

    def test_progress(self):
        self.assertIn(b" done", on_terminal("-c", "--timeout", "1", *ENDLESS))
        self.assertEqual(crypta("-c", "--timeout", "0.7", *ENDLESS).stderr, b"")


class Parts(unittest.TestCase):
    WORK = [([], random_batch(3000)), (["--json"], random_batch(3000)), (HARD, b""), (["--json", *HARD], b""),
            (["-c", *HARD], b""), (["-n", "1500", *HARD], b""), (["--maximize", "ABCD*EFGH", *HARD], b""),
            (["generate", "--terms", "2-3", WORDS], b""), (["generate", "-n", "50", "--seed", "7", WORDS], b""),
            (["generate", "-n", "30", "--seed", "2", "--clues", "2", "--difficulty", "1-3", WORDS], b""),
            (["generate", "-n", "40", "--kind", "long-division", "--skeleton"], b""),
            (["--decode", "0123 456", *HARD], b""), (["--json", "--decode", "0123 456", *HARD], b""),
            (["worksheet", "--easiest-first"], random_batch(200)),
            (["--show", "A*M", *HARD], b""), (["-b", "13"], f"A+B=C\n{HARD[-1]}\n{HARD[-1]}\n".encode())]

    def test_output_is_the_same_for_any_threads_and_kernel(self):
        for arguments, data in self.WORK:
            with self.subTest(arguments):
                alone = crypta("-j", 1, *arguments, data=data, CRYPTA_KERNEL="portable")
                self.assertTrue(alone.stdout)
                for jobs in 2, 7:
                    shared = crypta("-j", jobs, *arguments, data=data)
                    self.assertTrue((shared.stdout, shared.stderr) == (alone.stdout, alone.stderr))
                    self.assertEqual(shared.returncode, alone.returncode)

    def test_each_engine_gives_the_same_bytes_on_any_threads(self):
        puzzle = ["-b", 14, "ABCDEF+GHIJKL=MNACEG"]
        listings = []
        for others in "lattice,narrowing", "backtracking,narrowing", "backtracking,lattice":
            for question in ["-c"], ["-n", 1200], []:
                alone = crypta("-j", 1, *question, *puzzle, CRYPTA_PASSES_OFF=others, CRYPTA_KERNEL="portable").stdout
                self.assertTrue(alone == crypta("-j", 3, *question, *puzzle, CRYPTA_PASSES_OFF=others).stdout, others)
            listings.append(alone.splitlines())
        self.assertGreater(len(listings[0]), 1200)
        self.assertEqual(len({tuple(listing) for listing in listings}), 3)
        self.assertEqual(len({tuple(sorted(listing)) for listing in listings}), 1)

    def test_json_and_text_list_the_same(self):
        for base in 10, 13, 36:
            arguments = ["-b", base, "AБ+C?=DБ"]
            text = re.findall(r"(\w)(\w) \+ (\w)(\w) = (\w)\w   ", crypta(*arguments).stdout.decode())
            solutions = json.loads(crypta("--json", *arguments).stdout)["solutions"]
            self.assertGreater(len(solutions), 100)
            self.assertTrue([[s["A"], s["Б"], s["C"], *s["?"], s["D"]] for s in solutions] == [[int(d, 36) for d in row] for row in text])

    def test_shards_hold_every_result_once(self):
        for arguments, data in [(["-c"], random_batch(500)), (HARD, b""), ([], b"TWO+TWO=FOUR\n")]:
            results = lambda *more: [line for line in crypta(*arguments, *more, data=data).stdout.splitlines()
                                     if b"\t" in line or b"   " in line]
            shards = [results("--shard", f"{i}/3") for i in (1, 2, 3)]
            self.assertTrue(all(shards))
            self.assertTrue(sorted(sum(shards, [])) == sorted(results()))


class SavedFiles(unittest.TestCase):
    SAVINGS = {
        "crlf": lambda text: text.replace("\n", "\r\n"),
        "cr": lambda text: text.replace("\n", "\r"),
        "byte-order mark": lambda text: "\ufeff" + text,
        "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
        "trailing spaces": lambda text: text.replace("\n", " \t\n"),
        "decomposed": lambda text: unicodedata.normalize("NFD", text),
        "no final newline": lambda text: text.rstrip("\n"),
        "tabs": lambda text: text.replace("\n" + " " * 8, "\n\t"),
        "indented": lambda text: text.replace("\n", "\n    "),
    }

    def test_examples_survive_saving(self):
        counts = {"sums.txt": [1, 1, 7, 1, 1], "expressions.txt": [1, 1, 1, 1, 1, 3], "drawn.txt": [1, 3, 1, 1, 1, 1]}
        for name, expected in counts.items():
            text = (EXAMPLES / name).read_text(encoding="utf-8")
            clean = crypta("--json", data=text.encode()).stdout.decode()
            self.assertEqual([json.loads(line)["count"] for line in clean.splitlines()], expected)
            for saving, change in self.SAVINGS.items():
                with self.subTest(file=name, saving=saving):
                    printed = crypta("--json", data=change(text).encode(), LC_ALL="C").stdout.decode()
                    self.assertEqual(unicodedata.normalize("NFC", printed), clean)

    def test_other_encodings_are_named(self):
        for encoding in "latin-1", "utf-16", "utf-16-le", "utf-16-be":
            result = crypta(data="ÉTÉ+ÉTÉ=SOIF\n".encode(encoding))
            self.assertEqual((result.returncode, result.stdout), (2, b""))
            self.assertIn(b"not UTF-8", result.stderr)

    def test_an_option_that_is_not_utf8_is_named(self):
        result = crypta("--decode", os.fsdecode(b"1\xff"), "A+A=B")
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b"not UTF-8", result.stderr)

    def test_a_nul_ends_its_file_with_one_error(self):
        for text in "A+A=B\nA+B=C\n", "三羊+羊=羊三\n三+三=羊\n":
            result = crypta("-c", "-", "I+BB=ILL", data=(text * 20000).encode("utf-16"))
            self.assertEqual(re.findall(rb"(?m)^\w+", result.stdout), [b"error", b"1"])
            self.assertIn(b"UTF-16", result.stderr)


class Limits(unittest.TestCase):
    def answer(self, text, *arguments):
        cap = "" if SANITIZED else "ulimit -v 524288;"
        result = subprocess.run(["sh", "-c", f'{cap} exec crypta --json "$@"', "sh", *arguments],
                                input=f"{text}\nA+A=A\n".encode(), capture_output=True, check=False)
        first, second = map(json.loads, result.stdout.splitlines())
        self.assertEqual((second["line"], second["count"]), (text.count("\n") + 2, 1))
        return first

    def check(self, build, limit, name, count, *arguments):
        self.assertEqual(self.answer(build(limit), "-c", *arguments).get("count"), count)
        self.assertIn(name, self.answer(build(limit + 1), "-c", *arguments)["error"]["message"])

    def test_text(self):
        self.check(lambda n: "A+A=A".ljust(n), 4 * 2**20, "4 MiB", 1)
        self.assertIn("4 MiB", self.answer("A" * 9_000_000)["error"]["message"])
        self.assertIn("4 MiB", self.answer("--\n" + "ABCDEFGHIJ\n" * 500_000)["error"]["message"])

    def test_words(self):
        self.check(lambda n: "A+" * (n - 2) + "A=99999", 100_000, "100,000 words", 1)
        self.check(lambda n: "A*" * (n - 2) + "A=B", 100_000, "100,000 words", 2, "--repeats", "--digits", "0-1")
        self.check(lambda n: "A\n" * (n - 1) + "--\n99999\n", 100_000, "100,000 words", 1)

    def test_word_length(self):
        self.check(lambda n: f"{'A' * n}+{'B' * n}={'C' * n}", 10_000, "10,000 symbols", 32)
        self.check(lambda n: f"{'A' * n}*B={'C' * n}", 10_000, "10,000 symbols", 4)

    def test_unknowns(self):
        self.check(lambda n: f"{'?' * n}={'7' * n}", 4096, "4,096 letters and blanks", 1)

    def test_nesting(self):
        self.check(lambda n: f"{'(' * n}A{')' * n}=A", 200, "200 levels", 10)
        self.check(lambda n: f"{'-' * n}A=A", 200, "200 levels", 10)
        self.check(lambda n: f"{'1^' * n}A=A", 200, "200 levels", 1)

    def test_value_digits(self):
        self.check(lambda n: f"10^{n * 11111} // 3 % 3 = A", 9, "100,000 digits", 1)

    def test_shown_values(self):
        arguments = ["--repeats", "--leading-zeros", "-c", "--json", "--show", "ABCDEFG"]
        self.assertEqual(len(json.loads(crypta(*arguments, "ABCDEFG<1000000").stdout)["values"]), 1_000_000)
        self.assertIn(b"1,000,000 distinct", crypta(*arguments, "ABCDEFG<1000001").stdout)


if __name__ == "__main__":
    unittest.main()
