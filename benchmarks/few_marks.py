"""Suggestions from a few marks: python -m benchmarks.few_marks [--classes N] [--seed N]

Classes of 120 are drawn from each prompt of PERSUADE and ELLIPSE, which the prior has not seen. Every figure
is over the essays left unmarked, withheld ones included, and is a mean over prompts, classes and draws.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aes.evaluation.baseline import WordCountBaseline, word_counts
from aes.evaluation.measures import defined_mean, qwk, range_coverage
from aes.marked import MarkedEssays
from aes.model.design import Design, Rows
from aes.model.few_marks import ClassLearner
from benchmarks.common import corpus, print_table

CLASS_SIZE = 120
COUNTS = (10, 20, 40)
RANDOM_DRAWS = 5  # per class; the app's picks are the same every time

Figures = dict[str, float]


def measure(learner: ClassLearner, essays: MarkedEssays, rows: Rows) -> Figures:
    rest, marked = np.setdiff1d(np.arange(len(essays)), rows), essays.take(rows)
    suggestions, human = learner.suggest(rows, marked), essays.marks[rest]
    estimates, counts = suggestions.estimates, word_counts(essays.texts)
    predicted, low, high = estimates.predicted[rest, 0], estimates.low[rest], estimates.high[rest]
    baseline = WordCountBaseline.fit(counts[rows], marked.marks, essays.scale).predict(counts[rest])
    surest, *_, least_sure = np.array_split((predicted == human)[np.argsort(suggestions.doubt[rest])], 4)
    return {
        "QWK": qwk(human, predicted),
        "Word count's QWK": qwk(human, baseline.predicted[:, 0]),
        "In range": range_coverage(human, low, high),
        "Marks in range": np.mean(high - low) / essays.scale.step + 1,
        "Exact": np.mean(predicted == human),
        "Exact, as estimated": np.mean(suggestions.held_out.predicted[:, 0] == marked.marks),
        "Exact, surest quarter": surest.mean(),
        "Exact, least sure": least_sure.mean(),
    }


def one_class(essays: MarkedEssays, random: np.random.Generator) -> Iterator[tuple[str, int, Figures]]:
    learner = ClassLearner.of(Design.prepare(essays.texts))
    picked: list[int] = []
    while len(picked) < max(COUNTS) and (row := learner.next_essay(picked)) is not None:
        picked.append(row)
    orders = [("random", random.permutation(len(essays))) for _ in range(RANDOM_DRAWS)]
    for choice, order in [*orders, ("picked", np.array(picked))]:
        for count in COUNTS:
            # The app refuses marks that are all equal, and asks for more.
            if np.ptp(essays.marks[order[:count]]):
                yield choice, count, measure(learner, essays, order[:count])


def report(name: str, classes: int, random: np.random.Generator) -> None:
    results: dict[tuple[str, int], dict[str, list[Figures]]] = defaultdict(lambda: defaultdict(list))
    for prompt, essays in corpus(name).items():
        for _ in range(classes):
            members = replace(essays, traits={}).take(random.permutation(len(essays))[:CLASS_SIZE])
            for choice, count, figures in one_class(members, random):
                results[choice, count][prompt].append(figures)

    rows = []
    for (choice, count), prompts in results.items():
        means = {
            heading: [defined_mean([draw[heading] for draw in draws]) for draws in prompts.values()]
            for heading in figures
        }
        rows.append([choice, count, *map(defined_mean, means.values()), min(means["In range"])])
    print(f"{name}: {classes} classes of {CLASS_SIZE} from each prompt\n")
    print_table(["Essays", "Marks", *figures, "In range, worst prompt"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.few_marks")
    parser.add_argument("--classes", type=int, default=20, help="per prompt")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    for name in ("persuade", "ellipse"):
        report(name, options.classes, np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
