"""Giving the marks back: CSV, XLSX, and the teacher's own gradebook filled in."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

import streamlit as st

from aes.files.export import Added, export_bytes
from aes.files.filling import Entry, Filling, Points, fill
from aes.files.gradebook import Gradebook, read_gradebook
from aes.files.roster import Roster
from aes.scale import Scale
from aes.ui.literal import escape
from aes.ui.page import guarded

_FORMATS = {
    "xlsx": ("Download for Excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": ("Download CSV", "text/csv"),
}


def downloads(
    roster: Roster,
    added: Added,
    marks: Sequence[float | None],
    scale: Scale,
    key: str,
    comments: Sequence[str] | None = None,
) -> None:
    """`added` goes into the sheets. `marks` and `comments`, one for each student, go into a gradebook."""
    if "file" in roster.header and not all(student.line for student in roster.students):
        # A document has no cells of its own to say whose it is.
        names, ids = [s.name for s in roster.students], [s.id for s in roster.students]
        added = {"student": names, **({"student_id": ids} if any(ids) else {}), **added}
    with st.container(horizontal=True):
        for extension, (label, mime) in _FORMATS.items():
            st.download_button(
                label,
                partial(export_bytes, extension, roster, added),
                file_name(roster.title, f"marks.{extension}"),
                mime,
                key=f"{key}_{extension}",
                on_click="ignore",
                icon=":material/download:",
            )
        if st.button("Fill in a gradebook", key=f"{key}_gradebook", icon=":material/table_edit:"):
            entries = list(map(Entry, roster.students, marks, comments or [""] * len(marks)))
            _gradebook_dialog(entries, scale, key)


def file_name(title: str, ending: str) -> str:
    stem = re.sub(r"\.(csv|tsv|xlsx?|ods|zip)$", "", title, flags=re.IGNORECASE)
    return "-".join([*re.findall(r"\w+", stem[:60]), ending])


@st.dialog("Fill in a gradebook", width="large")
def _gradebook_dialog(entries: list[Entry], scale: Scale, key: str) -> None:
    file = st.file_uploader(
        "Your Canvas gradebook or Moodle grading worksheet, as a CSV file", "csv", key=f"{key}_book"
    )
    if file is None:
        st.caption(
            "In Canvas, choose Grades, then Export. In Moodle, download the assignment's grading worksheet. "
            "Students are matched by id, and you see every change before you download the file to import."
        )
        return
    with guarded():
        book = read_gradebook(file.name, file.getvalue())
        column = _choose_assignment(book, f"{key}_{file.file_id}")
        if column is None or (points := _choose_points(book, column, scale, f"{key}_{file.file_id}")) is None:
            return
        replace = st.checkbox("Replace marks and comments that are already there", key=f"{key}_replace")
        filling = fill(book, column, entries, points, replace)
        _preview(filling)
        st.download_button(
            f"Download for {book.platform}",
            book.with_cells(filling.cells),
            file_name(file.name, "filled.csv"),
            "text/csv",
            key=f"{key}_filled",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
            disabled=not filling.cells,
        )


def _choose_assignment(book: Gradebook, key: str) -> int | None:
    if book.platform == "Moodle":
        return next(iter(book.points))
    return st.selectbox(
        "Assignment",
        list(book.points),
        index=0 if len(book.points) == 1 else None,
        format_func=book.header.__getitem__,
        placeholder="Choose the assignment to fill in",
        key=f"{key}_assignment",
    )


def _choose_points(book: Gradebook, column: int, scale: Scale, key: str) -> Points | None:
    left, right = st.columns(2)
    top, bottom = escape(scale.label(scale.high)), escape(scale.label(scale.low))
    highest = right.number_input(
        f"Points for the highest mark ({top})",
        min_value=0.0,
        value=max(book.points[column] or 0.0, 0.0) or None,
        step=1.0,
        key=f"{key}_{column}_highest",
    )
    if not highest:
        st.info("The gradebook does not say what this assignment is out of. Enter its points.")
        return None
    lowest = left.number_input(
        f"Points for the lowest mark ({bottom})",
        min_value=0.0,
        max_value=highest,
        value=Points.usual(scale, highest).lowest,
        step=1.0,
        key=f"{key}_{column}_{highest}_lowest",
    )
    return Points(scale, lowest, highest)


def _preview(filling: Filling) -> None:
    changes, left = st.columns(2)
    changes.markdown(f"**Marks to be changed: {len(filling.changes):,}**")
    if filling.changes:
        rows = [{name.title(): cell for name, cell in asdict(change).items()} for change in filling.changes]
        changes.dataframe(rows, height=_height(rows), alt="The changes to the gradebook")
    left.markdown(f"**Left as they are: {len(filling.left):,}**")
    if filling.left:
        rows = [{"Student": student, "Why": reason} for student, reason in filling.left]
        left.dataframe(rows, height=_height(rows), alt="Students whose marks are not filled in")


def _height(rows: Sequence[object]) -> int:
    return 38 + 35 * min(len(rows), 6)
