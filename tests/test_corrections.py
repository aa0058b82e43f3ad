import stat

import pytest

from aes.assignments import corrections
from aes.errors import UserError
from aes.paths import data_folder

CLASS = {"header": ["name", "essay"], "rows": [["None", "Lunch is $3 🙂"], ["007", "'; DROP TABLE marks"]]}
KEY = corrections.class_key(CLASS)


def change(row, mark, seen=None, model="asap-1"):
    corrections.change_mark(KEY, "Period 2", CLASS, model, row, mark, seen)


def test_nothing_is_written_until_a_mark_is_changed():
    assert corrections.changed_marks(KEY, "asap-1") == {}
    assert corrections.kept_contents(KEY) is None
    assert corrections.kept_classes() == []
    assert not list(data_folder().rglob("*.sqlite3"))


def test_the_class_and_its_marks_come_back_for_the_same_model_only():
    change(0, 8)
    change(1, 0)
    assert corrections.changed_marks(KEY, "asap-1") == {0: 8, 1: 0}
    assert corrections.changed_marks(KEY, "asap-2") == {}
    assert corrections.kept_contents(KEY) == CLASS
    (kept,) = corrections.kept_classes()
    assert (kept.key, kept.title, kept.model, kept.changed) == (KEY, "Period 2", "asap-1", 2)


def test_a_stale_tab_cannot_overwrite_or_drop_a_mark():
    change(0, 8)
    for mark in (9, None):
        with pytest.raises(UserError, match="another tab"):
            change(0, mark)
    assert corrections.changed_marks(KEY, "asap-1") == {0: 8}
    change(0, None, seen=8)
    assert corrections.changed_marks(KEY, "asap-1") == {}


def test_the_file_is_private_and_forgetting_removes_it():
    change(0, 8)
    (file,) = data_folder().rglob("*.sqlite3")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700
    corrections.forget_class(KEY)
    assert not list(file.parent.iterdir())


def test_a_damaged_class_says_so_and_can_still_be_removed():
    change(0, 8)
    (file,) = data_folder().rglob("*.sqlite3")
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(UserError, match="damaged"):
        corrections.changed_marks(KEY, "asap-1")
    corrections.forget_class(corrections.kept_classes()[0].key)
    assert corrections.kept_classes() == []


def test_an_address_that_is_a_path_finds_nothing():
    change(0, 8)
    assert corrections.kept_contents(f"../classes/{KEY}") is None
