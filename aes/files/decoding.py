"""Bytes to text, in the encodings that English-language school computers save."""

import io
from collections.abc import Iterator

import chardet

from aes.files.problems import Unreadable

# Left to choose among all it knows, chardet reads a short Windows file as Czech.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS = [*_UNICODE, "cp1252", "latin-1", "mac-roman"]


def encoding_of(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise Unreadable("damaged", "This is not a text file, whatever its name says. Save it again.")
    return encoding


def lines_of(data: bytes, encoding: str) -> Iterator[str]:
    """Lines with their ends, decoded one at a time so that a large file is never held twice."""
    if encoding not in ("ISO-8859-1", "Windows-1252"):
        return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="")
    import ftfy

    # Windows files often hold pasted UTF-8, as the ASAP file does.
    return map(ftfy.fix_encoding, io.TextIOWrapper(io.BytesIO(data), "sloppy-windows-1252", newline=""))


def decode(data: bytes) -> str:
    return "".join(lines_of(data, encoding_of(data)))
