"""The model file: a ZIP of NumPy arrays and JSON, never pickles.

Each section is a tree of dataclasses, kept as `<section>.json` with its arrays in `.npy` members beside it.
"""

import json
import zlib
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from aes.errors import UserError
from aes.paths import atomic_write

FORMAT = 1
Section = TypeVar("Section")

# All that a file cut short, altered or of another kind can raise.
DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, AttributeError, RuntimeError)


def write(path: Path, **sections: object) -> None:
    with atomic_write(path) as file, ZipFile(file, "w") as archive:
        archive.writestr(_member("format.json"), json.dumps({"format": FORMAT}))
        for name, section in sections.items():
            archive.writestr(_member(f"{name}.json"), json.dumps(_plain(section, name, archive)))


def read(path: Path, name: str, kind: type[Section]) -> Section:
    try:
        with ZipFile(path) as archive:
            version = json.loads(archive.read("format.json"))["format"]
            if version <= FORMAT:
                return _typed(json.loads(archive.read(f"{name}.json")), kind, archive)
    except (*DAMAGE, OSError, MemoryError) as error:
        raise damaged(path) from error
    raise UserError(
        f"The model file “{path}” has format {version}, from a newer Second Reader; "
        f"this one reads format {FORMAT}. Update Second Reader."
    )


def damaged(path: Path) -> UserError:
    return UserError(f"The model file “{path}” is damaged. Restore it from a backup, or train it again.")


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name)  # with no date, so that the same model gives the same bytes
    member.compress_type = ZIP_DEFLATED
    return member


def _plain(value: Any, place: str, archive: ZipFile) -> Any:
    """`value` as JSON, with each array written to the archive and replaced by its member's name."""
    if isinstance(value, np.ndarray):
        name = f"{place}/{len(archive.filelist)}.npy"
        with archive.open(_member(name), "w") as member:
            np.save(member, value, allow_pickle=False)
        return name
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name), place, archive) for field in fields(value)}
    if isinstance(value, dict):
        return {key: _plain(item, place, archive) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, place, archive) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _typed(value: Any, kind: Any, archive: ZipFile) -> Any:
    """The inverse of `_plain`, led by the type hints, so that a file can only ever make these types."""
    kind = getattr(getattr(kind, "__origin__", kind), "__value__", kind)  # NDArray can be an alias of a type
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if isinstance(kind, UnionType) or origin is Union:
        return None if value is None else _typed(value, arguments[0], archive)
    if origin is np.ndarray:
        return np.load(BytesIO(archive.read(value)), allow_pickle=False)
    if is_dataclass(origin):
        hints = get_type_hints(origin)
        return kind(**{name: _typed(item, hints[name], archive) for name, item in value.items()})
    if origin is dict:
        return {key: _typed(item, arguments[1], archive) for key, item in value.items()}
    if origin in (list, tuple) and isinstance(value, list):
        if arguments[0] is str:  # word lists are long
            return origin(map(str, value))
        return origin(_typed(item, arguments[0], archive) for item in value)
    if not isinstance(value, (int, float) if kind is float else kind):
        raise TypeError(f"expected {kind}")
    return value
