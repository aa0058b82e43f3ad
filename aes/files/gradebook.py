"""A Canvas gradebook or Moodle grading worksheet, read so that it can be written back cell for cell."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass

from aes.errors import UserError
from aes.files.delimited import read_delimited
from aes.files.formulas import as_text
from aes.files.headings import plain
from aes.scale import read_number

_CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)", re.DOTALL)
_ID_HEADINGS = ("id", "identifier", "sis user id", "sis login id", "id number", "email address", "username")
# Students write these, and neither platform reads them back, so they are safe to guard against formulas.
_WRITTEN_BY_STUDENTS = (
    "student",
    "full name",
    "lastname",
    "firstname",
    "last name",
    "first name",
    "online text",
)


@dataclass(frozen=True)
class Gradebook:
    platform: str  # "Canvas" or "Moodle"
    rows: list[list[str]]  # all of the file, header first
    separator: str
    students: list[int]  # positions in `rows`
    points: dict[int, float | None]  # each assignment's column, and what it is out of

    @property
    def header(self) -> list[str]:
        return self.rows[0]

    @property
    def id_columns(self) -> list[int]:
        return [at for at, heading in enumerate(self.header) if plain(heading) in _ID_HEADINGS]

    def column(self, heading: str) -> int | None:
        return next((at for at, own in enumerate(self.header) if plain(own) == heading), None)

    def cell(self, row: int, heading: str) -> str:
        return "" if (at := self.column(heading)) is None else self.rows[row][at].strip()

    def name(self, row: int) -> str:
        apart = f"{self.cell(row, 'first name')} {self.cell(row, 'last name')}".strip()
        return self.cell(row, "student") or self.cell(row, "full name") or apart

    def with_cells(self, cells: Mapping[tuple[int, int], str]) -> bytes:
        """The file again, with the cells at these rows and columns replaced."""
        rows = [list(row) for row in self.rows]
        for at, heading in enumerate(self.header):
            if plain(heading) in _WRITTEN_BY_STUDENTS:
                for row in self.students:
                    rows[row][at] = as_text(rows[row][at])
        for (row, at), cell in cells.items():
            rows[row][at] = cell
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(rows)
        return text.getvalue().encode("utf-8-sig")


def read_gradebook(name: str, data: bytes) -> Gradebook:
    grid = read_delimited(name, data)
    header = [plain(heading) for heading in (grid.rows or [[]])[0]]
    is_moodle = {"identifier", "grade"} <= set(header)
    if not is_moodle and not {"id", "section"} <= set(header):
        raise UserError(
            f"“{name}” is not a Canvas gradebook or a Moodle grading worksheet. In Canvas, choose Grades, "
            "then Export. In Moodle, open the assignment's submissions and download the grading worksheet."
        )
    for row, line in zip(grid.rows, grid.lines, strict=True):
        if len(row) > len(header):
            raise UserError(
                f"“{name}”, line {line}: the row has more cells than the header. Export it again."
            )
        row.extend([""] * (len(header) - len(row)))
    id_column = header.index("identifier" if is_moodle else "id")
    students = [at for at, row in enumerate(grid.rows) if at and row[id_column].strip()]
    if not students:
        raise UserError(f"“{name}” lists no students.")
    points = (
        _moodle_points(name, grid.rows[students[0]], header) if is_moodle else _canvas_points(name, grid.rows)
    )
    return Gradebook("Moodle" if is_moodle else "Canvas", grid.rows, grid.separator, students, points)


def _moodle_points(name: str, row: list[str], header: list[str]) -> dict[int, float | None]:
    if "maximum grade" not in header:
        raise UserError(f"“{name}” has no maximum grade. Set the Moodle assignment to be graded in points.")
    return {header.index("grade"): read_number(row[header.index("maximum grade")])}


def _canvas_points(name: str, rows: list[list[str]]) -> dict[int, float | None]:
    possible = next((row for row in rows if plain(row[0]) == "points possible"), [""] * len(rows[0]))
    points = {
        at: read_number(possible[at])
        for at, heading in enumerate(rows[0])
        if _CANVAS_ASSIGNMENT.fullmatch(heading.strip())
    }
    if not points:
        raise UserError(
            f"“{name}” has no assignments. Create one in Canvas, then export the gradebook again."
        )
    return points
