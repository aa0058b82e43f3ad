"""All eight ASAP prompts at a glance, beside the raters, the baseline and the literature."""

import streamlit as st

from aes.asap.corpus import SCALES
from aes.evaluation.report import Report, Section
from aes.evaluation.tables import LEGEND, measures_table
from aes.ui.accuracy.comparison import (
    mean_kappas,
    raters_kappa,
    show_beside_published,
    show_by_prompt,
    show_protocols,
)
from aes.ui.accuracy.words import AGREEMENT_NOTE, METHOD_NAMES, RATERS, kappa, prompt_name

_WHOLE, _UNROUNDED = "Whole marks", "Before rounding"
_STANDARD_FOLDS = " These are the test folds that neural papers use (Taghipour and Ng 2016)."


def show_overview(report: Report) -> None:
    named = {"Random folds": report.repeated, "Standard folds": report.given}
    sections = {name: section for name, section in named.items() if section and "fused" in section.figures}
    if not sections:
        st.info("The report holds no cross-validation of Second Reader's own method.")
        return
    headline = st.container()
    with st.container(horizontal=True):
        folds = st.segmented_control("Tested on", list(sections), default=next(iter(sections)), required=True)
        rounding = st.segmented_control(
            "Measured on",
            [_WHOLE, _UNROUNDED],
            default=_WHOLE,
            required=True,
            help="Whole marks are what you see when grading. Agreement before rounding is higher.",
        )
    section, whole = sections[folds or ""], rounding == _WHOLE
    with headline:
        _headline(section, whole)
    st.caption(section.protocol + (_STANDARD_FOLDS if section is report.given else ""))
    left, right = st.columns([3, 2])
    with left.card("Agreement on each prompt"):
        show_by_prompt(section, whole)
    with right.card("The mean, beside published work"):
        show_beside_published(section, whole)
    with st.card("What that means for a class"):
        for prompt, figures in section.figures["fused"].items():
            marks = SCALES[int(prompt)].description
            st.markdown(f"**{prompt_name(prompt)}** (marks {marks}). It {figures.sentence}.")
    with st.expander("How the published figures differ from ours"):
        show_protocols(section)
    with st.expander("Every measure"):
        _every_measure(section)


def _headline(section: Section, whole: bool) -> None:
    means = {name: mean.mean for name, mean in mean_kappas(section, whole).items()} | {
        RATERS: raters_kappa(section)
    }
    notes = {
        METHOD_NAMES["fused"]: "Its marks against the final human score.",
        RATERS: "One rater's whole marks against the other's. The final score draws on both raters, so it "
        "is steadier than either, and easier to agree with.",
        METHOD_NAMES["paper"]: "Cozma, Butnaru and Ionescu 2018, as rebuilt and measured here.",
        METHOD_NAMES["words"]: "What counting the words achieves, with no reading at all.",
    }
    closely = (
        "at least as closely as" if means[METHOD_NAMES["fused"]] >= means[RATERS] else "less closely than"
    )
    st.markdown(
        f"**On average over the built-in prompts, Second Reader agrees with the final human score {closely} "
        "two human raters agree with each other.** It can still be wrong about any one essay, and has to be "
        "tested afresh on a task of your own."
    )
    with st.grid(4, min_column_width=150):
        for name, note in notes.items():
            if name in means:
                st.metric(name, kappa(means[name]), help=note, border=True)
    prompts = section.figures["fused"].values()
    essays = sum(figures.essays for figures in prompts)
    st.caption(
        f"Mean agreement with human marks over {len(prompts)} prompts and {essays:,} essays. {AGREEMENT_NOTE}"
    )


def _every_measure(section: Section) -> None:
    methods = [method for method in METHOD_NAMES if method in section.figures]
    method = st.selectbox("Method", methods, format_func=METHOD_NAMES.__getitem__, width=260)
    st.dataframe(measures_table(section.figures[method]), hide_index=True)
    st.caption(LEGEND)
