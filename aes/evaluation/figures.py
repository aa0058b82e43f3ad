"""Every measure of one method on one prompt. These are aggregates: they tell of no single essay."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from aes.evaluation import breakdown, measures
from aes.evaluation.held_out import HeldOut
from aes.evaluation.sentence import agreement_sentence


@dataclass(frozen=True)
class Kappa:
    """A mean QWK over folds, with its 95% confidence interval and its spread."""

    mean: float
    low: float
    high: float
    worst_fold: float = np.nan
    best_fold: float = np.nan

    @classmethod
    def of(cls, held_out: HeldOut, predicted: measures.Floats) -> "Kappa":
        human, groups = held_out.human, held_out.groups
        folds = measures.qwk_by_group(human, predicted, groups)
        low, high = measures.qwk_interval(human, predicted, held_out.rows, groups)
        return cls(measures.defined_mean(folds), low, high, np.fmin.reduce(folds), np.fmax.reduce(folds))

    @classmethod
    def over_prompts(cls, kappas: Iterable["Kappa"]) -> "Kappa":
        """Prompts share no essays, so the margins of their intervals add in squares."""
        means, lows, highs = np.array([(kappa.mean, kappa.low, kappa.high) for kappa in kappas]).T
        below, above = (float(np.linalg.norm(ends - means)) / len(means) for ends in (lows, highs))
        mean = float(means.mean())
        return cls(mean, mean - below, mean + above)

    def __str__(self) -> str:
        return "undefined" if np.isnan(self.mean) else f"{self.mean:.3f} ({self.low:.3f} to {self.high:.3f})"


@dataclass(frozen=True)
class Figures:
    essays: int
    whole: Kappa
    unrounded: Kappa
    exact: float
    adjacent: float
    mean_difference: float  # standardised
    coverage: float
    width: float  # of the range, in marks
    raters_qwk: float  # NaN, as is `prmse`, without two raters
    prmse: float
    traits: dict[str, float]  # QWK of whole marks
    sentence: str
    bands: list[str]
    confusion: list[list[int]]
    by_length: list[breakdown.LengthGroup]

    def mean_with_traits(self, without: Collection[str] = ()) -> float:
        """The mean QWK of the overall mark and each trait."""
        traits = (value for name, value in self.traits.items() if name not in without)
        return measures.defined_mean([self.whole.mean, *traits])


def measure(held_out: HeldOut) -> Figures:
    essays, human = held_out.essays, held_out.human
    predicted, unrounded = held_out.predicted[:, 0], held_out.unrounded[:, 0]
    raters = None if essays.raters is None else essays.raters[held_out.rows]
    return Figures(
        essays=len(np.unique(held_out.rows)),
        whole=Kappa.of(held_out, predicted),
        unrounded=Kappa.of(held_out, unrounded),
        exact=measures.exact_agreement(human, predicted),
        adjacent=measures.adjacent_agreement(human, predicted, essays.scale.step),
        mean_difference=measures.standardised_mean_difference(human, predicted),
        coverage=measures.range_coverage(human, held_out.low, held_out.high),
        width=measures.range_width(held_out.low, held_out.high),
        raters_qwk=np.nan if raters is None else measures.qwk(raters[:, 0], raters[:, 1]),
        prmse=np.nan if raters is None else measures.prmse(human, unrounded, raters),
        traits=_trait_qwks(held_out),
        sentence=agreement_sentence(human, predicted, essays.scale),
        bands=breakdown.band_labels(essays.scale),
        confusion=breakdown.confusion(held_out),
        by_length=breakdown.by_length(held_out),
    )


def _trait_qwks(held_out: HeldOut) -> dict[str, float]:
    """Empty for a protocol that predicts the overall mark alone."""
    qwks, groups = {}, held_out.groups
    for (name, trait), predicted in zip(
        held_out.essays.traits.items(), held_out.predicted.T[1:], strict=False
    ):
        human = trait.marks[held_out.rows]
        marked = ~np.isnan(human)
        qwks[name] = measures.defined_mean(
            measures.qwk_by_group(human[marked], predicted[marked], groups[marked])
        )
    return qwks
