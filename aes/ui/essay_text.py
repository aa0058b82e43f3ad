"""Essays on the page, exactly as typed, with highlights. Each view is one element, which draws sooner."""

import html
from collections.abc import Iterable, Mapping

import streamlit as st

from aes.model.neighbours import shared_phrases
from aes.ui.literal import Highlight, highlighted


def show_essay(
    text: str,
    highlights: Iterable[Highlight] = (),
    label: str = "Essay",
    height: int = 560,
    legend: Mapping[str, str] | None = None,
) -> None:
    """An essay taller than `height` scrolls. `legend` says what each style of highlight means."""
    st.html((_legend(legend) if legend else "") + _frame(text, highlights, label, height))


def side_by_side(first_title: str, first: str, second_title: str, second: str) -> None:
    """Two essays, with the phrases that they share."""
    essays = zip((first_title, second_title), (first, second), shared_phrases(first, second), strict=True)
    sides = "".join(
        f'<div><div class="essay-title">{html.escape(title)}</div>'
        f"{_frame(text, [Highlight(span, 'shared') for span in spans], title, 420)}</div>"
        for title, text, spans in essays
    )
    st.html(f'<div class="side-by-side">{sides}</div>{_legend({"shared": "Wording that both essays use"})}')


def _frame(text: str, highlights: Iterable[Highlight], label: str, height: int) -> str:
    return (
        f'<div class="essay" role="region" tabindex="0" aria-label="{html.escape(label)}" '
        f'style="max-height: {height}px">{highlighted(text, highlights)}</div>'
    )


def _legend(meanings: Mapping[str, str]) -> str:
    keys = "".join(f'<mark class="{style}">{meaning}</mark>' for style, meaning in meanings.items())
    return f'<div class="legend">{keys}</div>'
