"""How agreement grows with the number of essays marked on a new prompt."""

import pandas as pd
import streamlit as st

from aes.evaluation import published
from aes.evaluation.report import Curves
from aes.evaluation.tables import mean_curve
from aes.ui.accuracy import charts
from aes.ui.accuracy.words import METHOD_NAMES, METHODS_NOTE, kappa
from aes.ui.charts import draw

_MEAN = "Mean"


def show_transfer(section: Curves | None) -> None:
    if section is None:
        st.info("The report holds no cross-domain figures. `aes evaluate --transfer` measures them.")
        return
    st.markdown(
        "On a task that it has not seen, a model needs some of your marks. Here it starts from a similar "
        "ASAP prompt, is given a few marked essays of the new one, and is tested on others."
    )
    methods = {method: section.figures[method] for method in METHOD_NAMES if method in section.figures}
    pairs = list(next(iter(methods.values())))
    pair = st.segmented_control("From prompt, to prompt", [_MEAN, *pairs], default=_MEAN, required=True)
    chosen = pairs if pair == _MEAN else [pair or ""]
    curves = {
        METHOD_NAMES[method]: mean_curve({name: measured[name] for name in chosen})
        for method, measured in methods.items()
        if set(chosen) <= measured.keys()
    }
    rows = [
        {"Method": name, "Marked": int(count), "QWK": point.mean, "Low": point.low, "High": point.high}
        for name, curve in curves.items()
        for count, point in curve.items()
    ]
    counts = tuple(map(int, next(iter(curves.values()))))
    left, right = st.columns([3, 2])
    with left.card("Agreement as you mark more essays"):
        description = "Agreement against the number of marked essays"
        draw(charts.curves, tuple(curves), counts, data=rows, description=description, height=420)
        st.caption(f"Whole marks, measured by us. Upright lines are 95% confidence intervals. {METHODS_NOTE}")
    with right.card("By the number of marked essays"):
        table = {
            name: {count: kappa(point.mean) for count, point in curve.items()}
            for name, curve in curves.items()
        }
        quoted = sum(published.TRANSFER[name] for name in chosen) / len(chosen)
        table["Cozma et al. 2018 (quoted)"] = {str(published.TRANSFER_COUNT): kappa(quoted)}
        st.table(
            pd.DataFrame(table).T.fillna("–").reset_index(names="Method"),
            border="horizontal",
            hide_index=True,
        )
        st.caption(
            f"{section.protocol} Second Reader takes its prior from the first prompt alone, and also reads "
            "the unmarked essays outside the fold. "
            "The paper's figure is quoted from secondary sources. It may have been "
            "measured before rounding, which gives higher figures than whole marks do."
        )
