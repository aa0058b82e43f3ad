import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes.errors import UserError
from aes.files import limits
from aes.files.roster import Roster, read_class
from tests.school_files import FIRST, ROWS, SECOND, delimited, xlsx, zipped

WORKBOOKS = Path(__file__).parent / "workbooks"
CLEAN = delimited(ROWS)
SAVED_AS = {
    "clean.csv": CLEAN,
    "CAPITALS.CSV": delimited([[cell.upper() + " " for cell in ROWS[0]], *ROWS[1:]]),
    "excel.csv": delimited(ROWS, encoding="utf-8-sig"),
    "windows.csv": delimited(ROWS, encoding="cp1252"),
    "mac.csv": delimited(ROWS, encoding="mac-roman", lineterminator="\r", quoting=csv.QUOTE_ALL),
    "unicode.txt": delimited(ROWS, "\t", "utf-16"),
    "tabs.tsv": delimited(ROWS, "\t"),
    "semicolons.csv": b"sep=;\r\n" + delimited(ROWS, ";"),
    "title.csv": delimited([["Year 9 essays"], ["Name:", "Ms Doe"], [], *ROWS]),
    "blank-rows.csv": delimited([ROWS[0], [], ROWS[1], ["  "], ROWS[2], [""] * 4]),
    "totals.csv": delimited([*ROWS, ["", "Average", "", "2.75"]]),
    "two-classes.csv": delimited([*ROWS[:2], ROWS[0], ROWS[2]]),
    "reversed.csv": delimited([row[::-1] for row in ROWS]),
    "trailing-commas.csv": delimited([[*row, "", ""] for row in ROWS]),
    "typed.csv": delimited(ROWS, quoting=csv.QUOTE_ALL).replace(b'","', b'", "'),
    "zipped.csv.zip": zipped({"form.csv": CLEAN, "__MACOSX/._form.csv": b"\0"}),
    "book.xlsx": xlsx(
        Notes=[["Hand these back before the end of term, with a comment on each."]], Marks=ROWS
    ),
    "book.xls": (WORKBOOKS / "class.xls").read_bytes(),
    "book.ods": (WORKBOOKS / "class.ods").read_bytes(),
}


def read(data, name="class.csv"):
    return read_class([(name, data)])


@pytest.mark.parametrize("name", SAVED_AS)
def test_every_way_of_saving_gives_the_same_students(name):
    students = read(SAVED_AS[name], name).students
    assert [[s.id, s.name, s.text, s.mark] for s in students] == ROWS[1:]


@pytest.mark.parametrize(
    "essay", ["can’t", "I don’t think that computers are bad.", "It’s fun to learn online."]
)
def test_a_windows_apostrophe_is_kept(essay):
    assert read(f"essay\n{essay}".encode("cp1252")).texts == [essay]
    assert read(essay.encode("cp1252"), "a.txt").texts == [essay]


def test_one_column_is_not_split_at_commas_or_letters():
    essays = ["First, we ask; then, we see.", "Yes, so it is, I say."]
    assert read("\n".join(["essay", *essays]).encode()).texts == essays


def test_a_table_with_no_header_keeps_its_first_student():
    roster = read(delimited([["Mark", FIRST], ["Ann", SECOND]]))
    assert roster.texts == [FIRST, SECOND]


def test_a_heading_word_further_down_does_not_drop_the_students_above_it():
    roles = [["Ann", "Student", FIRST], ["Bob", "Student", ""], ["Kim", "Student", SECOND]]
    assert read(delimited(roles)).texts == [FIRST, "", SECOND]
    totalled = [["Ann", FIRST, "3"], ["Kim", SECOND, "2"], ["Total", "", "5"]]
    assert read(delimited(totalled)).texts == [FIRST, SECOND]


def test_a_first_row_that_may_be_a_title_or_a_student_is_noted():
    (note,) = read(delimited([["Ann", ""], ["Bob", FIRST], ["Kim", SECOND]])).notes
    assert "from line 2" in note
    assert not read(SAVED_AS["title.csv"]).notes


def test_an_average_student_with_no_essay_is_not_a_row_of_averages():
    rows = [["name", "ability", "essay"], ["Ann", "High", FIRST], ["Bob", "Average", ""]]
    assert [student.name for student in read(delimited(rows)).students] == ["Ann", "Bob"]


