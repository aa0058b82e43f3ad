"""The Accuracy page's charts, without their data. Draw them with `aes.ui.charts.draw`."""

import altair as alt

from aes.ui.accuracy.words import AGREEMENT, METHOD_NAMES, RATERS
from aes.ui.charts import BLUE, GREEN, GREY, ORANGE, PURPLE

_COLOURS = dict(
    zip([*METHOD_NAMES.values(), RATERS], (BLUE, ORANGE, GREEN, PURPLE, GREY, "currentColor"), strict=True)
)
_SHAPES = dict(
    zip(_COLOURS, ("circle", "square", "triangle-up", "triangle-down", "cross", "diamond"), strict=True)
)
OURS, QUOTED = "Measured by us", "Quoted"
CELL = "cell"


def _legend(columns: int) -> alt.Legend:
    return alt.Legend(
        title=None,
        orient="top",
        columns=columns,
        labelLimit=0,
        symbolOpacity=1,
        labelFontSize=12,
        columnPadding=4,
    )


def _by_method(methods: tuple[str, ...]) -> tuple[alt.Color, alt.Shape]:
    """Each method has a shape as well as a colour."""
    colours, shapes = ([choices[method] for method in methods] for choices in (_COLOURS, _SHAPES))
    return (
        alt.Color("Method:N", legend=_legend(2)).scale(domain=methods, range=colours),
        alt.Shape("Method:N", legend=_legend(2)).scale(domain=methods, range=shapes),
    )


def _three_places(*fields: str) -> list[alt.Tooltip]:
    return [alt.Tooltip(f"{field}:Q", format=".3f") for field in fields]


def _agreement_axis(field: str = "QWK") -> alt.Y:
    return alt.Y(f"{field}:Q", title=AGREEMENT).scale(zero=False).axis(tickCount=6, format=".2f")


def _names_down(field: str) -> alt.Y:
    return alt.Y(f"{field}:N", sort=None, title=None).axis(
        labelLimit=170, labelOverlap=False, labelFlush=False
    )


def by_prompt(methods: tuple[str, ...]) -> alt.LayerChart:
    colour, shape = _by_method(methods)
    base = alt.Chart().encode(
        x=alt.X("Prompt:O", title="ASAP prompt")
        .axis(labelAngle=0, grid=True, tickBand="extent")
        .scale(padding=0),
        xOffset=alt.XOffset("Method:N").scale(domain=methods, paddingOuter=0.8),
        color=colour,
    )
    spread = base.mark_rule(strokeWidth=1.5).encode(y=_agreement_axis("Worst fold"), y2="Best fold:Q")
    means = base.mark_point(filled=True, size=70, opacity=1).encode(
        y=_agreement_axis(),
        shape=shape,
        tooltip=["Title:N", "Method:N", *_three_places("QWK", "Worst fold", "Best fold")],
    )
    return spread + means


def ranking(sources: tuple[str, ...] = ()) -> alt.LayerChart:
    """Named figures, each with its interval. With `sources`, a legend tells them apart."""
    base = alt.Chart().encode(y=_names_down("Name"))
    axis = (
        alt.X("QWK:Q", title=AGREEMENT)
        .scale(zero=False, padding=44, nice=False)
        .axis(tickCount=4, format=".2f")
    )
    interval = base.mark_rule(color=BLUE, strokeWidth=1.5).encode(
        x=alt.X("Low:Q", title=AGREEMENT), x2="High:Q"
    )
    points = base.mark_point(filled=True, size=80, opacity=1, color=BLUE).encode(
        x=axis, tooltip=["Name:N", *_three_places("QWK")]
    )
    if sources:
        points = points.encode(
            color=alt.Color("Source:N", legend=_legend(2)).scale(domain=sources, range=[BLUE, GREY]),
            shape=alt.Shape("Source:N", legend=_legend(2)).scale(domain=sources, range=["circle", "diamond"]),
        )
    labels = (
        base.transform_calculate(End="isValid(datum.High) ? datum.High : datum.QWK")
        .mark_text(align="left", dx=8, color=GREY, fontSize=12, aria=False)
        .encode(x=alt.X("End:Q", title=AGREEMENT), text=alt.Text("QWK:Q", format=".3f"))
    )
    return points + interval + labels


def confusion(bands: tuple[str, ...]) -> alt.LayerChart:
    base = alt.Chart().encode(
        x=alt.X("Predicted:O", title="Predicted mark")
        .scale(domain=bands)
        .axis(labelAngle=0, labelOverlap=True),
        y=alt.Y("Human:O", title="Human mark").scale(domain=bands[::-1]),
        tooltip=["Human:O", "Predicted:O", "Essays:Q"],
    )
    # Translucent fills keep one colour of text legible in both themes.
    cells = (
        base.mark_rect(color=BLUE, cornerRadius=3, strokeWidth=2, cursor="pointer")
        .encode(
            fillOpacity=alt.FillOpacity("Essays:Q", legend=None).scale(
                type="sqrt", zero=True, range=[0.05, 0.75]
            ),
            stroke=alt.when("datum.Chosen").then(alt.value(ORANGE)).otherwise(alt.value(None)),
        )
        .add_params(alt.selection_point(CELL, fields=["Name"], toggle=False))
    )
    counts = base.mark_text(fontSize=12, color="currentColor", cursor="pointer", aria=False).encode(
        text="Essays:Q"
    )
    return cells + counts


def by_length(errors: tuple[str, ...]) -> alt.Chart:
    return (
        alt.Chart()
        .mark_bar(cornerRadiusEnd=2)
        .encode(
            x=alt.X("Words:O", sort=None, title="Words in the essay").axis(labelAngle=0, labelOverlap=True),
            xOffset=alt.XOffset("Error:N").scale(domain=errors),
            y=alt.Y("Marks:Q").axis(tickCount=5),
            color=alt.Color("Error:N", legend=_legend(1)).scale(domain=errors, range=[GREY, BLUE]),
            tooltip=["Words:O", "Essays:Q", "Error:N", alt.Tooltip("Marks:Q", format=".2f")],
        )
    )


def curves(methods: tuple[str, ...], counts: tuple[int, ...]) -> alt.LayerChart:
    colour, shape = _by_method(methods)
    base = alt.Chart().encode(
        x=alt.X("Marked:Q", title="Marked essays on the new prompt")
        .axis(values=counts)
        .scale(padding=10, nice=False),
        color=colour,
    )
    lines = base.mark_line(strokeWidth=2).encode(y=_agreement_axis())
    intervals = base.mark_rule(opacity=0.6).encode(y=_agreement_axis("Low"), y2="High:Q")
    points = base.mark_point(filled=True, size=70, opacity=1).encode(
        y=_agreement_axis(),
        shape=shape,
        tooltip=["Method:N", "Marked:Q", *_three_places("QWK", "Low", "High")],
    )
    return points + lines + intervals
