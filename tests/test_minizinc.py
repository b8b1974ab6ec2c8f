"""Real MiniZinc, with Gecode, finds crypta's solutions in the exported models."""
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SKIPPED = 77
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
    ["A<B<=C != 3; C<5"],
    ["  AB\nx CD\n----\n  AB\n EF\n----\n EGB"],
]


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def crypta_solutions(arguments):
    solutions = json.loads(run("crypta", "--json", *arguments).stdout)["solutions"]
    return sorted(
        sorted([f"?={d}" for d in s.pop("?", [])] + [f"{name}={d}" for name, d in s.items()])
        for s in solutions
    )


class Export(unittest.TestCase):
    def minizinc_solutions(self, arguments, data=False):
        exported = run("crypta", "export", *(["--data"] if data else []), *arguments)
        self.assertEqual(exported.returncode, 0, exported.stderr)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / ("puzzle.dzn" if data else "puzzle.mzn")
            file.write_text(exported.stdout, encoding="utf-8")
            found = run("minizinc", "--solver", "gecode", "-a", *([GENERIC_MODEL] if data else []), file)
        self.assertEqual(found.returncode, 0, found.stderr)
        return [sorted(line.split()) for line in found.stdout.splitlines() if line[0] not in "-=%"]

    def test_models(self):
        for arguments in SUMS + OTHERS:
            with self.subTest(arguments):
                self.assertEqual(sorted(self.minizinc_solutions(arguments)), crypta_solutions(arguments))

    def test_data(self):
        for arguments in SUMS:
            with self.subTest(arguments):
                self.assertEqual(sorted(self.minizinc_solutions(arguments, data=True)), crypta_solutions(arguments))

    def test_goal(self):
        arguments = ["SEND+MOST=MONEY", "--maximize", "MONEY"]
        self.assertIn(self.minizinc_solutions(arguments)[-1], crypta_solutions(arguments))


if __name__ == "__main__":
    if not shutil.which("minizinc"):
        print("Skipped: minizinc is not installed.")
        sys.exit(SKIPPED)
    unittest.main()
