"""A class as CSV or XLSX: the teacher's own columns unchanged and in order, then the added ones."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import IO

from aes.files.formulas import as_text
from aes.files.headings import plain
from aes.files.roster import Roster

# A heading, and a cell for each student.
Added = Mapping[str, Sequence[str]]
OURS = " (Second Reader)"  # ends a heading of ours that the teacher also has

# Only numbers that a spreadsheet shows as they were written: 007 and long ids stay text.
_NUMBER = re.compile(r"0|-?([1-9]\d{0,8}|(0|[1-9]\d{0,8})\.\d{1,6})", re.ASCII)
_EXCEL_CELL = 32_000  # Excel's limit is 32,767, and it counts an emoji as two


def write_csv(file: IO[bytes], roster: Roster, added: Added, for_excel: bool = True) -> None:
    """Always UTF-8. Excel needs a byte order mark to know it, which would trouble a pipe."""
    text = io.TextIOWrapper(file, "utf-8-sig" if for_excel else "utf-8", errors="replace", newline="")
    try:
        rows = chain([_header(roster, added)], _rows(roster, added))
        csv.writer(text).writerows(map(as_text, row) for row in rows)
    finally:
        text.detach()


def write_xlsx(file: IO[bytes], roster: Roster, added: Added) -> None:
    from xlsxwriter import Workbook

    header = _header(roster, added)
    longest = [0] * len(header)
    for row in _rows(roster, added):
        longest = list(map(max, longest, map(len, row)))
    # Text too long for one cell goes on in further columns, at the far right.
    overflow = [
        (at, start) for at, size in enumerate(longest) for start in range(_EXCEL_CELL, size, _EXCEL_CELL)
    ]
    with Workbook(file, {"constant_memory": True, "use_zip64": len(roster.students) > 100_000}) as workbook:
        sheet = workbook.add_worksheet("Marks")
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(roster.students), len(header) - 1)
        for at, heading in enumerate(header):
            sheet.set_column(at, at, min(50, 4 + max(longest[at], len(heading))))
        bold = workbook.add_format({"bold": True})
        for at, heading in enumerate(header + [f"{header[at]} (continued)" for at, _ in overflow]):
            sheet.write_string(0, at, _inert(heading), bold)
        for line, row in enumerate(_rows(roster, added), start=1):
            for at, cell in enumerate(row + [row[at][start:] for at, start in overflow]):
                if _NUMBER.fullmatch(cell):
                    sheet.write_number(line, at, float(cell))
                elif cell:
                    sheet.write_string(line, at, _inert(cell[:_EXCEL_CELL]))


WRITERS: dict[str, Callable[[IO[bytes], Roster, Added], None]] = {"csv": write_csv, "xlsx": write_xlsx}


def export_bytes(extension: str, roster: Roster, added: Added) -> bytes:
    file = io.BytesIO()
    WRITERS[extension](file, roster, added)
    return file.getvalue()


def _inert(cell: str) -> str:
    # XlsxWriter copies a string of this shape into the sheet as raw XML.
    return f"{cell} " if cell.startswith("<r>") and cell.endswith("</r>") else cell


def _header(roster: Roster, added: Added) -> list[str]:
    header = list(roster.header)
    for heading in added:
        while plain(heading) in map(plain, header):
            heading = heading + OURS
        header.append(heading)
    return header


def _rows(roster: Roster, added: Added) -> Iterator[list[str]]:
    for student, *cells in zip(roster.students, *added.values(), strict=True):
        yield student.cells + cells
