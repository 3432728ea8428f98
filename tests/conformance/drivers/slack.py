import html
import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from labmates.adapters.slack import emoji
from labmates.adapters.slack.connection import Slack
from labmates.adapters.slack.inbox import Inbox
from labmates.personas.profile import starters
from tests.conformance.lab import MANAGER, Seen, Sent
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN, FakeSlack
from tests.fakes.slack.people import controls, inputs
from tests.fakes.slack.rules import texts
from tests.waiting import until

_CODE = re.compile(r"```\n(.*?)\n```|(?<!\xad)`([^`\n]+)`", re.DOTALL)
_MARKED = re.compile(r"(?<![^\W_]|\xad)([*_~])(\S(?:.*?\S)??)\1(?![^\W_])")
_LINK = re.compile(r"<(?:[^<>|]*\|)?([^<>]*)>")


class Driver:
    public = True

    async def __aenter__(self):
        self.fake = await FakeSlack().__aenter__()
        self.fake.state.trigger_seconds = 60  # A busy test machine is no fault of the bot's.
        self.environment = self.fake.environment
        self._people, self._channels = {}, {}
        self._read = self._modals_read = 0
        return self

    async def __aexit__(self, *error):
        await self.fake.__aexit__(*error)

    @asynccontextmanager
    async def connected(self, bot):
        self._bot, self._slack = bot, Slack(BOT_TOKEN, APP_TOKEN, self.fake.api_url)
        self._slack.chat.settle_seconds = 0.05
        await bot.attach(self._slack.chat)
        real, self.catch_ups = Inbox.catch_up, 0

        async def counted(*arguments, **options):
            newest = await real(*arguments, **options)
            self.catch_ups += 1
            return newest

        with patch.object(Inbox, "catch_up", counted):
            async with self._slack.connected(bot):
                await until(lambda: self.catch_ups)
                yield

    def person(self, name):
        if name not in self._people:
            self._people[name] = self.fake.person(name, is_admin=name == MANAGER)
        return self._people[name]

    def channel(self, name, by=MANAGER):
        if name == "direct":
            return self.fake.state.direct(self.person(by).id)
        if name not in self._channels:
            self._channels[name] = self.fake.channel(name)
        return self._channels[name]

    async def say(self, text, *, by, channel, thread, files, reply_to=None):
        where, person = self.channel(channel, by), self.person(by)
        if reply_to and "Reply" in getattr(reply_to, "buttons", ()):  # Slack has no other way.
            await self.press(reply_to, "Reply", by=by)
            await until(lambda: len(self.fake.state.modals) > self._modals_read)
            self._modals_read += 1
            person.submit(self.fake.state.modals[-1], text=text)
            await self._received()
            return Sent(reply_to.thread)
        self._meet_those_in(text)
        shared = [self.fake.state.new_file(*file) for file in files.items()]
        message = person.say(where, text, thread, **({"files": shared} if shared else {}))
        await self._received()
        thread = None if channel == "direct" else thread or message["ts"]
        return Sent(thread, {**message, "channel": where.id})

    async def command(self, line, *, by, channel, thread, files):
        if thread or files:  # A slash command works in no thread, and takes no files.
            await self.say(f"@labmates {line}", by=by, channel=channel, thread=thread, files=files)
        else:
            self._meet_those_in(line)
            self.person(by).command(self.channel(channel, by), line.removeprefix("/"))
            await self._received()

    async def press(self, seen, label, *, by):
        self.person(by).press(self._channel_of(seen), seen.buttons[label], label)
        await self._received()

    async def submit(self, seen, values, *, by):
        for block in inputs(seen.native).values():
            if block["element"]["type"] == "multi_users_select" and block["block_id"] in values:
                ids = map(self._account, values[block["block_id"]].split())
                values = values | {block["block_id"]: " ".join(ids)}
        self.person(by).submit(seen.native, **values)
        await self._received()

    async def edit(self, sent, text):
        self.person(MANAGER).edit(self._channel_of(sent), sent.native, text)
        await self._received()

    async def delete(self, sent):
        self.person(MANAGER).delete(self._channel_of(sent), sent.native)
        await self._received()

    async def react(self, message, character, *, by, added):
        name = emoji.name_of(character)
        self.person(by).react(self._channel_of(message), message.native, name, added)
        await self._received()

    async def reactions(self, message):
        await self._slack._marks.drain()
        shown = self._channel_of(message).messages[message.native["ts"]]
        return {emoji.character(reaction["name"]) for reaction in shown.get("reactions", ())}

    async def exists(self, seen):
        shown = self._channel_of(seen).messages.get(seen.native["ts"])
        return shown is not None and shown.get("subtype") != "tombstone"

    async def news(self):
        await self._slack._marks.drain()
        await self._received()
        state, news, latest, private_files = self.fake.state, [], {}, {}
        for message in state.shown[self._read :]:
            if message.get("deleted"):
                continue
            where = message["channel"], message.get("thread_ts")
            files = {file["name"]: state.contents[file["id"]] for file in message.get("files", ())}
            if files:
                (latest[where].files if where in latest else private_files).update(files)
            elif "to" in message:
                news.append(self._seen(message))
                news[-1].files, private_files = private_files, {}
            elif first := latest.get(_key(message)):
                part = self._seen(message)
                first.text, first.buttons = f"{first.text}\n{part.text}", part.buttons
            else:
                news.append(self._seen(message))
                latest[where] = latest[_key(message)] = news[-1]
        news += map(self._form, state.modals[self._modals_read :])
        self._read, self._modals_read = len(state.shown), len(state.modals)
        return news

    def _seen(self, message):
        parts = [text["text"] for text in texts(message.get("blocks", ()))] or [message["text"]]
        issues = {place.thread for place in self._bot.places("slack")}
        return Seen(
            "\n".join(map(_plain, parts)),
            persona=None if "to" in message else message.get("username"),
            buttons=dict.fromkeys(controls(message), message),
            private="to" in message or message["channel"].startswith("D"),
            thread=message.get("thread_ts") or (message["ts"] if message["ts"] in issues else None),
            native=message,
        )

    def _form(self, modal):
        fields = {}
        for block in inputs(modal).values():
            element = block["element"]
            fields[block["block_id"]] = (
                element.get("initial_value")
                or element.get("initial_option", {}).get("value")
                or " ".join(element.get("initial_users", ()))
            )
        return Seen(modal["title"]["text"], form=fields, private=True, native=modal)

    def _account(self, word):
        return word if word in self.fake.state.users else self.person(word.lstrip("@")).id

    def _meet_those_in(self, text):
        for name in re.findall(r"(?<!\w)@([A-Z][a-z]+)\b", text):
            if name.lower() not in {*starters(), "panel", "labmates"}:
                self.person(name)

    def _channel_of(self, message):
        return self.fake.state.channels[message.native["channel"]]

    async def _received(self):
        await until(lambda: not self.fake.unacknowledged)


def _key(message):
    """What the parts of a long message share."""
    return message["blocks"][0].get("block_id", message["ts"]).partition(":")[0]


def _plain(mrkdwn):
    pieces = [piece or "" for piece in _CODE.split(mrkdwn)]
    for _ in "*_~":
        pieces[::3] = (_MARKED.sub(r"\2", prose) for prose in pieces[::3])
    pieces[::3] = (re.sub(r"^> ", "", prose, flags=re.MULTILINE) for prose in pieces[::3])
    return html.unescape(_LINK.sub(r"\1", "".join(pieces))).replace("\xad", "")
