from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labmates.bot.features.study.maths.arithmetic import (
    Operation,
    TooLargeError,
    evaluate,
    parse,
    written,
)
from labmates.errors import UsageError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", "3/10"),
        ("2 + 3 × 4", "14"),
        ("10 − 4 − 3", "3"),
        ("24 ÷ 4 ÷ 2", "3"),
        ("2^3^2", "512"),
        ("-2^2", "-4"),
        ("2**-1", "1/2"),
        ("2(40 + 9)", "98"),
        ("007 + .5", "15/2"),
    ],
)
def test_arithmetic_is_exact(text, value):
    assert evaluate(parse(text)) == Fraction(value)


@pytest.mark.parametrize("text", ["9^9^9^9", "(" * 11 + "1" + ")" * 11, "9" * 31, "1+" * 200 + "1"])
def test_what_is_too_large_is_refused(text):
    with pytest.raises(TooLargeError):
        evaluate(parse(text))


@pytest.mark.parametrize("text", ["", "1 +", "(1", "1/0", "0^-1", "2^0.5", "open('x')", "a.b", "²"])
def test_what_is_not_arithmetic_is_refused(text):
    with pytest.raises(UsageError):
        evaluate(parse(text))


expressions = st.recursive(
    st.fractions(-20, 20, max_denominator=12).filter(bool),
    lambda inner: st.builds(Operation, inner, st.sampled_from("+-*/"), inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(expressions, st.booleans())
def test_what_is_written_has_the_value_that_was_meant(expression, as_fraction):
    try:
        value = evaluate(expression)
    except UsageError:
        return
    assert evaluate(parse(written(expression, {}, as_fraction=as_fraction))) == value
