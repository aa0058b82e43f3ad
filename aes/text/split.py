"""Cut typed text into raw tokens, whatever its white space, quote style or Unicode composition."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

PUNCTUATION = '.,;:!?-()/&"'
_KEPT = re.escape(PUNCTUATION + "'$%£€")
# Any other symbol (a bullet, an asterisk, an emoji) separates tokens as a space does.
# The first branch is only a short cut for plain words.
_TOKEN = re.compile(rf"([a-zA-Z]++(?![\w'])|\d+(?:[.,:/]\d+)+\w*|@?\w+(?:'\w+)*|[{_KEPT}])")
_PLAIN = dict.fromkeys("‘’‚‛ʼ′`´‹›", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_NOT_PLAIN = re.compile(r"[^ -_a-~\t\n\r]")


@lru_cache(maxsize=10_000)
def _fold_character(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character in _BLANK_LETTERS:
        return ""
    if unicodedata.category(character) == "So":  # or ™ would become letters
        return " "
    parts = unicodedata.normalize("NFKD", character)
    return "".join(_PLAIN.get(part, part) for part in parts if not _is_invisible(part))


def _is_invisible(character: str) -> bool:
    """Accents count as invisible, so that a letter is the same however it was composed."""
    return unicodedata.category(character) in ("Cf", "Mn", "Me", "Cc") and not character.isspace()


def _fold(text: str) -> str:
    return _NOT_PLAIN.sub(lambda match: _fold_character(match[0]), text)


def raw_tokens(text: str) -> list[str]:
    return _TOKEN.findall(_fold(text))


def raw_spans(text: str) -> NDArray[np.intp]:
    """Where each raw token starts and ends in the text as typed: shape (tokens, 2)."""
    folded_widths = np.ones(len(text), dtype=np.intp)
    for match in _NOT_PLAIN.finditer(text):
        folded_widths[match.start()] = len(_fold_character(match[0]))
    typed_at = np.repeat(np.arange(len(text)), folded_widths)
    gaps_and_tokens = _TOKEN.split(_fold(text))
    start, end = np.fromiter(map(len, gaps_and_tokens), np.intp).cumsum()[:-1].reshape(-1, 2).T
    # A token runs on to the next visible character, which keeps a last accent with its letter.
    typed_end = np.maximum(np.append(typed_at, len(text))[end], typed_at[end - 1] + 1)
    return np.column_stack([typed_at[start], typed_end])
