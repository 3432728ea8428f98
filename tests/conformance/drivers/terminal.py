import asyncio
import io
import json
import shlex
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import mkdtemp

from labmates.adapters.terminal.screens import JsonScreen, plain_text
from labmates.adapters.terminal.terminal import Terminal
from tests.conformance.lab import Seen, Sent


class WatchedScreen(JsonScreen):
    """Holds the JSON contract, and also keeps what the text screen would add."""

    def __init__(self):
        self.output = io.StringIO()
        super().__init__(self.output)
        self.seen = []

    def show(self, message):
        super().show(message)
        line = json.loads(self.output.getvalue().splitlines()[-1])
        parts = [message.label, *map(plain_text, (message.text, *message.footnotes))]
        self.seen.append(
            Seen(
                "\n".join(filter(None, parts)),
                persona=message.speaker.name
                if message.speaker and line["type"] != "preview"
                else None,
                buttons={button["label"]: button["command"] for button in line.get("buttons", ())},
                private=True,
                native=line,
            )
        )

    def written(self, path):
        self.seen[-1].files[path.name] = path.read_bytes()


class Driver:
    public = False

    def __init__(self):
        self.environment = {}
        self._screen = WatchedScreen()
        self._forms = asyncio.Queue()
        self._project = "general"

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    @asynccontextmanager
    async def connected(self, bot):
        self._bot, self._terminal = bot, None
        await self._in(self._project)
        yield

    async def _in(self, project):
        if self._terminal is None or project != self._project:
            self._project, self._terminal = project, Terminal(self._bot, project, self._screen)
            self._terminal.chat.forms = self._forms
            await self._bot.attach(self._terminal.chat)
        return self._terminal

    async def say(self, text, *, by, channel, thread, files, reply_to=None):
        if reply_to:
            text = f"/reply #{reply_to.native['id']} {text}"
        folder = Path(mkdtemp(dir="."))
        for name, content in files.items():
            (folder / name).write_bytes(content)
            text += f" --file {shlex.quote(str(folder / name))}"
        await (await self._in(channel)).enter(text)
        return Sent(thread=None)

    command = say

    async def press(self, seen, label, *, by):
        await self._terminal.enter(seen.buttons[label])

    async def submit(self, seen, values, *, by):
        await self._terminal.invoke(seen.native.command, values=seen.form | values)

    async def news(self):
        news, self._screen.seen = self._screen.seen, []
        while not self._forms.empty():
            form = self._forms.get_nowait()
            fields = {field.name: field.value for field in form.inputs}
            news.append(Seen(form.title, form=fields, private=True, native=form))
        return news
