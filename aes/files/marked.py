"""The marked essays of a class, for training and evaluation."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from aes.errors import UserError
from aes.files import headings
from aes.files.columns import ColumnChoice, MissingColumn, list_columns, position
from aes.files.headings import own_headings, plain
from aes.files.mark_cells import out_of, written_mark
from aes.files.roster import FIND_ALL, Roster, Student, read_class
from aes.files.sources import File
from aes.files.tables import Table
from aes.marked import MarkedEssays, Trait
from aes.scale import Scale, read_number

_PROMPT_HEADINGS = ("essay set", "prompt id", "prompt name", "prompt")
_RATER = re.compile(r"(?:rater|marker|reader|grader|human|score|r) ?([12])(?: domain1| score| mark)?")
_NOT_A_TRAIT = re.compile(
    r"\b(ids?|no|nr|num|number|index|row|unnamed|date|time|timestamp|day|week|month|year|term|semester|age"
    r"|count|words|characters|chars|sentences|paragraphs|pages|minutes|duration|fold|split|set|prompt|task"
    r"|class|period|section|group|room|school|teacher|level|gender|sex|race|ell|attempts?|late|version|n"
    r"|max|maximum|possible|total|percent|percentage|rank|weight|predicted)\b"
    r"|^(rater|marker|reader|grader|column) ?\d|^(length|essay length|wordcount|wc|form|[\d ]*)$"
)
_QUESTION_POINTS = re.compile(r" \[Score\]$|^Points - ")  # of Google and Microsoft Forms
_HIGHEST_TRAIT_MARK = 25  # unless the overall mark goes higher


def read_marked(
    files: Iterable[File],
    choice: ColumnChoice = FIND_ALL,
    scale: Scale | None = None,
    traits: Sequence[str] | None = None,
    essay_set: str | None = None,
) -> tuple[MarkedEssays, list[str]]:
    return marked_essays(read_class(files, choice), scale, traits, essay_set)


def marked_essays(
    roster: Roster,
    scale: Scale | None = None,
    traits: Sequence[str] | None = None,
    essay_set: str | None = None,
) -> tuple[MarkedEssays, list[str]]:
    """The essays that have marks, and notes to show the user on what was left out or taken as a trait.

    `traits` names the trait columns; None finds them. `essay_set` picks one of several prompts.
    """
    students = _of_one_prompt(roster, essay_set)
    marked = [student for student in students if student.mark and student.text]
    table = Table(roster.title, roster.header, [student.cells for student in marked], [])
    if not marked:
        advice = (
            f"No essay in “{roster.title}” has a mark. If the marks are in one of these columns, choose it "
            f"with --score-column: {list_columns(table)}."
        )
        raise UserError(" ".join([*roster.notes[:5], advice]))
    notes = list(roster.notes)
    if unmarked := sum(not student.mark for student in students):
        notes.append(f"{unmarked:,} unmarked {'essay was' if unmarked == 1 else 'essays were'} left out.")
    if textless := len(students) - len(marked) - unmarked:
        notes.append(f"{textless:,} marked {'row' if textless == 1 else 'rows'} with no essay left out.")
    marks = read_marks(marked, [student.mark for student in marked], scale)
    found = (
        _find_traits(table, marked, marks.scale) if traits is None else _named_traits(table, marked, traits)
    )
    if found:
        notes.append(f"Traits: {', '.join(found)}.")
    ids = [student.id for student in marked]
    if not all(ids):
        ids = [student.id or student.name or f"row {student.line}" for student in marked]
    texts = [student.text for student in marked]
    return MarkedEssays(ids, texts, marks.marks, marks.scale, found, _raters(table)), notes


def prompt_values(roster: Roster) -> list[str]:
    """Each student's prompt, in a file that has a column for it."""
    names = [plain(heading) for heading in roster.header]
    at = next((names.index(heading) for heading in _PROMPT_HEADINGS if heading in names), None)
    return ["" if at is None else student.cells[at].strip() for student in roster.students]


