"""What a person can do in the Slack client."""

import re

from tests.fakes.slack.state import BOT, TEAM


class Person:
    def __init__(self, state, name, **account):
        self._state = state
        self.id = state.new_id("U")
        profile = {"profile": {"display_name": name}, "name": name.lower()}
        state.users[self.id] = {"id": self.id, "team_id": TEAM, **profile, **account}

    def typed(self, text):
        """The text as the client sends it, with the `@` of accounts and groups completed."""
        known = {user["name"]: f"<@{user['id']}>" for user in self._state.users.values()}
        known |= {g["handle"]: f"<!subteam^{g['id']}|@{g['handle']}>" for g in self._state.groups}
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return re.sub(r"(?<![\w/])@([\w-]+)", lambda m: known.get(m[1].lower(), m[0]), text)

    def invite_bot(self, channel):
        channel.members |= {self.id, BOT}
        joined = {"user": BOT, "inviter": self.id}
        kind = "member_joined_channel"
        self._state.event(kind, {"type": kind, "channel": channel.id, **joined})
        self._state.add(channel, subtype="channel_join", text=f"<@{BOT}> has joined", **joined)

    def remove_bot(self, channel):
        channel.members.remove(BOT)
        kind = f"{channel.kind}_left"
        self._state.event(kind, {"type": kind, "channel": channel.id})

    def say(self, channel, text, thread=None, **fields):
        channel.members.add(self.id)
        fields = {"subtype": "file_share", **fields} if fields.get("files") else fields
        return self._state.add(channel, thread, user=self.id, text=self.typed(text), **fields)

    def edit(self, channel, message, text):
        self._state.change(channel, {**channel.messages[message["ts"]], "text": self.typed(text)})

    def delete(self, channel, message):
        self._state.remove(channel, message["ts"])

    def react(self, channel, message, name, added=True):
        self._state.react(channel, message["ts"], self.id, name, added)

    def open_home(self):
        kind, direct = "app_home_opened", self._state.direct(self.id)
        self._state.event(
            kind, {"type": kind, "user": self.id, "channel": direct.id, "tab": "home"}
        )

    def command(self, channel, text):
        channel.members.add(self.id)
        (command,) = self._state.manifest["features"]["slash_commands"]
        payload = {"command": command["command"], "text": self.typed(text), "team_id": TEAM}
        payload |= {"channel_id": channel.id, "user_id": self.id, **self._ways_to_answer(channel)}
        self._state.emit("slash_commands", payload)

    def press(self, channel, message, label):
        channel.members.add(self.id)
        ephemeral = "to" in message
        container = {"type": "message", "channel_id": channel.id, "message_ts": message["ts"]}
        container |= {"is_ephemeral": ephemeral}
        container |= {"thread_ts": message["thread_ts"]} if "thread_ts" in message else {}
        shown = {} if ephemeral else {"message": message}
        action = controls(message)[label]
        self._interact("block_actions", channel, container=container, actions=[action], **shown)

    def use_shortcut(self, channel, message, callback_id):
        fields = {"callback_id": callback_id, "message": message, "message_ts": message["ts"]}
        self._interact("message_action", channel, **fields)

    def submit(self, modal, **changes):
        assert set(changes) <= set(inputs(modal)), f"The form has only {list(inputs(modal))}"
        values = {
            name: {block["element"]["action_id"]: _filled(block, changes.get(name))}
            for name, block in inputs(modal).items()
        }
        self._interact("view_submission", None, view={**modal, "state": {"values": values}})

    def _interact(self, kind, channel, **fields):
        payload = {"type": kind, "team": {"id": TEAM}, "user": {"id": self.id}, **fields}
        payload |= {"channel": {"id": channel.id}} if channel else {}
        self._state.emit("interactive", payload | self._ways_to_answer(channel))

    def _ways_to_answer(self, channel):
        trigger = self._state.new_trigger(self.id)
        if channel is None:
            return {"trigger_id": trigger}
        address = f"{self._state.url}respond/{channel.id}/{self.id}/{trigger}"
        return {"trigger_id": trigger, "response_url": address}


def inputs(modal):
    return {block["block_id"]: block for block in modal["blocks"] if block["type"] == "input"}


def controls(message):
    """The action that each of a message's buttons and menu items sends, by its label."""
    found = {}
    for block in message.get("blocks", ()):
        for element in block["elements"] if block["type"] == "actions" else ():
            for option in element.get("options", ()):
                action = {"type": "overflow", "action_id": element["action_id"]}
                found[option["text"]["text"]] = {**action, "selected_option": option}
            if element["type"] == "button":
                found[element["text"]["text"]] = element
    return found


def _filled(block, typed):
    element = block["element"]
    match element["type"]:
        case "static_select":
            picked = next((o for o in element["options"] if o["value"] == typed), None)
            assert picked or not typed, f"{typed} is not on offer"
            key, value = "selected_option", picked or element.get("initial_option")
        case "multi_users_select":
            key = "selected_users"
            value = element.get("initial_users", []) if typed is None else typed.split()
        case _:
            key, value = "value", (element.get("initial_value") if typed is None else typed) or None
    assert value or block["optional"], f"{block['block_id']} is required"
    return {"type": element["type"], key: value}
