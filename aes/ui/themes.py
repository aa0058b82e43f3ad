"""The essay's BOSWE histogram, against low and high scorers and a neighbour."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import streamlit as st

from aes.model.model import Model
from aes.model.themes import Theme, themes
from aes.ui import charts
from aes.ui.essay_text import show_essay
from aes.ui.literal import Highlight

if TYPE_CHECKING:
    import altair as alt


_SHOWN = 12
_THIS, _LOW, _HIGH, _NEIGHBOUR = "This essay", "Low scorers", "High scorers", "Compared essay"


def _excess(share: float, usual: float) -> float:
    """On a square-root scale, or the commonest little words would always lead."""
    return share**0.5 - usual**0.5


_ORDERS: dict[str, Callable[[Theme], float]] = {
    "Most used": lambda theme: theme.share,
    "Stands out here": lambda theme: _excess(theme.share, (theme.low_share + theme.high_share) / 2),
    "Where scorers differ": lambda theme: abs(_excess(theme.high_share, theme.low_share)),
}


def show_themes(model: Model, text: str, neighbour_text: str | None, key: str) -> None:
    own = {theme.number: theme for theme in themes(model, text)}
    other = {theme.number: theme.share for theme in themes(model, neighbour_text)} if neighbour_text else None
    histogram, words = st.columns([3, 2], gap="medium")
    with histogram:
        # A list, because a kind of widget that the empty page lacks would delay the first mark as it loads.
        order = st.selectbox("Themes to show", list(_ORDERS), key=f"{key}_theme_order")
        shown = sorted(own.values(), key=_ORDERS[order], reverse=True)[:_SHOWN]
        # A choice belongs to one essay, model and order.
        choice = f"{key}_theme_{hash((text, model.info.name, order))}"
        chosen = st.session_state.get(choice, shown[0].number)

        def choose_clicked() -> None:
            for point in st.session_state[f"{key}_histogram"].selection.clicked:
                st.session_state[choice] = point["number"]

        charts.draw(
            histogram_chart,
            other is not None,
            data=[row for theme in shown for row in _rows(theme, other, chosen)],
            description="Share of words in each theme, for this essay and the essays it is set against",
            height=490,
            key=f"{key}_histogram",
            on_select=choose_clicked,
        )
        st.caption(
            f"A theme is a cluster of related words: one of the {len(own)} “super words” of BOSWE, "
            "the bag of super word embeddings."
        )
    with words:
        listed = [*shown, *(theme for theme in own.values() if theme.spans)]
        names = {theme.number: theme.name for theme in listed}
        number = st.selectbox(
            "Click a theme, or choose one here", names, format_func=names.__getitem__, key=choice
        )
        _show_words(text, own[number])


def _show_words(text: str, theme: Theme) -> None:
    used = ", ".join(dict.fromkeys(text[start:end].lower() for start, end in theme.spans))
    st.text(f"In this essay: {used}" if used else "This essay has no word of this theme.")
    show_essay(text, [Highlight(span, "chosen") for span in theme.spans], "The theme's words", height=420)


def _rows(theme: Theme, other: dict[int, float] | None, chosen: int) -> list[dict[str, object]]:
    shares = {_THIS: theme.share, _LOW: theme.low_share, _HIGH: theme.high_share}
    if other is not None:
        shares[_NEIGHBOUR] = other[theme.number]
    about = {"number": theme.number, "Theme": theme.name, "chosen": theme.number == chosen}
    return [about | {"Group": group, "Share": float(share)} for group, share in shares.items()]


def histogram_chart(with_neighbour: bool) -> "alt.LayerChart":
    import altair as alt

    groups = [_THIS, _LOW, _HIGH, _NEIGHBOUR][: 3 + with_neighbour]
    colours = alt.Scale(domain=groups, range=[charts.BLUE, charts.ORANGE, charts.GREEN, charts.PURPLE])
    shapes = alt.Scale(domain=groups, range=["square", "triangle-down", "triangle-up", "circle"])
    legend = alt.Legend(title=None, orient="bottom", columns=2, symbolOpacity=1)
    base = alt.Chart().encode(
        y=alt.Y("Theme:N", sort=None, title=None, axis=alt.Axis(labelLimit=170, labelFlush=False))
    )
    shares = base.encode(
        x=alt.X("Share:Q", title="Share of words", axis=alt.Axis(format=".1~%", tickCount=5)),
        color=alt.Color("Group:N", scale=colours, legend=legend),
        tooltip=["Theme:N", "Group:N", alt.Tooltip("Share:Q", format=".1%")],
    )
    is_this = alt.datum.Group == _THIS
    # A band across the whole row, so that a theme with no bar can be clicked too.
    rows = (
        base.mark_rect(color=charts.GREY, cursor="pointer")
        .encode(opacity=alt.condition(alt.datum.chosen, alt.value(0.18), alt.value(0.001)))
        .transform_filter(is_this)
        .add_params(alt.selection_point("clicked", fields=["number"], toggle=False))
    )
    bars = shares.mark_bar(height=14, opacity=0.45, cursor="pointer").transform_filter(is_this)
    points = (
        shares.mark_point(filled=True, size=90, opacity=1, cursor="pointer")
        .encode(shape=alt.Shape("Group:N", scale=shapes, legend=legend))
        .transform_filter(~is_this)
    )
    return rows + bars + points
