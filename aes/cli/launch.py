"""`aes` with no command: serve the app on this computer and open it in the browser."""

import argparse
import difflib
import socket
import threading
import time
import webbrowser
from importlib import import_module

from aes.cli import COMMANDS
from aes.errors import UserError

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="only print the app's address")
    parser.add_argument(
        "options",
        nargs="*",
        action=_StreamlitOptions,
        metavar="-- OPTION",
        help="passed on to Streamlit, such as: aes -- --theme.base dark",
    )


class _StreamlitOptions(argparse.Action):
    """Catches a mistyped command before argparse complains of that command's options instead."""

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, words: object, _: object = None
    ) -> None:
        if isinstance(words, list) and words and not words[0].startswith("-"):
            close = difflib.get_close_matches(words[0].lower(), COMMANDS, n=1)
            advice = f"Did you mean “aes {close[0]}”?" if close else f"Choose from {', '.join(COMMANDS)}."
            raise UserError(f"“{words[0]}” is not a command. {advice} On its own, “aes” opens the app.")
        namespace.options = words


def run(arguments: argparse.Namespace) -> None:
    port = choose_port(arguments.port)
    threading.Thread(target=_announce, args=(port, not arguments.no_browser), daemon=True).start()

    from aes.ui.server import serve

    settings = [
        f"--server.address={LOOPBACK}",
        f"--server.port={port}",
        "--server.baseUrlPath=",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
        "--logger.hideWelcomeMessage=true",
    ]
    serve([*settings, *arguments.options])


def choose_port(wanted: int | None) -> int:
    if wanted is not None and not 0 < wanted < 2**16:
        raise UserError(f"{wanted} is not a port. Give a number from 1024 to 65535.")
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            socket.create_server((LOOPBACK, port)).close()
        except OSError:
            continue
        return port
    raise UserError(
        f"Port {port} is in use or not allowed. If Second Reader is already running, it is at "
        f"http://{LOOPBACK}:{port}. Otherwise choose another port with --port."
    )


def _announce(port: int, open_browser: bool) -> None:
    while not is_listening(port):
        time.sleep(0.02)
    address = f"http://{LOOPBACK}:{port}"
    print(f"Second Reader is at {address}\nKeep this window open. Press Ctrl+C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    # Every page with a chart needs these, and the server is idle while the browser loads its scripts.
    for module in ("pandas", "altair"):
        import_module(module)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        # Windows takes two seconds to report a closed port.
        probe.settimeout(0.1)
        return probe.connect_ex((LOOPBACK, port)) == 0
