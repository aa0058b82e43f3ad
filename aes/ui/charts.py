"""Colours that suit colour-blind readers in both themes, and a quick way to draw Altair charts."""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import streamlit as st

from aes.scale import Scale

if TYPE_CHECKING:
    import altair as alt

BLUE, ORANGE, GREEN, PURPLE, GREY = "#2f7fc1", "#d9791c", "#1a9c78", "#bb6bb0", "#8b929c"


@lru_cache(maxsize=256)
def specification(build: Callable[..., Any], *options: Hashable) -> str:
    """Altair takes longer to build and validate a chart than we take to grade, so each is built once."""
    chart = json.loads(build(*options).to_json(), object_hook=_without_placeholder)
    # The default size in `config` would override the page's.
    return json.dumps({key: value for key, value in chart.items() if key not in ("datasets", "config")})


def _without_placeholder(node: dict[str, Any]) -> dict[str, Any]:
    """Altair gives every layer without data a placeholder, which would hide the data that we pass."""
    return {key: value for key, value in node.items() if (key, value) != ("data", {"name": "empty"})}


def draw(build: Callable[..., Any], *options: Hashable, data: Any, description: str, **settings: Any) -> Any:
    """Draw the data with `build(*options)`, an Altair chart that has no data of its own."""
    chart = json.loads(specification(build, *options))
    return st.vega_lite_chart(data, chart, width="stretch", alt=description, **settings)


def mark_axis() -> "alt.X":
    import altair as alt

    return alt.X(
        "Mark:O", sort=None, title=None, axis=alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=6)
    )


def distribution_chart() -> "alt.Chart":
    import altair as alt

    colours = alt.Scale(range=[BLUE, GREY, ORANGE])
    return (
        alt.Chart()
        .mark_bar(cornerRadiusEnd=2)
        .encode(
            x=mark_axis().title("Mark"),
            xOffset=alt.XOffset("Group:N", sort=None),
            y=alt.Y("Share:Q", title="Share of essays", axis=alt.Axis(format="%", tickCount=4)),
            color=alt.Color(
                "Group:N", sort=None, scale=colours, legend=alt.Legend(title=None, orient="top", labelLimit=0)
            ),
            tooltip=["Group:N", "Mark:O", "Essays:Q", alt.Tooltip("Share:Q", format=".0%")],
        )
    )


def distribution(scale: Scale, counts: Mapping[str, Sequence[int]], height: int = 260) -> None:
    """Up to three groups of essays side by side. Each has one count for each of `scale.marks`."""
    rows = [
        {"Group": group, "Mark": scale.label(mark), "Essays": int(count), "Share": count / total}
        for group, numbers in counts.items()
        for total in [max(sum(numbers), 1)]
        for mark, count in zip(scale.marks, numbers, strict=True)
    ]
    description = f"Share of essays at each mark: {', '.join(counts)}"
    draw(distribution_chart, data=rows, description=description, height=height)
