"""`/study results`: a class's test results, for its teacher."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any

from labmates.bot.features.study.turns import Arrangement
from labmates.bot.turn import Turn
from labmates.bot.views import File, Message, counted
from labmates.errors import UsageError
from labmates.storage.records import Records
from labmates.storage.tables.projects import Person
from labmates.storage.tables.study import Allocation, Exam, Learner

_Z = NormalDist().inv_cdf(0.975)


async def class_results(turn: Turn) -> None:
    """Test accuracy under each arrangement, and every test, as CSV."""
    tests = _tests(turn.records)
    if not tests:
        raise UsageError("Nobody has taken a test here yet. Students take one with /test.")
    summary = [_summary(arrangement, tests) for arrangement in Arrangement]
    lines = [
        f"- **{row['arrangement']}:** {counted(row['students'], 'student')}"
        + (
            f", {row['accuracy']:.0%} right (95% interval {row['low']:.0%} to {row['high']:.0%})"
            if row["students"]
            else ""
        )
        for row in summary
    ]
    text = "\n".join(["Accuracy in each student's first test on a topic:\n", *lines])
    files = (_csv("arrangements.csv", summary), _csv("tests.csv", tests))
    await turn.tell(Message(text=text, files=files))


def _tests(records: Records) -> list[dict[str, Any]]:
    names = {person.id: person.name for person in records.all(Person)}
    lessons = {learner.id: learner for learner in records.all(Learner)}
    lots = {row.person_id: row.arrangement for row in records.all(Allocation)}
    rows, attempts = [], Counter[tuple[int, str]]()
    for exam in records.all(Exam, Exam.is_right.is_not(None)):
        lesson = lessons[exam.learner_id]
        attempts[exam.person_id, lesson.topic] += 1
        rows.append(
            {
                "student_id": exam.person_id,
                "student": names[exam.person_id],
                "topic": lesson.topic,
                "arrangement": lesson.arrangement,
                "assigned": lots.get(exam.person_id, ""),
                "attempt": attempts[exam.person_id, lesson.topic],
                "time": exam.created_at.isoformat(timespec="seconds"),
                "question": exam.problem["question"],
                "answer": exam.answer,
                "right": int(bool(exam.is_right)),
            }
        )
    return rows


def _summary(arrangement: Arrangement, tests: Iterable[dict[str, Any]]) -> dict[str, Any]:
    marks = defaultdict(list)
    for test in tests:
        if test["arrangement"] == arrangement and test["attempt"] == 1:
            marks[test["student_id"]].append(test["right"])
    figures: Iterable[float | None] = (None, None, None)
    if marks:
        # One student's tests are not independent, so it is students who are counted.
        accuracy = fmean(map(fmean, marks.values()))
        figures = (round(figure, 3) for figure in (accuracy, *wilson(accuracy, len(marks))))
    return {
        "arrangement": arrangement.value,
        "students": len(marks),
        "tests": sum(map(len, marks.values())),
        **dict(zip(("accuracy", "low", "high"), figures, strict=True)),
    }


def wilson(share: float, size: int) -> tuple[float, float]:
    """The 95% score interval of a proportion, which holds for small groups and near 0 or 1."""
    centre = (share * size + _Z**2 / 2) / (size + _Z**2)
    half = _Z * sqrt(size * share * (1 - share) + _Z**2 / 4) / (size + _Z**2)
    return max(0.0, centre - half), min(1.0, centre + half)


def _csv(name: str, rows: Sequence[dict[str, Any]]) -> File:
    writer = csv.DictWriter(out := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows({column: _as_text(cell) for column, cell in row.items()} for row in rows)
    # Without the byte-order mark, Excel misreads names that are not ASCII.
    return File(name=name, content=out.getvalue().encode("utf-8-sig"))


def _as_text(cell: object) -> object:
    """A spreadsheet would run "=…" as a formula, and turn an answer of 3/4 into a date."""
    is_live = isinstance(cell, str) and re.match(r"\s*[-=+@＝＋－＠]|[\t\r]|\d+ ?\d*/\d", cell)
    return f"'{cell}" if is_live else cell
