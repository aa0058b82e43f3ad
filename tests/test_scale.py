import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes.errors import UserError
from aes.scale import Scale


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1:3", ["1", "2", "3"]),
        ("0:0.3:0.1", ["0", "0.1", "0.2", "0.3"]),
        (" 1 : 2 : 0,5", ["1", "1.5", "2"]),
        ("-1:1", ["-1", "0", "1"]),
        ("A, B, C", ["C", "B", "A"]),
        ("Fail,Pass,Merit", ["Fail", "Pass", "Merit"]),
    ],
)
def test_scales_as_teachers_write_them(text, labels):
    scale = Scale.parse(text)
    assert [scale.label(mark) for mark in scale.marks] == labels
    assert [scale.value(label.lower()) for label in labels] == scale.marks.tolist()


@pytest.mark.parametrize(
    "text", ["", "6", "6:1", "1:6:0", "1:6:2", "1:nan", "0:999999", "A,a", "1,2,3", "1:2:3:4"]
)
def test_what_is_no_scale_is_refused(text):
    with pytest.raises(UserError):
        Scale.parse(text)


@pytest.mark.parametrize(
    ("cells", "scale"),
    [(["2", "", "0"], "0:2"), (["2.5", "3", "3,5"], "2.5:3.5:0.5"), (["b", "A"], "F,D,C,B,A")],
)
def test_the_scale_is_found_from_the_marks(cells, scale):
    assert str(Scale.infer(cells)) == scale


@pytest.mark.parametrize("cell", ["7", "2.5", "good", "", float("nan")])
def test_a_mark_off_the_scale_is_refused(cell):
    with pytest.raises(UserError, match="not on the scale 1 to 6"):
        Scale(1, 6).value(cell)


@given(st.text("0123456789:,.-/% AB", max_size=10) | st.from_regex(r"-?\d:\d\d?(:\d?\.?\d)?", fullmatch=True))
def test_any_text_is_refused_or_survives_being_written_down(text):
    try:
        scale = Scale.parse(text)
    except UserError:
        return
    assert Scale.parse(str(scale)) == scale
    assert [scale.value(scale.label(mark)) for mark in scale.marks] == scale.marks.tolist()
