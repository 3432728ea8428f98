"""CSV and TSV, with whichever separator the saving program chose."""

import csv
import re
from collections import Counter
from io import StringIO
from itertools import islice

from labmates.personas.literature.readers.contents import Contents, Table, Upload
from labmates.personas.literature.readers.text import decoded

SEPARATORS = "\t;,|"  # The rarer a character is inside a cell, the earlier it wins a tie.
EXCEL_HINT = re.compile(r'"?sep=([^\n"])"?\n', re.IGNORECASE)
END = "\0"  # Never in decoded text, so it comes back as a row unless a quote swallows it.


def read(upload: Upload) -> Contents:
    """The one table in the file."""
    text = decoded(upload.name, upload.content)
    upload.check_length(len(text))
    if hint := EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = max(SEPARATORS, key=lambda separator: _regular_rows(text, separator))
    rows: list[list[str]] = []
    try:
        rows.extend(
            csv.reader(StringIO(f"{text}\n{END}"), delimiter=separator, skipinitialspace=True)
        )
    except csv.Error:  # A cell of over 128 kB.
        rows.append([])
    if rows.pop() != [END]:
        raise upload.refused(
            f'has a quotation mark (") in row {len(rows) + 1} that is never closed. '
            "Close or remove it."
        )
    return Contents([Table(rows)])


def _regular_rows(text: str, separator: str) -> int:
    """How many of the first rows this separator splits into the same number of cells."""
    rows = csv.reader(StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 200) if len(row) > 1)
    return max(widths.values(), default=0)
