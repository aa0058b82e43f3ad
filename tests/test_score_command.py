import random

import openpyxl
import pytest

import aes
from aes.cli import main
from aes.samples import example
from tests.school_files import csv_rows, delimited, docx, odt_of, pdf

OURS = ["predicted", "low", "high", "unrounded", "flags"]


@pytest.fixture
def score(capsysbinary):
    def run(*arguments):
        status = main(["score", *map(str, arguments), "--model", "asap-1"])
        printed = capsysbinary.readouterr()
        return status, csv_rows(printed.out), printed.err.decode()

    return run


@pytest.fixture
def class_file(tmp_path):
    words = example(1).split()
    essays = [example(1), " ".join(random.Random(0).sample(words, len(words))), "", "🙂", "i like dogs"]
    path = tmp_path / "class.csv"
    path.write_bytes(delimited([["id", "essay"], *zip(["007", "7", "8", "9", "10"], essays, strict=True)]))
    return path


def test_every_essay_gets_a_row_with_its_own_columns_first(score, class_file):
    status, (header, *rows), messages = score(class_file)
    model = aes.load("asap-1")
    assert (status, header) == (0, ["id", "essay", *OURS, *model.info.trait_scales])
    assert [row[:2] for row in rows] == csv_rows(class_file.read_bytes())[1:]
    assert float(rows[0][2]) == model.score([example(1)])[0].predicted
    assert [bool(row[6]) for row in rows] == [False, True, True, True, True]
    assert messages.startswith("5 students: ")


def test_a_withheld_mark_is_empty_unless_all_are_asked_for(score, class_file):
    shuffled, empty = score(class_file)[1][2:4]
    assert set(shuffled[2:6] + shuffled[7:] + empty[2:6]) == {""}
    shuffled, empty = score(class_file, "--all")[1][2:4]
    assert all(shuffled)
    assert not empty[2]


def test_the_file_format_does_not_change_a_mark(score, tmp_path):
    text = example(1)
    files = {
        "a.txt": text.encode("utf-16"),
        "a.md": text.encode(),
        "a.docx": docx(text),
        "a.odt": odt_of("".join(f"<text:p>{line}</text:p>" for line in text.splitlines())),
        "a.pdf": pdf([line for line in text.splitlines() if line]),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    header, *rows = score(*(tmp_path / name for name in files))[1]
    assert header[0] == "file"
    assert [row[4] for row in rows] == [f"{aes.load('asap-1').score([text])[0].unrounded:.3f}"] * len(files)


def test_out_writes_the_format_of_its_extension(score, class_file, tmp_path):
    printed = score(class_file)[1]
    assert score(class_file, "--out", tmp_path / "marks.csv")[:2] == (0, [])
    assert csv_rows((tmp_path / "marks.csv").read_bytes()) == printed
    score(class_file, "--out", tmp_path / "marks.XLSX")
    assert openpyxl.load_workbook(tmp_path / "marks.XLSX").active["C2"].value == float(printed[1][2])


@pytest.mark.parametrize(
    ("out", "cause"),
    [("class.csv", "overwrite"), ("link.csv", "overwrite"), ("a.pdf", ".xlsx"), ("none/a.csv", "folder")],
)
def test_a_bad_out_is_refused_and_nothing_is_lost(score, class_file, out, cause):
    before = class_file.read_bytes()
    class_file.with_name("link.csv").hardlink_to(class_file)
    status, _, message = score(class_file, "--out", class_file.parent / out)
    assert (status, class_file.read_bytes()) == (2, before)
    assert cause in message


def test_a_missing_file_is_one_message(score):
    assert score("absent.csv") == (2, [], "aes: There is no file or folder called “absent.csv”.\n")
