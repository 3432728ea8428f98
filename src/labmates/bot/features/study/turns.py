"""Who says what next in a lesson. Rules decide, never a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from random import Random

from labmates.bot.views import Speaker

TUTOR = Speaker(handle="tutor", name="Bob", emoji="mortar_board", colour="#2F6F9F")
ALICE = Speaker(handle="alice", name="Alice", emoji="fox_face", colour="#C2571A")
CHARLIE = Speaker(handle="charlie", name="Charlie", emoji="turtle", colour="#3B7D4F")
PEERS = (ALICE, CHARLIE)
CAST = (TUTOR, *PEERS)


class Arrangement(StrEnum):
    """Who is in a lesson with the learners."""

    BOTH = "both"
    TUTOR = "tutor"
    PEERS = "peers"
    ALONE = "alone"

    @property
    def lead(self) -> Speaker | None:
        """Who sets the problem and marks the answers: the tutor, or else the bot."""
        return TUTOR if self in {Arrangement.BOTH, Arrangement.TUTOR} else None

    @property
    def has_peers(self) -> bool:
        """Whether Alice and Charlie take part."""
        return self in {Arrangement.BOTH, Arrangement.PEERS}


class Heard(Enum):
    """What a learner's message turned out to be."""

    RIGHT = auto()
    WRONG = auto()
    STEP = auto()
    """A right result on the way to the answer."""
    UNCLEAR = auto()
    QUESTION = auto()
    REMARK = auto()
    GIVES_UP = auto()


class Part(Enum):
    """What a post does."""

    SHOW_WORK = auto()
    OBJECT = auto()
    """A peer points at the other's error, and shows another way."""
    RECONSIDER = auto()
    """A peer takes up a follow-up about their own error."""
    FEEDBACK = auto()
    ANSWER = auto()
    MARK = auto()
    CLARIFY = auto()
    CHALLENGE = auto()
    """A learner who was right at once is asked to find the peers' errors."""
    WRAP_UP = auto()


@dataclass(frozen=True)
class Move:
    """One post that is due."""

    speaker: Speaker | None
    """None for the bot itself."""
    part: Part
    asks: Speaker | None = None
    """The peer to whom a follow-up is put. None for the learner."""


@dataclass(frozen=True)
class Stage:
    """Where a lesson stands when a learner speaks."""

    arrangement: Arrangement
    peers_shown: bool = False
    follow_ups: int = 0
    learner_finished: bool = False
    others_working: bool = False
    over: bool = False
    addressed: Speaker | None = None
    """The peer to whom the learner is speaking."""


def moves(stage: Stage, heard: Heard, random: Random) -> list[Move]:
    """The posts that answer a learner's message, in order."""
    lead = stage.arrangement.lead
    if stage.over or stage.learner_finished:
        ends = not (stage.over or stage.others_working or heard is Heard.QUESTION)
        if ends and heard is Heard.GIVES_UP:
            return [Move(lead, Part.WRAP_UP)]
        return [_answer(stage, random), *[Move(lead, Part.WRAP_UP)] * ends]
    match heard:
        case Heard.UNCLEAR:
            return [Move(lead, Part.CLARIFY)]
        case Heard.GIVES_UP:
            return [Move(lead, Part.MARK if stage.others_working else Part.WRAP_UP)]
        case Heard.RIGHT:
            attempts = _attempts(stage, random)
            last = Part.CHALLENGE if attempts else Part.WRAP_UP
            return [*attempts, Move(lead, Part.MARK if stage.others_working else last)]
        case Heard.WRONG | Heard.STEP:
            return _guidance(stage, _attempts(stage, random))
        case Heard.REMARK if stage.addressed and stage.peers_shown:
            return [Move(stage.addressed, Part.ANSWER)]
        case Heard.REMARK if lead and (stage.peers_shown or not stage.arrangement.has_peers):
            return _guidance(stage, [])
    return [_answer(stage, random)]


def _answer(stage: Stage, random: Random) -> Move:
    if stage.addressed and stage.peers_shown:
        return Move(stage.addressed, Part.ANSWER)
    peer = random.choice(PEERS) if stage.arrangement.has_peers else None
    return Move(stage.arrangement.lead or peer, Part.ANSWER)


def _attempts(stage: Stage, random: Random) -> list[Move]:
    """The peers' own attempts, which follow the learner's first."""
    if stage.peers_shown or not stage.arrangement.has_peers:
        return []
    first, second = random.sample(PEERS, 2)
    second_part = Part.SHOW_WORK if stage.arrangement.lead else Part.OBJECT
    return [Move(first, Part.SHOW_WORK), Move(second, second_part)]


def _guidance(stage: Stage, attempts: list[Move]) -> list[Move]:
    turn = stage.follow_ups
    match stage.arrangement:
        case Arrangement.BOTH if turn % 2 == 0:
            return [*attempts, Move(TUTOR, Part.FEEDBACK, PEERS[turn // 2 % 2]), _peer(turn // 2)]
        case Arrangement.BOTH | Arrangement.TUTOR:
            return [*attempts, Move(TUTOR, Part.FEEDBACK)]
        case Arrangement.PEERS:
            return [Move(None, Part.MARK), *(attempts or [_peer(turn)])]
    return [Move(None, Part.MARK)]


def _peer(turn: int) -> Move:
    """The peers take turns: each first about their own error, and from then on freely."""
    return Move(PEERS[turn % 2], Part.RECONSIDER if turn < len(PEERS) else Part.ANSWER)


def is_follow_up(due: Sequence[Move]) -> bool:
    """Whether these posts use up a turn of the alternation."""
    parts = [move.part for move in due]
    return Part.FEEDBACK in parts or Part.RECONSIDER in parts or parts == [Part.MARK, Part.ANSWER]
