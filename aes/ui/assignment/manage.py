"""The step Manage: keep the assignment as a model, back it up, change its details, delete it."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from aes.assignments import backup, store
from aes.assignments.assignment import Details, model_name
from aes.ui.assignment.actions import announce, attempt, close_assignment, confirm
from aes.ui.assignment.details import details_form
from aes.ui.assignment.standing import show_warning
from aes.ui.assignment.state import Opened, forget_essays
from aes.ui.downloads import file_name
from aes.ui.literal import escape

if TYPE_CHECKING:
    from aes.assignments.advice import Advice


def show_manage(opened: Opened) -> None:
    assignment = opened.assignment
    key, title = assignment.key, assignment.details.title
    actions, details = st.columns(2, gap="medium")
    with actions.container(border=True):
        _show_keeping(opened)
    with actions.container(border=True):
        st.subheader("Back up", anchor=False)
        st.caption(
            "One file with the essays, marks and comments. It is not encrypted: keep it somewhere safe."
        )
        st.download_button(
            "Download a backup",
            partial(backup.back_up, key),
            file_name(title, f"backup.{backup.EXTENSION}"),
            on_click="ignore",
            icon=":material/download:",
        )
    with actions.container(border=True):
        st.subheader("Delete", anchor=False)
        st.caption("Removes the assignment from this computer, with its essays and its model.")
        delete_button(key, title)
    with details.container(border=True):
        st.subheader("Details", anchor=False)
        # New fields whenever the stored details change, so that a stale tab does not write old ones back.
        form = f"details_{key}_{hash(assignment.details)}"
        details_form(form, "Save changes", partial(_edit, key), assignment.details)


def delete_button(key: str, title: str) -> None:
    if st.button("Delete…", key=f"delete_{key}", icon=":material/delete:"):
        message = (
            f"**{escape(title)}** will be deleted with its essays, marks, comments and model. "
            "Files that you downloaded are not touched."
        )
        confirm(message, "Delete for good", _delete, key, title)


def _delete(key: str, title: str) -> None:
    store.delete(key)
    forget_essays()
    close_assignment()
    announce(f"“{title}” is deleted.")


def _edit(key: str, details: Details) -> None:
    store.edit(key, details)
    announce("The details are saved.")


def _show_keeping(opened: Opened) -> None:
    from aes.model.library import model_file

    st.subheader("Keep for next year", anchor=False)
    name = model_name(opened.assignment.key)
    kept = model_file(name).exists()
    st.caption(
        "A model learned from the marks you gave appears beside the ASAP prompts "
        "on the grading and Accuracy pages." + f" It is kept, and commands know it as `{name}`." * kept
    )
    if not opened.advice:
        st.markdown(escape(opened.obstacle))
    show_warning(opened)
    st.button(
        "Update the model with today's marks" if kept else "Keep as a model",
        on_click=attempt,
        args=(_keep, opened, opened.advice),
        icon=":material/bookmark:",
        disabled=not opened.advice,
    )


def _keep(opened: Opened, advice: "Advice") -> None:
    from aes.model import library

    assignment = opened.assignment
    store.load(assignment.key)  # a model must not outlive an assignment that another tab has deleted
    library.save(opened.model(advice), advice.marked)
    announce(f"“{assignment.details.title}” is now on the grading and Accuracy pages.")
