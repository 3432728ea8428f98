from datetime import UTC, datetime

import pytest

from labmates.bot.chat import RefusedError, UncertainError
from labmates.bot.views import Button, File, Message, Speaker
from tests.fakes.slack.people import controls
from tests.fakes.slack.rules import texts
from tests.waiting import until

SKEPTIC = Speaker(handle="skeptic", name="Skeptic", emoji="face_with_monocle", colour="#aa0000")
MAP = File(name="map.png", content=b"PNG", alt="A map")
LONG = Message(text="\n\n".join(["word " * 500] * 3), speaker=SKEPTIC, files=(MAP,))


@pytest.fixture
async def asker(chat, heard, ana, general):
    ana.say(general, "Question")
    return await heard.next()


@pytest.fixture
def thread(asker):
    return asker.place.model_copy(update={"thread": asker.id})


async def test_a_persona_posts_under_its_own_name(chat, general, thread):
    message = Message(
        text="Too **few** [1].",
        speaker=SKEPTIC,
        label="⚔️ Rebut · to Ana",
        footnotes=("[1] Cohen 1992, p. 4",),
        buttons=(Button(label="Why?", command="/why"),),
        more=(Button(label="Branch", command="/branch"),),
    )
    ids = await chat.send(thread, message, "key")
    (post,) = general.replies(thread.thread)
    assert (ids, post["username"]) == ([post["ts"]], "Skeptic")
    assert post["icons"] == {"emoji": ":face_with_monocle:"}
    assert post["text"] == "⚔️ Rebut · to Ana\nToo *few* [1].\n[1] Cohen 1992, p. 4"
    assert "\n".join(text["text"] for text in texts(post["blocks"])) == post["text"]
    assert list(controls(post)) == ["Why?", "Branch"]


async def test_nothing_pings(fake, chat, thread):
    text = "<!here> @channel <@U1> &lt;!everyone&gt; [x](!here) `<!here>`\n```\n<!subteam^S1>\n```"
    await chat.send(thread, Message(text=text, label=text, footnotes=(text,)), "key")
    assert fake.violations == []


async def test_the_longest_message_fits_slacks_limits(chat, general, thread):
    buttons = tuple(Button(label=f"{n}", command="/why") for n in range(20))
    notes = ("note " * 60,) * 100
    await chat.send(thread, Message(text="a&b " * 10_000, footnotes=notes, buttons=buttons), "key")
    posts = general.replies(thread.thread)
    assert sum(post["text"].count("a&amp;b") for post in posts) == 10_000
    assert max(len(post["text"]) for post in posts) <= 4_000
    assert [len(controls(post)) for post in posts] == [0] * (len(posts) - 1) + [20]


async def test_a_rate_limit_is_waited_out(fake, chat, general, thread):
    fake.fail("chat.postMessage", 429)
    await chat.send(thread, Message(text="Once"), "key")
    assert len(general.replies(thread.thread)) == 1


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("outcome", ["drop", 503, "fatal_error"])
@pytest.mark.parametrize("method", ["chat.postMessage", "files.completeUploadExternal"])
async def test_an_uncertain_post_is_resumed_without_doubles(
    fake, chat, general, thread, method, outcome, after
):
    fake.fail(method, outcome, after)
    with pytest.raises(UncertainError):
        await chat.send(thread, LONG, "key")
    ids = await chat.resume(thread, LONG, "key", datetime.now(UTC))
    *parts, upload = general.replies(thread.thread)
    assert [part["ts"] for part in parts] == ids
    assert len(ids) == 3
    assert fake.state.contents[upload["files"][0]["id"]] == b"PNG"


async def test_a_thread_is_opened_once(fake, chat, general, place):
    opening = (place.channel, "Title", Message(text="Branch"), "key")
    first = await chat.open_thread(*opening, None)
    assert await chat.open_thread(*opening, datetime.now(UTC)) == first
    assert list(general.messages) == first[1] == [first[0]]


async def test_a_refusal_says_why(fake, chat, general, thread):
    general.messages[thread.thread]["is_locked"] = True
    with pytest.raises(RefusedError, match="thread is locked"):
        await chat.send(thread, LONG, "key")
    general.archived = True
    with pytest.raises(RefusedError, match="channel is archived"):
        await chat.send(thread, LONG, "key")
    fake.state.scopes.remove("chat:write")
    with pytest.raises(RefusedError, match="lacks chat:write"):
        await chat.send(thread, LONG, "key")


async def test_only_our_own_messages_are_deleted(chat, general, thread, asker):
    ids = await chat.send(thread, Message(text="Answer"), "key")
    await chat.delete(thread, [asker.id, *ids])
    assert list(general.messages) == [asker.id]


async def test_a_private_word_is_put_where_slack_shows_it(fake, chat, asker, thread):
    in_thread = asker.model_copy(update={"place": thread})
    assert await chat.tell(in_thread, Message(text="No replies yet"))
    await chat.send(thread, Message(text="Answer"), "key")
    assert await chat.tell(in_thread, Message(text="Now there are"))
    assert [told.get("thread_ts") for told in fake.state.ephemerals] == [None, asker.id]


async def test_a_private_file_goes_by_direct_message(fake, chat, asker, ana, general):
    assert await chat.tell(asker, Message(text="Your map", files=(MAP,)))
    (upload,) = fake.state.direct(ana.id).messages.values()
    assert (upload["files"][0]["name"], upload["files"][0]["alt_txt"]) == ("map.png", "A map")
    assert fake.state.ephemerals[0]["text"] == "Your map\nSent to you in a direct message."
    assert list(general.messages) == [asker.id]


async def test_the_working_mark_comes_and_goes(chat, general, thread, asker):
    def reactions():
        return [reaction["name"] for reaction in general.messages[asker.id].get("reactions", ())]

    with chat.working(thread, asker.id):
        await until(lambda: reactions() == ["eyes"])
    chat.react(thread, asker.id, "⚔️")
    await until(lambda: reactions() == ["crossed_swords"])


async def test_a_stuck_reaction_delays_no_post(fake, chat, general, thread, asker):
    stuck = fake.fail("reactions.add", "hang")
    chat.react(thread, asker.id, "📌")
    await stuck.reached.wait()
    assert await chat.send(thread, Message(text="Answer"), "key")
    stuck.released.set()


async def test_a_free_workspace_is_asked_for_a_group_once(fake, slack, heard, place):
    fake.state.paid = False
    async with slack.connected(heard):
        for handle in ("skeptic", "statistician"):
            slack.chat.offer_handles(place.channel, [SKEPTIC.model_copy(update={"handle": handle})])
    assert len(fake.called("usergroups.create")) == 1


async def test_links_are_permalinks(chat, place):
    base = f"https://lab.slack.com/archives/{place.channel.id}"
    thread = place.model_copy(update={"thread": "1.2"})
    assert (chat.link(place), chat.link(thread)) == (base, f"{base}/p12")
    assert chat.link(thread, "3.4") == f"{base}/p34?thread_ts=1.2&cid={place.channel.id}"
