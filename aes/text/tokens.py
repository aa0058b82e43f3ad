"""A batch of essays in the normal form, as flat arrays with one element per token."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aes.text.lexicon import FIRST_WORD, MASKED, RESERVED, UNKNOWN
from aes.text.split import raw_spans

CAPITAL, FOREIGN = "^", "*"
SENTENCE_ENDS = [RESERVED.index(mark) for mark in ".!?"]
_FOREIGN_LETTER = re.compile(r"[^\x00-\x7f]")


@dataclass(frozen=True)
class Tokens:
    essays: int
    spellings: list[str]  # the distinct tokens, in lower case
    spelling_entries: NDArray[np.intp]  # their numbers in the lexicon
    spelling: NDArray[np.intp]  # per token, as are the rest: an index into `spellings`
    capital: NDArray[np.bool_]
    essay: NDArray[np.intp]  # ascending
    source: NDArray[np.intp]  # (tokens, 2): its first and last raw token, counted within its essay

    def __len__(self) -> int:
        return len(self.spelling)

    @cached_property
    def entry(self) -> NDArray[np.intp]:
        return self.spelling_entries[self.spelling]

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """True for all but punctuation, so also for masks and misspellings."""
        return (self.entry >= FIRST_WORD) | (self.entry == UNKNOWN) | (self.entry == MASKED)

    @cached_property
    def bounds(self) -> NDArray[np.intp]:
        """Essay i is the tokens from bounds[i] up to bounds[i + 1]."""
        return np.searchsorted(self.essay, np.arange(self.essays + 1))

    @cached_property
    def opens_essay(self) -> NDArray[np.bool_]:
        return np.diff(self.essay, prepend=-1) != 0

    @cached_property
    def sentence(self) -> NDArray[np.intp]:
        """Each token's sentence, numbered through the batch. Closing punctuation stays with its sentence."""
        words = np.flatnonzero(self.is_word)
        ends_before = np.cumsum(np.isin(self.entry, SENTENCE_ENDS))[words]
        opens = self.opens_essay.copy()
        opens[words[1:]] |= (np.diff(ends_before) > 0) & (np.diff(self.essay[words]) == 0)
        return np.cumsum(opens) - 1

    @cached_property
    def word_counts(self) -> NDArray[np.float64]:
        return self.total(self.is_word)

    @cached_property
    def letters(self) -> NDArray[np.intp]:
        return np.fromiter(map(len, self.spellings), np.intp, len(self.spellings))[self.spelling]

    @cached_property
    def texts(self) -> list[str]:
        """The normal form written out: each token, after a mark if it has a capital, then a space."""
        plain = _FOREIGN_LETTER.sub(FOREIGN, " \n".join([*self.spellings, ""])).split("\n")[:-1]
        forms = np.array(plain + [CAPITAL + form for form in plain], dtype=object)
        written = forms[self.spelling + self.capital * len(plain)].tolist()
        return ["".join(written[start:end]) for start, end in pairwise(self.bounds)]

    @property
    def widths(self) -> NDArray[np.intp]:
        """How many characters of `texts` each token takes."""
        return self.letters + self.capital + 1

    def total(self, values: ArrayLike) -> NDArray[np.float64]:
        """Per essay, the sum of a value per token."""
        running = np.concatenate([[0], np.cumsum(values)])
        return np.diff(running[self.bounds]).astype(np.float64)

    def keep(self, mask: NDArray[np.bool_]) -> "Tokens":
        """The same essays with only these tokens."""
        return self if mask.all() else self._at(np.flatnonzero(mask))

    def take(self, rows: ArrayLike) -> "Tokens":
        """The essays at these positions, in this order."""
        rows = np.asarray(rows, dtype=np.intp)
        sizes = np.diff(self.bounds)[rows]
        essay = np.repeat(np.arange(len(rows)), sizes)
        places = np.arange(len(essay)) + (self.bounds[rows] - (np.cumsum(sizes) - sizes))[essay]
        # Much work is done per spelling, so those of the other essays are dropped.
        used = np.bincount(self.spelling[places], minlength=len(self.spellings)) > 0
        return replace(
            self._at(places),
            essays=len(rows),
            essay=essay,
            spellings=[self.spellings[number] for number in np.flatnonzero(used).tolist()],
            spelling_entries=self.spelling_entries[used],
            spelling=(np.cumsum(used) - 1)[self.spelling[places]],
        )

    def _at(self, places: NDArray[np.intp]) -> "Tokens":
        return replace(
            self,
            spelling=self.spelling[places],
            capital=self.capital[places],
            essay=self.essay[places],
            source=self.source[places],
        )

    def spans(self, row: int, text: str) -> NDArray[np.intp]:
        """Where each token of one essay stands in its text as typed: shape (tokens, 2)."""
        first, last = self.source[self.bounds[row] : self.bounds[row + 1]].T
        raw = raw_spans(text)
        return np.column_stack([raw[first, 0], raw[last, 1]])
