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


def pick_model(key: str = "model") -> Model:
    """The choice outlives a change of page. If its model cannot be read, the page ends with the reason."""

    with guarded():
        models = {info.name: info for info in available()}
        titles = _distinct_titles(models.values())
        name = st.selectbox(
            "Prompt",
            list(models),
            format_func=titles.__getitem__,
            key=key,
            persist_state="session",
            help="A model can only mark answers to the task it learned from. For a task of your own, "
            "use My assignments.",
        )
        if name is not None:
            st.caption(_about(models[name]))
            return load(name)
    st.stop()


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
