"""Whose work a file is, from the names that Canvas, Moodle and Google Classroom give it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:LATE_)?(?P<name>[^_]*)(?:_LATE|_late)?_"
    # essay_2024_05_final.docx and essays_03_15_2026.zip hold dates, not ids.
    r"(?!(?:19|20)\d\d_\d\d?_|\d\d?_\d\d?_(?:20)?\d\d\D)"
    r"(?P<id>\d+|(?<=anon_)[A-Za-z0-9]+)_(?:\d+_.+|(?P<kind>text|link)\.html)"
)


@dataclass(frozen=True)
class Submitter:
    name: str
    id: str
    kind: str = "file"  # Canvas also has "text", typed into the page, and "link"


def submitter(path: str) -> Submitter | None:
    """The student in a Canvas or Moodle file name."""
    if match := _MOODLE.search(path):
        return Submitter(match["name"], match["id"])
    # The file may lie inside a ZIP that the student handed in.
    for part in PurePosixPath(path).parts:
        if "." in part and (match := _CANVAS.fullmatch(part)):
            name = f"Anonymous {match['id']}" if match["name"] == "anon" else match["name"]
            return Submitter(name, match["id"], match["kind"] or "file")
    return None


def names_from_paths(paths: Sequence[str]) -> list[str]:
    """A student's name for each of a class's other files: the part of the path that tells them apart."""
    files = [PurePosixPath(path) for path in paths]
    halves = [file.stem.split(" - ") for file in files if " - " in file.stem]
    # Classroom writes `Student - Title` or the reverse. The title is the end that repeats.
    end = -1 if len({parts[-1] for parts in halves}) > len({parts[0] for parts in halves}) else 0
    names = [file.stem.split(" - ")[end].strip() for file in files]
    # Ann/essay.docx and Bob/essay.docx are told apart by their folders.
    counts, in_folder = Counter(names), Counter(file.parent for file in files)
    return [
        file.parent.name if counts[name] > 1 and in_folder[file.parent] == 1 and file.parent.name else name
        for name, file in zip(names, files, strict=True)
    ]
