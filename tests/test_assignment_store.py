import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes.assignments import backup, intake, marking, store
from aes.assignments.assignment import Details
from aes.errors import UserError
from aes.files.roster import read_class
from aes.scale import Scale
from tests.school_files import delimited

DETAILS = Details("Dogs -- <b>and</b> cats", Scale(1, 6), "Write about dogs.", "A source.")
SECRET = "zebras wear pyjamas"
ROWS = [
    ("name", "id", "essay", "score", "tutor"),
    ("None", "007", f"I think {SECRET} and dogs do not. " * 200, "", "=A1"),
    ("Bo", "7", "Dogs are better than cats, for many reasons.", "", ""),
    ("Cy", "8", "Dogs are better than cats, for many reasons.", "", ""),
    ("Di", "9", "", "", ""),
]


def roster_of(rows, name="period 2.csv"):
    return read_class([(name, delimited(rows))])


def with_marks(*marks):
    return roster_of(
        [ROWS[0], *((*row[:3], mark, row[4]) for row, mark in zip(ROWS[1:], marks, strict=True))]
    )


def marks_of(key):
    return [essay.mark for essay in store.load(key).essays]


def undo(key):
    marking.undo(key, store.load(key).last_step.number)


@pytest.fixture
def key():
    key = store.create(DETAILS)
    intake.add_essays(key, roster_of(ROWS))
    return key


def test_everything_comes_back_as_it_went_in_from_a_private_file(key):
    assignment = store.load(key)
    assert assignment.details == DETAILS
    assert [essay.student for essay in assignment.essays] == roster_of(ROWS).students
    assert store.summaries() == [store.Summary(key, DETAILS.title, essays=4, confirmed=0)]
    path = store.ASSIGNMENTS.path(key)
    assert (stat.S_IMODE(path.stat().st_mode), stat.S_IMODE(path.parent.stat().st_mode)) == (0o600, 0o700)


def test_the_same_files_add_nothing_even_renamed_or_reordered(key):
    added = intake.add_essays(key, roster_of([ROWS[0], *ROWS[:0:-1]], "period 2 (1).csv"))
    assert (added.new, added.known) == (0, 4)
    assert len(store.load(key).essays) == 4


def test_students_with_the_same_text_stay_apart_with_or_without_names(key):
    assert intake.add_essays(key, roster_of([("name", "essay"), ("Ed", ROWS[2][2])])).new == 1
    nameless = roster_of([("essay",), (ROWS[2][2],), (ROWS[2][2],)])
    assert [intake.add_essays(key, nameless).new for _ in range(2)] == [2, 0]


def test_a_document_added_again_on_its_own_is_recognised(key):
    documents = [(f"Dogs - {name}.txt", f"An essay by {name}.".encode()) for name in ("Flo", "Gus")]
    assert intake.add_essays(key, read_class(documents)).new == 2
    assert intake.add_essays(key, read_class(documents[:1])).new == 0


def test_marks_in_files_fill_blanks_but_never_replace_a_confirmed_mark(key):
    marking.give(key, 1, "5")
    marking.accept(key, {2: "3"})
    added = intake.add_essays(key, with_marks("1", "1", "2", ""))
    assert (added.marks, added.overruled) == (1, 2)
    assert marks_of(key) == [5, 3, 2, None]
    undo(key)
    assert marks_of(key) == [5, 3, None, None]


def test_the_zeros_of_an_unmarked_quiz_are_not_taken_in():
    key = store.create(replace(DETAILS, scale=Scale(0, 6)))
    intake.add_essays(key, with_marks("0.0", "0.0", "0.0", "0.0"))
    assert marks_of(key) == [None] * 4
    intake.add_essays(key, with_marks("0", "", "", ""))
    assert marks_of(key) == [0, None, None, None]


def test_a_mark_outside_the_scale_names_its_line_and_adds_nothing():
    key = store.create(DETAILS)
    with pytest.raises(UserError, match=r"line 3.*“9” is not on the scale 1 to 6"):
        intake.add_essays(key, with_marks("1", "9", "", ""))
    assert store.load(key).essays == []
    assert intake.add_essays(key, with_marks("1", "9", "", ""), take_marks=False).new == 4
    with pytest.raises(UserError, match="not on the scale"):
        marking.give(key, 1, "3.5")


