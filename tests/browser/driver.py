"""Runs the real app and drives it in Chromium, for the browser tests and the speed benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from playwright.sync_api import Browser, Page, WebSocket, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from aes.cli.launch import is_listening

PATIENCE_SECONDS = 60
CHECKOUT = Path(__file__).resolve().parents[2]
_DRAWN = """() => document.querySelector('[data-testid=stApp][data-test-script-state=notRunning]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')"""


@dataclass
class Server:
    url: str
    home: Path
    process: subprocess.Popen


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_app(home: Path, port: int | None = None) -> Iterator[Server]:
    """The `aes` command, serving from this data folder."""
    port = port or free_port()
    command = [sys.executable, "-m", "aes", "--no-browser", "--port", str(port)]
    environment = os.environ | {"AES_HOME": str(home), "PYTHONPATH": str(CHECKOUT)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_listening(port):
                assert process.poll() is None, "the app stopped while starting"
                assert time.monotonic() < deadline, "the app did not start"
                time.sleep(0.02)
            yield Server(f"http://127.0.0.1:{port}", home, process)
        finally:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium or Chrome on PATH, or else the one from `playwright install chromium`."""
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    # A stray request is recorded, but cannot leave the machine.
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[loopback_only, "--disable-gpu"])


@dataclass
class _Traffic:
    running: bool = True
    runs: int = 0
    faults: list[str] = field(default_factory=list)

    def requested(self, url: str) -> None:
        address = urlsplit(url)
        if address.scheme not in ("data", "blob") and address.hostname not in ("127.0.0.1", "localhost"):
            self.faults.append(f"request beyond loopback: {url}")

    def connected(self, connection: WebSocket) -> None:
        self.requested(connection.url)
        connection.on("framesent", lambda frame: self._sent(BackMsg.FromString(frame)))
        connection.on("framereceived", lambda frame: self._received(ForwardMsg.FromString(frame)))

    def _sent(self, message: BackMsg) -> None:
        self.running |= message.HasField("rerun_script")

    def _received(self, message: ForwardMsg) -> None:
        if message.delta.new_element.HasField("exception"):
            self.faults.append("an exception reached the page: its traceback is on standard error")
        elif message.HasField("script_finished"):
            self.running = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.runs += not self.running


_traffic: WeakKeyDictionary[Page, _Traffic] = WeakKeyDictionary()


def open_tab(browser: Browser, server: Server, **options: object) -> Page:
    """A blank, watched tab in which `goto("/")` opens the app. Options are those of `Browser.new_page`."""
    page = browser.new_page(base_url=server.url, **{"viewport": {"width": 1366, "height": 900}} | options)
    page.set_default_timeout(PATIENCE_SECONDS * 1000 / 2)
    traffic = _traffic[page] = _Traffic()
    page.on("request", lambda request: traffic.requested(request.url))
    page.on("websocket", lambda connection: traffic.connected(connection))
    return page


def faults(page: Page) -> list[str]:
    """Every request beyond loopback and every exception shown since the tab was opened."""
    return _traffic[page].faults


def settle(page: Page, runs: int = 0) -> None:
    """Wait until the page's script has finished, at least this many times, and its output is drawn."""
    traffic = _traffic[page]
    deadline = time.monotonic() + PATIENCE_SECONDS
    # A widget reports its change a frame after the click.
    page.evaluate("new Promise(requestAnimationFrame)")
    while traffic.running or traffic.runs < runs:
        assert time.monotonic() < deadline, "the page did not finish running"
        page.wait_for_timeout(5)
    page.wait_for_function(_DRAWN)


@contextmanager
def rerun(page: Page) -> Iterator[None]:
    """Around an action that runs the script, however late (an upload, a reload): waits for its result."""
    before = _traffic[page].runs
    yield
    settle(page, before + 1)


def visit(page: Page, path: str = "/") -> None:
    with rerun(page):
        page.goto(path)
