"""People see, write, change and remove their project's personas."""

import pytest

from labmates.bot.feature import Feature
from labmates.personas.profile import DEFAULT_PANEL, Profile, starters

CHEMIST = {"name": "Soil Chemist", "handle": "Soil Chemist", "short_bio": "Distrusts greenhouses."}


async def test_a_persona_is_written_from_a_line_and_removed_without_its_posts(lab):
    lab.model.on("Character", CHEMIST)
    form = await lab.press(await lab.say("/persona"), "Add")
    added = await lab.submit(form, {"description": "a wary soil chemist"})
    assert "Soil Chemist @soil-chemist has joined the panel" in added.text.replace("`", "")
    assert "a wary soil chemist" in lab.model.asked("Character")[0].prompt
    assert "Distrusts greenhouses." in (await lab.press(added, "Profile")).text
    assert "Soil Chemist" in (await lab.say("@panel is one season enough?")).speakers

    await lab.say("/persona edit @soil-chemist handle pedologist")
    assert (await lab.say("@pedologist and two?")).speakers == ["Soil Chemist"]
    asked = await lab.say("/persona remove @pedologist")
    assert "has been removed" in (await lab.press(asked, "Remove")).text
    assert len(lab.posts(author="pedologist")) == 2
    assert "pedologist" not in (await lab.say("/persona list")).text


async def test_every_field_is_in_a_form_and_an_edit_holds_from_the_next_reply(lab):
    menu = await lab.press(await lab.say("/persona @skeptic"), "Edit")
    forms = {label: await lab.press(menu, label) for label in menu[-1].buttons}
    fields = {name: value for news in forms.values() for name, value in news.form.form.items()}
    assert fields == starters()["skeptic"].model_dump()

    form = await lab.press(menu, "Manner")
    manner = {"communication_style": "Speaks in haiku.", "audience_expertise_level": "novice"}
    await lab.submit(form, manner)
    await lab.say("/persona edit @skeptic Short bio: Trusts nobody.")
    refused = await lab.submit(await lab.press(menu, "Identity"), {"colour": "red"})
    assert "six hexadecimal digits" in refused.text
    await lab.say("@skeptic is n=12 enough?")
    prompt = lab.model.asked()[-1].prompt
    assert all(words in prompt for words in ("haiku", "novice readers", "Trusts nobody."))


async def test_the_panel_and_a_personas_model_can_be_chosen(lab):
    await lab.restart(LABMATES_MODELS="openai/other")
    await lab.say("/persona join @ethicist")
    await lab.say("/persona leave @methodologist, @statistician")
    assert "panel empty" in (await lab.say("/persona leave @skeptic @ethicist")).text
    assert "not a listed model" in (await lab.say("/persona model @skeptic openai/secret")).text
    await lab.submit(await lab.say("/persona model @skeptic"), {"model": "openai/other"})
    assert lab.project().panel().models == {"skeptic": "openai/other"}
    await lab.say("/persona model @skeptic default")
    assert lab.project().panel().models == {"skeptic": None}
    assert (await lab.say("@panel is it fair?")).speakers == ["Ethicist", "Skeptic"]


async def test_a_profile_goes_out_and_comes_back_as_yaml(lab):
    exported = (await lab.say("/persona export @skeptic")).files["skeptic.yaml"]
    edited = exported.replace(b"Blunt, brief", b"Gentle")
    bad = edited.replace(b"expert\n", b"wizard\n")

    asked = await lab.say("/persona import", files={"mine.yaml": edited})
    assert lab.export()["personas"] == []
    await lab.press(asked, "Replace")
    refused = await lab.say("/persona import --yes", files={"bad.yaml": bad})
    assert "bad.yaml, line 20, audience_expertise_level" in refused.text
    assert lab.project().panel().profiles["skeptic"].communication_style.startswith("Gentle")

    asked = await lab.say("/persona import", files={"again.yaml": exported})
    await lab.press(asked, "Add as skeptic-2")
    copy = lab.project().panel().members[-1]
    assert copy == Profile.model_validate(
        starters()["skeptic"].model_dump() | {"handle": "skeptic-2", "name": "Skeptic 2"}
    )


async def test_a_taken_or_forbidden_handle_gets_a_suggestion(lab):
    for handle, suggestion in {
        "skeptic": "skeptic-2",
        "tutor": "tutor-2",
        "alice": "alice-2",
        "panel": "panel-expert",
        "discord-historian": "Try historian",
        "3d-printer": "d-printer",
    }.items():
        assert suggestion in (await lab.say(f"/persona add @{handle} a doubter")).text
    assert lab.model.requests == []
    lab.model.on("Character", {"name": "Charlie", "handle": "charlie"})
    assert "@charlie-2" in (await lab.say("/persona add a doubter")).text


@pytest.mark.platforms("slack")
async def test_only_its_maker_or_a_manager_removes_a_persona(lab):
    lab.model.on("Character", CHEMIST)
    await lab.say("/persona add a soil chemist", by="Ben")
    removal = "/persona remove @soil-chemist --yes"
    assert "managers" in (await lab.say(removal, by="Cleo")).text
    assert "has been removed" in (await lab.say(removal, by="Ben")).text


@pytest.mark.platforms("terminal")
async def test_the_platform_and_the_features_hear_of_a_newcomer(lab, monkeypatch):
    await lab.say("/panel")
    offered, welcomed = [], []

    async def welcomes(project, profile):
        welcomed.append(profile.handle)

    lab.bot.services.features.append(Feature(welcomes=welcomes))
    monkeypatch.setattr(lab.project().chat, "offer_handles", lambda _, all_: offered.append(all_))
    await lab.say("/persona join @ethicist @skeptic")
    assert welcomed == ["ethicist"]
    assert [speaker.handle for speaker in offered[0]] == [*DEFAULT_PANEL, "ethicist"]
