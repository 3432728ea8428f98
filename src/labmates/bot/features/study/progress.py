"""`/progress`: one student's results by topic."""

from collections import defaultdict
from collections.abc import Sequence

from labmates.bot.access import require
from labmates.bot.commands import Access
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, counted, escaped
from labmates.errors import UsageError
from labmates.storage.tables.projects import Person
from labmates.storage.tables.study import Exam, Learner

_SUGGESTED = 3


async def progress(turn: Turn) -> None:
    """One student's lessons and tests by topic, and what to revisit."""
    student, records = _student(turn), turn.records
    is_own, by_topic = student.id == turn.person.id, defaultdict(list)
    for learner in records.all(Learner, Learner.person_id == student.id):
        by_topic[learner.topic].append(learner)
    if not by_topic:
        who = "You have" if is_own else f"{escaped(student.name)} has"
        await turn.tell(f"{who} had no lesson here yet. `/study` begins one.")
        return
    exams = records.all(Exam, Exam.person_id == student.id, Exam.is_right.is_not(None))
    lines, weak = [f"**{escaped(student.name)}'s progress**\n"], []
    for topic, lessons in by_topic.items():
        tests = [exam for exam in exams if exam.learner_id in {lesson.id for lesson in lessons}]
        lines.append(f"- {escaped(lessons[-1].title)}: {_record(lessons, tests)}")
        if topic and not (tests[-1].is_right if tests else _at_once(lessons[-1])):
            weak.append(lessons[-1])
    titles = "; ".join(escaped(lesson.title) for lesson in weak)
    lines.append(f"\n**To revisit:** {titles or 'nothing so far'}.")
    buttons = (Button(label=w.title, command=f"/study {w.topic}") for w in weak[:_SUGGESTED])
    await turn.tell(Message(text="\n".join(lines), buttons=tuple(buttons) if is_own else ()))


def _student(turn: Turn) -> Person:
    """Whose results are asked for. Another person's are for managers."""
    name, mentioned = turn.arguments.removeprefix("@").casefold(), turn.event.people
    if not name:
        return turn.person
    accounts = {person.id for person in mentioned}
    found = [
        person
        for person in turn.records.all(Person)
        if (person.account in accounts if accounts else person.name.casefold() == name)
    ]
    if [person.id for person in found] != [turn.person.id]:
        require(turn, Access.MANAGERS)
    if len(found) != 1:
        raise UsageError(
            "Several people here have that name. Mention the one that you mean."
            if found
            else "Nobody of that name has taken part here. Check it, or mention them."
        )
    return found[0]


def _at_once(lesson: Learner) -> bool:
    return bool(lesson.solved) and lesson.tries == 1


def _record(lessons: Sequence[Learner], tests: Sequence[Exam]) -> str:
    solved, at_once = sum(bool(one.solved) for one in lessons), sum(map(_at_once, lessons))
    studied = f"{counted(len(lessons), 'lesson')}, {solved} solved"
    studied += f" ({at_once} at the first try)" if solved else ""
    right = sum(bool(test.is_right) for test in tests)
    return f"{studied}; " + (
        f"{right} of {counted(len(tests), 'test')} right" if tests else "untested"
    )
