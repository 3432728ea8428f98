"""`/write`, and the messages of a writing session."""

import re
from random import Random

from labmates.bot.conversation import in_order
from labmates.bot.events import Said
from labmates.bot.features.writing.checks import words_in
from labmates.bot.features.writing.drafts import add_draft, attached_text, is_draft
from labmates.bot.features.writing.feedback import give_feedback
from labmates.bot.features.writing.genres import GENRES, PARTNERS, SINGLE
from labmates.bot.issues import open_issue, title_from
from labmates.bot.mentions import handles_in
from labmates.bot.preferences import STUDY_CHANNEL, choice
from labmates.bot.recording import post_by, record, record_echo
from labmates.bot.routing import EVERYONE
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, counted, escaped
from labmates.errors import UsageError, did_you_mean
from labmates.storage.discussion import post_carried_by
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.writing import WritingSession

KIND = "writing"

_NOT_YOURS = "These are someone else's partners. /write gives you your own."
_OTHER_NAMES = {"essay": "argument"}
_SINGLE = re.compile(r"(?<!\S)(?:--|[—–])single(?!\S)", re.IGNORECASE)
_REQUEST = re.compile(
    r"\W*(?:please|help|suggest|give|tell|check|look|review|read|explain|show|write|rewrite|fix"
    r"|make|feedback|thoughts|any|what|how|why|which|can|could|should|is|do(?:es)?"
    r"|i need|i'?m stuck)\b"
    r"|.*[?？]",
    re.IGNORECASE | re.DOTALL,
)

PARTNER_COUNT = choice(
    "partners", "Writing partners", "Two, one, or either at random", ["two", "one", "random"]
)


async def write(turn: Turn) -> None:
    """Open a session on a prompt or a draft, and deal its partners their models."""
    arguments, singles = _SINGLE.subn("", turn.arguments)
    genre, *rest = arguments.split(maxsplit=1) or [""]
    genre = genre.lower().rstrip(":,")
    if (genre := _OTHER_NAMES.get(genre, genre)) not in GENRES:
        raise turn.misuse(f"Say which kind of piece it is.{did_you_mean(genre, GENRES)}")
    text, file_text = "".join(rest).strip(), await attached_text(turn)
    has_draft = bool(file_text) or is_draft(text)
    title = title_from(text or file_text or f"A new {genre}")
    opening = Message(
        text=text or escaped(title), label=f"✍️ {genre.title()} · by {turn.person.name}"
    )
    root = post_by(turn.person, text or title)
    turn.issue, root = await open_issue(turn.project, title, opening, root, turn.key, KIND)
    with turn.records.atomically():
        if not (session := session_in(turn)):
            session = WritingSession(issue_id=root.issue_id, person_id=turn.person.id, genre=genre)
            session.prompt = "" if has_draft and not file_text else text
            session.partners, session.models = _dealt(turn, genre, single=bool(singles))
            turn.records.add(session)
        if has_draft:
            add_draft(turn.records, session, root, file_text)
    await turn.say(_welcome(session, has_draft=has_draft))


def _dealt(turn: Turn, genre: str, *, single: bool) -> tuple[list[str], list[str]]:
    """The partners in their order of speaking, and their models."""
    random, count = Random(), turn.project.setting(PARTNER_COUNT)
    if count == "random":
        earlier = turn.records.last(WritingSession, WritingSession.person_id == turn.person.id)
        single = single or (len(earlier.partners) == 1 if earlier else random.random() < 0.5)
    partners = [SINGLE] if single or count == "one" else random.sample(GENRES[genre].pair, 2)
    models = random.sample((turn.project.services.models.names * 2)[:2], len(partners))
    return [partner.speaker.handle for partner in partners], models


def _welcome(session: WritingSession, *, has_draft: bool) -> Message:
    partners = [PARTNERS[handle] for handle in session.partners]
    who = "\n".join(f"- **{p.speaker.name}** (`@{p.speaker.handle}`): {p.lens}" for p in partners)
    draft = (
        "I have your draft. Paste or attach a new one" if has_draft else "Paste or attach a draft"
    )
    return Message(
        text=f"Writing with you:\n\n{who}\n\nSuggestions come only when you ask, in 50 words at "
        f"most, and the writing stays yours. {draft} at any time; begin a short one with `Draft:`.",
        buttons=_buttons(session),
    )


def _buttons(session: WritingSession) -> tuple[Button, ...]:
    return (
        Button(label="Feedback", command=f"/write feedback {session.id}", style="primary"),
        Button(label="Score", command=f"/write score {session.id}"),
    )


def session_in(turn: Turn) -> WritingSession | None:
    """The session that the turn's issue is, if it is one."""
    if turn.issue is None or turn.issue.kind != KIND:
        return None
    return turn.records.first(WritingSession, WritingSession.issue_id == turn.issue.id)


def session_meant(turn: Turn) -> WritingSession:
    """The session that a button names, else the one here, else the person's latest."""
    if turn.arguments:
        session = turn.records.get(WritingSession, turn.number())
    else:
        own = WritingSession.person_id == turn.person.id
        session = session_in(turn) or turn.records.last(WritingSession, own)
    if session is None:
        raise UsageError("There is no such writing session. Begin one with /write.")
    return session


async def ask_for_feedback(turn: Turn) -> None:
    """The button that asks the partners about the current draft."""
    session = session_meant(turn)
    if session.person_id != turn.person.id:
        raise UsageError(_NOT_YOURS)
    turn.issue = turn.records.get(Issue, session.issue_id)
    async with in_order(turn.project, turn.place, turn.event.id):
        last = turn.records.last(Post, Post.issue_id == session.issue_id) or turn.need_post()
        echo = Message(text="What would you suggest?", label=turn.person.name)
        question = await record_echo(turn, echo, session.issue_id, last.id)
        await give_feedback(turn, session, question, session.partners)


async def takes(turn: Turn) -> bool:
    """Take the writer's messages: a new draft, a request to the partners, or neither."""
    said = turn.event
    if not isinstance(said, Said) or not (session := session_in(turn)):
        return False
    if session.person_id != turn.person.id:
        if set(handles_in(said.text)) & set(session.partners):
            raise UsageError(_NOT_YOURS)
        return turn.project.setting(STUDY_CHANNEL)
    addressed = _addressed(turn, said, session)
    file_text = await attached_text(turn)
    post = await record(turn, files=False)
    pasted = not file_text and is_draft(said.text)
    if file_text or pasted:
        add_draft(turn.records, session, post, file_text)
    if addressed or (not pasted and not said.people and _REQUEST.match(said.text)):
        await give_feedback(turn, session, post, addressed or session.partners)
    elif file_text or pasted:
        words = counted(len(words_in(file_text or said.text)), "word")
        await turn.note(
            Message(text=f"That is now the draft ({words}).", buttons=_buttons(session))
        )
    elif turn.project.channel.direct:
        await turn.note("Noted. Ask a question to hear from your partners, or leave with `/new`.")
    return True


def _addressed(turn: Turn, said: Said, session: WritingSession) -> list[str]:
    """The partners whom a message mentions, begins by naming, or replies to."""
    handles = set(handles_in(said.text))
    if opening := re.match(r"(\w+)[,:]", said.text):
        handles.add(opening[1].lower())
    if replied_to := post_carried_by(turn.records, said.reply_to):
        handles.add(replied_to.author)
    return [handle for handle in session.partners if handles & {handle, *EVERYONE}]
