"""Folders, ZIPs and the platforms' file names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes.errors import UserError
from aes.files import limits
from aes.files.platforms import Submitter, names_from_paths, submitter
from aes.files.roster import read_class
from tests.school_files import FIRST, ROWS, SECOND, delimited, docx, pdf, xlsx, zipped


def students_of(files):
    students = read_class([("class.zip", zipped(files))]).students
    return [(student.name, student.id, student.problem or student.text) for student in students]


def test_a_canvas_download():
    typed = f"<title>Essay: Kim Lee</title><h1>Essay: Kim Lee</h1><div><p>{FIRST}</p></div>"
    assert students_of(
        {
            "doejane_101_9001_My essay_2.docx": docx(SECOND),
            "doejane_101_9002_plan.xlsx": xlsx(A=ROWS),
            "leekim_LATE_103_text.html": typed,
            "roesam_104_link.html": "<a href='http://a.example'>Click here</a>",
            "LATE_anon_aB3xZ_9003_essay.pdf": pdf([None]),
            "wuli_105_9004_work.zip": zipped({"essay.txt": FIRST}),
            "__MACOSX/._doejane_101_9001_My essay_2.docx": b"\0",
        }
    ) == [
        ("doejane", "101", SECOND),
        ("doejane", "101", "unsupported"),
        ("Anonymous aB3xZ", "aB3xZ", "scan"),
        ("Kim Lee", "103", FIRST),
        ("roesam", "104", "link"),
        ("wuli", "105", FIRST),
    ]


def test_a_moodle_download():
    assert students_of(
        {
            "Ann O'Neil_11_assignsubmission_file/essay.docx": docx(FIRST),
            "Bo Li_12_assignsubmission_onlinetext_/onlinetext.html": f"<p>{FIRST}</p>",
            "José Núñez_13_assignsubmission_file_essay.txt": "",
        }
    ) == [("Ann O'Neil", "11", FIRST), ("Bo Li", "12", FIRST), ("José Núñez", "13", "empty")]


@pytest.mark.parametrize(
    "paths",
    [
        ["Ann Lee - Essay 1.docx", "Bo-Li - Essay 1.docx"],
        ["Essay - draft - Ann Lee.docx", "Essay - draft - Bo-Li.docx"],
        ["9A/Ann Lee/essay.docx", "9A/Bo-Li/essay.docx"],
        ["9A/Ann Lee.txt", "9A/Bo-Li.pdf"],
    ],
)
def test_other_files_are_named_by_what_tells_them_apart(paths):
    assert names_from_paths(paths) == ["Ann Lee", "Bo-Li"]


@pytest.mark.parametrize("path", ["essay_2026_03_final.docx", "essays_03_15_2026.zip", "Ann_5_3_26.txt"])
def test_a_date_in_a_file_name_is_not_a_canvas_id(path):
    assert submitter(path) is None


def test_a_file_given_twice_is_read_once(tmp_path):
    (tmp_path / "a.txt").write_text("Ten.")
    assert read_class([tmp_path, tmp_path / "a.txt"]).texts == ["Ten."]
    uploads = [("a.txt", b"One."), ("a.txt", b"Two."), ("b.txt", b"One."), ("a.txt", b"One.")]
    assert read_class(uploads).texts == ["One.", "Two.", "One."]


def test_a_folder_is_read_in_natural_order_and_bad_files_keep_their_rows(tmp_path):
    files = {"10.txt": b"Ten.", "9.docx": b"broken", "~$9.docx": b"", ".DS_Store": b"", "2.pages": b"PK"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    roster = read_class([tmp_path])
    assert roster.header == ["file"]
    assert [(s.name, s.problem, bool(s.reason)) for s in roster.students] == [
        ("2", "unsupported", True),
        ("9", "damaged", True),
        ("10", "", False),
    ]


def test_a_class_list_among_documents_is_noted_and_not_graded():
    roster = read_class([("a.txt", FIRST.encode()), ("list.csv", delimited([["name", "id"], ["Ann", "1"]]))])
    assert roster.texts == [FIRST]
    assert "list.csv" in roster.notes[0]


def test_one_damaged_member_of_a_zip_spares_the_rest():
    data = bytearray(zipped({"a.txt": FIRST, "b.txt": SECOND}))
    data[45:50] = b"xxxxx"
    assert [s.problem for s in read_class([("a.zip", bytes(data))]).students] == ["damaged", ""]


def test_zips_past_a_limit_are_refused(monkeypatch):
    nested = zipped({"a.txt": FIRST})
    for _ in range(limits.MOST_NESTED_ZIPS - 1):
        nested = zipped({"inner.zip": nested})
    assert read_class([("a.zip", nested)]).texts == [FIRST]
    with pytest.raises(UserError, match="inside each other"):
        students_of({"inner.zip": nested})
    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(UserError, match="limit of 1 MB"):
        students_of({"a.txt": "a" * 600_000, "b.txt": "b" * 600_000})
    monkeypatch.setattr(limits, "MOST_FILES", 3)
    with pytest.raises(UserError, match="more files"):
        students_of({f"{number}.txt": "a" for number in range(4)})


@given(st.text("abé-'", min_size=1), st.integers(1, 10**9), st.booleans(), st.text("a_1 .()-é"))
def test_platform_names_give_back_their_student(name, id_, late, original):
    canvas = f"{name}{'_LATE' * late}_{id_}_900123_{original}.docx"
    moodle = f"course/{name}_{id_}_assignsubmission_file/{original}.docx"
    assert submitter(canvas) == submitter(moodle) == Submitter(name, str(id_))


PIECES = st.sampled_from([*"a_1/. ", " - ", "anon", "LATE", "_text.html", "_assignsubmission_"])


@given(st.lists(st.lists(PIECES).map("".join).filter(lambda name: "/." not in name), min_size=1))
def test_any_file_names_give_a_named_row_each(names):
    files = {f"x{name}x.txt": b"Text." for name in names}
    students = read_class(files.items()).students
    assert [(bool(student.label), student.text) for student in students] == [(True, "Text.")] * len(files)
