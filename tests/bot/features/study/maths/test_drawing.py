"""The generated problems, checked by means that share nothing with the code that makes them."""

import re
from fractions import Fraction
from random import Random

import pytest

from labmates.bot.features.study.maths.drawing import draw
from labmates.bot.features.study.maths.grading import grade
from labmates.bot.features.study.maths.guard import gives_away
from labmates.bot.features.study.maths.problem_files import shipped

DRAWS_PER_TOPIC = 70

# Whether an answer fits a question, from the numbers printed in that question.
FITS = {
    "linear-equation": lambda a, b, c, d, x: a * (x - b) == c * x + d,
    "two-equations": lambda a, b, c, total, x, y: (a * x + b * y, x + y) == (c, total),
    "slope": lambda x1, y1, x2, y2, m: y1 + m * (x2 - x1) == y2,
    "sequence": lambda a, b, c, d, n, term: range(int(a), 999, int(b - a))[int(n) - 1] == term,
    "taxi-fare": lambda fee, rate, fare, miles: fee + rate * miles == fare,
    "independent-events": lambda red, blue, n, gold, p: p * (red + blue) * n == red * gold,
    "without-replacement": lambda b, w, p: p * (b + w) * (b + w - 1) == b * (b - 1),
    "missing-value": lambda mean, *scores: sum(scores) / len(scores) == mean,
    "weighted-mean": lambda n, high, m, low, mean: n * (high - mean) == m * (mean - low),
    "round-trip": lambda miles, out, back, speed: 2 / speed == 1 / out + 1 / back,
    "working-together": lambda fast, slow, time: time / fast + time / slow == 1,
    "reverse-percentage": lambda off, sale, price: price - price * off / 100 == sale,
    "successive-percentages": lambda p, up, down, end: p * (100 + up) * (100 - down) == end * 10**4,
    "ratio": lambda few, many, singers, sopranos: sopranos / (singers - sopranos) == few / many,
    "scaled-area": lambda width, area, wider, new: new / wider**2 == area / width**2,
}


def value(printed):
    source = printed.translate(str.maketrans("×÷−", "*/-"))
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", source))


def wrong_lines(work):
    return [line for line in work.lines if value(line.calculation) != value(line.result)]


def method(work):
    return [re.sub(r"\(?−?[\d./]+\)?|[()]", "", line.calculation) for line in work.lines]


def fits(problem, work):
    printed = re.findall(r"\d+(?:\.\d+)?", problem.question)
    return FITS[problem.topic](*map(Fraction, printed), *work.answer.values.values())


def test_there_are_fifteen_topics_and_over_a_thousand_draws():
    assert sorted(template.topic for template in shipped()) == sorted(FITS)
    assert len(FITS) == 15
    assert len(FITS) * DRAWS_PER_TOPIC >= 1_000


@pytest.mark.parametrize("template", shipped(), ids=lambda template: template.topic)
def test_the_solution_is_right_and_each_peer_errs_in_their_own_way(template):
    for seed in range(DRAWS_PER_TOPIC):
        problem = draw(template, Random(seed))
        right, alice, idea = problem.solution, problem.attempts.slip, problem.attempts.wrong_idea

        assert fits(problem, right)
        assert not wrong_lines(right)
        assert grade(str(right.answer), right.answer, problem.question).verdict == "right"

        assert method(alice) == method(right)
        assert len(wrong_lines(alice)) == 1
        slipped = alice.lines.index(*wrong_lines(alice))
        assert alice.lines[:slipped] == right.lines[:slipped]
        assert alice.lines[slipped].calculation == right.lines[slipped].calculation

        assert not wrong_lines(idea.work)
        assert idea.work.lines != right.lines
        assert not fits(problem, idea.work)

        assert len({str(work.answer) for work in (right, alice, idea.work)}) == 3
        said = [*problem.hints, idea.belief, idea.correction, str(alice.answer)]
        assert not gives_away("\n".join([*said, str(idea.work.answer)]), problem)


@pytest.mark.parametrize("template", shipped(), ids=lambda template: template.topic)
def test_a_variant_has_new_numbers_and_a_new_answer(template):
    studied = draw(template, Random(1))
    variant = draw(template, Random(1), unlike=[studied])
    assert variant.question != studied.question
    assert variant.solution.answer != studied.solution.answer
