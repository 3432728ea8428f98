"""How often the figure check doubts a supported claim, and how often it notices a changed figure.

Run as `python -m benchmarks.figure_check`, with `LABMATES_TEST_DATA` set.
"""

import json
import os
import random
import re
import sys
from pathlib import Path

from labmates.personas.literature.figures import unfounded_figures


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def supported_claims(data):
    abstracts = {
        row["_id"]: [row["title"], row["text"]] for row in rows(data / "scifact/corpus.jsonl")
    }
    return {
        "WiCE": [
            (row["claim"], row["evidence"])
            for row in rows(data / "wice/claims.jsonl")
            if row["label"] == "supported"
        ],
        "SciFact": [
            (row["claim"], abstracts[row["doc_id"]])
            for row in rows(data / "scifact/claims_train.jsonl")
            if row["label"] == "SUPPORT"
        ],
    }


def falsified(claim, chance):
    """The claim with its first quantity made 1.3 to 3 times as large or as small."""
    figure = unfounded_figures(claim, [])[0]
    digits = re.match(r"[\d,.·]*\d", figure.text)[0]
    value = float(digits.replace(",", "").replace("·", "."))
    wrong = value * chance.uniform(1.3, 3) ** chance.choice((-1, 1))
    decimals = len(digits.partition(".")[2])
    written = f"{wrong if round(wrong, decimals) != value else value + 1:,.{decimals}f}"
    start = figure.end - len(figure.text)
    return claim[:start] + written + claim[start + len(digits) :]


def report(name, claims):
    alarms = [claim for claim, sources in claims if unfounded_figures(claim, sources)]
    with_figures = [(claim, sources) for claim, sources in claims if unfounded_figures(claim, [])]
    chance = random.Random(0)
    changed = [
        (falsified(c, chance), s) for c, s in with_figures if c not in alarms for _ in range(10)
    ]
    caught = sum(bool(unfounded_figures(*each)) for each in changed)
    print(
        f"{name}: {len(alarms)} false alarms in {len(claims)} supported claims "
        f"({len(alarms) / len(claims):.1%}), of which {len(with_figures)} state a quantity; "
        f"{caught / len(changed):.0%} of {len(changed)} changed figures caught"
    )
    for claim in alarms:
        print("   ", claim)


if __name__ == "__main__":
    if "LABMATES_TEST_DATA" not in os.environ:
        sys.exit("Skipped: set LABMATES_TEST_DATA to a folder with data/wice and data/scifact.")
    for name, claims in supported_claims(Path(os.environ["LABMATES_TEST_DATA"], "data")).items():
        report(name, claims)
