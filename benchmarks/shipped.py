"""The model that is evaluated is the model that ships.

Compares `aes evaluate` on the standard folds with `aes train` on four folds and `aes score --all` on the
fifth, where not even the steps that use no marks have seen a test essay.

    python -m benchmarks.shipped [--prompt N] [--method M]
"""

import argparse
import csv
import io
import os
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np

from aes.cli import main as run_command
from aes.evaluation.folds import given_splits
from aes.evaluation.inputs import PromptEssays, asap_prompts, read_folds
from aes.evaluation.measures import qwk, qwk_by_group
from aes.marked import MarkedEssays
from benchmarks.common import corpora, print_table

MOST_DIFFERENCE = 0.003


def aes(*arguments: object) -> None:
    with redirect_stdout(said := io.StringIO()), redirect_stderr(said):
        status = run_command(list(map(str, arguments)))
    if status:
        raise SystemExit(said.getvalue())


def columns(path: Path, *names: str) -> np.ndarray:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return np.array([[row[name] for name in names] for row in csv.DictReader(file)], dtype=float).T


def write_essays(path: Path, essays: MarkedEssays, with_marks: bool) -> Path:
    table = {"essay": essays.texts, "score": essays.marks} if with_marks else {"essay": essays.texts}
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([table, *zip(*table.values(), strict=True)])
    return path


def evaluated(prompt: PromptEssays, method: str, asap: Path, scratch: Path) -> float:
    out = scratch / "predictions.csv"
    chosen = ["--prompt", prompt.name, "--method", method]
    aes("evaluate", "--asap", asap, "--folds", asap / "folds.csv", "--predictions", out, *chosen)
    return float(qwk_by_group(*columns(out, "human", "predicted", "fold")).mean())


def trained_and_scored(prompt: PromptEssays, method: str, asap: Path, scratch: Path) -> float:
    essays, kappas = prompt.essays, []
    settings = ["--name", "fold", "--method", method, "--scale", essays.scale]
    if prompt.task:
        (scratch / "task.txt").write_text(prompt.task, encoding="utf-8")
        settings += ["--task", scratch / "task.txt"]
    for split in given_splits(essays.ids, read_folds(asap / "folds.csv")):
        aes(
            "train",
            write_essays(scratch / "train.csv", essays.take(split.rest(len(essays))), True),
            *settings,
        )
        test = write_essays(scratch / "test.csv", essays.take(split.test), False)
        aes("score", test, "--model", "fold", "--all", "--out", scratch / "scored.csv")
        kappas.append(qwk(essays.marks[split.test], *columns(scratch / "scored.csv", "predicted")))
    return float(np.mean(kappas))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prompt", action="append", metavar="N", help="default: all eight")
    parser.add_argument("--method", default="fused", metavar="M")
    options, asap = parser.parse_args(), corpora() / "asap"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["AES_HOME"] = scratch
        kappas = {
            prompt.name: [
                way(prompt, options.method, asap, Path(scratch)) for way in (evaluated, trained_and_scored)
            ]
            for prompt in asap_prompts(asap)
            if prompt.name in (options.prompt or [prompt.name])
        }
    kappas["Mean"] = np.mean(list(kappas.values()), axis=0)
    print_table(
        ["Prompt", "aes evaluate", "aes train, aes score", "Difference"],
        [
            [name, f"{first:.4f}", f"{second:.4f}", f"{second - first:+.4f}"]
            for name, (first, second) in kappas.items()
        ],
    )
    if not np.ptp(kappas["Mean"]) <= MOST_DIFFERENCE:
        raise SystemExit(f"The means differ by more than {MOST_DIFFERENCE}.")


if __name__ == "__main__":
    main()
