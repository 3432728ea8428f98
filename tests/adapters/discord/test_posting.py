import asyncio
from datetime import UTC, datetime

import pytest

from labmates.bot.chat import RefusedError, UncertainError
from labmates.bot.views import Button, File, Message
from tests.adapters.discord.conftest import SKEPTIC

REPLY = Button(label="Reply", command="/reply")
POST = Message(
    text="Twelve is too few [1].",
    speaker=SKEPTIC,
    label="⚔️ Rebut · to Ada",
    footnotes=("[1] Cohen 1992, p. 4",),
    buttons=(REPLY,),
    more=(Button(label="Branch", command="/branch"),),
)
LONG = POST.model_copy(update={"text": "\n\n".join(f"{n} " + "word " * 300 for n in range(3))})
SUPPRESS_EMBEDS = 4


async def test_a_persona_posts_in_the_thread_under_its_own_name_and_avatar(server):
    place = await server.thread()
    ids = await server.chat.send(place, POST, "key")
    [post] = server.messages(place)
    [emoji] = server.backend.application_emojis
    assert ids == [str(post.id)]
    assert post.author_name == "Skeptic"
    assert post.author_avatar == f"https://cdn.discordapp.com/emojis/{emoji}.png"
    assert post.content == "-# ⚔️ Rebut · to Ada\nTwelve is too few [1].\n-# [1] Cohen 1992, p. 4"
    assert await server.heard() == []


async def test_one_webhook_and_one_avatar_serve_a_burst_and_a_restart(server):
    threads = [await server.thread() for _ in range(3)]
    await asyncio.gather(*(server.chat.send(place, POST, place.thread) for place in threads))
    await server.stop()
    await server.start()
    await server.chat.send(threads[0], POST, "again")
    assert len(server.backend.webhooks) == len(server.backend.application_emojis) == 1


@pytest.mark.parametrize("speaker", [SKEPTIC, None])
async def test_nothing_pings_or_shows_a_preview(server, speaker):
    role = server.guild.create_role("students", mentionable=True)
    text = f"@everyone @here {server.ada.mention} {role.mention} `{role.mention}` https://a.example"
    await server.chat.send(server.place(), Message(text=text, speaker=speaker), "key")
    [post] = server.messages(server.place())
    assert (post.ping_user_ids, post.ping_role_ids, post.mention_everyone) == ([], [], False)
    assert post.flags & SUPPRESS_EMBEDS


async def test_long_posts_sent_together_do_not_interleave(server):
    place = await server.thread()
    ids = await asyncio.gather(*(server.chat.send(place, LONG, key) for key in "ab"))
    posted = server.messages(place)
    assert [str(message.id) for message in posted] == ids[0] + ids[1]
    assert [bool(message.components) for message in posted] == [False, False, True] * 2


async def test_files_go_ten_to_a_message_with_their_alt_text(server):
    files = tuple(File(name=f"{n}.png", content=b"png", alt="A map") for n in range(11))
    await server.chat.send(server.place(), Message(text="Maps", files=files), "key")
    first, second = server.messages(server.place())
    assert (len(first.attachments), len(second.attachments)) == (10, 1)
    assert first.attachments[0]["description"] == "A map"


async def test_a_file_over_the_upload_limit_is_refused_in_words(server):
    export = Message(text="Export", files=(File(name="all.json", content=bytes(11 * 2**20)),))
    with pytest.raises(RefusedError, match="larger than Discord takes"):
        await server.chat.send(server.place(), export, "key")


async def test_without_manage_webhooks_the_bot_posts_the_name_in_bold(server):
    await server.deny("manage_webhooks")
    await server.chat.send(server.place(), POST, "key")
    assert server.last(server.place()).content.startswith("**Skeptic**\n-# ⚔️ Rebut")
    assert server.fake.count("* */webhooks") == 0


