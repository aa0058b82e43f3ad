"""Every held-out prediction as CSV, so that the figures can be checked."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aes.evaluation.held_out import HeldOut
from aes.files.formulas import as_text
from aes.paths import atomic_write

COLUMNS = ("essay_id", "prompt", "repeat", "fold", "human", "predicted", "unrounded")


def write_predictions(predictions: Sequence[tuple[str, int | None, HeldOut]], path: Path) -> None:
    """Cross-domain predictions have one more column, `marked`: how many target essays were learned from."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS if predictions[0][1] is None else (*COLUMNS, "marked"))
    for prompt, marked, held_out in predictions:
        ids, label, human = held_out.essays.ids, held_out.essays.scale.label, held_out.human
        for at in np.lexsort((held_out.rows, held_out.repeat)):
            place = [as_text(ids[held_out.rows[at]]), as_text(prompt), held_out.repeat[at], held_out.fold[at]]
            marks = [label(human[at]), label(held_out.predicted[at, 0]), f"{held_out.unrounded[at, 0]:.4f}"]
            writer.writerow(place + marks + ([] if marked is None else [marked]))
    with atomic_write(path) as file:
        file.write(text.getvalue().encode(errors="replace"))
