"""CSV and TSV files as rows of text. No row is ever merged with another or shifted silently."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from aes.errors import UserError
from aes.files import limits
from aes.files.decoding import encoding_of, lines_of
from aes.files.headings import filled, find_header, known_headings

ONE_COLUMN = "\x1f"  # a separator that no text holds
_SAMPLE_LINES = 300
# Excel's `sep=;` hint, and the fence around a table copied from a chat.
_NOT_A_ROW = re.compile(r"\s*(sep=.|```\w*)\s*")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')

# An essay over the length limit must get its own row and reason, not stop the whole file.
csv.field_size_limit(limits.MOST_FILE_BYTES)


@dataclass(frozen=True)
class Grid:
    """Every row of a file or sheet, with the line or row number on which each starts."""

    rows: list[list[str]]
    lines: list[int]
    separator: str = ","


def read_delimited(name: str, data: bytes) -> Grid:
    encoding = encoding_of(data)

    def lines() -> Iterator[str]:
        decoded = lines_of(data, encoding)
        first = next(decoded, "")
        skipped = _NOT_A_ROW.fullmatch(first)
        yield "\n" if skipped else first
        yield from (line for line in decoded if not (skipped and _NOT_A_ROW.fullmatch(line)))

    sample = list(islice(lines(), _SAMPLE_LINES))
    separator = max((",", "\t", ";", "|", ONE_COLUMN), key=lambda separator: _fit(sample, separator))
    if separator == "\t" and _is_row_per_line(lines):
        records: Iterable[tuple[int, list[str]]] = enumerate(map(_split_tabs, lines()), start=1)
    else:
        records = _quoted_records(name, lines(), separator, _is_spaced(sample, separator))
    grid, width = Grid([], [], separator), 0
    for line, row in records:
        # In a file of one column, a line that reads "" is an empty answer.
        if filled(row) or (row == [""] and separator == ONE_COLUMN and grid.rows):
            grid.rows.append(row)
            grid.lines.append(line)
            width = max(width, len(row))
        limits.check_table(name, len(grid.rows), width)
    return grid


def _sample_table(sample: list[str], separator: str, spaced: bool = True) -> list[list[str]]:
    rows = [row for row in csv.reader(sample, delimiter=separator, skipinitialspace=spaced) if filled(row)]
    return rows[find_header(rows)[0] :] if rows else [[]]


def _fit(sample: list[str], separator: str) -> tuple[int, float, int]:
    """Known headings decide, then rows as wide as the first. Commas inside essays give neither."""
    first, *others = _sample_table(sample, separator)
    if len(first) > 1:
        evenness = (1 + sum(len(row) == len(first) for row in others)) / (1 + len(others))
    else:
        evenness = 0.6 if separator == ONE_COLUMN else 0
    return known_headings(first), evenness, len(first)


def _is_spaced(sample: list[str], separator: str) -> bool:
    """Whether a space follows the separators, as in a typed file. Otherwise spaces belong to the cells."""
    header = _sample_table(sample, separator, spaced=False)[0]
    # Or only before a quoted essay. Lines that start with prose are inside an essay, and prove nothing.
    opens_quote = re.compile(rf'[^"]*{re.escape(separator)} +"')
    starts = (line for line in sample if line.partition(separator)[0].count(" ") < 4)
    typed_rows = len(header) > 1 and any(opens_quote.match(line) and '""' not in line for line in starts)
    return typed_rows or any(cell.startswith(" ") for cell in header[1:])


def _is_row_per_line(lines: Callable[[], Iterator[str]]) -> bool:
    """Many programs write TSV with no quoting, so a quote in an essay may never close."""
    width = 0
    for line in filter(str.strip, lines()):
        tabs = line.count("\t")
        # With two columns, the indented paragraph of a quoted essay would pass for a row.
        if width and (tabs != width or (width == 1 and line.startswith("\t"))):
            return False
        width = tabs
    return True


def _split_tabs(line: str) -> list[str]:
    cells = line.rstrip("\r\n").split("\t")
    return [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def _quoted_records(
    name: str, lines: Iterator[str], separator: str, spaced: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"“{name}”, line {line}: a quotation mark opens a cell but does not close it. "
            "Correct that line, or save the file again from a spreadsheet."
        ) from None
