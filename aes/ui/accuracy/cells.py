"""The confusion matrix, and the essays behind one of its cells."""

from typing import NamedTuple

import streamlit as st

from aes.evaluation.breakdown import entries_in_cell
from aes.evaluation.figures import Figures
from aes.evaluation.held_out import HeldOut
from aes.ui.accuracy import charts
from aes.ui.charts import draw
from aes.ui.essay_text import show_essay
from aes.ui.literal import escape
from aes.ui.mark import likely_range

ESSAYS_TITLE = "The essays behind the chosen square"


class Cell(NamedTuple):
    human: int  # positions among the bands
    predicted: int


def show_confusion(figures: Figures, key: str) -> Cell:
    """A click on the chart and the list below it, which a keyboard can reach, make the same choice."""
    bands = figures.bands
    counts = {
        Cell(human, predicted): count
        for human, row in enumerate(figures.confusion)
        for predicted, count in enumerate(row)
        if count
    }
    cells = {
        f"Human {bands[cell.human]}, predicted {bands[cell.predicted]}": cell
        for cell in sorted(counts, key=lambda cell: -abs(cell.human - cell.predicted))
    }

    # A chart ignores a second click on its selection, so each choice from the list brings a new chart.
    matrix_key = f"{key}_matrix_{st.session_state.get(f'{key}_listed', 0)}"

    def take_listed() -> None:
        st.session_state[f"{key}_listed"] = st.session_state.get(f"{key}_listed", 0) + 1

    def take_click() -> None:
        for point in st.session_state[matrix_key].selection[charts.CELL]:
            st.session_state[f"{key}_cell"] = point["Name"]

    chart = st.container()
    chosen = st.selectbox(
        "Choose a square, or one from this list", list(cells), key=f"{key}_cell", on_change=take_listed
    )
    rows = [
        {"Name": name, "Human": bands[cell.human], "Predicted": bands[cell.predicted], "Essays": counts[cell]}
        | {"Chosen": name == chosen}
        for name, cell in cells.items()
    ]
    with chart:
        description = "Number of essays for each human and predicted mark"
        settings = {"height": 480, "key": matrix_key, "on_select": take_click}
        draw(charts.confusion, tuple(bands), data=rows, description=description, **settings)
    st.caption(
        "Each essay counts once. Matches lie on the rising diagonal; the list starts with the largest misses."
    )
    return cells[chosen]


def show_essays(held_out: HeldOut, cell: Cell, key: str) -> None:
    entries, essays = entries_in_cell(held_out, *cell), held_out.essays
    with st.container(horizontal=True, vertical_alignment="center"):
        heading = st.container()
        number = (
            st.pagination(len(entries), max_visible_pages=5, key=f"{key}_essay_{cell}")
            if entries[1:].size
            else 1
        )
    entry = entries[number - 1]
    row = held_out.rows[entry]
    human, predicted = (
        escape(essays.scale.label(marks[entry])) for marks in (held_out.human, held_out.predicted[:, 0])
    )
    likely = escape(likely_range(essays.scale, held_out.low[entry], held_out.high[entry]))
    heading.markdown(
        f"Essay {number} of {len(entries):,} ({escape(essays.ids[row])}): human mark **{human}**, "
        f"predicted **{predicted}**, likely range {likely}."
    )
    show_essay(essays.texts[row])
