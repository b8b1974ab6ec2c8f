"""Fresh puzzles of every kind, made from a dictionary and a seed."""
import random
import re
import string
from pathlib import Path

DICTIONARY = Path("/usr/share/dict/american-english")


class Workloads:
    def __init__(self, seed: int) -> None:
        self.draw = random.Random(seed)
        self.words = [word.upper() for word in DICTIONARY.read_text().split() if re.fullmatch("[a-z]{2,8}", word)]

    def fill(self, pattern: str, count: int, letters: range = range(2, 11)) -> list[str]:
        """Puzzles like `pattern`, in which {3} is a word of three letters and {2-4} one of two to four."""
        slot = re.compile(r"\{(\d)(?:-(\d))?\}")
        puzzles: list[str] = []
        while len(puzzles) < count:
            alphabet = self.draw.sample("AEIOU", 3) + self.draw.sample("BCDFGHKLMNPRSTWY", letters[-1] - 3)
            spelt = list(filter(re.compile(f"[{''.join(alphabet)}]+").fullmatch, self.words))
            pools = {m[0]: [w for w in spelt if int(m[1]) <= len(w) <= int(m[2] or m[1])] for m in slot.finditer(pattern)}
            for _ in range(max(count // 20, 100) if all(pools.values()) else 0):
                puzzle = slot.sub(lambda m: self.draw.choice(pools[m[0]]), pattern)
                if len(set(re.findall("[A-Z]", puzzle))) in letters:
                    puzzles.append(puzzle)
        return self.draw.sample(puzzles, count)

    def short_sums(self, count: int) -> list[str]:
        patterns = ["{4-5}+{3-5}={5}", "{5-6}+{4-6}+{3-6}={6}", "{7}+{5-7}={7-8}", "{5}+{3-5}+{3-5}+{2-4}={5-6}"]
        return self.draw.sample([p for pattern in patterns for p in self.fill(pattern, count // 4 + 1)], count)

    def long_sums(self, count: int) -> list[str]:
        return self.fill("{2-5}+" * 19 + "{5}={6}", count)

    def hex_sums(self, count: int) -> list[str]:
        return self.fill("{7}+{6-7}+{5-7}+{5-7}={7-8}", count, range(15, 17))

    def products(self, count: int) -> list[str]:
        return self.fill("{3-4}*{3}={6}", count // 2, range(8, 11)) + self.fill("{3}*{4}={3-4}*{3}", count - count // 2, range(8, 11))

    def wide_sum(self, base: int, columns: int, addends: int) -> str:
        """A true sum that has every digit, each written as a letter of its own. Words may start with 0."""
        letters = self.draw.sample((string.ascii_letters + "αβγδεζηθλμξπ")[:base], base)
        words: list[str] = []
        while len(set("".join(words))) < base:
            numbers = [self.draw.randrange(base**columns // addends) for _ in range(addends)]
            words = ["".join(letters[n // base**i % base] for i in reversed(range(columns))) for n in [*numbers, sum(numbers)]]
        return f"{' + '.join(words[:-1])} = {words[-1]}"

    def blank_out(self, numbers: list[int], clues: int) -> list[str]:
        """The numbers in blanks, but for that many digits."""
        places = [(i, j) for i, number in enumerate(numbers) for j in range(len(str(number)))]
        shown = set(self.draw.sample(places, clues))
        return ["".join(digit if (i, j) in shown else "?" for j, digit in enumerate(str(n))) for i, n in enumerate(numbers)]

    def factors(self, width: int) -> tuple[int, list[int]]:
        return self.draw.randrange(10 ** (width - 1), 10**width), [self.draw.randint(1, 9) for _ in range(width)]

    def skeleton_product(self, width: int) -> str:
        a, digits = self.factors(width)
        b = sum(digit * 10**i for i, digit in enumerate(digits))
        first, second, *rows, total = self.blank_out([a, b, *(a * digit for digit in digits), a * b], 3 * width)
        padded = [f"{row}({'0' * i})" if i else row for i, row in enumerate(rows)]
        return f"{first} * {second} = {' + '.join(padded)} = {total}"

    def skeleton_quotient(self, width: int) -> str:
        divisor, digits = self.factors(width)
        quotient = sum(digit * 10**i for i, digit in enumerate(digits))
        steps = [n for i in reversed(range(width)) for n in (divisor * digits[i], divisor * (quotient % 10**i) * 10 // 10**i)]
        words = self.blank_out([divisor * quotient, divisor, quotient, *steps[:-1]], 3 * width) + ["0"]
        return "; - ".join(["{} / {} = {}".format(*words), *(f"{a} = {b}" for a, b in zip(words[3::2], words[4::2]))])

    def calculations(self, count: int, sign: str) -> list[str]:
        return [f"{self.draw.randrange(10000, 99999)}{sign}{self.draw.randrange(101, 999)}" for _ in range(count)]

    def roots(self, count: int) -> list[str]:
        return [f"sqrt({self.draw.randrange(100000, 99999999)})" for _ in range(count)]

    def grids(self, count: int) -> list[str]:
        corners = ([self.draw.randrange(101, 999) for _ in range(4)] for _ in range(count))
        return [f"{a}+{b}={a + b}; + + +; {c}+{d}={c + d}; = = =; {a + c}+{b + d}={a + b + c + d}" for a, b, c, d in corners]

    def hide(self, drawings: str) -> str:
        """Turns a fifth of the letters into blanks."""
        return re.sub("[A-Z]", lambda m: "?" if self.draw.random() < 0.2 else m[0], drawings)

    def answers(self, count: int, form: str) -> list[tuple[str, str]]:
        """True sums in letters, each with an answer: `filled`, `letters`, `wrong` or `partial`."""
        pairs: list[tuple[str, str]] = []
        for _ in range(count):
            addends = [self.draw.randrange(1000, 99999) for _ in range(self.draw.randint(2, 4))]
            filled = f"{'+'.join(map(str, addends))}={sum(addends)}"
            key = "".join(self.draw.sample(string.ascii_uppercase, 10))
            letters = [f"{key[int(digit)]}={digit}" for digit in dict.fromkeys(re.findall(r"\d", filled))]
            one, other = self.draw.sample(string.digits, 2)
            forms = {"filled": filled, "letters": ",".join(letters), "partial": ",".join(letters[:3]),
                     "wrong": filled.translate(str.maketrans(one + other, other + one))}
            pairs.append((filled.translate(str.maketrans(string.digits, key)), forms[form]))
        return pairs

    def word_list(self, count: int) -> list[str]:
        return self.draw.sample(self.words, count)
