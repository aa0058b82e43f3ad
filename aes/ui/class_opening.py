"""Which class is open on Grade a class: an upload, the sample, or one kept with its changed marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import streamlit as st

from aes.assignments import corrections
from aes.files.graded import GradedClass
from aes.files.roster import Roster, read_class
from aes.model.result import Result
from aes.samples import SAMPLE_CLASS_FILE, SAMPLE_CLASS_NOTE
from aes.ui.literal import escape
from aes.ui.page import guarded, progress_bar
from aes.ui.upload import clear_upload, upload_class

if TYPE_CHECKING:
    from aes.model.model import Model

MODEL_KEY, TRUST_KEY, REVEAL_KEY = "class_model", "class_trusts_file", "class_reveals"
_OPEN, _LAST, _UPLOAD = "class_open", "class_last", "class"
_SAMPLE_TITLE = "Sample class"


@dataclass
class OpenClass:
    roster: Roster
    is_upload: bool = False
    scored: tuple["Model", list[Result]] | None = None

    def __post_init__(self) -> None:
        # The essays name a class, so its marks are found again under another file name or other columns.
        self.key = corrections.class_key([student.text or student.cells for student in self.roster.students])

    @cached_property
    def _contents(self) -> dict[str, object]:
        return self.roster.to_json()

    def change_mark(self, model: str, row: int, mark: float | None, seen: float | None) -> None:
        corrections.change_mark(self.key, self.roster.title, self._contents, model, row, mark, seen)


def reopen_after_refresh() -> None:
    """A refresh starts a new session, in which only the page's address says what was open."""
    if _OPEN not in st.session_state:
        st.session_state[_OPEN] = None
        if key := st.query_params.get("class"):
            _open_kept(key, st.query_params.get("model", ""))


def choose_class() -> OpenClass | None:
    roster = upload_class(_UPLOAD, "The class's essays")
    opened: OpenClass | None = st.session_state[_OPEN]
    if roster and not (opened and opened.roster is roster):
        opened = OpenClass(roster, is_upload=True)
    elif not roster and opened and opened.is_upload:
        opened = None
    st.session_state[_OPEN] = opened
    if opened is None:
        st.query_params.clear()
    return opened


def grade(opened: OpenClass, model: "Model") -> GradedClass:
    if opened.scored is None or opened.scored[0] is not model:
        with progress_bar("Grading") as progress:
            opened.scored = model, model.score(opened.roster.texts, progress=progress)
    results = opened.scored[1]
    if st.session_state.get(REVEAL_KEY):
        results = [result.revealed() for result in results]
    _carry_over(st.session_state.get(_LAST), opened, model.info.name)
    st.session_state[_LAST] = opened
    changed = corrections.changed_marks(opened.key, model.info.name)
    address = {"class": opened.key, "model": model.info.name}
    if st.query_params.to_dict() != address:
        st.query_params.from_dict(address)
    # A model trained again under the same name may have another scale.
    changed = {row: mark for row, mark in changed.items() if mark in model.info.scale.marks}
    info = model.info
    return GradedClass(
        opened.roster, results, info.scale, info.trait_scales, changed, st.session_state.get(TRUST_KEY, True)
    )


def _carry_over(last: OpenClass | None, opened: OpenClass, model: str) -> None:
    """A late essay makes a new class of the same students, who keep the marks they were given."""
    if not last or last.key == opened.key or corrections.changed_marks(opened.key, model):
        return
    if set(filter(None, last.roster.texts)).isdisjoint(opened.roster.texts):
        return
    earlier = last.roster.students
    marks = {
        (earlier[row].label, earlier[row].text): mark
        for row, mark in corrections.changed_marks(last.key, model).items()
    }
    for row, student in enumerate(opened.roster.students):
        if (mark := marks.get((student.label, student.text))) is not None:
            opened.change_mark(model, row, mark, seen=None)


def show_source(opened: OpenClass) -> None:
    title = opened.roster.title
    st.caption(SAMPLE_CLASS_NOTE if title == _SAMPLE_TITLE else f"From {escape(title)}")


def offer_other_classes(opened: OpenClass | None) -> None:
    with st.container(horizontal=True):
        if opened:
            st.button("Close this class", icon=":material/close:", on_click=_open, args=(None,))
        else:
            st.button("Try the sample class", icon=":material/groups:", on_click=_open_sample)
        if kept := corrections.kept_classes():
            with st.popover(
                f"Kept classes ({len(kept)})", icon=":material/save:", key=f"kept_{opened and opened.key}"
            ):
                st.caption("A class is kept on this computer, with its essays, once you change a mark in it.")
                for one in kept:
                    _offer_kept(one)


def _offer_kept(kept: corrections.KeptClass) -> None:
    marks = "1 changed mark" if kept.changed == 1 else f"{kept.changed} changed marks"
    st.markdown(f"**{escape(kept.title)}**  \n{marks}, {kept.saved:%d %B %Y}")
    with st.container(horizontal=True):
        st.button("Open", f"open_{kept.key}", on_click=_open_kept, args=(kept.key, kept.model))
        if st.button("Remove", f"remove_{kept.key}", icon=":material/delete:"):
            _confirm_removal(kept)


@st.dialog("Remove this class?")
def _confirm_removal(kept: corrections.KeptClass) -> None:
    st.markdown(
        f"The essays and changed marks of **{escape(kept.title)}** will be removed from this computer "
        "for good. Your own files are not touched."
    )
    if st.button("Remove for good", type="primary"):
        with guarded():
            corrections.forget_class(kept.key)
            if (opened := st.session_state[_OPEN]) and opened.key == kept.key:
                _open(None)
            st.rerun()


def _open(roster: Roster | None, model: str = "") -> None:
    clear_upload(_UPLOAD)
    st.session_state[_OPEN] = roster and OpenClass(roster)
    if model:
        st.session_state[MODEL_KEY] = model


def _open_sample() -> None:
    sample = read_class([(SAMPLE_CLASS_FILE.name, SAMPLE_CLASS_FILE.read_bytes())])
    _open(Roster(_SAMPLE_TITLE, sample.header, sample.students, []), "asap-1")


def _open_kept(key: str, model: str) -> None:
    with guarded():
        if (contents := corrections.kept_contents(key)) is not None:
            _open(Roster.from_json(contents), model)
        else:
            st.info("That class is not kept on this computer: only one with a changed mark is. Add it again.")
