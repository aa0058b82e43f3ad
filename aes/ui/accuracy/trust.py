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
    with st.card("How often the likely range holds the human score"):
        st.markdown(
            "Every mark comes with a range that should hold the human score for at least 8 essays in 10."
        )
        rows = {
            prompt_name(prompt): {
                "Holds it": f"{figures.coverage:.1%}",
                "Mean width": f"{figures.width:.1f} marks",
                "Scale": SCALES[int(prompt)].description,
            }
            for prompt, figures in section.figures["fused"].items()
        }
        st.table(pd.DataFrame(rows).T, border="horizontal")
        st.caption(f"Measured by us. Width is the high end less the low end. {section.protocol}")


def show_tricks() -> None:
    with st.card("What tricks earn"):
        tricks = read_tricks()
        st.table(pd.DataFrame(map(_row, tricks.rows)), border="horizontal", hide_index=True)
        st.caption(
            f"Measured by us. SD is a standard deviation of the human scores. {escape(tricks.protocol)}"
        )


def _row(trick: Trick) -> dict[str, str]:
    verdict = ":green[:material/check:] Met" if trick.meets_limit else ":orange[:material/close:] Missed"
    return {
        "Input": escape(trick.input),
        "Measure": escape(trick.measure),
        "Mean": trick.written(trick.mean),
        "Worst prompt": trick.written(trick.worst),
        "Worst, unguarded": trick.written(trick.worst_unguarded),
        "Aim": "" if trick.limit is None else f"{verdict}: {trick.aim}",
    }
