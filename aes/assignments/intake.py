"""Add a class's essays, and the marks its files already hold, to an assignment."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass

from aes.assignments.assignment import ACCEPTED, UNREVIEWED, Essay, essays_in_words
from aes.assignments.marking import Change, record
from aes.assignments.store import ASSIGNMENTS, read_assignment
from aes.errors import UserError
from aes.files.export import OURS
from aes.files.graded import CHANGED, MARK_COLUMN, ORIGIN_COLUMN, SUGGESTED
from aes.files.marked import read_marks
from aes.files.roster import Roster, Student
from aes.scale import Scale

MOST_ESSAYS = 2_000
STATUS_COLUMN, BLIND_COLUMN = "mark_status", "marked_blind"


@dataclass(frozen=True)
class Added:
    new: int
    known: int
    marks: int
    overruled: int  # marks in the files that differ from confirmed ones

    def __str__(self) -> str:
        parts = (
            (True, f"Added {essays_in_words(self.new)}."),
            (self.known, f"Already here: {essays_in_words(self.known)}."),
            (self.marks, f"Took in your marks for {essays_in_words(self.marks)}."),
            (
                self.overruled,
                f"Kept your confirmed mark, not the file's, for {essays_in_words(self.overruled)}.",
            ),
        )
        return " ".join(sentence for applies, sentence in parts if applies)


def add_essays(key: str, roster: Roster, group: str = "", take_marks: bool = True) -> Added:
    """All of it or, on any error, none of it."""
    with ASSIGNMENTS.writing(key) as database:
        assignment = read_assignment(key, database)
        known = _recognise(roster.students, assignment.essays)
        new = known.count(None)
        if len(assignment.essays) + new > MOST_ESSAYS:
            raise UserError(f"An assignment holds up to {MOST_ESSAYS:,} essays. Split it into several.")
        if new:
            named = (group.strip() or roster.title, json.dumps(roster.header))
            batch = database.execute("INSERT INTO batches (name, header) VALUES (?, ?)", named).lastrowid
        in_files = marks_in_files(roster, assignment.scale) if take_marks else {}
        changes, overruled = [], 0
        for row, (student, essay) in enumerate(zip(roster.students, known, strict=True)):
            if essay is None:
                stored = (batch, json.dumps(asdict(student)))
                inserted = database.execute("INSERT INTO essays (batch, student) VALUES (?, ?)", stored)
                essay = Essay(inserted.lastrowid or 0, student)
                database.execute("INSERT INTO marks (essay) VALUES (?)", (essay.number,))
            if row in in_files and essay.mark is None:
                changes.append(in_files[row]._replace(number=essay.number))
            elif row in in_files:
                overruled += in_files[row].mark != essay.mark
        record(database, f"taking in marks for {essays_in_words(len(changes))}", changes)
    return Added(new, len(known) - new, len(changes), overruled)


def marks_in_files(roster: Roster, scale: Scale | None) -> dict[int, Change]:
    """By row. A suggestion that comes back in our own export does not pass for the teacher's mark."""
    marks = read_marks(roster.students, [student.mark for student in roster.students], scale).marks
    # Where the teacher has a column of the same name, ours comes later and wins.
    header = [heading.replace(OURS, "") for heading in roster.header]
    found = {}
    for row, student in enumerate(roster.students):
        cells = dict(zip(header, student.cells, strict=True))
        origin = cells.get(STATUS_COLUMN) or cells.get(ORIGIN_COLUMN)
        is_final = student.mark == cells.get(MARK_COLUMN)
        was_suggested = origin in (UNREVIEWED, SUGGESTED)
        still_our_suggestion = is_final and was_suggested and student.mark == cells.get("predicted")
        if student.mark and not still_our_suggestion:
            blind = cells.get(BLIND_COLUMN) != "no" and not was_suggested and origin != CHANGED
            found[row] = Change(row, float(marks[row]), is_final and origin == ACCEPTED, blind)
    return found


def _recognise(students: list[Student], essays: list[Essay]) -> list[Essay | None]:
    """Each student's essay if it is here already. One essay stands for one student, never two."""
    by_text = defaultdict(list)
    for essay in essays:
        by_text[tuple(essay.student.text.split())].append(essay)
    found = []
    for student in students:
        alike = by_text[tuple(student.text.split())]
        found.append(same := next((essay for essay in alike if _same_student(student, essay.student)), None))
        if same:
            alike.remove(same)
    return found


def _same_student(one: Student, other: Student) -> bool:
    # The name taken from a document's path depends on which other files came with it.
    same_document = one.line == other.line == 0 and one.file == other.file
    return same_document or (one.id, one.name.casefold()) == (other.id, other.name.casefold())
