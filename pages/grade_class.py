import streamlit as st

from aes.files.report import summary
from aes.ui import class_opening
from aes.ui.class_overview import show_agreement, show_distribution
from aes.ui.class_student import show_student
from aes.ui.class_table import show_table
from aes.ui.downloads import downloads
from aes.ui.page import guarded, start
from aes.ui.picker import pick_model

start("Grade a class", "Add the files you have. Every student gets a row, and nothing leaves this computer.")
class_opening.reopen_after_refresh()

prompt, files = st.columns([2, 3], gap="medium")
with files:
    opened = class_opening.choose_class()
with prompt:
    model = pick_model(class_opening.MODEL_KEY)
    with guarded():
        class_opening.offer_other_classes(opened)
if opened is None:
    st.stop()

with guarded():
    graded = class_opening.grade(opened, model)
    st.header(summary(graded.roster.students, graded.results), anchor=False)
    class_opening.show_source(opened)
    table, overview = st.columns([2, 1], gap="medium")
    with table:
        show_table(graded, opened.key)
        downloads(graded.roster, graded.export_columns(), graded.marks, graded.scale, "class")
    with overview:
        show_distribution(graded, model.info)
        show_agreement(graded, opened.key)
    st.divider()
    show_student(opened, graded, model)
