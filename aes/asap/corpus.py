"""The ASAP essays, with their traits, as MarkedEssays."""

import csv
from functools import lru_cache
from pathlib import Path

import numpy as np

from aes.errors import UserError
from aes.marked import MarkedEssays, Trait
from aes.paths import data_folder
from aes.scale import Scale

ESSAYS_FILE = "training_set_rel3.tsv"
SCALES = {
    1: Scale(2, 12),
    2: Scale(1, 6),
    3: Scale(0, 3),
    4: Scale(0, 3),
    5: Scale(0, 4),
    6: Scale(0, 4),
    7: Scale(0, 30),
    8: Scale(0, 60),
}
# Prompts 7 and 8 have their traits in the main file, each the sum of raters 1 and 2.
_RATED_TRAITS = {
    7: (Scale(0, 6), ("content", "organization", "style", "conventions")),
    8: (Scale(2, 12), ("content", "organization", "voice", "word_choice", "sentence_fluency", "conventions")),
}
# Prompt 2's second score, named apart from the ASAP++ trait "conventions".
SECOND_SCORE = "language_conventions"

Row = dict[str, str]


def asap_folder() -> Path:
    return data_folder() / "asap"


def installed() -> bool:
    return (asap_folder() / ESSAYS_FILE).is_file()


def load_prompt(prompt: int, folder: Path | None = None) -> MarkedEssays | None:
    """A prompt's essays, or None if the folder lacks them. ASAP++ traits are read from its `traits/`."""
    folder = Path(folder or asap_folder())
    essays_file, traits_file = folder / ESSAYS_FILE, folder / "traits" / f"Prompt-{prompt}.csv"
    if not essays_file.is_file():
        return None
    essays = _read_file(essays_file, essays_file.stat().st_mtime_ns).get(prompt)
    if essays is None or not traits_file.is_file():
        return essays
    traits = _asap_plus_plus(traits_file, essays.ids, SCALES[2 if prompt == 1 else prompt]) | essays.traits
    return MarkedEssays(essays.ids, essays.texts, essays.marks, essays.scale, traits, essays.raters)


@lru_cache(maxsize=1)
def _read_file(path: Path, modified: int) -> dict[int, MarkedEssays]:
    return read_asap(path.read_bytes())


def read_asap(data: bytes) -> dict[int, MarkedEssays]:
    """Each prompt's essays, from the bytes of Kaggle's TSV file."""
    import ftfy.bad_codecs  # noqa: F401  (registers the codec)

    # One essay never closes its quote, so fields are split without regard to quoting.
    header, *lines = (line.decode("sloppy-windows-1252").split("\t") for line in data.splitlines() or [b""])
    try:
        rows = [dict(zip(header, line, strict=True)) for line in lines if any(line)]
        prompts = sorted({int(row["essay_set"]) for row in rows})
        return {p: _marked(p, [row for row in rows if int(row["essay_set"]) == p]) for p in prompts}
    except (KeyError, ValueError) as error:
        raise UserError(f"This is not the ASAP training file ({ESSAYS_FILE}), or it is damaged.") from error


def _marked(prompt: int, rows: list[Row]) -> MarkedEssays:
    def column(name: str) -> np.ndarray:
        return np.array([row[name] or "nan" for row in rows], dtype=float)

    traits = {}
    if prompt == 2:
        traits[SECOND_SCORE] = Trait(column("domain2_score"), Scale(1, 4))
    if prompt in _RATED_TRAITS:
        scale, names = _RATED_TRAITS[prompt]
        for number, name in enumerate(names, 1):
            traits[name] = Trait(column(f"rater1_trait{number}") + column(f"rater2_trait{number}"), scale)
    return MarkedEssays(
        ids=[row["essay_id"] for row in rows],
        texts=[_essay(row["essay"]) for row in rows],
        marks=column("domain1_score"),
        scale=SCALES[prompt],
        traits=traits,
        raters=np.column_stack([column("rater1_domain1"), column("rater2_domain1")]),
    )


def _essay(cell: str) -> str:
    from ftfy import fix_encoding

    if cell.startswith('"'):
        cell = cell[1:].removesuffix('"').replace('""', '"')
    # A few essays hold UTF-8 inside the Windows-1252 file, and each such sequence starts with one of these.
    return fix_encoding(cell) if "â" in cell or "Ã" in cell or "Â" in cell else cell


def _asap_plus_plus(path: Path, ids: list[str], scale: Scale) -> dict[str, Trait]:
    header, *rows = filter(None, csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    by_id = {row[0]: row[1:] for row in rows}
    marks = np.array([by_id.get(essay, ["nan"] * (len(header) - 1)) for essay in ids], dtype=float)
    return {
        name.strip().lower().replace(" ", "_"): Trait(marks[:, n], scale) for n, name in enumerate(header[1:])
    }
