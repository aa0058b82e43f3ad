import html
import re
from dataclasses import replace

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

import aes
from aes.files.limits import MOST_ESSAY_CHARACTERS
from aes.paths import APP_FOLDER
from aes.samples import example, sample_class
from aes.scale import Scale
from aes.ui.literal import escape
from aes.ui.mark import standing
from aes.ui.page import ESSAY_MODEL, ESSAY_TEXT


def run(element):
    app = element.run()
    assert not app.exception
    return app


def open_page(model="asap-1", text=""):
    app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=60)
    app.session_state[ESSAY_MODEL], app.session_state[ESSAY_TEXT] = model, text
    return run(app)


def found(app, pattern):
    bodies = "".join(element.proto.body for element in app.get("html"))
    return [html.unescape(match) for match in re.findall(pattern, bodies, re.DOTALL)]


def shown_mark(app):
    return next(iter(found(app, r'class="predicted">(.*?)<')), None)


def right_mark(name, text):
    model = aes.load(name)
    return model.info.scale.label(model.score([text])[0].revealed().predicted)


def headings(app):
    return [heading.value for heading in (*app.header, *app.subheader)]


def test_an_example_is_graded_and_labelled_without_the_asap_essays():
    app = open_page()
    assert shown_mark(app) is None
    run(app.button("example").click())
    assert shown_mark(app) == right_mark("asap-1", example(1))
    assert len(found(app, r'class="value"><b>(.*?)<')) == len(aes.load("asap-1").info.trait_scales) > 0
    assert any("model-written" in caption.value for caption in app.caption)
    assert {"Why this mark", "Word themes"} <= set(headings(app))
    assert app.button("essay_asap_download")


def test_the_mark_follows_the_text_and_the_prompt():
    weak = sample_class().texts[1]
    app = open_page(text=example(1))
    run(app.text_area(ESSAY_TEXT).input(weak))
    assert shown_mark(app) == right_mark("asap-1", weak) != right_mark("asap-1", example(1))
    app.text_area(ESSAY_TEXT).input(example(7))
    run(app.selectbox(ESSAY_MODEL).select("asap-7"))
    assert shown_mark(app) == right_mark("asap-7", example(7))
    run(app.text_area(ESSAY_TEXT).input(" "))
    assert shown_mark(app) is None


def test_neighbours_include_a_mark_lower_and_higher_and_any_can_be_compared():
    app = open_page("sample-class", example(1))
    mark = int(shown_mark(app))
    assert found(app, r"Marked (\d+)<")[3:] == [str(mark - 1), str(mark + 1)]
    run(app.button("essay_neighbour_A mark higher").click())
    title = found(app, r'essay-title">(.*?)<')[1]
    student = re.fullmatch(rf"A mark higher: (Student \d+), marked {mark + 1}", title)[1]
    essays = sample_class()
    shown = [re.sub("</?mark.*?>", "", text) for text in found(app, r'class="essay".*?>(.*?)</div>')]
    assert essays.texts[essays.ids.index(student)] in shown


def test_a_withheld_mark_is_shown_only_on_request_and_only_for_that_essay():
    app = open_page(text=example(6))
    assert headings(app) == ["Needs your reading"]
    assert shown_mark(app) is None
    run(app.toggle[0].set_value(True))
    assert shown_mark(app) == right_mark("asap-1", example(6))
    run(app.text_area(ESSAY_TEXT).input(example(4)))
    assert shown_mark(app) is None


def test_an_off_topic_essay_leads_to_the_prompt_that_fits():
    app = open_page(text=example(6))
    run(app.button("essay_fitting").click())
    assert app.selectbox(ESSAY_MODEL).value == "asap-6"
    assert shown_mark(app) == right_mark("asap-6", example(6))


def test_repeated_text_is_pointed_out():
    app = open_page(text=f"{example(1)}\n\n{example(1)}")
    assert "Tomorrow at 3:20" in "".join(found(app, r'class="evidence">(.*?)<'))
    assert "".join(found(app, r'class="uncounted" .*?>(.*?)<')).count("Tomorrow at 3:20") == 1


@pytest.mark.parametrize("text", ["🙂", "i like dogs", "...", "Computers " * 3])
def test_hardly_an_essay_gets_a_reason(text):
    app = open_page("sample-class", text)
    assert escape(aes.load("sample-class").score([text])[0].flags[0].message) in [
        alert.value for alert in (*app.info, *app.warning)
    ]


def test_an_overlong_essay_is_refused():
    app = open_page(text="a" * (MOST_ESSAY_CHARACTERS + 1))
    assert "over the limit" in app.error[0].value
    assert shown_mark(app) is None


def test_a_document_fills_the_box_and_an_unreadable_one_leaves_it_alone():
    app = open_page()
    run(
        app.file_uploader("essay_document").set_value(
            ("essay.txt", example(1).encode("utf-16"), "text/plain")
        )
    )
    assert shown_mark(app) == right_mark("asap-1", example(1))
    run(app.file_uploader("essay_document").set_value(("![](x).docx", b"not a document", "application/zip")))
    assert escape("“![](x).docx” was not read. The file is damaged") in app.error[0].value
    assert app.text_area(ESSAY_TEXT).value == example(1)


def test_a_failed_download_gives_its_reason_and_keeps_the_mark(monkeypatch):
    def offline(progress):
        progress(1, 2)
        raise aes.UserError("You are offline.")

    monkeypatch.setattr("aes.asap.install.download", offline)
    app = open_page(text=example(1))
    run(app.button("essay_asap_download").click())
    assert app.error[0].value == escape("You are offline.")
    assert shown_mark(app) is not None


def test_a_wrong_asap_file_is_refused_and_the_right_one_brings_neighbours(corpora):
    app = open_page("asap-3", example(3))
    run(app.file_uploader("essay_asap_file").set_value(("marks.tsv", b"a\tb\n1\t2\n", "text/plain")))
    assert "not the ASAP training file" in app.error[0].value
    file = corpora / "asap" / "traits" / "Prompt-3.csv"
    run(app.file_uploader("essay_asap_file").set_value((file.name, file.read_bytes(), "text/csv")))
    assert any("still missing" in message.value for message in app.info)
    file = corpora / "asap" / "training_set_rel3.tsv"
    run(app.file_uploader("essay_asap_file").set_value((file.name, file.read_bytes(), "text/plain")))
    assert len(found(app, r"Marked (\d+)<")) >= 4


@pytest.mark.parametrize("method", ["fused", "paper", "hisk", "boswe"])
def test_a_users_model_with_letters_works_by_every_method(method):
    sample = sample_class()
    essays = replace(sample, marks=np.floor((sample.marks - 2) / 2.2), scale=Scale.parse("F,D,C,B,A"))
    aes.save(aes.train(essays, "<i>mine</i>", method), essays)
    app = open_page("<i>mine</i>", example(1))
    assert shown_mark(app) == right_mark("<i>mine</i>", example(1))
    assert len(found(app, r"Marked ([A-F])<")) >= 4
    assert ("Word themes" in headings(app)) == (method != "hisk")


def test_standing_never_rounds_some_essays_to_none_or_all():
    info = replace(aes.load("sample-class").info, scale=Scale(1, 3), mark_counts=(998, 2, 0))
    assert "**over 99%** scored lower, under 1% the same and 0% higher" in standing(info, 2)
