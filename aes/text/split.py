"""Cut typed text into raw tokens, whatever its white space, quote style or Unicode composition."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

PUNCTUATION = '.,;:!?-()/&"'
_KEPT = re.escape(PUNCTUATION + "'$%£€")
# Any other symbol (a bullet, an asterisk, an emoji) separates tokens as a space does.
_TOKEN = re.compile(rf"\d+(?:[.,:/]\d+)+\w*|@?\w+(?:'\w+)*|[{_KEPT}]")
_PLAIN = dict.fromkeys("‘’‚‛ʼ′`´‹›", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_FOLDED_CODES_KEPT = 10_000


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills itself in."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _PLAIN:
            folded = _PLAIN[character]
        elif character in _BLANK_LETTERS or unicodedata.category(character) == "So":
            folded = "" if character in _BLANK_LETTERS else " "
        else:
            parts = unicodedata.normalize("NFKD", character)
            folded = "".join(_PLAIN.get(part, part) for part in parts if not _is_invisible(part))
        if len(self) < _FOLDED_CODES_KEPT:
            self[code] = folded
        return folded


def _is_invisible(character: str) -> bool:
    """Accents count as invisible, so that a letter is the same however it was composed."""
    return unicodedata.category(character) in ("Cf", "Mn", "Me", "Cc") and not character.isspace()


_FOLDING = _Folding()
_NOT_PLAIN = re.compile(r"[^ -_a-~\t\n\r]")


def _fold(text: str) -> str:
    return _NOT_PLAIN.sub(lambda match: _FOLDING[ord(match[0])], text)


def raw_tokens(text: str) -> list[str]:
    return _TOKEN.findall(_fold(text))


def raw_spans(text: str) -> NDArray[np.intp]:
    """Where each raw token starts and ends in the text as typed: shape (tokens, 2)."""
    typed_at = np.repeat(np.arange(len(text)), [len(_FOLDING[ord(character)]) for character in text])
    spans = np.array([match.span() for match in _TOKEN.finditer(_fold(text))], dtype=np.intp).reshape(-1, 2)
    # A token runs on to the next visible character, which keeps a last accent with its letter.
    ends = np.maximum(np.append(typed_at, len(text))[spans[:, 1]], typed_at[spans[:, 1] - 1] + 1)
    return np.column_stack([typed_at[spans[:, 0]], ends])
