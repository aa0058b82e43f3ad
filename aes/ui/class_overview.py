"""The class as a whole: its distribution, and how the suggestions agree with the teacher's own marks."""

import math
from typing import TYPE_CHECKING

import streamlit as st

from aes.evaluation.measures import qwk
from aes.evaluation.sentence import agreement_sentence
from aes.files.graded import Comparison, GradedClass
from aes.ui import charts
from aes.ui.class_opening import TRUST_KEY
from aes.ui.class_table import student_key
from aes.ui.literal import escape

if TYPE_CHECKING:
    from aes.model.info import ModelInfo

_DISAGREEMENTS = 5


def show_distribution(graded: GradedClass, info: "ModelInfo") -> None:
    st.subheader("Spread of marks", anchor=False)
    counts = {"This class, as suggested": graded.suggestion_counts(), "Training essays": info.mark_counts}
    charts.distribution(graded.scale, counts, height=240)


def show_agreement(graded: GradedClass, class_key: str) -> None:
    comparison = Comparison.of(graded)
    if not comparison.rows:
        return
    st.subheader("Beside the marks in your file", anchor=False)
    if comparison.is_same_scale:
        _show_same_scale(graded, comparison)
    else:
        share = comparison.same_order()
        order = "" if share is None else f" Of two essays, both prefer the same one {share:.0%} of the time."
        st.markdown(
            f"Your marks are not on this prompt's scale of {escape(graded.scale.description)}, "
            f"so only the order is compared.{order}"
        )
    if rows := comparison.largest_disagreements(_DISAGREEMENTS):
        with st.container(gap=None):
            st.markdown("**Largest disagreements**")
            for row in rows:
                student, suggested = (
                    graded.roster.students[row],
                    graded.scale.label(graded.results[row].predicted),
                )
                st.button(
                    escape(f"{student.label}: you gave {student.mark}, suggested {suggested}"),
                    key=f"class_disagreement_{row}",
                    type="tertiary",
                    icon=":material/arrow_outward:",
                    on_click=st.session_state.update,
                    args=({student_key(class_key): row},),
                )


def _show_same_scale(graded: GradedClass, comparison: Comparison) -> None:
    sentence = agreement_sentence(comparison.own, comparison.suggested, graded.scale, "your mark")
    st.markdown(f"The suggestion {escape(sentence)}.")
    kappa = qwk(comparison.own, comparison.suggested)
    st.caption(
        f"Quadratic weighted kappa (QWK): {'undefined' if math.isnan(kappa) else f'{kappa:.2f}'}. "
        "It flatters a model that learned from these same essays."
    )
    st.toggle("The marks in my file are final", value=True, key=TRUST_KEY, persist_state="session")
