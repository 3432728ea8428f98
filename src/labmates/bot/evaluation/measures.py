"""Running the questions through one arrangement, and measuring what was said."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import combinations
from statistics import fmean

from pydantic import BaseModel, Field

from labmates.bot.evaluation.arms import Spoken
from labmates.bot.project import Project
from labmates.personas.generation import Call, Output
from labmates.personas.models.port import ModelError
from labmates.personas.yaml_file import read_yaml
from labmates.storage.tables.work import ModelCall

Arm = Callable[[Project, str], Awaitable[list[Spoken | ModelError]]]


class QuestionSet(BaseModel, extra="forbid"):
    """Research questions, and the papers of the library in which they are asked."""

    questions: list[str] = Field(min_length=1)
    papers: list[str] = Field(default_factory=list)
    """Each in Markdown."""


def shipped_questions() -> QuestionSet:
    """The set that comes with labmates."""
    path = files(__package__) / "questions.yaml"
    return read_yaml(path.name, path.read_bytes(), QuestionSet)


@dataclass(frozen=True)
class Measures:
    """One arrangement's figures. None where there was nothing to measure."""

    posts: int
    failures: int
    share_that_challenge: float | None
    mean_pairwise_cosine: float | None
    distinct_papers_cited: float
    distinct_passages_cited: float
    citations_removed: int
    repairs: int
    words: float
    tokens: int
    cost: float | None


class Stance(Output):
    """The judge's reading of one reply."""

    challenges: bool


async def measure(
    project: Project, arm: Arm, questions: QuestionSet, progress: Callable[[str], None]
) -> Measures:
    """Ask each question in an empty project. Raises `ModelError` if the first gets no reply."""
    for number, text in enumerate(questions.papers):
        await project.library.add_file(f"paper{number}.md", text.encode(), None)
    rounds: list[list[Spoken]] = []
    failures: list[ModelError] = []
    for question in questions.questions:
        progress(question)
        replies = await arm(project, question)
        failures += [reply for reply in replies if isinstance(reply, ModelError)]
        rounds.append([reply for reply in replies if isinstance(reply, Spoken)])
        if not rounds[0]:
            raise failures[0]
    calls = project.records.all(ModelCall)  # Before the judge's are among them.
    posts = [post for replies in rounds for post in replies]
    costs = [call.cost for call in calls if call.cost is not None]
    return Measures(
        posts=len(posts),
        failures=len(failures),
        share_that_challenge=await _challenging(project, questions.questions, rounds),
        mean_pairwise_cosine=await asyncio.to_thread(_likeness, project, rounds),
        distinct_papers_cited=fmean(len({s[0] for p in r for s in p.sources}) for r in rounds),
        distinct_passages_cited=fmean(len({s for p in r for s in p.sources}) for r in rounds),
        citations_removed=sum(max(post.removed, 0) for post in posts),
        repairs=sum(call.repair for call in calls),
        words=fmean(len(post.text.split()) for post in posts),
        tokens=sum(call.prompt_tokens + call.completion_tokens for call in calls),
        cost=sum(costs) if costs else None,
    )


def _likeness(project: Project, rounds: Sequence[Sequence[Spoken]]) -> float | None:
    embed = project.services.embedder.embed
    pairs = (combinations(embed([post.text for post in replies]), 2) for replies in rounds)
    cosines = [float(one @ other) for each in pairs for one, other in each]
    return fmean(cosines) if cosines else None


async def _challenging(
    project: Project, questions: Sequence[str], rounds: Sequence[Sequence[Spoken]]
) -> float | None:
    """A group chat has no acts, so the model reads both arrangements' replies, blind to which."""

    async def challenges(question: str, post: Spoken) -> bool | None:
        call = Call("stance", {"question": question, "reply": post.text}, Stance)
        try:
            return (await project.generator.generate(call)).challenges
        except ModelError:
            return None

    verdicts: list[bool] = []
    for question, replies in zip(questions, rounds, strict=True):
        read = await asyncio.gather(*(challenges(question, post) for post in replies))
        verdicts += [verdict for verdict in read if verdict is not None]
    return fmean(verdicts) if verdicts else None
