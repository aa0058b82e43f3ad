"""The one normal form of text, the same in training and scoring.

ASAP hides names, numbers and stray capitalised words behind masks, and has no paragraphs. So every essay is
brought to that form: white space goes, and each run of names and numbers becomes one mask.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from aes.text.lexicon import MASK, UNKNOWN, lexicon
from aes.text.split import raw_tokens
from aes.text.tokens import Tokens

# What a raw token can be, as bits.
_WORD, _CAPITAL, _PRONOUN_I, _MASK, _NAME, _ABBREVIATION, _STOP, _HYPHEN, _OPENER, _QUOTE = (
    1 << n for n in range(10)
)
_MARK_KINDS = {
    ".": _STOP | _OPENER,
    "!": _OPENER,
    "?": _OPENER,
    ":": _OPENER,
    '"': _OPENER | _QUOTE,
    "-": _HYPHEN,
}
_NUMBER_OR_MASK = re.compile(r"[\d@$%£€]|[^_]_[^_]")  # with underscores, placeholders such as STUDENT_NAME
_TITLES = frozenset(["mr", "mrs", "ms", "dr", "prof", "st", "jr"])
# So many capitalised words in a row are a heading or caps lock, where capitals do not point to names.
_SHOUTING_RUN = 6


@lru_cache(maxsize=200_000)
def _read_token(raw: str) -> tuple[str, int]:
    """A raw token's spelling in the normal form, and its kind."""
    if _NUMBER_OR_MASK.search(raw):
        return MASK, _MASK
    spelling = raw.lower().replace("_", "")
    if not spelling[:1].isalnum():
        spelling = spelling.replace("'", '"') or "-"
        return spelling, _MARK_KINDS.get(spelling, 0)
    words = lexicon()
    stem = spelling.removesuffix("'s")
    spelling = words.american.get(stem, stem) + spelling[len(stem) :]
    if spelling in _TITLES:
        return MASK, _MASK | _ABBREVIATION
    if not raw.lstrip("_")[0].isupper():
        return spelling, _WORD
    if spelling.partition("'")[0] == "i":
        return spelling, _WORD | _CAPITAL | _PRONOUN_I
    entry = words.entries.get(spelling) or words.entries.get(words.american.get(stem, stem), UNKNOWN)
    initial = len(spelling) == 1 and spelling != "a"
    name = initial or entry == UNKNOWN or words.name[entry]
    return spelling, _WORD | _CAPITAL | _NAME * bool(name) | _ABBREVIATION * initial


def normalise(texts: Sequence[str]) -> Tokens:
    raw_ids: defaultdict[str, int] = defaultdict(count().__next__)
    per_essay = [list(map(raw_ids.__getitem__, raw_tokens(text))) for text in texts]
    sizes = np.fromiter(map(len, per_essay), np.intp, len(texts))
    raw = np.fromiter(chain.from_iterable(per_essay), np.intp, sizes.sum())
    essay = np.repeat(np.arange(len(texts)), sizes)
    place = np.arange(len(raw)) - (np.cumsum(sizes) - sizes)[essay]

    read = list(map(_read_token, raw_ids))
    spelling_ids = defaultdict(count(1).__next__, {MASK: 0})
    spelling = np.array([spelling_ids[form] for form, _ in read], dtype=np.intp)[raw]
    kind = np.array([kind for _, kind in read], dtype=np.int16)[raw]

    masked, capital = _masks_and_capitals(kind, essay, place == 0)
    spelling[masked] = 0
    # Runs become one token: a full name, a dash typed as two hyphens, a double quote typed as two singles.
    repeated = (spelling == np.roll(spelling, 1)) & (place > 0) & (masked | (kind & (_HYPHEN | _QUOTE) > 0))
    first = np.flatnonzero(~repeated)
    last = np.flatnonzero(~np.roll(repeated, -1))
    return Tokens(
        essays=len(texts),
        spellings=list(spelling_ids),
        spelling_entries=np.array(list(map(_entry, spelling_ids)), dtype=np.intp),
        spelling=spelling[first],
        capital=capital[first],
        essay=essay[first],
        source=np.column_stack([place[first], place[last]]),
    )


@lru_cache(maxsize=200_000)
def _entry(spelling: str) -> int:
    entries = lexicon().entries
    entry = entries.get(spelling, UNKNOWN)
    if entry == UNKNOWN and spelling.endswith("'s"):
        entry = entries.get(spelling[:-2], UNKNOWN)
    return entry


def _masks_and_capitals(
    kind: NDArray[np.int16], essay: NDArray[np.intp], opens_essay: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    def has(bits: int) -> NDArray[np.bool_]:
        return kind & bits > 0

    def follows(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.roll(mask, 1) & ~opens_essay

    abbreviation_stop = has(_STOP) & follows(has(_ABBREVIATION))
    opens_sentence = opens_essay | follows(has(_OPENER) & ~abbreviation_stop)
    capital, pronoun = has(_CAPITAL), has(_PRONOUN_I)

    words = np.flatnonzero(has(_WORD))
    run = np.cumsum(~capital[words] | (np.diff(essay[words], prepend=-1) != 0))
    shouting = np.zeros_like(capital)
    shouting[words] = np.bincount(run, capital[words])[run] >= _SHOUTING_RUN

    stray_capital = capital & ~(opens_sentence | shouting | pronoun)
    masked = has(_MASK | _NAME) | stray_capital | abbreviation_stop
    masked |= has(_HYPHEN) & follows(masked) & np.roll(masked & ~opens_essay, -1)
    return masked, capital & ~masked & (opens_sentence | pronoun)
