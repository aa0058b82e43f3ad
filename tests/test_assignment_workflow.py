import csv
import io
from dataclasses import replace

import numpy as np
import pytest

import aes
from aes.assignments import intake, marking, store
from aes.assignments.advice import Advice
from aes.assignments.assignment import Details, Essay, model_name
from aes.assignments.classroom import Classroom
from aes.assignments.export import export_columns, final_marks
from aes.assignments.sheets import sheets
from aes.assignments.track_record import TrackRecord
from aes.cli import main
from aes.errors import UserError
from aes.files.columns import ColumnChoice
from aes.files.export import export_bytes
from aes.files.graded import GradedClass
from aes.files.roster import Student, combine, read_class
from aes.model import library
from aes.samples import sample_class
from tests.test_assignment_store import roster_of

SAMPLE = sample_class()
SCALE = SAMPLE.scale
SCRAMBLED, EMPTY, TWIN, ORIGINAL = 30, 31, 32, 29
TEXTS = [
    *SAMPLE.texts,
    " ".join(np.random.default_rng(0).permutation(max(SAMPLE.texts, key=len).split()[::2])),
    "",
    SAMPLE.texts[ORIGINAL],
]


@pytest.fixture(scope="module")
def classroom():
    return Classroom.prepare(TEXTS)


def essays_with(marks):
    """The first essays, marked blind."""
    marks = [*map(float, marks), *[None] * (len(TEXTS) - len(marks))]
    return [
        Essay(row + 1, Student([], "class.csv", row + 2, f"Student {row}", "", text), "", mark, False, mark)
        for row, (text, mark) in enumerate(zip(TEXTS, marks, strict=True))
    ]


@pytest.fixture(scope="module")
def advice(classroom):
    return Advice.of(classroom, essays_with(SAMPLE.marks[:20]), SCALE)


def test_the_rough_order_has_flagged_essays_first_and_follows_quality(classroom):
    order, flagged = classroom.rough_order(), {row for row, flags in enumerate(classroom.flags) if flags}
    assert {SCRAMBLED, EMPTY, TWIN, ORIGINAL} <= flagged == set(order[: len(flagged)])
    marks = SAMPLE.marks[order[len(flagged) :]]
    assert marks[:8].mean() > marks[-8:].mean() + 2


def test_only_essays_that_can_be_marked_blind_are_picked(classroom):
    essays = essays_with([])
    essays[0] = replace(essays[0], mark=5.0, accepted=True)
    essays[1] = replace(essays[1], suggestion_seen=True)
    picked = []
    while (row := classroom.next_to_mark(essays, skipped={essays[2].number})) is not None:
        picked.append(row)
        essays[row] = replace(essays[row], mark=5.0)
    assert sorted(picked) == [row for row in range(3, len(TEXTS)) if classroom.learner.readable[row]]


@pytest.mark.parametrize(
    ("marks", "message"), [([4, 5, 6], "start at 10 marks.*given 3"), ([8] * 12, "Every mark is 8")]
)
def test_too_few_or_equal_marks_get_a_message(classroom, marks, message):
    with pytest.raises(UserError, match=message):
        Advice.of(classroom, essays_with(marks), SCALE)


def test_accepted_suggestions_change_neither_the_suggestions_nor_the_record(classroom, advice):
    essays = [e if e.mark else replace(e, mark=2.0, accepted=True) for e in advice.essays]
    after = Advice.of(classroom, essays, SCALE)
    assert after.results == advice.results
    assert TrackRecord.of(after).findings() == TrackRecord.of(advice).findings()


def test_withheld_and_flagged_essays_are_reviewed_first_and_never_accepted_together(advice):
    order = advice.least_certain_first()
    assert (order[0], order[-1]) == (SCRAMBLED, EMPTY)
    assert advice.results[SCRAMBLED].predicted is advice.results[EMPTY].mark is None
    plain = [row for row in order if not advice.results[row].flags]
    assert list(advice.suggestions.doubt[plain]) == sorted(advice.suggestions.doubt[plain], reverse=True)
    assert set(advice.acceptable_together()) == {row + 1 for row in plain}
    assert plain
    assert not {SCRAMBLED, EMPTY, TWIN, ORIGINAL} & set(plain)


def test_a_mark_on_a_withheld_essay_is_not_learned_from(classroom, advice):
    essays = list(advice.essays)
    essays[SCRAMBLED] = replace(essays[SCRAMBLED], mark=2.0)
    assert Advice.of(classroom, essays, SCALE).results == advice.results


