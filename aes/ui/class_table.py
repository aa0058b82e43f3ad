"""The class as a sortable table, with filters for the essays that need a look."""

from typing import Any

import streamlit as st

from aes.files.graded import GradedClass
from aes.ui.class_opening import REVEAL_KEY, TRUST_KEY
from aes.ui.mark import likely_range, sortable

SCROLL_KEY = "class_scroll"
NAME_PIXELS = 150  # leaves room for the mark on a phone
_ROW_PIXELS, _ROWS_IN_VIEW = 35, 10


def student_key(class_key: str) -> str:
    """Where the row of the selected student is kept."""
    return f"class_student_{class_key}"


def open_student(class_key: str, row: int) -> None:
    """Select a student from further up the page, and bring their essay into view."""
    st.session_state.update({student_key(class_key): row, SCROLL_KEY: True})


def show_table(graded: GradedClass, class_key: str) -> None:
    groups = _groups(graded)
    group = st.pills(
        "Show",
        list(groups),
        default="Everyone",
        required=True,
        format_func=lambda name: f"{name} ({len(groups[name]):,})",
        key=f"class_filter_{class_key}",
        label_visibility="collapsed",
    )
    rows = groups[group]
    key = f"class_table_{class_key}_{hash(tuple(rows))}"
    st.dataframe(
        {heading: [cells[row] for row in rows] for heading, cells in _columns(graded).items()},
        height=3 + _ROW_PIXELS * (1 + min(len(rows), _ROWS_IN_VIEW)),
        column_config={
            "Student": st.column_config.TextColumn(pinned=True, width=NAME_PIXELS),
            "Needs a look": st.column_config.TextColumn(width=290),
            "Final": st.column_config.Column(help="Your mark where you gave one, otherwise the suggestion"),
        },
        placeholder="",
        key=key,
        on_select=lambda: _select(key, rows, class_key),
        selection_mode=["single-row", "single-cell"],
        alt="The class's marks",
    )
    with st.container(horizontal=True, gap="medium"):
        if graded.file_marks and graded.is_same_scale:
            st.toggle("The marks in my file are final", value=True, key=TRUST_KEY, persist_state="session")
        if st.session_state.get(REVEAL_KEY) or any(result.withheld for result in graded.results):
            st.toggle("Show and export withheld marks", key=REVEAL_KEY)


def _groups(graded: GradedClass) -> dict[str, list[int]]:
    everyone = list(range(len(graded.results)))
    groups = {
        "Everyone": everyone,
        "Need a look": [row for row in everyone if graded.remark(row)],
        "Need your reading": [row for row in everyone if graded.results[row].withheld],
        "No essay": [row for row in everyone if graded.results[row].mark is None],
        "Nearly the same": [r for r in everyone if any(f.twin is not None for f in graded.results[r].flags)],
        "Changed": sorted(graded.changed),
    }
    return {name: rows for name, rows in groups.items() if rows}


def _columns(graded: GradedClass) -> dict[str, list[Any]]:
    """Columns that say nothing about this class are left out."""
    students, results, scale = graded.roster.students, graded.results, graded.scale
    columns: dict[str, list[Any]] = {
        "Student": [student.label for student in students],
        "Suggested": sortable(scale, [result.predicted for result in results]),
        "Likely range": [likely_range(scale, result.low, result.high) for result in results],
    }
    if {"changed", "your file"} & set(graded.origins):
        columns["Final"] = sortable(scale, graded.marks)
        columns["From"] = graded.origins
    if any(remarks := [graded.remark(row) for row in range(len(students))]):
        columns["Needs a look"] = remarks
    columns["Words"] = [len(student.text.split()) or None for student in students]
    for name, trait_scale in graded.trait_scales.items():
        heading = name.replace("_", " ").capitalize()
        traits = sortable(trait_scale, [result.traits.get(name) for result in results])
        columns[f"{heading} (trait)" if heading in columns else heading] = traits
    if any(student.id for student in students):
        columns["Id"] = [student.id for student in students]
    if len({student.file for student in students}) > 1:
        columns["File"] = [student.file for student in students]
    return columns


def _select(key: str, rows: list[int], class_key: str) -> None:
    """A click on a row's box or on any of its cells opens the student, whichever came last."""
    selection = st.session_state[key].selection
    ticked, clicked = list(selection.rows), [row for row, _ in selection.cells]
    is_new_tick = ticked and ticked != st.session_state.get(f"{key}_ticked")
    st.session_state[f"{key}_ticked"] = ticked
    if chosen := ticked if is_new_tick else clicked:
        open_student(class_key, rows[chosen[0]])
