"""Through Python, with imports and compiled code already loaded."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import aes
from aes.evaluation.cross_validation import CrossValidation
from aes.evaluation.folds import random_splits
from aes.files.export import export_bytes
from aes.files.report import result_columns
from aes.files.roster import read_class
from aes.kernels import hisk
from aes.model.design import Design
from aes.model.few_marks import ClassLearner
from aes.model.neighbours import NeighbourIndex
from aes.model.themes import themes
from benchmarks.common import median_seconds, timed
from benchmarks.speed.bench import Bench, Prompt, Timing, documents, repeats_for, table


def timings(bench: Bench) -> Iterator[Timing]:
    for prompt in bench.prompts:
        for section in (_scoring, _one_essay, _training, _few_marks, _files):
            yield from section(bench, prompt)


def _scoring(bench: Bench, prompt: Prompt) -> Iterator[Timing]:
    model, seconds = timed(partial(aes.load, prompt.model))
    yield Timing("Load a model", prompt.label, seconds)
    for count in bench.sizes(15, 150, len(prompt.essays)):
        texts = prompt.texts(count)
        seconds, baseline = median_seconds(partial(model.score, texts)), prompt.baseline_scoring(texts)
        target = baseline / 4 if count == len(prompt.essays) else None
        rate = f"{count / seconds:,.0f} essays a second"
        yield Timing(
            "Score, with traits, ranges and flags", prompt.describe(count), seconds, baseline, target, rate
        )


def _one_essay(bench: Bench, prompt: Prompt) -> Iterator[Timing]:
    model = aes.load(prompt.model)
    index, seconds = timed(partial(NeighbourIndex, model, prompt.essays))
    yield Timing("Index the neighbours", prompt.describe(len(prompt.essays)), seconds)
    features = {
        "Score one essay": lambda text: model.score([text]),
        "Explain": partial(aes.explain, model),
        "Themes": partial(themes, model),
        "Nearest essays": index.nearest,
    }
    for feature, action in features.items():
        per_word = {}
        for words in bench.sizes(40, 400, 4_000, 10_000):
            # A new text each time, so that nothing is remembered.
            texts = [prompt.text(words, number) for number in range(5)]
            seconds = median(timed(partial(action, text))[1] for text in texts)
            per_word[words] = seconds / words
            baseline = prompt.baseline_scoring(texts[:1]) if feature == "Score one essay" else None
            # In proportion: a word of the longest essay costs no more than a word of a usual one.
            target = per_word[400] * words if words == 10_000 else None
            yield Timing(feature, prompt.describe(words, "words"), seconds, baseline, target)
    text = prompt.text(10_000)
    explanation, seconds = timed(partial(aes.explain, model, text))
    # The text is many essays, so some of it is rightly left out as repeats.
    counted = sum(end - start for start, end in (passage.span for passage in explanation.passages)) / len(
        text
    )
    note = f"{counted:.0%} of the text counts"
    yield Timing("No truncation", prompt.describe(10_000, "words"), seconds, note=note, right=counted > 0.9)


def _training(bench: Bench, prompt: Prompt) -> Iterator[Timing]:
    hisk(prompt.texts(2))
    for count in bench.sizes(30, 180, len(prompt.essays)):
        essays, described = prompt.first(count), prompt.describe(count)
        baseline = prompt.baseline_training(essays)
        seconds = timed(partial(aes.train, essays, "timed"))[1]
        target = baseline if count == len(prompt.essays) else None
        yield Timing(f"Train, with {len(essays.traits)} traits", described, seconds, baseline, target)
        seconds = timed(partial(aes.train, essays, "timed", "paper"))[1]
        yield Timing("Train the paper's method", described, seconds, baseline)
        folds = random_splits(essays.texts, repeats=1)
        seconds = timed(partial(CrossValidation(essays).held_out, "fused", folds))[1]
        yield Timing("Cross-validate, 5 folds", described, seconds, target=20)
        yield Timing("HISK matrix", described, median_seconds(partial(hisk, essays.texts)))


def _few_marks(bench: Bench, prompt: Prompt) -> Iterator[Timing]:
    for count in bench.sizes(30, 120, 1_200):
        texts, marked = prompt.texts(count), prompt.first(20)
        learner, seconds = timed(lambda texts=texts: ClassLearner.of(Design.prepare(texts)))
        yield Timing("Prepare a class for marking", prompt.describe(count), seconds)
        seconds = median_seconds(partial(learner.suggest, list(range(len(marked))), marked))
        yield Timing("Suggest from 20 marks", prompt.describe(count), seconds)


def _files(bench: Bench, prompt: Prompt) -> Iterator[Timing]:
    model = aes.load(prompt.model)
    for count in bench.sizes(15, 150, 1_500):
        texts, described, repeats = prompt.texts(count), prompt.describe(count), repeats_for(count)
        files = {"a CSV file": ("class.csv", table(texts)), "a ZIP of DOCX": ("class.zip", documents(texts))}
        for kind, file in files.items():
            yield Timing(f"Read {kind}", described, median_seconds(partial(read_class, [file]), repeats))
        roster = read_class([files["a CSV file"]])
        added = result_columns(roster.students, model.score(texts), model.info.scale, model.info.trait_scales)
        for kind in ("csv", "xlsx"):
            seconds = median_seconds(partial(export_bytes, kind, roster, added), repeats)
            yield Timing(f"Export {kind.upper()}", described, seconds)
