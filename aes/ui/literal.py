"""Users' text stays text, in Markdown and in HTML."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple

from aes.model.result import Span

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#$~|&]|^[-+=]|(?<=\d)[.)](?= |$)")
# Streamlit rewrites arrows, dashes, :emoji: and addresses after it has read the backslashes.
_REWRITTEN = re.compile(r"(?<=[-<>~])(?=[-=]|\\>)|(?<=[:@])(?=\S)|(?<=www)(?=\.)", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def escape(text: str) -> str:
    """Markdown that shows the text as it is, on one line."""
    return _REWRITTEN.sub(_WORD_JOINER, _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


class Highlight(NamedTuple):
    span: Span
    style: str  # a class of assets/style.css
    note: str = ""  # shown on hover


def highlighted(text: str, highlights: Iterable[Highlight] = ()) -> str:
    """The text as HTML. Where highlights overlap, the one that starts first keeps the overlap."""
    pieces, position = [], 0
    for (start, end), style, note in sorted(highlights):
        start = max(start, position)
        if start < end:
            title = f' title="{html.escape(note)}"' if note else ""
            pieces.append(html.escape(text[position:start]))
            pieces.append(f'<mark class="{style}"{title}>{html.escape(text[start:end])}</mark>')
            position = end
    return "".join(pieces) + html.escape(text[position:])
