import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from unittest.mock import patch

import discord
from simcord.builders import ChannelHandle
from simcord.components import walk_components
from simcord.enums import ChannelType, ComponentType
from simcord.results import ResponseMessage

from labmates.adapters.discord import interactions, rendering
from labmates.adapters.discord.connection import Discord
from labmates.adapters.markdown import ZERO_WIDTH
from labmates.adapters.terminal.screens import plain_text
from labmates.bot.routing import EVERYONE
from labmates.personas.profile import starters
from tests.conformance.lab import MANAGER, Seen, Sent
from tests.fakes.discord import TOKEN, FakeDiscord
from tests.waiting import until

OFFER = re.compile(r"For (.+):")


class Driver:
    """People in a Discord server. The channel named "forum" is one."""

    public = True

    def __init__(self):
        self.environment = {"DISCORD_TOKEN": TOKEN}
        self.takes_offers = True
        """Whether people press the "Show me" that stands for a private answer."""
        self._people = {}
        self._interactions = []
        self._forms = []
        self._reported = set()
        self._origins = {}

    async def __aenter__(self):
        self._stack = AsyncExitStack()
        self.fake = await self._stack.enter_async_context(FakeDiscord())
        self.world, self.backend = self.fake.world, self.fake.world.backend
        self.guild = self.world.add_server("Lab")
        self._stack.enter_context(patch.object(rendering, "parts", self._noting(rendering.parts)))
        # The three seconds are the adapter's own tests' concern. Here they would time the machine.
        self._stack.enter_context(patch.object(interactions, "DEFER_SECONDS", 60))
        self.world._register_dispatch_observer(self._on_interaction)
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    @asynccontextmanager
    async def connected(self, bot):
        self._bot, self.discord = bot, Discord(TOKEN, bot.services.settings.spaces)
        self.discord.chat.settle_seconds = 0.05
        async with self.discord.connected(bot):
            await bot.attach(self.discord.chat)
            await self.fake.handed_over()
            yield

    def person(self, name):
        if name not in self._people:
            rights = discord.Permissions(manage_guild=True)
            roles = [self.guild.create_role("PI", permissions=rights)] if name == MANAGER else []
            self._people[name] = self.guild.add_member(self.world.create_user(name), roles=roles)
        return self._people[name]

    def room(self, channel, thread=None, by=MANAGER):
        if channel == "direct":
            return self.person(by).user.dm_channel
        if channel not in self.guild.channels:
            create = "create_forum_channel" if channel == "forum" else "create_text_channel"
            getattr(self.guild, create)(channel)
        parent = self.guild.channels[channel]
        if thread and thread not in self.backend.channels:
            self.backend.create_thread(parent.id, "Thread", self.person(by).id, message_id=thread)
        return ChannelHandle(self.world, self.guild, self.backend.get_channel(thread or parent.id))

    async def say(self, text, *, by, channel, thread, files, reply_to=None):
        room, author = self.room(channel, thread, by), self.person(by)
        text, files = self._with_mentions(text), list(files.items())
        if channel == "forum" and not thread:
            message = self.world.post_in_forum(room, author, "A question", text, files)
        else:
            message = self.backend.prepare_message(
                room.id,
                author.id,
                text[:2_000],
                attachments=self.backend.store_attachments(room.id, files),
                reference={"message_id": reply_to.native.id} if reply_to else None,
            )
            # Discord's own limit would keep a story from reaching ours.
            message = self.backend.commit_message(replace(message, content=text))
        await self.fake.handed_over()
        return Sent(None if channel == "direct" else thread or message.id, message)

    async def command(self, line, *, by, channel, thread, files):
        name, text = re.fullmatch(r"/(\S*)\s*(.*)", line, re.DOTALL).groups()
        options = {"text": self._with_mentions(text)} if text else {}
        if files:
            options["file"] = next(iter(files.items()))
        listed = self.backend.find_command(name, None)
        fits = listed and options.keys() <= {option["name"] for option in listed["options"]}
        if not fits or len(files) > 1 or "\n" in text or len(text) > 6_000:
            await self.say(f"@labmates {line}", by=by, channel=channel, thread=thread, files=files)
        elif channel == "direct":
            await self._did(self.person(by).user.slash(name, **options))
        else:
            await self._did(self.person(by).slash(self.room(channel, thread), name, **options))

    async def press(self, seen, label, *, by):
        message, custom_id, value = seen.buttons[label]
        actor, shown = self._actor(by, message), ResponseMessage(self.world, message)
        await self._did(
            actor.select(shown, [value]) if value else actor.click(shown, custom_id=custom_id)
        )

    async def submit(self, seen, values, *, by):
        filled = {}
        for control in _controls(seen.native):
            name = control["custom_id"]
            filled[name] = value = (seen.form | values)[name]
            if control["type"] == ComponentType.USER_SELECT:
                ids = {str(person.id): person for person in self._people.values()}
                filled[name] = [ids.get(w) or self.person(w.lstrip("@")) for w in value.split()]
            elif control["type"] == ComponentType.STRING_SELECT:
                filled[name] = [value] if value else []
        actor = self._actor(by, seen.native._interaction)
        await self._did(actor.submit_modal(seen.native, filled))

    async def edit(self, sent, text):
        changes = {"content": self._with_mentions(text)}
        self.backend.edit_message(sent.native.channel_id, sent.native.id, changes)
        await self.fake.handed_over()

    async def delete(self, sent):
        self.backend.delete_message(sent.native.channel_id, sent.native.id)
        await self.fake.handed_over()

    async def react(self, message, emoji, *, by, added):
        stored = message.native
        self.backend.set_reaction(stored.channel_id, stored.id, emoji, self.person(by).id, added)
        await self.fake.handed_over()

    async def reactions(self, message):
        await self.discord.chat.marks.drain()
        return {reaction.emoji for reaction in message.native.reactions}

    async def exists(self, seen):
        return seen.native.id in self.backend.messages.get(seen.native.channel_id, ())

    async def news(self):
        await self._quiet()
        news = []
        for message in self._unreported():
            seen = self._seen(message)
            if self._origins.get(message.content, (None, 0))[1] and news:
                seen = _joined(news.pop(), seen)
            news.append(seen)
        forms, self._forms = self._forms, []
        news += [_form(result) for result in forms if result.modal]
        offers = [seen for seen in news if self.takes_offers and _is_offer(seen)]
        for offer in offers:
            [label], name = offer.buttons, OFFER.fullmatch(offer.text)[1]
            await self.press(offer, label, by=name)
        return [s for s in news if s not in offers] + (await self.news() if offers else [])

    async def _did(self, action):
        self._forms.append(await action)
        await self.fake.handed_over()

    async def _quiet(self):
        """Every interaction must end up acknowledged, and none left "thinking…"."""
        await self.fake.handed_over()
        await self._bot.services.jobs.settled(background=True)
        await self.discord.chat.marks.drain()
        await until(lambda: all(i.responded and not i.loading for i in self._interactions))

    def _on_interaction(self, interaction):
        interaction.initial_response_deadline = None
        self._interactions.append(interaction)

    def _noting(self, render):
        """Discord does not tell which messages are parts of one, or which bold line is a name."""

        def parts(message, key):
            rendered = render(message, key)
            for index, part in enumerate(rendered):
                self._origins[part.content] = self._origins[part.signed] = (message, index)
            return rendered

        return parts

    def _unreported(self):
        stored = (m for channel in self.backend.messages.values() for m in channel.values())
        ours = (m for m in stored if self.backend.users[m.author_id].name == "labmates")
        new = [m for m in ours if m.id not in self._reported and not m.system_metadata]
        self._reported.update(message.id for message in new)
        return sorted(new, key=lambda message: message.id)

    def _seen(self, message):
        text, persona = message.content, message.author_name
        origin, _ = self._origins.get(text, (None, 0))
        if not persona and origin and origin.speaker and origin.kind != "preview":
            heading, _, text = text.partition("\n")
            persona = plain_text(heading)
        in_thread = self.backend.get_channel(message.channel_id).is_thread
        opened = message.id if message.id in self.backend.channels else None
        return Seen(
            plain_text(re.sub(r"(?m)^-# ", "", text)).replace(ZERO_WIDTH, ""),
            persona=persona,
            buttons=dict(_buttons(message)),
            files={a["filename"]: self.backend.cdn.get(a["url"]) for a in message.attachments},
            private=message.is_ephemeral or self._is_direct(message),
            thread=message.channel_id if in_thread else opened,
            native=message,
        )

    def _is_direct(self, item):
        return self.backend.get_channel(item.channel_id).type == ChannelType.DM

    def _actor(self, name, item):
        return self.person(name).user if self._is_direct(item) else self.person(name)

    def _with_mentions(self, text):
        for name in re.findall(r"(?<!\w)@([A-Z][a-z]+)\b", text):
            if name.lower() not in {*starters(), *EVERYONE}:
                self.person(name)
        ids = {name: person.id for name, person in self._people.items()}
        ids["labmates"] = self.backend.bot_user.id
        return re.sub(r"@(\w+)", lambda at: f"<@{ids[at[1]]}>" if at[1] in ids else at[0], text)


def _buttons(message):
    for control in walk_components(message.components):
        if control["type"] == ComponentType.BUTTON:
            yield control["label"], (message, control["custom_id"], None)
        for option in control.get("options", ()):
            yield option["label"], (message, control["custom_id"], option["value"])


def _is_offer(seen):
    ids = [custom_id for _, custom_id, _ in seen.buttons.values()]
    return not seen.private and len(ids) == 1 and ":/show " in ids[0]


def _joined(first, rest):
    text = "\n\n".join(filter(None, [first.text, rest.text]))
    return replace(first, text=text, buttons=rest.buttons, files=first.files | rest.files)


def _controls(result):
    return [label["component"] for label in result.modal["components"]]


def _form(result):
    fields = {}
    for control in _controls(result):
        chosen = [option["value"] for option in control.get("options", ()) if option["default"]]
        chosen += [str(person["id"]) for person in control.get("default_values", ())]
        fields[control["custom_id"]] = control.get("value") or " ".join(chosen)
    return Seen(result.modal["title"], form=fields, private=True, native=result)
