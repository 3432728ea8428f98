"""When an answer is a quick one, and who gives it."""

import asyncio
from collections.abc import Sequence

from labmates.bot.events import BOT_HANDLE
from labmates.bot.mentions import handles_in
from labmates.bot.preferences import switch
from labmates.bot.project import Project
from labmates.personas.casting import best_suited
from labmates.personas.dossier import without_handles
from labmates.personas.profile import Profile
from labmates.personas.prompts import direction
from labmates.personas.reply import Assignment

QUICK = switch(
    "quick", "Quick answers", "One short answer, unless @panel or several are asked", default=False
)


def is_quick_by_default(project: Project, text: str) -> bool:
    """Whether the project prefers quick answers, and this message asks for no more."""
    named = set(handles_in(text)) - {BOT_HANDLE}
    return len(named) <= 1 and "panel" not in named and project.setting(QUICK)


async def quick_assignment(project: Project, persona: Profile, model: str | None) -> Assignment:
    """A short answer, with no act."""
    small = (await project.services.models.get(model)).small
    return Assignment(persona, model, acts=(), direction=direction("stances", "quick", small=small))


async def quick_answerer(project: Project, text: str, personas: Sequence[Profile]) -> Profile:
    """The persona whose interests lie nearest to a question. It takes no model call."""
    if len(personas) == 1:
        return personas[0]
    question = without_handles(text)[:2_000]
    return (await asyncio.to_thread(best_suited, project.library.embedder, question, personas))[0]
