"""What every page shares: navigation, the look, progress, and messages for bad input."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from aes.errors import UserError
from aes.paths import APP_FOLDER
from aes.progress import Progress
from aes.ui.literal import escape
from aes.ui.server import never_look_up_our_address

# The keys of the two widgets of Grade an essay, through which other pages can send it an essay.
ESSAY_MODEL, ESSAY_TEXT = "essay_model", "essay_text"

_ASSETS = Path(__file__).parent / "assets"
# Pages have no Material icons: the browser would fetch the open page's from Google, for its tab.
_PAGES = {
    "grade_essay.py": "Grade an essay",
    "grade_class.py": "Grade a class",
    "assignments.py": "My assignments",
    "accuracy.py": "Accuracy",
}


def navigation() -> st.Page:
    """Show the menu, and return the page that was asked for."""
    never_look_up_our_address()
    st.session_state["navigation_shown"] = True
    pages = [st.Page(APP_FOLDER / "pages" / file, title=title) for file, title in _PAGES.items()]
    return st.navigation(pages, position="top")


def start(title: str, introduction: str = "") -> None:
    """Open a page with its heading. Every page calls this first."""
    if "navigation_shown" not in st.session_state:
        # A deep link to a fresh server skips app.py, until st.navigation has been called once.
        navigation()
        st.rerun()
    st.set_page_config(f"{title} · Second Reader", str(_ASSETS / "icon.svg"), layout="wide")
    st.logo(str(_ASSETS / "logo.svg"), size="large")
    st.html(_ASSETS / "style.css")
    with st.container(gap="xxsmall"):
        st.title(escape(title), anchor=False)
        if introduction:
            st.caption(introduction)


@contextmanager
def guarded() -> Iterator[None]:
    """Show bad input or a failing disk as a message, and go on after the block."""
    try:
        yield
    except (UserError, OSError) as error:
        st.error(escape(str(error)), icon=":material/error:")


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that is gone once the block ends."""
    slot = st.empty()

    def report(done: int, total: int) -> None:
        slot.progress(min(done / max(total, 1), 1.0), label)

    try:
        yield report
    finally:
        slot.empty()
