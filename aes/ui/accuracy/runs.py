"""Cross-validation from the page. Its results last as long as the browser tab."""

from dataclasses import dataclass

import streamlit as st

from aes.evaluation.baseline import BASELINE
from aes.evaluation.figures import Figures, measure
from aes.evaluation.folds import random_splits
from aes.evaluation.held_out import HeldOut
from aes.marked import MarkedEssays
from aes.ui.page import progress_bar


@dataclass(frozen=True)
class Run:
    held_out: HeldOut
    figures: Figures
    baseline: Figures


def fingerprint(essays: MarkedEssays) -> str:
    """A key that changes with the essays or their marks, so that old figures are never shown for new ones."""
    traits = [(name, trait.marks.tobytes()) for name, trait in essays.traits.items()]
    return f"{hash((*essays.ids, *essays.texts, essays.marks.tobytes(), essays.scale, *traits)):x}"


def finished_run(key: str) -> Run | None:
    return st.session_state.get(f"{key}_run")


def run_button(label: str, key: str) -> bool:
    return st.button(label, f"{key}_start", type="primary", icon=":material/play_arrow:")


def run(essays: MarkedEssays, method: str, key: str) -> None:
    """One round of five folds, the same as the first round of `aes evaluate`. Then the page runs again."""
    with progress_bar("Learning from four fifths of the essays and marking the rest, five times") as progress:
        progress(0, 1)
        from aes.evaluation.cross_validation import CrossValidation

        validation = CrossValidation(essays)
        splits = random_splits(essays.texts, repeats=1)
        held_out = validation.held_out(method, splits, progress)
        baseline = measure(validation.held_out(BASELINE, splits))
        st.session_state[f"{key}_run"] = Run(held_out, measure(held_out), baseline)
    st.rerun()
