from playwright.sync_api import expect

from aes.samples import SAMPLE_CLASS_FILE
from tests.browser.driver import rerun, visit


def open_view(page, name):
    with rerun(page):
        page.get_by_role("tab", name=name).click()


def choose(page, label, option):
    """By keyboard alone."""
    with rerun(page):
        page.get_by_role("combobox", name=label).focus()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type(option)
        page.get_by_role("option", name=option).first.wait_for()
        page.keyboard.press("Enter")


def run_the_test(page):
    with rerun(page):
        page.get_by_role("button", name="Run the test").click()


def mark_labelled(page, label):
    return page.locator(f'[role=graphics-symbol][aria-label*="{label}"]').first


def test_every_view_draws_from_the_report(page):
    visit(page, "/accuracy")
    expect(mark_labelled(page, "Two human raters")).to_be_visible()
    expect(mark_labelled(page, "Cozma et al. 2018")).to_be_visible()
    open_view(page, "By prompt")
    expect(mark_labelled(page, "Human mark: 8")).to_be_visible()
    expect(mark_labelled(page, "+ Style")).to_be_visible()
    open_view(page, "With few marks")
    expect(mark_labelled(page, "Word count alone")).to_be_visible()
    open_view(page, "Ranges and tricks")
    expect(page.get_by_role("columnheader", name="Worst prompt").first).to_be_visible()


def test_a_marked_file_is_tested_and_its_cells_open_by_click_and_by_keyboard(page):
    visit(page, "/accuracy")
    open_view(page, "Your own file")
    with rerun(page):
        page.locator("input[type=file]").set_input_files(SAMPLE_CLASS_FILE)
    run_the_test(page)
    cell = mark_labelled(page, "Predicted mark: 8; Human mark: 8")
    cell.scroll_into_view_if_needed()
    with rerun(page):
        cell.click(force=True)  # its count lies over it
    expect(page.get_by_text("human mark 8, predicted 8")).to_be_visible()
    first = page.get_by_role("region", name="Essay", exact=True).inner_text()
    choose(page, "Choose a square", "Human 2, predicted")
    expect(page.get_by_text("human mark 2, predicted")).to_be_visible()
    assert page.get_by_role("region", name="Essay", exact=True).inner_text() != first
    with rerun(page):
        cell.click(force=True)
    expect(page.get_by_text("human mark 8, predicted 8")).to_be_visible()