def test_the_record_counts_blind_marks_as_they_were_first_given(classroom, advice):
    essays = list(advice.essays)
    first = advice.rows[0]
    essays[first] = replace(essays[first], mark=12.0 if essays[first].mark < 12 else 2.0)
    essays[25] = replace(essays[25], mark=7.0)
    record = TrackRecord.of(Advice.of(classroom, essays, SCALE))
    assert list(record.blind) == list(SAMPLE.marks[advice.rows])
    close = np.count_nonzero(abs(record.blind - record.suggested) <= 1)
    assert f"within one mark of yours on {close} essays of {len(advice.rows)}" in record.findings()[0]
    assert record.findings()[1].startswith("Word count alone")


def test_without_blind_marks_no_accuracy_is_claimed(classroom, advice):
    essays = [replace(essay, blind_mark=None) for essay in advice.essays]
    (finding,) = TrackRecord.of(Advice.of(classroom, essays, SCALE)).findings()
    assert "You have given 0" in finding


def test_poor_suggestions_are_called_poor(classroom, advice):
    shuffled = np.random.default_rng(1).permutation(SAMPLE.marks[:20])
    assert "poor" in TrackRecord.of(Advice.of(classroom, essays_with(shuffled), SCALE)).warning()
    assert TrackRecord.of(advice).warning() == ""


def test_a_slip_of_the_hand_is_out_of_line(classroom, advice):
    marks = SAMPLE.marks[:20].copy()
    best = advice.rows[marks[advice.rows].argmax()]
    marks[best] = 2
    assert Advice.of(classroom, essays_with(marks), SCALE).out_of_line()[0] == best
    assert best not in advice.out_of_line()


def test_the_essays_either_side_bracket_the_suggestion(advice):
    marks = advice.marked.marks
    below, above = (advice.essays[row].mark for row in advice.either_side(25, 7.4))
    assert (below, above) == (marks[marks < 7.4].max(), marks[marks > 7.4].min())
    assert advice.either_side(25, 12.5)[1] is None


def test_a_kept_model_gives_the_suggestions_and_goes_with_its_assignment(advice, home):
    key = store.create(Details("Computers", SCALE))
    for _ in range(2):
        library.save(advice.model(model_name(key), "Computers"), advice.marked)
    assert "Computers" in [info.title for info in library.available()]
    rows = [row for row in range(20, 29) if not advice.results[row].flags]
    scored = aes.load(model_name(key)).score([TEXTS[row] for row in rows])
    assert [r.unrounded for r in scored] == pytest.approx(
        [advice.results[r].unrounded for r in rows], abs=0.05
    )
    store.delete(key)
    assert not [file for file in home.rglob("*") if file.is_file()]


@pytest.fixture
def assignment(advice):
    """Twenty marks from the file, one accepted, one changed, and a second class with other columns."""
    key = store.create(Details("<i>Computers</i>", SCALE))
    marks = [*SAMPLE.marks[:20], *[""] * 12]
    rows = [(f"<b>{row}</b>", text, mark) for row, (text, mark) in enumerate(zip(TEXTS, marks, strict=False))]
    intake.add_essays(key, roster_of([("name", "essay", "score"), *rows]), "Period 1")
    intake.add_essays(key, roster_of([("essay", "house", "name"), (TEXTS[TWIN], "Red", "Zed")]), "Period 2")
    marking.accept(key, {21: "6"})
    marking.give(key, 22, "9")
    marking.comment(key, 22, "=1+1 <script>x</script>")
    return store.load(key)


def exported(assignment, results, unreviewed):
    marks = final_marks(assignment.essays, results, unreviewed)
    columns = export_columns(assignment.essays, results, marks, SCALE)
    return export_bytes("csv", combine("Computers", assignment.rosters), columns)


def test_the_export_records_how_each_mark_came_about(assignment, advice):
    rows = list(csv.DictReader(io.StringIO(exported(assignment, advice.results, False).decode("utf-8-sig"))))
    assert list(rows[0])[:5] == ["name", "essay", "score", "house", "final_mark"]
    assert [(row["final_mark"], row["mark_status"], row["marked_blind"]) for row in rows[19:23]] == [
        (SCALE.label(SAMPLE.marks[19]), "given", "yes"),
        ("6", "accepted", "no"),
        ("9", "given", "no"),
        ("", "unreviewed", ""),
    ]
    assert rows[21]["comment"].startswith("'=")
    assert rows[22]["predicted"] == SCALE.label(advice.results[22].predicted)
    assert (rows[TWIN]["name"], rows[TWIN]["house"], rows[TWIN]["class"]) == ("Zed", "Red", "Period 2")
    everything = final_marks(assignment.essays, advice.results, unreviewed=True)
    assert (everything[21], everything[SCRAMBLED], everything[EMPTY]) == (9, None, None)


def test_suggestions_in_an_export_do_not_come_back_as_the_teachers_marks(assignment, advice):
    key = store.create(assignment.details)
    file = ("marks.csv", exported(assignment, advice.results, unreviewed=True))
    intake.add_essays(key, read_class([file], ColumnChoice(mark="final_mark")))
    before, after = (
        [(e.mark, e.status, e.is_blind) for e in a.essays] for a in (assignment, store.load(key))
    )
    assert after == before


