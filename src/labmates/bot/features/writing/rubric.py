"""`/write score`: the study's rubric, for the writer alone."""

from typing import Literal

from labmates.bot.access import require, spend
from labmates.bot.commands import Access
from labmates.bot.features.writing.drafts import current_draft
from labmates.bot.features.writing.genres import GENRES, Genre
from labmates.bot.features.writing.session import session_meant
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import Message, escaped
from labmates.errors import LabmatesError, UsageError
from labmates.personas.generation import Call, Output, UnfitError
from labmates.personas.models.port import Model
from labmates.personas.prompts import clipped


class Rating(Output):
    """One part of a rubric."""

    part: str
    reason: str
    score: Literal[1, 2, 3, 4, 5]


class Ratings(Output):
    """A draft's assessment."""

    ratings: list[Rating]


async def judge_of(project: Project) -> Model:
    """The main model, unless its judgments would be noise."""
    if (model := await project.services.models.get()).small:
        raise LabmatesError(f"{model.name} is too small to judge writing. Set LABMATES_MODEL.")
    return model


async def score(turn: Turn) -> None:
    """Rate the current draft from 1 to 5 on each part of its genre's rubric."""
    session = session_meant(turn)
    if session.person_id != turn.person.id:
        require(turn, Access.MANAGERS)
    genre, (_, draft) = GENRES[session.genre], current_draft(turn.records, session)
    if not draft:
        raise UsageError("There is no draft to score yet. Paste or attach one in the session.")
    await spend(turn, 1)
    with turn.working():
        shown = clipped(draft, (await judge_of(turn.project)).window * 2 // 3)
        values = {"genre": genre, "prompt": session.prompt, "draft": shown}
        call = Call("writing_rubric", values, Ratings, check=lambda r: _in_order(r, genre))
        ratings = (await turn.project.generator.generate(call)).ratings
    lines = [f"- **{r.part}: {r.score}/5.** {escaped(' '.join(r.reason.split()))}" for r in ratings]
    total = f"**{sum(rating.score for rating in ratings)} of {5 * len(ratings)}**"
    unseen = "" if shown == draft else " The middle of the draft did not fit the model's window."
    note = f"A model's judgment, not a grade.{unseen}"
    await turn.tell(Message(text="\n".join([f"{total}\n", *lines]), footnotes=(note,)))


def _in_order(given: Ratings, genre: Genre) -> Ratings:
    by_part = {rating.part.casefold(): rating for rating in given.ratings}
    if len(given.ratings) != len(genre.rubric) or by_part.keys() != {
        *map(str.casefold, genre.rubric)
    }:
        raise UnfitError(f"Rate exactly these parts, spelled so: {'; '.join(genre.rubric)}.")
    return Ratings(
        ratings=[
            by_part[part.casefold()].model_copy(update={"part": part}) for part in genre.rubric
        ]
    )
