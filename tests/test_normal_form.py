import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes.samples import example
from aes.text.normal import normalise

ESSAY = 'My aunt said, "Don\'t sit there - go to the café..." and I went.\n\nIt was hand-made fun!'


def normal(text):
    return normalise([text]).texts[0]


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("'", "’").replace('"D', "“D").replace('."', ".”"),
        lambda text: text.replace('"', "'"),
        lambda text: text.replace('"', "''"),
        lambda text: text.replace("'", "´"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", ""),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", " \t\n"),
        lambda text: "\ufeff" + "\u200b".join(text),
        lambda text: text.replace("aunt", "au\u00adnt"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("...", "…").replace(" - ", "—"),
        lambda text: text.replace(" - ", " -- ").replace("hand-", "hand-\n"),
        lambda text: f"• **{text}** 🙂",
    ],
)
def test_ways_of_typing_give_one_form(retype):
    assert retype(ESSAY) != ESSAY
    assert normal(retype(ESSAY)) == normal(ESSAY)


@pytest.mark.parametrize(
    ("real", "masked"),
    [
        ("I met Dr. Mary-Jane O'Neil in New York.", "I met Dr. @PERSON1 in @LOCATION2."),
        (
            "José paid $1,200.50 at 3:15 for 75% of it.",
            "@PERSON1 paid @MONEY1 at @TIME1 for @PERCENT1 of it.",
        ),
        ("Mark likes Priya's dog.", "@CAPS1 likes @CAPS2's dog."),
        ("Dear TEACHER_NAME, hello", "Dear @CAPS1 @CAPS2, hello"),
        ("My neighbour's favourite colour", "My neighbor's favorite color"),
    ],
)
def test_real_text_matches_its_asap_form(real, masked):
    assert normal(real) == normal(masked)


def test_words_that_open_a_sentence_are_not_names():
    assert normal("Computers help. However, I'm unsure") == "^computers help . ^however , ^i'm unsure "


def test_caps_lock_keeps_its_words():
    text = "Computers help people learn about the world. They are fun."
    assert normal(text.upper()) == normal(text.title()) == normal(text)


@given(
    st.lists(st.text(st.sampled_from("aB I.-'\"@1é\u0301…я\n") | st.characters(), max_size=40), max_size=4)
)
def test_a_batch_is_its_essays_one_by_one(texts):
    tokens = normalise(texts)
    assert tokens.texts == [normal(text) for text in texts]
    assert tokens.total(tokens.widths).tolist() == [len(text) for text in tokens.texts]
    for row, text in enumerate(texts):
        start, end = tokens.spans(row, text).T
        assert np.all((start >= 0) & (start < end) & (end <= len(text)))
        assert np.all(np.diff(start) >= 0)


def test_spans_point_into_the_text_as_typed():
    text = "\ufeffThe ﬁrst cafe\u0301… by Ann Lee"
    spans = normalise([example(1), text]).spans(1, text)
    assert [text[start:end] for start, end in spans] == ["The", "ﬁrst", "cafe\u0301", *"………", "by", "Ann Lee"]
