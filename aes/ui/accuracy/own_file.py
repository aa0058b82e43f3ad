"""Testing on a file of essays that the teacher has marked."""

import streamlit as st

from aes.evaluation.inputs import prompt_names
from aes.files.marked import marked_essays
from aes.scale import Scale
from aes.ui.accuracy.prompts import pick_method, show_own
from aes.ui.literal import escape
from aes.ui.upload import upload_class


def show_own_file() -> None:
    st.markdown(
        "See how well Second Reader would learn your marking. Bring a spreadsheet with at least ten essays "
        "on one task and your mark for each. Nothing is saved, and nothing leaves this computer."
    )
    roster = upload_class("accuracy_upload", "Marked essays")
    if roster is None:
        return
    if not any(student.mark for student in roster.students):
        st.info("No marks were found. If the file has them, choose their column under Columns.")
        return
    prompts = prompt_names(roster)
    with st.container(horizontal=True):
        prompt = st.selectbox("Prompt in the file", prompts) if len(prompts) > 1 else None
        method = pick_method("accuracy_file_method")
        scale = st.text_input(
            "Scale",
            placeholder="From the marks in the file",
            help="Such as 1:6, 1:5:0.5 for half marks, or F,D,C,B,A.",
        ).strip()
    essays, notes = marked_essays(roster, Scale.parse(scale) if scale else None, essay_set=prompt)
    st.caption(escape(" ".join([f"Marks {essays.scale.description}.", *notes[len(roster.notes) :]])))
    show_own(essays, method)
