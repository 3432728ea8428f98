"""What a group should discuss about its proposal, and with whom."""

from collections.abc import Sequence

from labmates.personas.briefing import fitted
from labmates.personas.dossier import Note
from labmates.personas.generation import Call, Generator, Output, UnfitError
from labmates.personas.models.port import Schema

FEWEST, MOST = 3, 5
_SMALL_OPENINGS = ("How would we measure", "What else could explain", "Which data do we need to")


class Topic(Output):
    """An issue to suggest."""

    title: str
    description: str


class Seat(Output):
    """A colleague to suggest, before its profile is written."""

    name: str
    description: str
    why: str


class Agenda(Output):
    """What the model returns."""

    issues: list[Topic]
    panel: list[Seat]


async def draw_up(generator: Generator, notes: Sequence[Note], taken: Sequence[str]) -> Agenda:
    """Distinct issues and seats for the proposal in `notes`. A small model fills no seats."""
    model = await generator.models.get()
    values = {
        "notes": fitted(notes, model.window // 2),
        "taken": taken,
        "fewest": FEWEST,
        "most": MOST,
    }

    def checked(answer: Agenda) -> Agenda:
        agenda = _distinct(answer)
        if len(agenda.issues) < FEWEST or (len(agenda.panel) < FEWEST and not model.small):
            raise UnfitError(f"Give {FEWEST} to {MOST} different issues, and as many colleagues.")
        return agenda

    def salvaged(answer: Agenda | str) -> Agenda | None:
        return (
            _distinct(answer) if isinstance(answer, Agenda) and _distinct(answer).issues else None
        )

    return await generator.generate(
        Call("agenda", values, Agenda, checked, salvaged, bounds=_small_bounds())
    )


def _distinct(agenda: Agenda) -> Agenda:
    issues = {topic.title.casefold(): topic for topic in agenda.issues if topic.title.strip()}
    panel = {seat.name.casefold(): seat for seat in agenda.panel if seat.name.strip()}
    return Agenda(issues=[*issues.values()][:MOST], panel=[*panel.values()][:MOST])


def _small_bounds() -> dict[str, Schema]:
    """Left to itself a small model repeats the proposal, so each question is begun for it."""

    def topic(opening: str) -> Schema:
        title = {"type": "string", "pattern": rf"^{opening}( [A-Za-z0-9-]{{1,15}}){{3,16}}\?$"}
        description = {"type": "string", "pattern": r"^[A-Z][A-Za-z0-9 ,'%-]{30,200}\.$"}
        return {
            "type": "object",
            "properties": {"title": title, "description": description},
            "required": ["title", "description"],
            "additionalProperties": False,
        }

    topics = [topic(opening) for opening in _SMALL_OPENINGS]
    return {
        "issues": {"type": "array", "prefixItems": topics, "items": False, "minItems": len(topics)},
        "panel": {"const": []},
    }
