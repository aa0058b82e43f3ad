"""The step Mark: one essay at a time, with its name and its suggestion hidden."""

from functools import partial

import streamlit as st

from aes.assignments import marking
from aes.assignments.assignment import GOOD_START, Essay
from aes.ui.assignment.actions import REVIEW, go_to
from aes.ui.assignment.keypad import free_key, how_to_mark, keypad
from aes.ui.assignment.standing import show_track_record, undo_button
from aes.ui.assignment.state import Opened
from aes.ui.essay_text import show_essay
from aes.ui.literal import escape


def show_marking(opened: Opened) -> None:
    assignment = opened.assignment
    skipped: set[int] = st.session_state.setdefault(f"skipped_{assignment.key}", set())
    row = opened.classroom.next_to_mark(assignment.essays, skipped) if opened.classroom else None
    if row is None:
        _show_none_left(skipped)
    else:
        give = partial(marking.give, assignment.key, assignment.essays[row].number, blind=True)
        with st.container(gap="xsmall"):
            keypad(assignment.scale, assignment.essays[row].number, give)
            st.caption(f"{how_to_mark(assignment.scale)} The name and the suggestion are hidden.")
    reading, side = st.columns([5, 3], gap="medium")
    if row is not None:
        with reading:
            _show_unnamed(opened, row)
    with side:
        with st.container(horizontal=True, gap="xsmall"):
            undo_button(assignment)
            if row is not None:
                number = assignment.essays[row].number
                st.button(
                    "Skip",
                    f"skip_{number}",
                    on_click=skipped.add,
                    args=(number,),
                    shortcut=free_key(assignment.scale, "N"),
                )
        _show_progress(assignment.essays)
        with st.container(border=True):
            st.markdown("**How good are the suggestions?**")
            show_track_record(opened)
            if opened.advice:
                st.button("Review the suggestions", on_click=go_to, args=(REVIEW,))


def _show_unnamed(opened: Opened, row: int) -> None:
    show_essay(opened.assignment.essays[row].student.text, label="The essay to mark")
    for flag in opened.classroom.flags[row] if opened.classroom else ():
        st.caption(f":material/flag: {escape(flag.message)}")


def _show_none_left(skipped: set[int]) -> None:
    st.info("No essay is left to mark blind. Any that still need a mark are under Review.")
    if skipped:
        st.button("Go back to the skipped essays", on_click=skipped.clear)


def _show_progress(essays: list[Essay]) -> None:
    given = sum(essay.given_mark is not None for essay in essays)
    goal = min(GOOD_START, len(essays))
    saved = f"{given} {'mark' if given == 1 else 'marks'} saved"
    st.progress(min(given / goal, 1.0), saved if given >= goal else f"{saved}. Aim for {goal}.")
