import csv
import io
from pathlib import Path

import pytest

from labmates.bot.features.study.maths.problem_files import read_problems
from labmates.errors import LabmatesError

EXAMPLES = Path(__file__).parents[5] / "examples"
YAML, CSV = ((EXAMPLES / f"problems.{kind}").read_text() for kind in ("yaml", "csv"))


def read(name, text):
    return read_problems(name, text.encode())


def with_separator(separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(csv.reader(io.StringIO(CSV)))
    return out.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        CSV,
        with_separator(";"),
        CSV.replace("wrong steps", "wrong steps,remarks").replace(" to ", "\xa0to\xa0"),
        with_separator("\t"),
        "\ufeffYear 9 problems\n\n" + CSV.replace("\n", "\r\n\r\n"),
        CSV.replace("topic,title", "TOPIC, Title ").replace("wrong steps", "Wrong_Steps"),
        CSV.replace("100 | Interest in all", "100; Interest in all"),
    ],
)
def test_a_csv_as_people_save_it_equals_the_yaml(saved):
    assert read("problems.CSV", saved) == read("problems.yaml", YAML)


def test_yaml_needs_no_quotes_and_no_list():
    bare = "\n".join(line[2:] for line in YAML.replace('"', "").splitlines())
    assert read("p.yml", bare) == read("p.yaml", YAML)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("yearly * years", "yearly * yeras", r"row 2: “yeras”.*Did you mean years\?"),
        ("100 * years", "100 * decades", "row 3: “decades”"),
        ("The deposit is still yours as well.", "", "row 3, correction: this cell is empty"),
        ("rate != years", "rate > 99", "row 2: No draw met the conditions"),
        ("rate = 2, 4, 5", "rate = 2,5", "row 2: The comma in .* is ambiguous"),
        ("yearly * years", "__import__('os')", "row 2: .* is out of place"),
        ("yearly * years", "9^9^9^9", "row 2: .*30 digits"),
        ("hints", "hnits", r"row 1: .*“hnits”.*Did you mean hints\?"),
        ("question", "task", "has no header row"),
    ],
)
def test_a_faulty_csv_is_refused_with_its_row_and_cause(old, new, message):
    with pytest.raises(LabmatesError, match=message):
        read("p.csv", CSV.replace(old, new))


def test_a_misconception_that_reaches_the_right_answer_is_refused():
    first = "\n".join(CSV.splitlines()[:2])
    right = first.replace("Interest: interest = amount *", "Interest: interest = years * amount *")
    with pytest.raises(LabmatesError, match=r"row 2: .*differs from the misconceptions"):
        read("p.csv", right)


def test_a_faulty_yaml_is_refused_with_its_line():
    faulty = YAML + YAML.replace("  unit:", "  units:")
    line = faulty.splitlines().index("  units: $") + 1
    with pytest.raises(LabmatesError, match=f"line {line}, item 2 > units: there is no such field"):
        read("p.yaml", faulty)
