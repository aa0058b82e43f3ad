"""Browser tests run with `pytest -m browser`. Each test file has one server and one data folder."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import chromium, faults, open_tab, running_app

expect.set_options(timeout=20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("server") / "home") as server:
        yield server


@pytest.fixture(autouse=True)
def home(server, monkeypatch):
    """The test shares the server's data folder, so it can prepare and check what the app stores."""
    monkeypatch.setenv("AES_HOME", str(server.home))
    return server.home


@pytest.fixture
def new_page(browser, server):
    """Opens tabs. A request beyond loopback or an exception on a page fails the test."""
    pages = []

    def open_page(server=server, **options):
        pages.append(open_tab(browser, server, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in faults(page)] == []


@pytest.fixture
def page(new_page):
    return new_page()
