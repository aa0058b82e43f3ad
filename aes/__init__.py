"""Second Reader: `aes.load("asap-1").score([text])[0].predicted`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aes.errors import UserError
    from aes.files.marked import read_marked
    from aes.marked import MarkedEssays
    from aes.model.explanation import explain
    from aes.model.library import available, delete, load, save
    from aes.model.training import train
    from aes.scale import Scale

__all__ = [
    "MarkedEssays",
    "Scale",
    "UserError",
    "available",
    "delete",
    "explain",
    "load",
    "read_marked",
    "save",
    "train",
]

# Imported on first use, so that each command pays only for what it needs.
_MODULES = {
    "MarkedEssays": "marked",
    "Scale": "scale",
    "UserError": "errors",
    "explain": "model.explanation",
    "read_marked": "files.marked",
    "train": "model.training",
    **dict.fromkeys(["available", "delete", "load", "save"], "model.library"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'aes' has no attribute {name!r}")
        return getattr(import_module(f"aes.{_MODULES[name]}"), name)
