"""Whether the range can be relied on, and whether tricks earn marks."""

import pandas as pd
import streamlit as st

from aes.asap.corpus import SCALES
from aes.evaluation.report import Section
from aes.evaluation.tricks import Trick, read_tricks
from aes.ui.accuracy.words import prompt_name
from aes.ui.literal import escape


def show_ranges(section: Section | None) -> None:
    if section is None or "fused" not in section.figures:
        return
    with st.card("How far to trust the range"):
        st.markdown(
            "Every mark comes with a range that should hold the human score for at least 8 essays in 10."
        )
        rows = [
            {
                "Prompt": prompt_name(prompt),
                "Holds it": f"{figures.coverage:.1%}",
                "Mean width": f"{figures.width:.1f} marks",
                "Scale": SCALES[int(prompt)].description,
            }
            for prompt, figures in section.figures["fused"].items()
        ]
        st.table(rows, border="horizontal", hide_index=True)
        st.caption(f"Measured by us. Width is the high end less the low end. {section.protocol}")


def show_tricks() -> None:
    tricks = read_tricks()
    judged = [trick for trick in tricks.rows if trick.limit is not None]
    with st.card("What tricks earn"):
        st.markdown(
            f"A trick should earn nothing, and honest work should be marked. Of {len(judged)} aims, "
            f"**{sum(trick.meets_limit for trick in judged)} are met** on every prompt."
        )
        st.caption(
            f"Measured by us. {escape(tricks.protocol)} SD is a standard deviation of the human scores."
        )
        _tables(judged)
        with st.expander("Figures that have no aim"):
            _tables([trick for trick in tricks.rows if trick.limit is None])


def _tables(tricks: list[Trick]) -> None:
    """One for each measure."""
    for heading in dict.fromkeys(trick.heading for trick in tricks):
        table = pd.DataFrame(_row(trick) for trick in tricks if trick.heading == heading)
        st.table(table.loc[:, (table != "").any()], border="horizontal", hide_index=True)


def _row(trick: Trick) -> dict[str, str]:
    verdict = ":green[Met]" if trick.meets_limit else ":orange[**Missed**]"
    return {
        escape(trick.heading): escape(trick.input),
        "Mean": trick.written(trick.mean),
        "Worst prompt": trick.written(trick.worst),
        "Aim": "" if trick.limit is None else f"{verdict} {trick.aim}",
        "Worst unguarded": trick.written(trick.worst_unguarded),
    }
