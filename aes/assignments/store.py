"""Create, read, edit and delete assignments. docs/assignments.md describes the format."""

import json
import secrets
import sqlite3
from dataclasses import dataclass, fields

from aes.assignments.assignment import Assignment, Details, Essay, Step, model_name
from aes.assignments.database import MissingError, Shelf
from aes.errors import UserError
from aes.files.roster import Roster, Student
from aes.scale import Scale

ASSIGNMENTS = Shelf(
    folder="assignments",
    noun="assignment",
    version=1,
    schema=(
        "CREATE TABLE details (title TEXT NOT NULL, scale TEXT NOT NULL, "
        "task TEXT NOT NULL, source TEXT NOT NULL)",
        "CREATE TABLE batches (batch INTEGER PRIMARY KEY, name TEXT NOT NULL, header TEXT NOT NULL)",
        "CREATE TABLE essays (essay INTEGER PRIMARY KEY AUTOINCREMENT, "
        "batch INTEGER NOT NULL REFERENCES batches, student TEXT NOT NULL)",
        "CREATE TABLE marks (essay INTEGER PRIMARY KEY REFERENCES essays ON DELETE CASCADE, mark REAL, "
        "accepted INTEGER NOT NULL DEFAULT 0, blind_mark REAL, suggestion_seen INTEGER NOT NULL DEFAULT 0, "
        "comment TEXT NOT NULL DEFAULT '')",
        "CREATE TABLE steps (step INTEGER PRIMARY KEY AUTOINCREMENT, description TEXT NOT NULL)",
        "CREATE TABLE earlier_marks (step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE, "
        "essay INTEGER NOT NULL REFERENCES essays ON DELETE CASCADE, mark REAL, accepted INTEGER NOT NULL, "
        "blind_mark REAL)",
    ),
)


@dataclass(frozen=True)
class Summary:
    key: str
    title: str
    essays: int = 0
    confirmed: int = 0
    problem: str = ""  # why it cannot be opened


def new_key() -> str:
    return secrets.token_hex(4)


def create(details: Details) -> str:
    key = new_key()
    with ASSIGNMENTS.writing(key, create=True) as database:
        database.execute("INSERT INTO details VALUES (?, ?, ?, ?)", _stored(details))
    return key


def load(key: str) -> Assignment:
    with ASSIGNMENTS.reading(key) as database:
        return read_assignment(key, database)


def summaries() -> list[Summary]:
    """Last changed first."""
    found = []
    for key in ASSIGNMENTS.stored_keys():
        try:
            with ASSIGNMENTS.reading(key) as database:
                counts = database.execute("SELECT count(*), count(mark) FROM marks").fetchone()
                found.append(Summary(key, read_details(database).title, *counts))
        except MissingError:
            continue
        except UserError as error:
            found.append(Summary(key, "An assignment that cannot be opened", problem=str(error)))
    return found


def edit(key: str, details: Details) -> None:
    """A new scale must hold every mark as it was written."""
    with ASSIGNMENTS.writing(key) as database:
        old, new = read_details(database).scale, details.scale
        if new != old:
            for essay, *marks in database.execute("SELECT essay, mark, blind_mark FROM marks").fetchall():
                try:
                    moved = [None if mark is None else new.value(old.label(mark)) for mark in marks]
                except UserError as error:
                    raise UserError(f"{error} You have used that mark, so nothing was changed.") from None
                database.execute("UPDATE marks SET mark = ?, blind_mark = ? WHERE essay = ?", (*moved, essay))
            database.execute("DELETE FROM steps")
        database.execute("UPDATE details SET title = ?, scale = ?, task = ?, source = ?", _stored(details))


def remove_essay(key: str, number: int) -> None:
    with ASSIGNMENTS.writing(key) as database:
        database.execute("DELETE FROM essays WHERE essay = ?", (number,))
        database.execute("DELETE FROM batches WHERE batch NOT IN (SELECT batch FROM essays)")
        database.execute("DELETE FROM steps WHERE step NOT IN (SELECT step FROM earlier_marks)")


def delete(key: str) -> None:
    """For good: essays, marks, comments and the model kept from them."""
    from aes.model import library

    # The model goes first: if that fails, the assignment is still there to be deleted again.
    library.delete(model_name(key))
    ASSIGNMENTS.delete(key)


def read_details(database: sqlite3.Connection) -> Details:
    title, scale, task, source = database.execute("SELECT * FROM details").fetchone()
    return Details(title, Scale.parse(scale), task, source)


def read_assignment(key: str, database: sqlite3.Connection) -> Assignment:
    try:
        return _checked(_read(key, database))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise sqlite3.DataError(error) from error


def _read(key: str, database: sqlite3.Connection) -> Assignment:
    rosters = {
        batch: Roster(name, json.loads(header), [], [])
        for batch, name, header in database.execute("SELECT * FROM batches ORDER BY batch")
    }
    essays = []
    for number, batch, stored, *marking in database.execute(
        "SELECT essay, batch, student, mark, accepted, blind_mark, suggestion_seen, comment "
        "FROM essays JOIN marks USING (essay) ORDER BY batch, essay"
    ):
        student = Student(**json.loads(stored))
        rosters[batch].students.append(student)
        essays.append(Essay(number, student, rosters[batch].title, *marking))
    step = database.execute("SELECT * FROM steps ORDER BY step DESC LIMIT 1").fetchone()
    return Assignment(key, read_details(database), essays, list(rosters.values()), step and Step(*step))


def _checked(assignment: Assignment) -> Assignment:
    """SQLite and JSON hand back whatever they hold, so damage would otherwise surface far from here."""
    words = [assignment.details.title, assignment.details.task, assignment.details.source]
    words += [essay.comment for essay in assignment.essays]
    text_fields = [field.name for field in fields(Student) if field.type is str]
    for roster in assignment.rosters:
        words += [roster.title, *roster.header]
        for student in roster.students:
            words += [cell for cell, _ in zip(student.cells, roster.header, strict=True)]
            words += [getattr(student, name) for name in text_fields]
    marks = {m for essay in assignment.essays for m in (essay.mark, essay.blind_mark) if m is not None}
    for mark in marks:
        assignment.scale.value(mark + 0.0)  # refuses text, which Scale would read
    if not all(isinstance(word, str) for word in words):
        raise TypeError("text was expected")
    return assignment


def _stored(details: Details) -> tuple[str, ...]:
    return details.title.strip(), str(details.scale), details.task, details.source
