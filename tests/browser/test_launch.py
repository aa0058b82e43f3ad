import socket
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import running_app, visit


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Started outside the checkout, by a user whose own Streamlit settings are for something else."""
    folder = tmp_path_factory.mktemp("elsewhere")
    (folder / ".streamlit").mkdir()
    settings = '[server]\nallowedHosts = ["*"]\nbaseUrlPath = "other"\n[client]\ntoolbarMode = "developer"\n'
    (folder / ".streamlit" / "config.toml").write_text(settings)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("STREAMLIT_SERVER_ADDRESS", "127.0.0.2")
        with running_app(folder / "home") as server:
            yield server


def test_our_settings_hold_from_any_folder(page):
    visit(page)
    assert page.get_by_role("heading", name="Grade an essay").is_visible()
    assert not page.get_by_role("button", name="Deploy").count()


def test_the_app_answers_only_to_its_own_name(server):
    def open_as(host):
        line = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
        with line, connect(f"ws://{host}/_stcore/stream", sock=line) as connection:
            return connection.response.status_code

    assert open_as("localhost") == 101
    with pytest.raises(InvalidStatus):
        open_as("elsewhere.example")
