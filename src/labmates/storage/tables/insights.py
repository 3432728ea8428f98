"""The kinds of thinking that people's posts show, as a model labelled them."""

from sqlalchemy.orm import Mapped

from labmates.storage.tables.base import Scoped, part_of


class PostCode(Scoped):
    """One of the codes that a person's post falls under."""

    __tablename__ = "post_codes"

    post_id: Mapped[int] = part_of("posts")
    code: Mapped[str]
