"""My assignments: mark a few essays of your own task, and get suggestions for the rest."""

import streamlit as st

from aes.assignments.assignment import essays_in_words
from aes.assignments.export import tally
from aes.ui.assignment import actions
from aes.ui.assignment.blind import show_marking
from aes.ui.assignment.handing_back import show_export
from aes.ui.assignment.manage import show_manage
from aes.ui.assignment.review import show_review
from aes.ui.assignment.roll import show_class
from aes.ui.assignment.shelf import show_shelf
from aes.ui.assignment.state import Opened
from aes.ui.literal import escape
from aes.ui.page import guarded, start

STEPS = {
    actions.CLASS: show_class,
    actions.MARK: show_marking,
    actions.REVIEW: show_review,
    actions.EXPORT: show_export,
    actions.MANAGE: show_manage,
}

assignment = actions.opened_assignment()
if assignment is None:
    start("My assignments", "Mark about 20 essays of your own task, and get suggestions for the rest.")
    actions.show_message()
    with guarded():
        show_shelf()
    st.stop()

essays = assignment.essays
progress = f"{essays_in_words(len(essays))}: {tally(essays)}" if essays else "No essays yet"
start(assignment.details.title, f"Marks from {escape(assignment.scale.description)} · {progress}")
with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
    step = st.segmented_control(
        "Step",
        STEPS,
        default=actions.CLASS,
        required=True,
        key="step",
        bind="query-params",
        label_visibility="collapsed",
    )
    st.button(
        "All assignments", on_click=actions.close_assignment, type="tertiary", icon=":material/arrow_back:"
    )
actions.show_message()
with guarded():
    STEPS[step if essays or step == actions.MANAGE else actions.CLASS](Opened(assignment))
