"""Where the teacher is on the page, and telling them what became of each change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from aes.assignments import store
from aes.assignments.assignment import Assignment
from aes.errors import UserError
from aes.ui.literal import escape

CLASS, MARK, REVIEW, EXPORT, MANAGE = ("Class", "Mark", "Review", "Export", "Manage")
_MESSAGE = "assignment_message"


def opened_assignment() -> Assignment | None:
    """The address holds the assignment and the step, so that a refresh comes back to them."""
    if key := st.query_params.get("assignment"):
        with reported():
            return store.load(key)
        close_assignment()
    return None


def open_assignment(key: str, step: str = CLASS) -> None:
    st.query_params["assignment"] = key
    go_to(step)


def close_assignment() -> None:
    st.query_params.pop("assignment", None)
    go_to(CLASS)


def go_to(step: str) -> None:
    st.session_state["step"] = step


def announce(message: str) -> None:
    """Shown at the top of the next run."""
    st.session_state[_MESSAGE] = ("success", message)


@contextmanager
def reported() -> Iterator[None]:
    """For callbacks, which run before the page is drawn: an error waits for `show_message`."""
    try:
        yield
    except (UserError, OSError) as error:
        st.session_state[_MESSAGE] = ("error", str(error))


def attempt(action: Callable[..., Any], *arguments: Any) -> None:
    with reported():
        action(*arguments)


@st.dialog("This cannot be undone")
def confirm(message: str, label: str, action: Callable[..., Any], *arguments: Any) -> None:
    st.markdown(message)
    if st.button(label, type="primary"):
        attempt(action, *arguments)
        st.rerun()


def show_message() -> None:
    # Always a slot, or everything below would be drawn afresh whenever a message comes or goes.
    slot = st.empty()
    if _MESSAGE in st.session_state:
        kind, message = st.session_state.pop(_MESSAGE)
        getattr(slot, kind)(
            escape(message), icon=":material/check:" if kind == "success" else ":material/error:"
        )
