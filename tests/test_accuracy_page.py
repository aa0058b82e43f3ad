import pytest
from streamlit.testing.v1 import AppTest

import aes
from aes.evaluation.figures import Kappa
from aes.evaluation.report import built_in_report
from aes.evaluation.tricks import read_tricks
from aes.model import library
from aes.paths import APP_FOLDER
from aes.samples import SAMPLE_CLASS_FILE, sample_class
from aes.ui.literal import escape


class Page:
    """AppTest forgets which tab is open, so each run names it again."""

    def __init__(self, view):
        self.view = view
        self.app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=60)
        self.app.switch_page("pages/accuracy.py")
        self.run()

    def run(self):
        self.app.session_state["accuracy_view"] = self.view
        assert not self.app.run().exception
        return self

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def choose(self, key, value):
        self.app.selectbox(key).set_value(value)
        return self.run()

    def upload(self, data):
        self.app.file_uploader[0].set_value([("marks.csv", data, "text/csv")])
        return self.run()

    @property
    def text(self):
        kinds = (self.app.markdown, self.app.caption, self.app.error, self.app.info)
        return "\n".join(element.value for kind in kinds for element in kind)

    @property
    def metrics(self):
        return {metric.label: metric.value for metric in self.app.metric}


def test_the_overview_leads_with_whole_marks_from_the_report():
    prompts = built_in_report().main.figures["fused"].values()
    page = Page("Overview")
    assert page.metrics["Second Reader"] == f"{Kappa.over_prompts(f.whole for f in prompts).mean:.3f}"
    assert all(figures.sentence in page.text for figures in prompts)
    page.app.segmented_control[1].set_value("Before rounding")
    assert (
        page.run().metrics["Second Reader"] == f"{Kappa.over_prompts(f.unrounded for f in prompts).mean:.3f}"
    )


@pytest.mark.parametrize(("prompt", "method"), [(2, "fused"), (8, "paper")])
def test_a_prompt_opens_without_the_essays_and_offers_to_fetch_them(prompt, method):
    page = Page("By prompt").choose("accuracy_model", f"asap-{prompt}").choose("accuracy_method", method)
    assert built_in_report().main.figures[method][str(prompt)].sentence in page.text
    assert [button.label for button in page.app.button] == ["Download the essays (16 MB)"]


def test_cross_domain_figures_stand_beside_the_quoted_one():
    page = Page("With few marks")
    page.app.segmented_control[0].set_value("3→4")
    table = page.run().app.table[0].value.set_index("Method")
    assert (
        table.loc["Second Reader", "10"]
        == f"{built_in_report().transfer.figures['fused']['3→4']['10'].mean:.3f}"
    )
    assert table.loc["Cozma et al. 2018 (quoted)", "100"] == "0.779"


def test_coverage_and_every_trick_are_shown():
    ranges, *tricks = (table.value for table in Page("Ranges and tricks").app.table)
    assert list(ranges["Holds it"]) == [
        f"{f.coverage:.1%}" for f in built_in_report().main.figures["fused"].values()
    ]
    shown = {(table.columns[0], row[0], row[2]) for table in tricks for row in table.to_numpy()}
    assert shown == {(escape(t.heading), escape(t.input), t.written(t.worst)) for t in read_tricks().rows}


def test_an_own_model_is_tested_on_request_and_again_once_retrained():
    name, essays = "My **class**", sample_class()
    library.save(aes.train(essays, name), essays)
    page = Page("By prompt").choose("accuracy_model", name)
    assert not page.metrics
    assert "essays of 30" in page.press("Run the test").text
    assert "Essay 1 of" in page.text
    library.save(aes.load(name), essays.take(range(20)))
    assert not page.run().metrics


def test_an_uploaded_file_is_tested_and_a_cell_opens_its_essays():
    page = Page("Your own file").upload(SAMPLE_CLASS_FILE.read_bytes()).press("Run the test")
    assert float(page.metrics["Agreement (QWK)"]) > 0.5
    cells = page.app.selectbox[-1]
    assert "human mark **8**, predicted **8**" in page.choose(cells.key, "Human 8, predicted 8").text


def test_a_file_without_enough_marks_gets_a_message():
    page = Page("Your own file").upload(b"essay\nOne essay about dogs\nAnother about cats\n")
    assert "No marks were found" in page.text
    page.upload(b"essay,score\nOne essay about dogs,1\nAnother about cats,2\n").press("Run the test")
    assert "at least 10 marked essays" in page.text
