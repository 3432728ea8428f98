from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labmates.bot.features.study.maths.grading import grade
from labmates.bot.features.study.maths.problems import Answer
from labmates.errors import UsageError


def answer(text):
    value, _, unit = text.partition(" ")
    return Answer(values={"answer": Fraction(value)}, unit=unit)


def cases(table):
    return [(exact, typed) for exact, spellings in table.items() for typed in spellings]


RIGHT = {
    "3/4": ["3/4", "0.75", ".75", "75%", "0,75", "6/8", "¾", "three quarters", "3 out of 4"],
    "3/2": ["1 1/2", "1½", "one and a half", "1.50", r"$\frac{3}{2}$"],
    "48 mph": ["48 mph", "48mph", "48", "forty-eight", "**48**", "48 miles per hour", "４８"],
    "1200 $": ["$1,200", "1200 dollars", "1 200", "$1,200.00", "1.200,00 €", "1.2k"],
    "12": [
        "I think it's 12",
        "is it 12?",
        "12, because 3 × 4 = 12",
        "Not 18. It's 12",
        "12, not 18",
        "x = 24/2 = 12",
        "18... no wait, 12",
        "The answer is 12. I first added 5 and 7.",
        "Alice got 14 but I get 12",
        "I'm not sure, maybe 12",
    ],
    "-2": ["-2", "−2", "x = - 2", "minus two", "it's negative 2"],
    "1/3": ["0.33", "0.333", "33.3%", "a third", "1 in 3"],
    "25 %": ["25%", "25", "25 percent"],
    "1": ["one", "it's one"],
}
WRONG = {
    "18": ["12, not 18", "180", "1.8", "-18", "I think it's 17"],
    "3/4": ["4/3", "0.75 is wrong, so 0.5", "70.5%"],
    "1/3": ["0.35"],
    "2": ["1/2", "-2"],
}
UNCLEAR = {
    "12": ["12 or 13", "13 or 12?", "between 11 and 12", "more than 12", "3 * 4", "11, 12, 13"],
    "3/4": ["75"],
    "48 mph": ["48 km/h", "48%"],
    "1200": ["1.200"],
    "6/5": ["1,200"],
    "1/3": ["0.3"],
    "3/8": ["0.38"],
    "25 %": ["0.25"],
    "28": ["So her score must be 28 out of 30 points"],
}
NO_ANSWER = {
    "18": [
        "Not 18",
        "it isn't 18",
        "I don't think it's 18",
        "18 is wrong",
        "it can't be 18",
        "x ≠ 18",
        "why do we divide by 18?",
        "do I multiply by 18?",
        "Alice got 18",
        "the mistake is in line 18",
        "3x = 18",
        "no idea",
        "which one is it",
    ]
}


@pytest.mark.parametrize(
    ("exact", "typed", "verdict"),
    [
        (*case, verdict)
        for verdict, table in {
            "right": RIGHT,
            "wrong": WRONG,
            "unclear": UNCLEAR,
            "none": NO_ANSWER,
        }.items()
        for case in cases(table)
    ],
)
def test_answers_are_marked_as_students_type_them(exact, typed, verdict):
    mark = grade(typed, answer(exact))
    assert mark.verdict == verdict
    assert bool(mark.question) == (verdict == "unclear")


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("x=3, y=-2", "right"),
        ("x=3,y=-2", "right"),
        ("Y is -2 and X is 3", "right"),
        ("(3, -2)", "right"),
        ("(3,-2)", "right"),
        ("x = 9/3 = 3, so y = 1 - 3 = -2", "right"),
        ("x=-2, y=3", "wrong"),
        ("x=3, y=2", "wrong"),
        ("(3,2)", "wrong"),
        ("x=3", "unclear"),
        ("-2 and 3", "unclear"),
        ("x=3 or x=4, y=-2", "unclear"),
    ],
)
def test_two_unknowns_are_marked_together(typed, verdict):
    assert grade(typed, Answer(values={"x": 3, "y": -2})).verdict == verdict


def test_the_questions_own_numbers_are_not_taken_for_an_answer():
    question = "A van goes at 40 mph and returns at 60 mph."
    assert grade("I think you have to add 40 and 60", answer("48"), question).verdict == "none"
    assert grade("At 40 and then 60 it averages 48", answer("48"), question).verdict == "right"


@pytest.mark.parametrize(
    "typed",
    ["9^9^9^9", "9**9**9**9", "(" * 5_000 + "12" + ")" * 5_000, "print(12)", "__import__('os')"],
    ids=lambda typed: typed[:12],
)
def test_towers_brackets_and_code_are_refused(typed):
    with pytest.raises(UsageError):
        grade(typed, answer("12"))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0129.,/^%()-+=x½²\n ", " or ", "not ", "half ", " out of "])))
def test_any_text_gets_a_mark_or_a_refusal(pieces):
    for expected in (answer("12"), Answer(values={"x": 1, "y": 2})):
        try:
            mark = grade("".join(pieces), expected)
        except UsageError:
            continue
        assert (mark.verdict == "right") <= (mark.values == tuple(expected.values.values()))
