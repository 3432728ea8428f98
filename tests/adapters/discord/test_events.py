import discord
import pytest

from labmates.bot.chat import RefusedError
from labmates.bot.events import Deleted, Joined, ThreadDeleted
from labmates.bot.views import Message
from tests.adapters.discord.conftest import SKEPTIC

PAPER = ("paper.pdf", b"%PDF-1.7")


async def test_a_message_arrives_with_its_place_sender_and_file(server):
    await server.ada.send(server.lab, "@skeptic read this", attachments=[PAPER])
    [said] = await server.heard()
    assert (said.place, said.text) == (server.place(), "@skeptic read this")
    assert (said.sender.name, said.sender.is_admin) == ("Ada", False)
    assert await server.chat.download(said.attachments[0]) == PAPER[1]


async def test_a_download_stops_at_the_stated_size_and_a_lost_file_is_named(server):
    await server.ada.send(server.lab, "Here", attachments=[PAPER])
    [file] = (await server.heard())[0].attachments
    with pytest.raises(RefusedError, match=r"paper\.pdf is larger"):
        await server.chat.download(file.model_copy(update={"size": 3}))
    with pytest.raises(RefusedError, match=r"did not hand over paper\.pdf"):
        await server.chat.download(file.model_copy(update={"source": file.source + "x"}))


async def test_only_the_bot_and_personas_keep_their_at_sign(server):
    persona = server.guild.create_role("skeptic", mentionable=True)
    humans = server.guild.create_role("Statistician", mentionable=True)
    namesake = server.guild.add_member(server.world.create_user("@methodologist"))
    bot = f"<@{server.backend.bot_user.id}>"
    mentions = [bot, *(m.mention for m in (server.bot_role, persona, humans, namesake, server.lab))]
    await server.ada.send(server.lab, " ".join(mentions))
    [said] = await server.heard()
    assert said.text == "@labmates @labmates @skeptic Statistician methodologist #lab"
    assert [person.id for person in said.people] == [str(namesake.id)]


async def test_a_moderator_is_an_admin(server):
    role = server.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    moderator = server.guild.add_member(server.world.create_user("Grace"), roles=[role])
    await moderator.send(server.lab, "Hello")
    assert (await server.heard())[0].sender.is_admin


async def test_the_ping_of_a_reply_mentions_nobody(server):
    [notice] = await server.chat.send(server.place(), Message(text="Ask @skeptic."), "key")
    await server.ada.send(server.lab, "Will do", reply_to=server.last(server.place()))
    [said] = await server.heard()
    assert (said.text, said.people) == ("Will do", ())
    assert (said.reply_to, said.quoted) == (notice, "Ask @skeptic.")


async def test_forwarded_and_replied_to_messages_bring_their_text_and_files(server):
    elsewhere = server.guild.create_text_channel("papers")
    original = await server.ada.send(elsewhere, "A new trial", attachments=[PAPER])
    forward = await server.ada.forward(original, server.lab)
    await server.ada.send(server.lab, "@skeptic thoughts?", reply_to=forward)
    _, forwarded, reply = sorted(await server.heard(), key=lambda said: said.id)
    assert (forwarded.text, forwarded.reply_to) == ("", None)
    for said in forwarded, reply:
        assert (said.quoted, said.attachments[0].name) == ("A new trial", "paper.pdf")


async def test_a_forum_post_is_a_thread_that_begins_with_its_title(server):
    first = server.world.post_in_forum(server.forum, server.ada, "Is 12 enough?", "@skeptic?")
    [said] = await server.heard()
    assert said.place == server.place(server.forum, thread=str(first.id))
    assert said.text == "Is 12 enough?\n\n@skeptic?"
    assert await server.chat.history(said.place) == [said]


async def test_another_bot_is_marked_as_one(server):
    await server.guild.create_webhook(server.lab, "GitHub").send("@skeptic a push")
    assert (await server.heard())[0].sender.is_bot


async def test_a_direct_message_names_the_server_that_its_person_shares(server):
    stranger = server.world.create_user("Stranger")
    await server.ada.send_dm("Hello")
    [hers] = await server.heard()
    await stranger.send_dm("Hello")
    [theirs] = await server.heard()
    assert hers.place.channel.direct
    assert (hers.place.channel.space, theirs.place.channel.space) == (str(server.guild.id), "")
    await server.chat.send(hers.place, Message(text="Hello", speaker=SKEPTIC), "key")
    assert await server.chat.tell(hers, Message(text="For you"))
    shown = [message.content for message in server.messages(hers.place)[1:]]
    assert shown == ["**Skeptic**\nHello", "For you"]


