"""Reasons to look at an essay, with the evidence, and the way to see a withheld mark."""

from functools import partial

import streamlit as st

from aes.model.guards.fitting import fitting_prompt
from aes.model.library import load
from aes.model.result import Mark, Result
from aes.ui.essay_text import show_essay
from aes.ui.literal import Highlight, escape
from aes.ui.page import ESSAY_MODEL, ESSAY_TEXT
from aes.ui.picker import model_title


def show_flags(text: str, result: Result, key: str, point_elsewhere: bool = True) -> None:
    """With `point_elsewhere`, an off-topic essay leads to another prompt or to My assignments."""
    if result.withheld:
        st.subheader("Needs your reading", anchor=False, icon=":material/visibility:")
    for flag in sorted(result.flags, key=lambda flag: not flag.withholds):
        alert = st.warning if flag.withholds else st.info
        alert(escape(flag.message), icon=":material/flag:")
        if flag.spans:
            with st.expander("Show where", expanded=flag.withholds):
                show_essay(text, [Highlight(span, "evidence") for span in flag.spans], "The flagged passages")
        if point_elsewhere and flag.code == "off-topic":
            _offer_other_task(text, key)


def mark_to_show(text: str, result: Result, key: str) -> Mark | None:
    """The mark, unless it is withheld and the teacher has not asked for it."""
    if not result.withheld or result.mark is None:
        return result.shown
    # Asking to see one essay's mark must not reveal the next one's.
    if st.toggle("Show the mark anyway", key=f"{key}_reveal_{hash(text)}"):
        return result.mark
    return None


def _offer_other_task(text: str, key: str) -> None:
    if name := fitting_prompt(text):
        st.markdown(f"It reads like an answer to **{escape(model_title(load(name).info))}**.")
        send = partial(st.session_state.update, {ESSAY_MODEL: name, ESSAY_TEXT: text})
        if st.button("Grade it on that prompt", f"{key}_fitting", on_click=send):
            st.switch_page("pages/grade_essay.py")
    st.markdown("If it answers a task of your own, mark a few essays and get suggestions for the rest.")
    st.page_link("pages/assignments.py", label="Go to My assignments", icon=":material/edit_note:")
