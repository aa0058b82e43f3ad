"""The form for an assignment's title, scale, task and source text."""

from collections.abc import Callable

import streamlit as st

from aes.assignments.assignment import LONGEST_TITLE, Details
from aes.scale import Scale
from aes.ui.assignment.actions import reported

_WHOLE, _HALF, _LETTERS, _OTHER = _KINDS = ("Whole", "Halves", "Letters", "Other")
_NEW = Details("New", Scale(1, 6))


def details_form(key: str, button: str, save: Callable[[Details], None], now: Details | None = None) -> None:
    """Not an st.form, because the kind of scale changes the fields."""
    shown = now or _NEW

    def submit() -> None:
        title, task, source = (st.session_state[f"{key}_{name}"] for name in ("title", "task", "source"))
        with reported():
            save(Details(title, _chosen_scale(key), task.strip(), source.strip()))

    st.text_input("Title", now.title if now else "", LONGEST_TITLE, f"{key}_title", on_change="ignore")
    _scale_fields(key, shown.scale)
    st.text_area(
        "The task you set (optional)",
        shown.task,
        key=f"{key}_task",
        on_change="ignore",
        height="content",
    )
    st.text_area(
        "Source text that students were given (optional)",
        shown.source,
        key=f"{key}_source",
        on_change="ignore",
        help="With the task and the source, an essay that mostly copies them is set aside for your reading.",
        height=68,
    )
    st.button(button, key=f"{key}_save", type="primary", on_click=submit)


def _scale_fields(key: str, scale: Scale) -> None:
    usual = _LETTERS if scale.letters else {1: _WHOLE, 0.5: _HALF}.get(scale.step, _OTHER)
    kind = st.segmented_control("Your marks", _KINDS, default=usual, required=True, key=f"{key}_kind")
    if kind == _LETTERS:
        letters = ", ".join(scale.letters or "FDCBA")
        st.text_input("Grades from lowest to highest, with commas between", letters, key=f"{key}_letters")
        return
    numbers = _NEW.scale if scale.letters else scale
    with st.container(horizontal=True):
        st.number_input("Lowest", value=float(numbers.low), step=1.0, format="%g", key=f"{key}_low")
        st.number_input("Highest", value=float(numbers.high), step=1.0, format="%g", key=f"{key}_high")
        if kind == _OTHER:
            st.number_input("Step", value=float(numbers.step), step=0.25, format="%g", key=f"{key}_step")


def _chosen_scale(key: str) -> Scale:
    state = st.session_state
    kind = state[f"{key}_kind"]
    if kind == _LETTERS:
        return Scale.parse(state[f"{key}_letters"])
    step = {_WHOLE: 1.0, _HALF: 0.5}.get(kind) or state[f"{key}_step"]
    return Scale(state[f"{key}_low"], state[f"{key}_high"], step)
