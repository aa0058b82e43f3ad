"""Open files, folders and ZIPs into tables and documents: the slow half of reading a class."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from aes.errors import UserError
from aes.files import limits
from aes.files.decoding import decode
from aes.files.documents import DOCUMENT_TYPES, extension_of, read_document
from aes.files.platforms import Submitter, names_from_paths, submitter
from aes.files.problems import Unreadable
from aes.files.tables import TABLE_TYPES, Table, is_table, read_tables
from aes.progress import Progress, silent

FILE_TYPES = (*TABLE_TYPES, *DOCUMENT_TYPES, "zip")
# A path to a file or folder, or an upload's name and bytes.
File = Path | str | tuple[str, bytes]
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.(?!\.?/)|~\$|(thumbs\.db|desktop\.ini)$)", re.IGNORECASE)


@dataclass(frozen=True)
class Document:
    file: str
    name: str = ""
    id: str = ""
    text: str = ""
    problem: str = ""
    reason: str = ""


Source = Table | Document


@dataclass(frozen=True)
class _Entry:
    path: str
    read: Callable[[], bytes]
    chosen: bool = False  # named by the user, not found in a folder or ZIP


def open_files(files: Iterable[File], progress: Progress = silent) -> list[Source]:
    unpacker = _Unpacker()
    # A file given twice is read once, or each student would be flagged for copying themselves.
    distinct = {identity: entry for file in files for identity, entry in _entries(file)}
    entries = [entry for found in distinct.values() for entry in unpacker.expand(found)]
    if not entries:
        raise UserError("There are no files to read: the folder or ZIP is empty.")
    sources: list[Source] = []
    for done, entry in enumerate(entries, start=1):
        sources += _open(entry, alone=len(entries) == 1)
        progress(done, len(entries))
    unnamed = {at: s for at, s in enumerate(sources) if isinstance(s, Document) and not s.name}
    names = names_from_paths([document.file for document in unnamed.values()])
    for (at, document), name in zip(unnamed.items(), names, strict=True):
        sources[at] = replace(document, name=name)
    return sources


def _entries(file: File) -> Iterator[tuple[File, _Entry]]:
    if isinstance(file, tuple):
        if not _CLUTTER.search(file[0]):
            yield file, _Entry(file[0], lambda: file[1], chosen="/" not in file[0])
    elif (path := Path(file)).is_dir():
        for inner in sorted(path.rglob("*"), key=lambda inner: _natural_order(inner.as_posix())):
            if inner.is_file() and not _CLUTTER.search(inner.relative_to(path).as_posix()):
                yield inner.resolve(), _Entry(inner.as_posix(), partial(_read_path, inner))
    elif path.exists():
        yield path.resolve(), _Entry(path.as_posix(), partial(_read_path, path), chosen=True)
    else:
        raise UserError(f"There is no file or folder called “{path}”.")


def _natural_order(path: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.casefold())


def _read_path(path: Path) -> bytes:
    limits.check_size(path.name, path.stat().st_size, limits.MOST_FILE_BYTES)
    return path.read_bytes()


class _Unpacker:
    """Lists what ZIPs hold, and counts it against the limits before any of it is unpacked."""

    def __init__(self) -> None:
        self.files = self.bytes = 0

    def expand(self, entry: _Entry, depth: int = 0) -> Iterator[_Entry]:
        self.files += 1
        if self.files > limits.MOST_FILES:
            raise UserError(
                f"There are more files than the limit of {limits.MOST_FILES:,}. Read fewer at once."
            )
        if extension_of(entry.path) != "zip":
            yield entry
            return
        if depth == limits.MOST_NESTED_ZIPS:
            raise UserError(f"“{entry.path}” is past the limit of {depth} ZIPs inside each other. Unpack it.")
        try:
            archive = zipfile.ZipFile(io.BytesIO(entry.read()))
        except (zipfile.BadZipFile, Unreadable, NotImplementedError, UnicodeDecodeError):
            yield entry
            return
        self.bytes += sum(member.file_size for member in archive.infolist())
        limits.check_size(entry.path, self.bytes, limits.MOST_UNPACKED_BYTES)
        # The ZIP that a student handed in carries their name; the class's own ZIP adds nothing.
        folder = "" if entry.chosen and not submitter(entry.path) else f"{entry.path}/"
        for member in sorted(archive.infolist(), key=lambda member: _natural_order(member.filename)):
            name = _member_name(member)
            if not name.endswith("/") and not _CLUTTER.search(name):
                yield from self.expand(_Entry(folder + name, partial(_unpack, archive, member)), depth + 1)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if name.isascii():
        return name
    import ftfy

    # macOS writes UTF-8 names without saying so.
    return ftfy.fix_encoding(name)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    limits.check_size(member.filename, member.file_size, limits.MOST_FILE_BYTES)
    if member.flag_bits & 1:
        raise Unreadable("locked", "The ZIP has a password. Unpack it, then add the folder.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError):
        raise Unreadable("damaged", "The file cannot be unpacked from its ZIP. Download it again.") from None


def _open(entry: _Entry, alone: bool) -> list[Table] | list[Document]:
    student = submitter(entry.path)
    document = Document(entry.path, student.name, student.id) if student else Document(entry.path)
    extension = extension_of(entry.path)
    try:
        data = entry.read()
        if extension == "zip":
            raise Unreadable("damaged", "The ZIP is damaged or was not downloaded completely.")
        if (entry.chosen or not student) and is_table(extension, data):
            return read_tables(entry.path, data)
        return [_read_submission(document, data, student)]
    except Unreadable as error:
        if alone:
            raise UserError(f"“{PurePosixPath(entry.path).name}”: {error}") from None
        return [replace(document, problem=error.problem, reason=str(error))]
    except (UserError, OSError) as error:
        if alone or entry.chosen:
            raise
        return [replace(document, problem="damaged", reason=str(error))]


def _read_submission(document: Document, data: bytes, student: Submitter | None) -> Document:
    kind = student.kind if student else "file"
    if kind == "link":
        raise Unreadable("link", "The student handed in a link. Download their document and add that.")
    document = replace(document, text=read_document(document.file, data, skip_heading=kind == "text"))
    if kind == "text":
        from aes.files.markup import html_title

        # The title reads `Assignment: Student Name`.
        _, colon, name = html_title(decode(data)).rpartition(": ")
        if colon and not document.name.startswith("Anonymous"):
            return replace(document, name=name)
    return document
