"""The two genres, each with its partners and its rubric, as the study had them."""

from dataclasses import dataclass

from labmates.bot.views import Speaker


@dataclass(frozen=True)
class Partner:
    """A speaker, and what it attends to."""

    speaker: Speaker
    lens: str


@dataclass(frozen=True)
class Genre:
    """A kind of piece."""

    piece: str
    pair: tuple[Partner, Partner]
    rubric: tuple[str, ...]
    key_points: str


def _partner(name: str, emoji: str, colour: str, lens: str) -> Partner:
    return Partner(Speaker(handle=name.lower(), name=name, emoji=emoji, colour=colour), lens)


SINGLE = _partner("Partner", "writing_hand", "#5B6472", "the piece as a whole")

GENRES = {
    "argument": Genre(
        "an argumentative essay",
        (
            _partner(
                "Challenger", "boxing_glove", "#B23A48", "counter-arguments and persuasiveness"
            ),
            _partner("Logician", "abacus", "#2F6F9F", "logic, evidence and organisation"),
        ),
        (
            "Clarity of the argument",
            "Evidence and reasoning",
            "Structure and organisation",
            "Counter-arguments",
            "Persuasiveness",
            "Language and formality",
        ),
        "distinct claims",
    ),
    "story": Genre(
        "a story",
        (
            _partner("Muse", "art", "#8A4FA8", "imagination and voice"),
            _partner("Editor", "pencil2", "#3B7D4F", "craft, structure and pacing"),
        ),
        (
            "Originality",
            "Structure and coherence",
            "Elaboration and richness",
            "Expressiveness and emotional impact",
            "Literary quality and language",
        ),
        "distinct narrative elements or themes",
    ),
}

PARTNERS = {
    partner.speaker.handle: partner
    for partner in (SINGLE, *(partner for genre in GENRES.values() for partner in genre.pair))
}
