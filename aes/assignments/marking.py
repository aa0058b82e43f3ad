"""Change marks and comments. Each change is on disk when its function returns.

`seen` is what the teacher's tab was showing. If the disk holds something else, another tab was quicker,
and the change is refused.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from aes.assignments.assignment import essays_in_words
from aes.assignments.store import ASSIGNMENTS, read_details
from aes.errors import UserError


class Change(NamedTuple):
    number: int
    mark: float
    accepted: bool
    blind: bool


def give(key: str, number: int, written: str, seen: float | None = None, blind: bool = False) -> None:
    """The teacher's own mark. It is blind only if this essay's suggestion has never been opened."""
    with ASSIGNMENTS.writing(key) as database:
        scale = read_details(database).scale
        mark, stored = scale.value(written), _stored(database, number, "mark")
        if stored == mark:
            return
        if stored != seen:
            raise UserError(
                f"In another tab this essay now has {scale.label(stored) or 'no mark'}, "
                f"so {scale.label(mark)} was not saved. You can change it under Review."
            )
        record(database, f"the mark {scale.label(mark)}", [Change(number, mark, False, blind)])


def accept(key: str, suggestions: Mapping[int, str]) -> None:
    """Confirm suggestions, by essay number, as they were shown."""
    with ASSIGNMENTS.writing(key) as database:
        scale = read_details(database).scale
        changes = []
        for number, written in suggestions.items():
            mark, stored = scale.value(written), _stored(database, number, "mark")
            if stored is None:
                changes.append(Change(number, mark, True, False))
            elif stored != mark:
                raise UserError(
                    f"In another tab an essay was given {scale.label(stored)}, so nothing was accepted here."
                )
        record(database, f"accepting {essays_in_words(len(changes))}", changes)


def undo(key: str, step: int) -> None:
    with ASSIGNMENTS.writing(key) as database:
        if database.execute("SELECT max(step) FROM steps").fetchone()[0] != step:
            raise UserError("Marks were changed in another tab since then, so nothing was undone.")
        earlier = database.execute(
            "SELECT mark, accepted, blind_mark, essay FROM earlier_marks WHERE step = ?", (step,)
        ).fetchall()
        database.executemany(
            "UPDATE marks SET mark = ?, accepted = ?, blind_mark = ? WHERE essay = ?", earlier
        )
        database.execute("DELETE FROM steps WHERE step = ?", (step,))


def comment(key: str, number: int, text: str, seen: str = "") -> None:
    with ASSIGNMENTS.writing(key) as database:
        if _stored(database, number, "comment") not in (seen, text):
            raise UserError(f"This comment was changed in another tab, so yours was not saved: “{text}”")
        database.execute("UPDATE marks SET comment = ? WHERE essay = ?", (text, number))


def note_suggestion_seen(key: str, number: int) -> None:
    with ASSIGNMENTS.writing(key) as database:
        database.execute("UPDATE marks SET suggestion_seen = 1 WHERE essay = ?", (number,))


def record(database: sqlite3.Connection, description: str, changes: Sequence[Change]) -> None:
    """Make the changes as one step that can be undone."""
    if not changes:
        return
    step = database.execute("INSERT INTO steps (description) VALUES (?)", (description,)).lastrowid
    database.executemany(
        "INSERT INTO earlier_marks SELECT ?, essay, mark, accepted, blind_mark FROM marks WHERE essay = ?",
        [(step, change.number) for change in changes],
    )
    database.executemany(
        "UPDATE marks SET mark = :mark, accepted = :accepted, "
        "blind_mark = CASE WHEN :blind AND NOT suggestion_seen THEN :mark ELSE blind_mark END "
        "WHERE essay = :number",
        [change._asdict() for change in changes],
    )


def _stored(database: sqlite3.Connection, number: int, column: str) -> Any:
    found = database.execute(f"SELECT {column} FROM marks WHERE essay = ?", (number,)).fetchone()
    if found is None:
        raise UserError("This essay was removed in another tab.")
    return found[0]
