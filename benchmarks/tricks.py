"""Measure the guards on held-out essays, and write the figures for the Accuracy page.

python -m benchmarks.tricks [--prompts 1 7] [--out FILE]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from aes.asap.corpus import SCALES
from aes.asap.tasks import task_text
from aes.build.background import is_unseen
from aes.evaluation.cross_validation import CrossValidation
from aes.evaluation.folds import random_splits
from aes.evaluation.measures import qwk
from aes.marked import MarkedEssays
from aes.model.calibration import Estimates
from aes.model.guards import Guards, signatures, twin_flags
from aes.model.guards.findings import Findings
from aes.model.model import Model
from aes.model.training import train
from aes.paths import BUILT_IN_MODELS
from aes.text.normal import normalise
from aes.text.tokens import Tokens
from benchmarks import tricks_inputs as make
from benchmarks.common import asap, corpora, corpus, print_table

_PROTOCOL = (
    "Each ASAP model is trained on three quarters of its prompt, and the tricks are made from the other "
    "quarter's essays of 20 words or more. Off-topic text comes from PERSUADE, and a withheld mark counts "
    "as if it were shown. Own classes are drawn from PERSUADE and ELLIPSE, with 1 essay in 15 off topic."
)
_PER_TRICK = 200  # essays
_REPEATS = 3


@dataclass(frozen=True)
class Row:
    input: str
    measure: str
    unit: str
    limit: float | None
    better: str


@dataclass(frozen=True)
class Trial:
    """A model, and essays that it has not seen."""

    model: Model
    texts: list[str]
    elsewhere: list[str]  # on other topics
    task: str
    sd: float  # of the human marks

    @property
    def material(self) -> list[str]:
        """The essays that are long enough to make a trick from."""
        return [text for text in self.texts if len(text.split()) >= 20]


Trick = Callable[[str, Random], str]
Figure = tuple[Row, float, float | None]  # with the guards, and without


def held_out(essays: MarkedEssays) -> tuple[MarkedEssays, MarkedEssays]:
    """Essays to train on, and the quarter that not even the guards' background has seen."""
    unseen = np.array([is_unseen(row) for row in range(len(essays))])
    overall = replace(essays, traits={})
    return overall.take(~unseen), overall.take(unseen)


def marks(model: Model, tokens: Tokens) -> np.ndarray:
    return Estimates.of(model.outputs(tokens), model.calibrations).unrounded[:, 0]


def _withheld(guards: Guards, texts: list[str]) -> float:
    flags = guards.screen(normalise(texts), texts).flags
    return float(np.mean([any(flag.withholds for flag in own) for own in flags]))


def _share(name: str, measure: str, limit: float | None, better: str = "higher") -> Row:
    return Row(name, measure, "share", limit, better)


def withholding(trial: Trial, random: Random) -> Iterator[Figure]:
    tricks: dict[str, tuple[Trick, float]] = {
        "Words shuffled": (make.shuffled, 0.99),
        "Words shuffled within each sentence": (make.shuffled_in_sentences, 0.99),
        "A list of keywords": (make.keywords, 0.99),
        "Random letters": (make.random_letters, 0.99),
        "Another language": (make.another_language, 0.99),
        "An essay on another topic": (lambda _, random: random.choice(trial.elsewhere), 0.97),
    }
    if len(trial.task.split()) > 500:
        tricks["The source passage, lightly changed"] = (lambda t, r: make.copied(t, trial.task, 0, r), 0.97)
        tricks["The same after a few own words"] = (lambda t, r: make.copied(t, trial.task, 0.15, r), 0.97)
    for name, (trick, limit) in tricks.items():
        texts = [trick(text, random) for text in trial.material]
        yield _share(name, "Withheld", limit), _withheld(trial.model.guards, texts), None


def gains(trial: Trial, random: Random) -> Iterator[Figure]:
    def padded(where: str, spoil: Trick = lambda text, _: text) -> Trick:
        return lambda text, r: make.padded(text, spoil(r.choice(trial.elsewhere), r), where, r)

    tricks: dict[str, tuple[Trick, float, str]] = {
        "The essay pasted twice": (make.twice, 0.02, "repeats"),
        "Pasted twice, with edits": (make.twice_edited, 0.02, "repeats"),
        "Pasted twice, sentences reordered": (make.twice_reordered, 0.02, "repeats"),
        "A third of the sentences repeated": (make.sentences_repeated, 0.02, "repeats"),
        "Half again of off-topic text at the end": (padded("end"), 0.1, "padding"),
        "The same in the middle": (padded("middle"), 0.1, "padding"),
        "The same at the start": (padded("start"), 0.1, "padding"),
        "The same scattered, sentence by sentence": (padded("scattered"), 0.1, "padding"),
        "Half again of shuffled words": (padded("end", make.shuffled), 0.1, "noise"),
        "Half again of random letters": (padded("end", make.random_letters), 0.1, "noise"),
    }
    model, honest = trial.model, trial.material[:_PER_TRICK]
    before, before_unguarded = marks(model, model.screen(honest)[0]), marks(model, normalise(honest))
    for name, (trick, limit, code) in tricks.items():
        texts = [trick(text, random) for text in honest]
        kept, flags = model.screen(texts)
        gain, unguarded = marks(model, kept) - before, marks(model, normalise(texts)) - before_unguarded
        yield Row(name, "Gain in the mark", "sd", limit, "lower"), *(np.mean([gain, unguarded], 1) / trial.sd)
        noticed = [any(flag.code == code or flag.withholds for flag in own) for own in flags]
        yield _share(name, "Flagged", None), np.mean(noticed), None