async def test_a_channel_full_of_webhooks_is_asked_only_once(server):
    for _ in range(15):
        server.backend.create_webhook(server.lab.id, "GitHub", server.ada.id)
    for key in "ab":
        await server.chat.send(server.place(), POST, key)
    assert [m.webhook_id for m in server.messages(server.place())] == [None, None]
    assert server.fake.count("POST */webhooks") == 1


async def test_a_name_that_discord_refuses_is_posted_by_the_bot(server):
    speaker = SKEPTIC.model_copy(update={"name": "Clyde"})
    await server.chat.send(server.place(), Message(text="Hello", speaker=speaker), "key")
    assert server.last(server.place()).content == "**Clyde**\nHello"


async def test_a_refused_avatar_does_not_cost_the_post(server):
    server.fake.fail("POST /applications/*/emojis", 400, code=30008)
    await server.chat.send(server.place(), POST, "key")
    [post] = server.messages(server.place())
    assert (post.author_name, post.author_avatar) == ("Skeptic", None)


async def test_a_webhook_deleted_unnoticed_is_replaced(server):
    await server.chat.send(server.place(), POST, "a")
    server.backend.webhooks.clear()
    server.backend.webhook_tokens.clear()
    await server.chat.send(server.place(), POST, "b")
    assert [m.author_name for m in server.messages(server.place())] == ["Skeptic", "Skeptic"]


async def test_posts_do_not_follow_a_webhook_that_was_moved_to_another_channel(server):
    await server.chat.send(server.place(), POST, "a")
    [webhook] = server.backend.webhooks
    public = server.guild.create_text_channel("public")
    server.backend.edit_webhook(webhook, {"channel_id": public.id})
    await server.heard()
    await server.chat.send(server.place(), POST, "b")
    assert server.messages(server.place(public)) == []


async def test_a_rate_limit_is_waited_out(server):
    server.fake.fail("POST /webhooks/*", 429, times=2)
    await server.chat.send(server.place(), POST, "key")
    assert len(server.messages(server.place())) == 1


@pytest.mark.parametrize("lands", [True, False])
@pytest.mark.parametrize("message", [POST, LONG, Message(text="No buttons", speaker=SKEPTIC)])
async def test_after_a_server_error_each_part_appears_once(server, message, lands):
    place, since = await server.thread(), datetime.now(UTC)
    server.fake.fail("POST /webhooks/*", 502, lands=lands)
    with pytest.raises(UncertainError):
        await server.chat.send(place, message, "key")
    ids = await server.chat.resume(place, message, "key", since)
    assert [str(posted.id) for posted in server.messages(place)] == ids
    assert len(ids) == (3 if message is LONG else 1)


async def test_the_same_words_under_another_key_are_not_taken_for_the_lost_post(server):
    place, since = await server.thread(), datetime.now(UTC)
    await server.chat.send(place, POST, "first")
    await server.chat.resume(place, POST, "second", since)
    assert len(server.messages(place)) == 2


async def test_the_nonce_keeps_a_resent_notice_from_doubling(server):
    server.fake.fail("POST /channels/*/messages", 500, lands=True)
    await server.chat.send(server.place(), Message(text="Saved."), "key")
    assert server.fake.count("POST /channels/*/messages") == 2
    assert len(server.messages(server.place())) == 1


async def test_a_post_reopens_an_archived_thread(server):
    place = await server.thread()
    server.backend.edit_channel(int(place.thread), {}, thread_metadata={"archived": True})
    await server.heard()
    assert await server.chat.thread_on(place.channel, place.thread, "Twelve") == place.thread
    await server.chat.send(place, POST, "key")
    assert len(server.messages(place)) == 1


