"""Personas remember across a project's issues, and forget when told."""

import asyncio
import re

import pytest

from tests.fakes.model import failure
from tests.waiting import until

SECTIONS = "I think tutoring must be randomised by section, since students share notes."


def noting(text, kind="point of method"):
    """A script that names the last post shown, and refines every memory shown."""

    def script(asked):
        posts = re.findall(r'<post label="(P\d+)"', asked.prompt)[-1:]
        refines = re.findall(r'<memory label="(M\d+)"', asked.prompt)
        snippet = {"kind": kind, "text": text, "posts": [*posts, "P999"], "refines": refines}
        return {"snippets": [snippet]}

    return script


async def talk(lab, text=SECTIONS):
    lab.model.on("Recollection", noting(text))
    for question in ("how do we test tutoring?", "and by section?", "how many sections?"):
        await lab.say(f"@statistician {question}")


async def test_one_call_distils_several_posts_and_the_memory_returns_elsewhere(lab):
    await talk(lab)

    (asked,) = lab.model.asked("Recollection")
    assert all(post["text"] in asked.prompt for post in lab.posts())
    stored = lab.export()
    assert [(m["persona"], m["text"]) for m in stored["memories"]] == [("statistician", SECTIONS)]
    assert [s["post_id"] for s in stored["memory_sources"] if s["named"]] == [lab.posts()[-1]["id"]]

    await lab.leave_issue()
    await lab.say("@statistician @skeptic should we randomise students to tutoring?")
    assert SECTIONS in lab.model.asked(persona="statistician")[-1].prompt
    assert SECTIONS not in lab.model.asked(persona="skeptic")[-1].prompt
    assert SECTIONS in (await lab.say(f"/why #{lab.posts(author='statistician')[-1]['id']}")).text


async def test_a_first_question_makes_no_second_call_but_a_second_issue_does(lab):
    await lab.say("@statistician is n=12 enough?")
    assert [asked.kind for asked in lab.model.requests] == ["Answer"]
    assert "remembers nothing yet" in (await lab.say("/memory @statistician")).text
    await lab.leave_issue()
    await lab.say("@statistician which test?")
    assert len(lab.model.asked("Recollection")) == 1


async def test_memory_shows_a_stream_and_a_lineage_and_forgets(lab):
    await talk(lab)
    await talk(lab, "I now want forty sections for the tutoring trial.")
    assert [memory["refines"] for memory in lab.export()["memories"]] == [[], [1]]

    stream = await lab.say("/memory @statistician")
    assert stream.text.index("forty sections") < stream.text.index("share notes")
    assert f"#{lab.posts()[-1]['id']}" in stream.text
    tree = (await lab.press(stream, "Lineage")).text
    assert re.search(r"^\S M1 .*share notes.*\n\s+\S M2 .*refines M1", tree, re.MULTILINE)

    asked = await lab.say("/forget M2")
    assert len(lab.export()["memories"]) == 2
    assert "has forgotten M2" in (await lab.press(asked, "Forget")).text
    assert "no memory M2" in (await lab.press(asked, "Forget")).text
    await lab.say("@statistician how do we randomise the tutoring trial?")
    assert "forty" not in lab.model.asked()[-1].prompt
    assert SECTIONS in lab.model.asked()[-1].prompt


async def test_a_failed_distillation_is_silent_and_made_up_for(lab):
    lab.model.on("Recollection", lambda _: failure(400))
    for _ in range(3):
        assert len(await lab.say("@statistician how do we test tutoring?")) == 1
    lab.model.on("Recollection", noting(SECTIONS))
    await lab.say("@statistician and then?")
    assert lab.posts(author="statistician")[0]["text"] in lab.model.asked("Recollection")[-1].prompt
    assert len(lab.export()["memories"]) == 1


@pytest.mark.platforms("slack", "discord")
async def test_deleting_a_post_removes_what_grew_from_it_even_past_a_forgotten_link(lab):
    await talk(lab)
    question = lab.sent
    await lab.leave_issue()
    await talk(lab, "I now want forty sections.")
    await lab.say("/forget M1 --yes")
    assert len(lab.export()["memories"]) == 1
    await lab.delete(question)
    assert lab.export()["memories"] == []


@pytest.mark.platforms("slack", "discord")
@pytest.mark.parametrize("change", ["edit", "delete"])
async def test_nothing_is_kept_of_a_post_that_changes_during_the_call(lab, change):
    changed = asyncio.Event()

    async def slowly(asked):
        await changed.wait()
        return noting("The zebra cohort matters.")(asked) if "zebra" in asked.prompt else None

    lab.model.on("Recollection", slowly)
    await lab.say("@statistician how do we test tutoring?")
    await lab.say("@statistician and the zebra cohort?")
    secret = lab.sent
    await lab.say("@statistician how many?", wait=False)
    await until(lambda: lab.model.asked("Recollection"))
    if change == "edit":
        await lab.driver.edit(secret, "And the other cohort?")
    else:
        await lab.driver.delete(secret)
    await until(lambda: "zebra" not in str(lab.posts()))
    changed.set()
    await lab.settle()
    assert lab.export()["memories"] == []
