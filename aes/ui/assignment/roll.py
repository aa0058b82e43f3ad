"""The step Class: add essays, and see the whole class."""

import streamlit as st

from aes.assignments import intake
from aes.assignments.assignment import Assignment, essays_in_words
from aes.files.report import flag_codes
from aes.files.roster import Roster
from aes.ui.assignment.actions import MARK, REVIEW, announce, attempt, go_to
from aes.ui.assignment.state import Opened
from aes.ui.literal import escape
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
    assignment, classroom = opened.assignment, opened.classroom
    places = classroom.rough_places() if classroom else {}
    order = classroom.rough_order() if classroom else list(range(len(assignment.essays)))
    # Numbers, so that the table sorts 10 after 9.
    shown = assignment.scale.label if assignment.scale.letters else lambda mark: mark
    rows = []
    for row in order:
        essay, result = assignment.essays[row], opened.results[row]
        suggestion = result.shown if essay.mark is None else None
        cells: dict[str, object] = {"Student": essay.student.label}
        if opened.advice:
            ends = dict.fromkeys(
                map(assignment.scale.label, (suggestion.low, suggestion.high) if suggestion else ())
            )
            cells |= {
                "Suggested": shown(suggestion.predicted if suggestion else None),
                "Likely range": " to ".join(ends),
            }
        else:
            cells["Rough order"] = places.get(row)
        cells |= {
            "Your mark": shown(essay.mark),
            "Status": "needs your reading" if result.withheld and essay.mark is None else essay.status,
            "Flags": ", ".join(flag_codes(essay.student, result)),
            "Class": essay.group,
        }
        rows.append(cells)
    numbers = dict.fromkeys(
        ("Suggested", "Rough order", "Your mark"), st.column_config.Column(alignment="left")
    )
    st.dataframe(
        rows,
        column_config=numbers,
        height=38 + 35 * min(len(rows), 14),
        placeholder="",
        alt="Every student in the class",
    )
