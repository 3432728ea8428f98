"""The commands for finding one's way, and the library."""

import pytest

from tests.conformance.papers import SOIL, TUTORING


async def test_help_and_panel_cost_no_model_call(lab):
    assert "/library" in (await lab.say("/help")).text
    assert "/library search WORDS" in (await lab.say("/help library")).text
    panel = await lab.say("/panel")
    assert "Statistician" in panel.text
    assert "@ethicist" in panel.text
    assert all(seen.private for seen in panel)
    assert lab.model.requests == []


async def test_a_mistyped_command_suggests_the_nearest(lab):
    assert "Did you mean /issues?" in (await lab.say("@labmates /isues")).text


async def test_new_opens_an_issue_and_issues_lists_it(lab):
    await lab.say("@skeptic is n=12 enough?")
    news = await lab.say("/new Should we *preregister*?")

    assert news.speakers == ["Methodologist", "Skeptic", "Statistician"]
    assert len({post["issue"] for post in lab.posts()}) == 2
    listed = (await lab.say("/issues")).text
    assert "is n=12 enough?" in listed
    assert "Should we *preregister*?" in listed
    assert "4 posts, 3 standing" in listed


@pytest.mark.platforms("terminal")
async def test_open_goes_back_to_an_earlier_issue(lab):
    await lab.say("@skeptic is n=12 enough?")
    await lab.say("/new @ethicist do we need consent?")
    assert "is n=12 enough?" in (await lab.say("/open n=12")).text
    assert (await lab.say("And twenty?")).speakers == ["Skeptic"]
    assert lab.posts()[-1]["issue"] == lab.posts()[0]["issue"]
    assert "no issue 99" in (await lab.say("/open 99")).text


async def test_why_shows_the_reasons_and_the_passage(lab):
    lab.model.on("Answer", {"text": "They chose it [S2].", "citations": ["S2"]})
    news = await lab.say("@statistician sound?", files={"study.pdf": TUTORING})
    why = await lab.press(news, "Why?")

    for expected in ("Claim", "It matters to the statistician.", "70%, self-rated", "Nobody was"):
        assert expected in why.text
    assert all(seen.private for seen in why)


async def test_why_says_when_nothing_is_cited(lab):
    await lab.say("@statistician is n=12 enough?")
    assert "cites nothing" in (await lab.say("/why")).text


async def test_the_library_holds_a_file_once_and_finds_its_passages(lab):
    await lab.say("/library add", files={"study.pdf": TUTORING, "soil.md": SOIL})
    again = await lab.say("/library add", files={"copy.md": SOIL.replace(b"\n", b"\r\n")})
    assert "already" in again.text
    assert "2 papers" in (await lab.say("/library")).text

    hits = (await lab.say("/library search when is nitrate highest?")).text
    assert hits.index("snow melts") < hits.index("Peer Tutoring")
    news = await lab.say("@biologist when is nitrate highest?")
    assert "Nitrogen in Alpine Soil (the group's own draft), Findings" in news.text


@pytest.mark.parametrize(("choice", "papers"), [("Replace", 1), ("Keep both", 2)])
async def test_a_new_version_replaces_the_old_only_after_asking(lab, choice, papers):
    await lab.say("@biologist when does nitrate peak?", files={"soil.md": SOIL})
    newer = SOIL.replace(b"two weeks", b"ten days")
    asked = await lab.say("/library add", files={"soil_v2.md": newer})
    assert "two weeks" in (await lab.say("/library search nitrate peaks")).text

    await lab.press(asked, choice)
    hits = (await lab.say("/library search nitrate peaks")).text
    assert "ten days" in hits
    assert ("two weeks" in hits) == (papers == 2)
    assert len(lab.export()["papers"]) == papers
    assert lab.posts(human=False)[0]["citations"]


async def test_a_file_sent_to_the_bot_with_no_words_goes_to_the_panel(lab):
    assert len((await lab.say("@labmates", files={"soil.md": SOIL})).posts) == 3
    assert [issue["title"] for issue in lab.export()["issues"]] == ["soil.md"]


async def test_slacks_slash_command_is_understood_after_the_mention(lab):
    assert "Statistician" in (await lab.say("@labmates /labmates panel")).text
    assert lab.model.requests == []


async def test_a_command_sent_to_a_persona_gets_a_hint(lab):
    news = await lab.say("@skeptic /debate")
    if any("Show me" in seen.buttons for seen in news):
        news = await lab.press(news, "Show me")
    assert "/debate" in news.text.partition("For the command, begin with")[2]


async def test_the_tutors_handle_is_suggested_too(lab):
    assert "Did you mean @tutor?" in (await lab.say("@tuter ratios please")).text
