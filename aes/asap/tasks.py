"""The task and source passage of an ASAP prompt, cut out of the description that comes with the data."""

from itertools import dropwhile, takewhile
from pathlib import Path

_HEADINGS = ("Source Essay", "Prompt")


def task_text(prompt: int, folder: Path) -> str:
    """What the students were given to read, from `prompts/setN.txt`; empty if the folder lacks that file."""
    path = folder / "prompts" / f"set{prompt}.txt"
    if not path.is_file():
        return ""
    lines = map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    from_heading = dropwhile(lambda line: line not in _HEADINGS, lines)
    given = takewhile(lambda line: not line.startswith("Rubric Guidelines"), from_heading)
    return "\n".join(line for line in given if line and line not in _HEADINGS)