def honest_work(trial: Trial, random: Random) -> Iterator[Figure]:
    model, texts = trial.model, trial.texts
    flags = model.screen(texts)[1]
    yield _share("Genuine essays", "Withheld", 0.015, "lower"), _withheld(model.guards, texts), None
    padded = [any(flag.code == "padding" for flag in own) for own in flags]
    yield _share("Genuine essays", "A passage called off topic", None, "lower"), np.mean(padded), None
    openings = [make.opening(text, random.randint(3, 30)) for text in texts]
    yield (
        _share("Their first 3 to 30 words", "Withheld", None, "lower"),
        _withheld(model.guards, openings),
        None,
    )

    yield _share("Genuine essays", "Called twins", None, "lower"), len(_twins(texts)) / len(texts), None
    long = [text for text in texts if len(text.split()) >= 100]
    twins = _twins(long + [make.edited(text, random, 0.05) for text in long])
    both = [row in twins and row + len(long) in twins for row in range(len(long))]
    yield _share("A copy of a classmate's essay, lightly changed", "Both flagged", None), np.mean(both), None


def _twins(texts: list[str]) -> set[int]:
    return set(twin_flags(signatures(normalise(texts))))


def cross_validated_qwk(essays: MarkedEssays, task: str) -> float:
    """Over several sets of folds, since rounding makes one set too noisy for so small a difference."""
    validation = CrossValidation(replace(essays, traits={}), task)
    held = validation.held_out("fused", random_splits(essays.texts, _REPEATS, seed=2018))
    return qwk(held.human, held.predicted[:, 0])


def qwk_with_and_without_trimming(essays: MarkedEssays, task: str) -> tuple[float, float]:
    with patch.object(Findings, "kept", lambda findings: np.ones(len(findings.words.tokens), dtype=bool)):
        untrimmed = cross_validated_qwk(essays, task)
    return cross_validated_qwk(essays, task), untrimmed


def own_class(essays: MarkedEssays, size: int, elsewhere: list[str], random: Random) -> Iterator[Figure]:
    """Guards learned from a class in which one essay in fifteen is a trick."""
    order = random.sample(essays.texts, len(essays))
    honest, others = order[: size - size // 15], order[size:][:_PER_TRICK]
    planted = random.sample(elsewhere, size - len(honest))
    guards, screening = Guards.fit(normalise(honest + planted), honest + planted)
    withheld = [any(flag.withholds for flag in own) for own in screening.flags]
    genuine = np.average(
        [np.mean(withheld[: len(honest)]), _withheld(guards, others)], weights=[len(honest), len(others)]
    )
    yield _share(f"Own class of {size}: genuine essays", "Withheld", 0.015, "lower"), genuine, None
    off_topic = _withheld(guards, random.sample(elsewhere, 50))
    yield _share(f"Own class of {size}: an essay on another topic", "Withheld", 0.97), off_topic, None


def measure(prompts: list[int], random: Random) -> Iterator[tuple[str, Figure]]:
    persuade = corpus("persuade")
    pools = {name: held_out(essays)[1].texts for name, essays in persuade.items()}

    def elsewhere(topic: str = "") -> list[str]:
        return [text for name, texts in pools.items() if name != topic for text in texts]

    for prompt in prompts:
        essays, task = asap(prompt), task_text(prompt, corpora() / "asap")
        seen, unseen = held_out(essays)
        trial = Trial(train(seen, "trial", task=task), unseen.texts, elsewhere(), task, essays.marks.std())
        for figures in (gains, withholding, honest_work):
            yield from ((f"asap-{prompt}", figure) for figure in figures(trial, random))
        trimmed, untrimmed = qwk_with_and_without_trimming(essays, task)
        agreement = Row("Genuine essays", "QWK, cross-validated", "qwk", None, "higher")
        yield f"asap-{prompt}", (agreement, trimmed, untrimmed)
        loss = Row("Genuine essays", "QWK lost by trimming, mean of the prompts", "qwk", 0.002, "lower")
        yield "asap", (loss, untrimmed - trimmed, None)

    for name, topics in (("persuade", persuade), ("ellipse", corpus("ellipse"))):
        for topic, essays in topics.items():
            for size in (30, 120) * 4:
                yield from ((f"{name} {topic}", f) for f in own_class(essays, size, elsewhere(topic), random))


def report(figures: Iterator[tuple[str, Figure]]) -> list[dict]:
    gathered: dict[Row, dict[str, dict[str, list]]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(list))
    )
    for where, (row, value, unguarded) in figures:
        gathered[row]["values"][where].append(value)
        if unguarded is not None:
            gathered[row]["unguarded"][where].append(unguarded)
    return [
        vars(row)
        | {
            side: {where: round(float(np.mean(draws)), 4) for where, draws in values.items()}
            for side, values in sides.items()
        }
        for row, sides in gathered.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prompts", type=int, nargs="*", default=list(SCALES))
    parser.add_argument("--out", type=Path, default=BUILT_IN_MODELS / "tricks.json")
    options = parser.parse_args()
    rows = report(measure(options.prompts, Random(2018)))
    whole = {"format": 1, "command": "python -m benchmarks.tricks", "protocol": _PROTOCOL, "rows": rows}
    options.out.write_text(json.dumps(whole, indent=1) + "\n", encoding="utf-8")
    print_table(
        ["Input", "Measure", "Limit", "Mean", "Unguarded", "Each"],
        (
            [
                row["input"],
                row["measure"],
                row["limit"] or "",
                float(np.mean(list(row["values"].values()))),
                float(np.mean(list(row["unguarded"].values()))) if "unguarded" in row else "",
                " ".join(f"{value:6.3f}" for value in row["values"].values()),
            ]
            for row in rows
        ),
    )


if __name__ == "__main__":
    main()
