"""Puts the ASAP essays, which may not be redistributed, into the user's data folder."""

import codecs
import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import numpy as np

from aes.asap.corpus import ESSAYS_FILE, SCALES, asap_folder, installed, read_asap
from aes.errors import UserError
from aes.files import limits
from aes.files.tables import Table, read_tables
from aes.paths import atomic_write, private_folder
from aes.progress import Progress, silent

MIRRORS = (
    "https://huggingface.co/datasets/TasfiaS/ASAP-AES/resolve/"
    f"a46733395585b56c3bbe88f1957360a632ac3e9e/{ESSAYS_FILE}",
    "https://raw.githubusercontent.com/robert1ridley/cross-prompt-trait-scoring/"
    f"981ec606f039c5b3ee163b5b474e4329d9ebbd17/data/{ESSAYS_FILE}",
)
SIZE = 16_337_165
SHA256 = "cf04127eaff3224ce4aab64654e62e5738d3d672c61bb998546dd1674c60d312"
FILE_TYPES = ("tsv", "xls", "xlsx", "zip", "csv")
MOST_BYTES = 200 * limits.MEGABYTE

_KAGGLE = "training_set_rel3 (TSV, XLS or XLSX) from Kaggle's asap-aes competition, or the ZIP that holds it"
_ESSAYS_NAME = re.compile(r"training_set_rel3\.(tsv|xlsx?)", re.IGNORECASE)
_TRAITS_NAME = re.compile(r"prompt-([1-6])\b.*\.csv", re.IGNORECASE)


def download(progress: Progress = silent) -> str:
    """Store the first mirror's copy that matches the checksum, and say so. Progress is in bytes."""
    import requests

    failures = []
    for mirror in MIRRORS:
        data = bytearray()
        try:
            with requests.get(mirror, stream=True, timeout=(5, 30)) as response:
                response.raise_for_status()
                for chunk in response.iter_content(2**18):
                    data += chunk
                    if len(data) > SIZE:
                        break
                    progress(len(data), SIZE)
            if hashlib.sha256(data).hexdigest() == SHA256:
                return _store_essays(ESSAYS_FILE, bytes(data))
            failure = "sent a file with the wrong checksum"
        except requests.HTTPError:
            failure = f"answered with error {response.status_code}"
        except requests.RequestException:
            failure = "broke off" if data else "could not be reached"
        failures.append(f"{urlsplit(mirror).hostname} {failure}")
    raise UserError(
        f"The essays could not be downloaded: {', and '.join(failures)}. "
        f"If you are offline, connect and try again. Or import {_KAGGLE}."
    )


def import_file(name: str, data: bytes) -> str:
    """Store Kaggle's training file, an ASAP++ trait file, or a ZIP of them, and say what was stored."""
    limits.check_size(name, len(data), MOST_BYTES)
    if name.lower().endswith(".zip"):
        return " ".join(import_file(*member) for member in _unzip(name, data))
    if match := _TRAITS_NAME.fullmatch(name):
        return _store_traits(int(match[1]), _table(name, data))
    data = data.removeprefix(codecs.BOM_UTF8)
    return _store_essays(name, data if data.startswith(b"essay_id\t") else _as_tsv(_table(name, data)))


def _wrong_file(name: str) -> UserError:
    return UserError(f"“{name}” is not the ASAP training file, or it is damaged. Choose {_KAGGLE}.")


def _unzip(name: str, data: bytes) -> list[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {PurePosixPath(member.filename).name: member for member in archive.infolist()}
            # Kaggle's ZIP has the essays in all three formats. The TSV sorts first.
            wanted = sorted(filter(_ESSAYS_NAME.fullmatch, members), key=str.lower)[:1]
            wanted += sorted(filter(_TRAITS_NAME.fullmatch, members))
            if not wanted:
                raise _wrong_file(name)
            limits.check_size(name, sum(members[file].file_size for file in wanted), MOST_BYTES)
            return [(file, archive.open(members[file]).read(members[file].file_size + 1)) for file in wanted]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError) as error:
        raise UserError(f"“{name}” is damaged or has a password. Download it again, or unpack it.") from error


def _table(name: str, data: bytes) -> Table:
    try:
        return read_tables(name, data)[0]
    except UserError as error:
        raise _wrong_file(name) from error


def _as_tsv(table: Table) -> bytes:
    """A spreadsheet in the form of Kaggle's TSV file: one line for each essay, in Windows-1252."""
    import ftfy.bad_codecs  # noqa: F401  (registers the codec)

    def line(cells: Sequence[str]) -> bytes:
        fields = [re.sub(r"[\t\r\n]", " ", cell) for cell in cells]
        text = "\t".join('"' + field.replace('"', '""') + '"' if '"' in field else field for field in fields)
        return text.encode("sloppy-windows-1252", "replace")

    if "domain1_score" not in table.header:
        raise _wrong_file(table.file)
    score = table.header.index("domain1_score")
    # A spreadsheet made from the TSV can lose the marks of the essay that never closes its quote.
    return b"\n".join(map(line, [table.header, *(row for row in table.rows if row[score])]))


def _count_essays(name: str, data: bytes) -> int:
    try:
        prompts = read_asap(data).values()
    except UserError as error:
        raise _wrong_file(name) from error
    if not prompts or not all(np.isin(essays.marks, essays.scale.marks).all() for essays in prompts):
        raise _wrong_file(name)
    return sum(map(len, prompts))


def _store_essays(name: str, data: bytes) -> str:
    count = _count_essays(name, data)
    with suppress(UserError):  # a damaged copy is replaced
        if installed() and (kept := _count_essays(name, (asap_folder() / ESSAYS_FILE).read_bytes())) > count:
            return f"Kept the {kept:,} ASAP essays already stored, because “{name}” has only {count:,}."
    with atomic_write(private_folder("asap") / ESSAYS_FILE) as file:
        file.write(data)
    return f"Stored {count:,} ASAP essays."


def _store_traits(prompt: int, table: Table) -> str:
    # ASAP++ marks prompt 1's traits on prompt 2's scale.
    scale = SCALES[max(prompt, 2)]
    marks = {scale.label(mark) for mark in scale.marks}
    heading = re.fullmatch(r"essay ?id(,[a-z ]+)+", ",".join(table.header), re.IGNORECASE)
    if not heading or not all(row[0].isdigit() and marks.issuperset(row[1:]) for row in table.rows):
        raise UserError(
            f"“{table.file}” is not an ASAP++ trait file, which has an Essay ID column "
            f"and then marks from {scale.description}."
        )
    folder = private_folder("asap") / "traits"
    folder.mkdir(exist_ok=True)
    with atomic_write(folder / f"Prompt-{prompt}.csv") as file:
        file.write("\n".join(map(",".join, [table.header, *table.rows])).encode())
    return f"Stored the trait marks of prompt {prompt}."
