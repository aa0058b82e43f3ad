"""A mark with its range, its standing among the training essays, and its traits."""

import html
from typing import TYPE_CHECKING

import streamlit as st

from aes.model.info import ModelInfo
from aes.model.result import Mark
from aes.scale import Scale
from aes.ui import charts

if TYPE_CHECKING:
    import altair as alt


_PREDICTED, _IN_RANGE, _OTHER = "This essay", "Likely range", "Other marks"
_RANGE_HELP = (
    "The bars count those essays at each mark. The blue ones are the likely range: where a human marker's "
    "score would probably fall. The Accuracy page shows how often it does."
)


def show_mark(info: ModelInfo, mark: Mark) -> None:
    show_figures(info.scale, mark)
    st.markdown(standing(info, mark.predicted), help=_RANGE_HELP)
    show_training_marks(info, mark)
    if mark.traits:
        rows = (_trait_row(name, value, info.trait_scales[name]) for name, value in mark.traits.items())
        st.html(f'<div class="traits">{"".join(rows)}</div>')


def show_figures(scale: Scale, mark: Mark) -> None:
    """The mark and its range alone."""
    st.html(
        '<div class="verdict"><div><div class="name">Suggested mark</div><div class="figure">'
        f'<span class="predicted">{html.escape(scale.label(mark.predicted))}</span>{_out_of(scale)}'
        '</div></div><div><div class="name">Likely range</div>'
        f'<div class="figure">{html.escape(likely_range(scale, mark.low, mark.high))}</div></div></div>'
    )


def likely_range(scale: Scale, low: float | None, high: float | None) -> str:
    """`8 to 9`, `8` if the ends meet, or nothing if there is no mark."""
    return " to ".join(dict.fromkeys(map(scale.label, (low, high))))


def sortable(scale: Scale, marks: list[float | None]) -> list[str] | list[float | None]:
    """Marks for a table. Numbers stay numbers, so that 10 sorts after 9."""
    return [scale.label(mark) for mark in marks] if scale.letters else marks


def standing(info: ModelInfo, predicted: float) -> str:
    counts = list(zip(info.scale.marks, info.mark_counts, strict=True))
    total = sum(info.mark_counts)
    lower = sum(count for mark, count in counts if mark < predicted)
    higher = sum(count for mark, count in counts if mark > predicted)
    return (
        f"Of the {total:,} essays it learned from, **{_share(lower, total)}** scored lower, "
        f"{_share(total - lower - higher, total)} the same and {_share(higher, total)} higher."
    )


def _share(count: int, total: int) -> str:
    if 0 < count < total / 100:
        return "under 1%"
    return "over 99%" if 0.99 * total < count < total else f"{count / total:.0%}"


def show_training_marks(info: ModelInfo, mark: Mark | None = None) -> None:
    """How the training essays were marked, and where this mark and its range fall."""

    def place(value: float) -> str:
        if mark is None or not mark.low <= value <= mark.high:
            return _OTHER
        return _PREDICTED if value == mark.predicted else _IN_RANGE

    rows = [
        {"Mark": info.scale.label(value), "Essays": count, "Place": place(value)}
        for value, count in zip(info.scale.marks, info.mark_counts, strict=True)
    ]
    description = "Number of training essays at each mark"
    charts.draw(training_marks_chart, data=rows, description=description, height=130)


def training_marks_chart() -> "alt.LayerChart":
    import altair as alt

    places = [_PREDICTED, _IN_RANGE, _OTHER]
    colours = alt.Scale(domain=places, range=[charts.BLUE, f"{charts.BLUE}77", f"{charts.GREY}55"])
    base = alt.Chart().encode(x=charts.mark_axis(), y=alt.Y("Essays:Q", axis=None))
    bars = base.mark_bar(cornerRadiusEnd=2).encode(
        color=alt.Color("Place:N", scale=colours, legend=None), tooltip=["Mark:O", "Essays:Q"]
    )
    pointer = base.mark_point(shape="triangle-down", filled=True, size=90, yOffset=-9, color=charts.BLUE)
    return bars + pointer.transform_filter(alt.datum.Place == _PREDICTED)


def _trait_row(name: str, value: float, scale: Scale) -> str:
    title = name.replace("_", " ")
    empty = min(scale.low, 0)
    filled = (value - empty) / (scale.high - empty)
    return (
        f"<div>{html.escape(title[:1].upper() + title[1:])}</div>"
        f'<div class="track"><div style="width: {filled:.0%}"></div></div>'
        f'<div class="value"><b>{html.escape(scale.label(value))}</b>{_out_of(scale)}</div>'
    )


def _out_of(scale: Scale) -> str:
    return "" if scale.letters else f"<small> out of {scale.label(scale.high)}</small>"
