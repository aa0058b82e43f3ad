"""Figures as rows of text, for the command and the page alike."""

import math
from collections.abc import Mapping, Sequence

from aes.asap.corpus import SECOND_SCORE
from aes.evaluation.baseline import BASELINE
from aes.evaluation.figures import Figures, Kappa
from aes.evaluation.measures import defined_mean
from aes.evaluation.report import Report

Rows = list[dict[str, str]]

_KAPPA_LEGEND = "QWK is of whole marks, unless headed otherwise. Brackets hold 95% confidence intervals."
LEGEND = f"""{_KAPPA_LEGEND}
Adjacent: within one step of the scale. SMD: generosity, in standard deviations of the human marks.
Raters: the QWK between two human raters. PRMSE: the share of true-score variance explained.
In range: how often the range holds the human mark. Width: its high end less its low end."""
_COLUMNS = {
    "Exact": ("exact", ".1%"),
    "Adjacent": ("adjacent", ".1%"),
    "SMD": ("mean_difference", "+.2f"),
    "Raters": ("raters_qwk", ".3f"),
    "PRMSE": ("prmse", ".3f"),
    "In range": ("coverage", ".1%"),
    "Width": ("width", ".1f"),
}


def _mean(values: Sequence[float], form: str = ".3f") -> str:
    mean = defined_mean(values)
    return "" if math.isnan(mean) else format(mean, form)


def _with_mean(names: list[str]) -> dict[str, list[str]]:
    """Each row's label and the prompts that it stands for: one, or all for their mean."""
    return {name: [name] for name in names} | ({"Mean": names} if len(names) > 1 else {})


def measures_table(prompts: Mapping[str, Figures]) -> Rows:
    rows = []
    for label, names in _with_mean(list(prompts)).items():
        chosen = [prompts[name] for name in names]
        row = {
            "Prompt": label,
            "Essays": f"{sum(figures.essays for figures in chosen):,}",
            "QWK": str(Kappa.over_prompts(figures.whole for figures in chosen)),
            "Before rounding": str(Kappa.over_prompts(figures.unrounded for figures in chosen)),
        }
        for heading, (name, form) in _COLUMNS.items():
            row[heading] = _mean([getattr(figures, name) for figures in chosen], form)
        if len(names) > 1:
            row["Width"] = ""  # prompts differ in scale
        rows.append(row)
    return rows


def traits_table(prompts: Mapping[str, Figures]) -> Rows:
    """The mean QWK of overall mark and traits. Papers leave out prompt 2's second score: both are given."""
    means: dict[str, list[str]] = {"With traits": []}
    if any(SECOND_SCORE in figures.traits for figures in prompts.values()):
        means[f"Without {SECOND_SCORE}"] = [SECOND_SCORE]
    rows = []
    for label, names in _with_mean(list(prompts)).items():
        row = {"Prompt": label}
        for heading, without in means.items():
            row[heading] = _mean([prompts[name].mean_with_traits(without) for name in names])
        traits = prompts[names[0]].traits if len(names) == 1 else {}
        rows.append(row | {"Traits": ", ".join(f"{name} {_mean([qwk])}" for name, qwk in traits.items())})
    return rows


def mean_curve(prompts: Mapping[str, Mapping[str, Kappa]]) -> dict[str, Kappa]:
    steps = next(iter(prompts.values()))
    return {step: Kappa.over_prompts(curve[step] for curve in prompts.values()) for step in steps}


def curves_table(prompts: Mapping[str, Mapping[str, Kappa]]) -> Rows:
    return [
        {"Prompt": label}
        | {step: str(kappa) for step, kappa in mean_curve({n: prompts[n] for n in names}).items()}
        for label, names in _with_mean(list(prompts)).items()
    ]


def _aligned(rows: Rows) -> str:
    """Aligned columns, without those that are empty throughout."""
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    lines = [headings, *([row[heading] for heading in headings] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def report_text(report: Report) -> str:
    blocks = []
    for section in filter(None, [report.given, report.repeated]):
        blocks.append(section.protocol)
        for method, prompts in section.figures.items():
            blocks.append(f"{_title(method)}\n{_aligned(measures_table(prompts))}")
            if any(figures.traits for figures in prompts.values()):
                blocks.append(_aligned(traits_table(prompts)))
            if len(prompts) == 1:
                blocks += [f"It {figures.sentence}." for figures in prompts.values()]
    for curves in filter(None, [report.kernels, report.transfer]):
        blocks.append(curves.protocol)
        blocks += [
            f"{_title(method)}\n{_aligned(curves_table(rows))}" for method, rows in curves.figures.items()
        ]
    return "\n\n".join([*blocks, LEGEND if report.main else _KAPPA_LEGEND])


def _title(method: str) -> str:
    return "== word count alone ==" if method == BASELINE else f"== {method} =="
