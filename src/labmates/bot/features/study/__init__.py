"""Study groups: a tutor and two fallible peers, kept in their roles by code."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.study.allocation import ARRANGEMENT
from labmates.bot.features.study.exams import answer_test, set_test
from labmates.bot.features.study.lesson import abandoned, correct_abandoned, how_it_works
from labmates.bot.features.study.listening import (
    before_command,
    confirm_transcription,
    give_up,
    study,
    takes,
)
from labmates.bot.features.study.progress import progress
from labmates.bot.features.study.results import class_results
from labmates.bot.features.study.topics import drop_topic, import_problems, list_topics
from labmates.bot.features.study.turns import TUTOR
from labmates.bot.preferences import STUDY_CHANNEL

FEATURE = Feature(
    commands=[
        Command(
            "study",
            "[TOPIC or PROBLEM]",
            "Begin a maths lesson with a tutor and two peers",
            study,
            Group.STUDENTS,
            takes_files=True,
        ),
        Command("study topics", "", "List the topics", list_topics, Group.STUDENTS),
        Command(
            "study import",
            "FILE",
            "Add problems from a YAML or CSV file",
            import_problems,
            Group.STUDENTS,
            Access.MANAGERS,
            takes_files=True,
        ),
        Command(
            "study drop",
            "TOPIC",
            "Remove an imported topic",
            drop_topic,
            Group.STUDENTS,
            Access.MANAGERS,
        ),
        Command(
            "study results",
            "",
            "Export the class's test results as CSV",
            class_results,
            Group.STUDENTS,
            Access.MANAGERS,
        ),
        Command("study give-up", "LESSON", "Ask for the solution", give_up),
        Command("study confirm", "LESSON", "Agree to a transcription", confirm_transcription),
        Command(
            "test", "[TOPIC]", "Take a private test on a studied topic", set_test, Group.STUDENTS
        ),
        Command("test answer", "ANSWER", "Hand in your answer", answer_test, Group.STUDENTS),
        Command(
            "progress",
            "[STUDENT]",
            "Show your results by topic, and what to revisit",
            progress,
            Group.STUDENTS,
        ),
    ],
    settings=[STUDY_CHANNEL, ARRANGEMENT],
    jobs=[correct_abandoned],
    due=abandoned,
    precedes=before_command,
    handles=[TUTOR.handle],
    takes=takes,
    explains=how_it_works,
)
