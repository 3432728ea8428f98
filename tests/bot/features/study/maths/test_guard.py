from fractions import Fraction

import pytest

from labmates.bot.features.study.maths.guard import false_equation, gives_away
from labmates.bot.features.study.maths.problems import Answer, Problem, Work


def problem(value, question="How fast?"):
    answer = Answer(values={"answer": Fraction(value)})
    return Problem(question=question, solution=Work(lines=(), answer=answer))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("48", "So you get 48 mph."),
        ("48", "It's Forty-Eight."),
        ("48", "**4**8"),
        ("48", "4\u200b8"),
        ("48", "Try 240/5."),
        ("48", "Is it 40 + 8?"),
        ("48", "It isn't 47.0, it's 48.00"),
        ("48", "See whether 48 × 5 gives the distance."),
        ("48", "The answer is 50."),
        ("1200", "That makes $1,200."),
        ("3/25", "A 12% chance."),
        ("3/25", r"\frac{6}{50}"),
        ("3/25", "three twenty-fifths"),
        ("5/56", "about 0.089"),
        ("-2", "y is minus two"),
        ("75/2", "thirty-seven and a half"),
        ("75/2", "37,5"),
    ],
)
def test_the_answer_is_found_in_any_spelling(value, text):
    assert gives_away(text, problem(value))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("48", "Is it 480 miles, or 4.8?"),
        ("2", "Look at line 2, the second one."),
        ("1", "Which one is slower?"),
        ("48", "The answer is not the mean of the speeds."),
    ],
)
def test_a_hint_passes(value, text):
    assert not gives_away(text, problem(value))


def test_a_given_number_may_be_quoted_though_it_equals_the_answer():
    jog = problem("2000", "After his jog he has 2,000 steps left to take. How many did he jog?")
    assert not gives_away("Remember the 2000 steps left.", jog)
    assert gives_away("He jogged 2000 steps.", jog)


def test_an_answer_that_is_no_number_is_guarded_too():
    cell = Problem(question="Which organelle makes ATP?", unverified_answer="Mitochondria")
    assert gives_away("Think of the *mitochondria*.", cell)
    assert not gives_away("Where does respiration happen?", cell)


def test_false_arithmetic_is_found_unless_it_quotes_a_peer():
    assert false_equation("Since 6 × 7 = 48, go on.") == "6 * 7 = 48"
    assert not false_equation("Is 6 × 7 = 48?", quotable="Area: 6 × 7 = 48")
    assert not false_equation("6 × 7 = 42, 1 ÷ 3 = 0.33, and 2x + 3 + 4 = 15.")
