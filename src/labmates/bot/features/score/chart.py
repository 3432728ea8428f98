"""The scores as a picture."""

from io import BytesIO

from labmates.bot.charts import ACCENT, MUTED, chart, remark
from labmates.bot.features.score.verdict import Verdict


def drawn(verdict: Verdict, old: int, new: int) -> bytes:
    """A row for each criterion, with a ring for the earlier mark and a dot for the later."""
    png, changes = BytesIO(), verdict.changes
    key = f"○ revision {old}    ● revision {new}, with the spread.   Scored by a model."
    with chart("How the proposal changed", key, len(changes), png) as axes:
        axes.set_xlim(0.7, 7.3)
        axes.set_xticks(range(1, 8))
        axes.set_yticks(range(len(changes)), [change.criterion.title() for change in changes])
        for row, change in enumerate(changes):
            colour = ACCENT if change.is_clear else MUTED
            axes.barh(
                row, 2 * change.spread, 0.45, change.after - change.spread, color=colour, alpha=0.2
            )
            axes.plot([change.before, change.after], [row, row], color=colour, linewidth=2)
            axes.plot(change.before, row, "o", markersize=11, color=colour, markerfacecolor="white")
            axes.plot(change.after, row, "o", markersize=8, color=colour)
            remark(axes, row, change.outcome, strong=change.is_clear)
    return png.getvalue()
