"""One student of the class: their mark, which the teacher can change, and the detail of their essay."""

from typing import TYPE_CHECKING

import streamlit as st

from aes.errors import UserError
from aes.files.graded import GradedClass
from aes.ui.class_opening import OpenClass
from aes.ui.class_table import SCROLL_KEY, student_key
from aes.ui.detail import essay_detail
from aes.ui.essay_text import side_by_side
from aes.ui.literal import escape

if TYPE_CHECKING:
    from aes.model.model import Model

_UNSAVED = "class_unsaved"
# Scrolls no further than it must, so that the table stays in view. The row makes each script a new one.
_SCROLL = """<script>/* {row} */ {{
    const bar = document.querySelector(".st-key-class_student");
    bar.style.scrollMarginBottom = "14rem";
    bar.scrollIntoView({{block: "nearest", behavior: "smooth"}});
}}</script>"""


def show_student(opened: OpenClass, graded: GradedClass, model: "Model") -> None:
    students = graded.roster.students
    who, mark, status = st.container(key="class_student").columns([3, 2, 3], vertical_alignment="bottom")
    row = who.selectbox(
        "Student",
        range(len(students)),
        index=None,
        format_func=lambda row: f"{row + 1}. {students[row].label}",
        placeholder="Choose a student here or in the table",
        key=student_key(opened.key),
        persist_state="session",
    )
    if row is None:
        return
    with mark:
        _change_mark(opened, graded, model.info.name, row)
    if unsaved := st.session_state.pop(_UNSAVED, ""):
        st.error(escape(f"The mark was not saved. {unsaved}"), icon=":material/error:")
    elif row in graded.changed:
        status.markdown(":material/check_circle: Saved on this computer")
    if st.session_state.pop(SCROLL_KEY, False):
        status.html(_SCROLL.format(row=row), unsafe_allow_javascript=True)
    student, result = students[row], graded.results[row]
    if student.problem:
        st.warning(escape(f"{student.place}: {student.reason}"), icon=":material/description:")
        return
    for twin in (students[flag.twin] for flag in result.flags if flag.twin is not None):
        st.header("Two essays that are nearly the same", anchor=False)
        side_by_side(student.label, student.text, twin.label, twin.text)
    essay_detail(model, student.text, result, "class_detail")


def _change_mark(opened: OpenClass, graded: GradedClass, model_name: str, row: int) -> None:
    key, seen = f"class_mark_{opened.key}_{model_name}_{row}", graded.changed.get(row)

    def save() -> None:
        try:
            opened.change_mark(model_name, row, st.session_state[key], seen)
        except (UserError, OSError) as error:
            st.session_state[_UNSAVED] = str(error)

    # The box always shows what is on disk, so a mark that could not be saved does not linger in it.
    st.session_state[key] = seen
    standing = graded.scale.label(graded.marks[row])
    st.selectbox(
        "Change the mark",
        graded.scale.marks[::-1].tolist(),
        index=None,
        format_func=graded.scale.label,
        placeholder=f"{standing} ({graded.origins[row]})" if standing else "No mark yet",
        key=key,
        on_change=save,
    )