def test_a_blind_mark_survives_a_change_of_mind_and_undo_walks_back(key):
    marking.give(key, 1, "4", blind=True)
    marking.give(key, 1, "2", seen=4)
    essay = store.load(key).essays[0]
    assert (essay.mark, essay.blind_mark, essay.is_blind, essay.status) == (2, 4, False, "given")
    undo(key)
    assert store.load(key).essays[0].is_blind
    undo(key)
    assignment = store.load(key)
    assert (assignment.essays[0].status, assignment.essays[0].blind_mark) == ("unreviewed", None)
    assert assignment.last_step is None


def test_a_mark_is_not_blind_once_the_suggestion_was_opened(key):
    marking.note_suggestion_seen(key, 1)
    marking.give(key, 1, "4", blind=True)
    assert store.load(key).essays[0].blind_mark is None


def test_a_stale_tab_changes_nothing(key):
    marking.give(key, 2, "1")
    stale_step = store.load(key).last_step.number
    undo(key)
    marking.give(key, 1, "4")
    marking.comment(key, 1, "First")
    for stale in (
        lambda: marking.give(key, 1, "5"),
        lambda: marking.accept(key, {3: "2", 1: "5"}),
        lambda: marking.undo(key, stale_step),
        lambda: marking.comment(key, 1, "Second"),
    ):
        with pytest.raises(UserError, match="another tab"):
            stale()
    marking.accept(key, {1: "4"})
    assert marks_of(key) == [4, None, None, None]
    essay = store.load(key).essays[0]
    assert (essay.status, essay.comment) == ("given", "First")


def test_of_tabs_marking_at_once_exactly_one_wins(key):
    with ThreadPoolExecutor(6) as pool:
        tries = {mark: pool.submit(marking.give, key, 1, str(mark)) for mark in range(1, 7)}
    assert [mark for mark, attempt in tries.items() if not attempt.exception()] == marks_of(key)[:1]


def test_a_new_scale_must_hold_the_marks_as_written():
    key = store.create(replace(DETAILS, scale=Scale.parse("F,D,C,B,A")))
    intake.add_essays(key, with_marks("b", "", "", ""))
    with pytest.raises(UserError, match="“B” is not on the scale"):
        store.edit(key, DETAILS)
    store.edit(key, replace(DETAILS, scale=Scale.parse("F,E,D,C,B,A")))
    assignment = store.load(key)
    assert assignment.scale.label(assignment.essays[0].mark) == "B"
    assert assignment.essays[0].is_blind


KILLED_MID_WRITE = """
import os, signal, sys
from aes.assignments import marking, store
marking.give(sys.argv[1], 1, "4")
with store.ASSIGNMENTS.writing(sys.argv[1]) as database:
    database.execute("PRAGMA cache_size=1")  # so that unfinished work reaches the file
    database.execute("UPDATE marks SET mark = 1, comment = ?", ("x" * 100_000,))
    database.execute("DELETE FROM essays WHERE essay = 1")
    os.kill(os.getpid(), signal.SIGKILL)
"""


def kill_a_writer(key):
    path = store.ASSIGNMENTS.path(key)
    size = path.stat().st_size
    assert subprocess.run([sys.executable, "-c", KILLED_MID_WRITE, key]).returncode == -9
    (journal,) = path.parent.glob("*-journal")
    assert path.stat().st_size > size
    assert stat.S_IMODE(journal.stat().st_mode) == 0o600


def test_a_process_killed_during_a_write_loses_only_that_write(key):
    kill_a_writer(key)
    assert marks_of(key) == [4, None, None, None]


