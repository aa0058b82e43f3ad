"""The in-domain protocol. Each fold goes through the steps of `aes train`, with its test marks left out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from aes.errors import UserError
from aes.evaluation.baseline import BASELINE, WordCountBaseline, predict_targets, word_counts
from aes.evaluation.held_out import HeldOut, Split
from aes.marked import MarkedEssays
from aes.model.calibration import Estimates
from aes.model.design import Design
from aes.model.features import PART_OF, kernels_of
from aes.model.learning import check_marks, learn
from aes.progress import Progress, silent
from aes.threads import side_by_side

FEWEST_ESSAYS = 10
# A fold's memory grows with the square of its essays, so larger folds take turns.
_MOST_ESSAYS_SIDE_BY_SIDE = 4000


class CrossValidation:
    """One prompt's essays. What uses no marks is prepared once, for every fold and protocol."""

    def __init__(self, essays: MarkedEssays, task: str = "") -> None:
        if len(essays) < FEWEST_ESSAYS:
            raise UserError(
                f"Measuring accuracy needs at least {FEWEST_ESSAYS} marked essays, and there "
                f"{'is' if len(essays) == 1 else 'are'} {len(essays)}."
            )
        check_marks(essays)
        self.essays, self.task = essays, task
        self._designs: dict[str, Design] = {}

    def held_out(self, method: str, splits: Sequence[Split], progress: Progress = silent) -> HeldOut:
        for split in splits:
            self._check(split)
        if method == BASELINE:
            return self._word_count(splits)
        return _learn_and_predict(self._design(method), self.essays, splits, progress)

    def part_by_part(self, splits: Sequence[Split], progress: Progress = silent) -> dict[str, HeldOut]:
        """The default model's overall mark as each of its parts joins the ones before it."""
        design, essays = self._design("fused"), replace(self.essays, traits={})
        parts = list(dict.fromkeys(PART_OF[kernel] for kernel in design.blocks))
        steps = {}
        for done in range(1, len(parts) + 1):
            kernels = [kernel for kernel in design.blocks if PART_OF[kernel] in parts[:done]]
            steps["+".join(parts[:done])] = _learn_and_predict(design.only(kernels), essays, splits, silent)
            progress(done, len(parts))
        return steps

    def _check(self, split: Split) -> None:
        try:
            check_marks(self.essays.take(split.rest(len(self.essays))))
        except UserError as error:
            raise UserError(
                f"More marked essays are needed, so that a fold can be set aside. Without it: {error}"
            ) from None

    def _design(self, method: str) -> Design:
        if method in ("hisk", "boswe") and "paper" in self._designs:
            return self._designs["paper"].only(kernels_of(method))
        if method not in self._designs:
            self._designs[method] = Design.prepare(self.essays.texts, method, self.task)
        return self._designs[method]

    def _word_count(self, splits: Sequence[Split]) -> HeldOut:
        counts = word_counts(self.essays.texts)
        targets = list(zip(self.essays.targets().T, self.essays.scales(), strict=True))

        def test(split: Split) -> Estimates:
            rest = split.rest(len(counts))
            lines = [WordCountBaseline.fit(counts[rest], marks[rest], scale) for marks, scale in targets]
            return predict_targets(lines, counts[split.test])

        return HeldOut.gather(self.essays, splits, list(map(test, splits)))


def _learn_and_predict(
    design: Design, essays: MarkedEssays, splits: Sequence[Split], progress: Progress
) -> HeldOut:
    def test(split: Split) -> Estimates:
        rest = split.rest(len(essays))
        return learn(design, rest, essays.take(rest)).predict(design, split.test)

    each: Callable = side_by_side if len(essays) <= _MOST_ESSAYS_SIDE_BY_SIDE else map
    parts = []
    for part in each(test, splits):
        parts.append(part)
        progress(len(parts), len(splits))
    return HeldOut.gather(essays, splits, parts)
