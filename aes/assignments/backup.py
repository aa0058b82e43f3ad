"""A backup is a copy of the assignment's database, checked before it is let back in."""

import sqlite3
from contextlib import closing

from aes.assignments import store
from aes.assignments.assignment import LONGEST_TITLE
from aes.assignments.store import ASSIGNMENTS
from aes.errors import UserError
from aes.paths import atomic_write, private_folder

EXTENSION = "secondreader"
_RESTORED = " (restored)"


def back_up(key: str) -> bytes:
    with ASSIGNMENTS.reading(key) as database, closing(sqlite3.connect(":memory:")) as copy:
        database.backup(copy)
        copy.execute("VACUUM")  # drops any trace of removed essays
        return copy.serialize()


def restore(data: bytes) -> str:
    """Always as a new assignment, so that nothing is overwritten. Returns its key."""
    refusal = "This file is damaged, or is not a backup of an assignment. Nothing was restored."
    if not data.startswith(b"SQLite format 3\0"):
        raise UserError(refusal)
    key = store.new_key()
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        try:
            database.deserialize(data)
            _check_structure(database)
            title = store.read_assignment(key, database).details.title
            if title in (summary.title for summary in store.summaries()):
                title = title[: LONGEST_TITLE - len(_RESTORED)] + _RESTORED
            database.executescript("DELETE FROM earlier_marks; DELETE FROM steps")
            database.execute("UPDATE details SET title = ?", (title,))
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            raise UserError(refusal) from None
        private_folder(ASSIGNMENTS.folder)
        with atomic_write(ASSIGNMENTS.path(key)) as file:
            file.write(database.serialize())
    return key


def _check_structure(database: sqlite3.Connection) -> None:
    """Only our own tables: a view or trigger from elsewhere would run on this computer."""
    schema = {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")}
    if schema:
        ASSIGNMENTS.check_version(database)
    if (
        schema != {*ASSIGNMENTS.schema, "CREATE TABLE sqlite_sequence(name,seq)"}
        or database.execute("PRAGMA integrity_check").fetchone() != ("ok",)
        or database.execute("PRAGMA foreign_key_check").fetchone()
    ):
        raise sqlite3.DataError
