import socket

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from aes.cli import launch, main
from aes.ui.server import serve


@pytest.fixture
def busy_port():
    with socket.create_server((launch.LOOPBACK, 0)) as listener:
        yield listener.getsockname()[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["scroe", "class.csv", "--model", "asap-1"], "Did you mean “aes score”?"),
        (["essay.docx"], "Choose from score, train"),
        (["--port", "70000"], "70000 is not a port"),
    ],
)
def test_a_mistyped_command_gets_advice(words, message, capsys):
    assert main(words) == 2
    assert message in capsys.readouterr().err


def test_a_busy_port_is_refused_if_it_was_asked_for(busy_port, capsys):
    assert main(["--port", str(busy_port)]) == 2
    assert f"Port {busy_port} is in use" in capsys.readouterr().err


def test_a_busy_port_is_passed_over_otherwise(busy_port, monkeypatch):
    monkeypatch.setattr(launch, "USUAL_PORTS", range(busy_port, busy_port + 50))
    assert launch.choose_port(None) > busy_port


def test_the_browser_opens_once_the_server_listens(busy_port, monkeypatch):
    opened = []
    monkeypatch.setattr(launch.webbrowser, "open", opened.append)
    launch._announce(busy_port, open_browser=True)
    assert opened == [f"http://127.0.0.1:{busy_port}"]


def test_refusing_another_web_site_asks_no_outside_service(monkeypatch):
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("Streamlit looked up our address"))
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: None)
    serve([])
    assert not is_url_from_allowed_origins("http://elsewhere.example")
