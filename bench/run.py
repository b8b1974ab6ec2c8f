#!/usr/bin/env python3
"""crypta's benchmark. It prints Markdown tables, and checks its counts against the baseline's.

usage: bench/run.py [--build DIR] [--seed N] [SECTION ...]

It needs a build with the tests on, Debian's wamerican and time, and for one section minizinc.
The section `hard` also times CP-SAT, if this Python has OR-Tools.
"""
import argparse
import json
import math
import os
import random
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Optional

import cp_sat
from phrases import PAIRS, Pair
from workloads import DICTIONARY, Workloads

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5
PATIENCE = 5
MOST_DRAWS = 50


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def table(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def duration(seconds: float) -> str:
    size, unit = next((s, u) for s, u in [(1, "s"), (1e-3, "ms"), (0.0, "µs")] if seconds >= s)
    return f"{seconds / (size or 1e-6):.3g} {unit}"


def output(command: str) -> str:
    return subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", check=False).stdout


def measure(command: str) -> Cost:
    started = time.perf_counter()
    result = subprocess.run(["/usr/bin/time", "-f", "%M", "sh", "-c", command], stdout=subprocess.DEVNULL,
                            stderr=subprocess.PIPE, encoding="utf-8", check=False)
    seconds = time.perf_counter() - started
    if result.returncode not in (0, 1, 123):  # xargs has its own status for a 1
        sys.exit(f"{command} failed: {result.stderr[:500]}")
    return Cost(seconds, int(result.stderr.split()[-1]) / 1024)


def race(*commands: str, rounds: int = ROUNDS) -> list[Cost]:
    """Each command's best of several rounds. They take turns, so that they share the noise."""
    return [min(costs) for costs in zip(*([measure(command) for command in commands] for _ in range(rounds)))]


def launch_time(command: list[str]) -> float:
    started = time.perf_counter()
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    os.waitpid(os.posix_spawn(command[0], command, os.environ, file_actions=silence), 0)
    return time.perf_counter() - started


class Bench:
    def __init__(self, build: Path, seed: int) -> None:
        self.build = build
        self.seed = seed
        self.make = Workloads(seed)
        self.files = 0

    def save(self, lines: Iterable[str]) -> str:
        self.files += 1
        Path(f"input{self.files}").write_text("\n".join(lines) + "\n", encoding="utf-8")
        return f"input{self.files}"

    def kernels(self) -> None:
        names = [name for name in ("portable", "avx2", "avx512", "neon") if output(f"CRYPTA_KERNEL={name} crypta -c A=A")]
        table("Counting, one thread", "baseline, a puzzle", *names)
        for label, base, puzzles in [("2 to 4 addends", 10, self.make.short_sums(40000)), ("20 addends", 10, self.make.long_sums(8000)),
                                     ("base 16, 15 or 16 letters", 16, self.make.hex_sums(10)), ("products", 10, self.make.products(1500))]:
            file = self.save(puzzles)
            commands = [f"baseline {base} < {file}", *(f"CRYPTA_KERNEL={name} crypta -j 1 -c -b {base} {file}" for name in names)]
            if len({output(f"{command} | cut -f 1") for command in commands}) > 1:
                sys.exit(f"the counts differ on {label}")
            plain, *ours = race(*commands, rounds=3)
            row(label, duration(plain.seconds / len(puzzles)), *(f"{plain.seconds / cost.seconds:.1f}×" for cost in ours))

    def against_cp_sat(self, label: str, base: int, puzzles: list[str]) -> None:
        def summary(results: list[tuple[Optional[int], float]]) -> str:
            times = sorted(seconds if count is not None else math.inf for count, seconds in results)
            return ", ".join(duration(t) if t < math.inf else f"over {PATIENCE} s" for t in (statistics.median(times), times[-1]))

        options = "" if base == 10 else f"-b {base} --leading-zeros --case-sensitive"
        ours: list[tuple[Optional[int], float]] = []
        for puzzle in puzzles:
            printed = output(f"crypta -j 1 -c --stats --timeout {PATIENCE} {options} {self.save([puzzle])} 2>&1")
            counts = re.findall(r"^(\d+)\t", printed, re.M)
            ours.append((int(counts[0]) if counts else None, float(re.findall(r"time (\S+) s", printed)[0])))
        theirs = [cp_sat.count(puzzle, base, PATIENCE) for puzzle in puzzles if cp_sat.is_installed()]
        if any(None not in (a, b) and a != b for (a, _), (b, _) in zip(ours, theirs)):
            sys.exit(f"the counts differ on {label}")
        row(label, summary(ours), summary(theirs) if theirs else "not installed")

    def hard(self) -> None:
        table("Counting five puzzles: median, slowest", "crypta", "CP-SAT")
        for base, columns, addends in [(26, 26, 2), (36, 36, 2), (44, 44, 2), (52, 52, 2), (62, 62, 2), (26, 26, 4), (44, 44, 3),
                                       (62, 62, 3), (26, 20, 2), (26, 18, 2)]:
            puzzles = [self.make.wide_sum(base, columns, addends) for _ in range(5)]
            self.against_cp_sat(f"base {base}, {columns} columns, {addends} addends", base, puzzles)
        for name, make, widths in [("multiplication", self.make.skeleton_product, (8, 24)), ("division", self.make.skeleton_quotient, (7, 14))]:
            for width in widths:
                self.against_cp_sat(f"skeleton {name}, {width} by {width}", 10, [make(width) for _ in range(5)])

    def scale(self, label: str, command: str, items: list[str]) -> None:
        """Times `command`, in which {} is a file, on a tenth of the items and on them all."""
        sizes = len(items) // 10, len(items)
        costs = race(*(command.format(self.save(items[:size])) for size in sizes), rounds=3)
        row(label, sizes[0], *(f"{duration(cost.seconds / size)}, {cost.megabytes:.0f} MB" for cost, size in zip(costs, sizes)))

    def interfaces(self) -> None:
        table("Short sums, one thread", "N", "each of N", "each of 10 N")
        sums = self.make.short_sums(200000)
        for label, command in [("count, from a file", "crypta -j 1 -c {}"), ("count, from a pipe", "cat {} | crypta -j 1 -c"),
                               ("count, from arguments", "xargs -d '\\n' crypta -j 1 -c < {}"), ("count, library call", "library_call count < {}"),
                               ("count, JSON", "crypta -j 1 -c --json {}"), ("unique", "crypta -j 1 -u {}"), ("list, text", "crypta -j 1 {}"),
                               ("list, JSON", "crypta -j 1 --json {}"), ("list, columns", "crypta -j 1 --columns {}")]:
            self.scale(label, command, sums)

    def commands(self) -> None:
        table("One thread: each of N, each of 10 N", "N", "file", "pipe", "JSON", "library")
        unique = output(f"crypta generate --theme everyday -n 1000 --seed {self.seed}").splitlines()
        words = self.make.word_list(30000)
        phrases = self.make.fill("{3}*{2}={4-5}; digitsum({3})>9 or palindrome({3}); distinct({3},{2})", 5000)
        for label, command, call, items in [("phrases, a puzzle", "-c", "count", phrases),
                                            ("explain, a puzzle", "explain", "explain", unique[:60]),
                                            ("check, an answer", "check", "check", ["\t".join(pair) for pair in self.make.answers(100000, "filled")]),
                                            ("worksheet, a puzzle", "worksheet", "worksheet", unique),
                                            ("spell, a word", "spell SEND+MORE=MONEY", "spell", words),
                                            ("generate, a word", "generate --total MONEY", "generate", words[:4000])]:
            ways = [f"crypta {command} -j 1 {{}}", f"cat {{}} | crypta {command} -j 1 -", f"crypta {command} -j 1 --json {{}}", f"library_call {call} < {{}}"]
            files = {size: self.save(items[:size]) for size in (len(items) // 10, len(items))}
            row(label, min(files), *("none" if call == "worksheet" and "json" in way else
                                     ", ".join(duration(race(way.format(file), rounds=3)[0].seconds / size) for size, file in files.items())
                                     for way in ways))

    def features(self) -> None:
        table("Feature, one thread", "N", "each of N", "each of 10 N")
        make, count = self.make, "crypta -j 1 -c {}"
        self.scale("powers", count, make.fill("{2-3}^2+{3}^2={3}^2", 2000))
        self.scale("fractions", count, make.fill("{3}/{4}={2-3}/{3-4}", 2000))
        self.scale("systems", count, make.fill("{3}+{3}={3-4}; {2}*{2}={3-4}; {3}<{3}", 5000))
        self.scale("predicates", count, make.fill("{4}+{4}={5}; prime({3}); square({3})", 5000))
        lettered = [puzzle for puzzle in make.fill("{4}+{4}={4-5}", 80000) if "A" in puzzle and "E" in puzzle][:5000]
        self.scale("best answer", "crypta -j 1 -c --maximize 'A*E' {}", lettered)
        self.scale("shown values", "crypta -j 1 --show 'A*E' {}", lettered)
        self.scale("words of 30 letters", count, make.fill("{6}" * 5 + "+" + "{6}" * 5 + "=" + "{6}" * 5, 5000))
        self.scale("Cyrillic sums", count, [p.translate({ord("A") + i: ord("А") + i for i in range(26)}) for p in make.short_sums(50000)])
        self.scale("sums in Markdown", count, [f"- **{puzzle}**?" for puzzle in make.short_sums(50000)])
        for label, option, calculations in [("column sums", "--columns", make.calculations(2000, "+")),
                                            ("long multiplication", "--long", make.calculations(2000, "*")),
                                            ("long division", "--long", make.calculations(2000, "/")),
                                            ("square roots", "--long", make.roots(2000)),
                                            ("grids", "--columns", make.grids(2000))]:
            drawn = output(f"crypta encode --key BLACKHORSE {option} {self.save(calculations)}")
            self.scale(label, count, [f"{drawing}\n" for drawing in make.hide(drawn).split("\n\n")])
        self.scale("base 16, text", "crypta -j 1 -b 16 {}", hexadecimal := make.fill("{4}+{4}={4}", 500, range(8, 11)))
        self.scale("base 16, JSON", "crypta -j 1 -b 16 --json {}", hexadecimal)
        self.scale("decode, text", "crypta -j 1 --decode 0123456789 {}", sums := make.short_sums(50000))
        self.scale("decode, JSON", "crypta -j 1 --json --decode 0123456789 {}", sums)
        self.scale("encode", "crypta encode -j 1 --key BLACKHORSE {}", make.calculations(20000, "+"))
        unique = output(f"crypta generate -n 100 --seed {self.seed} {DICTIONARY}").splitlines()
        self.scale("explain two addends, a nudge", "crypta explain -j 1 --nudge {}", unique)
        self.scale("worksheet, interactive", "crypta worksheet -j 1 --interactive {}", unique)

    def marking(self) -> None:
        table("Marking, one thread", "answers", "counting, a puzzle", "marking, an answer", "ratio")
        for form in ("filled", "letters", "wrong", "partial"):
            pairs = self.make.answers(100000, form)
            for copies in (1, 10):
                puzzles, lines = self.save([puzzle for puzzle, _ in pairs] * copies), self.save(["\t".join(pair) for pair in pairs] * copies)
                counting, marking = race(f"crypta -j 1 -c {puzzles}", f"crypta check -j 1 {lines}", rounds=3)
                size = len(pairs) * copies
                row(form, size, duration(counting.seconds / size), duration(marking.seconds / size), f"{marking.seconds / counting.seconds:.2f}×")

    def against_hand(self, pair: Pair, lengths: str, count: int) -> str:
        # Counts of 0 would agree whatever the puzzles meant, so such a draw is made again.
        for _ in range(MOST_DRAWS):
            written = [pair.write(*words.split()) for words in self.make.fill(lengths, count)]
            files = self.save(each[0] for each in written), self.save(puzzle for each in written for puzzle in each[1:])
            commands = [f"crypta -j 1 -c {options} {file}" for options, file in zip(pair.options, files)]
            totals = {sum(int(line.split()[0]) for line in output(command).splitlines()) for command in commands}
            if len(totals) > 1:
                sys.exit(f"the counts differ on {pair.label}")
            if totals != {0}:
                break
        else:
            sys.exit(f"no puzzle for {pair.label} has a solution")
        phrase, hand = race(*commands, rounds=3)
        return f"{duration(phrase.seconds / count)}, {phrase.seconds / hand.seconds:.2f}×"

    def phrases(self) -> None:
        table("Counting, one thread: a puzzle, and its time over that by hand", "small", "large")
        for pair in PAIRS:
            row(pair.label, self.against_hand(pair, pair.lengths[0], 1000), self.against_hand(pair, pair.lengths[1], 100))

    def generate(self) -> None:
        table("`generate`, one thread", "time", "memory")
        short_list = self.save(self.make.word_list(100))
        for options in ["--total MONEY", "--with SEND --with MORE", "-n 20 --seed 1", "--terms 2-4", "--terms 2-4 --json"]:
            whole = "terms" not in options
            cost = race(f"crypta generate -j 1 {options} {DICTIONARY if whole else short_list}", rounds=3)[0]
            row(f"`{options}`, {'whole dictionary' if whole else '100 words'}", duration(cost.seconds), f"{cost.megabytes:.0f} MB")

    def setting(self) -> None:
        table("`generate`, one thread", "N", "each of N", "each of 10 N")
        drawn = ["long-multiplication", "long-division", "square-root", "grid"]
        for options in ["--theme animals --difficulty 1-3 --clues 2", "--theme everyday --difficulty 1-3 --clues 2",
                        "--theme everyday --message 'well done'", "--theme everyday --kind long-multiplication",
                        *(f"--kind {kind}{skeleton}" for skeleton in ("", " --skeleton") for kind in drawn),
                        "--kind long-multiplication --skeleton --size 6x6", "--kind long-division --skeleton --difficulty 1-3"]:
            costs = race(*(f"crypta generate -j 1 --seed {self.seed} -n {count} {options}" for count in (10, 100)), rounds=3)
            row(f"`{options}`", 10, duration(costs[0].seconds / 10), duration(costs[1].seconds / 100))

    def explanations(self) -> None:
        table("Explaining 60 sums of everyday words", "median words", "90th percentile", "a puzzle")
        for grade in range(1, 6):
            file = self.save(output(f"crypta generate --theme everyday -n 60 --seed {self.seed} --difficulty {grade}").splitlines())
            sizes = [sum(len(step["text"].split()) for step in json.loads(line)["steps"])
                     for line in output(f"crypta explain --json {file}").splitlines()]
            cost = race(f"crypta explain -j 1 {file}", rounds=1)[0]
            row(f"grade {grade}", f"{statistics.median(sizes):.0f}", f"{statistics.quantiles(sizes, n=10)[-1]:.0f}",
                duration(cost.seconds / len(sizes)))

    def threads(self) -> None:
        table("Work", "one thread", "speed-up on two")
        for label, arguments in [("a batch, counted", f"-c {self.save(self.make.short_sums(400000))}"),
                                 ("one hard puzzle, counted", "-c -b 20 ABCDEFGH+IJKLMNOP=QRHGFEDC"),
                                 ("one hard puzzle, listed", "-b 16 ABCDE+FGHIJ=KLMNO"),
                                 ("generation", f"generate --terms 2-4 {self.save(self.make.word_list(160))}")]:
            one, two = race(f"crypta {arguments} -j 1", f"crypta {arguments} -j 2")
            row(label, duration(one.seconds), f"{one.seconds / two.seconds:.2f}×")

    def startup(self) -> None:
        table("One process", "time", "against an empty C program")
        crypta, puzzle = str(self.build / "crypta"), "SEND+MORE=MONEY"
        commands = [[str(self.build / "bench/empty")], [crypta, puzzle], [crypta, "explain", puzzle], [crypta, "export", puzzle],
                    [crypta, str(ROOT / "examples/drawn.txt")]]
        rounds = [[launch_time(command) for command in commands] for _ in range(500)]
        empty, *times = [statistics.median(each[i] for each in rounds) for i in range(len(commands))]
        for command, seconds in zip(commands[1:], times):
            row(f"`crypta {' '.join(command[1:]).replace(f'{ROOT}/', '')}`", duration(seconds), f"{seconds / empty:.2f}×")

    def minizinc(self) -> None:
        if not shutil.which("minizinc"):
            print("\nminizinc is not installed.")
            return
        table("All solutions, whole process", "MiniZinc with Gecode", "crypta")
        for puzzle in ["SEND+MORE=MONEY", "TWO*TWO=SQUARE", "TEN+HERONS+REST+NEAR+NORTH+SEA+SHORE=STARTS", "ABC+DEF=GHI+J"]:
            Path("model.mzn").write_text(output(f"crypta export {shlex.quote(puzzle)}"))
            command = "minizinc --solver gecode -a model.mzn"
            if output(command).count("-" * 10) != int(output(f"crypta -c {shlex.quote(puzzle)}").split()[0]):
                sys.exit(f"the counts differ on {puzzle}")
            ours = statistics.median(launch_time([str(self.build / "crypta"), "-j", "1", puzzle]) for _ in range(50))
            row(f"`{puzzle}`", duration(race(command)[0].seconds), duration(ours))


SECTIONS: dict[str, Callable[[Bench], None]] = {
    section.__name__: section
    for section in (Bench.kernels, Bench.hard, Bench.interfaces, Bench.commands, Bench.features, Bench.explanations, Bench.marking,
                    Bench.phrases, Bench.generate, Bench.setting, Bench.threads, Bench.startup, Bench.minizinc)
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(unknown)}")
    build = options.build.resolve()
    os.environ["PATH"] = f"{build}:{build / 'bench'}:{os.environ['PATH']}"
    print(f"Seed {options.seed}.")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in options.sections or SECTIONS:
            SECTIONS[name](Bench(build, options.seed))


if __name__ == "__main__":
    main()
