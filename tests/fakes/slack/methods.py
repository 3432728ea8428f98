"""The Web API's methods, each named as Slack names it."""

import json
import time

from tests.fakes.slack import rules
from tests.fakes.slack.state import BOT, BOT_ID, TEAM, ApiError

_FAMILIES = {"channel": "channels", "group": "groups", "im": "im", "mpim": "mpim"}


class Methods:
    def __init__(self, state):
        self.state = state
        self.page_size = 200

    def call(self, method, arguments):
        if method in rules.SCOPES:
            self._need(rules.SCOPES[method])
        return getattr(self, method.replace(".", "_").lower())(**arguments)

    def _need(self, scope):
        if scope not in self.state.scopes:
            raise ApiError("missing_scope", needed=scope)

    def _visible(self, channel):
        found = self.state.channels.get(channel)
        if not found or (found.kind != "channel" and BOT not in found.members):
            raise ApiError("channel_not_found")
        return found

    def _joined(self, channel):
        found = self._visible(channel)
        if BOT not in found.members:
            raise ApiError("not_in_channel")
        return found

    def _writable(self, channel, thread=None):
        found = self._joined(channel)
        if found.archived:
            raise ApiError("is_archived")
        root = found.messages.get(thread)
        if thread and (not root or root.get("thread_ts", thread) != thread):
            raise ApiError("cannot_reply_to_message")
        if thread and root.get("is_locked"):
            raise ApiError("restricted_action_thread_locked")
        return found

    def _page(self, field, items, limit=100, cursor=""):
        start = int(cursor or 0)
        end = start + min(int(limit), self.page_size)
        more = {"next_cursor": str(end) if end < len(items) else ""}
        return {field: items[start:end], "response_metadata": more}

    def _author(self, username=None, icon_emoji=None, **_):
        if username and "chat:write.customize" in self.state.scopes:
            persona = {"username": username, "icons": {"emoji": icon_emoji}}
            return {"subtype": "bot_message", "bot_id": BOT_ID, **persona}
        return {"user": BOT, "bot_id": BOT_ID}

    def _content(self, text="", blocks=(), **options):
        if not text and not blocks:
            raise ApiError("no_text")
        if len(text) > 40_000:
            raise ApiError("msg_too_long")
        rules.check_blocks(blocks, 50, "invalid_blocks")
        if sum(len(text["text"]) for text in rules.texts(blocks)) > 12_000:
            raise ApiError("msg_blocks_too_long")
        return {"text": text, "blocks": blocks, **self._author(**options)}

    def auth_test(self):
        place = {"team_id": TEAM, "team": "The Lab", "url": "https://lab.slack.com/"}
        return {**place, "user_id": BOT, "bot_id": BOT_ID}

    def apps_connections_open(self):
        return {"url": self.state.url.replace("http", "ws", 1) + "socket"}

    def chat_postmessage(self, channel, thread_ts=None, **post):
        message = self.state.add(
            self._writable(channel, thread_ts), thread_ts, **self._content(**post)
        )
        self.state.shown.append({**message, "channel": channel, "at": time.perf_counter()})
        return {"channel": channel, "ts": message["ts"], "message": message}

    def chat_postephemeral(self, channel, user, thread_ts=None, **post):
        found = self._writable(channel)
        if user not in found.members:
            raise ApiError("user_not_in_channel")
        message = {
            "ts": self.state.new_ts(),
            "channel": channel,
            "to": user,
            **self._content(**post),
        }
        if not thread_ts or found.replies(
            thread_ts
        ):  # Otherwise Slack says "ok" and shows nothing.
            message |= {"thread_ts": thread_ts} if thread_ts else {}
            self.state.ephemerals.append(message)
            self.state.shown.append(message)
        return {"message_ts": message["ts"]}

    def chat_delete(self, channel, ts):
        found = self._joined(channel)
        if ts not in found.messages:
            raise ApiError("message_not_found")
        if found.messages[ts].get("bot_id") != BOT_ID:
            raise ApiError("cant_delete_message")
        self.state.remove(found, ts)
        return {}

    def conversations_info(self, channel):
        found = self._visible(channel)
        self._need(f"{_FAMILIES[found.kind]}:read")
        if found.kind == "im":
            return {"channel": {"id": channel, "is_im": True}}
        return {"channel": {"id": channel, "name": found.name, "is_member": BOT in found.members}}

    def conversations_open(self, users):
        return {"channel": {"id": self.state.direct(users).id}}

    def conversations_history(self, channel, oldest=0, **paging):
        found = self._joined(channel)
        self._need(f"{_FAMILIES[found.kind]}:history")
        top = [m for m in found.messages.values() if m.get("thread_ts", m["ts"]) == m["ts"]]
        return self._page("messages", _after(oldest, top)[::-1], **paging)

    def conversations_replies(self, channel, ts, oldest=0, **paging):
        found = self._joined(channel)
        self._need(f"{_FAMILIES[found.kind]}:history")
        if ts not in found.messages:
            raise ApiError("thread_not_found")
        page = self._page("messages", _after(oldest, found.replies(ts)), **paging)
        return page | {"messages": [found.messages[ts], *page["messages"]]}

    def users_conversations(self, types, exclude_archived, user=BOT, **paging):
        theirs = (c for c in self.state.channels.values() if user in c.members and not c.archived)
        visible = [{"id": c.id} for c in theirs if c.kind == "channel" or BOT in c.members]
        return self._page("channels", visible, **paging)

    def users_info(self, user):
        if user not in self.state.users:
            raise ApiError("user_not_found")
        return {"user": self.state.users[user]}

    def reactions_add(self, channel, timestamp, name, added=True):
        found = self._writable(channel)
        if timestamp not in found.messages:
            raise ApiError("message_not_found")
        if not name.isascii() or ":" in name:
            raise ApiError("invalid_name")
        self.state.react(found, timestamp, BOT, name, added)
        return {}

    def reactions_remove(self, **reaction):
        return self.reactions_add(**reaction, added=False)

    def usergroups_list(self, include_count):
        if not self.state.paid:
            raise ApiError("plan_upgrade_required")
        return {"usergroups": self.state.groups}

    def usergroups_create(self, handle, **group):
        if not self.state.paid:
            raise ApiError("plan_upgrade_required")
        if any(group["handle"] == handle for group in self.state.groups):
            raise ApiError("handle_already_exists")
        group |= {
            "id": self.state.new_id("S"),
            "handle": handle,
            "created_by": BOT,
            "user_count": 0,
        }
        self.state.groups.append(group)
        return {"usergroup": group}

    def files_info(self, file):
        if file not in self.state.files:
            raise ApiError("file_not_found")
        return {"file": self.state.files[file]}

    def files_getuploadurlexternal(self, filename, length, alt_txt=""):
        if not int(length) or len(alt_txt) > 1_000:
            raise ApiError("invalid_arguments")
        file = self.state.new_file(filename, b"")
        file.update(size=int(length), alt_txt=alt_txt)
        return {"file_id": file["id"], "upload_url": f"{self.state.url}upload/{file['id']}"}

    def files_completeuploadexternal(self, files, channel_id, thread_ts=None, **identity):
        shared = [self.state.files[file["id"]] for file in json.loads(files)]
        channel = self._writable(channel_id, thread_ts)
        fields = {"text": "", "files": shared, **self._author(**identity), "subtype": "file_share"}
        self.state.shown.append(
            {**self.state.add(channel, thread_ts, **fields), "channel": channel_id}
        )
        return {"files": shared}

    def views_open(self, trigger_id, view):
        rules.check_view(view)
        trigger = self.state.triggers.get(trigger_id)
        if not trigger:
            raise ApiError("invalid_trigger_id")
        if trigger.get("used"):
            raise ApiError("exchanged_trigger_id")
        if time.monotonic() > trigger["until"]:
            raise ApiError("expired_trigger_id")
        trigger["used"] = True
        self.state.modals.append({**view, "id": self.state.new_id("V"), "to": trigger["user"]})
        return {"view": self.state.modals[-1]}

    def views_publish(self, user_id, view):
        rules.check_view(view)
        self.state.homes[user_id] = view
        return {"view": view}


def _after(oldest, messages):
    return sorted((m for m in messages if float(m["ts"]) > float(oldest)), key=lambda m: m["ts"])
