"""What all tables share."""

from datetime import UTC, datetime
from enum import Enum as PythonEnum
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    Enum,
    ForeignKey,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


def now() -> datetime:
    """The present moment, as it is stored."""
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    """A time kept in UTC, since SQLite drops time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, _dialect: Dialect) -> datetime | None:
        """The time as UTC, with no zone."""
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, _dialect: Dialect) -> datetime | None:
        """The time with its zone again."""
        return value and value.replace(tzinfo=UTC)


class Row(DeclarativeBase):
    """A stored row."""

    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        datetime: Moment,
        PythonEnum: Enum(PythonEnum, native_enum=False, length=32),
        list[str]: JSON(none_as_null=True),
        list[int]: JSON(none_as_null=True),
        dict[str, str]: JSON(none_as_null=True),
        dict[str, Any]: JSON(none_as_null=True),
    }

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-3)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=-1)

    @classmethod
    def __table_cls__(cls, *arguments: Any, **options: Any) -> Table:  # noqa: ANN401
        # Buttons, workflows and the search index hold ids, so a deleted row's is never reused.
        return Table(*arguments, sqlite_autoincrement=True, **options)


class Scoped(Row):
    """A row that belongs to one project, and goes when it does."""

    __abstract__ = True

    project_id: Mapped[int] = mapped_column(
        ForeignKey("projects.id", ondelete="CASCADE"), index=True, sort_order=-2
    )


def part_of(table: str) -> Mapped[Any]:
    """A reference to a row without which this one is deleted."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


def points_to(table: str) -> Mapped[Any]:
    """A reference that is cleared when its target is deleted."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)
