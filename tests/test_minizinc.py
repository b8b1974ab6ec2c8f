"""Real MiniZinc, with Gecode, finds crypta's solutions in the exported models."""
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SKIPPED = 77
REFUSED = 2
SCALE = int(os.environ.get("CRYPTA_TEST_SCALE", "1"))
GENERIC_MODEL = Path(__file__).parent.parent / "examples" / "sum.mzn"

SUMS = [
    ["SEND+MORE=MONEY"],
    ["TWO+TWO=FOUR", "-g", "O<7"],
    ["MONEY-MORE=SEND", "--leading-zeros"],
    ["ABABABABABABAB+BABABABABABABA=CCCCCCCCCCCCCC"],
    ["2*ABCABCABCABC=-(-DEFDEFDEFDEF)", "-b", "8"],
    ["A?+1B=C?", "--digits", "1,2,3,5"],
    ["УДАР+УДАР=ДРАКА"],
    ["AB+BA=CC", "--repeats", "-b", "5"],
    ["0A+B=C"],
    ["0" * 23 + "A+B=C"],
    ["0" * 23 + "A+B=C", "--leading-zeros"],
    ["A" * 23 + "B+C=D", "--leading-zeros"],
    ["A" * 23 + "B+B=A", "--leading-zeros", "--repeats", "--digits", "0"],
    ["AB+B=AB", "--repeats", "--digits", "0"],
    ["ia+b=rd", "--case-sensitive", "-b", "6"],
    ["12+3=21", "--digits-are-letters"],
]
OTHERS = [
    ["TWO*TWO=SQUARE"],
    ["A/B+C/D=1/2"],
    ["A/(B-C)<-3; D=A-1"],
    ["(A-B)//C=-2; (A-B)%C=1"],
    ["AB//C=D; AB%C=7"],
    ["A^B=CD"],
    ["HE^2=SHE"],
    ["A^-2=1/BC; D^0=1; D<2"],
    ["C+O+O=L!"],
    ["sqrt(ABC)=DE; odd(C)"],
    ["ABC^(1/3)=D"],
    ["prime(AB); square(BA); even(A)"],
    ["cube(A-BC)"],
    ["abs(A-BC)=DE; abs(A/(B-C))=2"],
    ["A<B<=C != 3; C<5"],
    ["  AB\nx CD\n----\n  AB\n EF\n----\n EGB"],
    ["(A%B)^0=C"],
    ["0*(A//B)+0*sqrt(A)+0*(C-B)! = 0"],
    ["A! * B = CD"],
    ["(A % BBBBB) * CCCCC = BBBBB"],
    ["0" * 23 + "A*B=C", "--leading-zeros"],
    ["(9999999A-99999990)*1000=B000", "--repeats"],
    ["2147483640-A>B-2147483640"],
    ["A^(B-C)=1/D", "-b", "8"],
    ["(-1)^AB=C-2; A<3"],
    ["AB^(-2/4)=1/C"],
    ["(A/B)%(C/2)=1/3; odd(A/2+1/2)"],
    ["A^(1/0)=B"],
    ["(C-B)^(-A) != 0"],
    ["AB*AB*AB*C != 12345"],
    ["C // (AB*AB*AB*C-12345) < 0"],
    ["C % (AB*AB*AB*C-12345) < 0"],
]
GOALS = [
    ["SEND+MOST=MONEY", "--maximize", "MONEY"],
    ["A+B=C", "--minimize", "0*(A//B)+B"],
    ["A+B=C", "--maximize", "A! * B"],
    ["A+B=C", "--maximize", "2147483637+C"],
    ["A+B=C", "--maximize", "1"],
]


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def crypta_solutions(arguments):
    answer = json.loads(run("crypta", "--json", *arguments).stdout)
    return sorted((s.pop("?", []), sorted(s.items())) for s in answer["solutions"])