def test_nor_do_the_suggestions_exported_from_grade_a_class(advice):
    roster = roster_of([("essay", "Final mark"), (TEXTS[0], "3"), (TEXTS[1], ""), (TEXTS[2], "")])
    columns = GradedClass(roster, advice.results[:3], SCALE, {}, changed={1: 5}).export_columns()
    assert all(columns["final_mark"])
    file = ("marks.csv", export_bytes("csv", roster, columns))
    found = intake.marks_in_files(read_class([file], ColumnChoice(mark="final_mark (Second Reader)")), SCALE)
    assert {row: (change.mark, change.blind) for row, change in found.items()} == {
        0: (3, True),
        1: (5, False),
    }


def test_each_sheet_holds_one_students_work_as_text(assignment, advice):
    marks = final_marks(assignment.essays, advice.results, unreviewed=False)
    document = sheets(assignment, marks, with_essays=True)
    pages = document.split("<section>")[1:]
    assert len(pages) == 22
    assert not any(tag in document for tag in ("<script>", "<i>", "<h1><b>"))
    assert "&lt;b&gt;21&lt;/b&gt;" in pages[21]
    assert "<b>9</b> out of 12" in pages[21]
    assert [at for at, page in enumerate(pages) if "=1+1 &lt;script&gt;" in page] == [21]
    assert [page.count("Your essay") for page in pages] == [1] * 22
    assert "Your essay" not in sheets(assignment, marks)


@pytest.fixture
def suggest(tmp_path, capsys):
    def run(marks, *options, **other_columns):
        columns = {"id": [f"{row:03}" for row in range(len(TEXTS))], "essay": TEXTS, "score": marks}
        columns |= other_columns
        with (tmp_path / "class.csv").open("w", newline="", encoding="utf-8") as file:
            padded = ([*cells, *[""] * (len(TEXTS) - len(cells))] for cells in columns.values())
            csv.writer(file).writerows([columns, *zip(*padded, strict=True)])
        status = main(["suggest", str(tmp_path / "class.csv"), *options])
        printed = capsys.readouterr()
        return status, list(csv.DictReader(io.StringIO(printed.out))), printed.err

    return run


def test_the_command_fills_the_blanks_and_leaves_given_marks(suggest, advice):
    status, rows, messages = suggest(SAMPLE.marks[:20], "--scale", "2:12")
    assert status == 0
    assert list(rows[0]) == [
        "id",
        "essay",
        "score",
        "predicted",
        "low",
        "high",
        "unrounded",
        "flags",
        "mark_status",
    ]
    assert [row["id"] for row in rows] == [f"{row:03}" for row in range(len(TEXTS))]
    expected = [*SAMPLE.marks[:20], *(result.predicted for result in advice.results[20:])]
    assert [row["predicted"] for row in rows] == list(map(SCALE.label, expected))
    assert [row["mark_status"] for row in rows] == ["given"] * 20 + ["unreviewed"] * 13
    assert (rows[SCRAMBLED]["predicted"], rows[EMPTY]["predicted"], rows[EMPTY]["flags"]) == ("", "", "empty")
    assert "20 marked by you" in messages
    assert "Word count alone" in messages


def test_the_command_keeps_a_zero_for_no_essay_without_widening_the_scale(suggest):
    status, rows, messages = suggest([*SAMPLE.marks[:20], *[""] * (EMPTY - 20), 0])
    assert (status, rows[EMPTY]["predicted"], rows[EMPTY]["mark_status"]) == (0, "0", "given")
    assert f"The scale {SAMPLE.marks[:20].min():g} to" in messages


def test_the_command_takes_letters_and_traits_and_can_reveal(suggest):
    letters = ["FDCBA"[min(int(mark - 2) // 2, 4)] for mark in SAMPLE.marks[:20]]
    _, rows, _ = suggest(letters, "--all", grammar=SAMPLE.marks[:19] // 3 + 1)
    assert {row["predicted"] for row in rows[20:EMPTY]} <= set("FDCBA")
    assert rows[EMPTY]["predicted"] == ""
    grammar = [float(row["grammar (Second Reader)"]) for row in rows[:EMPTY]]
    assert grammar[:19] == list(SAMPLE.marks[:19] // 3 + 1)


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ([], "has a mark"),
        ([3, 4], "at least 5 marked essays"),
        ([4] * 12, "Every mark is 4"),
        ([3, 4, 5, 6, 2, 7], "The mark “7” is not on the scale 1 to 6"),
    ],
)
def test_the_command_explains_marks_it_cannot_learn_from(suggest, marks, message):
    status, rows, messages = suggest(marks, "--scale", "1:6")
    assert (status, rows) == (2, [])
    assert message in messages
