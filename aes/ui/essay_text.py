"""Essays on the page, exactly as typed, with highlights."""

import html
from collections.abc import Iterable, Mapping

import streamlit as st

from aes.model.neighbours import shared_phrases
from aes.ui.literal import Highlight, highlighted


def show_essay(
    text: str, highlights: Iterable[Highlight] = (), label: str = "Essay", height: int = 560
) -> None:
    """A long essay scrolls inside its frame, by keyboard too."""
    st.html(
        f'<div class="essay" role="region" tabindex="0" aria-label="{html.escape(label)}" '
        f'style="max-height: {height}px">{highlighted(text, highlights)}</div>'
    )


def show_legend(meanings: Mapping[str, str]) -> None:
    """What each style of highlight means."""
    keys = "".join(
        f'<mark class="{style}">{html.escape(meaning)}</mark>' for style, meaning in meanings.items()
    )
    st.html(f'<div class="legend">{keys}</div>')


def side_by_side(first_title: str, first: str, second_title: str, second: str) -> None:
    """Two essays, with the phrases that they share."""

    essays = zip((first_title, second_title), (first, second), shared_phrases(first, second), strict=True)
    for column, (title, text, spans) in zip(st.columns(2), essays, strict=True):
        with column.container(gap="xxsmall"):
            st.html(f'<div class="essay-title">{html.escape(title)}</div>')
            show_essay(text, [Highlight(span, "shared") for span in spans], title, height=420)
    show_legend({"shared": "Wording that both essays use"})
