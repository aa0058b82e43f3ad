"""The step Review: choose an essay, least certain first."""

from typing import TYPE_CHECKING

import streamlit as st

from aes.assignments import marking
from aes.assignments.assignment import essays_in_words
from aes.ui.assignment.actions import EXPORT, attempt, go_to
from aes.ui.assignment.keypad import free_key
from aes.ui.assignment.one_essay import show_one_essay
from aes.ui.assignment.standing import show_track_record, show_warning, undo_button
from aes.ui.assignment.state import Opened
from aes.ui.literal import escape

if TYPE_CHECKING:
    from aes.assignments.advice import Advice

_TO_REVIEW, _OUT_OF_LINE, _CONFIRMED = "To review", "Out of line", "Confirmed"
_NONE = {
    _TO_REVIEW: "Every essay has a confirmed mark.",
    _OUT_OF_LINE: "None of your marks is out of line with your others.",
    _CONFIRMED: "No mark is confirmed yet.",
}


def show_review(opened: Opened) -> None:
    queues = _queues(opened)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        queue = st.segmented_control(
            "Show", list(queues), default=_TO_REVIEW, required=True, key="queue", label_visibility="collapsed"
        )
        st.space("stretch")
        undo_button(opened.assignment)
        if opened.advice:
            with st.popover("How good are the suggestions?"):
                show_track_record(opened)
            _accept_the_rest(opened, opened.advice)
    with st.container():
        _show_notices(opened, len(queues[_OUT_OF_LINE]) if queue != _OUT_OF_LINE else 0)
    if rows := queues[queue]:
        show_one_essay(opened, _choose(opened, queue, rows), out_of_line=queues[_OUT_OF_LINE])
    else:
        st.success(_NONE[queue])
        if queue == _TO_REVIEW:
            st.button("Export the marks", type="primary", on_click=go_to, args=(EXPORT,))


def _queues(opened: Opened) -> dict[str, list[int]]:
    essays, advice = opened.assignment.essays, opened.advice
    order = opened.classroom.rough_order() if opened.classroom else range(len(essays))
    return {
        _TO_REVIEW: advice.least_certain_first() if advice else [r for r in order if essays[r].mark is None],
        _OUT_OF_LINE: advice.out_of_line() if advice else [],
        _CONFIRMED: [row for row, essay in enumerate(essays) if essay.mark is not None],
    }


def _show_notices(opened: Opened, out_of_line: int) -> None:
    if not opened.advice:
        st.info(escape(opened.obstacle), icon=":material/info:")
    show_warning(opened)
    if out_of_line:
        st.caption(
            f":material/flag: Your mark for {essays_in_words(out_of_line)} is out of line with your others."
        )


def _choose(opened: Opened, queue: str, rows: list[int]) -> int:
    """The choice stays put until it leaves the queue; then the first one takes its place."""
    essays = opened.assignment.essays
    row_of = {essays[row].number: row for row in rows}
    numbers, memory = list(row_of), f"reviewing_{opened.assignment.key}_{queue}"
    current = st.session_state[memory] if st.session_state.get(memory) in row_of else numbers[0]
    st.session_state[memory], place = current, numbers.index(current)
    # Two students can share a name, and the box tells its options apart by their text.
    labels = {
        f"{at}. {essays[row].student.label}": essays[row].number for at, row in enumerate(rows, start=1)
    }
    by_doubt = queue == _TO_REVIEW and opened.advice
    box = f"student_{hash((*numbers, current))}"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.selectbox(
            essays_in_words(len(rows)) + (", least certain first" if by_doubt else ""),
            labels,
            place,
            key=box,
            on_change=lambda: st.session_state.update({memory: labels[st.session_state[box]]}),
        )
        for label, shortcut, target in (("Previous", "P", place - 1), ("Next", "N", place + 1)):
            st.button(
                label,
                on_click=st.session_state.update,
                args=({memory: numbers[target % len(numbers)]},),
                disabled=not 0 <= target < len(numbers),
                shortcut=free_key(opened.assignment.scale, shortcut),
            )
    return row_of[current]


def _accept_the_rest(opened: Opened, advice: "Advice") -> None:
    if st.button("Accept the rest…", disabled=not (suggestions := advice.acceptable_together())):
        _confirm_accepting(opened, suggestions)


@st.dialog("Accept the rest")
def _confirm_accepting(opened: Opened, suggestions: dict[int, str]) -> None:
    show_track_record(opened)
    st.markdown("Flagged essays are left for you to look at one by one. You can undo this.")
    if st.button(f"Accept the suggestions for {essays_in_words(len(suggestions))}", type="primary"):
        attempt(marking.accept, opened.assignment.key, suggestions)
        st.rerun()
