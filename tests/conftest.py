import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    max_examples=40,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _never_the_real_data_folder(tmp_path_factory):
    """Covers fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AES_HOME", str(tmp_path_factory.mktemp("session") / "home"))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """This test's own data folder. As for a new user, it does not exist yet."""
    folder = tmp_path_factory.mktemp("user") / "home"
    monkeypatch.setenv("AES_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpora():
    """The folder of real essays: asap/, persuade/ and ellipse/."""
    if not os.environ.get("AES_CORPORA"):
        pytest.skip("needs real essays: set AES_CORPORA to their folder")
    return Path(os.environ["AES_CORPORA"]).resolve()
