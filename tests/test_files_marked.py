import numpy as np
import pytest

from aes.asap.corpus import load_prompt
from aes.errors import UserError
from aes.files.export import export_bytes
from aes.files.marked import marked_essays, read_marked
from aes.files.roster import read_class
from aes.scale import Scale
from tests.school_files import delimited


def table(separator=",", **columns):
    count = len(next(iter(columns.values())))
    columns = {"essay": [f"Essay number {at}." for at in range(count)], **columns}
    return [("a.csv", delimited([list(columns), *zip(*columns.values(), strict=True)], separator))]


def test_a_blank_mark_is_reported_and_zero_is_a_mark():
    essays, notes = read_marked(table(score=["2", "", "0"]))
    assert (essays.marks.tolist(), essays.texts) == ([2, 0], ["Essay number 0.", "Essay number 2."])
    assert notes == ["1 unmarked essay was left out."]


@pytest.mark.parametrize(
    ("separator", "cells"),
    [
        (",", ["2.5", "3", "3.5"]),
        (";", ["2,5", "3", "3,5"]),
        (",", ["2.50 / 5", "3E+00", " 3.5", "-- / 5", "EX"]),
    ],
)
def test_half_marks_are_kept(separator, cells):
    essays, _ = read_marked(table(separator, score=cells))
    assert (essays.marks.tolist(), essays.scale) == ([2.5, 3, 3.5], Scale(2.5, 3.5, 0.5))


def test_letters_are_marks():
    essays, _ = read_marked(table(Grade=["a", "C"]))
    assert [essays.scale.label(mark) for mark in essays.marks] == ["A", "C"]


@pytest.mark.parametrize(("cell", "scale"), [("7", Scale(1, 6)), ("good", None)])
def test_a_bad_mark_names_its_line(cell, scale):
    with pytest.raises(UserError, match=f"line 3: .*“{cell}”"):
        read_marked(table(score=["2", cell]), scale=scale)


@pytest.mark.parametrize(("scale", "line"), [(None, 3), (Scale(0, 20), 2)])
def test_marks_out_of_another_maximum_are_refused(scale, line):
    with pytest.raises(UserError, match=f"line {line}: .*is out of"):
        read_marked(table(score=["8.00 / 10", "8 / 20"]), scale=scale)


def test_a_file_with_no_marks_names_the_option():
    with pytest.raises(UserError, match=r"--score-column.*“result”"):
        read_marked(table(result=["1", "2"]))


def test_only_columns_of_marks_become_traits():
    others = ["student_id", "Word Count", "fold", "grade_level", "Class", "Date", "rater1", "rater2"]
    columns = dict.fromkeys(others, ("3", "1", "2")) | {
        "flag": "010",
        "pin": ("812", "90", "7"),
        "set": "111",
    }
    files = table(essay_id="xyz", score="123", Ideas=["2", "", "4"], style="123", **columns)
    essays, _ = read_marked(files)
    assert (essays.ids, list(essays.traits)) == (["x", "y", "z"], ["Ideas", "style"])
    np.testing.assert_equal(essays.traits["Ideas"].marks, [2, np.nan, 4])
    assert essays.raters.tolist() == [[3, 3], [1, 1], [2, 2]]
    assert list(read_marked(files, traits=["FLAG"])[0].traits) == ["flag"]
    assert not read_marked(files, traits=[])[0].traits


def test_the_points_of_a_forms_questions_are_not_traits():
    points = {"Total score": "123", "essay [Score]": "123", "Points - Why?": "213"}
    assert not read_marked(table(**points))[0].traits


def test_several_prompts_are_never_trained_as_one():
    files = table(essay_set="1122", domain1_score="1234")
    with pytest.raises(UserError, match="--essay-set"):
        read_marked(files)
    assert read_marked(files, essay_set="2")[0].marks.tolist() == [3, 4]


def test_our_own_suggestions_are_never_read_as_marks_or_traits():
    added = dict.fromkeys(["predicted", "unrounded", "ideas", "final_mark"], ("2", "3"))
    marked, unmarked = (
        [("b.csv", export_bytes("csv", read_class(table(**{heading: "12"})), added))]
        for heading in ("score", "id")
    )
    assert not read_marked(marked)[0].traits
    with pytest.raises(UserError, match="No essay"):
        read_marked(unmarked)


def test_the_raw_asap_file(corpora):
    roster = read_class([corpora / "asap" / "training_set_rel3.tsv"])
    assert len(roster.students) == 12_978
    essays, reference = marked_essays(roster, essay_set="4")[0], load_prompt(4, corpora / "asap")
    assert (essays.ids, essays.traits) == (reference.ids, {})
    assert [text.strip('" ') for text in essays.texts] == [text.strip('" ') for text in reference.texts]
    np.testing.assert_equal((essays.marks, essays.raters), (reference.marks, reference.raters))


def test_a_corpus_with_traits(corpora):
    essays, _ = read_marked([corpora / "ellipse" / "being-busy.csv"])
    assert (essays.scale.step, len(essays.traits)) == (0.5, 6)
