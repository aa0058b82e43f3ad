"""`aes suggest`: suggest the blank marks of a partly marked class."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from aes.assignments.advice import FEWEST_MARKS, Advice
from aes.assignments.assignment import Essay, essays_in_words
from aes.assignments.classroom import Classroom
from aes.assignments.export import with_confirmed_marks
from aes.assignments.intake import STATUS_COLUMN, marks_in_files
from aes.assignments.track_record import TrackRecord
from aes.cli import options as shared
from aes.errors import UserError
from aes.files.marked import marked_essays, prompt_values
from aes.files.report import result_columns
from aes.files.roster import Roster, read_class
from aes.marked import Trait
from aes.model.learning import FEWEST_ESSAYS, check_marks
from aes.model.result import Result
from aes.scale import Scale


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a table of essays, some of them marked")
    parser.add_argument("--all", action="store_true", help="fill in withheld marks too")
    shared.add_out_option(parser)
    shared.add_marked_options(parser)


def run(options: argparse.Namespace) -> None:
    shared.check_out(options.out, [options.file])
    roster = read_class([options.file], shared.column_choice(options))
    given_scale = shared.chosen_scale(options)
    marked, _ = marked_essays(roster, given_scale, shared.chosen_traits(options), options.essay_set)
    check_marks(replace(marked, traits={}))
    if options.essay_set is not None:
        in_set = zip(roster.students, prompt_values(roster), strict=True)
        roster = replace(roster, students=[student for student, name in in_set if name == options.essay_set])

    # A 0 for handing nothing in may lie outside the scale that was found from the marked essays.
    essays = _essays(roster, marked.scale if marked.scale.letters else given_scale)
    advice = Advice.of(Classroom.prepare(roster.texts), essays, marked.scale, FEWEST_ESSAYS)
    results = _results(advice, options.all)
    columns = result_columns(roster.students, results, marked.scale, {})
    for name, trait in marked.traits.items():
        try:
            columns[f"{name} (trait)" if name in columns else name] = _trait_column(
                advice, trait, options.all
            )
        except UserError as error:
            shared.tell([f"No suggestions for “{name}”: {error}"])
    shared.write_table(options.out, roster, columns | {STATUS_COLUMN: [essay.status for essay in essays]})
    shared.tell([*roster.notes, *_messages(advice, results)])
    if given_scale is None:
        shared.tell(
            [f"The scale {marked.scale.description} comes from your marks. If it is wider, give --scale."]
        )


def _essays(roster: Roster, scale: Scale | None) -> list[Essay]:
    essays = [Essay(row, student) for row, student in enumerate(roster.students)]
    for row, mark, accepted, blind in marks_in_files(roster, scale).values():
        essays[row] = replace(essays[row], mark=mark, accepted=accepted, blind_mark=mark if blind else None)
    return essays


def _results(advice: Advice, reveal: bool) -> list[Result]:
    results = [result.revealed() for result in advice.results] if reveal else advice.results
    return with_confirmed_marks(advice.essays, results)


def _trait_column(advice: Advice, trait: Trait, reveal: bool) -> list[str]:
    """Learned as the overall mark is. `trait` has a value for each essay that has a mark and a text."""
    essays = [Essay(essay.number, essay.student) for essay in advice.essays]
    marked = [essay for essay in essays if essay.student.mark and essay.student.text]
    for essay, mark in zip(marked, trait.marks.tolist(), strict=True):
        essays[essay.number] = replace(essay, mark=None if np.isnan(mark) else mark)
    results = _results(Advice.of(advice.classroom, essays, trait.scale, FEWEST_ESSAYS), reveal)
    return [trait.scale.label(result.predicted) for result in results]


def _messages(advice: Advice, results: list[Result]) -> Iterator[str]:
    blank = [result for essay, result in zip(advice.essays, results, strict=True) if essay.mark is None]
    counts = {
        "marked by you": len(results) - len(blank),
        "suggested": sum(result.shown is not None for result in blank),
        "withheld for your reading": sum(result.withheld for result in blank),
        "with no text": sum(result.mark is None for result in blank),
    }
    listing = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    yield f"{essays_in_words(len(results))}: {listing}."
    if len(advice.rows) < FEWEST_MARKS:
        yield f"With fewer than {FEWEST_MARKS} marks, the suggestions are only a rough guide."
    record = TrackRecord.of(advice)
    yield from filter(None, [*record.findings(), record.warning(), record.outlook()])
    for row in advice.out_of_line()[:10]:
        student = advice.essays[row].student
        yield f"{student.place}: your mark {student.mark} is out of line with your others."
