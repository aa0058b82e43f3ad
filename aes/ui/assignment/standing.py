"""How far the marking has come, how good the suggestions are, and undo."""

import streamlit as st

from aes.assignments import marking
from aes.assignments.assignment import Assignment
from aes.ui.assignment.actions import attempt
from aes.ui.assignment.keypad import free_key
from aes.ui.assignment.state import Opened
from aes.ui.literal import escape


def undo_button(assignment: Assignment) -> None:
    step = assignment.last_step
    st.button(
        f"Undo {escape(step.description)}" if step else "Undo",
        # A press that was meant for an earlier step finds no button.
        key=f"undo_{step and step.number}",
        on_click=attempt,
        args=(marking.undo, assignment.key, step and step.number),
        icon=":material/undo:",
        disabled=step is None,
        shortcut=free_key(assignment.scale, "Z"),
    )


def show_track_record(opened: Opened) -> None:
    record = opened.track_record
    if record is None:
        st.markdown(escape(opened.obstacle))
        return
    show_warning(opened)
    for sentence in (*record.findings(), record.outlook()):
        st.markdown(escape(sentence))
    st.caption(
        "Each mark that you gave blind is set against what your other marks predicted for it. "
        "Suggestions that you accept never count, and are never learned from."
    )


def show_warning(opened: Opened) -> None:
    if opened.track_record and (warning := opened.track_record.warning()):
        st.warning(warning, icon=":material/warning:")
