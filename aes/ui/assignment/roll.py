"""The step Class: add essays, and see the whole class."""

from typing import Any

import streamlit as st

from aes.assignments import intake
from aes.assignments.assignment import Assignment, essays_in_words
from aes.files.graded import GradedClass
from aes.files.roster import Roster
from aes.model.result import Result
from aes.ui.assignment.actions import MARK, REVIEW, announce, attempt, go_to
from aes.ui.assignment.state import Opened
from aes.ui.class_table import NAME_PIXELS
from aes.ui.literal import escape
from aes.ui.mark import likely_range, sortable
from aes.ui.upload import clear_upload, upload_class


def show_class(opened: Opened) -> None:
    assignment = opened.assignment
    if not assignment.essays:
        st.subheader("Add the essays", anchor=False)
        _add_essays(assignment)
        return
    with st.expander("Add more essays", icon=":material/add:"):
        _add_essays(assignment)
    words, onward = st.columns([3, 1], vertical_alignment="center")
    if opened.advice:
        words.markdown("Suggestions follow each mark you give. Flagged essays are first.")
        onward.button(
            "Review the suggestions", type="primary", on_click=go_to, args=(REVIEW,), width="stretch"
        )
    else:
        words.markdown(
            "**This is only a rough order**, from length and style: flagged essays, then the strongest. "
            + escape(opened.obstacle)
        )
        onward.button("Start marking", type="primary", on_click=go_to, args=(MARK,), width="stretch")
    _show_table(opened)


def _add_essays(assignment: Assignment) -> None:
    upload = f"essays_{assignment.key}"
    roster = upload_class(upload, "Essays, with or without your marks")
    if roster is None:
        return

    def add(roster: Roster) -> None:
        group, take_marks = st.session_state["class_name"], st.session_state.get("take_marks", False)
        announce(str(intake.add_essays(assignment.key, roster, group, take_marks)))
        clear_upload(upload)

    st.text_input("Class (optional)", key="class_name", placeholder="Period 2", on_change="ignore", width=320)
    if marked := sum(bool(student.mark) for student in roster.students):
        st.checkbox(f"Take in my marks for {essays_in_words(marked)}", True, key="take_marks")
    st.button(
        f"Add {essays_in_words(len(roster.students))}", type="primary", on_click=attempt, args=(add, roster)
    )


def _show_table(opened: Opened) -> None:
    essays, classroom = opened.assignment.essays, opened.classroom
    order = classroom.rough_order() if classroom else range(len(essays))
    left = st.column_config.Column(alignment="left")
    st.dataframe(
        {heading: [cells[row] for row in order] for heading, cells in _columns(opened).items()},
        column_config={
            "Student": st.column_config.TextColumn(width=NAME_PIXELS),
            **dict.fromkeys(("Suggested", "Rough order", "Your mark"), left),
        },
        height=38 + 35 * min(len(essays), 14),
        placeholder="",
        alt="Every student in the class",
    )


def _columns(opened: Opened) -> dict[str, list[Any]]:
    """Columns that say nothing about this class are left out."""
    essays, scale = opened.assignment.essays, opened.assignment.scale
    open_results = [
        result if essay.mark is None else Result(None)
        for essay, result in zip(essays, opened.results, strict=True)
    ]
    columns: dict[str, list[Any]] = {"Student": [essay.student.label for essay in essays]}
    if opened.advice:
        columns["Suggested"] = sortable(scale, [result.predicted for result in open_results])
        columns["Likely range"] = [likely_range(scale, result.low, result.high) for result in open_results]
    elif opened.classroom:
        places = opened.classroom.rough_places()
        columns["Rough order"] = [places.get(row) for row in range(len(essays))]
    columns["Your mark"] = sortable(scale, [essay.mark for essay in essays])
    columns["Status"] = [essay.status for essay in essays]
    if len({essay.group for essay in essays}) > 1:
        columns["Class"] = [essay.group for essay in essays]
    # Worded as on Grade a class.
    graded = GradedClass(
        Roster("", [], [essay.student for essay in essays], []), opened.results, scale, {}, {}
    )
    if any(remarks := [graded.remark(row) for row in range(len(essays))]):
        columns["Needs a look"] = remarks
    return columns
