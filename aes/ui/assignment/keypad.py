"""Giving a mark with one click, or by typing it. keypad.js listens for the keys."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from aes.scale import Scale
from aes.ui.assignment.actions import attempt
from aes.ui.literal import escape

MOST_BUTTONS = 25
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def keypad(scale: Scale, essay: int, give: Callable[[str], None], current: float | None = None) -> None:
    """Calls `give` with the mark as written."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="keypad"):
        st.html(f"<div><style>{_STYLE}</style><script>{_SCRIPT}</script></div>", unsafe_allow_javascript=True)
        if len(scale.marks) > MOST_BUTTONS:
            _typed_mark(give)
            return
        for mark in scale.marks:
            st.button(
                f"**{escape(scale.label(mark))}**",
                # The essay is part of the key, so a press that arrives late cannot reach the next one.
                key=f"mark_{essay}_{mark}",
                on_click=attempt,
                args=(give, scale.label(mark)),
                type="primary" if mark == current else "secondary",
            )


def free_key(scale: Scale, key: str) -> str | None:
    """A button's shortcut, unless a mark starts with it: P cannot mean both Previous and Pass."""
    return None if any(letter.upper().startswith(key) for letter in scale.letters) else key


def how_to_mark(scale: Scale) -> str:
    if len(scale.marks) > MOST_BUTTONS:
        return f"Type a mark from {escape(scale.description)}, then press Enter."
    labels = [scale.label(mark) for mark in scale.marks]
    beginnings = [label for label in labels if any(other.startswith(label) for other in {*labels} - {label})]
    enter = (
        f" After a mark that could go on, such as {escape(beginnings[0])}, press Enter." if beginnings else ""
    )
    return f"Click a mark, or type it.{enter}"


def _typed_mark(give: Callable[[str], None]) -> None:
    def submit() -> None:
        if written := st.session_state["typed_mark"].strip():
            attempt(give, written)

    # One form for every essay keeps the cursor in the box. It empties, so a second Enter does nothing.
    with st.form("typed_mark_form", clear_on_submit=True, border=False), st.container(horizontal=True):
        st.text_input(
            "Your mark", key="typed_mark", autocomplete="off", label_visibility="collapsed", width=170
        )
        st.form_submit_button("Give mark", on_click=submit)
