"""Run every guard over a batch of essays."""

from collections.abc import Sequence
from dataclasses import dataclass

from aes.model.guards.repeats import repeated
from aes.model.guards.words import Mask, Words
from aes.model.result import Flag
from aes.text.tokens import Tokens


@dataclass(frozen=True)
class Screening:
    kept: Mask  # per token: what the model should score
    flags: list[tuple[Flag, ...]]  # per essay


@dataclass(frozen=True)
class Guards:
    @classmethod
    def fit(cls, tokens: Tokens, texts: Sequence[str], task: str = "") -> tuple["Guards", Screening]:
        guards = cls()
        return guards, guards.screen(tokens, texts)

    def screen(self, tokens: Tokens, texts: Sequence[str]) -> Screening:
        words = Words.of(tokens)
        empty = (Flag("empty", "There are no words to mark."),)
        return Screening(~words.with_punctuation(repeated(words)), [() if n else empty for n in words.counts])
