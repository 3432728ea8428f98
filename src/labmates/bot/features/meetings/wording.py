"""Minutes picked out by their English wording, for a model too small to write them."""

import re
from collections.abc import Mapping

from labmates.bot.features.meetings.minutes import Action, Entry, Minutes, Point, sound
from labmates.bot.issues import title_from
from labmates.personas.agenda import Topic

CAVEAT = (
    "The model is too small to write minutes, so these are the sentences worded like "
    "“we decided…”, “I will…” or “open question:…”."
)
_DECISION = re.compile(
    r"^(?:decision|decided|agreed)\s*:\s*|(?=.*\bwe(?:'ve| have)? (?:decided|agreed)\b)",
    re.IGNORECASE,
)
_ACTION = re.compile(r"^(?:action(?: item)?|to-?do)\s*:\s*", re.IGNORECASE)
_OWNER = re.compile(r"\b(I|[A-Z]\w+)(?: will|'ll)\b(?! not| never)|^([A-Z]\w+) to\b")
_PROMISE = re.compile(r"\bI(?: will|'ll)\b(?! not| never)")
_QUESTION = re.compile(
    r"^(?:open(?: question)?|question)\s*:\s*|(?=.*\b(?:open question|still (?:open|unclear))\b)",
    re.IGNORECASE,
)


def by_wording(entries: Mapping[str, Entry]) -> Minutes:
    """Every line is a sentence that somebody said."""
    minutes = Minutes(decisions=[], actions=[], questions=[], issues=[])
    for label, entry in entries.items():
        for sentence in re.split(r"(?<=[.!?])\s+|\n+", entry.remark.text.replace("’", "'")):
            _enter(minutes, sentence.strip(" -*•"), label, entry.remark.speaker)
    minutes.issues = [
        Topic(title=title_from(q.text), description=q.text) for q in minutes.questions
    ]
    return sound(entries, minutes)


def _enter(minutes: Minutes, sentence: str, label: str, speaker: str) -> None:
    if marked := _QUESTION.match(sentence):
        minutes.questions.append(Point(text=sentence[marked.end() :], source=label))
    elif sentence.endswith("?"):
        return
    elif marked := _DECISION.match(sentence):
        minutes.decisions.append(Point(text=sentence[marked.end() :], source=label))
    elif _ACTION.match(sentence) or _PROMISE.search(sentence):
        named = _OWNER.search(text := _ACTION.sub("", sentence))
        owner = named and (named[1] or named[2])
        minutes.actions.append(
            Action(text=text, source=label, owner=speaker if owner == "I" else owner)
        )
