import pytest
from streamlit.testing.v1 import AppTest

from aes.assignments import corrections
from aes.errors import UserError
from aes.paths import APP_FOLDER


def class_page(**address):
    app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=60).switch_page("pages/grade_class.py")
    app.query_params.update(address)
    return app.run()


def box(app, label):
    return next(box for box in app.selectbox if box.label == label)


def first_student():
    app = class_page()
    next(button for button in app.button if button.label == "Try the sample class").click().run()
    box(app, "Student").set_value(0).run()
    assert not app.exception
    return app


def says_saved(app):
    return any("Saved on this computer" in text.value for text in app.markdown)


@pytest.mark.parametrize("fault", [UserError("The disk is full."), OSError("The disk is full.")])
def test_a_mark_that_could_not_be_saved_never_shows_as_saved(monkeypatch, fault):
    def fail(*arguments):
        raise fault

    monkeypatch.setattr(corrections, "change_mark", fail)
    app = first_student()
    box(app, "Change the mark").set_value(3.0).run()
    assert "The disk is full" in app.error[0].value
    assert (box(app, "Change the mark").value, says_saved(app)) == (None, False)


def test_a_second_tab_does_not_overwrite_a_mark_it_never_saw():
    first, second = first_student(), first_student()
    assert not corrections.kept_classes()
    box(first, "Change the mark").set_value(3.0).run()
    box(second, "Change the mark").set_value(12.0).run()
    assert says_saved(first)
    assert "another tab" in second.error[0].value
    assert box(second, "Change the mark").value == 3


def test_the_address_of_a_class_that_was_not_kept_says_so():
    app = class_page(**{"class": "0" * 24})
    assert not app.exception
    assert "not kept" in app.info[0].value
