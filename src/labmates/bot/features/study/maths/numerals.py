"""Finding the numbers and calculations in prose, however they are spelled."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from text_to_num import alpha2digit

from labmates.bot.features.study.maths.arithmetic import TooLargeError, evaluate, parse
from labmates.errors import UsageError

_SYMBOLS = str.maketrans("−–‐‑×·∙÷⁄∕’≈", "----***///'=", "`\\")
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}
_SCALES = {"100": 100, "1000": 1000, "k": 1000, "1000000": 10**6, "1000000000": 10**9}
_START = r"(?<![\d.,/^])"

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]
_MARKUP: list[_Rule] = [
    (r"(?<![\d)])\*\*([^*\n]{1,200})\*\*", r"\1"),
    (r"(?<![\w)*])([*_])([^\s*_](?:[^*_\n]{0,200}[^\s*_])?)\1(?![\w(])", r"\2"),
    (r"\\[dt]?frac ?\{([^{}]{1,30})\} ?\{([^{}]{1,30})\}", r" \1/\2"),
    (r"\\(?:times|cdot)", "*"),
    (r"\\div", "/"),
    (r"\{,\}", ","),
    (r"\\[()\[\]]|\\(?:boxed|text|left|right)|[{}]|~~|\|\|", " "),
    (r"[¼-¾⅐-⅞]", r" \g<0>"),
    (r"[⁰¹²³⁴-⁹]+", r"^\g<0>"),
    (r"\b(\w{3,5})-(half|thirds?|quarters?|\w{3,8}ths?)\b", r"\1 \2"),
]
_WORDS: list[_Rule] = [
    (r"[$£€¥₹] ?", ""),
    (r"(?<=\d) ?(?:%|per ?cent\b)", "%"),
    (r"\b(?:(?<=is )|(?<=s )|(?<== )|^)(?:minus|negative) (?=\d)", "-"),
    (r"\bnegative (?=\d)", "-"),
    (r"(?:^|(?<=[=,(])) ?- (?=\d[^\n]{0,12}$)", " -"),
    (r"(?:^|(?<=\bis )|(?<='s )|(?<== ))(?:a )?half(?=[.!?]|$)", "1/2"),
    (r"(?:^|(?<=\bis )|(?<='s )|(?<== )|(?<=and ))one\b(?! of)", "1"),
    (r"\b(?:a|one) (?=half\b|quarter\b|3rd\b|\d+th\b(?! [a-z]))", "1 "),
    (r"\b(\d{1,9}) (half|halves|quarters?)\b", lambda m: f"{m[1]}/{_PARTS[m[2]]}"),
    (r"\b(\d{1,9}) (\d{1,9})(?:rd|th)s?\b", r"\1/\2"),
    (r"\b(\d{1,9}) (?:out of|over|(?:chances? )?in(?= \d+(?: chance|[.!?,]|$))) (?=\d)", r"\1/"),
    (r"(?<=[\d)%]) ?(?:x|times|multiplied by) ?(?=\(?\d)", " * "),
    (r"(?<=[\d)%]) plus (?=\(?\d)", " + "),
    (r"(?<=[\d)%]) minus (?=\(?\d)", " - "),
    (r"(?<=[\d)%]) divided by (?=\(?\d)", " / "),
    (r"\b(?:equals?(?: to)?|is equal to)\b", "="),
]
_THOUSANDS: list[_Rule] = [
    (rf"{_START}[1-9]\d{{0,2}}(?:[, ']\d{{3}}){{1,9}}(?![\d/]|,\d)", lambda m: _digits(m[0])),
    (rf"{_START}[1-9]\d{{0,2}}(?:\.\d{{3}}){{1,9}}(?=,\d)", lambda m: _digits(m[0])),
]
_CONTINENTAL_THOUSANDS: list[_Rule] = [
    (rf"{_START}[1-9]\d{{0,2}}(?:[. ]\d{{3}}){{1,9}}(?!\d)", lambda m: _digits(m[0])),
]
_NUMBERS: list[_Rule] = [
    (rf"{_START}(\d{{1,30}}),(\d{{1,30}})(?![\d/]|[,.]\d)", r"\1.\2"),
    (
        rf"{_START}(\d{{1,9}}) +(?:and )?(\d{{1,9}})/([1-9]\d{{0,8}})(?![\d]|\.\d)",
        lambda m: f"{int(m[1]) * int(m[3]) + int(m[2])}/{m[3]}",
    ),
    (
        rf"{_START}(\d{{1,9}}(?:\.\d{{1,9}})?) ?(k|(?<= )1(?:00|000|000000|000000000))\b",
        lambda m: str(Fraction(m[1]) * _SCALES[m[2]]),
    ),
]

_NUMBER = r"(?:\d++(?:\.\d++)?|(?<![a-z.])\.\d++)"
_OPERAND = rf"(?:\( ?)*+-?(?:\( ?)*+{_NUMBER}%?(?: ?\))*+"
_RUN = re.compile(rf"(?<![\w.(]){_OPERAND}(?:(?: ?(?:\*\*|[-+*/^]) ?|(?=\()){_OPERAND})*+")
_LONE = re.compile(rf"\(?-?{_NUMBER}(?:%| ?/ ?-?\d+)?\)?")
_NOT_A_QUANTITY = re.compile(r"(?:st|nd|rd|th)\b")
_PLACE = re.compile(r"\b(?:line|step|question|problem|part)s? $")


@dataclass(frozen=True)
class Quantity:
    """A number, or a calculation on numbers, at its place in a plain text."""

    text: str
    value: Fraction
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        """Whether it is one number, which a fraction is too, with nothing left to work out."""
        return _LONE.fullmatch(self.text) is not None

    @property
    def figure(self) -> Fraction:
        """Its value without regard to a percent sign: 75 for 75%."""
        return self.value * 100 if self.text.endswith("%") and self.is_number else self.value

    @property
    def places(self) -> int:
        """The decimal places to which its value was given."""
        decimals = len(self.text.strip("()%").partition(".")[2])
        return decimals + 2 if "%" in self.text else decimals


def plain(text: str, *, continental: bool = False) -> str:
    """Lower-case text in which each number is spelled one way: 1200, 0.75, 3/2, -2 or 75%.

    `1,200` and `1.200` are 1200 and 1.2, or the other way round if `continental`.
    """
    text = _rewritten("".join(c for c in text if unicodedata.category(c) != "Cf"), _MARKUP)
    text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS).casefold()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    # The threshold leaves a lone "one" as a word, since it is mostly a pronoun.
    lines = (alpha2digit(" ".join(line.split()), "en", 2) for line in text.splitlines())
    thousands = _CONTINENTAL_THOUSANDS if continental else _THOUSANDS
    return _rewritten("\n".join(lines), [*_WORDS, *thousands, *_NUMBERS])


def _rewritten(text: str, rules: list[_Rule]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def quantities(text: str, *, strict: bool = False) -> Iterator[Quantity]:
    """Each number or calculation in a plain text. One too large is refused only if `strict`."""
    for run in _RUN.finditer(text):
        start, end = _balanced(text, *run.span())
        if _NOT_A_QUANTITY.match(text, end) or _PLACE.search(text[max(0, start - 12) : start]):
            continue
        try:
            value = evaluate(parse(re.sub(rf"({_NUMBER})%", r"(\1/100)", text[start:end])))
        except UsageError as error:
            if strict and isinstance(error, TooLargeError):
                raise
        else:
            yield Quantity(text[start:end], value, start, end)


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without the brackets that belong to the prose around it."""
    surplus = text.count("(", start, end) - text.count(")", start, end)
    while surplus > 0 and text[start] in "( ":
        surplus, start = surplus - (text[start] == "("), start + 1
    while surplus < 0 and text[end - 1] in ") ":
        surplus, end = surplus + (text[end - 1] == ")"), end - 1
    return start, end


def numbers(text: str) -> Iterator[Quantity]:
    """Each number in a plain text, those inside calculations too, without its sign."""
    for pattern in (rf"{_NUMBER}%?", r"(?<![\d.])\d++ ?/ ?\d++"):
        for found in re.finditer(pattern, text):
            before = text[max(0, found.start() - 12) : found.start()]
            if not _NOT_A_QUANTITY.match(text, found.end()) and not _PLACE.search(before):
                for quantity in quantities(found[0]):
                    yield Quantity(quantity.text, quantity.value, *found.span())


def figures(text: str) -> set[Fraction]:
    """The numbers that a text mentions, with each percentage both as 75 and as 0.75."""
    return {value for found in numbers(plain(text)) for value in (found.value, found.figure)}


def rounds_to(exact: Fraction, quantity: Quantity) -> bool:
    """Whether a decimal is the exact value, rounded or cut off at its last place."""
    if not quantity.is_number or "/" in quantity.text or not quantity.places:
        return False
    last_place = Fraction(1, 10**quantity.places)
    shortfall = abs(exact) - abs(quantity.value)
    return exact * quantity.value > 0 and -last_place / 2 <= shortfall < last_place
