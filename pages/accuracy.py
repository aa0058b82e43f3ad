import streamlit as st

from aes.evaluation.report import built_in_report
from aes.ui.accuracy.overview import show_overview
from aes.ui.accuracy.own_file import show_own_file
from aes.ui.accuracy.prompts import show_prompt
from aes.ui.accuracy.transfer import show_transfer
from aes.ui.accuracy.trust import show_ranges, show_tricks
from aes.ui.page import guarded, start

start("Accuracy", "How closely the marks agree with human ones, on essays that the model had not seen.")

overview, prompt, few_marks, trust, own_file = st.tabs(
    ["Overview", "By prompt", "With few marks", "Ranges and tricks", "Your own file"],
    key="accuracy_view",
    on_change="rerun",
)

if overview.open:
    with overview, guarded():
        show_overview(built_in_report())
elif prompt.open:
    with prompt, guarded():
        show_prompt(built_in_report())
elif few_marks.open:
    with few_marks, guarded():
        show_transfer(built_in_report().transfer)
elif trust.open:
    with trust, guarded():
        show_ranges(built_in_report().main)
        show_tricks()
else:
    with own_file, guarded():
        show_own_file()
