"""`/reply`, `/stop` and `/quiet`, and the commands behind *Retry* and *Show me*."""

from pydantic import TypeAdapter

from labmates.bot.access import spend
from labmates.bot.conversation import put_to_personas, think_over
from labmates.bot.recording import record_echo
from labmates.bot.replies import answer
from labmates.bot.turn import Turn
from labmates.bot.upkeep import OFFERS_LAST
from labmates.bot.views import Form, Input, Message
from labmates.errors import UsageError
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.pipelines import Run, RunState
from labmates.storage.tables.work import Offer, Reply, ReplyState

_OFFERED: TypeAdapter[Form | Message] = TypeAdapter(Form | Message)


async def reply(turn: Turn) -> None:
    """Post a person's reply to one post, and have that post's persona answer."""
    parent = turn.need_post()
    text = (turn.values or {}).get("text", turn.arguments).strip()
    if not text:
        await turn.show_form(
            Form(
                title="Reply",
                command=f"/reply #{parent.id}",
                inputs=(
                    Input(name="text", label=f"To {parent.author_name}"[:45], kind="paragraph"),
                ),
                submit="Post",
                one_line=f"/reply #{parent.id} TEXT",
            )
        )
        return
    turn.issue = turn.records.get(Issue, parent.issue_id)
    echo = Message(text=text, label=f"{turn.person.name} · to {parent.author_name}")
    post = await record_echo(turn, echo, parent.issue_id, parent.id)
    answers = not parent.human and parent.author in turn.project.panel().profiles
    await put_to_personas(turn, post, unless_named=[parent.author] * answers)


async def retry(turn: Turn) -> None:
    """Have a persona try a failed reply again. Of two presses, one counts."""
    failed = turn.records.get(Reply, turn.number())
    question = failed and turn.records.get(Post, failed.question_id)
    # If it is THINKING under this key, it is this very press, resumed after a crash.
    if (
        not failed
        or not question
        or (failed.state is not ReplyState.FAILED and failed.attempt != turn.key)
    ):
        raise UsageError("That reply has been tried again, or its question is gone. Ask afresh.")
    if failed.attempt != turn.key:
        await spend(turn, 1)
        unclaimed = Reply.state == ReplyState.FAILED
        if not turn.records.change(failed, unclaimed, state=ReplyState.THINKING, attempt=turn.key):
            return
    turn.issue = turn.records.get(Issue, failed.issue_id)
    with turn.working():
        await answer(turn, turn.need_issue(), question, [failed])
    await think_over(turn.project, question)


async def stop(turn: Turn) -> None:
    """End what is running in this issue, or at channel level all that is."""
    issue_id = turn.issue.id if turn.issue else None
    here = [Reply.issue_id == issue_id] if issue_id else []
    unposted = Reply.state.in_([ReplyState.WAITING, ReplyState.THINKING]), Reply.post_id.is_(None)
    stopped = turn.records.update(
        Reply, *here, *unposted, state=ReplyState.STOPPED, finished_at=now()
    )
    runs = [Run.issue_id == issue_id] if issue_id else []
    stopped += turn.records.update(
        Run, *runs, Run.state == RunState.RUNNING, state=RunState.STOPPED
    )
    if turn.project.stop(issue_id) + stopped:
        await turn.say("Stopped.")
    else:
        await turn.tell("Nothing is running here.")


async def quiet(turn: Turn) -> None:
    """Switch this issue's follow-ups off, or on again."""
    if turn.arguments.lower() not in {"", "on", "off"}:
        raise turn.misuse("It is either on or off.")
    talkative = turn.arguments.lower() == "off"
    turn.records.change(turn.need_issue(), follow_ups=talkative)
    await turn.tell(
        "Personas answer follow-ups here again."
        if talkative
        else "In this issue, personas now answer only when mentioned. `/quiet off` undoes that."
    )


async def show(turn: Turn) -> None:
    """Hand over a private message or a form, to its person alone."""
    turn.records.delete(Offer, Offer.created_at < now() - OFFERS_LAST)
    if not (offer := turn.records.get(Offer, turn.number())):
        raise UsageError("That has expired. Run the command again.")
    if offer.person_id != turn.person.id:
        raise UsageError("That is for the person who asked. Run the command yourself to see yours.")
    content = _OFFERED.validate_json(offer.content)
    await (turn.show_form(content) if isinstance(content, Form) else turn.tell(content))
