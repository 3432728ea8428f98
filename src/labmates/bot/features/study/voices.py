"""Giving each move its words. Whatever a model says is checked, and replaced if it fails."""

import re
from dataclasses import dataclass, field

from labmates.bot.features.study import script
from labmates.bot.features.study.maths.guard import false_equation, gives_away
from labmates.bot.features.study.maths.problems import Problem
from labmates.bot.features.study.turns import CAST, PEERS, TUTOR, Heard, Move, Part, Stage
from labmates.bot.project import Project
from labmates.bot.speech import Speech
from labmates.bot.views import Speaker, escaped
from labmates.errors import LabmatesError
from labmates.personas.generation import Call, Output, UnfitError
from labmates.personas.models.port import ModelError
from labmates.personas.prompts import clipped
from labmates.personas.voice import own_words
from labmates.storage.tables.discussion import Post

MAX_CHARACTERS = 900
RECALLED_POSTS = 12

_PRAISE = re.compile(
    r"(?:^|[.!] )\W*(?:yes\W+)?(?:(?:that|you|your answer)(?:['’]s|['’]re| is| are) "
    r"(?:exactly |absolutely )?(?:correct|right)[,.!]|(?:correct|exactly|perfect|well done)[.!])",
    re.IGNORECASE,
)
_SMALL_BOUNDS = {"text": {"type": "string", "pattern": r"^[A-Z][A-Za-z ,'-]{30,200}[.?]$"}}


class Hint(Output):
    """What the tutor or a peer says."""

    text: str


