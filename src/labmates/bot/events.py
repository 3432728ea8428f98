"""What comes in from a platform, in no platform's terms."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

BOT_HANDLE = "labmates"


class Channel(BaseModel, frozen=True):
    """Where a project lives."""

    platform: str
    space: str
    """The workspace or server. For a direct conversation, one that its person shares with us."""
    id: str
    name: str = ""
    direct: bool = False


class Place(BaseModel, frozen=True):
    """A channel, or a thread in it. A direct conversation has no threads."""

    channel: Channel
    thread: str | None = None


class Sender(BaseModel, frozen=True):
    """An account on a platform."""

    id: str
    name: str
    is_bot: bool = False
    is_admin: bool = False
    """Whether the platform counts them as an admin or a moderator of this channel."""


class Attachment(BaseModel, frozen=True):
    """A file that has not been fetched yet."""

    name: str
    size: int
    source: str
    """Whatever the adapter needs to download it."""


class Written(BaseModel, frozen=True):
    """What a person wrote, as a message or after a command."""

    place: Place
    id: str
    """Unique in its channel, and the same if the platform sends the event again."""
    sender: Sender
    text: str
    """Markdown. The bot is `@labmates` and a persona `@handle`; a person is a name with no `@`."""
    people: tuple[Sender, ...] = ()
    """The real people whom the text mentions."""
    attachments: tuple[Attachment, ...] = ()


class Said(Written, frozen=True):
    """A new message."""

    kind: Literal["said"] = "said"
    sent_at: datetime
    reply_to: str | None = None
    quoted: str = ""
    """The text of messages that it forwards, or replies to. Handles in it summon nobody."""
    unread: tuple[str, ...] = ()
    """Names of the parts that the adapter cannot read, such as a file kept by another service."""


class Invoked(Written, frozen=True):
    """A slash command, a shortcut, a button or a submitted form: each is a command line."""

    kind: Literal["invoked"] = "invoked"
    on: str | None = None
    """The message that it was invoked on."""
    values: dict[str, str] | None = None
    """A submitted form's fields by name. One left empty is an empty string."""


class Edited(BaseModel, frozen=True):
    """A message whose text changed."""

    kind: Literal["edited"] = "edited"
    message: Said
    previous_text: str | None = None
    """What it said before, where the platform tells."""

    @property
    def place(self) -> Place:
        """Where the message is."""
        return self.message.place


class Deleted(BaseModel, frozen=True):
    """A message that was removed."""

    kind: Literal["deleted"] = "deleted"
    place: Place
    message: str


class ThreadDeleted(BaseModel, frozen=True):
    """A thread that was removed with all its messages."""

    kind: Literal["thread_deleted"] = "thread_deleted"
    place: Place


class Reacted(BaseModel, frozen=True):
    """A reaction put on a message, or taken off it."""

    kind: Literal["reacted"] = "reacted"
    place: Place
    """Its thread may be left out: the message is looked up in the record."""
    message: str
    sender: Sender
    emoji: str
    """The Unicode character, not the platform's name for it."""
    added: bool


class Joined(BaseModel, frozen=True):
    """The bot was added to a channel."""

    kind: Literal["joined"] = "joined"
    place: Place
    inviter: Sender | None = None


Event = Annotated[
    Said | Invoked | Edited | Deleted | ThreadDeleted | Reacted | Joined,
    Field(discriminator="kind"),
]
