import io

import openpyxl
import pytest

from aes.files.export import export_bytes
from aes.files.graded import Comparison, GradedClass
from aes.files.report import result_columns, summary
from aes.files.roster import Roster, Student, read_class
from aes.model.result import Flag, Mark, Result
from aes.scale import Scale
from tests.school_files import ROWS, csv_rows, delimited

SCALE = Scale(0, 6)
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1", "{=1+1}", "<r><t>x</t></r>"]


def roster_of(rows):
    return read_class([("a.csv", delimited(rows))])


def sheet_of(data):
    return list(openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows())


def student(name="Ann", id_="", problem="", mark=""):
    return Student([name], "a.csv", 2, name, id_, "" if problem else "Text.", mark, problem, problem)


def result(mark, *flags):
    return Result(
        Mark(mark, mark, mark + 1, mark + 0.25, {"ideas": 2}), flags, any(f.withholds for f in flags)
    )


def graded(cells, suggested, changed=(), **options):
    roster = Roster("a", ["name"], [student(mark=cell) for cell in cells], [])
    return GradedClass(roster, list(map(result, suggested)), SCALE, {}, dict(changed), **options)


def test_csv_keeps_the_teachers_columns_and_opens_in_excel():
    data = export_bytes("csv", roster_of(ROWS), {"predicted": ["0", ""], "Score": ["-1", "-"]})
    assert data.startswith(b"\xef\xbb\xbf")
    added = [["predicted", "Score (Second Reader)"], ["0", "-1"], ["", "-"]]
    assert csv_rows(data) == [own + ours for own, ours in zip(ROWS, added, strict=True)]


def test_xlsx_has_numbers_for_marks_and_keeps_ids_as_written():
    rows = sheet_of(export_bytes("xlsx", roster_of(ROWS), {"predicted": ["0", ""]}))
    assert [[cell.value for cell in row] for row in rows[1:]] == [
        [*ROWS[1][:3], 3.5, 0],
        [7, *ROWS[2][1:3], 2, None],
    ]


def test_formulas_stay_text_and_read_back_the_same():
    roster = roster_of([["name", "essay", "=A1"], *([cell] * 3 for cell in FORMULAS)])
    added = {"comment": FORMULAS}
    cells = [cell for row in sheet_of(export_bytes("xlsx", roster, added)) for cell in row]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value.strip() for cell in cells[4::4]] == [cell.strip() for cell in FORMULAS]
    data = export_bytes("csv", roster, added)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv_rows(data) for cell in row)
    assert read_class([("b.csv", data)]).texts == FORMULAS


def test_an_essay_too_long_for_an_excel_cell_is_not_cut():
    essay = "A long essay. " * 5000
    header, row = sheet_of(export_bytes("xlsx", roster_of([["essay"], [essay]]), {"predicted": ["1"]}))
    assert [cell.value for cell in header] == ["essay", "predicted", *["essay (continued)"] * 2]
    assert row[0].value + row[2].value + row[3].value == essay


def test_a_withheld_or_missing_mark_is_empty_and_counted():
    students = [
        student(),
        student(),
        student(problem="empty"),
        student(problem="scan"),
        student(problem="scan"),
    ]
    results = [result(0), result(3, Flag("off-topic", "", withholds=True)), *[Result(None)] * 3]
    assert result_columns(students, results, SCALE, {"ideas": SCALE}) == {
        "predicted": ["0", "", "", "", ""],
        "low": ["0", "", "", "", ""],
        "high": ["1", "", "", "", ""],
        "unrounded": ["0.250", "", "", "", ""],
        "flags": ["", "off-topic", "empty", "scan", "scan"],
        "ideas": ["2", "", "", "", ""],
    }
    assert summary(students, results) == "5 students: 1 graded, 1 needs your reading, 1 empty, 2 scans"


def test_two_files_from_one_student_are_not_two_students():
    assert summary([student(id_="1")] * 2, [result(1)] * 2) == "2 submissions from 1 student: 2 graded"


def test_a_changed_mark_beats_the_files_which_beats_the_suggestion():
    cells, suggested, changed = ["1", "2", "see me"], [4, 4, 4], {0: 0}
    assert graded(cells, suggested, changed).marks == [0, 2, 4]
    assert graded(cells, suggested, changed).origins == ["changed", "your file", "suggested"]
    assert graded(cells, suggested, changed, trusts_file=False).marks == [0, 4, 4]


@pytest.mark.parametrize("cells", [["60", "70", "95"], ["2 / 10", "3 / 10", "5 / 10"], ["D", "C", "A"]])
def test_marks_on_another_scale_are_compared_by_order_and_never_exported_as_ours(cells):
    one = graded(cells, [2, 1, 5])
    assert one.marks == [2, 1, 5]
    assert Comparison.of(one).same_order() == pytest.approx(2 / 3)


def test_the_zeros_of_an_unmarked_quiz_are_not_marks():
    roster = roster_of([["essay", "score"], ["One.", "0.0"], ["Two.", "0.00 / 6"]])
    assert GradedClass(roster, [result(2), result(3)], SCALE, {}, {}).marks == [2, 3]
    assert "not yet marked" in roster.notes[0]


def test_a_zero_for_no_essay_does_not_displace_the_teachers_other_marks():
    roster = roster_of([["essay", "score"], ["One.", "5"], ["", "0"], ["", "1"]])
    results = [result(2), Result(None), Result(None)]
    assert GradedClass(roster, results, Scale(1, 6), {}, {}).marks == [5, None, 1]


def test_the_largest_disagreements_come_first():
    assert Comparison.of(graded(["", "3", "3", "3"], [0, 3, 4, 0])).largest_disagreements(5) == [3, 2]
