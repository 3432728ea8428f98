"""What a learner's message amounts to."""

import re
from collections.abc import Iterator
from fractions import Fraction

from labmates.bot.features.study.maths.arithmetic import Expression, Operation, evaluate, parse
from labmates.bot.features.study.maths.grading import check_length, grade
from labmates.bot.features.study.maths.numerals import figures, plain
from labmates.bot.features.study.maths.problems import Problem, Work
from labmates.bot.features.study.maths.reading import offered
from labmates.bot.features.study.turns import PEERS, Heard
from labmates.bot.views import Speaker

_GIVING_UP = re.compile(
    r"(?:^|[.,!] *)(?:(?:@\w+|ok|okay|fine|i|i'll|i'?m|we|just|nah|yeah|bro|lol)\W+)*"
    r"(?:(?:give?|giving) up|quit)"
    r"(?: (?:lol|lmao|man|bro|now|already|tbh|pl[sz]|please|just|tell me|show me))*+"
    r" *(?:[.,!](?! or\b)|:\w+:|[^\w?]*$)"
)
_STEPPING_AWAY = re.compile(
    r"\W*(?:(?:brb|afk)\b.{0,20}|(?:wait|back in|gimme|give me|i need)\W+(?:a|one|\d+) ?(?:more )?"
    r"(?:min|sec)\w*)\W*",
    re.IGNORECASE,
)
_BARE_ANSWER = re.compile(
    r"(?:(?:i|we|got|get|think|is|it|it['’]?s|maybe|the|answer|so|ok)\W+){0,5}"
    r"(?=.*\d)(?:[^\w]|\d|\b[a-z]\b){1,30}(?:[a-z/]{1,8}\W?)?",
    re.IGNORECASE,
)
_TO_A_PEER = re.compile(
    r"\W*(?:@(\w+)|(\w+)(?:[,:]| (?:why|how|what|where|can|are|do|did|you|u)\b))", re.IGNORECASE
)


def is_bare_answer(text: str) -> bool:
    """Whether a message is an answer and no more, with which an onlooker joins in."""
    return _BARE_ANSWER.fullmatch(text) is not None


def peer_addressed(text: str) -> Speaker | None:
    """The peer to whom a message begins by speaking."""
    found = _TO_A_PEER.match(text)
    name = (found[1] or found[2]).lower() if found else None
    return next((peer for peer in PEERS if peer.handle == name), None)


def gives_up(text: str) -> bool:
    """Whether a message gives up in so many words. Asking for the answer does not."""
    return bool(_GIVING_UP.search(text[:200].casefold().replace("’", "'")))


def steps_away(text: str) -> bool:
    """Whether a message only asks for time, so that its number is no answer."""
    return _STEPPING_AWAY.fullmatch(text) is not None


def hear(text: str, problem: Problem) -> tuple[Heard, str]:
    """What a message is, and the question to ask if it is unclear."""
    check_length(text)
    if gives_up(text):
        return Heard.GIVES_UP, ""
    mark = problem.solution and grade(text, problem.solution.answer, problem.question)
    if not mark or mark.verdict == "none":
        return Heard.QUESTION if "?" in text else Heard.REMARK, ""
    if mark.verdict == "right":
        return Heard.RIGHT, ""
    if _is_a_step(text, problem):
        return Heard.STEP, ""
    return Heard.WRONG if mark.verdict == "wrong" else Heard.UNCLEAR, mark.question


def _is_a_step(text: str, problem: Problem) -> bool:
    """Whether it offers one value that the solution passes through, as after a tutor's hint."""
    found = offered(plain(text), figures(problem.question))
    if not problem.solution or len(found) != 1 or not found[0].is_number:
        return False
    answer = problem.solution.answer.values
    ends = [*answer.values()] if len(answer) == 1 else []
    if len(answer) > 1 and len(figures(text)) > 1 and all(name in text.lower() for name in answer):
        return False
    if attempts := problem.attempts:
        ends += [
            *attempts.slip.answer.values.values(),
            *attempts.wrong_idea.work.answer.values.values(),
        ]
    return found[0].value in set(_results(problem.solution)) - set(ends)


def _results(work: Work) -> Iterator[Fraction]:
    pending: list[Expression] = [parse(line.calculation) for line in work.lines]
    while pending:
        if isinstance(part := pending.pop(), Operation):
            yield evaluate(part)
            pending += [part.left, part.right]
