"""The hard workloads as models for OR-Tools CP-SAT, with a carry for each column."""
import importlib
import importlib.util
import re
import time
from typing import Any, Optional

Word = list[Any]  # units first


def is_installed() -> bool:
    return importlib.util.find_spec("ortools") is not None


class Model:
    def __init__(self, base: int) -> None:
        self.library = importlib.import_module("ortools.sat.python.cp_model")
        self.model = self.library.CpModel()
        self.base = base
        self.letters: dict[str, Any] = {}

    def digit(self, symbol: str, least: int) -> Any:
        if symbol.isdigit():
            return int(symbol)
        if symbol == "?":
            return self.model.NewIntVar(least, self.base - 1, "")
        if symbol not in self.letters:
            self.letters[symbol] = self.model.NewIntVar(0, self.base - 1, symbol)
        return self.letters[symbol]

    def word(self, text: str) -> Word:
        """Letters may lead with 0, and blanks may not."""
        return [self.digit(symbol, int(i == 0 and len(text) > 1)) for i, symbol in enumerate(text)][::-1]

    def add_up(self, addends: list[Word], total: Word, most_carry: int) -> None:
        carry, width = 0, max(map(len, [total, *addends]))
        for i in range(width):
            out = self.model.NewIntVar(0, most_carry if i + 1 < width else 0, "")
            self.model.Add(sum(word[i] for word in addends if i < len(word)) + carry == sum(total[i : i + 1]) + self.base * out)
            carry = out

    def multiply(self, word: Word, digit: Any, product: Word) -> None:
        parts = [self.model.NewIntVar(0, (self.base - 1) ** 2, "") for _ in word]
        for part, own in zip(parts, word):
            self.model.AddMultiplicationEquality(part, [own, digit])
        self.model.Add(digit >= 1)
        self.add_up([parts], product, self.base - 2)

    def state(self, puzzle: str) -> None:
        words = [self.word(text) for text in re.findall(r"[\w?]+", re.sub(r"\(0+\)", "", puzzle))]
        if "*" in puzzle:
            multiplicand, multiplier, *rows, total = words
            for digit, row in zip(multiplier, rows):
                self.multiply(multiplicand, digit, row)
            self.add_up([[0] * shift + row for shift, row in enumerate(rows)], total, len(rows))
        elif "/" in puzzle:
            dividend, divisor, quotient, *steps = words
            rest = dividend[len(quotient) - 1 :]
            for place, product, left in zip(reversed(range(len(quotient))), steps[::2], steps[1::2]):
                self.multiply(divisor, quotient[place], product)
                self.add_up([[0] + product, left] if place else [product], [dividend[place - 1]] + rest if place else rest, 1)
                rest = left
        else:
            self.add_up(words[:-1], words[-1], len(words) - 2)
            self.model.AddAllDifferent(self.letters.values())


def count(puzzle: str, base: int, patience: float) -> tuple[Optional[int], float]:
    """The number of solutions, or None if time ran out; and the seconds of the search on one thread."""
    model = Model(base)
    model.state(puzzle)
    found: list[None] = []
    counter = type("Counter", (model.library.CpSolverSolutionCallback,), {"on_solution_callback": lambda _: found.append(None)})
    solver = model.library.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_search_workers = 1
    solver.parameters.max_time_in_seconds = patience
    started = time.perf_counter()
    status = solver.Solve(model.model, counter())
    is_done = status in (model.library.OPTIMAL, model.library.INFEASIBLE)
    return len(found) if is_done else None, time.perf_counter() - started
