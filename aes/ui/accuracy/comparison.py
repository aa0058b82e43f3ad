"""Methods side by side: on each prompt, and beside the literature."""

import math

import pandas as pd
import streamlit as st

from aes.asap.corpus import SECOND_SCORE
from aes.asap.prompts import PROMPTS
from aes.evaluation import published
from aes.evaluation.figures import Figures, Kappa
from aes.evaluation.measures import defined_mean
from aes.evaluation.report import Section
from aes.ui.accuracy import charts
from aes.ui.accuracy.words import METHOD_NAMES, METHODS_NOTE, RATERS, kappa, prompt_name
from aes.ui.charts import draw


def _kappa(figures: Figures, whole: bool) -> Kappa:
    return figures.whole if whole else figures.unrounded


def mean_kappas(section: Section, whole: bool) -> dict[str, Kappa]:
    """Only methods that were measured on the same prompts as Second Reader's own can be set beside it."""
    return {
        name: Kappa.over_prompts(_kappa(figures, whole) for figures in section.figures[method].values())
        for method, name in METHOD_NAMES.items()
        if section.figures.get(method, {}).keys() == section.figures["fused"].keys()
    }


def raters_kappa(section: Section) -> float:
    return defined_mean([figures.raters_qwk for figures in section.figures["fused"].values()])


def show_by_prompt(section: Section, whole: bool) -> None:
    rows = [
        {"Prompt": prompt, "Title": prompt_name(prompt), "Method": name, "QWK": _kappa(figures, whole).mean}
        | {"Worst fold": _kappa(figures, whole).worst_fold, "Best fold": _kappa(figures, whole).best_fold}
        for method, name in METHOD_NAMES.items()
        for prompt, figures in section.figures.get(method, {}).items()
    ] + [
        {"Prompt": prompt, "Title": prompt_name(prompt), "Method": RATERS, "QWK": figures.raters_qwk}
        for prompt, figures in section.figures["fused"].items()
    ]
    methods = tuple(dict.fromkeys(str(row["Method"]) for row in rows))
    draw(charts.by_prompt, methods, data=rows, description="Agreement by prompt and method", height=480)
    st.caption(f"All measured by us. Each line runs from the worst test fold to the best. {METHODS_NOTE}")


def show_beside_published(section: Section, whole: bool) -> None:
    rows = [
        (name, charts.OURS, mean.mean, mean.low, mean.high)
        for name, mean in mean_kappas(section, whole).items()
    ]
    rows.append((RATERS, charts.OURS, raters_kappa(section), math.nan, math.nan))
    if len(section.figures["fused"]) == len(PROMPTS):
        rows += [(quoted.name, charts.QUOTED, quoted.qwk, math.nan, math.nan) for quoted in published.OVERALL]
    table = pd.DataFrame(rows, columns=["Name", "Source", "QWK", "Low", "High"]).sort_values(
        "QWK", ascending=False
    )
    description = "Mean agreement, ours and published"
    draw(charts.ranking, (charts.OURS, charts.QUOTED), data=table, description=description, height=480)
    st.caption("Lines are 95% confidence intervals. Quoted figures come from other protocols: see below.")


def show_protocols(section: Section) -> None:
    st.markdown(
        "We quote these from secondary sources and have not run them. Our models learn from 80% of a "
        "prompt's essays, and the neural ones from 60%, which favours ours. We infer that the 2018 paper "
        "measured agreement *before rounding*, so compare its figure with ours measured that way."
    )
    rows = [{"Method": q.name, "Mean QWK": kappa(q.qwk), "Protocol": q.protocol} for q in published.OVERALL]
    st.table(rows, border="horizontal", hide_index=True)
    prompts = section.figures["fused"].values()
    if len(prompts) == len(PROMPTS) and all(figures.traits for figures in prompts):
        usual, every = (
            defined_mean([figures.mean_with_traits(without) for figures in prompts])
            for without in ([SECOND_SCORE], [])
        )
        st.markdown(
            f"**With traits.** Over the overall score and the traits that papers use, Second Reader's "
            f"whole marks average {usual:.3f}; with prompt 2's second score as well, {every:.3f}. "
            f"{published.WITH_TRAITS.name}, a neural model, is quoted at {published.WITH_TRAITS.qwk:.3f}."
        )
