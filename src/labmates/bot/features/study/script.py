"""The parts of a lesson that code writes: the problem, the peers' work and its corrections."""

from labmates.bot.features.study.maths.guard import gives_away
from labmates.bot.features.study.maths.problems import Attempts, Problem, Work
from labmates.bot.features.study.turns import ALICE, CHARLIE, Arrangement, Heard
from labmates.bot.views import Speaker, escaped, quoted

GENERAL_HINTS = (
    "What does the problem tell you, and what does it ask for?",
    "Which idea or rule links what you know to what is asked?",
    "What is your reason for that, and how could you check it?",
)
NOTHING_TO_ADD = "I have nothing to add that I'm sure of."
DISAGREEMENT = "Alice and Charlie disagree, so take neither on trust."
CONFIRM = "Is that the problem? Say yes, or type it as it should read."
CHALLENGE = "Alice and Charlie each got something else. Where did each of them go wrong?"
WAITING = "Others are still working, so the solution waits for them."
UNASSISTED = "There are no hints in this lesson. Send an answer, or say “I give up”."
HOW_IT_WORKS = (
    "In a lesson, code writes the marks, the peers' work and the solution. Hints and explanations "
    "come from a model, and code checks that they do not give the answer away."
)

_TUTOR = "I'm Bob (`@tutor`), an AI tutor. I hint and ask; the solving is yours."
_PEERS = (
    "Alice usually has the right idea and slips in the arithmetic. Charlie computes correctly, "
    "often from a wrong idea. Both are AI classmates, so check what they say."
)
_COMPANY = {
    Arrangement.BOTH: f"{_TUTOR} {_PEERS}",
    Arrangement.TUTOR: _TUTOR,
    Arrangement.PEERS: f"You're working with two peers. {_PEERS}",
    Arrangement.ALONE: "You're working on your own. I only mark your answers.",
}


def introduction(problem: Problem, arrangement: Arrangement, name: str) -> str:
    """Who is here, the problem, and whose turn it is."""
    if problem.solution is None:
        start = (
            "I can't verify an answer to this, so I won't mark yours. "
            f"{name}, what have you tried so far?"
        )
    else:
        start = f"{name}, you go first. What do you get?"
    return "\n\n".join([_COMPANY[arrangement], posed(problem.question), start])


def posed(question: str) -> str:
    """A problem as a quotation. It keeps its lines, or two equations would run into one."""
    return "\n".join(quoted(line) for line in question.splitlines() if line.strip())


def verdict(heard: Heard, name: str, *, first_try: bool) -> str:
    """The mark, which is never left to a model."""
    return {
        Heard.RIGHT: f"That's right, {name}.",
        # A later number may be the reply to a hint, and no claim to have finished.
        Heard.WRONG: f"Not yet, {name}." if first_try else f"That isn't the final answer, {name}.",
        Heard.STEP: f"Yes, {name}, that's a step on the way.",
        Heard.GIVES_UP: f"That's fine, {name}.",
    }.get(heard, "")


def worked(work: Work) -> str:
    """An attempt, a numbered line for each computation."""
    return "\n".join(f"{n}. {escaped(str(line))}" for n, line in enumerate(work.lines, 1))


def attempt(peer: Speaker, attempts: Attempts) -> str:
    """A peer's own way through the problem."""
    idea = attempts.wrong_idea
    lead, work = ("Here's my way.", attempts.slip) if peer == ALICE else (idea.belief, idea.work)
    return f"{escaped(lead)}\n\n{worked(work)}\n\nSo I get **{escaped(str(work.answer))}**."


def objection(peer: Speaker, attempts: Attempts, name: str) -> str:
    """A peer points at the other's error, and offers their own way."""
    if peer == ALICE:
        error = f"Charlie, I don't think that works. {escaped(attempts.wrong_idea.correction)}"
    else:
        error = f"Alice, the arithmetic in your line {_slipped(attempts)} looks off to me."
    return f"{error}\n\n{attempt(peer, attempts)} {name}, does mine hold up?"


def follow_up(peer: Speaker, attempts: Attempts | None) -> str:
    """What the tutor asks a peer: about their error, or in general if that is mended."""
    if attempts is None:
        return f"{peer.name}, what would you try next?"
    if peer == ALICE:
        return f"Alice, would you work out your line {_slipped(attempts)} again?"
    return "Charlie, your arithmetic holds. Are you sure of the idea that you started from?"


def second_thoughts(peer: Speaker, problem: Problem, attempts: Attempts, name: str) -> str:
    """A peer sees their own error, and hands the problem back."""
    if peer == CHARLIE:
        return (
            f"I see it now: I was {escaped(attempts.wrong_idea.name)}. "
            f"{escaped(attempts.wrong_idea.correction)} {name}, what would you do instead?"
        )
    return (
        f"Oh, I slipped: {_slip(problem, attempts)}. So my answer is off too. "
        f"{name}, what do you get from there?"
    )


def corrections(guarded: Problem | None, attempts: Attempts) -> str:
    """Both planted errors, by name, and without the answer of a guarded problem."""
    idea = attempts.wrong_idea
    return (
        f"- **Alice's {escaped(str(attempts.slip.answer))} is wrong.** She had the right method "
        f"and slipped: {_slip(guarded, attempts)}.\n"
        f"- **Charlie's {escaped(str(idea.work.answer))} is wrong.** He computed correctly, "
        f"but was {escaped(idea.name)}. {escaped(idea.correction)}"
    )


def ending(problem: Problem, *, peers_shown: bool) -> str:
    """The solution, and every planted error."""
    if problem.solution is None:
        return "No code has checked that explanation, so compare it with your course's own."
    parts = ["Here is the whole solution.", solution(problem.solution)]
    if problem.attempts and peers_shown:
        parts.append(corrections(None, problem.attempts))
    return "\n\n".join(parts)


def parting(problem: Problem) -> str:
    """What is said in a lesson that was left with its errors uncorrected."""
    errors = corrections(problem, problem.attempts) if problem.attempts else ""
    return f"So that nobody learns a mistake from this:\n\n{errors}\n\nCarry on whenever you like."


def solution(work: Work) -> str:
    """The worked solution with its answer."""
    return f"{worked(work)}\n\nThe answer is **{escaped(str(work.answer))}**."


def _slipped(attempts: Attempts) -> int:
    return next(iter(attempts.slip.miscalculated()))


def _slip(guarded: Problem | None, attempts: Attempts) -> str:
    """Alice's wrong line put right, unless that would show a guarded problem's answer."""
    line = attempts.slip.lines[(number := _slipped(attempts)) - 1]
    right = attempts.slip.answer.spelled(line.computed)
    text = f"in line {number}, {line.calculation} is {right}, not {line.result}"
    return f"line {number} is miscalculated" if guarded and gives_away(text, guarded) else text
