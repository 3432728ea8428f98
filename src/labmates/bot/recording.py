"""Putting what people write, and the files that they attach, on record."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from labmates.bot.access import is_blocked
from labmates.bot.events import Attachment, Said
from labmates.bot.issues import add_issue, title_from
from labmates.bot.turn import Turn
from labmates.bot.uploads import add_upload
from labmates.bot.views import Message
from labmates.errors import LabmatesError, UsageError
from labmates.storage.discussion import add_post, link_messages, post_carried_by
from labmates.storage.forgetting import was_forgotten
from labmates.storage.tables.discussion import Act, Issue, Post
from labmates.storage.tables.projects import Person


def post_by(person: Person, text: str) -> Post:
    """A person's post, not yet placed in an issue."""
    return Post(person_id=person.id, author=person.name, author_name=person.name, text=text)


def check_length(turn: Turn, text: str) -> None:
    """Refuse a message past the limit."""
    if len(text) > (limit := turn.project.limits.message_characters):
        raise UsageError(
            f"That message has {len(text):,} characters, and the limit is {limit:,}. "
            "Attach it as a file instead."
        )


async def record(turn: Turn, kind: str = "discussion", *, files: bool = True) -> Post:
    """Store the turn's message with its files, once, opening an issue if there is none here."""
    said = turn.event
    if not isinstance(said, Said):
        raise TypeError("Only a message can be recorded")
    unread = [f"{name} could not be read. Attach a copy of it instead." for name in said.unread]
    if turn.issue is None:
        turn.issue = await _issue_for(turn, said, kind)
    if said.place.thread not in {None, said.id} and not _has_own_posts(turn, turn.issue):
        said, failures = await _read_earlier(turn, turn.issue, said)
        unread += failures
    post = _stored(turn, turn.issue, said, turn.person)
    await attach(turn, post, said.attachments if files else (), unread)
    return post


async def record_echo(turn: Turn, message: Message, issue_id: int, parent_id: int) -> Post:
    """Show and store as a person's post what they sent with a command, a button or a form."""
    messages = await turn.say(message)
    with turn.records.atomically():
        if not (post := post_carried_by(turn.records, messages[0])):
            post = post_by(turn.person, message.text)
            post.issue_id, post.parent_id = issue_id, parent_id
            link_messages(turn.records, add_post(turn.records, post), turn.place.thread, messages)
    return post


async def attach(
    turn: Turn, post: Post, attachments: Sequence[Attachment], unread: Sequence[str] = ()
) -> None:
    """Store a post's files. What cannot be read is named to the asker and to the personas."""
    failures = [*unread]
    for attachment in attachments:
        try:
            await add_upload(turn, post, attachment)
        except LabmatesError as error:
            failures.append(str(error))
    if failures:
        turn.records.change(post, unread=failures)
    for failure in failures:
        await turn.report(LabmatesError(failure))


async def _issue_for(turn: Turn, said: Said, kind: str) -> Issue:
    project, thread = turn.project, said.place.thread
    title = title_from(" ".join([said.text, said.quoted]).strip(), said.attachments)
    if thread is None and not project.channel.direct:
        thread = await project.chat.thread_on(project.channel, said.id, title)
    return add_issue(project, title, thread, kind)


def _has_own_posts(turn: Turn, issue: Issue) -> bool:
    return turn.records.first(Post, Post.issue_id == issue.id) is not None


async def _read_earlier(turn: Turn, issue: Issue, said: Said) -> tuple[Said, list[str]]:
    """Record what a thread held before its first mention. Returns that, and what went unread."""
    project = turn.project
    try:
        history = await project.chat.history(said.place)
    except LabmatesError as error:
        return said, [f"The thread's earlier messages could not be read. {error}"]
    earlier = [
        message
        for message in takewhile(lambda message: message.id != said.id, history)
        if not is_blocked(project, message.sender)
        and not was_forgotten(turn.records, message.sender.id, message.sent_at)
        and project.services.commands.line_in(message.text, direct=False) is None
    ]
    if earlier and earlier[0].text:
        turn.records.change(issue, title=title_from(earlier[0].text))
    *earlier, said = _quoting_bots([*earlier, said])
    posts = [_stored(turn, issue, m, project.person(m.sender)) for m in earlier]
    for message, post in zip(earlier, posts, strict=True):
        await attach(turn, post, message.attachments)
    return said, []


def _quoting_bots(messages: Sequence[Said]) -> Iterator[Said]:
    """People's messages, each quoting what bots said before it, since a bot is no participant."""
    bots: list[Said] = []
    for message in messages:
        if message.sender.is_bot:
            bots.append(message)
            continue
        quoted = "\n\n".join(filter(None, [*(bot.text for bot in bots), message.quoted]))
        files = (*(file for bot in bots for file in bot.attachments), *message.attachments)
        yield message.model_copy(update={"quoted": quoted, "attachments": files})
        bots = []


def _stored(turn: Turn, issue: Issue, said: Said, person: Person) -> Post:
    records = turn.records
    with records.atomically():
        if known := post_carried_by(records, said.id):
            return known
        post = post_by(person, said.text)
        replied_to = post_carried_by(records, said.reply_to)
        if replied_to and replied_to.issue_id == issue.id:
            post.parent_id = replied_to.id
        else:
            post.quoted = said.quoted[: turn.project.limits.message_characters]
            before = records.last(Post, Post.issue_id == issue.id)
            post.parent_id, post.act = (before.id, None) if before else (None, Act.ISSUE)
        post.issue_id = issue.id
        link_messages(records, add_post(records, post), said.place.thread, [said.id])
    return post
