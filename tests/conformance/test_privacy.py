"""`/export` and `/forget`."""

import json
from base64 import b64encode

import pytest
from sqlalchemy import inspect, text

from tests.conformance.papers import SOIL
from tests.waiting import until

PHRASE = "zebrafish-umbrella-paradox"
in_chat = pytest.mark.platforms("slack", "discord")


def every_table(lab):
    """As the database lists them, so with private columns and, on PostgreSQL, DBOS's tables."""
    with lab.bot.services.database.engine.connect() as connection:
        listed = inspect(connection)
        for schema in set(listed.get_schema_names()) - {"information_schema"}:
            for name in listed.get_table_names(schema):
                yield (
                    name,
                    list(map(tuple, connection.execute(text(f"SELECT * FROM {schema}.{name}")))),
                )


def traces(lab):
    """The tables and the files of the data folder that hold the phrase, plain or encoded."""
    plain = PHRASE.encode()
    shifted = (b64encode(b"x" * shift + plain)[4:-4] for shift in range(3))
    forms = plain, PHRASE.encode("utf-16-le"), plain.hex().encode(), *shifted
    held = {name: repr(rows).encode() for name, rows in every_table(lab)}
    held |= {str(p): p.read_bytes() for p in lab.settings.home.rglob("*") if p.is_file()}
    return [name for name, content in held.items() if any(form in content for form in forms)]


def echo(lab):
    """Have the model repeat the phrase in everything that it makes from a prompt that has it."""

    def planted(value):
        if isinstance(value, dict):
            return {name: planted(part) for name, part in value.items()}
        return f"{value} {PHRASE}" if isinstance(value, str) else value

    for kind, fields in {
        "Answer": {"text": "As you say,", "rationale": "Because", "summary": "In short"},
        "Reading": {"summary": "They discuss"},
    }.items():
        lab.model.on(
            kind, lambda asked, fields=fields: planted(fields) if PHRASE in asked.prompt else None
        )


async def plant(lab, by):
    echo(lab)
    draft = SOIL.replace(b"two weeks", PHRASE.encode())
    await lab.say(f"@biologist @skeptic does {PHRASE} hold?", files={"soil.md": draft}, by=by)
    await lab.say(f"@skeptic and {PHRASE} in spring?", by=by)
    for line in (f"/note {PHRASE}", f"/decide {PHRASE}", "/whatif @skeptic agree", "/debate 2"):
        await lab.say(line, by=by)
    await lab.say(f"/branch {PHRASE}", by=by)
    await lab.say("/export")
    assert {"posts", "passages", "issues", "saved_notes"} <= set(traces(lab))


async def test_export_hands_over_one_projects_record_in_private(lab):
    await lab.say("@skeptic is n=12 enough?")
    lab.move_to("other")
    await lab.say("@ethicist do we need consent?")
    news = await lab.say("/export")

    (record,) = map(json.loads, news.files.values())
    assert [post["author"] for post in record["posts"] if not post["human"]] == ["ethicist"]
    assert all(seen.private for seen in news)


async def test_forget_project_asks_first_and_leaves_no_trace(lab):
    lab.move_to("other")
    await lab.say("@ethicist do we need consent?")
    lab.move_to("general")
    await plant(lab, by="Ana")
    await lab.say(f"/settings note {PHRASE}")
    asked = await lab.say("/forget project")
    assert traces(lab)

    assert "is erased" in (await lab.press(asked, "Forget the project")).text
    assert traces(lab) == []
    assert not (lab.settings.home / "index" / str(lab.project().id)).exists()
    assert len(lab.posts()) == 2
    assert (await lab.say("@skeptic is n=12 enough?")).speakers == ["Skeptic"]
    assert traces(lab) == []


async def test_forget_me_leaves_no_trace(lab):
    await lab.say("/settings editing anyone")
    await plant(lab, by="Ben")
    await lab.say("/forget me --yes", by="Ben")
    assert traces(lab) == []


async def test_forget_me_reaches_all_that_was_planned_from_a_proposal(indexes, lab):
    issues = [{"title": PHRASE, "description": PHRASE}]
    role = dict.fromkeys(["name", "description", "why"], PHRASE)
    lab.model.on("Agenda", {"issues": issues, "panel": [role]})
    lab.model.on("Character", {"name": PHRASE, "handle": "zebra"})
    lab.model.on("Searches", lambda asked: {"queries": [PHRASE] * (PHRASE in asked.prompt)})
    echo(lab)
    await lab.say("/settings editing anyone")
    await lab.say("/library online on")
    await lab.press(await lab.say(f"/start Motivation: {PHRASE}.", by="Ben"), "Confirm", by="Ben")
    assert {"section_texts", "issues", "personas", "stockings"} <= set(traces(lab))

    await lab.say("/forget me --yes", by="Ben")
    assert traces(lab) == []


@in_chat
async def test_forget_me_spares_other_people_and_their_answers(lab):
    await lab.say("@statistician is n=12 enough?")
    await lab.say("@skeptic what about twenty?", by="Ben")
    await lab.say("@ethicist do we need consent?")
    assert "Only this project's managers" in (await lab.say("/forget project --yes", by="Ben")).text
    await lab.say("/settings blocked @Ben")

    await lab.say("/forget me --yes", by="Ben")
    assert [post["author"] for post in lab.posts()] == ["Ana", "statistician", "Ana", "ethicist"]
    assert await lab.say("@skeptic am I still blocked?", by="Ben") == []


@in_chat
async def test_what_was_forgotten_is_not_read_in_again_after_a_restart(lab):
    await lab.say(f"@skeptic does {PHRASE} hold?")
    await lab.say("/forget project --yes")
    await lab.restart()
    assert (await lab.say("@ethicist do we need consent?")).speakers == ["Ethicist"]
    assert traces(lab) == []


async def test_a_reply_under_way_is_forgotten_too(lab):
    echo(lab)
    lab.model.hold()
    await lab.say(f"@skeptic does {PHRASE} hold?", wait=False)
    await until(lab.model.asked)
    await lab.say("/forget me --yes", wait=False)
    await until(lambda: lab.export()["erasures"])
    lab.model.release()
    assert (await lab.settle()).posts == []
    assert traces(lab) == []
