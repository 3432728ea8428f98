"""What only Discord has: roles, forums, other servers, and its own ways to fail."""

import pytest

from tests.conformance.papers import TUTORING
from tests.waiting import until

pytestmark = pytest.mark.platforms("discord")

QUESTION = "@statistician @skeptic is n=12 enough?"
BOTH = ["Skeptic", "Statistician"]


async def test_on_joining_it_introduces_the_panel_once_and_makes_its_handles_roles(lab):
    driver = lab.driver
    await lab.stop()
    driver.backend.remove_guild(driver.guild.id)
    driver.guild = driver.world.create_guild("Lab")
    driver.room("general")
    await lab.start()
    [introduction] = await lab.settle()
    await lab.restart()

    assert len(introduction.text.splitlines()) == 3
    assert await lab.settle() == []
    roles = driver.guild.roles
    assert (await lab.say(f"{roles['skeptic'].mention} is n=12 enough?")).speakers == ["Skeptic"]
    assert len((await lab.say(f"{roles['labmates'].mention} and twenty?")).posts) == 3


async def test_a_forum_post_is_an_issue(lab):
    lab.move_to("forum")
    news = await lab.say(QUESTION, files={"study.pdf": TUTORING})
    question = lab.sent
    assert {seen.thread for seen in news.posts} == {question.thread}
    assert (await lab.say("And twenty?")).speakers == ["Statistician"]
    assert len(lab.export()["issues"]) == 1

    opened = await lab.say("/new @ethicist do we need consent?")
    assert opened.posts[0].thread == opened[0].thread != question.thread
    await lab.delete(question)
    assert not await lab.driver.exists(news.posts[0])


async def test_a_private_thread_keeps_its_talk_and_files_from_its_channel(lab):
    backend, general, ana = lab.driver.backend, lab.driver.room("general"), lab.driver.person("Ana")
    lab.thread = private = backend.create_thread(general.id, "Hiring", ana.id, type=12).id
    backend.add_thread_member(private, backend.bot_user.id)
    [post] = await lab.say("@skeptic is the zebrafish sound?", files={"study.pdf": TUTORING})
    assert post.thread == private
    assert await lab.driver.reactions(post) == {"💡"}
    assert "No thread can be opened here" in (await lab.say("/new And consent?")).text

    lab.move_to("general")
    assert "no issues" in (await lab.say("/issues")).text
    await lab.say("@skeptic does tutoring work?")
    assert "randomised" not in lab.model.asked()[-1].prompt
    backend.delete_channel(private)
    await lab.driver.fake.handed_over()
    await lab.settle()
    assert "zebrafish" not in str(lab.posts())


async def test_the_ping_of_a_reply_to_the_bot_summons_nobody(lab):
    [notice] = await lab.say("@statistican is n=12 enough?")
    assert await lab.say("Oops.", reply_to=notice) == []


async def test_a_message_replied_to_is_read_with_its_file(lab):
    await lab.say("My zebrafish draft.", by="Ben", files={"study.pdf": TUTORING})
    await lab.say("@skeptic is this sound?", reply_to=lab.sent)
    for expected in "My zebrafish draft.", "Nobody was randomised":
        assert expected in lab.model.asked()[0].prompt


async def test_a_reply_does_not_keep_a_deleted_messages_file(lab):
    await lab.say("@skeptic is n=12 enough?")
    await lab.say("My draft.", by="Ben", files={"study.pdf": TUTORING})
    draft = lab.sent
    await lab.say("Nice.", reply_to=draft)
    await lab.delete(draft)
    assert lab.export()["papers"] == []


async def test_a_typed_command_gets_a_show_me_button_that_only_its_asker_can_use(lab):
    lab.driver.takes_offers = False
    offer = await lab.say("@labmates /panel", by="Ben")
    assert "Statistician" not in offer.text
    assert "for the person who asked" in (await lab.press(offer, "Show me")).text
    await lab.restart()
    [panel] = await lab.press(offer, "Show me", by="Ben")
    assert panel.private
    assert "Statistician" in panel.text


async def test_a_stranger_spends_nothing_in_another_server_or_in_private(lab):
    driver, home = lab.driver, lab.driver.guild
    stranger = driver.world.create_user("Stranger")
    theirs = driver.world.add_server("Theirs", days_ago=20)
    channel, member = theirs.create_text_channel("free"), theirs.add_member(stranger)
    await member.send(channel, QUESTION)
    await stranger.send_dm(QUESTION)
    assert await lab.settle() == []
    assert (await lab.say(QUESTION)).speakers == BOTH

    # Added again, the bot has now been in the stranger's server for longer.
    await lab.stop()
    driver.backend.get_member(
        home.id, driver.backend.bot_user.id
    ).joined_at = driver.backend.now_iso()
    await lab.start()
    refusal = await member.slash(channel, "new", text=QUESTION)
    assert not (await lab.settle()).posts
    assert "operator has not allowed it" in refusal.response.content
    assert len(lab.model.asked()) == 2

    await lab.restart(LABMATES_SPACES=f"{home.id},{theirs.id}")
    assert (await lab.settle()).speakers == BOTH


async def test_every_event_delivered_twice_is_answered_once(lab):
    lab.driver.fake.gateway.twice = True
    assert (await lab.say(QUESTION)).speakers == BOTH
    assert (await lab.say("/new @ethicist do we need consent?")).speakers == ["Ethicist"]
    await lab.restart()
    await lab.leave_issue()
    await lab.say("Is the control group fair?")
    assert (await lab.edit(lab.sent, "@skeptic is the control fair?")).speakers == ["Skeptic"]
    assert len(lab.model.asked()) == 4


