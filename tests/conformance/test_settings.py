"""`/settings`: managers, blocking, pausing, follow-ups, the time zone and the standing note."""

import pytest

in_chat = pytest.mark.platforms("slack", "discord")


async def page_with(lab, name):
    listing = await lab.say("/settings")
    for label in listing[-1].buttons:
        page = await lab.press(listing, label)
        if name in page.form.form:
            return page
    raise AssertionError(f"No page has {name}")


async def test_every_setting_of_every_feature_is_listed_and_has_a_field(lab):
    listed = (await lab.say("/settings")).text
    added = [setting for feature in lab.bot.services.features for setting in feature.settings]
    for name in ["pause", "timezone", "note", *(setting.name for setting in added)]:
        assert name in listed
        await page_with(lab, name)


async def test_a_form_sent_as_it_opened_changes_nothing(lab):
    await lab.say("/settings pause 2h")
    before = lab.export()["projects"]
    assert "Nothing was changed" in (await lab.submit(await page_with(lab, "pause"))).text
    assert lab.export()["projects"] == before


async def test_one_bad_field_does_not_cost_the_others(lab):
    page = await page_with(lab, "timezone")
    saved = await lab.submit(page, {"timezone": "Europe/Berlim", "pause": "2h"})
    assert "is not a time zone" in saved.text
    assert "not paused" not in (await lab.say("/settings pause")).text


async def test_the_standing_note_is_in_every_prompt_until_it_is_cleared(lab):
    await lab.submit(await page_with(lab, "note"), {"note": "We study *alpine* soils."})
    await lab.say("@skeptic @statistician is n=12 enough?")
    assert ["*alpine* soils" in asked.prompt for asked in lab.model.asked()] == [True, True]

    await lab.say("/settings note off")
    await lab.say("@skeptic and twenty?")
    assert "alpine" not in lab.model.asked()[-1].prompt


async def test_a_pause_holds_until_it_is_ended_and_is_told_in_the_time_zone(lab):
    assert "Asia/Tokyo" in (await lab.say("/settings timezone asia/tokyo")).text
    assert "17:00 JST" in (await lab.say("/settings pause 17:00")).text
    assert "paused here until 17:00 JST" in (await lab.say("@skeptic is n=12 enough?")).text
    assert lab.model.asked() == []

    await lab.say("/settings pause off")
    assert (await lab.say("@skeptic is n=12 enough?")).speakers == ["Skeptic"]


@in_chat
async def test_follow_ups_can_be_switched_off(lab):
    assert "on or off" in (await lab.say("/settings follow-ups maybe")).text
    await lab.say("/settings follow-ups OFF")
    await lab.say("@skeptic is n=12 enough?")
    assert (await lab.say("And twenty?")).speakers == []
    await lab.say("/settings follow-ups on")
    assert (await lab.say("And thirty?")).speakers == ["Skeptic"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/settings timezon UTC", "Did you mean timezone?"),
        ("/settings pause soon", "such as 2h"),
        ("/settings page 99", "have pages 1 to"),
        ("/settings note " + "x" * 3_001, "3,000 characters"),
    ],
    ids=["name", "pause", "page", "length"],
)
async def test_a_mistake_is_named_and_changes_nothing(lab, line, told):
    await lab.say("/settings")
    before = lab.export()["projects"]
    assert told in (await lab.say(line)).text
    assert lab.export()["projects"] == before


@in_chat
async def test_managers_are_appointed_and_removed(lab):
    assert "Only this project's managers" in (await lab.say("/settings", by="Ben")).text
    assert "Ben" in (await lab.say("/settings managers @Ben")).text
    form = await lab.press(await lab.say("/settings", by="Ben"), "Change page 1", by="Ben")

    await lab.say("/settings managers remove @Ben")
    refused = await lab.submit(form, {"note": "Mine"}, by="Ben")
    assert "Only this project's managers" in refused.text
    assert "not set" in (await lab.say("/settings note")).text


@in_chat
async def test_a_blocked_person_is_ignored_until_unblocked(lab):
    await lab.say("/help", by="Ben")
    await lab.say("/settings blocked @Ben")
    assert await lab.say("@skeptic is n=12 enough?", by="Ben") == []
    assert lab.posts() == []
    assert "cannot be blocked" in (await lab.say("/settings blocked @Ana")).text

    await lab.submit(await page_with(lab, "blocked"), {"blocked": ""})
    assert (await lab.say("@skeptic is n=12 enough?", by="Ben")).speakers == ["Skeptic"]


async def test_a_city_names_its_time_zone(lab):
    assert "America/New_York" in (await lab.say("/settings timezone new york")).text
