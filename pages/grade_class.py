import streamlit as st

from aes.files.report import summary
from aes.ui import class_opening
from aes.ui.class_overview import show_overview
from aes.ui.class_student import show_student
from aes.ui.class_table import show_table
from aes.ui.downloads import downloads
from aes.ui.page import guarded, start
from aes.ui.picker import pick_model
from aes.ui.warm_up import warm_up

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
    steps = {
        "1. Add the essays": "Columns and students' names are found for you. A scan or an empty answer is "
        "listed with its reason, and the rest are graded.",
        "2. Look them over": "Sort the class, filter the essays that need a look, open any student to see "
        "why, and change any mark.",
        "3. Take the marks away": "Download them beside your own columns, or have your Canvas gradebook or "
        "Moodle worksheet filled in.",
    }
    for column, (step, explanation) in zip(st.columns(3, border=True), steps.items(), strict=True):
        column.markdown(f"**{step}**  \n{explanation}")
    warm_up(model)
    st.stop()

with guarded():
    graded = class_opening.grade(opened, model)
    heading, buttons = st.columns(2, gap="medium", vertical_alignment="bottom")
    with heading.container(gap=None):
        st.header(summary(graded.roster.students, graded.results), anchor=False)
        class_opening.show_source(opened)
    with buttons:
        downloads(graded.roster, graded.export_columns(), graded.marks, graded.scale, "class")
    table, overview = st.columns([2, 1], gap="medium")
    with table:
        show_table(graded, opened.key)
    with overview:
        show_overview(graded, model.info, opened.key)
    show_student(opened, graded, model)
warm_up(model)
