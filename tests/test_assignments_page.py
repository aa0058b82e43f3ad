"""The page's rarer states. tests/browser/test_assignments.py walks through the usual ones."""

import pytest
from streamlit.testing.v1 import AppTest

from aes.assignments import intake, marking, store
from aes.assignments.assignment import Details
from aes.files.roster import read_class
from aes.paths import APP_FOLDER
from aes.scale import Scale
from tests.test_assignment_store import roster_of
from tests.test_assignment_workflow import SAMPLE, SCALE, SCRAMBLED, TEXTS

STEPS = ("Class", "Mark", "Review", "Export", "Manage")


def assignment_of(marks):
    key = store.create(Details("Computers", SCALE))
    marks = [*marks, *[""] * (len(TEXTS) - len(marks))]
    rows = [(f"Pupil {row}", text, mark) for row, (text, mark) in enumerate(zip(TEXTS, marks, strict=True))]
    intake.add_essays(key, roster_of([("name", "essay", "score"), *rows]))
    return key


def open_page(key, step):
    page = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=60)
    page.query_params.update(assignment=key, step=step)
    page.switch_page("pages/assignments.py").run()
    assert not page.exception
    return page


def button(page, label):
    return next((button for button in page.button if button.label.startswith(label)), None)


def accept_button(page):
    return next((button for button in page.button if (button.key or "").startswith("accept_")), None)


def test_a_withheld_essay_comes_first_and_has_nothing_to_accept_until_revealed():
    page = open_page(assignment_of(SAMPLE.marks[:20]), "Review")
    assert page.selectbox[0].value == f"1. Pupil {SCRAMBLED}"
    assert "Needs your reading" in [heading.value for heading in page.subheader]
    assert not accept_button(page)
    page.toggle[0].set_value(True).run()
    assert accept_button(page)


def test_choosing_the_suggested_mark_counts_as_accepting_it():
    key = assignment_of(SAMPLE.marks[:20])
    page = open_page(key, "Review")
    button(page, "Next").click().run()
    suggested = accept_button(page).label.split()[1]
    button(page, f"**{suggested}**").click().run()
    assert [essay.mark for essay in store.load(key).essays if essay.accepted] == [float(suggested)]


def test_equal_marks_are_explained_and_no_model_can_be_kept():
    page = open_page(assignment_of([8] * 12), "Manage")
    assert any("Every mark is 8" in text.value for text in page.markdown)
    assert button(page, "Keep as a model").disabled


@pytest.mark.parametrize("files", [[], [("Al.pages", b"x"), ("Bo.txt", b"")], [("Al.txt", b"I like dogs.")]])
def test_every_step_copes_with_little_or_nothing_to_read(files):
    key = store.create(Details("Computers", SCALE))
    if files:
        intake.add_essays(key, read_class(files))
    for step in STEPS:
        assert not open_page(key, step).error
    if files:
        button(open_page(key, "Review"), "**5**").click().run()
        assert [essay.mark for essay in store.load(key).essays].count(5) == 1


def test_a_mark_that_was_not_saved_is_not_shown_as_saved(monkeypatch):
    page = open_page(assignment_of([]), "Mark")
    keys = [button.key for button in page.button]

    def fail(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(marking, "record", fail)
    button(page, "**5**").click().run()
    assert "Not saved: the disk is full" in page.error[0].value
    assert "0 given" in page.caption[0].value
    assert [button.key for button in page.button] == keys


def test_an_assignment_deleted_in_another_tab_stays_deleted():
    key = assignment_of(SAMPLE.marks[:20])
    page = open_page(key, "Manage")
    store.delete(key)
    button(page, "Keep as a model").click().run()
    assert "may have been deleted" in page.error[0].value
    assert not [file for file in store.ASSIGNMENTS.path(key).parents[1].rglob("*") if file.is_file()]


def test_the_class_table_says_in_words_why_an_essay_needs_a_look():
    table = open_page(assignment_of(SAMPLE.marks[:20]), "Class").dataframe[0].value.set_index("Student")
    assert table.loc[f"Pupil {SCRAMBLED}", "Needs a look"].startswith("Needs your reading. ")
    assert table.loc["Pupil 0", "Your mark"] == SAMPLE.marks[0]
    assert table["Suggested"].notna().any()
    assert not (table["Suggested"].notna() & table["Your mark"].notna()).any()


def test_a_key_that_starts_a_mark_is_not_also_offered_for_moving():
    key = store.create(Details("Computers", Scale.parse("Fail,Pass")))
    intake.add_essays(key, roster_of([("name", "essay"), ("Ann", TEXTS[0]), ("Bo", TEXTS[1])]))
    page = open_page(key, "Review")
    assert [button(page, label).proto.shortcut for label in ("Previous", "Next")] == ["", "n"]
