import csv

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from aes.cli import main
from aes.evaluation.report import read_report
from aes.samples import SAMPLE_CLASS_FILE, sample_class


def evaluate(*arguments):
    return main(["evaluate", *map(str, arguments)])


def write(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def read(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def asap(tmp_path):
    """The sample class twice, as prompts 1 and 2 of a folder laid out like ASAP's."""
    sample, folder = sample_class(), tmp_path / "asap"
    (folder / "traits").mkdir(parents=True)
    header = [
        "essay_id",
        "essay_set",
        "essay",
        "rater1_domain1",
        "rater2_domain1",
        "domain1_score",
        "domain2_score",
    ]
    rows = []
    for prompt in (1, 2):
        for text, mark in zip(sample.texts, sample.marks.astype(int), strict=True):
            plain = " ".join(text.encode("ascii", "ignore").decode().replace('"', "").split())
            rows.append(
                [len(rows), prompt, plain, mark // 2, mark - mark // 2, mark // prompt, 1 + mark // 4]
            )
    write(folder / "training_set_rel3.tsv", [header, *rows], delimiter="\t")
    write(folder / "traits" / "Prompt-1.csv", [["EssayID", "Content"], *([row[0], row[3]] for row in rows)])
    write(folder / "folds.csv", [["essay_id", "fold"], *([row[0], row[0] % 3] for row in rows)])
    return folder


def test_the_printed_qwk_is_that_of_the_written_predictions(tmp_path, capsys):
    assert evaluate(SAMPLE_CLASS_FILE, "--repeats", 2, "--predictions", tmp_path / "out.csv") == 0
    rows = read(tmp_path / "out.csv")
    assert list(rows[0]) == ["essay_id", "prompt", "repeat", "fold", "human", "predicted", "unrounded"]
    assert len({(row["essay_id"], row["repeat"]) for row in rows}) == len(rows) == 60
    marks = np.array([(row["human"], row["predicted"]) for row in rows], dtype=int).reshape(2, 30, 2)
    kappa = np.mean([cohen_kappa_score(*part.T, weights="quadratic", labels=range(2, 13)) for part in marks])
    fused, baseline = capsys.readouterr().out.split("== word count alone ==")
    assert f" {kappa:.3f} (" in fused
    assert "It matches the human score for" in baseline


def test_a_file_of_several_prompts_is_never_pooled(tmp_path, capsys):
    rows = [
        [prompt, "word " * (10 + n), low + (n < 10) * step]
        for prompt, low, step in [("A", 1, 1), ("B", 40, 10)]
        for n in range(20)
    ]
    file = write(tmp_path / "two.csv", [["prompt", "essay", "score"], *rows])
    assert evaluate(file, "--method", "words", "--repeats", 1) == 0
    lines = [
        line.split()
        for line in capsys.readouterr().out.splitlines()
        if line.startswith(("A ", "B ", "Mean "))
    ]
    assert [line[0] for line in lines] == ["A", "B", "Mean"]
    assert all(float(line[2]) <= 0 for line in lines)


def test_the_asap_file_is_tested_on_the_given_folds(asap, tmp_path):
    file, out = asap / "training_set_rel3.tsv", tmp_path / "out.csv"
    assert evaluate(file, "--folds", asap / "folds.csv", "--method", "words", "--predictions", out) == 0
    assert [(row["essay_id"], row["prompt"], row["fold"]) for row in read(out)] == [
        (str(n), str(1 + n // 30), str(n % 3)) for n in range(60)
    ]


def test_a_report_is_built_up_in_parts_and_tells_of_no_essay(asap, tmp_path):
    common = ["--asap", asap, "--report", tmp_path / "report.json", "--folds", asap / "folds.csv"]
    assert evaluate(*common, "--prompt", 1, "--random-too", "--repeats", 1, "--kernels") == 0
    assert evaluate(*common, "--method", "boswe", "--traits", "") == 0
    assert evaluate(*common, "--transfer", "--method", "words", "--repeats", 1) == 0
    report = read_report(tmp_path / "report.json")
    assert {method: list(prompts) for method, prompts in report.given.figures.items()} == {
        "fused": ["1"],
        "words": ["1", "2"],
        "boswe": ["1", "2"],
    }
    assert list(report.repeated.figures["fused"]["1"].traits) == ["content"]
    assert report.given.figures["boswe"]["1"].traits == {}
    assert "hisk+boswe" in report.kernels.figures["fused"]["1"]
    assert "10" in report.transfer.figures["words"]["1→2"]
    assert "computer" not in (tmp_path / "report.json").read_text(encoding="utf-8").lower()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "aes data download"),
        (["--asap", "."], "has no training_set_rel3.tsv"),
        (["--asap", "asap", "--prompt", "9"], "no prompt “9”. There are: 1, 2"),
        (["--asap", "asap", "--traits", "wit"], "no trait “wit”"),
        (["few.csv"], "at least 10 marked essays, and there are 3"),
        (["few.csv", "--repeats", "0"], "from 1 to"),
        (["few.csv", "--folds", "5"], "columns essay_id and fold"),
        (["few.csv", "--folds", "few.csv"], "needs the columns"),
        (["few.csv", "--predictions", "few.csv"], "overwrite"),
        (["few.csv", "--transfer"], "ASAP pairs"),
        (["few.csv", "--method", "all", "--predictions", "out.csv"], "one method"),
        (["--asap", "asap", "--report", "few.csv"], "not a report"),
    ],
)
def test_bad_input_gets_one_message_and_nothing_is_lost(asap, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(asap.parent)
    few = write(asap.parent / "few.csv", [["essay", "score"], ["One", 1], ["Two", 2], ["Three", 3]])
    before = few.read_bytes()
    assert evaluate(*arguments) == 2
    assert message in capsys.readouterr().err
    assert few.read_bytes() == before
