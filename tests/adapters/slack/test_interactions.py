import pytest

from labmates.bot.events import Place
from labmates.bot.views import Button, Choice, Form, Input, Message
from tests.waiting import until

pytestmark = pytest.mark.usefixtures("chat")
BUTTONS = Message(
    text="Answer",
    buttons=(Button(label="Why?", command="/why", style="primary"),),
    more=(Button(label="Branch", command="/branch"),),
)
FORM = Form(
    title="Settings",
    command="/settings",
    one_line="/settings NAME VALUE",
    inputs=(
        Input(name="zone", label="Time zone", value="UTC", hint="Such as Europe/Oslo"),
        Input(name="note", label="Note", kind="paragraph", required=False),
        Input(name="managers", label="Managers", kind="people", value="U1 U2"),
        Input(name="on", label="On", kind="choice", choices=(Choice(value="y", label="Yes"),)),
    ),
)


@pytest.mark.parametrize(
    ("typed", "line"), [("", "/help"), ("map", "/map"), ("/new a<b", "/new a<b")]
)
async def test_the_slash_command_is_a_command_line(heard, ana, general, place, typed, line):
    ana.command(general, typed)
    invoked = await heard.next()
    assert (invoked.text, invoked.place, invoked.sender.name) == (line, place, "Ana")


async def test_a_command_says_when_the_bot_is_not_in_the_channel(fake, heard, ana, general):
    ana.command(general, "help")
    await heard.next()
    ana.remove_bot(general)
    await until(lambda: not fake.unacknowledged)
    ana.command(general, "map")
    await until(lambda: fake.state.ephemerals)
    assert "/invite @labmates" in fake.state.ephemerals[0]["text"]


@pytest.mark.parametrize(("label", "line"), [("Why?", "/why"), ("Branch", "/branch")])
async def test_a_button_runs_its_command_on_its_post(chat, heard, ana, general, place, label, line):
    thread, _ = await chat.open_thread(place.channel, "", Message(text="Issue"), "a", None)
    (post,) = await chat.send(Place(channel=place.channel, thread=thread), BUTTONS, "b")
    ana.press(general, general.messages[post], label)
    invoked = await heard.next()
    assert (invoked.text, invoked.on, invoked.place.thread) == (line, post, thread)


async def test_a_click_is_marked_on_its_post(chat, heard, ana, general, place):
    (post,) = await chat.send(place, BUTTONS, "key")
    ana.press(general, general.messages[post], "Why?")
    with chat.working((await heard.next()).place, None):
        await until(lambda: general.messages[post].get("reactions"))
    await until(lambda: not general.messages[post]["reactions"])


async def test_a_slash_command_is_marked_by_a_passing_line(fake, chat, heard, ana, general):
    ana.command(general, "quick what is power?")
    with chat.working((await heard.next()).place, None):
        (line,) = await until(lambda: fake.state.ephemerals)
        assert (line["text"], line["to"]) == ("👀 Working on it…", ana.id)
    await until(lambda: line.get("deleted"))


async def test_a_shortcut_is_confirmed_and_then_runs(fake, heard, ana, general):
    message = ana.say(general, "A claim")
    await heard.next()
    ana.use_shortcut(general, message, "why")
    await until(lambda: fake.state.modals)
    ana.submit(fake.state.modals[0])
    invoked = await heard.next()
    assert (invoked.text, invoked.on, invoked.values) == ("/why", message["ts"], None)


async def test_a_form_comes_back_with_its_values(fake, chat, heard, ana, general, place):
    ana.command(general, "settings")
    assert await chat.show_form(await heard.next(), FORM)
    ana.submit(fake.state.modals[0], on="y")
    invoked = await heard.next()
    assert (invoked.text, invoked.place) == ("/settings", place)
    assert invoked.values == {"zone": "UTC", "note": "", "managers": "U1 U2", "on": "y"}
    await until(lambda: not fake.unacknowledged)


async def test_a_form_takes_a_fresh_click(fake, chat, heard, ana, general):
    ana.say(general, "@labmates /settings")
    assert not await chat.show_form(await heard.next(), FORM)
    ana.command(general, "settings")
    invoked = await heard.next()
    fake.state.triggers[invoked.id]["until"] = 0
    assert not await chat.show_form(invoked, FORM)


async def test_home_lists_only_the_viewers_projects(fake, heard, ana, general, place):
    secret = fake.channel("secret", "group")
    general.members.add(ana.id)
    heard.known_places = [place, Place(channel=place.channel.model_copy(update={"id": secret.id}))]
    ana.open_home()
    await until(lambda: fake.state.homes)
    shown = str(fake.state.homes[ana.id])
    assert all(text in shown for text in (f"<#{general.id}>", "/invite", "/labmates why"))
    assert secret.id not in shown
