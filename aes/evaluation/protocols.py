"""Running the protocols over prompts and methods, into a report."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from aes.errors import UserError
from aes.evaluation.baseline import BASELINE
from aes.evaluation.cross_validation import CrossValidation
from aes.evaluation.figures import Kappa, measure
from aes.evaluation.folds import FOLDS, given_splits, random_splits
from aes.evaluation.held_out import HeldOut, Split
from aes.evaluation.inputs import PromptEssays
from aes.evaluation.report import Curves, Report, Section
from aes.model.features import METHODS
from aes.progress import Progress, silent

ALL_METHODS = (*METHODS, BASELINE)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


@dataclass
class Evaluation:
    """Collects figures in `report`, and the held-out predictions of the first method in `predictions`."""

    methods: Sequence[str]
    seed: int = 0
    folds: Mapping[str, int] | None = None  # each essay id's fold
    progress_bar: Callable[[str], AbstractContextManager[Progress]] = lambda label: nullcontext(silent)
    report: Report = field(default_factory=Report)
    # Each with its prompt and, across domains, the number of marked target essays.
    predictions: list[tuple[str, int | None, HeldOut]] = field(default_factory=list)

    def in_domain(self, prompts: Sequence[PromptEssays], repeats: int, kernels: bool = False) -> None:
        """Cross-validate on the given folds, if any, and on so many repeats of random ones, if any."""
        # Bad folds or too few essays in the last prompt are refused before work on the first.
        plans = []
        for each in prompts:
            try:
                plans.append(
                    (CrossValidation(each.essays, each.task), self._splits(each, repeats), each.name)
                )
            except UserError as error:
                raise UserError(f"Prompt “{each.name}”: {error}" if prompts[1:] else str(error)) from None
        while plans:
            validation, protocols, prompt = plans.pop(0)  # which frees the last prompt's kernels
            for name, (protocol, splits) in protocols.items():
                section = getattr(self.report, name) or Section(protocol)
                setattr(self.report, name, section)
                for method in self.methods:
                    with self.progress_bar(f"{method} on {prompt}") as progress:
                        held_out = validation.held_out(method, splits, progress)
                    section.figures.setdefault(method, {})[prompt] = measure(held_out)
                    if method == self.methods[0]:
                        self.predictions.append((prompt, None, held_out))
            if kernels:
                self._part_by_part(validation, prompt)

    def _splits(self, prompt: PromptEssays, repeats: int) -> dict[str, tuple[str, list[Split]]]:
        """For each section of the report, its protocol in words and its test folds."""
        protocols = {}
        if self.folds:
            protocol = f"Cross-validation on {len(set(self.folds.values()))} given folds"
            protocols["given"] = (
                f"{protocol}: each fold is marked by a model that learned from the others.",
                given_splits(prompt.essays.ids, self.folds),
            )
        if repeats:
            protocol = f"Cross-validation on {FOLDS} random folds, drawn {_times(repeats)} (seed {self.seed})"
            protocols["repeated"] = (
                f"{protocol}: each fold is marked by a model that learned from the others.",
                random_splits(prompt.essays.texts, repeats, self.seed),
            )
        return protocols

    def _one_round(self, prompt: PromptEssays | CrossValidation) -> tuple[str, list[Split]]:
        if self.folds:
            return "the given folds", given_splits(prompt.essays.ids, self.folds)
        return f"{FOLDS} random folds (seed {self.seed})", random_splits(prompt.essays.texts, 1, self.seed)

    def _part_by_part(self, validation: CrossValidation, prompt: str) -> None:
        folds, splits = self._one_round(validation)
        with self.progress_bar(f"kernels on {prompt}") as progress:
            steps = validation.part_by_part(splits, progress)
        protocol = f"Each step adds kernels to the same learner. Cross-validation on {folds}."
        self.report.kernels = self.report.kernels or Curves(protocol)
        self.report.kernels.figures.setdefault("fused", {})[prompt] = _curve(steps)

    def cross_domain(self, prompts: Sequence[PromptEssays], wanted: Sequence[str], draws: int) -> None:
        """The paper's pairs of prompts, or those that hold a wanted prompt."""
        from aes.evaluation.transfer import MOST_PUBLISHED_DRAWS, PAIRS, transfer

        named = {prompt.name: prompt for prompt in prompts}
        pairs = [
            (named[source], named[target])
            for source, target in (map(str, pair) for pair in PAIRS)
            if {source, target} <= named.keys() and (not wanted or source in wanted or target in wanted)
        ]
        if not pairs:
            listing = ", ".join(f"{source}→{target}" for source, target in PAIRS)
            raise UserError(f"--transfer needs both prompts of one of the ASAP pairs {listing}.")
        fewer = (
            f"; for the published methods {_times(MOST_PUBLISHED_DRAWS)}"
            if draws > MOST_PUBLISHED_DRAWS
            else ""
        )
        for source, target in pairs:
            pair, (folds, splits) = f"{source.name}→{target.name}", self._one_round(target)
            with self.progress_bar(f"transfer {pair}") as progress:
                results = transfer(
                    source.essays, target.essays, splits, self.methods, draws, self.seed, progress
                )
            self.report.transfer = self.report.transfer or Curves(
                f"The new prompt is tested on {folds}. For each fold, marked essays are drawn from the "
                f"others {_times(draws)} (seed {self.seed}{fewer})."
            )
            for method, steps in results.items():
                self.report.transfer.figures.setdefault(method, {})[pair] = _curve(steps)
            self.predictions += [
                (target.name, count, step) for count, step in results[self.methods[0]].items()
            ]


def _curve(steps: Mapping[str, HeldOut] | Mapping[int, HeldOut]) -> dict[str, Kappa]:
    return {str(step): Kappa.of(held_out, held_out.predicted[:, 0]) for step, held_out in steps.items()}
