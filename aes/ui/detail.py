"""Everything about one graded essay, the same on every page."""

import streamlit as st

from aes.model.model import Model
from aes.model.result import Mark, Result
from aes.ui.essay_text import show_essay
from aes.ui.explanation import show_explanation
from aes.ui.flags import mark_to_show, show_flags
from aes.ui.mark import show_mark
from aes.ui.neighbours import show_neighbours
from aes.ui.themes import show_themes


def essay_detail(model: Model, text: str, result: Result, key: str) -> None:
    """The text as it was extracted beside its mark, then the evidence. `key` prefixes the widgets' keys."""
    essay, verdict = st.columns([3, 2], gap="medium")
    with verdict.container(border=True):
        mark = show_verdict(model, text, result, key)
    if mark:
        essay.header("Why this mark", anchor=False)
    essay.caption("The text as extracted")
    if mark:
        show_explanation(model, text, (essay, verdict))
        _show_comparisons(model, text, mark, key)
    else:
        with essay:
            show_essay(text, label="The text as extracted")


def show_verdict(model: Model, text: str, result: Result, key: str) -> Mark | None:
    """Flags and the mark. Returns the mark if it is on show."""
    show_flags(text, result, key)
    mark = mark_to_show(text, result, f"{key}_{model.info.name}")
    if mark:
        show_mark(model.info, mark)
    return mark


def show_evidence(model: Model, text: str, mark: Mark | None, key: str) -> None:
    """What stands behind a mark. It would give a withheld mark away, so without one there is none."""
    if mark:
        st.header("Why this mark", anchor=False)
        show_explanation(model, text)
        _show_comparisons(model, text, mark, key)


@st.fragment
def _show_comparisons(model: Model, text: str, mark: Mark, key: str) -> None:
    st.header("Marked essays like this one", anchor=False)
    neighbour = show_neighbours(model.info, text, mark, key)
    if model.info.method != "hisk":
        st.header("Word themes", anchor=False)
        show_themes(model, text, neighbour.text if neighbour else None, key)
