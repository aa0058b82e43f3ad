"""What a cell in a column of marks says, besides the mark."""

import re
from collections.abc import Sequence

from aes.scale import read_number

_NO_MARK = re.compile(
    r"[-–—]*\s*(/\s*[\d.,]+)?|n/?a|nan|null|none|ex|excused|abs|absent|missing", re.IGNORECASE
)


def written_mark(cell: str) -> str:
    """A mark cell's text, or nothing for the ways people write that there is no mark."""
    cell = cell.strip()
    if re.fullmatch(r"\d(\.\d+)?E[-+]0\d", cell):  # a spreadsheet's scientific format
        return f"{float(cell):g}"
    return "" if _NO_MARK.fullmatch(cell) else cell


def out_of(cell: str) -> float | None:
    """The 10 of `8.00 / 10`."""
    return read_number(cell.partition("/")[2])


def is_unmarked_quiz(cells: Sequence[str]) -> bool:
    """A quiz that nobody has marked yet gives everyone 0."""
    return len(cells) > 1 and all(read_number(cell) == 0 for cell in cells)
