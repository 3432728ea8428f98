"""What several judgments come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

CRITERIA = ("coverage", "significance", "depth", "feasibility", "clarity")


@dataclass(frozen=True)
class Judgment:
    """One call's marks, by criterion, whichever text it read first."""

    before: Mapping[str, int]
    after: Mapping[str, int]
    weakest: str
    advice: str
    """For the later revision."""


@dataclass(frozen=True)
class Change:
    """One criterion's mean marks."""

    criterion: str
    before: float
    after: float
    spread: float
    """The standard deviation of the judgments' differences."""

    @property
    def is_clear(self) -> bool:
        """Whether the difference is larger than the spread."""
        return round(abs(self.after - self.before), 1) > round(self.spread, 1)

    @property
    def outcome(self) -> str:
        """Such as "better by 1.2 ± 0.4"."""
        difference = self.after - self.before
        if not self.is_clear:
            return f"no clear change (± {self.spread:.1f})"
        direction = "better" if difference > 0 else "worse"
        return f"{direction} by {abs(difference):.1f} ± {self.spread:.1f}"


@dataclass(frozen=True)
class Verdict:
    """All that `/score` reports."""

    changes: Sequence[Change]
    advice: str
    failed: int
    model: str
    shortened: bool


def changes_in(orders: Sequence[Sequence[Judgment]]) -> list[Change]:
    """Each order weighs the same, so that failures cannot let a liking for one position back in."""
    return [
        Change(
            criterion,
            fmean(fmean(j.before[criterion] for j in order) for order in orders),
            fmean(fmean(j.after[criterion] for j in order) for order in orders),
            stdev(j.after[criterion] - j.before[criterion] for order in orders for j in order),
        )
        for criterion in CRITERIA
    ]
