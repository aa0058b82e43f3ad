"""Through the two grading pages, in a real browser. The baseline is its scoring alone, with no page."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from playwright.sync_api import Page

import aes
from aes.ui.picker import model_title
from benchmarks.common import timed
from benchmarks.speed.bench import Bench, Prompt, Timing, documents, table
from benchmarks.speed.stopwatch import (
    CLICK,
    READING_MS,
    choose,
    click,
    fresh_page,
    median_click,
    upload,
    wait_for_charts,
)
from tests.browser import test_grade_class as class_steps
from tests.browser.driver import chromium, faults, open_tab, running_app, settle
from tests.browser.test_grade_essay import essay_box


def _pick(page: Page, prompt: Prompt) -> None:
    if prompt.model != "asap-1":
        class_steps.choose(page, "Prompt", model_title(aes.load(prompt.model).info))
        page.wait_for_timeout(READING_MS)


def _grade(page: Page, text: str) -> float:
    essay_box(page).fill(text)
    return click(page.get_by_role("button", name="Grade").last)


def essay(bench: Bench) -> Iterator[Timing]:
    for prompt in bench.prompts:
        with fresh_page(bench, "/") as page:
            _pick(page, prompt)
            seconds = _grade(page, prompt.text(400, 9))
            yield Timing("First score since the start", prompt.describe(400, "words"), seconds, target=CLICK)
            for words in bench.sizes(400, 40, 4_000, 10_000):
                texts = [prompt.text(words, number) for number in range(3)]
                seconds, baseline = (
                    median(_grade(page, text) for text in texts),
                    prompt.baseline_scoring(texts[:1]),
                )
                note = "" if page.locator(".neighbour").count() else "withheld, so no neighbours"
                feature, target = "Score with neighbours and histogram", CLICK if words <= 400 else None
                yield Timing(feature, prompt.describe(words, "words"), seconds, baseline, target, note)
            _grade(page, prompt.essays.texts[0])
            clicks = {
                "Compare with another neighbour": median_click(
                    page.get_by_role("button", name="Compare").first
                ),
                "Order the themes": median(choose(page, "Themes to show", option) for option in (1, 2, 0)),
                "Choose a theme": median(choose(page, "Click a theme", option) for option in (1, 2, 3)),
            }
            yield from (Timing(name, prompt.label, seconds, target=CLICK) for name, seconds in clicks.items())


def grade_class(bench: Bench) -> Iterator[Timing]:
    for prompt in bench.prompts:
        with fresh_page(bench, "/grade_class") as page:
            _pick(page, prompt)
            for count in bench.sizes(15, 150, 1_500):
                # Different essays in the two files, so that no result is remembered.
                texts, described = prompt.texts(2 * count), prompt.describe(count)
                baseline = prompt.baseline_scoring(texts[:count])
                uploads = {"class.csv": (table(texts[:count]), 2), "class.zip": (documents(texts[count:]), 5)}
                for name, (data, allowed) in uploads.items():
                    seconds = upload(page, name, data)
                    page.get_by_role("heading", name=f"{count:,} students").wait_for()
                    note = "the first since the start" if (count, name) == (15, "class.csv") else ""
                    target = allowed if count <= 150 else None
                    yield Timing(f"Upload {name}", described, seconds, baseline, target, note)
                    if name == "class.zip":
                        yield from _class_clicks(page, described)
                    class_steps.click(page, "Close this class")


def _class_clicks(page: Page, described: str) -> Iterator[Timing]:
    clicks = {
        "Open a student": median(choose(page, "Student", option) for option in (1, 2, 3)),
        "Change a mark": median(choose(page, "Change the mark", option) for option in (1, 2, 3)),
        "Filter the table": median_click(page.get_by_text("Changed ("), page.get_by_text("Everyone (")),
        "Download CSV": timed(partial(class_steps.download, page))[1],
    }
    yield from (Timing(name, described, seconds, target=CLICK) for name, seconds in clicks.items())


def ten_browsers(bench: Bench) -> Iterator[Timing]:
    """Separate browser sessions, all grading different essays on a server that has only just started."""
    count = 2 if bench.quick else 10
    texts = bench.prompts[0].texts(count)
    with ThreadPoolExecutor(count) as pool:
        models, seconds = timed(lambda: list(pool.map(aes.load, ["asap-2"] * count)))
    once = all(model is models[0] for model in models)
    yield Timing(
        f"{count} threads load a model at once", "ASAP 2", seconds, note="one shared copy", right=once
    )
    model = aes.load("asap-1")
    expected = [[model.info.scale.label(r.predicted)] if r.shown else [] for r in model.score(texts)]

    with running_app(bench.home) as server, chromium() as browser:
        pages = [open_tab(browser, server) for _ in texts]
        for page in pages:
            page.goto("/")
        for page, text in zip(pages, texts, strict=True):
            settle(page)
            essay_box(page).fill(text)
        began = time.perf_counter()
        for page in pages:
            page.keyboard.press("Control+Enter")
        for page in pages:
            page.get_by_text("No essay yet").wait_for(state="detached")
            wait_for_charts(page)
        seconds = time.perf_counter() - began
        shown = [page.locator(".verdict .predicted").all_inner_texts() for page in pages]
        right = shown == expected and not any(map(faults, pages))
    yield Timing(
        f"{count} browsers grade at once", "ASAP 1", seconds, note="same marks as Python", right=right
    )
