"""Checks on what the tutor and the peers are about to say."""

import re
from fractions import Fraction
from itertools import pairwise

from labmates.bot.features.study.maths.arithmetic import decimal_places
from labmates.bot.features.study.maths.numerals import (
    Quantity,
    numbers,
    plain,
    quantities,
    rounds_to,
)
from labmates.bot.features.study.maths.problems import Answer, Problem

_ANNOUNCEMENT = re.compile(
    r"\b(?:the|final|correct|right) (?:answer|solution)(?: to [^.?!:\n]{1,40})?"
    r"(?: is\b| would be\b| should be\b| ?[:=])(?! (?:not|in|for you|yours)\b)"
)
_WORD = re.compile(r"[^\W_]+")


def gives_away(text: str, problem: Problem) -> bool:
    """Whether a text holds the problem's answer in any spelling, or announces an answer."""
    if _ANNOUNCEMENT.search(plain(text)):
        return True
    if problem.solution:
        return holds(text, problem.solution.answer, problem.question)
    answer, question = _words(problem.unverified_answer), _words(problem.question)
    return bool(answer.strip()) and answer not in question and answer in _words(text)


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(plain(text)))} "


def holds(text: str, answer: Answer, question: str = "") -> bool:
    """Whether any of an answer's values is in a text, other than in the question's own words."""
    asked = plain(question)
    quotations = {phrase for given in numbers(asked) for phrase in _phrases(asked, given)}
    for reading in {plain(text), plain(text, continental=True)}:
        for found in (*numbers(reading), *quantities(reading)):
            if any(_spells(found, abs(value), answer.unit) for value in answer.values.values()):
                is_result = reading[: found.start].endswith(("=", "= "))
                if is_result or not quotations & _phrases(reading, found):
                    return True
    return False


def _spells(found: Quantity, value: Fraction, unit: str) -> bool:
    forms = [value, value / 100] if unit == "%" else [value]
    if abs(found.value) in forms or abs(found.figure) == value:
        return True
    precise = len(re.sub(r"\D", "", found.text).lstrip("0")) >= 2
    exact_places = decimal_places(value)
    is_long = exact_places is None or exact_places > 2
    return precise and is_long and any(rounds_to(form, found) for form in forms)


def _phrases(text: str, found: Quantity) -> set[tuple[str | Fraction, ...]]:
    """The number with the two words before it, and with the two after it."""
    before = _WORD.findall(text[max(0, found.start - 40) : found.start])[-2:]
    after = _WORD.findall(text[found.end : found.end + 40])[:2]
    sides = [(*before, found.value), (found.value, *after)]
    return {phrase for phrase in sides if len(phrase) == 3}


def false_equation(text: str, quotable: str = "") -> str | None:
    """The first equation between numbers that is untrue, unless it is quoted from `quotable`."""
    quoted = {(left.value, right.value) for left, right in _equations(quotable)}
    for left, right in _equations(text):
        agree = left.value in {right.value, right.figure} or rounds_to(left.value, right)
        if not agree and (left.value, right.value) not in quoted:
            return f"{left.text} = {right.text}"
    return None


def _equations(text: str) -> list[tuple[Quantity, Quantity]]:
    text = plain(text)
    return [
        (left, right)
        for left, right in pairwise(quantities(text))
        if text[left.end : right.start].strip() == "="
        and not left.is_number
        # Next to a sign or a letter, it is only the numeric end of some algebra.
        and not text[: left.start].rstrip().endswith(tuple("+-*/^"))
        and not re.match(r"[a-z]\b| ?[-+*/^]", text[right.end : right.end + 2])
    ]
