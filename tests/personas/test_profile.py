from io import BytesIO

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageOps

from labmates.errors import LabmatesError
from labmates.personas.avatar import avatar
from labmates.personas.profile import (
    DEFAULT_PANEL,
    GROUPS,
    Profile,
    handle_from,
    read_profile,
    starters,
)

SKEPTIC = starters()["skeptic"]


def edited(old, new):
    assert old in SKEPTIC.to_yaml()
    return read_profile("p.yaml", SKEPTIC.to_yaml().replace(old, new, 1).encode())


def test_there_are_twelve_starters_and_lessons_keep_their_handles():
    assert len(starters()) == 12
    assert {*DEFAULT_PANEL, "ethicist"} <= starters().keys()
    assert not {"tutor", "alice", "charlie"} & starters().keys()


@pytest.mark.parametrize("field", ["name", "emoji", "colour", "interests", "communication_style"])
def test_starters_differ(field):
    assert len({getattr(profile, field) for profile in starters().values()}) == 12


@pytest.mark.parametrize("profile", starters().values(), ids=starters())
def test_a_starter_is_short_and_its_colour_bears_white_text(profile):
    words = sum(len(getattr(profile, key).split()) for keys in GROUPS.values() for key in keys)
    linear = [((level / 255 + 0.055) / 1.055) ** 2.4 for level in ImageColor.getrgb(profile.colour)]
    luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    assert 140 <= words <= 220
    assert 1.05 / (luminance + 0.05) >= 4.5


@pytest.mark.parametrize("profile", starters().values(), ids=starters())
def test_a_profile_survives_export(profile):
    assert read_profile("p.yaml", profile.to_yaml().encode()) == profile


def test_groups_are_optional():
    assert read_profile("p.yaml", yaml.safe_dump(SKEPTIC.model_dump()).encode()) == SKEPTIC


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("handle: skeptic", "Handle: '@Skeptic'"),
        ("face_with_monocle", "':face_with_monocle:'"),
        ("'#b91c1c'", "B91C1C"),
        ("short_bio", "Short bio"),
        ("basic_info", "Basic-Info"),
        ("level: expert", "level: Expert"),
    ],
)
def test_other_spellings_give_the_same_profile(old, new):
    assert edited(old, new) == SKEPTIC


def test_a_list_becomes_one_line():
    profile = edited(SKEPTIC.technical_skills, "\n    - R\n    - Stan")
    assert profile.technical_skills == "R; Stan"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("handle: skeptic", "handle: Panel", "line 1, handle: @panel already has a meaning"),
        ("handle: skeptic", "handle: the skeptic", "line 1, handle: a handle is 2 to 32"),
        ("name: Skeptic", "name: DisCord fan", "line 2, name: Discord refuses"),
        ("name: Skeptic", "name: Everyone", "line 2, name: Discord refuses"),
        ("name: Skeptic", "name: <!channel>", "line 2, name: a name is 1 to 80"),
        ("face_with_monocle", "🧐", "line 3, emoji: give the emoji's name"),
        ("'#b91c1c'", "#b91c1c", "line 4, colour: .* in quotes if it begins with #"),
        ("'#b91c1c'", "red", "line 4, colour: give a colour"),
        ("short_bio", "short_boi", "line 7, short_boi: there is no such field"),
        (SKEPTIC.research_area, "x" * 1001, "line 6, research_area: .* at most 1000"),
        ("level: expert", "level: guru", "audience_expertise_level: .*'novice'"),
        ("basic_info:", "short_bio: twice\nbasic_info:", "short_bio is given twice"),
    ],
)
def test_a_bad_profile_is_refused_with_its_line_and_field(old, new, message):
    with pytest.raises(LabmatesError, match=message):
        edited(old, new)


def test_an_avatar_is_a_mirrored_square_in_the_personas_colour():
    picture = Image.open(BytesIO(avatar("skeptic", "#b91c1c")))
    assert (picture.format, picture.size) == ("PNG", (256, 256))
    assert picture.getpixel((0, 0)) == (0xB9, 0x1C, 0x1C)
    assert ImageOps.mirror(picture).tobytes() == picture.tobytes()


def test_an_avatar_depends_on_the_handle_alone():
    assert avatar("skeptic", "#000000") == avatar("skeptic", "#000000")
    assert len({avatar(handle, "#000000") for handle in starters()}) == 12


@given(st.lists(st.sampled_from(["Discord", "panel", "é", "中", "7", " ", "_", "a" * 20, "@"])))
def test_any_text_gives_a_handle_that_is_allowed(words):
    handle = handle_from("".join(words))
    assert Profile.model_validate(starters()["skeptic"].model_dump() | {"handle": handle})
