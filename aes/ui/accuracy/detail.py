"""One method on one prompt: the plain sentence, and where the errors lie."""

import math
from collections.abc import Mapping

import numpy as np
import streamlit as st

from aes.evaluation.figures import Figures, Kappa
from aes.evaluation.held_out import HeldOut
from aes.scale import Scale
from aes.ui.accuracy import charts
from aes.ui.accuracy.cells import ESSAYS_TITLE, show_confusion, show_essays
from aes.ui.accuracy.words import AGREEMENT, AGREEMENT_NOTE, METHOD_NAMES, RATERS, kappa
from aes.ui.charts import distribution, draw
from aes.ui.kernel_names import KERNELS

_DISTANCE, _LEAN = "Average miss", "Average lean (above zero is generous)"
_ROW_HEIGHT = 34
_POOR_AGREEMENT = 0.5


def show_summary(figures: Figures, method: str, baseline: Figures | None) -> None:
    st.markdown(f"**{METHOD_NAMES[method]} {figures.sentence}.**")
    with st.grid(4, min_column_width=150):
        st.metric(AGREEMENT, kappa(figures.whole.mean), help=AGREEMENT_NOTE, border=True)
        if not math.isnan(figures.raters_qwk):
            st.metric(RATERS, kappa(figures.raters_qwk), help="One rater against the other.", border=True)
        if baseline:
            note = "The agreement that counting words achieves, with no reading at all."
            st.metric(METHOD_NAMES["words"], kappa(baseline.whole.mean), help=note, border=True)
        note = "How often the likely range held the human score. It should be at least 80%."
        st.metric("Within the range", f"{figures.coverage:.0%}", help=note, border=True)
    if not figures.whole.mean >= _POOR_AGREEMENT:
        st.warning("This agreement is poor. Do not rely on these marks: mark the essays yourself.")
    elif baseline and not figures.whole.mean > baseline.whole.mean:
        st.warning("On these essays, counting the words agrees with the human marks at least as well.")


def show_errors(figures: Figures, key: str, held_out: HeldOut | None = None) -> None:
    """With the held-out essays at hand, the chosen square's essays stand beside the confusion matrix."""
    left, right = st.columns(2)
    with left.card("Human marks against predicted ones"):
        cell = show_confusion(figures, key)
    if held_out:
        with right.card(ESSAYS_TITLE):
            show_essays(held_out, cell, key)
    first, second = st.columns(2) if held_out else (right, right)
    with first.card("How the marks are spread"):
        counts = np.array(figures.confusion)
        bands = Scale(0, len(counts) - 1, letters=tuple(figures.bands))
        distribution(bands, {"Predicted": counts.sum(axis=0), "Human": counts.sum(axis=1)}, 280)
    with second.card("Error by essay length"):
        rows = [
            {
                "Words": f"{group.shortest}–{group.longest}",
                "Essays": group.essays,
                "Error": name,
                "Marks": marks,
            }
            for group in figures.by_length
            for name, marks in ((_DISTANCE, group.mean_distance), (_LEAN, group.mean_error))
        ]
        draw(charts.by_length, (_DISTANCE, _LEAN), data=rows, description="Error by essay length", height=280)


def show_traits(figures: Figures, protocol: str) -> None:
    with st.card("Agreement on each trait"):
        qwks = {"Overall mark": figures.whole.mean} | figures.traits
        _ranking(
            {
                name.replace("_", " ").capitalize(): Kappa(qwk, math.nan, math.nan)
                for name, qwk in qwks.items()
            },
            "trait",
        )
        st.caption(protocol)


def show_kernels(steps: Mapping[str, Kappa], protocol: str) -> None:
    with st.card("What each part of the model adds"):
        kernels = [KERNELS[part] for part in list(steps)[-1].split("+")]
        labels = [kernels[0].plain, *(f"+ {kernel.plain}" for kernel in kernels[1:])]
        _ranking(dict(zip(labels, steps.values(), strict=True)), "part of the model")
        parts = ", ".join(kernel.title for kernel in kernels)
        st.caption(f"{parts}. Lines are 95% confidence intervals. {protocol}")


def _ranking(kappas: Mapping[str, Kappa], of_what: str) -> None:
    rows = [{"Name": name, "QWK": k.mean, "Low": k.low, "High": k.high} for name, k in kappas.items()]
    draw(
        charts.ranking, data=rows, description=f"Agreement by {of_what}", height=70 + _ROW_HEIGHT * len(rows)
    )
