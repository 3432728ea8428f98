"""Excel workbooks: each sheet's values, as last calculated."""

import re
from datetime import datetime, time
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from labmates.personas.literature.readers.contents import (
    Block,
    Contents,
    Place,
    Table,
    Upload,
    not_read,
)

CELL_BYTES = 32
CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["']""")
SHARED_CELL = re.compile(rb"""\st=["']s["'][^<>]{0,80}>\s*<(?:\w+:)?v>(\d{1,10})""")
UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def read(upload: Upload) -> Contents:
    """A table for each visible sheet."""
    unread = not_read(_survey(upload))
    blocks: list[Block] = []
    with CalamineWorkbook.from_filelike(BytesIO(upload.content)) as workbook:
        for sheet in workbook.sheets_metadata:
            # Whoever shares a workbook may not know what its hidden sheets hold.
            if sheet.visible != SheetVisibleEnum.Visible:
                unread += (f"the hidden sheet {sheet.name} was not read",)
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = cells.to_python(preserve_errors=True)
                table = Table([[_shown(cell) for cell in row] for row in rows])
                blocks += [Place(label=f"sheet {sheet.name}"), table]
    return Contents(blocks, unread=unread)


def _shown(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"  # Excel's own precision, so 0.1 + 0.2 reads 0.3.
        case datetime() if cell.time() == time():
            return str(cell.date())
        case CellError():
            return cell.value
        case _:
            return str(cell)


def _survey(upload: Upload) -> dict[str, int]:
    """Count what will not be read, and refuse a workbook that would fill the memory.

    Calamine lays out the whole rectangle around a sheet's cells and copies a shared string into
    each cell that uses it, so a file of a few kilobytes can ask for many gigabytes.
    """
    with ZipFile(BytesIO(upload.content)) as archive:
        names = archive.namelist()
        parts = {name.lower(): archive.read(name) for name in names if "/media/" not in name}
    strings = re.split(rb"<(?:\w+:)?si[\s/>]", parts.get("xl/sharedstrings.xml", b""))[1:]
    size = 0
    for part in parts.values():
        size += sum(len(strings[int(cell[1])]) for cell in SHARED_CELL.finditer(part))
        size += _rectangle(part) * CELL_BYTES
        upload.check_unpacked(size)
    return {
        "chart": sum(name.startswith("xl/charts/chart") for name in names),
        "picture": sum(name.startswith("xl/media/") for name in names),
        "uncalculated formula": sum(len(UNCALCULATED.findall(part)) for part in parts.values()),
    }


def _rectangle(sheet: bytes) -> int:
    """The number of cells from A1 to the last row and column that hold a value."""
    rows, column = 0, b""
    for cell in CELL.finditer(sheet):
        is_empty = sheet[sheet.find(b">", cell.end()) - 1] == ord("/")
        if not is_empty:
            rows = max(rows, int(cell[2]))
            if (len(cell[1]), cell[1]) > (len(column), column):
                column = cell[1]
    letters = enumerate(reversed(column.upper()))
    return rows * sum((letter - ord("A") + 1) * 26**place for place, letter in letters)
