import streamlit as st

from aes.files.documents import check_length
from aes.ui import page
from aes.ui.detail import show_evidence, show_verdict
from aes.ui.essay_input import essay_input
from aes.ui.mark import show_training_marks
from aes.ui.picker import pick_model
from aes.ui.warm_up import warm_up

page.start("Grade an essay", "A second opinion on one essay, with the reasons. The final mark is yours.")

question, answer = st.columns([3, 2], gap="medium")
with question:
    model = pick_model(page.ESSAY_MODEL)
    text = essay_input(model.info.name)

mark = None
with answer.container(border=True, key="verdict"), page.guarded():
    if text.strip():
        check_length(text)
        mark = show_verdict(model, text, model.score([text])[0], "essay")
    else:
        st.subheader("No essay yet", anchor=False)
        st.markdown(
            "Paste an essay and press **Grade**, or load an example. You will see where it stands among "
            "the marked essays that this prompt's model learned from."
        )
        show_training_marks(model.info)

with st.container(key="evidence"):
    show_evidence(model, text, mark, "essay")

warm_up(model)
