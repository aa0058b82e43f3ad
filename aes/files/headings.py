"""What column headings mean, and which row of a table holds them."""

import re
from collections.abc import Sequence

from aes.scale import read_number

# Each list runs from the surest heading to the least sure.
ESSAY = (
    *("essay", "essays", "essay text", "full text", "online text", "text", "student response"),
    *("response", "answer", "submission", "writing", "composition", "body"),
)
NAME = ("student name", "full name", "name", "student", "pupil name", "pupil", "learner", "author")
FIRST_NAME = ("first name", "firstname", "given name", "forename", "first")
LAST_NAME = ("last name", "lastname", "surname", "family name", "last")
EMAIL = ("email address", "email", "e mail", "student email", "username")
ID = (
    *("essay id", "student id", "identifier", "id", "user id", "student number", "student no", "pupil id"),
    *("id number", "candidate number", "sis user id", "sis id", "text id", "essay id comp"),
)
MARK = (
    *("score", "domain1 score", "mark", "marks", "scores", "final score", "final mark", "final grade"),
    *("holistic essay score", "overall score", "overall", "total score", "total points"),
    *("total", "points", "grade"),
)
# Mark is also a student's name and First opens essays, so they are no sign of a header row.
_KNOWN = {*ESSAY, *NAME, *FIRST_NAME, *LAST_NAME, *EMAIL, *ID, *MARK, "timestamp"} - {"mark", "first", "last"}
_ROWS_ABOVE_HEADER = 30
_PROSE_WORDS = 15


def plain(heading: str) -> str:
    """`Essay_ID `, `essayId` and `Essay ID:` all read `essay id`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def own_headings(header: Sequence[str]) -> list[str]:
    """Plain headings, with those that our exports add left blank: a suggestion is not the teacher's mark."""
    names = [plain(heading) for heading in header]
    if "unrounded" not in names:
        return names
    # The teacher may have a Predicted or Final mark of their own. Ours is the last one before `unrounded`.
    end = names.index("unrounded")
    opening = "final mark" if "mark status" in names[:end] else "predicted"
    first = max((at for at in range(end) if names[at] in (opening, f"{opening} second reader")), default=end)
    return names[:first] + [""] * (len(names) - first)


def known_headings(row: Sequence[str]) -> int:
    return sum(len(cell) < 40 and plain(cell) in _KNOWN for cell in row)


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def find_header(rows: Sequence[Sequence[str]]) -> tuple[int, bool]:
    """The row where the table starts, below any title, and whether that row is a header or a student."""
    top = rows[:_ROWS_ABOVE_HEADER]
    evidence = [(_header_evidence(row, top[:at]), filled(row)) for at, row in enumerate(top)]
    if max(evidence)[0]:
        return evidence.index(max(evidence)), True
    usual = sorted(count for _, count in evidence if count)
    start = next(at for at, row in enumerate(top) if 2 * filled(row) > usual[len(usual) // 2]) if usual else 0
    is_student = any(_is_prose(cell) or read_number(cell) is not None for cell in top[start])
    # A word that recurs in the next row is no heading.
    unshared = set(top[start]).difference(*top[start + 1 : start + 2])
    return start, bool(known_headings(list(unshared))) or not is_student


def _header_evidence(row: Sequence[str], above: Sequence[Sequence[str]]) -> int:
    """One known word, such as Student or Total, proves nothing beside an essay or below one."""
    if (known := known_headings(row)) != 1:
        return known
    as_full = [other for other in above if filled(other) >= max(2, filled(row))]
    return int(not any(_is_prose(cell) for other in (row, *as_full) for cell in other))


def _is_prose(cell: str) -> bool:
    words = len(cell.split())
    is_question = cell.rstrip().endswith("?") and words < 4 * _PROSE_WORDS
    return not is_question and (words >= _PROSE_WORDS or (words > 2 and cell.rstrip().endswith((".", "!"))))
