"""Text that a spreadsheet would run as a formula is written after an apostrophe, and read without it."""

import re

_FORMULA = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"[-+]?\d+([.,]\d+)?|-+")


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell
