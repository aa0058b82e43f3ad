"""Pasting an essay, loading an example, or uploading one document."""

import streamlit as st

from aes.asap.prompts import PROMPTS, prompt_of
from aes.errors import UserError
from aes.files.documents import DOCUMENT_TYPES, read_document
from aes.model.library import SAMPLE_MODEL
from aes.samples import example
from aes.ui.literal import escape
from aes.ui.page import ESSAY_TEXT

_DOCUMENT, _PROBLEM, _LAST_READ = "essay_document", "essay_document_problem", "essay_document_read"


def essay_input(model_name: str) -> str:
    text = st.text_area(
        "Essay",
        key=ESSAY_TEXT,
        height=300,
        placeholder="Paste the student's essay here. It stays on this computer.",
        persist_state="session",
    )
    with st.container(horizontal=True):
        # Leaving the box sends its text, and the page always grades the text that it was last sent.
        if st.button("Grade", key="grade", type="primary", icon=":material/done_all:") and not text.strip():
            st.toast("Paste an essay first, or load an example.")
        if prompt := PROMPTS[1] if model_name == SAMPLE_MODEL else prompt_of(model_name):
            st.button(
                "Load an example",
                key="example",
                on_click=st.session_state.update,
                args=({ESSAY_TEXT: example(prompt.number)},),
                icon=":material/auto_stories:",
            )
        # A new key closes the popover once a document has been read.
        key = f"essay_upload_{st.session_state.get(_LAST_READ)}"
        with st.popover("Upload a document", icon=":material/upload_file:", key=key):
            st.file_uploader("One essay", DOCUMENT_TYPES, key=_DOCUMENT, on_change=_take_document)
            if problem := st.session_state.pop(_PROBLEM, None):
                st.error(escape(problem), icon=":material/error:")
    if text in map(example, PROMPTS):
        st.caption("This example is model-written, not the work of a real student.")
    return text


def _take_document() -> None:
    if file := st.session_state[_DOCUMENT]:
        try:
            text = read_document(file.name, file.getvalue())
            if not text.strip():
                raise UserError("The document holds no text.")
        except UserError as error:
            st.session_state[_PROBLEM] = f"“{file.name}” was not read. {error}"
        else:
            st.session_state.update({ESSAY_TEXT: text, _LAST_READ: file.file_id})
