from pathlib import Path

from playwright.sync_api import expect

from aes.samples import sample_class
from tests.browser.driver import rerun, visit
from tests.school_files import CANVAS_GRADEBOOK, csv_rows, delimited, docx, pdf, zipped

ESSAYS = sample_class().texts
MARKDOWN_NAME = "![](http://a.example/x) -- :tada:"


def upload(page, name, data, within=None):
    with rerun(page):
        files = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        (within or page).locator("input[type=file]").first.set_input_files(files)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label).last
    box.click()
    box.fill(option)
    with rerun(page):
        page.get_by_role("option", name=option, exact=True).click()


def click(page, label):
    with rerun(page):
        page.get_by_role("button", name=label).last.click()


def download(page, label="Download CSV"):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    header, *rows = csv_rows(Path(started.value.path()).read_bytes())
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_three_changed_marks_outlive_a_download_and_a_refresh(page, server):
    names = ["Ann", MARKDOWN_NAME, "Kim", "Sam"]
    visit(page, "/grade_class")
    rows = [["name", "essay"], *zip(names, [*ESSAYS[:2], "", ESSAYS[4]], strict=True)]
    upload(page, "9A.csv", delimited(rows))
    expect(page.get_by_role("heading", name="4 students: 3 graded, 1 empty")).to_be_visible()
    for number, mark in enumerate(["12", "11", "10"], start=1):
        choose(page, "Student", f"{number}. {names[number - 1]}")
        choose(page, "Change the mark", mark)
        expect(page.get_by_text("Saved on this computer")).to_be_visible()
    before = download(page)
    assert [row["final_mark"] for row in before] == ["12", "11", "10", before[3]["predicted"]]

    with rerun(page):
        page.reload()
    assert download(page) == before

    upload(page, "9A.csv", delimited([rows[0], ["Late", ESSAYS[3]], *rows[1:]]))
    assert download(page)[1:] == before

    for _ in ("with the late essay", "without it"):
        page.get_by_role("button", name="Kept classes").click()
        click(page, "Remove")
        click(page, "Remove for good")
    expect(page.get_by_role("button", name="Try the sample class")).to_be_visible()
    assert not list((server.home / "classes").iterdir())


def test_a_canvas_download_goes_back_into_its_gradebook(page):
    visit(page, "/grade_class")
    files = {
        "doejane_101_9001_essay.docx": docx(ESSAYS[0]),
        "roesam_104_9002_essay.pdf": pdf([None]),
        "wuli_105_9003_essay.txt": ESSAYS[0],
    }
    upload(page, "submissions.zip", zipped(files))
    for name in ("Grade an essay", "Grade a class"):
        with rerun(page):
            page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name="3 students: 2 graded, 1 scan")).to_be_visible()
    jane = download(page)[0]

    table = page.get_by_test_id("stDataFrame")
    expect(table.locator("[role=gridcell]").first).to_be_attached()
    first_name = {"x": 70, "y": 52}
    # The grid misses a click that arrives with the pointer, as no person's does.
    table.hover(position=first_name)
    page.wait_for_timeout(300)
    with rerun(page):
        table.click(position=first_name, delay=80)
    expect(page.get_by_role("region", name="wuli")).to_contain_text(ESSAYS[0][:40])

    click(page, "Fill in a gradebook")
    upload(page, "grades.csv", CANVAS_GRADEBOOK, within=page.get_by_role("dialog"))
    choose(page, "Assignment", "Essay (12)")
    marks = [row["Essay (12)"] for row in download(page, "Download for Canvas")[2:]]
    assert marks == [f"{float(jane['predicted']) / 12 * 30:g}", "21.00", "EX", "17.00"]


def test_an_unclear_table_asks_and_own_marks_are_compared(page):
    visit(page, "/grade_class")
    rows = [["Name", "Q1", "Q2", "Mark"], ["Ann", *ESSAYS[:2], "8"], ["Bo", *ESSAYS[2:4], "5"]]
    upload(page, "quiz.csv", delimited(rows))
    expect(page.get_by_text("Which column holds the essays?")).to_be_visible()
    choose(page, "Essay", "Q2")
    expect(page.get_by_text("matches your mark for")).to_be_visible()
    assert [row["final_mark"] for row in download(page)] == ["8", "5"]
