"""Exact arithmetic on text from students, teachers and models. Nothing is ever run as code."""

import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from labmates.errors import UsageError

MAX_CHARACTERS = 200
MAX_BRACKETS = 10
MAX_DIGITS = 30

_TOKEN = re.compile(r"[0-9]*\.?[0-9]+|[^\W\d]\w*|\S")
_SIGNS = str.maketrans("×·÷−–", "**/--")
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 4}
_UNARY_BINDING = 3
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_PRINTED = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", "^": "^"}


class TooLargeError(UsageError):
    """Working it out would take more time or memory than any school problem does."""


@dataclass(frozen=True)
class Operation:
    """Two operands and the sign between them."""

    left: Expression
    sign: str
    right: Expression


Expression = Fraction | str | Operation
"""A number, the name of one, or an operation."""


def parse(text: str) -> Expression:
    """The expression that a text spells with numbers, names, brackets and + - * / ^."""
    if len(text) > MAX_CHARACTERS:
        raise TooLargeError(f"A calculation can have {MAX_CHARACTERS} characters. Shorten it.")
    tokens = _TOKEN.findall(text.translate(_SIGNS).replace("**", "^"))[::-1]
    expression = _expression(tokens, binding=0, depth=0)
    if tokens:
        raise _unexpected(tokens[-1])
    return expression


def _expression(tokens: list[str], binding: int, depth: int) -> Expression:
    left = _operand(tokens, depth)
    while tokens:
        implied = tokens[-1] == "(" and not isinstance(left, str)
        sign = "*" if implied else tokens[-1]
        if _BINDING.get(sign, 0) <= binding:
            break
        if not implied:
            tokens.pop()
        # Powers group from the right, the others from the left.
        inner = _UNARY_BINDING if sign == "^" else _BINDING[sign]
        left = Operation(left, sign, _expression(tokens, inner, depth))
    return left


def _operand(tokens: list[str], depth: int) -> Expression:
    if not tokens:
        raise UsageError("The calculation stops too soon. End it with a number or a bracket.")
    piece = tokens.pop()
    if piece == "(":
        return _bracketed(tokens, depth + 1)
    if piece == "-":
        value = _expression(tokens, _UNARY_BINDING, depth)
        return -value if isinstance(value, Fraction) else Operation(Fraction(-1), "*", value)
    if piece[-1] in "0123456789" and not piece.isidentifier():
        return _bounded(Fraction(piece))
    if piece.isidentifier():
        return piece.casefold()
    raise _unexpected(piece)


def _bracketed(tokens: list[str], depth: int) -> Expression:
    if depth > MAX_BRACKETS:
        raise TooLargeError(f"Brackets can nest {MAX_BRACKETS} deep. Use fewer.")
    inside = _expression(tokens, 0, depth)
    if not tokens or tokens.pop() != ")":
        raise UsageError("A bracket is never closed. Add the missing one.")
    return inside


def _unexpected(piece: str) -> UsageError:
    return UsageError(f"“{piece}” is out of place. Put one of + - * / ^ between two numbers.")


def evaluate(expression: Expression, values: Mapping[str, Fraction] | None = None) -> Fraction:
    """The exact value of an expression, given the values of its names."""
    if isinstance(expression, Fraction):
        return expression
    if isinstance(expression, str):
        if not values or expression not in values:
            raise UsageError(f"“{expression}” has no value. Define it first.")
        return values[expression]
    left, right = evaluate(expression.left, values), evaluate(expression.right, values)
    try:
        if expression.sign == "^":
            return _power(left, right)
        return _bounded(_OPERATIONS[expression.sign](left, right))
    except ZeroDivisionError:
        raise UsageError("That divides by zero. Check the divisor.") from None


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise UsageError("Only whole powers are exact. Use a whole exponent.")
    # Even a base of 2 is past the bound by here, so a tower is refused before it is computed.
    if abs(exponent) > 4 * MAX_DIGITS:
        raise _too_many_digits()
    return _bounded(base**exponent.numerator)


def _bounded(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= 10**MAX_DIGITS:
        raise _too_many_digits()
    return value


def _too_many_digits() -> TooLargeError:
    return TooLargeError(f"That number has over {MAX_DIGITS} digits. Use a smaller one.")


def leaves(expression: Expression) -> Iterator[Fraction | str]:
    """An expression's numbers and names, from left to right."""
    if isinstance(expression, Operation):
        yield from leaves(expression.left)
        yield from leaves(expression.right)
    else:
        yield expression


def decimal_places(value: Fraction) -> int | None:
    """How many places write it exactly, or None if six are not enough."""
    return next((places for places in range(7) if (value * 10**places).denominator == 1), None)


def shown(value: Fraction, *, as_fraction: bool = False) -> str:
    """A number written exactly: as a decimal where one will do, else as a fraction."""
    places = decimal_places(value)
    if as_fraction or places is None:
        return str(value).replace("-", "−")
    return f"{Decimal(f'{value * 10**places}e-{places}'):f}".replace("-", "−")


def written(expression: Expression, values: Mapping[str, Fraction], *, as_fraction: bool) -> str:
    """An expression as a student writes it, with numbers in place of its names."""
    if not isinstance(expression, Operation):
        return shown(evaluate(expression, values), as_fraction=as_fraction)
    sides = []
    for side, is_right in ((expression.left, False), (expression.right, True)):
        text = written(side, values, as_fraction=as_fraction)
        sides.append(f"({text})" if _needs_brackets(side, text, expression, is_right) else text)
    return _PRINTED[expression.sign].join(sides)


def _needs_brackets(side: Expression, text: str, parent: Operation, is_right: bool) -> bool:
    if text.startswith("−") and (is_right or parent.sign == "^"):
        return True
    if not isinstance(side, Operation):
        return "/" in text and parent.sign in "/^"
    inner, outer = _BINDING[side.sign], _BINDING[parent.sign]
    return inner < outer or (inner == outer and (is_right or parent.sign == "^"))
