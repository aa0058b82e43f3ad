"""Why this mark: the essay highlighted by what each passage earned, and a few observations."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from aes.model.explanation import Explanation, explain
from aes.model.model import Model
from aes.model.observations import Observation
from aes.model.result import Span
from aes.ui.essay_text import show_essay
from aes.ui.kernel_names import KERNELS
from aes.ui.literal import Highlight, escape

_TONES = {
    2: ("lifts-most", "Well above typical"),
    1: ("lifts", "Above typical"),
    -1: ("lowers", "Below typical"),
    -2: ("lowers-most", "Well below typical"),
}


def show_explanation(model: Model, text: str, columns: Sequence[DeltaGenerator] = ()) -> None:
    """In two new columns, or at the end of two given ones."""

    explanation = explain(model, text)
    essay, notes = columns or st.columns([3, 2], gap="medium")
    with essay:
        _show_passages(text, explanation)
    with notes:
        st.markdown("\n\n".join(map(_remark, explanation.observations)))
        st.info(
            "Second Reader compares wording and style with marked essays. It cannot judge whether an "
            "argument is true or logical: that needs your reading.",
            icon=":material/info:",
        )
        with st.expander("How the score adds up"):
            _show_sum(explanation)


def _remark(observation: Observation) -> str:
    verdict = ":blue-badge[Strength]" if observation.strength else ":orange-badge[Room to grow]"
    return f"**{observation.topic.capitalize()}** {verdict}  \n{escape(observation.message)}"


def _show_passages(text: str, explanation: Explanation) -> None:
    highlights = [
        Highlight(passage.span, _TONES[passage.tone][0], f"{passage.lift:+.2f} marks against typical writing")
        for passage in explanation.passages
        if passage.tone
    ]
    legend = dict(_TONES.values())
    if uncounted := _between(text, [passage.span for passage in explanation.passages]):
        legend["uncounted"] = "Earns nothing"
        highlights += [Highlight(span, "uncounted", legend["uncounted"]) for span in uncounted]
    show_essay(text, highlights, "The essay, highlighted", height=960, legend=legend)
    st.caption(
        "Each passage is set against typical writing of the same length. Point at one to see its effect."
    )


def _between(text: str, spans: list[Span]) -> list[Span]:
    """The stretches of words that are in no passage, because a guard kept them from the model."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    return [(start, end) for start, end in gaps if any(map(str.isalpha, text[start:end]))]


def _show_sum(explanation: Explanation) -> None:
    lines = {
        "Starting point": f"{explanation.baseline:.2f}",
        **{KERNELS[kernel].title: f"{value:+.2f}" for kernel, value in explanation.parts.items()},
        "Total": f"{explanation.output:.2f}",
    }
    rows = "".join(f"<tr><td>{name}</td><td>{value}</td></tr>" for name, value in lines.items())
    st.html(f'<table class="sum">{rows}</table>')
    st.caption("The total is the model's raw output, which is then turned into a mark on the scale.")
