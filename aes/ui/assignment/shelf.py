"""The page before an assignment is opened: the teacher's assignments, a new one, the sample, a backup."""

import streamlit as st

from aes.asap.prompts import PROMPTS
from aes.assignments import backup, intake, store
from aes.assignments.assignment import Details, essays_in_words
from aes.files.roster import Roster, Student
from aes.samples import SAMPLE_CLASS_NOTE, sample_class
from aes.ui.assignment.actions import announce, attempt, open_assignment
from aes.ui.assignment.details import details_form
from aes.ui.assignment.manage import delete_button
from aes.ui.literal import escape

_HOW = """\
1. **Add the essays**, from one class or several.
2. **Mark about 20.** Second Reader picks the ones it can learn most from, and hides the names.
3. **Review its suggestions** for the rest. It tells you how close it comes to your own marks.
4. **Export** the marks, and print a sheet for each student.
"""


def show_shelf() -> None:
    summaries = store.summaries()
    existing, new = st.columns(2, gap="large")
    with existing:
        st.subheader("Your assignments" if summaries else "How it works", anchor=False)
        for summary in summaries:
            _show_summary(summary)
        if not summaries:
            st.markdown(_HOW)
        st.button(
            "Try it on the sample class", on_click=attempt, args=(_try_sample,), icon=":material/science:"
        )
        st.caption(f"{SAMPLE_CLASS_NOTE} Its marks are left out, for you to give.")
        with st.expander("Restore a backup"):
            st.file_uploader(
                "It comes back as a new assignment. Nothing is overwritten.",
                key="backup_file",
                on_change=attempt,
                args=(_restore,),
            )
    with new.container(border=True):
        st.subheader("New assignment", anchor=False)
        details_form("new", "Create assignment", lambda details: open_assignment(store.create(details)))


def _show_summary(summary: store.Summary) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.markdown(f"**{escape(summary.title)}**")
            st.caption(
                escape(summary.problem)
                or f"{essays_in_words(summary.essays)}, {summary.confirmed:,} confirmed"
            )
        if summary.problem:
            delete_button(summary.key, summary.title)
        else:
            st.button("Open", key=f"open_{summary.key}", on_click=open_assignment, args=(summary.key,))


def _try_sample() -> None:
    sample = sample_class()
    students = [
        Student([name, text], "Sample class", line, name, "", text)
        for line, (name, text) in enumerate(zip(sample.ids, sample.texts, strict=True), start=2)
    ]
    key = store.create(Details("Sample class (model-written)", sample.scale, PROMPTS[1].description))
    intake.add_essays(key, Roster("Sample class", ["student", "essay"], students, []))
    open_assignment(key)


def _restore() -> None:
    if file := st.session_state["backup_file"]:
        open_assignment(backup.restore(file.getvalue()))
        announce("The backup is restored.")
