"""What the benchmarks share: real essays, clocks and tables."""

import csv
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import numpy as np

from aes.asap.corpus import load_prompt
from aes.marked import MarkedEssays, Trait
from aes.scale import Scale

_SCALES = {"persuade": Scale(1, 6), "ellipse": Scale(1, 5, 0.5)}
Outcome = TypeVar("Outcome")


def corpora() -> Path:
    if not os.environ.get("AES_CORPORA"):
        sys.exit("Set AES_CORPORA to the folder that holds asap/, persuade/ and ellipse/.")
    return Path(os.environ["AES_CORPORA"]).resolve()


def asap(prompt: int) -> MarkedEssays:
    essays = load_prompt(prompt, corpora() / "asap")
    if essays is None:
        sys.exit(f"ASAP prompt {prompt} is not in {corpora() / 'asap'}.")
    return essays


def corpus(name: str) -> dict[str, MarkedEssays]:
    """Each prompt of "persuade" or "ellipse", by its file's name."""
    return {path.stem: _read(path, _SCALES[name]) for path in sorted((corpora() / name).glob("*.csv"))}


def _read(path: Path, scale: Scale) -> MarkedEssays:
    with path.open(encoding="utf-8", newline="") as file:
        columns = {heading: cells for heading, *cells in zip(*csv.reader(file), strict=True)}
    ids, texts, marks = columns.pop("essay_id"), columns.pop("essay"), columns.pop("score")
    traits = {name: Trait(np.array(cells, dtype=float), scale) for name, cells in columns.items()}
    return MarkedEssays(ids, texts, np.array(marks, dtype=float), scale, traits)


def timed(action: Callable[[], Outcome]) -> tuple[Outcome, float]:
    """What the action returns, and the seconds it took."""
    start = time.perf_counter()
    outcome = action()
    return outcome, time.perf_counter() - start


def median_seconds(action: Callable[[], object], repeats: int = 3) -> float:
    return median(timed(action)[1] for _ in range(repeats))


def in_own_process(function: Callable[..., Outcome], *arguments: Any) -> tuple[Outcome, float]:
    """What the function returns, and the peak memory in GB of its process or of a command that it ran."""
    # A process started from this one would begin with this one's peak.
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(_with_peak_memory, function, *arguments).result()


def _with_peak_memory(function: Callable[..., Outcome], *arguments: Any) -> tuple[Outcome, float]:
    from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

    outcome = function(*arguments)
    peak = max(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))
    return outcome, peak * (1 if sys.platform == "darwin" else 1024) / 1e9


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table. Fractions get three decimals."""
    lines = [[f"{c:.3f}" if isinstance(c, float) else str(c) for c in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")
    print(flush=True)