def read_solution(line):
    pairs = [(name, int(digit)) for name, digit in (field.split("=") for field in line.split())]
    return [digit for name, digit in pairs if name == "?"], sorted(pair for pair in pairs if pair[0] != "?")


def export(arguments, data):
    return run("crypta", "export", *(["--data"] if data else []), *arguments)


def run_minizinc(text, data):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / ("puzzle.dzn" if data else "puzzle.mzn")
        file.write_text(text, encoding="utf-8")
        # A model that MiniZinc flattens to gigabytes must fail before it fills the disk.
        limited = ["sh", "-c", 'ulimit -f 50000; exec "$@"', "sh"]
        return run(*limited, "minizinc", "--solver", "gecode", "-a", *([GENERIC_MODEL] if data else []), file)


class RandomPuzzle:
    """It has so few unknowns that every solution can be listed."""

    def __init__(self, seed):
        draw = self.draw = random.Random(seed)
        self.base = draw.choice([2, 3, 5, 7, 10, 10, 10, 10, 16, 36, 64])
        names = draw.choice(["ABC", "ABC", "abi", "dnr", "ÄЖ🍎"])
        self.letters = names[: 2 if self.base == 2 or self.base > 10 else 3]
        self.blanks_left = int(self.base < 10)
        self.data = draw.random() < 0.1
        statements = [self.sum() if self.data or draw.random() < 0.1 else self.statement()]
        if not self.data and draw.random() < 0.2:
            statements.append(self.statement())
        text = "; ".join(statements)
        self.arguments = [*self.options(text), "--", text]

    def symbol(self):
        if self.blanks_left and self.draw.random() < 0.05:
            self.blanks_left -= 1
            return "?"
        return self.draw.choice(self.letters) if self.draw.random() < 0.85 else str(self.draw.randrange(min(self.base, 10)))

    def word(self, lengths=(1,) * 12 + (2, 2, 2, 3, 5, 9)):
        if self.draw.random() < 0.15:
            return f"'{self.draw.choice([0, 1, 1, 2, 2, 3, 7, 12, 46341, 2147483646])}'"
        zeros = "0" * self.draw.choice([0] * 40 + [1, 23])
        return zeros + "".join(self.symbol() for _ in range(self.draw.choice(lengths)))

    def exponent(self):
        fixed = ["0", "0", "0", "1", "'2'", "'3'", "(-1)", "(-'2')", "(1/'2')", "('2'/'3')", "(-1/'2')"]
        return self.draw.choice([*fixed, *self.letters, f"(-{self.letters[0]})", f"({self.expression(1)})"])

    def expression(self, depth):
        if not depth or self.draw.random() < 0.15:
            return self.word()
        kind = self.draw.choice(["+", "-", "-", "*", "*", "/", "//", "%", "^", "^", "!", "sqrt", "abs", "minus"])
        operand = self.expression(depth - 1)
        if kind == "^":
            return f"({operand})^{self.exponent()}"
        unary = {"!": f"(({operand})!)", "sqrt": f"sqrt({operand})", "abs": f"abs({operand})", "minus": f"(-{operand})"}
        return unary.get(kind) or f"({operand} {kind} {self.expression(depth - 1)})"

    def statement(self):
        left = self.expression(self.draw.randint(1, 3))
        if self.draw.random() < 0.2:
            return f"{self.draw.choice(['prime', 'square', 'cube', 'odd', 'even'])}({left})"
        relation = self.draw.choice(["=", "=", "!=", "<", "<=", ">", ">="])
        return f"{left} {relation} {self.expression(self.draw.randint(0, 2))}"

    def sum(self):
        """Some totals are the addends again, since a random total seldom has a solution."""
        terms = [self.draw.choice(["", "", "-", "'3' * "]) + self.word((1, 1, 2, 2, 9, 12, 30)) for _ in range(2)]
        total = self.draw.choice([self.word((1, 2, 3, 12)), f"{terms[1]} + {terms[0]} + {self.symbol()} - {self.symbol()}"])
        return f"{terms[0]} + {terms[1]} = {total}"

    def options(self, text):
        draw = self.draw
        options = ["-b", str(self.base)]
        for option, chance in [("--repeats", 0.4), ("--leading-zeros", 0.4), ("--no-lone-zero", 0.15), ("--case-sensitive", 0.5)]:
            options += [option] * (draw.random() < chance)
        if draw.random() < 0.15:
            options += ["--digits", ",".join(map(str, draw.sample(range(self.base), draw.randint(1, min(self.base, 4)))))]
        self.letters = [letter for letter in self.letters if letter in re.sub("[a-z]{3,}[(]", "", text)]
        self.blanks_left = 0
        if self.letters and draw.random() < 0.15:
            options += ["-g", f"{draw.choice(self.letters)} {draw.choice(['=', '<', '>'])} {draw.randrange(self.base)}"]
        if self.letters and not self.data and draw.random() < 0.15:
            options += [draw.choice(["--maximize", "--minimize"]), self.expression(2)]
        return options


