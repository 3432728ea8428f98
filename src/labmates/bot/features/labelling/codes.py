"""The codebook of the Perspectra study (its appendix A.7), with Facione's facets of each code."""

from typing import Literal, NamedTuple

CodeName = Literal[
    "clarify", "expand", "apply", "compare", "critique", "design", "method", "data-seek",
    "summarize", "alternative", "risk", "reflect", "ethics/impact",
]  # fmt: skip


class Code(NamedTuple):
    """A kind of question."""

    meaning: str
    facets: tuple[str, ...]
    example: str


CODES: dict[str, Code] = {
    "clarify": Code(
        "asks what something means", ("Interpretation",), "What do you mean by that term?"
    ),
    "expand": Code(
        "wants more on a point already made", ("Explanation",), "Can you take that further?"
    ),
    "apply": Code(
        "puts an idea to concrete use",
        ("Application", "Inference"),
        "What would that look like in our study?",
    ),
    "compare": Code(
        "weighs things against each other",
        ("Analysis",),
        "What do we trade by choosing one over the other?",
    ),
    "critique": Code("judges merit, rigour or limits", ("Evaluation",), "Where is this weakest?"),
    "design": Code(
        "shapes a study or a system", ("Synthesis", "Application"), "How would you design it?"
    ),
    "method": Code(
        "settles a measure or an analysis",
        ("Analysis", "Application"),
        "How should we measure that?",
    ),
    "data-seek": Code(
        "asks for references or data", ("Knowledge",), "Who has tested this, and on what data?"
    ),
    "summarize": Code(
        "asks for a shorter form", ("Explanation",), "What does it come to, in two lines?"
    ),
    "alternative": Code(
        "looks for another way", ("Analysis", "Evaluation"), "What else could explain it?"
    ),
    "risk": Code(
        "probes what could go wrong", ("Evaluation", "Inference"), "What could make this fail?"
    ),
    "reflect": Code(
        "examines the group's own thinking", ("Self-regulation",), "What are we taking for granted?"
    ),
    "ethics/impact": Code(
        "considers consequences for people or policy",
        ("Evaluation", "Inference"),
        "Who bears the cost if we are wrong?",
    ),
}
