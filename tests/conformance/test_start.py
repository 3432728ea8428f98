"""A proposal becomes a notepad, a panel and threads."""

import asyncio
import re

import pytest

from tests.conformance.test_memory import noting
from tests.fakes.files import make_pdf
from tests.fakes.model import failure
from tests.waiting import until

PROPOSAL = "Motivation: Peer tutoring is cheap. Methodology: We compare zebrafish volunteers."
ROLES = ["Learning Scientist", "Trial Statistician", "School Principal"]
TITLES = ["Who volunteers?", "Which outcome counts?", "Can schools afford it?"]


@pytest.fixture(autouse=True)
def scripted(model):
    def character(asked):
        name = re.findall(r"<quote>(.+?):", asked.prompt)[-1]
        return {"name": name, "handle": name}

    issues = [{"title": title, "description": f"More on: {title}"} for title in TITLES]
    panel = [{"name": role, "description": "Doubts.", "why": f"Needs a {role}."} for role in ROLES]
    model.on("Agenda", {"issues": issues, "panel": panel})
    model.on("Character", character)


def notepad(lab):
    return [(row["section"], row["text"]) for row in lab.export()["section_texts"]]


async def test_suggestions_wait_to_be_edited_dropped_and_confirmed(lab):
    suggested = await lab.say(f"/start {PROPOSAL}")
    assert all(text in suggested.text for text in (*TITLES, "Needs a School Principal."))
    assert notepad(lab) == [
        ("Motivation", "Peer tutoring is cheap."),
        ("Methodology", "We compare zebrafish volunteers."),
    ]
    await lab.submit(await lab.press(suggested, "Edit 1"), {"title": "Who opts in?"})
    await lab.say("/suggestions drop 2")
    assert lab.export()["issues"] == lab.export()["personas"] == []

    await lab.restart()
    opened = await lab.press(suggested, "Confirm")
    assert opened.speakers == sorted(ROLES * 2)
    issues = lab.export()["issues"]
    assert [issue["title"] for issue in issues] == ["Who opts in?", "Can schools afford it?"]
    leaders = set()
    for issue in issues:
        root, claim, *responses = lab.posts(issue=issue["id"])
        assert (root["act"], claim["act"], claim["parent"]) == ("ISSUE", "CLAIM", root["id"])
        assert [post["parent"] for post in responses] == [claim["id"]] * 2
        assert len({post["author"] for post in (claim, *responses)}) == 3
        leaders.add(claim["author"])
    assert len(leaders) == 2
    assert all("zebrafish volunteers" in asked.prompt for asked in lab.model.asked())


async def test_two_people_who_confirm_get_one_set_of_threads(lab):
    await lab.say("/settings editing anyone")
    suggested = await lab.say("/start", files={"plan.pdf": make_pdf([PROPOSAL])})
    await lab.submit(await lab.press(suggested, "Edit panel"), {"school-principal": "drop"})
    await lab.press(suggested, "Confirm", wait=False)
    news = await lab.press(suggested, "Confirm", by="Ben")

    assert "confirmed already" in news.text
    assert len(lab.export()["issues"]) == 3
    assert len(news.posts) == 9
    assert lab.project().panel().handles == ["learning-scientist", "trial-statistician"]


async def test_a_form_takes_the_proposal_and_a_failure_loses_none_of_it(lab):
    lab.model.on("Agenda", lambda _: failure(401))
    failed = await lab.submit(await lab.say("/start"), {"motivation": "Does tutoring help?"})
    assert notepad(lab) == [("Motivation", "Does tutoring help?")]

    lab.model.on("Agenda", {"issues": [{"title": "Helps whom?", "description": "Say."}]})
    suggested = await lab.press(failed, "Retry")
    assert "Helps whom?" in suggested.text
    assert "nearest starters" in suggested.text
    await lab.press(await lab.press(suggested, "Discard"), "Discard")
    assert "were discarded" in (await lab.press(suggested, "Confirm")).text
    assert lab.export()["issues"] == []


