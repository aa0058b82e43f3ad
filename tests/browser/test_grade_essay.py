from playwright.sync_api import expect

import aes
from aes.model import library
from aes.samples import example, sample_class
from aes.ui.page import ESSAY_MODEL, ESSAY_TEXT
from tests.browser.driver import rerun, settle, visit
from tests.browser.test_grade_class import choose

AWKWARD = "Lunch is $3, not $5 -- <b>really</b> :tada: ![](http://127.0.0.1/x.png) *a* -> b"


def essay_box(page):
    return page.locator(f".st-key-{ESSAY_TEXT} textarea")


def grade(page, text):
    essay_box(page).fill(text)
    with rerun(page):
        page.locator(".st-key-grade button").click()


def expect_mark(page, name, text):
    expect(page.locator(".predicted")).to_have_text(f"{aes.load(name).score([text])[0].predicted:g}")


def test_a_deep_link_to_a_fresh_server_has_the_menu(page):
    visit(page, "/grade_class")
    page.get_by_role("link", name="Grade an essay").click()
    expect(page.get_by_role("heading", name="No essay yet")).to_be_visible()


def test_paste_grade_explore_and_come_back(page):
    visit(page)
    page.locator(f".st-key-{ESSAY_MODEL} input").fill("Sample class")
    with rerun(page):
        page.get_by_role("option", name="Sample class").click()
    text = f"{example(1)}\n{AWKWARD}"
    grade(page, text)
    expect_mark(page, "sample-class", text)
    assert page.get_by_label("The essay, highlighted").text_content() == text
    expect(page.locator(".neighbour")).to_have_count(5)

    settle(page)
    histogram = page.locator(".st-key-essay_histogram")
    third = histogram.locator(".role-axis-label text", has_text=",").nth(2)
    third.scroll_into_view_if_needed()
    name, label = third.text_content(), third.bounding_box()
    with rerun(page):
        page.mouse.click(label["x"] + label["width"] + 30, label["y"] + label["height"] / 2)
    expect(page.get_by_role("combobox", name="Click a theme")).to_have_value(name)
    expect(page.locator("mark.chosen").first).to_be_attached()

    for title in ("Grade a class", "Grade an essay"):
        with rerun(page):
            page.get_by_role("link", name=title).click()
    expect(essay_box(page)).to_have_value(text)
    expect(page.locator(".neighbour")).to_have_count(5)

    weak = sample_class().texts[1]
    essay_box(page).fill(weak)
    expect(page.locator(".st-key-evidence")).to_have_css("opacity", "0")
    with rerun(page):
        essay_box(page).press("Control+Enter")
    expect_mark(page, "sample-class", weak)
    expect(page.locator(".st-key-evidence")).to_have_css("opacity", "1")


def test_a_deleted_model_is_not_replaced_by_another_prompt(page):
    library.save(aes.train(sample_class(), "Mine"), sample_class())
    visit(page)
    choose(page, "Prompt", "Yours: Mine")
    library.delete("Mine")
    essay_box(page).fill(example(1))
    with rerun(page):
        essay_box(page).press("Control+Enter")
    expect(page.get_by_text("no longer on this computer")).to_be_visible()
    expect(page.locator(".predicted")).to_have_count(0)
    choose(page, "Prompt", "1. Computers and people")
    expect_mark(page, "asap-1", example(1))


def test_on_a_phone_a_file_name_stays_text_and_nothing_overflows(new_page):
    name = "a -- b :tada: $1$ *c* www.x.org d@x.org :red[e] <f>.docx"
    page = new_page(viewport={"width": 375, "height": 740}, color_scheme="dark")
    visit(page)
    grade(page, example(1))
    expect_mark(page, "asap-1", example(1))
    assert page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    page.get_by_role("button", name="Upload a document").click()
    with rerun(page):
        page.locator(".st-key-essay_document input").set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": b"not a document"}
        )
    message = page.get_by_test_id("stAlertContentError")
    assert f"“{name}” was not read" in message.text_content().replace("\u2060", "")
    expect(message.locator("a")).to_have_count(0)
    with rerun(page):
        page.locator(".st-key-essay_document input").set_input_files(
            {"name": "essay.txt", "mimeType": "text/plain", "buffer": example(2).encode()}
        )
    expect(essay_box(page)).to_have_value(example(2))
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
