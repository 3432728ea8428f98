"""The kinds of question as a picture."""

from io import BytesIO

from matplotlib.ticker import MaxNLocator

from labmates.bot.charts import ACCENT, MUTED, chart, remark
from labmates.bot.features.insights.tally import Tally
from labmates.bot.features.labelling.codes import CODES


def drawn(tally: Tally, title: str, activity: str) -> bytes:
    """A bar for each code, the commonest first, with its facets beside it."""
    png, names = BytesIO(), sorted(CODES, key=lambda name: -tally.codes[name])
    with chart(f"{title}, model-labelled", activity, len(names), png) as axes:
        counts = [tally.codes[name] for name in names]
        axes.barh(range(len(names)), counts, 0.62, color=ACCENT)
        axes.set_yticks(range(len(names)), names)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        for row, name in enumerate(names):
            remark(axes, row, ", ".join(CODES[name].facets), strong=bool(counts[row]))
            if not counts[row]:
                axes.text(0, row, " not asked yet", va="center", size=10, color=MUTED)
    return png.getvalue()
