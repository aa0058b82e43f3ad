"""The sections that take minutes, each with its peak memory."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from aes.asap.corpus import SCALES
from aes.marked import MarkedEssays
from aes.model.design import MOST_ESSAYS
from aes.scale import Scale
from benchmarks import class_size, hisk
from benchmarks.common import asap, corpora, corpus, in_own_process, timed
from benchmarks.speed import baseline
from benchmarks.speed.bench import Bench, Timing, command_seconds, marked_table, table


def hisk_matrix(bench: Bench) -> Iterator[Timing]:
    count = 50 if bench.quick else len(asap(1))
    (seconds, peak), (theirs, their_peak) = hisk.compare(count)
    note = f"baseline: n-gram counts in scikit-learn, {their_peak:.2f} GB, equal values"
    yield Timing("HISK matrix", f"{count:,} essays, ASAP 1", seconds, theirs, theirs / 100, note, (peak, 1))


def score_100k(bench: Bench) -> Iterator[Timing]:
    file, per_essay = bench.folder / "large.csv", None
    for count in (10, 100) if bench.quick else (10_000, 100_000):
        class_size.write_table(file, asap(1).texts, count)
        seconds, peak = in_own_process(class_size.seconds_to_score, file)
        # In proportion to the rows, give or take a fifth for noise.
        target = per_essay and 1.2 * per_essay * count
        yield Timing("aes score, CSV", f"{count:,} essays, ASAP 1", seconds, target=target, memory=(peak, 2))
        per_essay = seconds / count


def train_18k(bench: Bench) -> Iterator[Timing]:
    essays = _all_prompts().take(range(60 if bench.quick else 18_000))
    file = bench.file("large.csv", marked_table(essays))
    seconds, peak = in_own_process(command_seconds, "train", file, "--name", "large")
    theirs, their_peak = in_own_process(_baseline_seconds, essays)
    described, note = f"{len(essays):,} essays, all prompts", f"baseline {their_peak:.2f} GB"
    yield Timing("aes train", described, seconds, theirs, 300, note, (peak, 12))

    too_many = essays.take(np.arange(MOST_ESSAYS + 1) % len(essays))
    file = bench.file("large.csv", table(too_many.texts, score=too_many.marks))
    seconds = command_seconds("train", file, "--name", "large", status=2)
    yield Timing("aes train refuses", f"{len(too_many):,} essays", seconds)


def protocol(bench: Bench) -> Iterator[Timing]:
    less = ("--prompt", "8", "--repeats", "1") if bench.quick else ()
    seconds, peak = in_own_process(command_seconds, "evaluate", "--asap", str(corpora() / "asap"), *less)
    described = " ".join(less) or "8 prompts, 10 x 5 folds"
    yield Timing("aes evaluate", described, seconds, target=600, note=f"peak {peak:.2f} GB")


def _all_prompts() -> MarkedEssays:
    """No single prompt has 18,000 real essays, so all of them are put on one scale."""
    parts = [*map(asap, SCALES), *corpus("persuade").values(), *corpus("ellipse").values()]
    texts, scale = [text for part in parts for text in part.texts], Scale(0, 10)
    marks = np.concatenate([np.interp(p.marks, (p.scale.low, p.scale.high), (0, 10)) for p in parts])
    return MarkedEssays(list(map(str, range(len(texts)))), texts, scale.nearest(marks), scale)


def _baseline_seconds(essays: MarkedEssays) -> float:
    return timed(partial(baseline.train, essays))[1]
