"""Essays to try the app with. A language model wrote them and gave the sample class its marks."""

import csv
from pathlib import Path

import numpy as np

from aes.marked import MarkedEssays
from aes.scale import Scale

_FOLDER = Path(__file__).parent
SAMPLE_CLASS_FILE = _FOLDER / "sample_class.csv"
SAMPLE_CLASS_NOTE = "The sample class is model-written and model-labelled, not the work of real students."


def sample_class() -> MarkedEssays:
    """Thirty essays on the topic and scale of ASAP prompt 1."""
    with SAMPLE_CLASS_FILE.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return MarkedEssays(
        ids=[row["student"] for row in rows],
        texts=[row["essay"] for row in rows],
        marks=np.array([float(row["score"]) for row in rows]),
        scale=Scale(2, 12),
    )


def example(prompt: int) -> str:
    """An essay that answers this ASAP prompt. None of them is in the sample class."""
    return (_FOLDER / f"prompt_{prompt}.txt").read_text(encoding="utf-8").strip()
