"""The grader and the answer guard against public data that people labelled.

The rules were written while reading each file's even rows; the odd rows are held out.
"""

import argparse
import json
import os
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

from labmates.bot.features.study.maths.grading import grade
from labmates.bot.features.study.maths.guard import gives_away
from labmates.bot.features.study.maths.problems import Answer, Problem, Work


def rows(name, held_out):
    (path,) = (Path(os.environ["LABMATES_TEST_DATA"]) / "data" / name).glob("*.jsonl")
    return [json.loads(line) for line in path.read_text().splitlines()][held_out::2]


def split(solution):
    """A solution's working, and the answer on its last line, which the grader never sees."""
    working, _, last = solution.strip().rpartition("\n")
    return working, Answer(values={"answer": Fraction(re.sub(r"[#,$\s]", "", last))})


def gsm8k(held_out):
    for row in rows("gsm8k", held_out):
        working, answer = split(re.sub(r"<<.*?>>", "", row["answer"]))
        yield working, answer, row["question"], "right"


def mathdial_solutions(held_out):
    """Each solution against the true answer and, so that a misreading shows, against its own."""
    for row in rows("mathdial", held_out):
        teacher, truth = split(row["ground_truth"])
        student, own = split(row["student_incorrect_solution"])
        yield teacher, truth, row["question"], "right"
        yield student, own, row["question"], "right"
        yield student, truth, row["question"], "right" if own == truth else "wrong"


def mathdial_last_turns(held_out):
    """The student's last turn against the teacher's verdict on the whole dialogue."""
    for row in rows("mathdial", held_out):
        turns = [t for t in row["conversation"].split("|EOM|") if not t.startswith("Teacher")]
        if row["self-correctness"]:
            verdict = "wrong" if row["self-correctness"] == "No" else "right"
            yield (
                turns[-1].partition(":")[2],
                split(row["ground_truth"])[1],
                row["question"],
                verdict,
            )


def report_grader(cases, held_out, verbose):
    tally = Counter()
    for message, answer, question, label in cases(held_out):
        mark = grade(message, answer, question)
        outcome = "unmarked" if not mark.values else "agree" if mark.verdict == label else "differ"
        tally[outcome] += 1
        if verbose and outcome != "agree" and mark.verdict != "none":
            print(f"  {outcome}: {answer} is {label}, read {mark.values}: {message[-220:]!r}")
    marked = tally["agree"] + tally["differ"]
    print(
        f"{cases.__name__}: marked {marked} of {tally.total()}, "
        f"agreed on {tally['agree']} ({tally['agree'] / marked:.1%})"
    )


def report_guard(held_out, verbose):
    tally = Counter()
    for row in rows("mrbench", held_out):
        question = row["conversation_history"].partition("is:")[2].partition("Student:")[0]
        solution = Work(lines=(), answer=split(row["Ground_Truth_Solution"])[1])
        for reply in row["anno_llm_responses"].values():
            label = reply["annotation"]["Revealing_of_the_Answer"]
            kind = "none" if label == "No" else "wrong" if "incorrect" in label else "right"
            stopped = gives_away(reply["response"], Problem(question=question, solution=solution))
            tally[kind, stopped] += 1
            if verbose and stopped == (kind == "none"):
                print(f"  {kind}, {stopped=}: {solution.answer}: {reply['response'][:220]!r}")
    caught = tally["right", True] + tally["wrong", True]
    reveals = caught + tally["right", False] + tally["wrong", False]
    alarms, right = tally["none", True], tally["right", True]
    print(
        f"mrbench: precision {caught}/{caught + alarms} ({caught / (caught + alarms):.0%}), "
        f"recall {caught}/{reveals} ({caught / reveals:.0%}), "
        f"recall of right answers {right}/{right + tally['right', False]}, "
        f"false alarms {alarms}/{alarms + tally['none', False]}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the even rows, with each miss")
    tuning = parser.parse_args().tuning
    if "LABMATES_TEST_DATA" not in os.environ:
        print("Skipped: set LABMATES_TEST_DATA to a folder with data/{gsm8k,mathdial,mrbench}.")
        return
    for cases in (gsm8k, mathdial_solutions, mathdial_last_turns):
        report_grader(cases, not tuning, tuning)
    report_guard(not tuning, tuning)


if __name__ == "__main__":
    main()