async def test_a_locked_or_deleted_thread_is_named_as_the_cause(server):
    place = await server.thread()
    server.backend.edit_channel(int(place.thread), {}, thread_metadata={"locked": True})
    with pytest.raises(RefusedError, match="locked"):
        await server.chat.send(place, POST, "key")
    server.backend.delete_channel(int(place.thread))
    await server.heard()
    with pytest.raises(RefusedError, match="deleted"):
        await server.chat.send(place, POST, "key")


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("read_message_history", "Read Message History"),
    ],
)
async def test_a_missing_permission_is_named(server, permission, name):
    await server.deny(permission)
    with pytest.raises(RefusedError, match=f"permission {name} in #lab"):
        await server.thread()


@pytest.mark.parametrize("kind", ["lab", "forum"])
async def test_a_thread_is_opened_once_though_the_first_attempt_was_cut_off(server, kind):
    channel, since = server.place(getattr(server, kind)).channel, datetime.now(UTC)
    title, opening = "Sample\nsize " * 30, Message(text="📌 Sample size", buttons=(REPLY,))
    server.fake.fail("POST /channels/*", 503, lands=True)
    with pytest.raises(UncertainError):
        await server.chat.open_thread(channel, title, opening, "key", None)
    thread, ids = await server.chat.open_thread(channel, title, opening, "key", since)
    assert server.backend.get_guild(server.guild.id).thread_ids == [int(thread)]
    assert ids == [thread]
    assert len(server.backend.get_channel(int(thread)).name) <= 100


async def test_a_message_for_a_forum_itself_starts_a_post(server):
    digest = Message(text="**This week**\nTwo issues moved.")
    [first] = await server.chat.send(server.place(server.forum), digest, "key")
    await server.chat.send(server.place(server.forum, first), POST, "reply")
    assert server.backend.get_channel(int(first)).name == "This week"
    assert server.messages(server.place(server.forum, first))[1].author_name == "Skeptic"


async def test_only_our_own_messages_are_deleted(server):
    place = await server.thread()
    ids = await server.chat.send(place, POST, "a") + await server.chat.send(
        place, Message(text="Hi"), "b"
    )
    hers = await server.ada.send(server.room(place), "Mine")
    await server.chat.delete(place, [*ids, ids[0], str(hers.id)])
    assert [message.content for message in server.messages(place)] == ["Mine"]


async def test_the_working_mark_sits_on_the_question_until_the_answer_is_out(server):
    place = await server.thread()
    [question] = server.messages(server.place())
    with server.chat.working(place, place.thread):
        await server.chat.marks.drain()
        assert [reaction.emoji for reaction in question.reactions] == ["👀"]
    server.chat.react(place, place.thread, "📌")
    await server.chat.marks.drain()
    assert [reaction.emoji for reaction in question.reactions] == ["📌"]


async def test_a_stuck_reaction_does_not_delay_a_post(server):
    place = await server.thread()
    stuck = server.fake.hold("PUT */reactions/*")
    server.chat.react(place, place.thread, "📌")
    await stuck.reached.wait()
    assert await server.chat.send(place, POST, "key")
    stuck.released.set()


async def test_with_no_message_to_mark_the_bot_types(server):
    typing = server.fake.hold("POST */typing", lands=True)
    with server.chat.working(server.place(), None):
        await typing.reached.wait()
        typing.released.set()
    await server.chat.marks.drain()
    assert server.fake.count("POST */typing") == 1


async def test_each_handle_gets_one_role_without_permissions(server):
    server.guild.create_role("Skeptic")
    for _ in range(2):
        server.chat.offer_handles(server.place().channel, [SKEPTIC])
    await server.chat.marks.drain()
    roles = server.backend.get_guild(server.guild.id).roles.values()
    assert [(r.permissions, r.mentionable) for r in roles if r.name == "skeptic"] == [(0, True)]


async def test_links_lead_to_the_message_or_its_thread(server):
    place, base = server.place(thread="7"), f"https://discord.com/channels/{server.guild.id}"
    assert server.chat.link(place, "8") == f"{base}/7/8"
    assert server.chat.link(place, "7") == server.chat.link(place) == f"{base}/7"
