"""AutoGen AgentChat doing the same job: three agents, each grounded in a library."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

from aiohttp import web
from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import DiGraphBuilder, GraphFlow, RoundRobinGroupChat
from autogen_ext.models.openai import OpenAIChatCompletionClient

from tests.fakes.model import completion

ABILITIES = {
    "vision": False,
    "function_calling": True,
    "json_output": True,
    "structured_output": True,
    "family": "unknown",
}


async def search(query: str) -> str:
    """Search the library."""
    return "A passage, found at no cost."


@asynccontextmanager
async def endpoint(delay):
    """A model that searches once, and then answers."""

    async def complete(request):
        body = await request.json()
        await asyncio.sleep(delay)
        if body["messages"][-1]["role"] == "tool":
            return completion("An answer.")
        call = {"name": "search", "arguments": json.dumps({"query": "sample size"})}
        calls = [{"id": "1", "type": "function", "function": call}]
        return completion(None, "tool_calls", tool_calls=calls)

    app = web.Application()
    app.router.add_post("/chat/completions", complete)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    await runner.cleanup()


def group_chat(agents):
    return RoundRobinGroupChat(agents, max_turns=len(agents))


def parallel_graph(agents):
    builder = DiGraphBuilder()
    for agent in agents:
        builder.add_node(agent)
    return GraphFlow(agents, graph=builder.build())


async def seconds(arrangement, delay, questions):
    """How long each question takes a fresh team, not counting the team's set-up."""
    async with endpoint(delay) as url:
        client = OpenAIChatCompletionClient(
            model="scripted", base_url=url, api_key="none", model_info=ABILITIES
        )
        times = []
        for question in questions:
            team = arrangement(
                [
                    AssistantAgent(name, client, tools=[search], reflect_on_tool_use=True)
                    for name in ("methodologist", "statistician", "skeptic")
                ]
            )
            started = time.perf_counter()
            result = await team.run(task=question)
            times.append(time.perf_counter() - started)
            assert sum(m.to_text() == "An answer." for m in result.messages) == 3
        await client.close()
    return times
