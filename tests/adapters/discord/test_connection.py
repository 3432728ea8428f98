from urllib.parse import parse_qs, urlsplit

import pytest

from labmates.adapters.discord import checks, connection
from labmates.adapters.setup.checks import discord_app
from labmates.bot.views import Message
from labmates.errors import LabmatesError
from tests.adapters.discord.conftest import Server
from tests.fakes.discord import TOKEN, FakeDiscord, redirected
from tests.waiting import until


@pytest.mark.parametrize("resumable", [True, False])
async def test_nothing_said_while_the_socket_was_down_is_lost(server, resumable):
    await server.heard()
    server.fake.gateway.drop(resumable=resumable)
    await server.ada.send(server.lab, "@skeptic still there?")
    await until(lambda: server.listener.events and server.discord.alive)
    assert [said.text for said in await server.heard()] == ["@skeptic still there?"]
    assert server.fake.gateway.sessions == (1 if resumable else 2)


async def test_a_silently_dead_socket_is_replaced():
    async with FakeDiscord(heartbeat_seconds=0.3) as fake:
        server = Server(fake)
        await server.start()
        await server.heard()
        fake.gateway.fall_silent()
        await server.ada.send(server.lab, "@skeptic still there?")
        await until(lambda: server.listener.events)
        assert fake.gateway.resumptions
        await server.stop()


async def test_a_message_that_could_not_be_handed_over_is_read_again(server, monkeypatch):
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0)
    await server.heard()
    server.listener.known = [server.place(server.ada.user.dm_channel)]
    server.fake.fail("GET /channels/*", 503, times=2)
    await server.ada.send_dm("@skeptic still there?")
    assert (await until(lambda: server.listener.events))[0].text == "@skeptic still there?"


async def test_when_stopping_it_hears_nothing_more_but_still_posts(server):
    await server.discord.stop_listening()
    await server.ada.send(server.lab, "@skeptic one more?")
    assert await server.chat.send(server.place(), Message(text="The last reply"), "key")
    assert (await server.heard(), server.discord.alive) == ([], False)


async def test_a_token_reset_while_running_is_logged_with_its_fix(server, caplog):
    assert server.discord.alive
    await server.fake.gateway.close(4004)
    await until(lambda: checks.BAD_TOKEN in caplog.messages)
    assert not server.discord.alive


@pytest.mark.parametrize(
    ("fault", "value", "fix"),
    [("token", "another", "Reset Token"), ("reads_messages", False, "switch on Message Content")],
)
async def test_starting_and_checking_name_the_same_fix(fake, fault, value, fix):
    setattr(fake, fault, value)
    with pytest.raises(LabmatesError, match=fix):
        await Server(fake).start()
    with pytest.raises(LabmatesError, match=fix):
        await discord_app(TOKEN)


@pytest.mark.parametrize("token", ["", "two\nlines", "“quoted”"])
async def test_a_mangled_token_is_a_bad_token(fake, token):
    with pytest.raises(LabmatesError, match="Reset Token"):
        await checks.check_token(token)


async def test_discord_out_of_reach_is_one_line():
    async with FakeDiscord() as fake:
        pass
    with redirected(fake.url), pytest.raises(LabmatesError, match="did not answer"):
        await checks.check_token(TOKEN)


async def test_a_good_token_gives_the_app_and_its_invite_link(fake):
    fake.world.create_guild("Lab")
    app = await checks.check_token(f" {TOKEN}\n")
    query = parse_qs(urlsplit(checks.invite_link(app.id)).query)
    assert (app.reads_messages, app.servers) == (True, ("Lab",))
    assert query == {
        "client_id": [str(fake.world.backend.application_id)],
        "scope": ["bot applications.commands"],
        "permissions": ["310043053120"],
    }