def test_an_unclosed_quote_in_a_tsv_does_not_swallow_the_next_row():
    roster = read(b'id\tessay\tscore\n1\t"Never closed\t1\n2\tIt ends so"\t3\n3\t"Said ""hi"""\t2\n', "a.tsv")
    assert [(s.text, s.mark) for s in roster.students] == [
        ('"Never closed', "1"),
        ('It ends so"', "3"),
        ('Said "hi"', "2"),
    ]


def test_an_indented_paragraph_in_a_tsv_is_not_a_new_row():
    assert read(b'name\tessay\nAnn\t"One.\n\tTwo."\n', "a.tsv").texts == ["One.\n\tTwo."]


def test_a_comma_before_a_quotation_inside_an_essay_changes_no_cell():
    rows = [
        ["name", "essay"],
        [" Ann", 'She waved.\nThen, "hello" was all she said.'],
        ["Bob", ' "Hi," he said.'],
    ]
    assert [student.cells for student in read(delimited(rows)).students] == rows[1:]


@pytest.mark.parametrize(
    "line",
    [
        'Bob,"Never closed,2\nKim,"Fine",3',
        "Bob,Dogs, and cats,2",
        "Bob,Dogs, and cats,",
        "and this paragraph ran on to a line of its own,2",
    ],
)
def test_a_row_that_would_merge_or_shift_is_refused_by_its_line(line):
    with pytest.raises(UserError, match="line 4"):
        read(f'name,essay,score\nAnn,"Two\nlines",1\n{line}\n'.encode())


def test_every_student_gets_a_row():
    essays = ["", "🙂", "i like dogs", "x" * (limits.MOST_ESSAY_CHARACTERS + 1)]
    students = read(delimited([["name", "essay"], *zip("ABCD", essays, strict=True)])).students
    assert [(s.text, s.problem) for s in students] == [
        ("", "empty"),
        ("🙂", ""),
        ("i like dogs", ""),
        ("", "too-long"),
    ]
    assert students[3].cells[1] == essays[3]


def test_an_empty_answer_in_a_file_of_one_column_keeps_its_place():
    assert read(b'essay\nOne.\n""\nThree.\n').texts == ["One.", "", "Three."]


def test_each_sheet_of_essays_is_read_and_their_columns_are_merged():
    other = [["Essay", "Name", "Late"], [FIRST, "Kim", "yes"]]
    roster = read(xlsx(A=ROWS, Seating=[["Name", "Seat"], ["Kim", 4]], B=other), "a.xlsx")
    assert roster.header == [*ROWS[0], "Late"]
    assert [student.cells for student in roster.students][1:] == [
        [*ROWS[2], ""],
        ["", "Kim", FIRST, "", "yes"],
    ]
    assert "Seating" in roster.notes[0]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "no rows"),
        ("a.csv", b"name,essay\n", "no rows"),
        ("a.csv", bytes(range(256)) * 9, "not a text file"),
        ("a.xlsx", xlsx(A=ROWS)[:900], "cannot be read"),
        ("a.zip", zipped({"a.txt": SECOND})[:40], "ZIP is damaged"),
    ],
    ids=["empty", "header", "binary", "workbook", "zip"],
)
def test_a_file_with_no_students_says_why(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read(data, name)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 2)
    for name in ("clean.csv", "book.xlsx"):
        with pytest.raises(UserError, match="limit of 2 rows"):
            read(SAVED_AS[name], name)


def test_a_class_survives_storage_and_a_newer_one_is_refused():
    roster = read(CLEAN)
    assert Roster.from_json(roster.to_json()) == roster
    with pytest.raises(UserError, match="newer"):
        Roster.from_json(roster.to_json() | {"version": 99})


@given(st.lists(st.text("ab ,;|\t\"\n'é", max_size=30), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_cell_comes_back_as_it_was_saved(essays, separator):
    rows = [["id", "essay", "score"], *([str(at), essay, "1"] for at, essay in enumerate(essays))]
    assert [student.cells for student in read(delimited(rows, separator)).students] == rows[1:]


@given(st.lists(st.sampled_from([*',;\t"\n\r 1\0', "essay", "name", "sep=", FIRST]), max_size=25))
def test_any_text_gives_even_rows_or_a_message(pieces):
    try:
        roster = read("".join(pieces).encode())
    except UserError:
        return
    assert {len(student.cells) for student in roster.students} == {len(roster.header)}
