"""Put a class's marks into a gradebook: matched by id, scaled to points, and nothing else touched."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from aes.files.formulas import as_text
from aes.files.gradebook import Gradebook
from aes.files.roster import Student
from aes.scale import Scale, read_number


@dataclass(frozen=True)
class Entry:
    student: Student
    mark: float | None
    comment: str = ""


@dataclass(frozen=True)
class Points:
    """What the lowest and highest marks are worth. The marks between are evenly spaced."""

    scale: Scale
    lowest: float
    highest: float

    @classmethod
    def usual(cls, scale: Scale, highest: float) -> "Points":
        """4 out of 6 earns four sixths. Letters start at half, so that a C is not a failing 50%."""
        share = 0.5 if scale.letters else scale.low / scale.high if scale.low > 0 else 0
        return cls(scale, share * highest, highest)

    def of(self, mark: float) -> float:
        share = (mark - self.scale.low) / (self.scale.high - self.scale.low)
        return round(self.lowest + share * (self.highest - self.lowest), 2)


@dataclass(frozen=True)
class Change:
    student: str
    mark: str
    before: str
    after: str


@dataclass(frozen=True)
class Filling:
    cells: dict[tuple[int, int], str]  # for Gradebook.with_cells
    changes: list[Change]
    left: list[tuple[str, str]]  # each student who was passed over, and why


def fill(
    book: Gradebook, column: int, entries: Sequence[Entry], points: Points, replace: bool = False
) -> Filling:
    """A missing mark or comment leaves its cell alone, since both platforms import a blank as a deletion."""
    matched, left = _match(book, entries)
    filling = Filling({}, [], left)
    has_decimal_comma = any(
        re.fullmatch(r"\d+,\d\d?", cell) for row in book.rows for cell in row[column:][:2]
    )
    for row in book.students:
        before = book.rows[row][column].strip()
        marks = {entry.mark for entry in matched[row] if entry.mark is not None}
        if reason := _reason_to_leave(book, row, before, matched[row], marks, points, replace):
            left.append((book.name(row), reason))
            continue
        mark = marks.pop()
        if read_number(before) != points.of(mark):
            after = f"{points.of(mark):.10g}".replace(".", "," if has_decimal_comma else ".")
            filling.cells[row, column] = after
            filling.changes.append(Change(book.name(row), points.scale.label(mark), before, after))
        comment = "\n".join(entry.comment for entry in matched[row] if entry.comment.strip())
        feedback = book.column("feedback comments")
        if comment and feedback is not None and (replace or not book.cell(row, "feedback comments")):
            filling.cells[row, feedback] = _moodle_comment(comment)
    return filling


def _reason_to_leave(
    book: Gradebook,
    row: int,
    before: str,
    entries: list[Entry],
    marks: set[float],
    points: Points,
    replace: bool,
) -> str:
    if not entries:
        return "No essay in this class matches."
    if before.upper() == "EX":
        return "Excused."
    if book.cell(row, "grade can be changed").casefold() == "no":
        return "Moodle has locked this grade."
    if not marks:
        return "Has no mark yet."
    if len(marks) > 1:
        return "Has several essays with different marks. Give them the same mark."
    if before not in ("", "-") and not replace and read_number(before) != points.of(min(marks)):
        return f"Already has {before}."
    return ""


def _match(
    book: Gradebook, entries: Sequence[Entry]
) -> tuple[defaultdict[int, list[Entry]], list[tuple[str, str]]]:
    def rows_by_id(at: int) -> dict[str, int]:
        return {key: row for row in book.students if (key := _key(book.rows[row][at]))}

    # One kind of id serves for the whole class: one student's Canvas id may be another's school id.
    ids = {_key(entry.student.id) for entry in entries}
    rows = max(map(rows_by_id, book.id_columns), key=lambda rows: len(ids & rows.keys()))
    matched, left = defaultdict(list), []
    for entry in entries:
        student = entry.student
        if (row := rows.get(_key(student.id))) is None:
            left.append((student.label, "Not in the gradebook." if student.id else "Has no id to match by."))
        elif _are_strangers(student, book.name(row)):
            left.append((student.label, f"The id {student.id} belongs to {book.name(row)} in the gradebook."))
        else:
            matched[row].append(entry)
    return matched, left


def _key(id_: str) -> str:
    return id_.strip().casefold().removeprefix("participant ")


def _are_strangers(student: Student, listed: str) -> bool:
    """Whether two names share nothing, as when a file's ids only number its rows."""
    if student.name in ("", student.id) or "@" in student.id or student.name.startswith("Anonymous"):
        return False
    own, words = "".join(_name_words(student.name)), _name_words(listed)
    return bool(own and words) and not any(word in own or own in word for word in words)


def _name_words(name: str) -> list[str]:
    # Canvas drops accents and punctuation from the names of files.
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z]{2,}", letters.replace("'", ""))


def _moodle_comment(comment: str) -> str:
    """Moodle shows feedback as HTML, so a tag can guard a formula without the student seeing it."""
    escaped = html.escape(comment, quote=False).replace("\n", "<br>")
    return escaped if as_text(escaped) == escaped else f"<p>{escaped}</p>"
