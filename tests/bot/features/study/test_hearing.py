from random import Random

import pytest

from labmates.bot.features.study.hearing import gives_up, hear
from labmates.bot.features.study.maths.drawing import draw
from labmates.bot.features.study.maths.problem_files import shipped
from labmates.bot.features.study.topics import topics_named
from labmates.bot.features.study.turns import Heard
from labmates.errors import UsageError

TOPICS = {template.topic: [template] for template in shipped()}


@pytest.mark.parametrize(
    "text",
    [
        "I give up",
        "ok, I give up!",
        "Too hard. I’m giving up",
        "@tutor give up",
        "i give up lol",
        "i give up 😭",
        "I give up, what is it?",
    ],
)
def test_giving_up(text):
    assert gives_up(text)


@pytest.mark.parametrize(
    "text",
    [
        "I won't give up",
        "never give up!",
        "should I give up?",
        "tell me",
        "give up, or go on?",
        "we give up 3 of them",
    ],
)
def test_not_giving_up(text):
    assert not gives_up(text)


def test_one_of_two_unknowns_is_a_step_and_a_wrong_pair_is_wrong():
    problem = draw(TOPICS["two-equations"][0], Random(0))
    x = problem.solution.answer.values["x"]
    assert hear(f"x = {x}", problem)[0] is Heard.STEP
    assert hear(f"y = 999, x = {x}", problem)[0] is Heard.WRONG


@pytest.mark.parametrize(
    ("request_", "topics"),
    [
        ("Round trip", ["round-trip"]),
        ("can you help me with ratios?", ["ratio"]),
        ("equations", ["linear-equation", "two-equations"]),
        ("probability", ["independent-events", "without-replacement"]),
        ("probabilty", ["independent-events", "without-replacement"]),
        ("percent", ["reverse-percentage", "successive-percentages"]),
        ("hello", list(TOPICS)),
        ("What is the mean of 3 and 9?", []),
        ("Why did Rome fall?", []),
    ],
)
def test_a_request_names_topics_or_is_a_problem(request_, topics):
    assert topics_named(request_, TOPICS) == topics


def test_a_mistyped_topic_suggests_the_nearest():
    with pytest.raises(UsageError, match="Did you mean /study round-trip"):
        topics_named("roundtrip", TOPICS)
