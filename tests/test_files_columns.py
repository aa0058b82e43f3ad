import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes.errors import UserError
from aes.files import headings
from aes.files.columns import ColumnChoice
from aes.files.export import export_bytes
from aes.files.roster import read_class
from tests.school_files import FIRST, SECOND, delimited

QUESTION = (
    "Write a letter to your local newspaper, and say what you think computers do to the people who use them."
)
FEEDBACK = "A clear start, but give more reasons for what you say in the second part."
EXPORTS = {
    "Google Forms": (
        {
            "Timestamp": "2026/03/02 9:14:05 AM GMT+1",
            "Username": "jane@school.example",
            "Total score": "9.00 / 11",
            "What is your name?": "Jane Doe",
            "What is your name? [Score]": "-- / 0",
            "What is your name? [Feedback]": "",
            QUESTION: FIRST,
            f"{QUESTION} [Score]": "8.00 / 10",
            f"{QUESTION} [Feedback]": FEEDBACK,
        }.items(),
        ("Jane Doe", "jane@school.example", "8.00 / 10"),
    ),
    "Microsoft Forms": (
        {
            "ID": "1",
            "Start time": "3/2/26 9:00:00",
            "Completion time": "3/2/26 9:30:00",
            "Email": "jane@school.example",
            "Name": "Jane Doe",
            "Total points": "9",
            "Quiz feedback": FEEDBACK,
            QUESTION: FIRST,
            f"Points - {QUESTION}": "8",
            f"Feedback - {QUESTION}": FEEDBACK,
        }.items(),
        ("Jane Doe", "jane@school.example", "8"),
    ),
    "Canvas quiz": (
        [
            *[("name", "Jane Doe"), ("id", "101"), ("sis_id", "S9"), ("section", "9A")],
            *[("71: Ready?", "Yes"), ("10.0", "10.0"), (f"72: {QUESTION}", FIRST), ("10.0", "8.0")],
            *[("n correct", "1"), ("score", "18.0")],
        ],
        ("Jane Doe", "101", "8.0"),
    ),
    "Moodle worksheet": (
        {
            "Identifier": "Participant 123",
            "Full name": "Jane Doe",
            "Email address": "jane@school.example",
            "Status": "Submitted for grading - Not marked - 2 days 3 hours late",
            "Grade": "",
            "Maximum Grade": "100.00",
            "Last modified (submission)": "Monday, 2 March 2026, 9:14 AM",
            "Online text": f'<p dir="ltr">{FIRST.replace("’", "&rsquo;")}<br></p>',
            "Feedback comments": FEEDBACK,
        }.items(),
        ("Jane Doe", "Participant 123", ""),
    ),
    "a teacher's own": (
        {"Last Name": "Doe", "First Name": "Jane", "Grade": "9", "Work": FIRST, "Teacher mark": "4"}.items(),
        ("Jane Doe", "", "4"),
    ),
}
TWO_ANSWERS = delimited([["Name", "Q1", "Q2", "Score"], ["Ann", FIRST, SECOND, "3"]])


@pytest.mark.parametrize("platform", EXPORTS)
def test_columns_are_found_without_being_told(platform):
    columns, expected = EXPORTS[platform]
    (student,) = read_class([("a.csv", delimited(zip(*columns, strict=True)))]).students
    assert (student.text, student.name, student.id, student.mark) == (FIRST, *expected)


def test_an_anonymous_form_is_not_one_student():
    rows = [["ID", "Completion time", "Email", "Name", "Why?"], ["1", "9:30", "anonymous", "", FIRST]]
    (student,) = read_class([("a.csv", delimited(rows))]).students
    assert (student.id, student.label) == ("", "Row 2")


@pytest.mark.parametrize(("grades", "marks"), [("888", ""), ("898", "898")])
def test_a_grade_that_everyone_shares_is_the_school_year(grades, marks):
    rows = [["Grade", "Essay"], *([grade, FIRST] for grade in grades)]
    assert "".join(student.mark for student in read_class([("a.csv", delimited(rows))]).students) == marks


@pytest.mark.parametrize("ours", [["predicted"], ["final_mark", "mark_status", "comment", "predicted"]])
def test_the_teachers_columns_that_share_our_headings_are_read_back(ours):
    roster = read_class([("a.csv", delimited([["Predicted", "Final mark", "Essay"], ["B", "4", FIRST]]))])
    export = export_bytes("csv", roster, {heading: ["2"] for heading in [*ours, "unrounded"]})
    (student,) = read_class([("b.csv", export)]).students
    assert (student.text, student.mark) == (FIRST, "4")


def test_two_long_answers_ask_which_and_name_the_option():
    with pytest.raises(UserError, match=r"2 “Q1”, 3 “Q2”.*--essay-column"):
        read_class([("a.csv", TWO_ANSWERS)])


@pytest.mark.parametrize("column", ["Q2", "q2", "3"])
def test_a_column_is_chosen_by_heading_or_number(column):
    (student,) = read_class([("a.csv", TWO_ANSWERS)], ColumnChoice(essay=column, mark="")).students
    assert (student.text, student.mark) == (SECOND, "")


def test_an_unknown_column_lists_those_there_are():
    with pytest.raises(UserError, match=r"no column “Q3”.*“Q2”"):
        read_class([("a.csv", TWO_ANSWERS)], ColumnChoice(essay="Q3"))


def test_the_task_repeated_in_every_row_is_not_the_essay():
    essays = [FIRST, SECOND, FIRST + SECOND]
    rows = [["Name", "Asked", "Wrote"], *(["A", QUESTION, essay] for essay in essays)]
    assert read_class([("a.csv", delimited(rows))]).texts == essays


HEADINGS = st.sampled_from([*headings.NAME, *headings.ID, *headings.MARK, *headings.FIRST_NAME, "", "10.0"])


@given(
    st.lists(HEADINGS | st.text("ab _:()1", max_size=9), max_size=6),
    st.integers(0, 6),
    st.sampled_from(["essay", "Why?"]),
)
def test_the_only_prose_is_found_among_any_other_columns(others, place, heading):
    columns = [("name", "Ann", "Bob"), *((other, "1", "two words") for other in others)]
    columns.insert(place, (heading, FIRST, SECOND))
    assert read_class([("a.csv", delimited(zip(*columns, strict=True)))]).texts == [FIRST, SECOND]


@given(st.text(max_size=12) | st.text("0123456789²٣", max_size=12))
def test_any_choice_gives_a_column_or_a_message(wanted):
    try:
        roster = read_class([("a.csv", TWO_ANSWERS)], ColumnChoice(essay=wanted))
    except UserError:
        return
    assert roster.texts[0] in roster.students[0].cells
