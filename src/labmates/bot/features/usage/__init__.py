"""`/usage`: a project's model calls, tokens and cost."""

from collections.abc import Mapping
from datetime import timedelta

from labmates.bot.commands import Command, Group
from labmates.bot.feature import Feature
from labmates.bot.turn import Turn
from labmates.bot.views import counted, escaped
from labmates.personas.budget import in_dollars
from labmates.storage.spending import Use, use_by
from labmates.storage.tables.base import now
from labmates.storage.tables.work import ModelCall

USUAL_DAYS, MOST_DAYS = 30, 3_650


async def usage(turn: Turn) -> None:
    """Two tables, by persona and by feature, and how much of today's budget is gone."""
    days = turn.number() if turn.arguments else USUAL_DAYS
    if not 1 <= days <= MOST_DAYS:
        raise turn.misuse(f"Give 1 to {MOST_DAYS:,} days.")
    since = now() - timedelta(days)
    features = use_by(turn.records, ModelCall.purpose, since)
    total = sum(features.values(), Use())
    parts = [
        f"**The last {counted(days, 'day')} here:** {counted(total.calls, 'call')}, "
        f"{counted(total.tokens, 'token')}, {_cost(total)}."
    ]
    if features:
        personas = use_by(turn.records, ModelCall.persona, since)
        parts += [_table("Persona", personas), _table("Feature", features)]
    if total.unpriced:
        parts.append(f"The price of {counted(total.unpriced, 'call')} is not known.")
    await turn.tell("\n\n".join([*parts, _today(turn)]))


def _table(heading: str, uses: Mapping[str | None, Use]) -> str:
    rows = (
        f"| {escaped(name or 'none')} | {use.calls:,} | {use.tokens:,} | {_cost(use)} |"
        for name, use in sorted(uses.items(), key=lambda pair: -pair[1].tokens)
    )
    return "\n".join([f"| {heading} | Calls | Tokens | Cost |", "|---|--:|--:|--:|", *rows])


def _today(turn: Turn) -> str:
    use, limits = turn.project.services.budget.today(), turn.project.limits
    tokens = (
        f", and {use.tokens:,} of {limits.daily_tokens:,} tokens" if limits.daily_tokens else ""
    )
    return escaped(
        f"Since midnight UTC, all projects together have used {in_dollars(use.dollars)} of "
        f"{in_dollars(limits.daily_dollars)}{tokens}."
    )


def _cost(use: Use) -> str:
    return "cost unknown" if use.unpriced and not use.dollars else escaped(in_dollars(use.dollars))


FEATURE = Feature(
    commands=[
        Command(
            "usage",
            "[DAYS]",
            "Show model calls, tokens and cost, by persona and by feature",
            usage,
            Group.RUNNING,
        )
    ]
)
