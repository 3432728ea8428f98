"""Who answers a person's message. Rules decide, never a model."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from labmates.bot.events import BOT_HANDLE
from labmates.bot.mentions import handles_in
from labmates.errors import did_you_mean

EVERYONE = ("panel", BOT_HANDLE)
FOLLOW_UP_TIME = timedelta(minutes=10)

_THANKS = re.compile(
    r"thanks?|thx|ty|tysm|cheers|ok|okay|great|perfect|cool|nice|got|noted|helpful|makes|sense"
    r"|danke|merci|gracias|grazie|obrigad[oa]|спасибо|谢谢|ありがとう"
)
_FILLER = re.compile(r"you|it|many|so|very|much|a|lot|all|everyone|both|again|that'?s?|is|was")


@dataclass(frozen=True)
class Situation:
    """What the rules need to know of the place where a message was written."""

    names: Mapping[str, str]
    """The name of every persona that can be mentioned, by handle."""
    panel: Sequence[str]
    direct: bool = False
    replied_to: str | None = None
    """The persona whose post the message replies to."""
    last_asked: Sequence[str] = ()
    """The personas who last answered this person here, or are about to, in the order asked."""
    answered_ago: timedelta = timedelta()
    follow_ups: bool = False
    """Whether they are on here, and no other person has spoken."""
    others: Sequence[str] = ()
    """The handles of those who are no personas, such as the tutor."""


@dataclass(frozen=True)
class Route:
    """The personas who answer, in the order in which they were named."""

    personas: Sequence[str] = ()
    follow_up: bool = False
    mistyped: Sequence[str] = ()


def responders(text: str, at: Situation, *, mentions_people: bool = False) -> Route:
    """The first rule that fits: a mention, a reply, a follow-up, a first message."""
    handles = handles_in(text)
    named, mistyped = mentioned(handles, at), mistypings(handles, at)
    if named or mistyped:
        return Route(named, mistyped=mistyped)
    if at.replied_to and at.replied_to in at.names:
        return Route([at.replied_to])
    if at.direct and not at.last_asked:
        return Route(at.panel)
    return Route(() if mentions_people or handles else followed_up(text, at), follow_up=True)


def mentioned(handles: Sequence[str], at: Situation) -> list[str]:
    """The personas whom these handles summon, each once."""
    each = (at.panel if handle in EVERYONE else [handle] for handle in handles)
    return list(dict.fromkeys(one for several in each for one in several if one in at.names))


def mistypings(handles: Sequence[str], at: Situation) -> list[str]:
    """Unknown handles. Among other people, only those that are nearly a persona's."""
    known = [*at.names, *EVERYONE]
    unknown = [handle for handle in handles if handle not in known][:10]
    near = [*known, *(other for other in at.others if other not in handles)]
    return [handle for handle in unknown if at.direct or did_you_mean(handle, near, cutoff=0.8)]


def followed_up(text: str, at: Situation) -> list[str]:
    """The persona whom a follow-up begins by naming, else the first one asked."""
    in_time = at.direct or at.answered_ago <= FOLLOW_UP_TIME
    if not (at.follow_ups and at.last_asked and in_time) or is_pleasantry(text, at):
        return []
    for handle, name in at.names.items():
        # "Economist, …" names one; "Economist models…" does not, unless it was just asked.
        end = r"\b" if handle in at.last_asked else r"\s*(?:[,:?!—–]|-\s)"
        if re.match(rf"\W*(?:{re.escape(name)}|{re.escape(handle)}){end}", text, re.IGNORECASE):
            return [handle]
    return [handle for handle in at.last_asked if handle in at.names][:1]


def is_pleasantry(text: str, at: Situation) -> bool:
    """Whether a message is no more than thanks, or emoji."""
    bare = re.sub(r":[a-z0-9_+-]+:|^\+1$", " ", text.lower().replace("’", "'"))
    words = set(re.findall(r"[\w']+", bare)) - set(at.names)
    meant = [word for word in words if not _FILLER.fullmatch(word)]
    return "?" not in text and (not words or (bool(meant) and all(map(_THANKS.fullmatch, meant))))
