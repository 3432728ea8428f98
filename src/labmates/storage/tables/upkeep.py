"""What tells a worker that the files in its own data folder are out of date."""

from sqlalchemy.orm import Mapped

from labmates.storage.tables.base import Row, Scoped


class Installation(Row):
    """When this database began, or was last restored. A backup leaves it out."""

    __tablename__ = "installations"


class Erasure(Scoped):
    """A `/forget`. What the platform still shows from before it is never read in again."""

    __tablename__ = "erasures"

    account: Mapped[str | None]
    """Whose text was forgotten, or None for the whole project's."""
