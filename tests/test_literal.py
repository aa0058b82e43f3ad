from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from aes.ui.literal import Highlight, escape, highlighted

MARKUP = st.text("ab1 \n\\`*_{}[]()<>#$~|&!-+=.:@\"'/;", max_size=30)


class Shown(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(source)
        self.close()

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.add((tag, *(name for name, _ in attributes)))


@given(MARKUP)
def test_escaped_markdown_shows_the_text_itself(text):
    shown = Shown(MarkdownIt().enable(["table", "strikethrough"]).render(escape(text)))
    assert shown.tags <= {("p",)}
    assert shown.text.replace("\u2060", "").split() == text.split()


@given(MARKUP, st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=4), MARKUP)
def test_highlights_neither_lose_text_nor_add_markup(text, spans, note):
    shown = Shown(highlighted(text, [Highlight(span, "shared", note) for span in spans]))
    assert shown.text == text
    assert shown.tags <= {("mark", "class"), ("mark", "class", "title")}


def test_a_highlight_covers_its_span():
    assert highlighted("a <b> c", [Highlight((2, 5), "x")]) == 'a <mark class="x">&lt;b&gt;</mark> c'
