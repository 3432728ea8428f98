"""Invented discussions, for drawing: one written out, and any number grown from a seed."""

import random
from dataclasses import replace

from labmates.bot.features.maps.discussion import Author, Discussion, Node, Snippet

METHODOLOGIST = Author("Methodologist", "#2f7fd1")
STATISTICIAN = Author("Statistician", "#12967f")
SKEPTIC = Author("Skeptic", "#d9622b")
ETHICIST = Author("Ethicist", "#9b51c4")
STUDENT = Author("PhD student", "#64748b", human=True)
AUTHORS = [METHODOLOGIST, STATISTICIAN, SKEPTIC, ETHICIST, STUDENT]
CAPTION = "#tutoring-study"
TITLE = "Does AI tutoring raise exam scores in first-year statistics?"

# Parent, author, act, status, votes for, summary, keywords.
_EXAMPLE = [
    (1, METHODOLOGIST, "CLAIM", "contested", 1,
     "Randomise students within each section: it gives the most power for the money.",
     "randomise students,power"),
    (1, STATISTICIAN, "CLAIM", "withdrawn", 0,
     "The pilot's gain of 0.4 SD is a fair effect size to plan for.",
     "pilot,effect size"),
    (1, ETHICIST, "CLAIM", "standing", 3,
     "Give the control group the tutor after the midterm, so that nobody loses out.",
     "waitlist,fairness"),
    (2, SKEPTIC, "REBUT", "standing", 4,
     "Classmates share logins. The control group will be using the tutor by week three.",
     "shared logins,spillover"),
    (3, SKEPTIC, "REBUT", "standing", 2,
     "The pilot took volunteers, so its gain mixes tutoring with motivation.",
     "volunteers,selection"),
    (6, STATISTICIAN, "CONCEDE", "standing", 0,
     "Agreed. Plan for 0.2 SD, which takes about 40 sections.",
     "0.2 SD,40 sections"),
    (5, STUDENT, "SUPPORT", "standing", 0,
     "We saw it in the pilot: 11 accounts, 30 devices.",
     "pilot logs,devices"),
    (4, STUDENT, "QUESTION", "open", 0,
     "Can we still use the final exam as an outcome, then?",
     "final exam,outcome"),
    (8, STATISTICIAN, "SUPPORT", "standing", 1,
     "If a third of the controls use it, we lose a third of the effect.",
     "dilution,effect size"),
    (10, METHODOLOGIST, "QUESTION", "open", 0,
     "Would randomising whole sections keep the logins apart?",
     "sections,spillover"),
]  # fmt: skip
_SUMMARIES = [row[5:] for row in _EXAMPLE if row[2] != "QUESTION"] + [
    ("Pre-register one primary outcome.", "pre-registration"),
    ("Attrition above 20% would bias even a well-randomised comparison, so budget for follow-up.",
     "attrition,follow-up,bias"),
    ("Graders must not know which arm a script came from.", "blind grading"),
    ("Time on task may explain the gain as well as the tutor does.", "time on task,confound"),
]  # fmt: skip
_QUESTIONS = [
    ("Who pays for the licences once the grant ends?", "licences,cost"),
    ("What intraclass correlation did you assume for sections?", "ICC,clustering"),
]


def issue(*replies, title=TITLE, **root):
    first = Node(1, None, STUDENT, "ISSUE", title=title, summary=title, text=title, **root)
    return Discussion(CAPTION, (first, *replies))


def post(number, parent, author, act, status, up, summary, keywords):
    return Node(
        *(number, parent, author, act, status),
        summary=summary,
        keywords=tuple(keywords.split(",")),
        text=f"{summary} The whole of post {number} goes on from here.",
        rationale=f"Why post {number} was written.",
        link=f"https://chat.example/messages/{number}",
        up=up,
    )


def example(posts=9):
    replies = (post(number, *row) for number, row in enumerate(_EXAMPLE[: posts - 1], start=2))
    memories = (
        Snippet(1, STATISTICIAN, "hypothesis", "The effect is near 0.4 SD."),
        Snippet(2, STATISTICIAN, "change of mind", "Volunteers inflated the pilot.", refines=1),
    )
    return replace(issue(*replies), memories=memories)


SHAPES = {
    "deep": lambda rng, number: number - 1,
    "wide": lambda rng, number: 1,
    "rounds": lambda rng, number: 1 + (number - 2) // 3 * 3,
    "bushy": lambda rng, number: rng.randint(1, number - 1),
}
"""How each post chooses its parent."""


def grown(posts, shape, seed=0):
    rng = random.Random(seed)
    replies = []
    for number in range(2, posts + 1):
        act = rng.choice(["CLAIM", "CLAIM", "SUPPORT", "REBUT", "REBUT", "QUESTION"])
        words = rng.choice(_QUESTIONS if act == "QUESTION" else _SUMMARIES)
        status = "withdrawn" if act == "CLAIM" and rng.random() < 0.15 else "standing"
        parent, votes = SHAPES[shape](rng, number), rng.choice([0, 0, 0, 0, 1, 3])
        replies.append(post(number, parent, rng.choice(AUTHORS), act, status, votes, *words))
    return issue(*_with_statuses(replies))


def project(*sizes):
    """Issues of these sizes. The second is decided, and the third is a branch of the first."""
    nodes = [Node(0, None, title=CAPTION)]
    for index, size in enumerate(sizes):
        shift = len(nodes) - 1
        first, *replies = grown(size, "bushy", seed=index).nodes
        first = replace(first, id=shift + 1, parent=2 if index == 2 else 0)
        if index == 1:
            first = replace(first, status="decided", decision="Randomise by section.")
        nodes += [first, *(replace(n, id=n.id + shift, parent=n.parent + shift) for n in replies)]
    return Discussion("Project", tuple(nodes))


def _with_statuses(replies):
    rebutted, answered, settled = set(), set(), []
    for reply in reversed(replies):
        status = reply.status
        if reply.act == "QUESTION":
            status = "standing" if reply.id in answered else "open"
        elif reply.id in rebutted and status == "standing":
            status = "contested"
        if (reply.act, status) == ("REBUT", "standing"):
            rebutted.add(reply.parent)
        if reply.act in ("CLAIM", "SUPPORT"):
            answered.add(reply.parent)
        settled.append(replace(reply, status=status))
    return reversed(settled)
