import pytest

from labmates.adapters.discord import interactions
from labmates.bot.chat import RefusedError
from labmates.bot.views import Button, Choice, File, Form, Input, Message
from tests.adapters.discord.conftest import SKEPTIC
from tests.waiting import until

LONGEST = "/why " + "x" * 75
POST = Message(
    text="Too few.",
    speaker=SKEPTIC,
    buttons=(Button(label="Why?", command=LONGEST),) + (Button(label="Reply", command="/r"),) * 19,
    more=(Button(label="Branch", command="/branch"),),
)
FORM = Form(
    title="Settings",
    command=LONGEST,
    one_line="/settings note TEXT",
    inputs=(
        Input(name="zone", label="Time zone", value="UTC", hint="Such as Europe/Oslo"),
        Input(name="note", label="Note", kind="paragraph", required=False),
        Input(
            name="on", label="Follow-ups", kind="choice", choices=(Choice(value="y", label="Yes"),)
        ),
        Input(name="managers", label="Managers", kind="people", value="123", required=False),
    ),
)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(interactions, "DEFER_SECONDS", 0)


async def test_a_slash_command_becomes_a_command_line_and_is_answered_privately(server):
    role = server.guild.create_role("skeptic")
    result = await server.ada.slash(
        server.lab, "whatif", text=f"{role.mention} {server.ada.mention}"
    )
    [invoked] = await server.heard()
    assert (invoked.text, invoked.people) == ("/whatif @skeptic Ada", (invoked.sender,))
    assert await server.chat.tell(invoked, Message(text="word " * 500, speaker=SKEPTIC))
    shown = [result.response, *result.followups]
    assert [(m.ephemeral, m.content[:11]) for m in shown] == [(True, "**Skeptic**")] * 2


async def test_commands_take_files_and_work_in_direct_messages(server):
    await server.ada.user.slash("library", text="add", file=("paper.pdf", b"%PDF"))
    [invoked] = await server.heard()
    assert (invoked.text, invoked.place.channel.direct) == ("/library add", True)
    assert await server.chat.download(invoked.attachments[0]) == b"%PDF"


async def test_a_shortcut_on_a_threads_first_message_belongs_to_the_thread(server):
    place = await server.thread()
    await server.ada.context_menu(server.lab, "What if…", server.last(server.place()))
    [invoked] = await server.heard()
    assert (invoked.text, invoked.on, invoked.place) == ("/whatif", place.thread, place)


async def test_buttons_and_menus_work_after_a_restart(server):
    place = await server.thread()
    [post] = await server.chat.send(place, POST, "key")
    await server.stop()
    await server.start()
    await server.heard()
    await server.ada.click(server.last(place), label="Why?")
    await server.ada.select(server.last(place), ["/branch"])
    assert [(e.text, e.on) for e in await server.heard()] == [(LONGEST, post), ("/branch", post)]


async def test_a_form_comes_back_with_its_values_and_its_message_after_a_restart(server):
    question = await server.ada.send(server.lab, "Twelve?")
    await server.heard()
    shown = await server.ada.context_menu(server.lab, "What if…", question)
    assert await server.chat.show_form((await server.heard())[0], FORM)
    await server.stop()
    await server.start()
    await server.heard()
    await server.ada.submit_modal(shown, {"zone": "CET", "on": ["y"], "managers": [server.ada]})
    [sent] = await server.heard()
    assert (sent.text, sent.on, sent.people) == (LONGEST, str(question.id), (sent.sender,))
    assert sent.values == {"zone": "CET", "note": "", "on": "y", "managers": str(server.ada.id)}
    assert not await server.chat.show_form(sent, FORM)


async def test_a_typed_message_can_get_neither_a_form_nor_a_private_answer(server):
    await server.ada.send(server.lab, "@labmates /settings")
    [said] = await server.heard()
    assert not await server.chat.show_form(said, FORM)
    assert not await server.chat.tell(said, Message(text="Private"))


@pytest.mark.usefixtures("impatient")
async def test_a_slow_answer_replaces_thinking(server):
    result = await server.ada.slash(server.lab, "help")
    [invoked] = await server.heard()
    await until(lambda: result.deferred)
    assert not await server.chat.show_form(invoked, FORM)
    answer = Message(text="Here", files=(File(name="map.png", content=b"png"),), more=POST.more)
    await server.chat.tell(invoked, answer)
    await server.stop()
    assert (result.response.content, result.response.ephemeral) == ("Here", True)
    assert result.response.attachments[0].filename == "map.png"


@pytest.mark.parametrize("seconds", [0, 2])
async def test_a_command_answered_in_public_leaves_nothing_thinking(server, monkeypatch, seconds):
    monkeypatch.setattr(interactions, "DEFER_SECONDS", seconds)
    result = await server.ada.slash(server.lab, "help")
    [invoked] = await server.heard()
    server.chat.finished(invoked)
    await until(lambda: result.acknowledged and result.response is None)
    assert await server.chat.tell(invoked, Message(text="Afterwards"))
    assert [message.content for message in result.followups] == ["Afterwards"]


async def test_a_click_answered_in_public_is_acknowledged_without_a_message(server):
    await server.chat.send(server.place(), POST, "key")
    result = await server.ada.click(server.last(server.place()), label="Why?")
    server.chat.finished((await server.heard())[0])
    await until(lambda: result.acknowledged)
    assert len(server.messages(server.place())) == 1


async def test_an_interaction_delivered_twice_is_handed_over_once(server):
    server.fake.gateway.twice = True
    await server.ada.slash(server.lab, "help")
    assert len(await server.heard()) == 1


async def test_a_private_file_that_is_too_large_is_refused_in_words(server):
    await server.ada.slash(server.lab, "help")
    export = Message(text="Export", files=(File(name="all.json", content=bytes(11 * 2**20)),))
    with pytest.raises(RefusedError, match="larger than Discord takes"):
        await server.chat.tell((await server.heard())[0], export)


async def test_an_expired_interaction_cannot_be_told(server):
    with server.world.earlier(seconds=4):
        await server.ada.slash(server.lab, "help")
    assert not await server.chat.tell((await server.heard())[0], Message(text="Late"))
