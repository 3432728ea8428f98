"""A lab meeting: an agenda, notes, and minutes in which every line has its source."""

import re

import pytest

from tests.conformance.test_maps import dispute, trees
from tests.fakes.model import failure
from tests.waiting import until

CALL = b"""WEBVTT

00:00:03.000 --> 00:00:09.000
<v Lab Lead>Good morning. So we agreed to randomise by section.</v>

00:01:05.000 --> 00:01:09.000
<v Postdoc>I will rerun the power analysis by Friday.</v>

00:02:00.000 --> 00:02:04.000
<v Technician>My cat is unwell.</v>

00:12:30.000 --> 00:12:34.000
<v Lab Lead>Who pays for the licences is still open.</v>
"""


def minutes(decisions=(), actions=(), questions=(), **more):
    """A script whose points cite the entry that holds the given words."""

    def script(asked):
        def point(words, text, owner=None):
            found = re.search(rf'<post label="(N\d+)"[^>]*>[^<]*{words}', asked.prompt)
            return {"text": text, "source": found[1] if found else "N99", "owner": owner}

        lists = {"decisions": decisions, "actions": actions, "questions": questions}
        return {name: [point(*one) for one in points] for name, points in lists.items()} | more

    return script


OF_CALL = minutes(
    [("agreed", "Randomise by section.")],
    [("rerun", "Rerun the power analysis by Friday.", "Postdoc")],
    [("licences", "Who pays for the licences?")],
    issues=[{"title": "Who funds the tutor?", "description": "The grant ends in May."}],
)


async def test_a_meeting_goes_from_its_agenda_through_notes_to_minutes(lab):
    await dispute(lab)
    lab.model.on("Answer", {"act": "QUESTION", "summary": "Who consented?"})
    await lab.say("@ethicist anything else?")
    await lab.leave_issue()
    opened = await lab.say("/meeting start")
    agenda = re.sub(r" \(http\S+\)", "", opened.text)
    assert "Open: Who consented? (Ethicist)" in agenda
    assert "Contested: Twelve is enough (Statistician), against <b>Too few</b>" in agenda

    lab.model.on("Answer", {"text": "Take forty."})
    assert not await lab.say("Ben will email the registrar.")
    assert (await lab.say("@statistician how many?")).speakers == ["Statistician"]
    assert "Who consented?" in lab.model.asked()[-1].prompt
    assert not await lab.say("Then we recruit forty. Is the room free?")
    lab.model.on(
        "Minutes",
        minutes(
            [("we recruit", "Recruit *forty*.")],
            [("registrar", "Email the registrar.", "Ben")],
            [("room", "Is the room free?")],
        ),
    )
    news = await lab.press(opened, "End and post minutes")

    assert re.search(r"Decisions\s+\W*Recruit \*forty\*\. \(", news.text)
    assert re.search(r"Action items\s+\W*Ben: Email the registrar\. \(", news.text)
    assert re.search(r"Open questions\s+\W*Is the room free\? \(", news.text)
    assert len(trees(news)["discussion"]) == 5
    assert not (await lab.press(opened, "End and post minutes")).files
    assert len(lab.model.asked("Minutes")) == 1


@pytest.mark.platforms("slack", "discord")
async def test_each_line_of_the_minutes_links_to_the_post_behind_it(lab):
    await lab.say("/meeting start")
    await lab.say("We agreed on forty.", by="Ben")
    await lab.say("Nothing more.")
    lab.model.on("Minutes", minutes([("forty", "Recruit forty.")]))
    news = await lab.say("/meeting end")

    link = trees(news)["discussion"][1]["link"].partition("&")[0]
    assert re.search(rf"Recruit forty\. \(\S*{re.escape(link)}", str(news[0].native))


async def test_minutes_hold_nothing_invented_and_no_persona_decides(lab):
    await lab.say("/meeting start Budget")
    await lab.say("Somebody should book the room.")
    lab.model.on("Answer", {"text": "Take forty."})
    await lab.say("@statistician how many?")
    lab.model.on(
        "Minutes",
        minutes(
            [("Take forty", "Recruit forty."), ("never said", "Buy a yacht.")],
            [("room", "Book the room.", "Zed")],
        ),
    )
    text = (await lab.say("/meeting end")).text

    assert "Minutes · Budget" in text
    assert "Decisions: none" in text
    assert "No owner: Book the room." in text


async def test_a_failed_model_keeps_the_notes_and_the_meeting_can_be_ended_from_outside(lab):
    await lab.say("/meeting start")
    await lab.say("We agreed on forty.")
    lab.model.on("Minutes", lambda _: failure(401))
    assert not (await lab.say("/meeting end")).files

    await lab.leave_issue()
    lab.model.on("Minutes", minutes([("forty", "Recruit forty.")]))
    assert "Recruit forty." in (await lab.say("/meeting end")).text
    await lab.leave_issue()
    assert "No meeting is running" in (await lab.say("/meeting end")).text


async def test_a_transcript_gives_minutes_and_issues_to_confirm(lab):
    lab.model.on("Minutes", OF_CALL)
    news = await lab.say("/meeting", files={"call.vtt": CALL})

    assert "Randomise by section. (Lab Lead at 0:03)" in news.text
    assert "Postdoc: Rerun the power analysis by Friday. (Postdoc at 1:05)" in news.text
    assert trees(news)["discussion"][-1]["status"] == "open"
    assert "cat is unwell" not in str(lab.export())
    assert "Who funds the tutor?" in news.text
    assert len(lab.export()["issues"]) == 1

    await lab.press(news, "Confirm")
    assert lab.export()["issues"][-1]["title"] == "Who funds the tutor?"
    await lab.leave_issue()
    assert "Open: Who pays for the licences?" in (await lab.say("/meeting start")).text


async def test_a_long_transcript_is_read_in_parts_that_fit_the_window(lab):
    await lab.restart(LABMATES_CONTEXT_TOKENS="4000")
    talk = "".join(f"Speaker {n % 2}: Remark {n} goes on a while.\n" for n in range(300))

    def script(asked):
        return {"decisions": [{"text": "The first thing.", "source": "N1"}]}

    lab.model.on("Minutes", script)
    news = await lab.say("/meeting", files={"call.txt": talk.encode()})

    _, *later = prompts = [asked.prompt for asked in lab.model.asked("Minutes")]
    assert later
    assert all("The first thing." in prompt and len(prompt) < 14_000 for prompt in later)
    assert "".join(prompts).count("goes on a while") == 300
    assert "The first thing. (Speaker 0)" in news.text


async def test_a_crash_while_minutes_are_written_gives_them_once(lab):
    lab.model.on("Minutes", OF_CALL)
    await lab.say("/meeting start")
    await lab.say("We agreed on sections. I will rerun it. And the licences?")
    lab.model.hold()
    await lab.say("/meeting end", wait=False)
    await until(lambda: lab.model.asked("Minutes"))
    await lab.restart()
    lab.model.release()

    assert (await lab.settle()).text.count("Minutes · ") == 1


async def test_a_file_that_is_no_transcript_opens_nothing(lab):
    news = await lab.say("/meeting", files={"call.mp4": b"sound"})
    assert "Send VTT, SRT, DOCX or TXT" in news.text
    assert "/meeting start" in (await lab.say("/meeting tomorrow")).text
    assert not lab.export()["issues"]
