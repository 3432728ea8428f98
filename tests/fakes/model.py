"""An OpenAI-compatible endpoint on loopback, whose answers a test scripts."""

import asyncio
import inspect
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

MODEL = "openai/scripted"
ROUTED_MODEL = "openai/gpt-4o-mini"
"""One that LiteLLM lists, and so is called through it."""


@dataclass
class Asked:
    """One request, as the model received it."""

    body: dict
    headers: dict
    at: float = field(default_factory=time.perf_counter)

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def kind(self):
        """The name of the output type, such as "Answer"."""
        return self.schema["title"]

    @property
    def prompt(self):
        contents = (message["content"] for message in self.body["messages"])
        return "\n\n".join(c if isinstance(c, str) else c[-1]["text"] for c in contents)

    @property
    def persona(self):
        found = re.search(r"^You are .+? \(@([\w-]+)\)", self.prompt, re.MULTILINE)
        return found and found[1]

    @property
    def passages(self):
        return dict(
            re.findall(r'<passage label="(S\d+)"[^\n]*?">(.*?)</passage>', self.prompt, re.DOTALL)
        )

    @property
    def moves(self):
        found = re.findall(r"^- ([A-Z]+) with parent (.+)$", self.prompt, re.MULTILINE)
        return {act: labels.split(", ") for act, labels in found}

    @property
    def is_repair(self):
        return any(message["role"] == "assistant" for message in self.body["messages"])


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    return web.json_response(
        {
            "id": "scripted",
            "object": "chat.completion",
            "created": 0,
            "model": "scripted",
            "choices": [{"index": 0, "finish_reason": finish_reason, **choice}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
        }
    )


def failure(status, message="It failed", **headers):
    return web.json_response({"error": {"message": message}}, status=status, headers=headers)


def blank(schema, definitions):
    """The least that fits a schema."""
    if "$ref" in schema:
        return blank(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return blank(schema["anyOf"][-1], definitions)
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: blank(part, definitions) for name, part in schema["properties"].items()}
    values = {"string": "Scripted.", "array": [], "null": None, "boolean": False}
    return values.get(schema["type"], 1)


class FakeModel:
    """By default a persona makes its first legal move, and cites the first passage it is shown."""

    def __init__(self, delay=0.0):
        self.delay = delay
        self.requests = []
        self._scripts = {}
        self._let_through = asyncio.Event()
        self._let_through.set()

    def on(self, kind, script):
        """Answer this output type with `script`, or with `script(asked)`, which may be async.

        A dict overrides the default answer's fields, a string is the whole content, a
        `web.Response` is sent as it is, and None is the default answer.
        """
        self._scripts[kind] = script

    def asked(self, kind="Answer", persona=None):
        return [r for r in self.requests if r.kind == kind and persona in {None, r.persona}]

    def hold(self):
        """Leave requests unanswered until `release`."""
        self._let_through.clear()

    def release(self):
        self._let_through.set()

    @property
    def environment(self):
        return {"LABMATES_MODEL": MODEL, "LABMATES_API_BASE": self.url}

    async def __aenter__(self):
        app = web.Application(client_max_size=2**27)
        app.router.add_post("/v1/chat/completions", self._complete)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _complete(self, request):
        wait = asyncio.ensure_future(asyncio.sleep(self.delay))
        self.requests.append(asked := Asked(await request.json(), dict(request.headers)))
        answer = self._default(asked)
        await self._let_through.wait()
        script = self._scripts.get(asked.kind)
        scripted = script(asked) if callable(script) else script
        scripted = await scripted if inspect.isawaitable(scripted) else scripted
        await wait
        if isinstance(scripted, web.Response):
            return scripted
        if isinstance(scripted, str):
            return completion(scripted)
        return completion(json.dumps(answer | (scripted or {})))

    def _default(self, asked):
        answer = blank(asked.schema, asked.schema.get("$defs"))
        if asked.kind != "Answer":
            return answer
        cited = list(asked.passages)[:1]
        act, parents = next(iter(asked.moves.items()), ("CLAIM", [None]))
        target = re.findall(r", answer (P\d+), by ", asked.prompt)[-1:]
        marker = "".join(f" [{label}]" for label in cited)
        return answer | {
            "rationale": f"It matters to the {asked.persona}.",
            "act": act,
            "parent": None if set(target) <= set(parents) else parents[-1],
            "text": f"Point {len(self.requests)} of the {asked.persona}{marker}.",
            "citations": cited,
            "confidence": 0.7,
            "keywords": ["sample size"],
            "summary": f"The {asked.persona} has a point",
        }