class Export(unittest.TestCase):
    def check_solutions(self, arguments, found):
        """Returns how many solutions there are."""
        self.assertEqual(found.returncode, 0, found.stderr)
        self.assertRegex(found.stdout, "(?m)^(==========|=====UNSATISFIABLE=====)$", found.stderr)
        solutions = [read_solution(line) for line in re.findall("(?m)^(.*)\n-{10}$", found.stdout)]
        expected = crypta_solutions(arguments)
        if expected and {"--maximize", "--minimize"} & set(arguments):
            # MiniZinc prints better and better solutions, and stops at one of the best.
            self.assertTrue(solutions and solutions[-1] in expected, solutions[-1:])
        else:
            self.assertTrue(sorted(solutions) == expected, f"{len(solutions)} solutions, for {len(expected)}")
        return len(expected)

    def check_examples(self, examples, data=False):
        for arguments in examples:
            with self.subTest(arguments):
                exported = export(arguments, data)
                self.assertEqual(exported.returncode, 0, exported.stderr)
                self.check_solutions(arguments, run_minizinc(exported.stdout, data))

    def test_models(self):
        self.check_examples(SUMS + OTHERS)

    def test_data(self):
        self.check_examples(SUMS, data=True)

    def test_goals(self):
        self.check_examples(GOALS)

    def test_random_puzzles_are_right_or_refused(self):
        def attempt(puzzle):
            exported = export(puzzle.arguments, puzzle.data)
            return exported, None if exported.returncode else run_minizinc(exported.stdout, puzzle.data)

        puzzles = [RandomPuzzle(seed) for seed in range(400 * SCALE)]
        ran, solvable = [], []
        with ThreadPoolExecutor(2) as pool:
            for puzzle, (exported, found) in zip(puzzles, pool.map(attempt, puzzles)):
                with self.subTest(puzzle.arguments, data=puzzle.data):
                    if found is None:
                        self.assertEqual((exported.returncode, exported.stdout), (REFUSED, ""))
                        self.assertRegex(exported.stderr, "cannot export .*: .|the generic model takes")
                        continue
                    ran.append(puzzle)
                    if self.check_solutions(puzzle.arguments, found):
                        solvable.append(puzzle.arguments[-1])
        print(f"{len(puzzles)} random puzzles: {len(ran)} ran, and {len(solvable)} of those have solutions")
        self.assertGreater(len(ran), len(puzzles) * 2 / 3)
        self.assertGreater(len(solvable), len(ran) / 3)
        self.assertTrue(any(puzzle.data for puzzle in ran))
        for sign in ")!", "%", "//", "^0":
            self.assertTrue(any(sign in text for text in solvable), sign)


if __name__ == "__main__":
    if not shutil.which("minizinc"):
        print("Skipped: minizinc is not installed.")
        sys.exit(SKIPPED)
    unittest.main()