@pytest.mark.platforms("terminal")
async def test_a_new_proposal_keeps_the_earlier_revision_and_a_long_one_is_shown_whole(lab):
    await lab.restart(LABMATES_CONTEXT_TOKENS="8000")
    await lab.say(f"/start {PROPOSAL} Notes: Ask the registrar.")
    assert "don't have" in (await lab.say("/start missing.pdf")).text
    long = " ".join(f"Step {number} follows." for number in range(600))
    await lab.say(f"/start {long}")
    await lab.say("@skeptic sound?")

    assert len(lab.export()["revisions"]) == 2
    assert ("Methodology", "We compare zebrafish volunteers.") in notepad(lab)
    prompt = lab.model.asked()[-1].prompt
    assert long in prompt
    assert "Ask the registrar." in prompt
    assert "zebrafish" not in prompt


@pytest.mark.platforms("discord")
async def test_a_member_cannot_confirm_a_panel(lab):
    suggested = await lab.say(f"/start {PROPOSAL}")
    assert "managers" in (await lab.press(suggested, "Confirm", by="Ben")).text
    assert lab.export()["issues"] == []


async def test_no_proposal_persona_or_memory_reaches_another_project(lab):
    lab.model.on("Recollection", noting("I think the axolotl cohort needs tutoring."))
    await lab.say("/persona edit @skeptic short_bio Distrusts every narwhal.")
    await lab.say(f"/start {PROPOSAL}")
    await lab.say("/suggestions drop 2 3")
    await lab.say("/suggestions confirm")
    for _ in range(4):
        await lab.say("@skeptic does the cohort need tutoring?")
    secrets = ("zebrafish", "narwhal", "axolotl")
    assert all(secret in lab.model.asked()[-1].prompt for secret in secrets)

    earlier = len(lab.model.requests)
    lab.model.on("Recollection", None)
    lab.move_to("other")
    assert "no persona" in (await lab.say("/persona @school-principal")).text
    assert "no memory" in (await lab.say("/forget M1 --yes")).text
    assert "No suggestions" in (await lab.say("/suggestions")).text
    await lab.say("/start Does the cohort need tutoring?")
    for _ in range(3):
        await lab.say("@skeptic does the cohort need tutoring?")
    later = lab.model.requests[earlier:]
    assert {"Agenda", "Character", "Answer", "Recollection"} <= {asked.kind for asked in later}
    assert not [secret for secret in secrets for asked in later if secret in asked.prompt]


async def test_a_crash_while_opening_loses_and_doubles_nothing(lab):
    suggested = await lab.say(f"/start {PROPOSAL}")
    await lab.say("/suggestions drop 3")
    lab.model.hold()
    await lab.press(suggested, "Confirm", wait=False)
    await until(lab.model.asked)
    await lab.stop()
    lab.model.release()
    await lab.start()

    assert (await lab.settle()).speakers == sorted(ROLES * 2)
    assert [issue["title"] for issue in lab.export()["issues"]] == TITLES[:2]
    assert len(lab.export()["personas"]) == 3


@pytest.mark.platforms("terminal")
async def test_after_a_stop_confirming_again_opens_the_rest(lab):
    lab.model.on("Answer", lambda _: asyncio.sleep(60))
    await lab.say(f"/start {PROPOSAL} --yes", wait=False)
    await until(lab.model.asked)
    await lab.say("/stop")
    assert len(lab.export()["issues"]) == 1

    lab.model.on("Answer", None)
    assert len((await lab.say("/suggestions confirm")).posts) == 6
    assert [issue["title"] for issue in lab.export()["issues"]] == TITLES


async def test_a_written_panel_can_be_told_apart_at_a_glance(lab):
    lab.model.on("Character", {"name": "Teacher", "handle": "teacher", "emoji": "mortar_board"})
    await lab.say(f"/start {PROPOSAL} --yes")
    members = lab.project().panel().members
    assert len({p.emoji for p in members}) == len({p.colour for p in members}) == len(ROLES)


async def test_only_those_who_would_leave_the_panel_are_said_to(lab):
    lab.model.on("Agenda", {"issues": [{"title": title, "description": ""} for title in TITLES]})
    await lab.say("/persona join @economist @ethicist @historian @physicist @biologist")
    heading, _, suggested = (await lab.say(f"/start {PROPOSAL}")).text.partition("be mentioned")
    leaving = set(re.findall(r"@[\w-]+", heading))
    assert 5 <= len(leaving) < 8
    assert leaving.isdisjoint(re.findall(r"@[\w-]+", suggested))
