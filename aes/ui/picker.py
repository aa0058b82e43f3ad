"""Choosing the prompt, and so the model, to grade with."""

from collections import Counter
from collections.abc import Iterable

import streamlit as st

from aes.asap.prompts import prompt_of
from aes.model.info import ModelInfo
from aes.model.library import SAMPLE_MODEL, available, load
from aes.model.model import Model
from aes.samples import SAMPLE_CLASS_NOTE
from aes.ui.literal import escape
from aes.ui.page import guarded


def pick_model(key: str) -> Model:
    """With no model to grade with, the page ends with the reason."""
    with guarded():
        hint = (
            "A model can only mark answers to the task it learned from. "
            "For a task of your own, use My assignments."
        )
        if info := pick_prompt(key, hint):
            st.caption(_about(info))
            return load(info.name)
    st.stop()


def pick_prompt(key: str, hint: str | None = None) -> ModelInfo | None:
    """The choice outlives a change of page."""
    models = {info.name: info for info in available()}
    # Streamlit would fall back on the first prompt, which would then give marks that nobody asked it for.
    if key in st.session_state and st.session_state[key] not in models:
        st.session_state[key] = None
    titles = _distinct_titles(models.values())
    name = st.selectbox(
        "Prompt",
        list(models),
        format_func=titles.__getitem__,
        key=key,
        persist_state="session",
        placeholder="Choose a prompt",
        help=hint,
    )
    if name is None:
        st.warning("The model that was chosen is no longer on this computer. Choose another prompt.")
        return None
    return models[name]


def model_title(info: ModelInfo) -> str:
    if prompt := prompt_of(info.name):
        return f"{prompt.number}. {prompt.title}"
    if info.name == SAMPLE_MODEL:
        return "Sample class: computers and people"
    return f"Yours: {info.title}"


def _distinct_titles(infos: Iterable[ModelInfo]) -> dict[str, str]:
    """Streamlit tells options apart by their text, and two of the teacher's models may share a title."""
    titles = {info.name: model_title(info) for info in infos}
    uses = Counter(titles.values())
    return {name: title if uses[title] == 1 else f"{title} ({name})" for name, title in titles.items()}


def _about(info: ModelInfo) -> str:
    marks = f"Marks {escape(info.scale.description)}"
    if prompt := prompt_of(info.name):
        facts = f"Grade {prompt.grade} · {prompt.genre} · {marks} · ASAP prompt {prompt.number}"
        return f"{prompt.description}  \n{facts}"
    learned = f"Learned from {sum(info.mark_counts):,} marked essays · {marks}"
    return f"{SAMPLE_CLASS_NOTE}  \n{learned}" if info.name == SAMPLE_MODEL else learned
