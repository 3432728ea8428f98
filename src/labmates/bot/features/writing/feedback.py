"""The partners answer, one after the other."""

from collections.abc import Sequence
from dataclasses import dataclass

from labmates.bot.access import spend
from labmates.bot.features.writing.checks import (
    MAX_WORDS,
    repeats,
    whole_sentences,
    words_in,
    writes_for_them,
)
from labmates.bot.features.writing.drafts import current_draft
from labmates.bot.features.writing.genres import GENRES, PARTNERS, Partner
from labmates.bot.speech import Speech, answers_to, deliver_answers, store
from labmates.bot.turn import Turn
from labmates.bot.views import escaped
from labmates.errors import LabmatesError
from labmates.personas.generation import Call, Output, UnfitError
from labmates.personas.models.port import ModelError
from labmates.personas.prompts import clipped
from labmates.personas.voice import own_words
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.writing import Draft, WritingSession

RECALLED_POSTS = 8

_SMALL_BOUNDS = {
    "text": {
        "type": "string",
        "pattern": r"^(Try|Consider|Add|Show|Explain) [A-Za-z ,'-]{30,220}\.$",
    }
}


class Suggestion(Output):
    """What a partner says."""

    text: str


@dataclass(frozen=True)
class _Check:
    """Holds one partner's suggestion to the rules."""

    partner: Partner
    own_text: str
    """What the writer wrote, which may be quoted at any length."""
    first: Post | None

    def __call__(self, suggestion: Suggestion) -> Suggestion:
        text = self._own(suggestion.text)
        if not 0 < (length := len(words_in(text))) <= MAX_WORDS:
            raise UnfitError(f"That has {length} words. Say it in about 40.")
        if writes_for_them(text, self.own_text):
            raise UnfitError("That writes a passage for them. Describe the change instead.")
        if self.first and self.first.author_name.casefold() not in text.casefold():
            raise UnfitError(f"Begin by acknowledging {self.first.author_name}, by name.")
        if self.first and repeats(text, self.first.text):
            raise UnfitError(f"That repeats {self.first.author_name}. Add something else.")
        return Suggestion(text=text)

    def salvage(self, unfit: Suggestion | str) -> Suggestion | None:
        text = self._own(unfit if isinstance(unfit, str) else unfit.text)
        if not whole_sentences(text) and len(words_in(text)) > MAX_WORDS:
            return None
        if self.first and self.first.author_name.casefold() not in text.casefold():
            text = f"To add to {self.first.author_name}'s point: {text}"
        if len(words_in(text)) > MAX_WORDS:
            text = whole_sentences(text)
        try:
            return self(Suggestion(text=text))
        except UnfitError:
            return None

    def _own(self, text: str) -> str:
        others = [p.speaker.name for p in PARTNERS.values() if p != self.partner]
        return own_words(text, self.partner.speaker, others)


async def give_feedback(
    turn: Turn, session: WritingSession, question: Post, handles: Sequence[str]
) -> None:
    """Have these partners answer. One that fails says so, and the other still answers."""
    records, issue = turn.records, turn.need_issue()
    cast = [PARTNERS[handle].speaker for handle in session.partners]
    spoken = {post.author for post in answers_to(records, question)}
    if waiting := [handle for handle in handles if handle not in spoken]:
        await spend(turn, len(waiting))
    with turn.working():
        await deliver_answers(turn.project, issue, question, cast)
        for partner in (PARTNERS[handle] for handle in waiting):
            try:
                async with turn.project.stoppable(issue.id):
                    speech = await _suggestion(turn, session, question, partner)
            except ModelError as error:
                await turn.report(
                    LabmatesError(f"{partner.speaker.name} could not answer. {error}")
                )
                continue
            store(records, question, [speech])
            await deliver_answers(turn.project, issue, question, cast)


async def _suggestion(
    turn: Turn, session: WritingSession, question: Post, partner: Partner
) -> Speech:
    project = turn.project
    model = session.models[session.partners.index(partner.speaker.handle)]
    # The operator may have changed the models since the roles were dealt.
    model = model if model in project.services.models.names else project.services.models.main
    window = (await project.services.models.get(model)).window
    draft, text = current_draft(turn.records, session)
    first = next(iter(answers_to(turn.records, question)), None)
    values = {
        "partner": partner,
        "genre": GENRES[session.genre],
        "prompt": clipped(session.prompt, window // 20),
        "posts": [(p.author_name, clipped(p.text, window // 60)) for p in _talk(turn, question)],
        "draft": clipped(text, window // 2),
        "asked": clipped(question.text, window // 10),
        "first": first,
    }
    check = _Check(partner, f"{session.prompt} {text} {question.text}", first)
    call = Call(
        "writing_partner",
        values,
        Suggestion,
        check,
        check.salvage,
        persona=partner.speaker.handle,
        model=model,
        bounds=_SMALL_BOUNDS,
    )
    suggestion = await project.generator.generate(call)
    sources = [question.id, *([draft.post_id] if draft else [])]
    return Speech(partner.speaker, escaped(suggestion.text), sources)


def _talk(turn: Turn, question: Post) -> list[Post]:
    """The latest posts, without the drafts, so that an old one is not taken for the current."""
    earlier = Post.issue_id == question.issue_id, Post.id < question.id
    latest = turn.records.all(Post, *earlier, order=Post.id.desc(), limit=RECALLED_POSTS)
    drafts = turn.records.all(Draft, Draft.post_id.in_([post.id for post in latest]))
    return [post for post in reversed(latest) if post.id not in {d.post_id for d in drafts}]