@pytest.mark.parametrize(
    ("request_", "status", "lands"),
    [
        ("POST /webhooks/*", 429, False),
        ("POST /webhooks/*", 500, False),
        ("POST /webhooks/*", 502, True),
        ("POST /channels/*/webhooks", 503, True),
        ("POST /channels/*/threads", 503, False),
        ("POST /channels/*/threads", 503, True),
    ],
)
async def test_rate_limits_and_server_errors_lose_and_double_nothing(lab, request_, status, lands):
    fault = lab.driver.fake.fail(request_, status, lands=lands, times=2)
    news = await lab.say(QUESTION)
    assert fault.reached.is_set()
    assert (news.speakers, len(news)) == (BOTH, 2)


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_mention_made_while_the_socket_is_down_is_answered_once(lab, resumable):
    await lab.say("@ethicist do we need consent?")
    lab.driver.fake.gateway.drop(resumable=resumable)
    await lab.say(QUESTION, wait=False)
    await until(lambda: len(lab.model.asked()) == 3)
    assert (await lab.settle()).speakers == BOTH


async def test_on_return_it_answers_the_last_hour_and_takes_in_edits(lab):
    await lab.say("@ethicist do we need consent?")
    await lab.stop()
    await lab.driver.edit(lab.sent, "@ethicist do we need assent?")
    for channel, minutes, handle in ("old", 61, "economist"), ("forum", 59, "skeptic"):
        lab.move_to(channel)
        with lab.driver.world.earlier(minutes=minutes):
            await lab.say(f"@{handle} is n=12 enough?", wait=False)
    await lab.start()

    assert (await lab.settle()).speakers == ["Skeptic"]
    assert lab.posts()[0]["text"] == "@ethicist do we need assent?"


async def test_a_deleted_webhook_is_replaced(lab):
    await lab.say(QUESTION)
    lab.driver.backend.delete_webhook(*lab.driver.backend.webhooks)
    news = await lab.say(QUESTION)
    assert sorted(seen.native.author_name for seen in news) == BOTH


async def thinking(lab):
    lab.model.hold()
    await lab.say("@skeptic is n=12 enough?", wait=False)
    await until(lab.model.asked)


async def answered(lab):
    await lab.driver.fake.handed_over()
    lab.model.release()
    return await lab.settle()


async def test_an_answer_reopens_a_thread_that_was_archived_meanwhile(lab):
    await thinking(lab)
    lab.driver.backend.edit_channel(lab.thread, {}, thread_metadata={"archived": True})
    assert (await answered(lab)).speakers == ["Skeptic"]


async def test_the_asker_is_told_in_private_of_a_thread_that_was_locked_meanwhile(lab):
    await thinking(lab)
    locked = {"archived": True, "locked": True}
    lab.driver.backend.edit_channel(lab.thread, {}, thread_metadata=locked)
    [told] = await answered(lab)
    assert told.private
    assert "That thread is locked" in told.text
    assert await lab.driver.reactions(lab.sent) == set()


async def test_a_deleted_thread_takes_its_issue_along_and_stops_its_replies(lab):
    await thinking(lab)
    lab.driver.backend.delete_channel(lab.thread)
    await until(lambda: not lab.posts())
    assert await answered(lab) == []
    await lab.restart()
    assert await lab.settle() == []


@pytest.mark.parametrize(
    ("denied", "name", "private"),
    [
        (["create_public_threads"], "Create Public Threads", False),
        (["send_messages", "send_messages_in_threads"], "Send Messages in Threads", True),
    ],
)
async def test_a_missing_permission_is_named_wherever_the_bot_can_speak(lab, denied, name, private):
    lab.driver.world.deny(lab.driver.room("general"), *denied)
    [told] = await lab.say(QUESTION)
    assert f"I lack the permission {name} in #general" in told.text
    assert (told.private, lab.model.requests) == (private, [])


async def test_without_the_optional_permissions_personas_still_answer_by_name(lab):
    lab.driver.world.deny(lab.driver.room("general"), "manage_webhooks", "add_reactions")
    assert (await lab.say(QUESTION)).speakers == BOTH


async def test_another_bot_that_answers_every_post_starts_no_loop(lab):
    backend, parrot = lab.driver.backend, lab.driver.world.create_user("Parrot", bot=True)
    lab.driver.guild.add_member(parrot)

    def echo(event, message):
        if event == "MESSAGE_CREATE" and message.get("webhook_id"):
            reply = {"message_id": message["id"]}
            backend.create_message(int(message["channel_id"]), parrot.id, QUESTION, reference=reply)

    backend.subscribers.append(echo)
    assert (await lab.say(QUESTION)).speakers == BOTH
    assert (await lab.say("And twenty?")).speakers == ["Statistician"]
    assert len(lab.model.asked()) == 3


async def test_a_thread_under_another_bots_post_is_read_without_counting_it_as_a_person(lab):
    feed = lab.driver.guild.add_member(lab.driver.world.create_user("arXiv", bot=True))
    lab.thread = (await feed.send(lab.driver.room("general"), "New: zebrafish sleep")).id
    await lab.say("@skeptic is this sound?")

    assert "zebrafish sleep" in lab.model.asked()[0].prompt
    assert (await lab.say("And the controls?")).speakers == ["Skeptic"]
    assert {post["author"] for post in lab.posts(human=True)} == {"Ana"}
