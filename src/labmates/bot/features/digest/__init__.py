"""`/digest`: what happened in a project, on a schedule."""

from labmates.bot.access import require
from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.digest.sending import due_digests, plan, post_digest, scheduled_digest
from labmates.bot.features.digest.setting import DIGEST, reschedule, schedule_of
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import escaped
from labmates.storage.tables.base import now
from labmates.storage.tables.overviews import Digest


async def digest(turn: Turn) -> None:
    """Post a digest now, or change when they go out."""
    if turn.arguments.lower() in {"", "now"}:
        await _post_now(turn)
        return
    require(turn, Access.MANAGERS)
    reschedule(turn.project, turn.arguments)
    plan(turn.records)
    await turn.say(_standing(turn.project))


async def _post_now(turn: Turn) -> None:
    with turn.working():
        posted = await post_digest(turn.project, Digest(slot=now(), done=True), turn.key)
    if not posted:
        await turn.note(f"There are no new posts for a digest. {_standing(turn.project)}")
    elif turn.place.thread:
        await turn.note("The digest is in the channel.")


def _standing(project: Project) -> str:
    if (schedule := schedule_of(project.records.project())) is None:
        return "The scheduled digest is off. `/digest on` turns it on."
    coming = schedule.next_slot(now()).astimezone(schedule.zone)
    said = f"The digest is set for {escaped(str(schedule))}, if there are new posts."
    if not project.services.public:
        return f"{said} It appears while `labmates chat` is open."
    return f"{said} The next is due on {coming:%A} {coming.day} {coming:%B}."


FEATURE = Feature(
    commands=[
        Command(
            "digest",
            "[WHEN|off]",
            "Post a digest now, or set when: daily 9am Europe/Berlin, fri 16:30",
            digest,
            Group.OVERVIEW,
        )
    ],
    settings=[DIGEST],
    jobs=[scheduled_digest],
    due=due_digests,
)
