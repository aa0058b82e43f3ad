"""Tables of students, from text files and workbooks."""

import datetime
import io
import re
import zipfile
from collections import Counter
from dataclasses import dataclass
from statistics import median

from aes.errors import UserError
from aes.files import limits
from aes.files.decoding import decode
from aes.files.delimited import Grid, read_delimited
from aes.files.headings import filled, find_header, known_headings
from aes.files.problems import Unreadable

TABLE_TYPES = ("csv", "tsv", "xlsx", "xlsm", "xls", "ods")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Table:
    file: str
    header: list[str]
    rows: list[list[str]]  # each as wide as the header
    lines: list[int]
    sheet: str = ""  # named only where a workbook has several

    @property
    def title(self) -> str:
        return f"{self.file}, sheet {self.sheet}" if self.sheet else self.file

    @property
    def labels(self) -> list[str]:
        """A distinct name for each column, even where headings repeat or are blank."""
        headings = [" ".join(heading.split()) for heading in self.header]
        counts = Counter(headings)
        return [
            heading if heading and counts[heading] == 1 else f"{heading} (column {at})".lstrip()
            for at, heading in enumerate(headings, start=1)
        ]

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]


def is_table(extension: str, data: bytes) -> bool:
    """Excel saves tab-separated tables as .txt, so a text file counts if its first line is a header."""
    if extension != "txt" or b"\t" not in data[:1000]:
        return extension in TABLE_TYPES
    first = re.split(r"[\r\n]", decode(data[:4000]), maxsplit=1)[0].split("\t")
    return known_headings(first) > 1


def read_tables(name: str, data: bytes) -> list[Table]:
    """One table for a text file, and one for each visible sheet of a workbook that has rows."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        grids = {sheet: grid for sheet, grid in _read_workbook(name, data).items() if grid.rows}
    else:
        grids = {"": read_delimited(name, data)}
    tables = [
        _table(name, sheet if len(grids) > 1 else "", grid) for sheet, grid in grids.items() if grid.rows
    ]
    if not any(table.rows for table in tables):
        raise UserError(f"“{name}” has no rows of students: it is empty, or holds only headings.")
    return [table for table in tables if table.rows]


def _table(name: str, sheet: str, grid: Grid) -> Table:
    start, has_header = find_header(grid.rows)
    width = len(grid.rows[start])
    header = grid.rows[start] if has_header else [f"Column {at + 1}" for at in range(width)]
    rows, lines = grid.rows[start + has_header :], grid.lines[start + has_header :]
    _check_alignment(name, width, rows, lines)
    # Separators at the end of every row leave columns with no heading and nothing in them.
    while width and not header[width - 1].strip() and not any(filled(row[width - 1 :]) for row in rows):
        width -= 1
    for row in rows:
        row[width:] = []
        row.extend([""] * (width - len(row)))
    return Table(name, header[:width], rows, lines, sheet)


def _check_alignment(name: str, width: int, rows: list[list[str]], lines: list[int]) -> None:
    """Refuse an essay that was cut at a separator or a line break for want of quotation marks."""
    is_even = len({len(row) for row in rows}) == 1
    whole = rows[:1] + [row for row in rows[:200] if len(row) >= width]
    first_words = median(len(row[0].split()) for row in whole) if whole else 0
    for row, line in zip(rows, lines, strict=True):
        overflows = len(row) > width and (filled(row[width:]) or not is_even)
        runs_on = len(row) < width and len(row[0].split()) > first_words + 5
        if overflows or runs_on:
            raise UserError(
                f"“{name}”, line {line}: the row has {len(row)} cells, but the table has {width} columns. "
                "An essay that holds the separator or a line break needs quotation marks around it."
            )


def _read_workbook(name: str, data: bytes) -> dict[str, Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    grids = {}
    try:
        if data.startswith(b"PK"):
            _check_packed_workbook(name, data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for details in workbook.sheets_metadata:
            if details.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(details.name, load_merged_cells=False)
            limits.check_table(name, sheet.height, sheet.width)
            grid = grids[details.name] = Grid([], [])
            for line, values in enumerate(sheet.to_python(), start=(sheet.start or (0, 0))[0] + 1):
                if filled(row := [_cell_text(value) for value in values]):
                    grid.rows.append(row)
                    grid.lines.append(line)
    except PasswordError:
        raise Unreadable("locked", "The workbook has a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        raise Unreadable("damaged", f"The workbook cannot be read ({error}). Save it again.") from None
    return grids


def _check_packed_workbook(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_size(name, sum(part.file_size for part in archive.infolist()), limits.MOST_FILE_BYTES)


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(sep=" ", timespec="seconds")
    return str(value)
