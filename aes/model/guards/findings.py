"""What the guards found in a batch of essays, and how it is put to the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from aes.model.guards.repeats import piled_punctuation
from aes.model.guards.words import Mask, Words
from aes.model.result import Flag, Span

_VERY_SHORT = 15  # words
# Restating a point counts once too, but is not worth a flag: a share of the essay, and words.
_RESTATING, _LONGEST_RESTATING = 0.07, 50
# In the order shown. {found} counts the words pointed to, and {words} all those of the essay.
_MESSAGES = {
    "empty": "There are no words to mark.",
    "not-english": "Most of the words are not English. It may be another language, or random letters.",
    "scrambled": "The words do not follow one another as they do in sentences. "
    "It may be a list of words, or shuffled text.",
    "copied": "{found} of its {words} words are copied from the task or the source passage.",
    "off-topic": "It seems to be on another topic. It makes little use of the words that mark out "
    "essays on this task, such as {key_words}.",
    "repeats": "{found} of its {words} words repeat earlier text. Repeats count once.",
    "noise": "{found} of its {words} words do not read as English sentences, and earn nothing.",
    "padding": "{found} of its {words} words seem to be off the topic, and earn nothing.",
    "quoted": "{found} of its {words} words are quoted from the task or the source passage.",
    "short": "It is very short.",
}


@dataclass
class Findings:
    words: Words
    key_words: list[str] = field(default_factory=list)
    _withholding: dict[str, Mask] = field(default_factory=dict)  # by flag code, per essay
    _shown: dict[str, Mask] = field(default_factory=dict)  # by flag code, per token
    _dropped: list[str] = field(default_factory=list)

    def withhold(self, code: str, essays: Mask) -> None:
        self._withholding[code] = essays

    def show(self, code: str, words: Words, chosen: Mask) -> None:
        if chosen.any():
            self._shown[code] = words.per_token(chosen)

    def drop(self, code: str, words: Words, chosen: Mask) -> None:
        """Show these words, and keep them from the model."""
        self.show(code, words, chosen)
        self._dropped.append(code)

    @property
    def withheld(self) -> Mask:
        return np.logical_or.reduce(list(self._withholding.values()))

    def kept(self) -> Mask:
        kept = ~piled_punctuation(self.words.tokens)
        for code in self._shown.keys() & self._dropped:
            kept &= ~self._shown[code]
        return kept

    def shown(self, code: str) -> Mask:
        return self._shown.get(code, np.zeros(len(self.words.tokens), dtype=bool))

    def flags(self, texts: Sequence[str]) -> list[tuple[Flag, ...]]:
        words = self.words
        found = {code: words.total(shown[words.at]) for code, shown in self._shown.items()}
        raised = {code: count > 0 for code, count in found.items()} | self._withholding
        if "repeats" in found:
            raised["repeats"] = found["repeats"] > np.minimum(_RESTATING * words.counts, _LONGEST_RESTATING)
        raised["empty"] = words.counts == 0
        raised["short"] = (words.counts < _VERY_SHORT) & ~raised["empty"] & ~self.withheld
        key_words = ", ".join(f"“{word}”" for word in self.key_words)

        flags: list[tuple[Flag, ...]] = [()] * len(texts)
        for row in np.flatnonzero(np.logical_or.reduce(list(raised.values()))).tolist():
            codes = [code for code in _MESSAGES if code in raised and raised[code][row]]
            spans = self._spans(row, texts[row], [code for code in codes if code in found])
            counts = {code: count[row] for code, count in found.items()}
            flags[row] = tuple(
                Flag(
                    code,
                    _MESSAGES[code].format(
                        found=counts.get(code), words=words.counts[row], key_words=key_words
                    ),
                    withholds=code in self._withholding,
                    spans=spans.get(code, ()),
                )
                for code in codes
            )
        return flags

    def _spans(self, row: int, text: str, codes: list[str]) -> dict[str, tuple[Span, ...]]:
        if not codes:
            return {}
        tokens = self.words.tokens
        typed = tokens.spans(row, text)
        spans = {}
        for code in codes:
            shown = self._shown[code][tokens.bounds[row] : tokens.bounds[row + 1]]
            starts, ends = np.flatnonzero(np.diff(shown, prepend=False, append=False)).reshape(-1, 2).T
            spans[code] = tuple(zip(typed[starts, 0].tolist(), typed[ends - 1, 1].tolist(), strict=True))
        return spans
