"""The start, My assignments and Accuracy, in a real browser."""

import time
from collections.abc import Iterator
from statistics import median

from aes.assignments import intake, store
from aes.assignments.assignment import Details
from aes.files.roster import read_class
from benchmarks.speed.bench import Bench, Timing, marked_table, table
from benchmarks.speed.stopwatch import (
    CLICK,
    check,
    choose,
    click,
    click_until_replaced,
    fresh_page,
    upload,
)
from tests.browser.driver import chromium, open_tab, running_app, visit

_PAGES = ("Grade an essay", "Grade a class", "My assignments", "Accuracy")


def start(bench: Bench) -> Iterator[Timing]:
    with chromium() as browser:
        for path in ("/", "/grade_class", "/assignments", "/accuracy"):
            runs = []
            for _ in range(1 if bench.quick else 3):
                began = time.perf_counter()
                with running_app(bench.home) as server, open_tab(browser, server) as page:
                    visit(page, path)
                    runs.append(time.perf_counter() - began)
                    check(page)
            yield Timing(
                "From `aes` to a usable page", path, median(runs), target=4, note="empty browser cache"
            )


def assignment(bench: Bench) -> Iterator[Timing]:
    prompt = bench.prompts[1]
    for count in bench.sizes(30, 300, 1_500):
        texts, described = prompt.texts(count), prompt.describe(count)
        key = store.create(Details("Timed", prompt.essays.scale))
        intake.add_essays(key, read_class([("class.csv", table(texts))]))
        with fresh_page(bench, f"/assignments?assignment={key}&step=Mark") as page:
            marks = []
            for number in range(12 if bench.quick else 24):
                # Sooner, the page would take the click for half of a double one.
                page.wait_for_timeout(600)
                button = page.locator(".st-key-keypad").get_by_role("button").nth(1 + number % 4)
                marks.append(click_until_replaced(button, '[aria-label="The essay to mark"]'))
            shown, whole = zip(*marks, strict=True)
            target, note = 0.3 if count <= 300 else None, f"slowest of {len(marks)}: {max(shown):.3f}"
            yield Timing("From a mark to the next essay", described, median(shown), target=target, note=note)
            # The second half of the marks, by when there are suggestions to update.
            yield Timing("and its suggestions", described, median(whole[len(marks) // 2 :]), target=CLICK)
            steps = page.get_by_role("radiogroup").first.get_by_role("radio").all()
            for step in steps:
                click(step)
            for step in steps:
                yield Timing(f"Go to {step.inner_text()}", described, click(step), target=CLICK)


def accuracy(bench: Bench) -> Iterator[Timing]:
    prompt = bench.prompts[1]
    with fresh_page(bench, "/accuracy") as page:
        tabs = page.get_by_role("tab").all()
        for tab in [*tabs[1:], tabs[0]]:
            click(tab)
        for tab in [*tabs[1:], tabs[0]]:
            yield Timing("Open a tab", tab.inner_text(), click(tab), target=CLICK)
        click(page.get_by_role("tab", name="By prompt"))
        seconds = median(choose(page, "Prompt", option) for option in (1, 2, 0))
        yield Timing("Choose a prompt", "", seconds, target=CLICK)
        if not bench.quick:
            seconds = click(page.get_by_role("button", name="Run the test"))
            yield Timing("Cross-validate, 5 folds", bench.prompts[0].describe(1_783), seconds, target=20)

        links = [page.get_by_role("link", name=name).first for name in _PAGES]
        for link in links:
            click(link)
        for name, link in zip(_PAGES, links, strict=True):
            yield Timing("Change of page", name, click(link), target=CLICK)

    for count in bench.sizes(30, 150, 1_000):
        with fresh_page(bench, "/accuracy") as page:
            click(page.get_by_role("tab", name="Your own file"))
            seconds = upload(page, "marked.csv", marked_table(prompt.first(count)))
            seconds += click(page.get_by_role("button", name="Run the test"))
            yield Timing("Upload and cross-validate", prompt.describe(count), seconds, target=20)
