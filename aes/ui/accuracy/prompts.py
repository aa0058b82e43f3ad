"""One prompt in detail: an ASAP prompt from the report, or the teacher's own model or file on request."""

import streamlit as st

from aes.asap import corpus
from aes.asap.prompts import prompt_of
from aes.assignments.assignment import model_name
from aes.evaluation.baseline import BASELINE
from aes.evaluation.report import Report
from aes.marked import MarkedEssays
from aes.model.library import SAMPLE_MODEL, training_essays
from aes.samples import SAMPLE_CLASS_NOTE
from aes.ui.accuracy import runs
from aes.ui.accuracy.cells import ESSAYS_TITLE
from aes.ui.accuracy.detail import show_errors, show_kernels, show_summary, show_traits
from aes.ui.accuracy.words import METHOD_NAMES, METHODS_NOTE
from aes.ui.asap_essays import offer_asap_essays
from aes.ui.picker import pick_prompt

_FRESH = "Measured on this computer, by one round of five random folds."


def pick_method(key: str) -> str:
    methods = [method for method in METHOD_NAMES if method != BASELINE]
    return st.selectbox(
        "Method",
        methods,
        format_func=METHOD_NAMES.__getitem__,
        key=key,
        persist_state="session",
        help=METHODS_NOTE,
    )


def show_prompt(report: Report) -> None:
    left, right = st.columns([2, 1])
    with left:
        info = pick_prompt("accuracy_model")
    if info is None:
        return
    if prompt := prompt_of(info.name):
        with right:
            method = pick_method("accuracy_method")
        _show_asap(report, prompt.number, method)
        return
    if info.name == SAMPLE_MODEL:
        st.caption(SAMPLE_CLASS_NOTE)
    elif info.name.startswith(model_name("")):
        st.caption(
            "This test learns from your marked essays alone. The kept model also drew on the rest of the "
            "class, so its own record, under My assignments, can differ."
        )
    if essays := training_essays(info.name):
        show_own(essays, info.method)


def _show_asap(report: Report, number: int, method: str) -> None:
    key, prompt, section = f"asap_{number}_{method}", str(number), report.main
    reported = section.figures.get(method, {}).get(prompt) if section else None
    if run := runs.finished_run(key):
        _show_run(run, method, key)
    elif section and reported:
        show_summary(reported, method, section.figures.get(BASELINE, {}).get(prompt))
        st.caption(
            f"QWK {reported.whole}, with its 95% confidence interval. Measured by us. {section.protocol}"
        )
        show_errors(reported, key)
    if not run:
        with st.card(ESSAYS_TITLE):
            if not corpus.installed():
                offer_asap_essays("accuracy", border=False)
            else:
                st.markdown(
                    "The app ships with figures only. To read the essays, run the test on this computer."
                )
                if runs.run_button("Run the test", key) and (essays := corpus.load_prompt(number)):
                    runs.run(essays, method, key)
    _show_traits_and_kernels(report, prompt, method)


def _show_traits_and_kernels(report: Report, prompt: str, method: str) -> None:
    left, right = st.columns(2)
    for section in filter(None, [report.repeated, report.given]):
        if (figures := section.figures.get(method, {}).get(prompt)) and figures.traits:
            with left:
                show_traits(figures, section.protocol)
            break
    if report.kernels and (steps := report.kernels.figures.get(method, {}).get(prompt)):
        with right:
            show_kernels(steps, report.kernels.protocol)


def show_own(essays: MarkedEssays, method: str) -> None:
    key = f"own_{runs.fingerprint(essays)}_{method}"
    if run := runs.finished_run(key):
        _show_run(run, method, key)
        if run.figures.traits:
            show_traits(run.figures, _FRESH)
        return
    st.markdown(
        f"Test it on the {len(essays):,} marked essays: each is marked by a model that learned from the "
        "others and never saw its mark."
    )
    if runs.run_button("Run the test", key):
        runs.run(essays, method, key)


def _show_run(run: runs.Run, method: str, key: str) -> None:
    show_summary(run.figures, method, run.baseline)
    st.caption(f"QWK {run.figures.whole}, with its 95% confidence interval. {_FRESH}")
    show_errors(run.figures, key, run.held_out)
