import pytest

from labmates.bot.chat import RefusedError
from labmates.bot.events import Attachment, Deleted, Joined, Sender
from labmates.bot.views import Message, Speaker
from tests.waiting import until

pytestmark = pytest.mark.usefixtures("chat")
SKEPTIC = Speaker(handle="skeptic", name="Skeptic", emoji="face_with_monocle", colour="#aa0000")


@pytest.mark.parametrize("kind", ["channel", "group", "mpim"])
async def test_a_message_and_a_reply_arrive_in_their_places(fake, heard, ana, kind):
    channel, ben = fake.channel("lab", kind), fake.person("Ben", is_admin=True)
    root = ana.say(channel, "@labmates is @ben right that n < 12?")
    ben.say(channel, "Yes", root["ts"], subtype="thread_broadcast")
    first, second = await heard.next(), await heard.next()
    assert (first.text, first.place.thread) == ("@labmates is Ben right that n < 12?", None)
    assert first.people == (second.sender,) == (Sender(id=ben.id, name="Ben", is_admin=True),)
    assert (second.place.thread, second.place.channel.name) == (root["ts"], "lab")


async def test_a_direct_conversation_has_replies_and_no_threads(fake, heard, ana):
    direct = fake.state.direct(ana.id)
    root = ana.say(direct, "First")
    ana.say(direct, "Second", root["ts"])
    _, reply = await heard.next(), await heard.next()
    assert (reply.place.channel.direct, reply.place.thread, reply.reply_to) == (
        True,
        None,
        root["ts"],
    )


async def test_people_and_channels_are_looked_up_once(fake, heard, ana, general):
    for text in "abc":
        ana.say(general, text)
        await heard.next()
    assert len(fake.called("users.info")) == len(fake.called("conversations.info")) == 1


async def test_another_organisations_admin_is_not_one_here(fake, heard, general):
    fake.person("Guest", is_admin=True, team_id="T0OTHER").say(general, "Hello")
    assert not (await heard.next()).sender.is_admin


async def test_other_bots_are_marked_and_our_own_posts_unheard(fake, chat, heard, general, place):
    await chat.send(place, Message(text="Mine", speaker=SKEPTIC), "key")
    fake.state.add(general, subtype="channel_topic", user="U1", text="set the topic")
    fake.state.add(general, subtype="bot_message", bot_id="B2", username="CI", text="@skeptic hi")
    assert (await heard.next()).sender == Sender(id="B2", name="CI", is_bot=True)


async def test_only_a_personas_group_is_a_handle(fake, chat, heard, ana, general, place):
    fake.state.groups.append({"id": "S9", "handle": "statistician", "user_count": 3})
    chat.offer_handles(
        place.channel, [SKEPTIC, SKEPTIC.model_copy(update={"handle": "statistician"})]
    )
    await until(lambda: len(fake.called("usergroups.list")) == 2)
    assert "<!subteam" in ana.say(general, "@skeptic or @statistician?")["text"]
    assert (await heard.next()).text == "@skeptic or statistician?"
    assert [group["handle"] for group in fake.called("usergroups.create")] == ["skeptic"]


async def test_edits_and_deletions_name_their_message(heard, ana, general, place):
    message = ana.say(general, "n=12")
    await heard.next()
    ana.edit(general, message, "n=12")
    ana.edit(general, message, "n=21")
    ana.delete(general, message)
    edited = await heard.next()
    assert (edited.message.id, edited.message.text) == (message["ts"], "n=21")
    assert edited.previous_text == "n=12"
    assert await heard.next() == Deleted(place=place, message=message["ts"])


async def test_a_deleted_message_with_replies_is_deleted_too(chat, heard, ana, general, place):
    root = ana.say(general, "Question")
    await heard.next()
    await chat.send(place.model_copy(update={"thread": root["ts"]}), Message(text="Answer"), "key")
    ana.delete(general, root)
    assert await heard.next() == Deleted(place=place, message=root["ts"])


async def test_a_deletion_waits_for_its_slow_message(fake, heard, ana, general):
    fake.fail("users.info", 503)
    ana.delete(general, ana.say(general, "Oops"))
    assert [(await heard.next()).kind for _ in range(2)] == ["said", "deleted"]


async def test_reactions_are_characters_without_skin_tones(heard, ana, general):
    message = ana.say(general, "Vote")
    await heard.next()
    ana.react(general, message, "our-logo")
    ana.react(general, message, "+1::skin-tone-4")
    ana.react(general, message, "+1::skin-tone-4", added=False)
    events = [await heard.next(), await heard.next()]
    assert [(event.emoji, event.added) for event in events] == [("👍", True), ("👍", False)]


async def test_an_invitation_names_the_inviter(fake, heard, ana):
    ana.invite_bot(fake.channel("new", with_bot=False))
    joined = await heard.next()
    assert isinstance(joined, Joined)
    assert joined.inviter.name == "Ana"


async def test_forwarded_text_and_files_come_along(fake, chat, heard, ana, general):
    file = fake.state.new_file("plan.pdf", b"%PDF")
    shared = {"is_share": True, "author_name": "Ben", "text": "n &lt; 12", "files": [file]}
    ana.say(general, "See", attachments=[shared, {"title": "A link's preview", "text": "Buy"}])
    said = await heard.next()
    assert said.quoted == "Ben: n < 12"
    assert [await chat.download(file) for file in said.attachments] == [b"%PDF"]


async def test_a_shared_channels_file_is_looked_up(fake, heard, ana, general):
    stub = {"id": fake.state.new_file("a.pdf", b"%PDF")["id"], "file_access": "check_file_info"}
    ana.say(general, "", files=[stub])
    assert [file.name for file in (await heard.next()).attachments] == ["a.pdf"]


async def test_the_token_goes_to_no_other_host(fake, chat, heard, ana, general):
    file = fake.state.new_file("a.pdf", b"%PDF")
    elsewhere = file["url_private_download"].replace("127.0.0.1", "localhost")
    ana.say(general, "", files=[{**file, "url_private_download": elsewhere}])
    said = await heard.next()
    assert (said.attachments, said.unread) == ((), ("a.pdf",))
    with pytest.raises(RefusedError, match="not kept by Slack"):
        await chat.download(Attachment(name="a.pdf", size=4, source=elsewhere))


async def test_a_download_says_why_it_failed(fake, chat):
    source = fake.state.new_file("a.pdf", b"%PDF")["url_private_download"]
    with pytest.raises(RefusedError, match="larger than Slack said"):
        await chat.download(Attachment(name="a.pdf", size=3, source=source))
    with pytest.raises(RefusedError, match="was deleted"):
        await chat.download(Attachment(name="a.pdf", size=4, source=source + "0"))
    fake.state.scopes.remove("files:read")
    with pytest.raises(RefusedError, match="lacks files:read"):
        await chat.download(Attachment(name="a.pdf", size=4, source=source))


async def test_a_threads_history_is_read_across_pages(fake, chat, ana, general, place):
    fake.methods.page_size = 2
    root = ana.say(general, "0")
    for text in "12345":
        ana.say(general, text, root["ts"])
    history = await chat.history(place.model_copy(update={"thread": root["ts"]}))
    assert "".join(said.text for said in history) == "012345"
