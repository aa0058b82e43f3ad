"""The class as a whole: its distribution, and how the suggestions agree with the teacher's own marks."""

import math
from typing import TYPE_CHECKING

import streamlit as st

from aes.asap.prompts import prompt_of
from aes.evaluation.measures import qwk
from aes.evaluation.sentence import agreement_sentence
from aes.files.graded import Comparison, GradedClass
from aes.ui import charts
from aes.ui.class_table import open_student
from aes.ui.literal import escape

if TYPE_CHECKING:
    from aes.model.info import ModelInfo

_DISAGREEMENTS = 5


def show_overview(graded: GradedClass, info: "ModelInfo", class_key: str) -> None:
    counts = {"This class, as suggested": graded.suggestion_counts(), "Training essays": info.mark_counts}
    comparison = Comparison.of(graded)
    charts.distribution(graded.scale, counts, height=230 if comparison.rows else 340)
    if not comparison.rows:
        return
    if comparison.is_same_scale:
        _show_agreement(graded, comparison, info)
    else:
        share = comparison.same_order()
        order = "" if share is None else f" Of two essays, both prefer the same one {share:.0%} of the time."
        st.markdown(
            f"The marks in your file are not on this prompt's scale of {escape(graded.scale.description)}, "
            f"so only their order is compared with the suggestions.{order}"
        )
    if rows := comparison.largest_disagreements(_DISAGREEMENTS):
        with st.expander("Largest disagreements"), st.container(gap=None):
            for row in rows:
                student = graded.roster.students[row]
                suggested = graded.scale.label(graded.results[row].predicted)
                st.button(
                    escape(f"{student.label}: you gave {student.mark}, suggested {suggested}"),
                    key=f"class_disagreement_{row}",
                    type="tertiary",
                    on_click=open_student,
                    args=(class_key, row),
                )


def _show_agreement(graded: GradedClass, comparison: Comparison, info: "ModelInfo") -> None:
    sentence = agreement_sentence(comparison.own, comparison.suggested, graded.scale, "your mark")
    kappa = qwk(comparison.own, comparison.suggested)
    caution = "" if prompt_of(info.name) else " This flatters the model if it learned from these essays."
    with st.container(gap="xxsmall"):
        st.markdown(f"The suggestion {escape(sentence)}.")
        st.caption(
            f"Quadratic weighted kappa: {'undefined' if math.isnan(kappa) else f'{kappa:.2f}'}.{caution}"
        )
