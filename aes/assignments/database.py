"""One private SQLite file for each assignment or class, so that deleting it leaves nothing behind."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from aes.errors import UserError
from aes.paths import data_folder, private_folder

_KEY = re.compile(r"[0-9a-f]{8,64}")
# EXTRA also syncs the folder, without which a power cut can undo a commit; fullfsync is macOS's real flush.
_SETTINGS = "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON; PRAGMA foreign_keys=ON"
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


class MissingError(UserError):
    """The file was deleted, perhaps in another tab, or was never written."""


@dataclass(frozen=True)
class Shelf:
    """A folder of databases that share a schema, each named by a key."""

    folder: str
    noun: str
    version: int
    schema: tuple[str, ...]

    def path(self, key: str) -> Path:
        if not _KEY.fullmatch(key):  # keys arrive in the page's address
            raise self._missing()
        return data_folder() / self.folder / f"{key}.sqlite3"

    def stored_keys(self) -> list[str]:
        """Last changed first."""
        files = (data_folder() / self.folder).glob("*.sqlite3")
        newest_first = sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True)
        return [file.stem for file in newest_first if _KEY.fullmatch(file.stem)]

    @contextmanager
    def reading(self, key: str) -> Iterator[sqlite3.Connection]:
        with self._transaction(key, "BEGIN") as database:
            self.check_version(database)
            yield database

    @contextmanager
    def writing(self, key: str, create: bool = False) -> Iterator[sqlite3.Connection]:
        """Everything done in the block is on disk when it ends, or none of it is. Writers take turns."""
        with self._transaction(key, "BEGIN IMMEDIATE", create) as database:
            if create and _is_blank(database):
                for statement in (*self.schema, f"PRAGMA user_version={self.version}"):
                    database.execute(statement)
            self.check_version(database)
            yield database

    def delete(self, key: str) -> None:
        path = self.path(key)
        path.unlink(missing_ok=True)
        # A crash leaves a journal, which holds copies of pages.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)

    def check_version(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > self.version:
            raise UserError(
                f"This {self.noun} was saved by a newer Second Reader (format {version}; this one reads "
                f"{self.version}). Update Second Reader to open it. It has not been changed."
            )
        if _is_blank(database):
            raise self._missing()

    @contextmanager
    def _transaction(self, key: str, begin: str, create: bool = False) -> Iterator[sqlite3.Connection]:
        path = self.path(key)
        try:
            if create:
                private_folder(self.folder)
                path.touch(mode=0o600)  # SQLite gives the journal the same permissions
            elif not path.exists():
                raise self._missing()
            address = f"{path.absolute().as_uri()}?mode=rw"
            with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as database:
                database.executescript(_SETTINGS)
                database.execute(begin)
                yield database
                database.execute("COMMIT")  # closing without it rolls back
        except (sqlite3.DatabaseError, OSError) as error:
            raise UserError(self._explain(error, path)) from error

    def _missing(self) -> MissingError:
        return MissingError(f"That {self.noun} is not on this computer. It may have been deleted.")

    def _explain(self, error: Exception, path: Path) -> str:
        cause = getattr(error, "sqlite_errorname", "")
        if cause.startswith("SQLITE_BUSY"):
            return f"Another program is using this {self.noun}. Nothing was changed; try again."
        if isinstance(error, sqlite3.DataError) or cause.startswith(_DAMAGE):
            return f"The file of this {self.noun} is damaged: {path}. Restore a backup if you have one."
        return (
            f"Not saved: the disk is full, or {path.parent} cannot be written to ({error}). "
            "Everything saved earlier is safe. Make room, then try again."
        )


def _is_blank(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master").fetchone() is None
