"""Each phrase of the language, beside the same puzzle written by hand without it."""
from collections.abc import Callable
from typing import NamedTuple


class Pair(NamedTuple):
    """`write` takes three words. It gives the puzzle with the phrase, and then those by hand, whose counts add up to its."""
    label: str
    lengths: tuple[str, str]  # of the words, in small puzzles and in large ones
    write: Callable[[str, str, str], list[str]]
    options: tuple[str, str] = ("", "")  # with the phrase, and by hand


def digits_of(value: str, count: int) -> list[str]:
    return [f"{value}//{10**place}%10" for place in range(count)]


def powers_of(radix: int, digits: list[str]) -> str:
    return "+".join(f"{radix}^({digit})" for digit in digits)


def in_places(word: str, base: int) -> str:
    return "+".join(f"{letter}*{base**place}" for place, letter in enumerate(reversed(word)))


def of_length(value: str, length: int) -> str:
    return f"{10 ** (length - 1)}<={value}<{10**length}"


def palindromic_product(a: str, b: str, _: str) -> list[str]:
    length = len(a + b)
    digits, bounds = digits_of(f"{a}*{b}", length), of_length(f"{a}*{b}", length)
    return [f"palindrome({a}*{b}); {bounds}", "; ".join([bounds, *(f"{digits[i]}={digits[-1 - i]}" for i in range(length // 2))])]


def reversed_product(a: str, b: str, c: str) -> list[str]:
    length = len(a + b)
    backwards = "+".join(f"{digit}*{10 ** (length - 1 - i)}" for i, digit in enumerate(digits_of(f"{a}*{b}", length)))
    return [f"{value}={c}; {of_length(f'{a}*{b}', length)}" for value in (f"reverse({a}*{b})", backwards)]


def product_of_own_digits(a: str, b: str, _: str) -> list[str]:
    tally = powers_of(8, digits_of(f"{a}*{b}", len(a + b)))
    return [f"anagram({a}*{b}, {a}{b})", f"{tally}={powers_of(8, list(a + b))}; {of_length(f'{a}*{b}', len(a + b))}"]


def pandigital_multiple(a: str, b: str, c: str) -> list[str]:
    value = f"({a}{b}*{c}+123456789)"
    return [f"pandigital({value}); {value}<10^9", f"{powers_of(2, digits_of(value, 9))}=1022; {value}<10^9"]


def distinct_product(a: str, b: str, _: str) -> list[str]:
    length = len(a + b)
    digits, bounds = digits_of(f"{a}*{b}", length), of_length(f"{a}*{b}", length)
    return [f"distinct({a}*{b}); {bounds}", "; ".join([bounds, *(f"{x} != {y}" for i, x in enumerate(digits) for y in digits[:i])])]


def sum_in_two_bases(a: str, b: str, c: str) -> list[str]:
    rules = [*(f"{letter}<9" for letter in sorted(set(a + b))), f"{a[0]}>0", f"{b[0]}>0"]
    return [f"{a}_{{9}}+{b}_{{9}}={c}", "; ".join([f"{in_places(a, 9)}+{in_places(b, 9)}={c}", *rules])]


def letter_values(a: str, b: str, c: str) -> list[str]:
    return ["; ".join(f"{'+'.join(word)}={quote}{9 * len(word)}{quote}" for word in (a, b, c)) for quote in ("", "'")]


def hidden_product(a: str, b: str, c: str) -> list[str]:
    """One letter shows. By hand each blank is a letter of its own, which may repeat any but that."""
    names = iter("BCDEFGHIJKLMNOPQRSTUVW")
    shown = "{}*{}={}".format(*("".join("A" if letter == a[0] else "?" for letter in word) for word in (a, b, c)))
    lettered = "".join(next(names) if symbol == "?" else symbol for symbol in shown)
    return [shown, "; ".join([lettered, *(f"{name} != A" for name in lettered if name.isalpha() and name != "A")])]


SUMS = ("{3} {3} {3-4}", "{5} {5} {5-6}")
PRODUCTS = ("{2} {2} {4}", "{3} {3} {6}")

PAIRS = [
    Pair("`or`", PRODUCTS, lambda a, b, c: [f"{a}*{b}={c} or {a}*{b}+1={c}", f"{a}*{b}={c}", f"{a}*{b}+1={c}"]),
    Pair("`not`, `and`", SUMS, lambda a, b, c: [f"{a}+{b}={c} and not {a}<{b}", f"{a}+{b}={c}; {a}>={b}"]),
    Pair("`count`", SUMS, lambda a, b, c: [f"{a}+{b}={c}; {test}=2" for test in (f"count(odd({a}), odd({b}), odd({c}))", f"{a}%2+{b}%2+{c}%2")]),
    Pair("`min`, `max`", SUMS, lambda a, b, c: [f"2*max({a}, {b})={c}", f"{a}+{b}+abs({a}-{b})={c}"]),
    Pair("`gcd`, `lcm`", SUMS, lambda a, b, c: [f"{a}+{b}={c}; gcd({a}, 15)=1; lcm({b}, 4)={b}", f"{a}+{b}={c}; {a}%3>0; {a}%5>0; {b}%4=0"]),
    Pair("`triangular`", SUMS, lambda a, b, c: [f"{a}+{b}={c}; {test}" for test in (f"triangular({a})", f"square(8*{a}+1)")]),
    Pair("`digitsum` of a word", SUMS, lambda a, b, c: [f"{a}+{b}={c}; {value}=18" for value in (f"digitsum({c})", "+".join(c))]),
    Pair("`digitsum` of a product", PRODUCTS, lambda a, b, _: [f"digitsum({a}*{b})=9", f"{'+'.join(digits_of(f'{a}*{b}', len(a + b)))}=9"]),
    Pair("`length`", PRODUCTS, lambda a, b, _: [f"length({a}*{b})={len(a + b) - 1}", of_length(f"{a}*{b}", len(a + b) - 1)]),
    Pair("`reverse` of a word", SUMS, lambda a, b, c: [f"{a}+{value}={c}; {b}>0" for value in (f"reverse({b})", in_places(b[::-1], 10))]),
    Pair("`reverse` of a product", PRODUCTS, reversed_product),
    Pair("`concat`", PRODUCTS, lambda a, b, c: [f"{value}+{b}={c}; {b}>0" for value in (f"concat({a}, {b})", a + b)]),
    Pair("`palindrome`", PRODUCTS, palindromic_product),
    Pair("`anagram`", PRODUCTS, product_of_own_digits),
    Pair("`distinct`", PRODUCTS, distinct_product),
    Pair("`pandigital`", ("{2} {2} {2}", "{2} {3} {3}"), pandigital_multiple),
    Pair("whole numbers", PRODUCTS, lambda a, b, c: [f"{a}*É={c}; É in {10 ** (len(b) - 1)}..{10 ** len(b) - 1}", f"{a}*{'?' * len(b)}={c}"]),
    Pair("a base of its own", SUMS, sum_in_two_bases),
    Pair("digits past the base", ("{2} {2} {3}", "{3} {3} {4}"), letter_values, ("--digits 1-20", "--digits 1-20 -b 21")),
    Pair("blanks unlike letters", PRODUCTS, hidden_product, ("--blanks-unlike-letters", "--repeats")),
    Pair("several `--show`", SUMS, lambda a, b, c: [f"{a}+{b}={c}".replace(a[0], "É").replace(b[-1], "Ö") + "; É+Ö>0"] * 2, ("--show É --show Ö", "--show É*10+Ö")),
]
