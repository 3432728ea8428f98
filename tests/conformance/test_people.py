"""Several people in one channel: who answers whom, and what each of them sees."""

from datetime import timedelta

import pytest

from labmates.storage.tables.base import now
from labmates.storage.tables.work import Reply
from tests.conformance.papers import TUTORING
from tests.fakes.model import failure
from tests.waiting import until

pytestmark = pytest.mark.platforms("slack", "discord")


async def test_a_mention_opens_a_thread_where_the_act_is_a_label_and_a_reaction(lab):
    [post] = await lab.say("@SKEPTIC! @skeptic, is n=12 enough?", by="Ben")

    assert (post.persona, post.thread, post.private) == ("Skeptic", lab.sent.thread, False)
    assert "💡 Claim · to Ben" in post.text
    assert {"Reply", "Why?"} <= post.buttons.keys()
    assert await lab.driver.reactions(post) == {"💡"}


@pytest.mark.parametrize("fails", [False, True])
async def test_the_working_mark_shows_while_they_think_and_is_always_cleared(lab, fails):
    lab.model.on("Answer", lambda _: failure(401) if fails else None)
    lab.model.hold()
    await lab.say("@statistician @skeptic is n=12 enough?", wait=False)
    await until(lab.model.asked)
    assert await lab.driver.reactions(lab.sent) == {"👀"}
    lab.model.release()

    assert len(await lab.settle()) == 2
    assert await lab.driver.reactions(lab.sent) == set()


async def test_talk_in_the_channel_is_neither_stored_nor_sent_to_a_model(lab):
    for text in (
        "Lunch at noon?",
        "Type `@skeptic` to ask it.",
        "> @skeptic said so\nI doubt it.",
        "Write to lab@skeptic.org or see https://example.org/@skeptic",
        "@Ben can you check?",
    ):
        assert await lab.say(text, files={"study.pdf": TUTORING}) == []
    assert lab.model.requests == []
    assert not any(rows for name, rows in lab.export().items() if name != "format")


async def test_a_real_person_who_shares_a_personas_name_summons_nobody(lab):
    await lab.say("Hello, I am new here.", by="Skeptic")
    assert await lab.say("@Skeptic can you check?") == []


async def test_the_bot_itself_means_the_whole_panel(lab):
    news = await lab.say("@labmates @skeptic is n=12 enough?")
    assert news.speakers == ["Methodologist", "Skeptic", "Statistician"]


async def test_each_person_is_known_to_the_personas_by_name(lab):
    await lab.say("@statistician is n=12 enough?")
    assert await lab.say("We only have funds for ten.", by="Ben") == []
    news = await lab.say("@skeptic is @Ben right?", by="Chloe")

    assert "to Chloe" in news.text
    prompt = lab.model.asked()[-1].prompt
    for expected in ("Ana", "Ben", "Chloe", "We only have funds for ten.", "is Ben right?"):
        assert expected in prompt
    assert [post["author"] for post in lab.posts(human=True)] == ["Ana", "Ben", "Chloe"]


async def test_follow_ups_end_once_another_person_has_spoken(lab):
    await lab.say("@statistician is n=12 enough?")
    assert await lab.say("What do you think, @Ben?") == []
    assert (await lab.say("And with twenty?")).speakers == ["Statistician"]
    assert await lab.say("Twenty is too dear.", by="Ben") == []
    assert await lab.say("And with fifteen?") == []
    assert len(lab.posts(human=True)) == 5


@pytest.mark.parametrize(("channel", "speakers"), [("general", []), ("direct", ["Skeptic"])])
async def test_follow_ups_end_after_ten_minutes_except_in_private(lab, channel, speakers):
    lab.move_to(channel)
    await lab.say("@skeptic is n=12 enough?")
    lab.project().records.update(Reply, finished_at=now() - timedelta(minutes=11))
    assert (await lab.say("And with twenty?")).speakers == speakers


async def test_anyone_who_replies_to_a_personas_post_gets_that_persona(lab):
    news = await lab.say("@statistician @skeptic is n=12 enough?")
    skeptic = next(seen for seen in news if seen.persona == "Skeptic")

    assert (await lab.say("Why so?", by="Ben", reply_to=skeptic)).speakers == ["Skeptic"]
    assert lab.posts(author="Ben")[0]["parent"] == lab.posts(author="skeptic")[0]["id"]
    named = await lab.say("@ethicist is that fair?", by="Ben", reply_to=skeptic)
    assert named.speakers == ["Ethicist"]


async def test_two_people_who_ask_at_once_are_each_answered_once(lab):
    lab.model.hold()
    await lab.say("@skeptic is n=12 enough?", wait=False)
    await lab.say("@skeptic is the control group fair?", by="Ben", wait=False)
    await until(lambda: len(lab.model.asked()) == 2)
    lab.model.release()

    assert (await lab.settle()).speakers == ["Skeptic"] * 2
    questions = {post["id"] for post in lab.posts(human=True)}
    assert {post["parent"] for post in lab.posts(human=False)} == questions


async def test_a_first_mention_in_a_thread_reads_in_what_came_before(lab):
    await lab.say("Here is my draft.", by="Ben", files={"study.pdf": TUTORING})
    lab.thread = lab.sent.thread
    await lab.say("The effect looks large.", by="Chloe")
    [post] = await lab.say("@statistician is it sound?")

    assert post.thread == lab.thread
    for expected in ("Here is my draft.", "The effect looks large.", "Nobody was randomised"):
        assert expected in lab.model.asked()[0].prompt
    assert lab.posts(act="ISSUE")[0]["author"] == "Ben"


async def test_what_was_read_in_is_not_taken_for_a_follow_up_after_a_restart(lab):
    await lab.say("Here is my plan.")
    lab.thread = lab.sent.thread
    await lab.say("It has twelve people.")
    await lab.say("@statistician is that enough?")
    await lab.restart()
    assert await lab.settle() == []


async def test_a_direct_conversation_is_one_issue_that_begins_with_the_panel(lab):
    lab.move_to("direct")
    first = await lab.say("Is n=12 enough?", by="Ben")
    assert first.speakers == ["Methodologist", "Skeptic", "Statistician"]
    assert (await lab.say("Skeptic, and twenty?", by="Ben")).speakers == ["Skeptic"]
    await lab.say("/new", by="Ben")
    assert len((await lab.say("Do we need consent?", by="Ben")).posts) == 3
    assert len({post["issue"] for post in lab.posts()}) == 2


async def test_a_command_word_alone_is_that_command_and_more_is_a_question(lab):
    [guide] = await lab.say("@labmates help")
    assert guide.private
    assert "/library" in guide.text

    news = await lab.say("@labmates help me choose a test")
    [hint] = (seen for seen in news if not seen.persona)
    assert (len(news.posts), hint.private) == (3, True)
    assert "/help" in hint.text


async def test_a_long_post_is_one_post_with_its_buttons_at_the_end(lab):
    paragraphs = [f"Part {number}. " + "Power matters. " * 60 for number in range(6)]
    lab.model.on("Answer", {"text": "\n\n".join(paragraphs)})
    news = await lab.say("@statistician explain at length, in detail")

    assert all(paragraph.strip() in news.text for paragraph in paragraphs)
    assert (await lab.say("Why so?", by="Ben", reply_to=news[-1])).posts