def _of_one_prompt(roster: Roster, wanted: str | None) -> list[Student]:
    prompts = prompt_values(roster)
    present = list(dict.fromkeys(filter(None, prompts)))
    listing = ", ".join(prompt[:40] for prompt in present[:20]) or "none"
    if wanted is None:
        if len(present) > 1:
            raise UserError(
                f"“{roster.title}” mixes essays on {len(present)} prompts ({listing}); a model learns one. "
                "Choose one with --essay-set, or save each prompt in a file of its own."
            )
        return roster.students
    if wanted not in present:
        raise UserError(f"“{roster.title}” has no essay set “{wanted}”. It has: {listing}.")
    return [student for student, prompt in zip(roster.students, prompts, strict=True) if prompt == wanted]


def read_marks(students: Sequence[Student], cells: Sequence[str], scale: Scale | None = None) -> Trait:
    """A column's marks. An error names the line of the mark that caused it."""
    values = {"": np.nan}
    try:
        _check_maximum(cells, scale)
        scale = scale or Scale.infer(cells)
        values |= {cell: scale.value(cell) for cell in dict.fromkeys(cells) if cell}
    except UserError as error:
        places = (
            student.place for student, cell in zip(students, cells, strict=True) if f"“{cell}”" in str(error)
        )
        raise UserError(f"{place}: {error}" if (place := next(places, "")) else str(error)) from None
    return Trait(np.array([values[cell] for cell in cells]), scale)


def _check_maximum(cells: Sequence[str], scale: Scale | None) -> None:
    """8 / 10 is not 8 out of 20."""
    maxima = {cell: maximum for cell in dict.fromkeys(cells) if (maximum := out_of(cell)) is not None}
    expected = scale.high if scale else next(iter(maxima.values()), 0)
    for cell, maximum in maxima.items():
        if maximum != expected:
            others = f"the scale is {scale.description}" if scale else f"others are out of {expected:g}"
            raise UserError(f"The mark “{cell}” is out of {maximum:g}, but {others}.")


def _named_traits(table: Table, students: Sequence[Student], names: Sequence[str]) -> dict[str, Trait]:
    traits = {}
    for name in names:
        if (at := position(table, name)) is None:
            raise MissingColumn(table, name)
        traits[table.labels[at]] = read_marks(students, list(map(written_mark, table.column(at))))
    return traits


def _find_traits(table: Table, students: Sequence[Student], overall: Scale) -> dict[str, Trait]:
    """Columns that are mostly filled with marks, and whose headings do not say they are something else."""
    traits = {}
    names = own_headings(table.header)
    columns = [list(map(written_mark, table.column(at))) for at in range(len(names))]
    # The columns that gave the marks and the ids may have been chosen by hand, under any heading.
    by_role = sorted(range(len(names)), key=lambda at: names[at] not in headings.MARK + headings.ID)
    taken = {
        next((at for at in by_role if columns[at] == cells), None)
        for cells in ([student.mark for student in students], [student.id for student in students])
    }
    for at, (label, name, cells) in enumerate(zip(table.labels, names, columns, strict=True)):
        is_other = name in headings.MARK or _NOT_A_TRAIT.search(name) or _RATER.fullmatch(name)
        if (
            at in taken
            or is_other
            or _QUESTION_POINTS.search(label)
            or 2 * sum(map(bool, cells)) < len(cells)
        ):
            continue
        try:
            trait = read_marks(students, cells)
        except UserError:
            continue
        if 1 < trait.scale.high <= max(overall.high, _HIGHEST_TRAIT_MARK) and trait.scale.low >= 0:
            traits[label] = trait
    return traits


def _raters(table: Table) -> NDArray[np.float64] | None:
    found = [at for at, heading in enumerate(table.header) if _RATER.fullmatch(plain(heading))]
    marks = np.array([[read_number(row[at]) for at in found] for row in table.rows], dtype=float)
    return marks if len(found) == 2 and not np.isnan(marks).any() else None
