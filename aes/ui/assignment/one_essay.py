"""One essay under review: its suggestion, the means to accept or change it, and the evidence."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from aes.assignments import marking, store
from aes.assignments.assignment import Assignment, Essay
from aes.errors import UserError
from aes.model.result import Mark
from aes.ui.assignment.actions import attempt, confirm
from aes.ui.assignment.keypad import free_key, how_to_mark, keypad
from aes.ui.assignment.state import Opened
from aes.ui.essay_text import show_essay, side_by_side
from aes.ui.explanation import show_explanation
from aes.ui.flags import mark_to_show, show_flags
from aes.ui.literal import escape
from aes.ui.mark import show_figures

if TYPE_CHECKING:
    from aes.assignments.advice import Advice

_NEARBY, _WHY = "Your marks just above and below", "Why this mark"


def show_one_essay(opened: Opened, row: int, out_of_line: list[int]) -> None:
    assignment, result = opened.assignment, opened.results[row]
    essay = assignment.essays[row]
    text, key = essay.student.text, f"{assignment.key}_{essay.number}"
    reading, side = st.columns([5, 4], gap="medium")
    with reading:
        if essay.student.problem:
            st.warning(f"There is no text to read. {escape(essay.student.reason)}", icon=":material/block:")
        else:
            show_essay(text)
        _remove_button(assignment, essay)
    with side.container(border=True):
        with st.container():
            if not essay.student.problem:
                show_flags(text, result, key, point_elsewhere=False)
            suggestion = mark_to_show(text, result, key)
            if suggestion and not essay.suggestion_seen:
                with suppress(UserError):  # reading must go on working on a full disk
                    marking.note_suggestion_seen(assignment.key, essay.number)
            _show_verdict(assignment, essay, suggestion, row in out_of_line)
        st.caption(f"**Your own mark.** {how_to_mark(assignment.scale)}")
        keypad(
            assignment.scale, essay.number, partial(_choose_mark, assignment, essay, suggestion), essay.mark
        )
        _comment_box(assignment, essay)
    for flag in result.flags:
        if flag.twin is not None:
            twin = assignment.essays[flag.twin].student
            side_by_side(essay.student.label, text, twin.label, twin.text)
    if suggestion and opened.advice:
        _show_evidence(opened, opened.advice, row, suggestion)


def _choose_mark(assignment: Assignment, essay: Essay, suggestion: Mark | None, written: str) -> None:
    # Choosing the mark on show is accepting it; learning from that would only echo the model.
    if essay.mark is None and suggestion and assignment.scale.value(written) == suggestion.predicted:
        marking.accept(assignment.key, {essay.number: written})
    else:
        marking.give(assignment.key, essay.number, written, seen=essay.mark)


def _show_verdict(assignment: Assignment, essay: Essay, suggestion: Mark | None, out_of_line: bool) -> None:
    scale = assignment.scale
    if essay.mark is not None:
        st.subheader(
            f"{escape(scale.label(essay.mark))}, {essay.status}", anchor=False, icon=":material/check:"
        )
        if suggestion and out_of_line:
            st.warning(
                f"This mark is out of line: your others point to "
                f"{escape(scale.label(suggestion.predicted))}. You may have seen something that "
                "Second Reader cannot, so it stays unless you change it."
            )
    elif suggestion:
        show_figures(scale, suggestion)
        written = scale.label(suggestion.predicted)
        st.container(key="accept").button(
            f"Accept {escape(written)}",
            key=f"accept_{essay.number}_{written}",
            on_click=attempt,
            args=(marking.accept, assignment.key, {essay.number: written}),
            type="primary",
            width="stretch",
            shortcut=free_key(scale, "Y"),
        )


def _comment_box(assignment: Assignment, essay: Essay) -> None:
    # The saved comment is part of the key, so the box never holds an older one than the disk.
    key = f"comment_{assignment.key}_{essay.number}_{hash(essay.comment)}"
    st.text_area(
        "Comment for the student",
        essay.comment,
        key=key,
        on_change=lambda: attempt(
            marking.comment, assignment.key, essay.number, st.session_state[key], essay.comment
        ),
    )
    saved = essay.comment and st.session_state[key] == essay.comment
    st.caption(f"{':material/check: Saved. ' if saved else ''}What you type is saved when you leave the box.")


def _remove_button(assignment: Assignment, essay: Essay) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(escape(f"From {essay.student.place}"))
        asked = st.button("Remove this essay…", type="tertiary")
    if asked:
        message = (
            f"The essay of **{escape(essay.student.label)}**, its mark and its comment leave this "
            "assignment. A backup, or a model that you kept earlier, still holds it."
        )
        confirm(message, "Remove for good", store.remove_essay, assignment.key, essay.number)


def _show_evidence(opened: Opened, advice: "Advice", row: int, suggestion: Mark) -> None:
    assignment = opened.assignment
    nearby, why = st.tabs([_NEARBY, _WHY], key="evidence", on_change="rerun")
    if why.open:
        with why:
            show_explanation(opened.model(advice), assignment.essays[row].student.text)
        return
    neighbours = advice.either_side(row, suggestion.unrounded)
    for column, side, other in zip(nearby.columns(2), ("below", "above"), neighbours, strict=True):
        with column:
            if other is None:
                st.caption(f"You have marked no essay {side} this one.")
            else:
                essay = assignment.essays[other]
                mark = escape(assignment.scale.label(essay.mark))
                st.markdown(f"Just {side}: you gave **{mark}** to {escape(essay.student.label)}")
                show_essay(essay.student.text, label=f"Your marked essay just {side}")
