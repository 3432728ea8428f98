"""The sizes and rates past which input is refused."""

from pydantic import BaseModel, NonNegativeInt, PositiveFloat, PositiveInt

MEGABYTE = 1_000_000


class Limits(BaseModel, frozen=True):
    """Each is changed by `LABMATES_MAX_` and its name, such as `LABMATES_MAX_PAGES`."""

    message_characters: PositiveInt = 40_000
    proposal_characters: PositiveInt = 200_000
    file_mb: PositiveInt = 50
    unpacked_mb: PositiveInt = 200
    pages: PositiveInt = 2_000
    bibliography_entries: PositiveInt = 20_000
    personas: PositiveInt = 8
    turns: PositiveInt = 24
    tool_steps: PositiveInt = 3
    daily_graph_calls: NonNegativeInt = 20
    person_hourly_replies: PositiveInt = 60
    person_daily_replies: PositiveInt = 200
    project_daily_replies: PositiveInt = 2_000
    daily_replies: PositiveInt = 10_000
    daily_dollars: PositiveFloat = 25
    daily_tokens: PositiveInt | None = None
