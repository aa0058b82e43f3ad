import csv
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from aes.assignments import intake, store
from aes.assignments.assignment import Details
from aes.files.columns import ColumnChoice
from aes.files.roster import read_class
from aes.model import library
from aes.samples import SAMPLE_CLASS_FILE, sample_class
from aes.scale import Scale
from tests.browser.driver import rerun, visit

SAMPLE = sample_class()
PAUSE_MS = 520  # keys that follow a mark sooner are taken for a slip


def click(page, name):
    with rerun(page):
        page.get_by_role("button", name=name).locator("visible=true").click()


def go(page, step):
    with rerun(page):
        page.get_by_role("radio", name=step, exact=True).click()


def press(page, key):
    with rerun(page):
        page.keyboard.press(key)


def click_mark(page, mark):
    with rerun(page):
        page.locator(".st-key-keypad").get_by_role("button", name=mark, exact=True).click()


def type_mark(page, keys):
    page.wait_for_timeout(PAUSE_MS)
    with rerun(page):
        page.keyboard.type(keys)


def essay_to_mark(page):
    return page.get_by_role("region", name="The essay to mark").text_content()


def download(page, name):
    with page.expect_download() as downloaded:
        page.get_by_role("button", name=name).click()
    return downloaded.value.path()


def stored(page):
    return store.load(parse_qs(urlsplit(page.url).query)["assignment"][0])


def given_marks(page):
    return {essay.student.text: essay.mark for essay in stored(page).essays if essay.mark is not None}


def unmarked_sample(scale):
    key = store.create(Details("Computers", Scale.parse(scale)))
    intake.add_essays(key, read_class([SAMPLE_CLASS_FILE], ColumnChoice(mark="")))
    return f"/assignments?assignment={key}&step=Mark"


def test_an_evenings_marking(page, home):
    visit(page, "/assignments")
    click(page, "Try it on the sample class")
    expect(page.get_by_text("This is only a rough order")).to_be_visible()
    click(page, "Start marking")

    truth, given = dict(zip(SAMPLE.texts, SAMPLE.marks, strict=True)), {}
    for _ in range(12):
        text = essay_to_mark(page)
        assert not re.search(r"Student \d|Suggested mark", page.locator(".stMain").inner_text())
        given[text] = truth[text]
        click_mark(page, SAMPLE.scale.label(truth[text]))
    assert given_marks(page) == given
    assert len(given) == 12

    with rerun(page):
        page.reload()
    expect(page.get_by_text("12 marks saved")).to_be_visible()
    press(page, "z")
    assert essay_to_mark(page) == text
    type_mark(page, SAMPLE.scale.label(truth[text]))
    expect(page.get_by_text(re.compile(r"The suggestion was within one mark .* of 12"))).to_be_visible()

    click(page, "Review the suggestions")
    while not page.get_by_text("Suggested mark").count():
        press(page, "n")
    expect(page.get_by_text(re.compile("Just (below|above): you gave")).first).to_be_visible()
    with rerun(page):
        page.get_by_role("tab", name="Why this mark").click()
    expect(page.get_by_role("region", name="The essay, highlighted")).to_be_visible()
    page.get_by_label("Comment for the student").fill("Lunch is $3 -- <b>really</b>")
    changed = "3" if page.locator(".verdict .predicted").inner_text() == "2" else "2"
    click_mark(page, changed)
    (commented,) = [essay for essay in stored(page).essays if essay.comment]
    assert (commented.mark, commented.status, commented.is_blind) == (int(changed), "given", False)
    while not page.get_by_text("Suggested mark").count():
        press(page, "n")
    suggested = float(page.locator(".verdict .predicted").inner_text())
    type_mark(page, "y")
    assert [essay.mark for essay in stored(page).essays if essay.accepted] == [suggested]
    click(page, "Accept the rest")
    click(page, "Accept the suggestions for")

    go(page, "Export")
    with download(page, "Download CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["student"] for row in rows] == SAMPLE.ids
    assert {row["essay"]: float(row["final_mark"]) for row in rows if row["marked_blind"] == "yes"} == given
    assert sum(row["mark_status"] == "accepted" for row in rows) > 10
    assert "$3 -- &lt;b&gt;really" in download(page, "printable sheets").read_text(encoding="utf-8")

    go(page, "Manage")
    click(page, "Keep as a model")
    backup, before = download(page, "Download a backup"), stored(page)
    assert before.details.title in [info.title for info in library.available()]
    click(page, "Delete…")
    click(page, "Delete for good")
    assert not [file for file in home.rglob("*") if file.is_file()]
    page.get_by_text("Restore a backup").click()
    page.locator("input[type=file]").set_input_files(backup)
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    assert stored(page).essays == before.essays


def test_creating_an_assignment_and_adding_the_same_file_twice(page):
    visit(page, "/assignments")
    click(page, "Create assignment")
    expect(page.get_by_text("Give the assignment a title")).to_be_visible()
    page.get_by_label("Title").fill("*Unit* 1/2 ![](http://127.0.0.1/x)")
    page.get_by_label("Highest").fill("12")
    click(page, "Create assignment")
    assert stored(page).details == Details("*Unit* 1/2 ![](http://127.0.0.1/x)", Scale(1, 12))
    expect(page.get_by_role("heading", name="*Unit* 1/2 ![]")).to_be_visible()
    for message in ("Took in your marks for 30 essays", "Already here: 30 essays"):
        # The last upload's box stays until the page has been drawn again.
        expect(page.locator("input[type=file]")).to_have_count(1)
        with rerun(page):
            page.locator("input[type=file]").set_input_files(SAMPLE_CLASS_FILE)
        click(page, "Add 30 essays")
        expect(page.get_by_text(message)).to_be_visible()
        page.get_by_text("Add more essays").click()
    assert len(stored(page).essays) == 30


def test_a_double_press_marks_one_essay_and_a_second_tab_cannot_overwrite_it(new_page):
    first, second, address = new_page(), new_page(), unmarked_sample("1:5:0.5")
    for tab in (first, second):
        visit(tab, address)
    text = essay_to_mark(first)
    click_mark(first, "3.5")
    # The second half of a double click, landing on the next essay's button.
    first.mouse.down(click_count=2)
    first.mouse.up(click_count=2)
    click_mark(second, "2")
    expect(second.get_by_text("In another tab this essay now has 3.5")).to_be_visible()
    assert given_marks(first) == {text: 3.5}


@pytest.mark.parametrize(
    ("scale", "typed", "marks"),
    [
        ("1:12", ["12", "1\n", "4455", "137"], [12, 1, 4, 7]),
        ("1:5:0.5", ["3,5", "3\n"], [3.5, 3]),
        ("F,C,B,B+,A", ["c", "B+"], [1, 3]),
        ("Not yet,Developing,Proficient", ["developing", "not yet", "proficient"], [1, 0, 2]),
    ],
)
def test_marks_are_typed_as_written_and_stray_keys_mark_nothing(page, scale, typed, marks):
    visit(page, unmarked_sample(scale))
    expected = {}
    for keys, mark in zip(typed, marks, strict=True):
        expected[essay_to_mark(page)] = mark
        type_mark(page, keys)
    assert given_marks(page) == expected


def test_a_long_scale_is_typed_without_leaving_the_box(page):
    visit(page, unmarked_sample("0:100"))
    for written in ("85", "101", "7"):
        page.keyboard.type(written)
        press(page, "Enter")
        assert page.get_by_text("The mark “101” is not on the scale").count() == (written == "101")
    assert sorted(given_marks(page).values()) == [7, 85]