async def test_a_direct_message_prefers_an_allowed_server(server):
    await server.stop()
    allowed = server.world.add_server("Allowed", days_ago=20)
    allowed.add_member(server.ada.user)
    await server.start(servers=[str(allowed.id)])
    await server.ada.send_dm("Hello")
    assert (await server.heard())[0].place.channel.space == str(allowed.id)


async def test_an_edit_tells_what_was_there_before_and_a_pin_is_no_edit(server):
    message = await server.ada.send(server.lab, "Twelve?")
    await server.ada.edit(message, "@skeptic twelve?")
    server.backend.set_pinned(server.lab.id, message.id, True)
    _, edited = await server.heard()
    assert (edited.previous_text, edited.message.text) == ("Twelve?", "@skeptic twelve?")


async def test_edits_reactions_and_deletions_of_old_messages_arrive_in_order(server):
    await server.stop()
    with server.world.earlier(hours=3):
        message = await server.ada.send(server.lab, "Twelve?")
    await server.start()
    await server.ada.edit(message, "Forty?")
    await server.ada.react(message, "👍🏽")
    await server.ada.unreact(message, "👍🏽")
    await server.ada.delete(message)
    edited, added, removed, deleted = await server.heard()
    assert (edited.message.text, edited.previous_text) == ("Forty?", None)
    assert (added.emoji, added.added, added.sender.name, removed.added) == (
        "👍",
        True,
        "Ada",
        False,
    )
    assert deleted == Deleted(place=server.place(), message=str(message.id))


async def test_our_own_reactions_are_not_events(server):
    place = await server.thread()
    server.chat.react(place, place.thread, "📌")
    await server.chat.marks.drain()
    assert await server.heard() == []


async def test_a_purge_and_a_deleted_thread_are_reported(server):
    place = await server.thread()
    ids = [(await server.ada.send(server.lab, text)).id for text in "ab"]
    await server.heard()
    server.backend.bulk_delete_messages(server.lab.id, ids)
    server.backend.delete_channel(int(place.thread))
    *deleted, thread = await server.heard()
    assert [int(event.message) for event in deleted] == ids
    assert thread == ThreadDeleted(place=place)


async def test_a_threads_history_begins_with_the_message_that_it_grew_from(server):
    place = await server.thread()
    for number in range(120):
        await server.ada.send(server.room(place), str(number))
    history = await server.chat.history(place)
    assert [said.text for said in history[:2]] == ["@skeptic is twelve enough?", "0"]
    assert (len(history), history[-1].sender.name) == (121, "Ada")
    assert server.fake.count("GET */members/*") == 1


async def test_being_let_into_a_private_channel_is_joining_it(server):
    await server.deny("view_channel")
    assert await server.heard() == []
    await server.deny()
    assert await server.heard() == [Joined(place=server.place())]


async def test_a_server_joined_shortly_before_starting_is_greeted_in_one_channel(server):
    await server.stop()
    server.backend.remove_guild(server.guild.id)
    new = server.world.create_guild("New")
    general, _ = new.create_text_channel("general"), new.create_text_channel("random")
    await server.start()
    [joined] = await server.heard()
    assert (joined.kind, joined.place.channel.id) == ("joined", str(general.id))


async def test_what_was_said_in_the_last_hour_away_arrives_on_return(server):
    await server.ada.send_dm("Before")
    server.listener.known = [(await server.heard())[0].place, server.place(thread="404")]
    await server.stop()
    with server.world.earlier(minutes=61):
        await server.ada.send(server.lab, "Too old")
    with server.world.earlier(minutes=59):
        for number in range(110):
            await server.ada.send(server.lab, str(number))
    server.world.post_in_forum(server.forum, server.ada, "New post", "@skeptic?")
    await server.ada.send_dm("Away")
    await server.start()
    texts = [said.text for said in await server.heard()]
    assert texts == [*map(str, range(110)), "New post\n\n@skeptic?", "Before", "Away"]
