"""Times a page as its user sees it: from the click, key or upload until everything is drawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Locator, Page

from benchmarks.speed.bench import Bench
from tests.browser import test_grade_class as class_steps
from tests.browser.driver import chromium, faults, open_tab, rerun, running_app, settle, visit

CLICK = 0.5  # seconds allowed for any click, once warm
READING_MS = 4_000  # nobody acts on a page sooner, and the app warms up meanwhile
_START = """for (const type of ["pointerdown", "keydown", "change"])
    addEventListener(type, event => { window.started = event.timeStamp }, true);
new MutationObserver(() => requestAnimationFrame(() => { window.drawn = performance.now() }))
    .observe(document, {subtree: true, childList: true, characterData: true, attributes: true})"""
_CHARTS_DRAWN = """() => [...document.querySelectorAll("[data-testid=stVegaLiteChart]")]
    .every(chart => chart.querySelector("canvas, svg"))"""
_WATCH_TEXT = """selector => {
    const text = () => document.querySelector(selector)?.textContent, before = text();
    window.replaced = new Promise(done => {
        const look = () => (text() ?? before) !== before
            ? done(performance.now()) : requestAnimationFrame(look);
        look();
    });
}"""
_STOP = "new Promise(done => requestAnimationFrame(() => done((drawn - started) / 1000)))"


@contextmanager
def fresh_page(bench: Bench, path: str) -> Iterator[Page]:
    """A page of a server that has only just started."""
    with running_app(bench.home) as server, chromium() as browser:
        page = open_tab(browser, server)
        page.add_init_script(_START)
        visit(page, path)
        check(page)
        page.wait_for_timeout(READING_MS)
        yield page
        check(page)


def check(page: Page) -> None:
    if faults(page):
        raise RuntimeError(f"The page went wrong: {faults(page)}")


def wait_for_charts(page: Page) -> None:
    settle(page)
    page.wait_for_function(_CHARTS_DRAWN)


def response(page: Page, action: Callable[[], object]) -> float:
    """Seconds, by the browser's clock, from the last input event to the frame after the last change."""
    with rerun(page):
        action()
    page.wait_for_function(_CHARTS_DRAWN)
    return page.evaluate(_STOP)


def click(control: Locator) -> float:
    return response(control.page, control.click)


def click_until_replaced(control: Locator, selector: str) -> tuple[float, float]:
    """Seconds until this element shows a new text, and until the whole page is drawn."""
    control.page.evaluate(_WATCH_TEXT, selector)
    whole = click(control)
    return control.page.evaluate("replaced.then(time => (time - started) / 1000)"), whole


def median_click(*controls: Locator, rounds: int = 3) -> float:
    return median(click(control) for _ in range(rounds) for control in controls)


def choose(page: Page, label: str, option: int) -> float:
    """Pick from a list by place."""
    box = page.get_by_role("combobox", name=label).last
    box.scroll_into_view_if_needed()
    # A list that is opened while the page still scrolls closes again.
    page.wait_for_timeout(500)
    box.click()
    return click(page.get_by_role("option").nth(option))


def upload(page: Page, name: str, data: bytes) -> float:
    return response(page, lambda: class_steps.upload(page, name, data))
