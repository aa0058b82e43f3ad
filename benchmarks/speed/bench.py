"""The inputs that the sections share, and the form of their results."""

import math
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

import aes
from aes.asap.corpus import ESSAYS_FILE
from aes.asap.install import import_file
from aes.marked import MarkedEssays
from benchmarks.common import asap, corpora, corpus, median_seconds, timed
from benchmarks.speed import baseline
from tests.school_files import delimited, docx, zipped


@dataclass(frozen=True)
class Timing:
    HEADER: ClassVar = ("Feature", "Input", "Seconds", "Baseline", "Times as fast", "Target", "Met", "Note")

    feature: str
    input: str
    seconds: float
    baseline: float | None = None  # seconds for the same job
    target: float | None = None  # the most seconds allowed
    note: str = ""
    memory: tuple[float, float] | None = None  # peak GB, and the most allowed
    right: bool | None = None  # where the result is checked too

    @property
    def gap(self) -> float:
        """Above 1 if a target is missed, and 0 if there is none."""
        if self.right is not None:
            return 1 if self.right else math.inf
        peak, allowed = self.memory or (0, 1)
        return max(self.seconds / self.target if self.target else 0, peak / allowed)

    def cells(self) -> list[object]:
        ratio = f"{self.baseline / self.seconds:.3g}" if self.baseline else ""
        met = "" if not self.gap else "yes" if self.gap <= 1 else "NO"
        memory = "peak {:.2f} of {:g} GB".format(*self.memory) if self.memory else ""
        note = "; ".join(filter(None, [self.note, memory]))
        return [
            self.feature,
            self.input,
            self.seconds,
            self.baseline or "",
            ratio,
            self.target or "",
            met,
            note,
        ]


@dataclass(frozen=True)
class Prompt:
    """Marked essays, and the name of a model trained on them."""

    label: str
    model: str
    essays: MarkedEssays

    def describe(self, count: int, unit: str = "essays") -> str:
        return f"{count:,} {unit}, {self.label}"

    def first(self, count: int) -> MarkedEssays:
        return self.essays.take(range(min(count, len(self.essays))))

    def texts(self, count: int) -> list[str]:
        """Once the essays run out, each further one joins halves of two, so that no two are the same."""
        own = self.essays.texts
        pairs = ((own[n % len(own)], own[(n + n // len(own)) % len(own)]) for n in range(count))
        return [first[: len(first) // 2] + second[len(second) // 2 :] for first, second in pairs]

    def text(self, words: int, number: int = 0) -> str:
        """So many words, from the essay with this number on."""
        return "".join(
            m[0] for m in islice(re.finditer(r"\S+\s*", "\n\n".join(self.essays.texts[number:])), words)
        )

    @cached_property
    def baseline(self) -> tuple[Any, float]:
        """The baseline's model of these essays, and the seconds that training took."""
        baseline.train(self.first(5))
        return timed(lambda: baseline.train(self.essays))

    def baseline_training(self, essays: MarkedEssays) -> float:
        whole = self.baseline[1]
        return whole if len(essays) == len(self.essays) else timed(lambda: baseline.train(essays))[1]

    def baseline_scoring(self, texts: list[str]) -> float:
        model = self.baseline[0]
        return median_seconds(lambda: model.predict(texts), repeats_for(len(texts)))


def repeats_for(essays: int) -> int:
    return 5 if essays < 200 else 1


class Bench:
    """A data folder as a teacher's would be, with the ASAP essays and a model of their own."""

    def __init__(self, folder: Path, quick: bool) -> None:
        self.folder, self.home, self.quick = folder, folder / "home", quick

    def sizes(self, *sizes: int) -> Sequence[int]:
        return sizes[:1] if self.quick else sizes

    @cached_property
    def prompts(self) -> tuple[Prompt, Prompt]:
        """One that the built-in models were tuned on, and one with essays as students typed them."""
        import_file(ESSAYS_FILE, (corpora() / "asap" / ESSAYS_FILE).read_bytes())
        tuned, typed = asap(1), next(iter(corpus("persuade").values()))
        if self.quick:
            tuned, typed = tuned.take(range(40)), typed.take(range(40))
        aes.save(aes.train(typed, "persuade"), typed)
        return Prompt("ASAP 1", "asap-1", tuned), Prompt("PERSUADE", "persuade", typed)

    @cached_property
    def import_seconds(self) -> float:
        """The least that any command built on the baseline would take."""
        return median_seconds(lambda: run_python("-c", baseline.IMPORTS), 5)

    def file(self, name: str, data: bytes) -> str:
        (self.folder / name).write_bytes(data)
        return str(self.folder / name)


def table(texts: Iterable[str], **columns: Iterable[object]) -> bytes:
    rows = enumerate(zip(texts, *columns.values(), strict=True), 1)
    return delimited([["name", "essay", *columns], *([f"Student {n}", *row] for n, row in rows)])


def marked_table(essays: MarkedEssays) -> bytes:
    traits = {name: map(trait.scale.label, trait.marks) for name, trait in essays.traits.items()}
    return table(essays.texts, score=essays.marks, **traits)


def documents(texts: Iterable[str]) -> bytes:
    """A Canvas download of DOCX files."""
    return zipped({f"student_{n}_{n}_essay.docx": docx(text) for n, text in enumerate(texts, 1000)})


def run_python(*words: str, status: int = 0) -> None:
    finished = subprocess.run([sys.executable, *words], capture_output=True)
    if finished.returncode != status:
        raise RuntimeError(f"{' '.join(words)} ended with {finished.returncode}: {finished.stderr.decode()}")


def command_seconds(*words: str, repeats: int = 1, status: int = 0) -> float:
    """The whole process of an `aes` command."""
    return median_seconds(lambda: run_python("-m", "aes", *words, status=status), repeats)
