"""Writing a new persona's whole profile from a line about it."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from zlib import crc32

from pydantic import ValidationError

from labmates.personas.briefing import fitted
from labmates.personas.dossier import Note
from labmates.personas.generation import Call, Generator, Output, UnfitError, without_reasoning
from labmates.personas.literature.embedding import Embedder
from labmates.personas.models.port import Schema
from labmates.personas.profile import GROUPS, Profile, handle_from
from labmates.personas.prompts import clipped

EMOJI = (
    *("microscope", "test_tube", "dna", "brain", "seedling", "ocean", "earth_africa", "telescope"),
    *("stethoscope", "pill", "computer", "robot_face", "gear", "zap", "abacus", "bar_chart"),
    *("moneybag", "scales", "books", "mortar_board", "speech_balloon", "art", "lock", "paw_prints"),
)
"""Names that every Slack workspace knows."""
COLOURS = (
    *("#9f1239", "#b45309", "#4d7c0f", "#047857", "#0e7490", "#1e40af", "#5b21b6", "#a21caf"),
    *("#7c2d12", "#475569"),
)
"""Dark enough to carry white."""
SHAPES = (
    *("large_blue_diamond", "large_orange_diamond", "red_circle", "large_blue_circle", "star"),
    *("black_circle", "white_circle", "diamond_shape_with_a_dot_inside"),
)
"""For a persona whose emoji another has. They stand for no field."""
FIELD_TOKENS = 150
_PROSE = [name for group in GROUPS.values() for name in group if name != "audience_expertise_level"]


class Character(Output):
    """What the model returns."""

    name: str
    handle: str
    emoji: str
    research_area: str
    short_bio: str
    focus_areas: str
    methodology: str
    publication_channels: str
    technical_skills: str
    analytical_skills: str
    domain_expertise: str
    communication_style: str
    background_story: str
    methodological_stance: str
    epistemic_orientation: str


async def write_profile(
    generator: Generator, description: str, notes: Sequence[Note], colleagues: Sequence[str]
) -> Profile:
    """A valid profile, whose handle may yet be taken. Each of `colleagues` is a line on one."""
    model = await generator.models.get()
    values = {
        "description": description,
        "notes": fitted(notes, model.window // 4),
        "colleagues": colleagues,
        "emoji": EMOJI,
    }
    character = await generator.generate(
        Call("casting", values, Character, check=_checked, bounds=_small_bounds(description))
    )
    return _profile_of(character)


def free_handle(wanted: str, taken: Collection[str]) -> str:
    """The handle, or else the first of `handle-2`, `handle-3`, … that nobody has."""
    if wanted not in taken:
        return wanted
    stem = handle_from(re.sub(r"-\d+$", "", wanted))
    return next(handle for n in count(2) if (handle := f"{stem}-{n}") not in taken)


def set_apart(profile: Profile, others: Collection[Profile], taken: Collection[str]) -> Profile:
    """The profile with a free handle, and a name that none of the others has."""
    handle = free_handle(profile.handle, {*taken, *(other.handle for other in others)})
    names = {other.name.casefold() for other in others}
    numbered = (f"{profile.name[:75]} {n}" if n > 1 else profile.name for n in count(1))
    name = next(name for name in numbered if name.casefold() not in names)
    return profile.model_copy(update={"handle": handle, "name": name})


def with_own_look(profile: Profile, others: Collection[Profile]) -> Profile:
    """The profile with an emoji and a colour that none of the others has, while any is left."""

    def rarest(choices: Sequence[str], used: Sequence[str]) -> str:
        return min(choices, key=used.count)

    look = {
        "emoji": rarest([profile.emoji, *SHAPES], [other.emoji for other in others]),
        "colour": rarest([profile.colour, *COLOURS], [other.colour for other in others]),
    }
    return profile.model_copy(update=look)


def best_suited(embedder: Embedder, subject: str, personas: Sequence[Profile]) -> list[Profile]:
    """The personas, by how near their interests are to a subject. It blocks."""
    asked = embedder.embed_query(subject)
    return sorted(personas, key=lambda p: -float(embedder.embed_query(p.interests) @ asked))


def _checked(character: Character) -> Character:
    try:
        _profile_of(character)
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise UnfitError(f"The profile cannot be used ({faults}).") from None
    return character


def _profile_of(character: Character) -> Profile:
    written = {name: without_reasoning(text) for name, text in character}
    handle, emoji = handle_from(written["handle"] or written["name"]), written["emoji"].strip(":")
    return Profile.model_validate(
        {name: clipped(written[name], FIELD_TOKENS) for name in _PROSE}
        | {
            "handle": handle,
            "name": re.sub(r"[@#:<>`]", " ", written["name"])[:80],
            "emoji": emoji if emoji in EMOJI else EMOJI[0],
            "colour": COLOURS[crc32(handle.encode()) % len(COLOURS)],
            "audience_expertise_level": "expert",
        }
    )


def _small_bounds(description: str) -> dict[str, Schema]:
    """A small model's replies rest on the short bio alone, so that is the person's own line."""
    phrase = {"type": "string", "pattern": r"^[A-Z][a-z]{2,14}(,? [a-z]{1,14}){1,7}$"}
    return dict.fromkeys(_PROSE, phrase) | {
        "name": {"type": "string", "pattern": r"^[A-Z][a-z]{2,14} [A-Z][a-z]{2,14}$"},
        "handle": {"const": ""},
        "emoji": {"const": EMOJI[0]},
        "short_bio": {"const": clipped(description, FIELD_TOKENS)},
    }
