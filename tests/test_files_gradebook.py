import pytest

from aes.errors import UserError
from aes.files.filling import Change, Entry, Points, fill
from aes.files.gradebook import read_gradebook
from aes.files.roster import Student
from aes.scale import Scale
from tests.school_files import CANVAS_GRADEBOOK, ROWS, csv_rows, delimited

SCALE = Scale(1, 6)
ESSAY = 6
MOODLE = [
    ["Identifier", "Full name", "Grade", "Maximum Grade", "Grade can be changed", "Online text",
     "Last modified (grade)", "Feedback comments"],
    ["Participant 11", "Ann Lee", "", "20,00", "Yes", "Text.", "-", "- see me"],
    ["Participant 12", "Bo Li", "", "20,00", "No", "Text.", "-", ""],
    ["Participant 13", "Kim Roe", "", "20,00", "Yes", "=1+1", "-", ""],
]  # fmt: skip


def entry(name, id_, mark, comment=""):
    return Entry(Student([], "a.zip", 0, name, id_, "Text."), mark, comment)


def fill_canvas(*entries, replace=False):
    book = read_gradebook("grades.csv", CANVAS_GRADEBOOK)
    filling = fill(book, ESSAY, entries, Points.usual(SCALE, book.points[ESSAY]), replace)
    return filling, book.with_cells(filling.cells)


def test_canvas_changes_only_the_matched_marks():
    filling, data = fill_canvas(
        entry("doejane", "101", 4),
        entry("nunezjose", "102", None),
        entry("leekim", "103", 5),
        entry("wuli", "999", 5),
        entry("Ann", "", 5),
        replace=True,
    )
    assert data.decode("utf-8-sig") == CANVAS_GRADEBOOK.decode().replace("4.00,,80", "4.00,20,80")
    assert filling.changes == [Change("Doe, Jane", "4", "", "20")]
    assert dict(filling.left) == {
        "wuli": "Not in the gradebook.",
        "Ann": "Has no id to match by.",
        "Núñez, José": "Has no mark yet.",
        "Lee, Kim": "Excused.",
        "Roe, Sam": "No essay in this class matches.",
    }


def test_an_existing_mark_is_replaced_only_on_request():
    jose = entry("nunezjose", "102", 6)
    assert ("Núñez, José", "Already has 21.00.") in fill_canvas(jose)[0].left
    assert fill_canvas(jose, replace=True)[0].changes == [Change("Núñez, José", "6", "21.00", "30")]


@pytest.mark.parametrize(("id_", "matches"), [("007", True), ("7", False), ("Jane@School.example", True)])
def test_school_ids_and_addresses_match_too(id_, matches):
    assert bool(fill_canvas(entry("Jane Doe", id_, 3))[0].changes) == matches


def test_an_id_that_belongs_to_someone_else_is_not_filled():
    filling, _ = fill_canvas(entry("Wu Li", "101", 3))
    assert not filling.cells
    assert "belongs to Doe, Jane" in dict(filling.left)["Wu Li"]


def test_two_essays_of_one_student_fill_only_when_they_agree():
    assert not fill_canvas(entry("doejane", "101", 3), entry("doejane", "101", 4))[0].cells
    assert fill_canvas(entry("doejane", "101", 3), entry("doejane", "101", None))[0].cells


def test_moodle_keeps_its_separators_locks_and_comments():
    book = read_gradebook("grades.csv", delimited(MOODLE, ";"))
    entries = [
        entry("Ann Lee", "11", 4),
        entry("Bo Li", "12", 4),
        entry("Kim Roe", "Participant 13", 6, "=a<b"),
    ]
    filling = fill(book, 2, entries, Points.usual(SCALE, book.points[2]), replace=True)
    expected = [list(row) for row in MOODLE]
    expected[1][2], expected[3][2], expected[3][5], expected[3][7] = "13,33", "20", "'=1+1", "<p>=a&lt;b</p>"
    assert csv_rows(book.with_cells(filling.cells), ";") == expected


def test_letters_run_from_half_the_points():
    points = Points.usual(Scale.parse("F,D,C,B,A"), 100)
    assert [points.of(mark) for mark in (0, 2, 4)] == [50, 75, 100]


@pytest.mark.parametrize("data", [b"", delimited(ROWS)], ids=["empty", "essays"])
def test_another_file_is_refused_with_the_way_to_get_one(data):
    with pytest.raises(UserError, match="choose Grades"):
        read_gradebook("a.csv", data)
