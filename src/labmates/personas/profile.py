"""Who a persona is, and the starters that every project can call on."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from textwrap import shorten
from types import MappingProxyType
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, StringConstraints, field_validator, model_validator

from labmates.personas.yaml_file import field_name, read_yaml

DEFAULT_PANEL = ("methodologist", "statistician", "skeptic")
RESERVED_HANDLES = frozenset({"panel", "labmates", "here", "everyone", "channel"})
REFUSED_WORDS = re.compile("discord|clyde", re.IGNORECASE)

# The first four are the Perspectra study's schema (its appendix A.6).
GROUPS = {
    "basic_info": ("research_area", "short_bio"),
    "research_and_professional_focus": ("focus_areas", "methodology", "publication_channels"),
    "skills_and_expertise": ("technical_skills", "analytical_skills", "domain_expertise"),
    "personalities_and_characteristics": ("communication_style", "audience_expertise_level"),
    "perspective": ("background_story", "methodological_stance", "epistemic_orientation"),
}

Text = Annotated[str, StringConstraints(min_length=1, max_length=1_000)]


class Profile(BaseModel, frozen=True, extra="forbid"):
    """A persona's identity on the platforms, and the character that its prompts describe."""

    handle: str
    name: str
    emoji: str
    colour: str
    research_area: Text
    short_bio: Text
    focus_areas: Text
    methodology: Text
    publication_channels: Text
    technical_skills: Text
    analytical_skills: Text
    domain_expertise: Text
    communication_style: Text
    audience_expertise_level: Literal["novice", "intermediate", "expert"]
    background_story: Text
    methodological_stance: Text
    epistemic_orientation: Text

    @property
    def interests(self) -> str:
        """A short line with which the persona searches the library."""
        return shorten(f"{self.research_area.rstrip('.')}: {self.focus_areas}", 240, placeholder="")

    def to_yaml(self) -> str:
        """The profile as a file that `read_profile` reads back."""
        fields = self.model_dump()
        groups = {group: {key: fields.pop(key) for key in keys} for group, keys in GROUPS.items()}
        return yaml.safe_dump(fields | groups, sort_keys=False, allow_unicode=True, width=96)

    @model_validator(mode="before")
    @classmethod
    def _lift_out_of_groups(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        fields: dict[str, object] = {}
        for key, value in given.items():
            is_group = field_name(key) in GROUPS and isinstance(value, dict)
            for inner, text in value.items() if is_group else [(key, value)]:
                if field_name(inner) in fields:
                    raise ValueError(f"{field_name(inner)[:40]} is given twice. Remove one")
                fields[field_name(inner)] = _one_line(text)
        return fields

    @field_validator("handle")
    @classmethod
    def _check_handle(cls, handle: str) -> str:
        handle = handle.removeprefix("@").lower()
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,30}[a-z0-9]", handle):
            raise ValueError(
                "a handle is 2 to 32 letters (a-z), digits, - or _, begins with a letter and "
                f"ends with a letter or digit. Try {handle_from(handle)}"
            )
        if handle in RESERVED_HANDLES:
            raise ValueError(f"@{handle} already has a meaning in chat. Try {handle_from(handle)}")
        return _allowed_by_discord(handle, f"Try {handle_from(handle)}")

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        is_visible = name.replace("\u200d", "").isprintable()  # Some emoji hold a joiner.
        if not 1 <= len(name) <= 80 or not is_visible or re.search(r"[@#:<>`]", name):
            raise ValueError("a name is 1 to 80 visible characters, without @ # : < > or `")
        if name.casefold() in {"here", "everyone"}:
            raise ValueError(f"Discord refuses the name {name}. Choose another")
        return _allowed_by_discord(name)

    @field_validator("emoji")
    @classmethod
    def _check_emoji(cls, emoji: str) -> str:
        emoji = emoji.strip(":").lower()
        if not re.fullmatch(r"[a-z0-9_+-]{1,100}", emoji):
            raise ValueError("give the emoji's name as Slack spells it, such as bar_chart")
        return emoji

    @field_validator("colour")
    @classmethod
    def _check_colour(cls, colour: str) -> str:
        if not re.fullmatch(r"#?[0-9a-fA-F]{6}", colour):
            raise ValueError('give a colour as six hexadecimal digits, such as "#1d4ed8"')
        return "#" + colour[-6:].lower()

    @field_validator("audience_expertise_level", mode="before")
    @classmethod
    def _ignore_case(cls, level: object) -> object:
        return level.lower() if isinstance(level, str) else level


def _one_line(value: object) -> object:
    """Text, or a list of texts, as the single line that it takes in a prompt."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "; ".join(value)
    return " ".join(value.split()) if isinstance(value, str) else value


def _allowed_by_discord(name: str, fix: str = "Choose another") -> str:
    if word := REFUSED_WORDS.search(name):
        raise ValueError(f"Discord refuses names that contain {word[0]}. {fix}")
    return name


def handle_from(text: str) -> str:
    """The nearest thing to any text that every platform takes as a handle."""
    plain = unicodedata.normalize("NFKD", text[:200].casefold()).encode("ascii", "ignore").decode()
    handle = "-".join(re.findall("[a-z0-9]+", REFUSED_WORDS.sub(" ", plain)))
    # Short enough to take a number, should it be taken.
    handle = handle.lstrip("0123456789-")[:28].rstrip("-")
    if len(handle) < 2:
        return "colleague"
    return f"{handle}-expert" if handle in RESERVED_HANDLES else handle


def read_profile(name: str, content: bytes) -> Profile:
    """The profile in a YAML file, with or without its groups."""
    return read_yaml(name, content, Profile)


@cache
def starters() -> Mapping[str, Profile]:
    """The personas that come with labmates, by handle, in alphabetical order."""
    folder = files("labmates.personas") / "starters"
    paths = sorted((path for path in folder.iterdir() if path.name.endswith(".yaml")), key=str)
    profiles = (read_profile(path.name, path.read_bytes()) for path in paths)
    return MappingProxyType({profile.handle: profile for profile in profiles})
