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
ARITHMETIC_PREDICATES = ["prime", "square", "cube", "odd", "even"]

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
    ["AB+BA=CC", "-g", "not prime(A) or triangular(A_{7})"],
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
PHRASES = [
    ["not A/B = 2"],
    ["not (A//(B-C) >= 0 or A%(B-C) < 0)", "-b", "6"],
    ["not sqrt(AB-50) > 3; not cube(AB-37)"],
    ["count((A-B)! > 1, B^(A-5) < 1, odd(A/B), (A-B)^(1/3) < 1) = 2"],
    ["not count(square(A), A < B) >= 1"],
    ["not count(A < B, B < C) < 2 or not distinct(AB, C)", "--repeats", "-b", "4"],
    ["A = 1/0 or not B = 0^(-1) and A < B < 4"],
    ["not AB*AB*AB*C = 12345; not N = 1000; N < 1003; N in 990..999999999; C = 1"],
    ["min(A/(B-C), 1/2, C) = max(-A/2, B-C)"],
    ["gcd(A-5, B-5, 12) = lcm(A/2, C-3)"],
    ["gcd(N, M) = 1; N in 88..89; M in 143..144"],
    ["gcd(N, M) = 1; N in 701408733..701408734; M in 1134903169..1134903170"],
    ["not digitsum(AB/2-20) < length(A*B-9)"],
    ["reverse(ABC) < 13 or concat(A, BC, 0) = 100", "--leading-zeros", "--repeats"],
    ["palindrome(ABC)", "--leading-zeros", "--repeats"],
    ["palindrome(ABCABCABCABCA); digitsum(ABCABCABCABC) = 24", "--repeats"],
    ["anagram(AB, C0) or not distinct(AB, C)", "--leading-zeros", "--repeats", "-b", "4"],
    ["pandigital(AB, C*D)", "-b", "5"],
    ["triangular(AB-20)"],
    ["digitsum(N)^3 = N; N in 1..99999"],
    ["Ж*Ж = A+M; Ж in -5..5; M in 7..7"],
    ["ABC_{7} = CBA_{9}", "--repeats"],
    ["palindrome(AB_{16})"],
    ["A+B = 50; palindrome(A) or length(B) = 1", "--digits", "5-45"],
    ["A?+B=?C", "--blanks-unlike-letters", "-b", "6"],
    ["?+?=N; N in 1..3", "--blanks-unlike-letters"],
]
GOALS = [
    ["A+B=C", "--maximize", "count(prime(A), not odd(B/A)) + lcm(A, B)"],
    ["N%7=A; N in -50..500", "--minimize", "reverse(N-9) - digitsum(N)"],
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


def attempt(arguments, data):
    """Returns the export, and what MiniZinc makes of it unless it was refused."""
    exported = export(arguments, data)
    return exported, None if exported.returncode else run_minizinc(exported.stdout, data)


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
            return f"{self.draw.choice(ARITHMETIC_PREDICATES)}({left})"
        relation = self.draw.choice(["=", "=", "!=", "<", "<=", ">", ">="])
        return f"{left} {relation} {self.expression(self.draw.randint(0, 2))}"

    def sum(self):
        """Some totals are the addends again, since a random total seldom has a solution."""
        terms = [self.draw.choice(["", "", "-", "'3' * "]) + self.word((1, 1, 2, 2, 9, 12, 30)) for _ in range(2)]
        total = self.draw.choice([self.word((1, 2, 3, 12)), f"{terms[1]} + {terms[0]} + {self.symbol()} - {self.symbol()}"])
        return f"{terms[0]} + {terms[1]} = {total}"

    def digits(self):
        return self.draw.sample(range(self.base), self.draw.randint(1, min(self.base, 4)))

    def options(self, text):
        draw = self.draw
        options = ["-b", str(self.base)]
        for option, chance in [("--repeats", 0.4), ("--leading-zeros", 0.4), ("--no-lone-zero", 0.15), ("--case-sensitive", 0.5)]:
            options += [option] * (draw.random() < chance)
        if draw.random() < 0.15:
            options += ["--digits", ",".join(map(str, self.digits()))]
        self.letters = [letter for letter in self.letters if letter in re.sub("[a-z]{3,}[(]", "", text)]
        self.blanks_left = 0
        if self.letters and draw.random() < 0.15:
            options += ["-g", f"{draw.choice(self.letters)} {draw.choice(['=', '<', '>'])} {draw.randrange(self.base)}"]
        if self.letters and not self.data and draw.random() < 0.15:
            options += [draw.choice(["--maximize", "--minimize"]), self.expression(2)]
        return options


class RandomPhrase(RandomPuzzle):
    """It goes beyond arithmetic, and is sure to have the feature that its seed picks."""

    LOGIC = ["not", "and", "or"]
    # Each has the least and the most operands that it is given.
    FUNCTIONS = {"min": (2, 3), "max": (2, 3), "gcd": (2, 3), "lcm": (2, 3), "count": (1, 3),
                 "digitsum": (1, 1), "length": (1, 1), "reverse": (1, 1), "concat": (1, 3)}
    PREDICATES = {"triangular": (1, 1), "palindrome": (1, 1), "anagram": (2, 2), "distinct": (1, 3), "pandigital": (1, 3)}
    FEATURES = [*LOGIC, *FUNCTIONS, *PREDICATES, "range", "own base", "large digits", "unlike blanks"]

    def __init__(self, seed):
        draw = self.draw = random.Random(seed)
        feature = self.feature = self.FEATURES[seed % len(self.FEATURES)]
        self.base = draw.choice([3, 4, 5] if feature in ("pandigital", "unlike blanks") else [2, 3, 4, 5, 7, 10, 10, 10, 16])
        self.has_range = feature == "range" or draw.random() < 0.15
        self.letters = "ABC"[: 2 if self.base == 2 or self.base > 7 or self.has_range else 3]
        self.blanks_left = int(self.base < 7)
        self.data = False
        self.stands_alone = feature == "large digits"
        text = self.featured()
        if draw.random() < 0.4:
            text = self.logic(draw.choice(self.LOGIC), text)
        if self.has_range:
            least = draw.choice([-120, -7, -1, 0, 0, 1, 8, 95, 995, 46335])
            text += f"; N in {least}..{least + draw.choice([0, 3, 12, 20])}"
        # A word in a goal is refused if a letter's digit could pass its base.
        self.stands_alone = True
        options = self.options(text)
        if feature == "large digits" and "--digits" not in options:
            options += ["--digits", ",".join(map(str, self.digits()))]
        if feature == "unlike blanks" or draw.random() < 0.2:
            options += ["--blanks-unlike-letters"]
        self.arguments = [*options, "--", text]

    def featured(self):
        draw, feature = self.draw, self.feature
        if feature in self.LOGIC:
            return self.logic(feature, self.condition(1))
        if feature == "pandigital":
            return f"pandigital({', '.join(self.letters[: self.base - 2])}, {self.expression(1)})"
        if feature in self.PREDICATES:
            return self.call(feature, 1)
        if feature == "count":
            return f"{self.call(feature, 1)} {draw.choice(['=', '<', '>='])} 1"
        if feature in self.FUNCTIONS:
            return self.compared(self.call(feature, 1))
        term = {"range": "N", "own base": self.based_word(), "large digits": "A", "unlike blanks": "(A + ?)"}[feature]
        return self.compared(f"{term} {draw.choice(['+', '-', '*', '%'])} {self.expression(1)}")

    def digits(self):
        return self.draw.sample(range(64), 6) if self.feature == "large digits" else super().digits()

    def based_word(self):
        return f"{''.join(self.draw.choices(self.letters, k=self.draw.randint(1, 3)))}_{{{self.draw.choice([2, 3, 7, 10, 12])}}}"

    def word(self, lengths=(1,) * 10 + (2,) * 6 + (3, 3, 5)):
        if self.has_range and self.draw.random() < 0.3:
            return "N"
        if self.stands_alone:
            return self.symbol()
        return self.based_word() if self.draw.random() < 0.04 else super().word(lengths)

    def call(self, name, depth):
        operand = self.condition if name == "count" else self.expression
        count = self.draw.randint(*{**self.FUNCTIONS, **self.PREDICATES}[name])
        return f"{name}({', '.join(operand(self.draw.randint(0, depth)) for _ in range(count))})"

    def expression(self, depth):
        if depth and self.draw.random() < 0.25:
            return self.call(self.draw.choice(list(self.FUNCTIONS)), depth - 1)
        return super().expression(depth)

    def compared(self, left):
        return f"{left} {self.draw.choice(['=', '!=', '<', '<=', '>', '>='])} {self.expression(self.draw.randint(0, 1))}"

    def condition(self, depth):
        kind = self.draw.random()
        if kind < 0.2:
            return self.call(self.draw.choice(list(self.PREDICATES)), depth)
        if kind < 0.4:
            return f"{self.draw.choice(ARITHMETIC_PREDICATES)}({self.expression(depth + 1)})"
        return self.compared(self.expression(depth + 1))

    def logic(self, word, condition):
        return f"not ({condition})" if word == "not" else f"({condition}) {word} {self.condition(0)}"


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
        with ThreadPoolExecutor(2) as pool:
            for arguments, (exported, found) in zip(examples, pool.map(lambda each: attempt(each, data), examples)):
                with self.subTest(arguments):
                    self.assertEqual(exported.returncode, 0, exported.stderr)
                    self.check_solutions(arguments, found)

    def check_right_or_refused(self, puzzles):
        """Returns those that ran, and those of them that have solutions."""
        ran, solvable = [], []
        with ThreadPoolExecutor(2) as pool:
            for puzzle, (exported, found) in zip(puzzles, pool.map(lambda each: attempt(each.arguments, each.data), puzzles)):
                with self.subTest(puzzle.arguments, data=puzzle.data):
                    if found is None:
                        self.assertEqual((exported.returncode, exported.stdout), (REFUSED, ""))
                        self.assertRegex(exported.stderr, "cannot export .*: .|the generic model takes")
                        continue
                    ran.append(puzzle)
                    if self.check_solutions(puzzle.arguments, found):
                        solvable.append(puzzle)
        print(f"{len(puzzles)} random puzzles: {len(ran)} ran, and {len(solvable)} of those have solutions")
        self.assertGreater(len(ran), len(puzzles) * 2 / 3)
        self.assertGreater(len(solvable), len(ran) / 3)
        return ran, solvable

    def test_models(self):
        self.check_examples(SUMS + OTHERS + PHRASES)

    def test_data(self):
        self.check_examples(SUMS, data=True)

    def test_goals(self):
        self.check_examples(GOALS)

    def test_random_puzzles_are_right_or_refused(self):
        ran, solvable = self.check_right_or_refused([RandomPuzzle(seed) for seed in range(400 * SCALE)])
        self.assertTrue(any(puzzle.data for puzzle in ran))
        for sign in ")!", "%", "//", "^0":
            self.assertTrue(any(sign in puzzle.arguments[-1] for puzzle in solvable), sign)

    def test_random_phrases_are_right_or_refused(self):
        each = 15 * SCALE
        ran, solvable = self.check_right_or_refused([RandomPhrase(seed) for seed in range(each * len(RandomPhrase.FEATURES))])
        for feature in RandomPhrase.FEATURES:
            with self.subTest(feature):
                self.assertGreater(sum(puzzle.feature == feature for puzzle in ran), each / 2)
                self.assertGreater(sum(puzzle.feature == feature for puzzle in solvable), each / 5)


if __name__ == "__main__":
    if not shutil.which("minizinc"):
        print("Skipped: minizinc is not installed.")
        sys.exit(SKIPPED)
    unittest.main()
