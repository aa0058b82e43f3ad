"""Where the app's own files and the user's data live."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the checkout's top level inside the package.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
BUILT_IN_MODELS = APP_FOLDER / "models"


def data_folder() -> Path:
    """The user's data folder, which may not exist yet."""
    home = os.environ.get("AES_HOME")
    return Path(home).expanduser() if home else user_data_path("second-reader", appauthor=False)


def private_folder(name: str) -> Path:
    """A folder inside the data folder, created if need be, that only this user can open."""
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = data_folder() / name
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that only this user can read. It appears whole, or the old one stays."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
