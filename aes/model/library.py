"""The models on this machine, by name: the built-in ones and the user's own."""

import hashlib
import re
import shutil
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

from aes.asap.corpus import SCALES, load_prompt
from aes.errors import UserError
from aes.marked import MarkedEssays
from aes.model import archive
from aes.model.info import ModelInfo
from aes.model.model import Model
from aes.paths import BUILT_IN_MODELS, atomic_write, data_folder, private_folder

SAMPLE_MODEL = "sample-class"
BUILT_IN = (*(f"asap-{prompt}" for prompt in SCALES), SAMPLE_MODEL)
SUFFIX = ".model"
LONGEST_NAME = 200
_loading = Lock()


def model_file(name: str) -> Path:
    if name in BUILT_IN:
        return BUILT_IN_MODELS / f"{name}{SUFFIX}"
    # A name is the user's text: only its plain letters reach the file system, and a digest tells names apart.
    name = unicodedata.normalize("NFC", name)
    letters = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40]
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]
    return data_folder() / "models" / f"{letters}_{digest}{SUFFIX}"


def load(name: str) -> Model:
    """Read once per process, and again only if the file has changed."""
    path = model_file(name)
    if not path.is_file():
        names = ", ".join(info.name for info in available())
        raise UserError(f"There is no model named “{name}”. Choose from: {names}.")
    with _loading:
        return _read_model(path, _stamp(path))


def available() -> list[ModelInfo]:
    """A file that cannot be listed is passed over here; asking for it by name gives the reason."""
    infos = []
    for path in [*map(model_file, BUILT_IN), *sorted((data_folder() / "models").glob(f"*{SUFFIX}"))]:
        with suppress(UserError, FileNotFoundError):
            info = _read_info(path, _stamp(path))
            if model_file(info.name) == path:
                infos.append(info)
    return infos


def check_name(name: str) -> None:
    if name.strip().lower() in BUILT_IN:
        raise UserError(f"“{name}” is a built-in model. Choose another name.")
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        raise UserError(f"A model's name is one line of 1 to {LONGEST_NAME} characters.")


def save(model: Model, essays: MarkedEssays) -> Path | None:
    """Keep a model with its training essays. Returns where the model that it replaces, if any, now is."""
    check_name(model.info.name)
    private_folder("models")
    path, previous = model_file(model.info.name), None
    if path.exists():
        previous = _previous_file(path)
        with path.open("rb") as old, atomic_write(previous) as copy:
            shutil.copyfileobj(old, copy)
    archive.write(path, info=model.info, model=model, essays=essays)
    return previous


def delete(name: str) -> None:
    check_name(name)
    for path in (_previous_file(model_file(name)), model_file(name)):
        path.unlink(missing_ok=True)


def training_essays(name: str) -> MarkedEssays | None:
    """None for an ASAP model until the user has fetched the ASAP essays."""
    if name == SAMPLE_MODEL:
        from aes.samples import sample_class

        return sample_class()
    if name in BUILT_IN:
        return load_prompt(int(name.removeprefix("asap-")))
    return archive.read(model_file(name), "essays", MarkedEssays)


def _previous_file(path: Path) -> Path:
    return path.with_suffix(".previous")


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino


@lru_cache(maxsize=16)
def _read_model(path: Path, stamp: tuple[int, int, int]) -> Model:
    model = archive.read(path, "model", Model)
    try:
        # Arrays that do not fit together show here, and not in the middle of a class.
        model.score(["A first sentence makes sure that the model works."])
    except archive.DAMAGE as error:
        raise archive.damaged(path) from error
    return model


@lru_cache(maxsize=1024)
def _read_info(path: Path, stamp: tuple[int, int, int]) -> ModelInfo:
    return archive.read(path, "info", ModelInfo)
