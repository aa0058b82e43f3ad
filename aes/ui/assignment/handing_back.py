"""The step Export: spreadsheets, a gradebook, and a sheet for each student."""

from functools import partial

import streamlit as st

from aes.assignments.assignment import essays_in_words
from aes.assignments.export import export_columns, final_marks
from aes.assignments.sheets import sheets
from aes.files.roster import combine
from aes.ui.assignment.standing import show_warning
from aes.ui.assignment.state import Opened
from aes.ui.downloads import downloads, file_name


def show_export(opened: Opened) -> None:
    assignment = opened.assignment
    essays, title = assignment.essays, assignment.details.title
    unreviewed = False
    if waiting := sum(essay.mark is None for essay in essays):
        st.info(
            f"No confirmed mark yet for {essays_in_words(waiting)}. Spreadsheets list every student; "
            "gradebooks and students' sheets leave these out."
        )
        if opened.advice:
            unreviewed = st.checkbox(
                "Use unreviewed suggestions as marks too", key=f"unreviewed_{assignment.key}"
            )
            show_warning(opened)
    marks = final_marks(essays, opened.results, unreviewed)
    records, students = st.columns(2, gap="medium", border=True)
    with records:
        st.subheader("For your records", anchor=False)
        st.caption(
            "Your own columns as they came, then each mark, recorded as given, accepted or unreviewed."
        )
        columns = export_columns(essays, opened.results, marks, assignment.scale)
        comments = [essay.comment for essay in essays]
        downloads(
            combine(title, assignment.rosters), columns, marks, assignment.scale, "assignment", comments
        )
    with students:
        st.subheader("For your students", anchor=False)
        st.caption(
            "A page for each student, with their mark and your comment. Open the file and print it "
            "single-sided. It holds the whole class, so do not send it to them."
        )
        with_essays = st.checkbox("Print their own essay under the comment")
        count = len(marks) - marks.count(None)
        st.download_button(
            f"Download {count:,} printable {'sheet' if count == 1 else 'sheets'}",
            partial(sheets, assignment, marks, with_essays),
            file_name(title, "sheets.html"),
            "text/html",
            key="sheets",
            on_click="ignore",
            icon=":material/print:",
            disabled=not count,
        )