def test_a_full_disk_says_so_and_keeps_what_was_saved(key):
    resource = pytest.importorskip("resource")
    marking.give(key, 1, "4")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        for write in (lambda: marking.give(key, 2, "3"), lambda: store.create(DETAILS)):
            with pytest.raises(UserError, match="Not saved: the disk is full"):
                write()
        assert marks_of(key) == [4, None, None, None]
        assert [summary.key for summary in store.summaries()] == [key]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    marking.give(key, 2, "3")
    assert marks_of(key) == [4, 3, None, None]


def altered(key, statement):
    with closing(sqlite3.connect(store.ASSIGNMENTS.path(key))) as database:
        database.executescript(statement)
    return store.ASSIGNMENTS.path(key).read_bytes()


def test_a_newer_file_is_refused_and_left_alone(key):
    newer = altered(key, "PRAGMA user_version=2")
    for use in (lambda: store.load(key), lambda: marking.give(key, 1, "4"), lambda: backup.restore(newer)):
        with pytest.raises(UserError, match="newer Second Reader"):
            use()
    assert store.ASSIGNMENTS.path(key).read_bytes() == newer


def test_a_damaged_assignment_does_not_hide_the_others(key):
    sound = store.create(DETAILS)
    store.ASSIGNMENTS.path(key).write_bytes(store.ASSIGNMENTS.path(key).read_bytes()[:5000])
    problems = {summary.key: summary.problem for summary in store.summaries()}
    assert "damaged" in problems[key]
    assert problems[sound] == ""


def test_a_backup_restores_everything_beside_the_original(key):
    marking.give(key, 1, "4", blind=True)
    marking.accept(key, {2: "3"})
    marking.comment(key, 2, "Good 🙂")
    before, saved = store.load(key), backup.back_up(key)
    marking.give(key, 3, "6")
    restored = store.load(backup.restore(saved))
    assert (restored.essays, restored.rosters) == (before.essays, before.rosters)
    assert restored.details == replace(DETAILS, title=f"{DETAILS.title} (restored)")
    assert marks_of(key) == [4, 3, 6, None]
    assert stat.S_IMODE(store.ASSIGNMENTS.path(restored.key).stat().st_mode) == 0o600
    marking.give(restored.key, 3, "1")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE marks SET mark = 9",
        "UPDATE marks SET mark = '4 marks'",
        "UPDATE marks SET mark = '4 / 6'",
        "UPDATE marks SET comment = x'00'",
        "UPDATE essays SET student = '[]'",
        "UPDATE essays SET student = json_set(student, '$.text', 5)",
        "UPDATE batches SET header = '[\"one\"]'",
        "DELETE FROM details",
        "DELETE FROM batches",
        "CREATE TRIGGER surprise AFTER UPDATE ON marks BEGIN DELETE FROM essays; END",
    ],
)
def test_an_unsound_backup_is_refused(key, statement):
    with pytest.raises(UserError, match="Nothing was restored"):
        backup.restore(altered(key, statement))
    assert store.ASSIGNMENTS.stored_keys() == [key]


def test_a_cut_or_scratched_backup_is_refused_or_opens(key):
    saved = backup.back_up(key)

    @given(st.integers(0, 4200) | st.integers(0, len(saved) - 1), st.binary(min_size=1, max_size=4))
    def check(at, scratch):
        with pytest.raises(UserError):
            backup.restore(saved[: min(at, len(saved) - 4096)])
        try:
            restored = backup.restore(saved[:at] + scratch + saved[at + len(scratch) :])
        except UserError:
            return
        assert len(store.load(restored).essays) == 4

    check()


def files_holding_the_secret(home):
    return [file for file in home.rglob("*") if file.is_file() and SECRET.encode() in file.read_bytes()]


def test_a_removed_essay_leaves_no_trace(key, home):
    marking.comment(key, 1, SECRET)
    assert files_holding_the_secret(home)
    store.remove_essay(key, 1)
    assert not files_holding_the_secret(home)
    assert len(store.load(key).essays) == 3


def test_deleting_leaves_no_trace_even_after_a_crash(key, home):
    kill_a_writer(key)
    store.delete(key)
    assert not [file for file in home.rglob("*") if file.is_file()]
    with pytest.raises(UserError, match="may have been deleted"):
        marking.give(key, 1, "4")