@dataclass
class Exchange:
    """A learner's message, and the posts that answer it."""

    project: Project
    problem: Problem
    stage: Stage
    message: Post
    heard: Heard
    clarification: str
    first_try: bool
    secret: bool
    """Whether a learner is still without the answer, once this message is counted."""
    speeches: list[Speech] = field(default_factory=list)
    failure: LabmatesError | None = None
    """Why the model was not heard from, so that a stock hint was given."""

    async def voice(self, move: Move) -> None:
        """Add the post that a move calls for."""
        modelled = move.speaker is not None and move.part in {Part.FEEDBACK, Part.ANSWER}
        text = await self._guidance(move) if modelled else self._scripted(move)
        if move.speaker == TUTOR and self._leaks(text):
            text = script.GENERAL_HINTS[0]
        self.speeches.append(Speech(move.speaker, text, self._sources(text) if modelled else ()))

    def _sources(self, text: str) -> list[int]:
        """The message, and the posts of any other student named, so that forgetting reaches it."""
        others = (post for post in self._latest() if post.person_id != self.message.person_id)
        named = (post for post in others if post.human and _names(text, post.author_name))
        return [self.message.id, *(post.id for post in named)]

    @property
    def _name(self) -> str:
        name = self.message.author_name
        return "friend" if self._leaks(name) else escaped(name)

    @property
    def _verdict(self) -> str:
        if self.stage.over or self.stage.learner_finished:
            return ""
        return script.verdict(self.heard, self._name, first_try=self.first_try)

    @property
    def _peers_have_just_spoken(self) -> bool:
        return bool(self.speeches) and self.speeches[-1].speaker in PEERS

    def _leaks(self, text: str) -> bool:
        # Where nothing is marked, a learner who has said the answer may hear it said back.
        known = "" if self.problem.solution else f"\n{self.message.text}"
        problem = self.problem.model_copy(update={"question": self.problem.question + known})
        return self.secret and gives_away(text, problem)

    def _scripted(self, move: Move) -> str:
        peer, attempts = move.speaker, self.problem.attempts
        match move.part:
            case Part.SHOW_WORK if peer and attempts:
                return script.attempt(peer, attempts)
            case Part.OBJECT if peer and attempts:
                return script.objection(peer, attempts, self._name)
            case Part.RECONSIDER if peer and attempts:
                return script.second_thoughts(peer, self.problem, attempts, self._name)
            case Part.CLARIFY:
                return f"{self._name}, I want to mark that fairly. {self.clarification}"
            case Part.CHALLENGE:
                return f"{self._verdict} {script.CHALLENGE}"
            case Part.WRAP_UP:
                ending = script.ending(self.problem, peers_shown=self.stage.peers_shown)
                return ending if self.speeches else f"{self._verdict} {ending}".strip()
            case Part.MARK if self.heard in {Heard.RIGHT, Heard.GIVES_UP}:
                return f"{self._verdict} {script.WAITING}"
        return self._verdict or script.UNASSISTED

    async def _guidance(self, move: Move) -> str:
        speaker, attempts = move.speaker or TUTOR, self.problem.attempts
        verdict = self._verdict if speaker == TUTOR else ""
        follow_up = ""
        if move.asks and attempts:
            again = self.stage.follow_ups >= 2 * len(PEERS)
            follow_up = script.follow_up(move.asks, None if again else attempts)
        try:
            words = await self._words(speaker, move, verdict)
        except ModelError as error:
            self.failure, words = error, self._stock_hint()
        return "\n\n".join(filter(None, [f"{verdict} {escaped(words)}".strip(), follow_up]))

    async def _words(self, speaker: Speaker, move: Move, verdict: str) -> str:
        # A small model can define a term. Its feedback is worse than the problem's own hints,
        # and it tells whatever answer no code can guard.
        is_within_reach = self.heard is Heard.QUESTION and self.problem.solution is not None
        if self.secret and not is_within_reach and (await self.project.services.models.get()).small:
            return self._stock_hint()
        call = await self._call(speaker, move, verdict)
        return (await self.project.generator.generate(call)).text

    def _stock_hint(self) -> str:
        """The problem's first hint that has not been given, or else each again in turn."""
        if not self.secret:
            return script.NOTHING_TO_ADD
        said = "\n".join(text for _, text in self._thread())
        hints = self.problem.hints or script.GENERAL_HINTS
        again = hints[self.stage.follow_ups % len(hints)]
        hint = next((hint for hint in hints if escaped(hint) not in said), again)
        return f"{script.DISAGREEMENT} {hint}" if self._peers_have_just_spoken else hint

    async def _call(self, speaker: Speaker, move: Move, verdict: str) -> Call[Hint]:
        solution, attempts = self.problem.solution, self.problem.attempts
        informed = speaker == TUTOR or not self.secret
        shown = informed and (self.stage.peers_shown or self._peers_have_just_spoken)
        each = (await self.project.services.models.get()).window // 3 // RECALLED_POSTS
        values = {
            "speaker": speaker.name,
            "problem": self.problem,
            "solution": script.solution(solution) if solution and informed else "",
            "errors": script.corrections(None, attempts) if attempts and shown else "",
            "posts": [(name, clipped(text, each)) for name, text in self._thread()],
            "said": self.message.text,
            "learner": self.message.author_name,
            "secret": self.secret,
            "verdict": verdict,
            "everyone": self._peers_have_just_spoken,
            "asks": move.asks and move.asks.name,
            "asked_by_tutor": any(speech.speaker == TUTOR for speech in self.speeches),
        }
        return Call(
            "lesson",
            values,
            Hint,
            check=lambda hint: self._checked(speaker, hint.text),
            salvage=lambda unfit: self._salvaged(speaker, unfit),
            persona=speaker.handle,
            bounds=_SMALL_BOUNDS,
        )

    def _thread(self) -> list[tuple[str, str]]:
        """Who has lately said what, up to this very exchange."""
        posts = [(post.author_name, post.text) for post in reversed(self._latest())]
        return posts + [(s.speaker.name, s.text) for s in self.speeches if s.speaker]

    def _latest(self) -> list[Post]:
        here = Post.issue_id == self.message.issue_id
        return self.project.records.all(Post, here, order=Post.id.desc(), limit=RECALLED_POSTS)

    def _checked(self, speaker: Speaker, text: str) -> Hint:
        others = [other.name for other in CAST if other != speaker]
        text = own_words(text, speaker, others)
        if not 0 < len(text) <= MAX_CHARACTERS:
            raise UnfitError("Say something, in at most 70 words.")
        if self._leaks(text):
            raise UnfitError("That gives the answer away. Hint without it.")
        slip = script.worked(self.problem.attempts.slip) if self.problem.attempts else ""
        if equation := false_equation(text, f"{self.message.text}\n{slip}"):
            raise UnfitError(f"{equation} is not true.")
        if (self.heard is Heard.WRONG or not self.problem.solution) and _PRAISE.search(text):
            raise UnfitError("Do not call the learner's answer right.")
        return Hint(text=text)

    def _salvaged(self, speaker: Speaker, unfit: Hint | str) -> Hint:
        try:
            return self._checked(speaker, unfit if isinstance(unfit, str) else unfit.text)
        except UnfitError:
            return Hint(text=self._stock_hint())


def _names(text: str, name: str) -> bool:
    """Whether a text has any word of a name, as a tutor would use only the first."""
    return not set(re.findall(r"\w\w+", name.casefold())).isdisjoint(
        re.findall(r"\w+", text.casefold())
    )
