"""Marks changed on Grade a class. A class reaches the disk only with its first changed mark."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from aes.assignments.database import MissingError, Shelf
from aes.errors import UserError

_CLASSES = Shelf(
    folder="classes",
    noun="class",
    version=1,
    schema=(
        "CREATE TABLE class (one INTEGER PRIMARY KEY, title TEXT, model TEXT, saved TEXT, contents TEXT)",
        "CREATE TABLE marks (model TEXT, position INTEGER, mark REAL, PRIMARY KEY (model, position))",
    ),
)


@dataclass(frozen=True)
class KeptClass:
    key: str
    title: str
    model: str  # the one in use at the last change
    changed: int
    saved: datetime


def class_key(contents: Any) -> str:
    """The same for the same class, so that uploading it again finds its changed marks."""
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()[:24]


def change_mark(
    key: str, title: str, contents: Any, model: str, row: int, mark: float | None, seen: float | None
) -> None:
    """Keep a mark, or with None drop it. `seen` is the changed mark that the teacher's tab was showing."""
    place = (model, int(row))
    with _CLASSES.writing(key, create=True) as database:
        found = database.execute("SELECT mark FROM marks WHERE model = ? AND position = ?", place).fetchone()
        if (found[0] if found else None) not in (seen, mark):
            raise UserError("This mark was changed in another tab, so it was left as it is. Check it again.")
        if mark is None:
            database.execute("DELETE FROM marks WHERE model = ? AND position = ?", place)
        else:
            database.execute("REPLACE INTO marks VALUES (?, ?, ?)", (*place, float(mark)))
        if not database.execute("SELECT 1 FROM class").fetchone():
            database.execute(
                "INSERT INTO class (title, contents) VALUES (?, ?)", (title, json.dumps(contents))
            )
        database.execute("UPDATE class SET model = ?, saved = ?", (model, datetime.now().isoformat()))


def changed_marks(key: str, model: str) -> dict[int, float]:
    """By row. Each model has its own, because scales differ."""
    with suppress(MissingError), _CLASSES.reading(key) as database:
        return dict(database.execute("SELECT position, mark FROM marks WHERE model = ?", (model,)))
    return {}


def kept_contents(key: str) -> Any | None:
    with suppress(MissingError), _CLASSES.reading(key) as database:
        return json.loads(database.execute("SELECT contents FROM class").fetchone()[0])
    return None


def kept_classes() -> list[KeptClass]:
    """Last changed first. An unreadable one is listed too: opening it says why, and it can be removed."""
    classes = []
    for key in _CLASSES.stored_keys():
        try:
            with _CLASSES.reading(key) as database:
                title, model, changed, saved = database.execute(
                    "SELECT title, model, (SELECT count(*) FROM marks), saved FROM class"
                ).fetchone()
            classes.append(KeptClass(key, title, model, changed, datetime.fromisoformat(saved)))
        except MissingError:
            continue
        except UserError:
            written = datetime.fromtimestamp(_CLASSES.path(key).stat().st_mtime)
            classes.append(KeptClass(key, "A class that cannot be opened", "", 0, written))
    return classes


def forget_class(key: str) -> None:
    """Remove the class's essays and changed marks for good."""
    _CLASSES.delete(key)
