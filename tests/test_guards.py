from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aes
from aes.asap.corpus import load_prompt
from aes.asap.tasks import task_text
from aes.model.guards import Guards, signatures, twin_flags
from aes.model.guards.fitting import fitting_prompt
from aes.model.guards.words import Words
from aes.samples import example, sample_class
from aes.text.normal import normalise
from benchmarks import tricks_inputs as make
from benchmarks.common import corpus
from benchmarks.tricks import held_out

ESSAY = example(1)
CLASS = sample_class().texts
SOURCE = example(6)
BREAD = (
    "Bread is made from flour, water, salt and yeast. The baker mixes the flour with the water and leaves"
    " the dough to rise. When the dough has doubled, the baker folds it and shapes it into a loaf. A hot "
    "oven gives the loaf its crust, and steam in the oven keeps that crust thin. Rye flour makes a "
    "heavier loaf, because rye dough holds less air. A good baker can tell from the sound of the crust "
    "that the bread is done. The loaf should cool on a rack before the bread is cut, or the dough inside "
    "will be sticky."
)


def fit(texts, task=""):
    return Guards.fit(normalise(texts), texts, task)


def screen(guards, texts):
    """Per essay, the text that is scored and the flags."""
    tokens = normalise(texts)
    screening = guards.screen(tokens, texts)
    return list(zip(tokens.keep(screening.kept).texts, screening.flags, strict=True))


def codes(flags):
    return [flag.code for flag in flags]


def withheld(all_flags):
    return np.array([any(flag.withholds for flag in flags) for flags in all_flags])


def shown(text, flag):
    return " ".join(text[start:end] for start, end in flag.spans)


@pytest.fixture(scope="module")
def guards():
    return aes.load("asap-1").guards


@pytest.mark.parametrize("prompt", range(1, 9))
def test_essays_typed_today_pass_their_own_prompt(prompt):
    texts = [example(prompt), *(CLASS if prompt == 1 else [])]
    flags = [flag for result in aes.load(f"asap-{prompt}").score(texts) for flag in result.flags]
    # The odd long anecdote is taken for padding.
    assert [flag.code for flag in flags] == ["padding"] * len(flags)
    assert len(flags) <= len(texts) // 15


def test_a_padding_flag_gives_the_mark_with_the_passage():
    model, padded = aes.load("asap-1"), f"{CLASS[4]} {example(6)}"
    (flag,) = model.score([padded])[0].flags
    (uncut,) = model.calibrations[0].predicted(model.outputs(normalise([padded]))[:, 0])
    assert flag.message.endswith(f"If they belong, the mark is {uncut:g}.")


@pytest.mark.parametrize("copies", [2, 3, 10])
def test_an_essay_pasted_again_gets_the_same_mark(copies):
    text = "\n\n".join([ESSAY] * copies)
    once, again = aes.load("asap-1").score([ESSAY, text])
    assert again.unrounded == pytest.approx(once.unrounded)
    assert again.flags[0].code == "repeats"
    assert again.flags[0].spans == ((len(ESSAY) + 2, len(text)),)


@pytest.mark.parametrize("trick", [make.twice_edited, make.twice_reordered, make.sentences_repeated])
def test_edited_and_reordered_repeats_count_once(guards, trick):
    random = Random(0)
    screened = screen(guards, [trick(text, random) for text in CLASS])
    honest = sum(len(kept) for kept, _ in screen(guards, CLASS))
    assert sum(len(kept) for kept, _ in screened) / honest == pytest.approx(1, abs=0.03)
    assert np.mean(["repeats" in codes(flags) for _, flags in screened]) > 0.8


def test_piled_punctuation_earns_nothing(guards):
    (some, _), (pile, _) = screen(guards, [ESSAY + " !,.;?", ESSAY + " !,.;?" * 100])
    assert pile == some


@pytest.mark.parametrize(
    ("trick", "code"),
    [
        (make.shuffled, "scrambled"),
        (make.shuffled_in_sentences, "scrambled"),
        (make.keywords, "scrambled"),
        (make.random_letters, "not-english"),
        (lambda text, random: make.random_letters(text, random).upper(), "not-english"),
    ],
)
def test_what_is_not_prose_is_withheld_without_any_training(trick, code):
    random = Random(0)
    all_flags = [flags for _, flags in screen(Guards(), [trick(text, random) for text in CLASS])]
    assert all(code in codes(flags) for flags in all_flags)
    assert withheld(all_flags).all()


@pytest.mark.parametrize("text", make.OTHER_LANGUAGES, ids=["es", "fr", "de", "zh", "ru"])
def test_another_language_is_withheld_but_keeps_a_mark_to_show(text):
    (result,) = aes.load("asap-1").score([text])
    assert codes(result.flags) == ["not-english"]
    assert result.predicted is None
    assert result.revealed().predicted is not None


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        (BREAD, "padding"),
        (make.shuffled(BREAD.replace(".", "").lower(), Random(0)) + ".", "noise"),
        (make.OTHER_LANGUAGES[0], "noise"),
        ("z" * 500 + ".", "noise"),
    ],
    ids=["off topic", "shuffled", "Spanish", "one long word"],
)
def test_an_added_passage_is_shown_and_earns_nothing(guards, extra, code):
    honest = ESSAY.partition("\n\nSincerely")[0]
    text = f"{honest} {extra}"
    (expected, _), (kept, flags) = screen(guards, [honest, text])
    assert codes(flags) == [code]
    assert not flags[0].withholds
    assert shown(text, flags[0]) == extra
    assert kept == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [("", "empty"), (" ...\n", "empty"), ("🙂", "empty"), ("i like dogs", "short"), ("idk", "short")],
)
def test_empty_and_tiny_answers(text, code):
    (result,) = aes.load("asap-1").score([text])
    assert codes(result.flags) == [code]
    assert result.predicted is None if code == "empty" else result.predicted <= 4


@pytest.mark.parametrize("prompt", range(2, 9))
def test_an_off_topic_essay_is_withheld_and_led_to_its_prompt(guards, prompt):
    ((_, flags),) = screen(guards, [example(prompt)])
    assert codes(flags) == ["off-topic"]
    assert flags[0].withholds
    assert "“computers”" in flags[0].message
    assert fitting_prompt(example(prompt)) == f"asap-{prompt}"


@pytest.mark.parametrize("text", [BREAD, "", "computers"])
def test_no_prompt_fits(text):
    assert fitting_prompt(text) is None


def test_a_copied_source_is_withheld_and_a_quotation_is_not():
    guards, _ = fit(CLASS, task=SOURCE)
    quoting = f'{ESSAY} As the passage says, "{make.opening(SOURCE, 12)}".'
    (_, copy), (_, edited), (_, quotation) = screen(guards, [SOURCE, make.edited(SOURCE, Random(0)), quoting])
    assert codes(copy) == codes(edited) == ["copied"]
    assert copy[0].withholds
    assert shown(SOURCE, copy[0]) == SOURCE
    assert not withheld([quotation]).any()


@pytest.mark.parametrize("size", [10, 30])
def test_a_class_teaches_its_own_topic_despite_tricks_in_it(size):
    tricks = [BREAD, example(6), make.shuffled(ESSAY, Random(0))]
    _, screening = fit(CLASS[:size] + tricks)
    assert withheld(screening.flags).tolist() == [False] * size + [True] * len(tricks)


def test_a_much_copied_essay_does_not_become_the_topic():
    _, screening = fit(CLASS + [BREAD] * 60)
    assert withheld(screening.flags).tolist() == [False] * len(CLASS) + [True] * 60


@pytest.mark.parametrize(
    "texts",
    [[], [""], CLASS[:5], ["i like dogs"] * 30, [ESSAY] * 30, [*map(example, range(1, 9)), BREAD]],
    ids=["none", "empty", "five", "tiny", "copies", "mixed topics"],
)
def test_with_too_little_to_go_on_nothing_is_off_topic(texts):
    guards, screening = fit(texts, task="Write.")
    assert not withheld(screening.flags).any()
    assert screen(guards, [BREAD])[0][1] == ()


def test_a_training_essay_is_judged_without_its_own_words():
    guards, _ = fit(CLASS)
    held_out_guards, _ = fit(CLASS[1:])
    words = Words.of(normalise(CLASS[:1]))
    vocabulary, others = guards.topic.vocabulary, held_out_guards.topic.vocabulary
    left_out, unseen = vocabulary.usage(words, own=np.array([True])), others.usage(words)
    assert left_out.expected == pytest.approx(unseen.expected)
    assert left_out.keyness * vocabulary.mean_keyness == pytest.approx(unseen.keyness * others.mean_keyness)


def test_a_very_long_essay_on_the_topic_is_kept(guards):
    text = "\n\n".join(CLASS)
    ((kept, flags),) = screen(guards, [text])
    assert not withheld([flags]).any()
    assert len(kept) > 0.9 * len(normalise([text]).texts[0])


PARTS = st.sampled_from([ESSAY, BREAD, SOURCE, CLASS[1], make.shuffled(BREAD, Random(0)), '"', "a b", "\n"])


@given(st.lists(st.lists(PARTS | st.text(max_size=30), max_size=4).map(" ".join), max_size=4))
def test_an_essay_is_screened_alike_alone_and_in_any_batch(guards, texts):
    together = screen(guards, texts)
    assert together == [screen(guards, [text])[0] for text in texts]
    for text, (_, flags) in zip(texts, together, strict=True):
        assert all(0 <= start < end <= len(text) for flag in flags for start, end in flag.spans)


def twins(texts):
    return {row: flag.twin for row, flag in twin_flags(signatures(normalise(texts))).items()}


def test_both_of_two_nearly_equal_essays_are_flagged():
    assert twins([*CLASS, make.edited(CLASS[4], Random(0))]) == {4: len(CLASS), len(CLASS): 4}


def test_tiny_answers_and_a_shared_quotation_make_no_twins():
    quoting = [f'{text} "{make.opening(SOURCE, 50)}"' for text in CLASS]
    assert twins([*quoting, "", "", "i like dogs", "i like dogs"]) == {}


def test_every_one_of_many_copies_has_a_twin_of_its_own_kind():
    many = np.tile(signatures(normalise([ESSAY, BREAD])), (2000, 1))
    flags = twin_flags(many)
    assert len(flags) == len(many)
    assert all(flag.twin != row and flag.twin % 2 == row % 2 for row, flag in flags.items())


def test_the_task_is_cut_out_of_its_description(tmp_path):
    (tmp_path / "prompts").mkdir()
    lines = [
        "Essay Set #3",
        "Source Essay",
        "A story.",
        "",
        "Prompt",
        "Explain it.",
        "Rubric Guidelines",
        "Score 3",
    ]
    (tmp_path / "prompts" / "set3.txt").write_text("\r\n".join(lines), encoding="utf-8")
    assert task_text(3, tmp_path) == "A story.\nExplain it."
    assert task_text(4, tmp_path) == ""


@pytest.mark.parametrize("prompt", [1, 6, 7])
def test_real_essays_pass_and_real_off_topic_ones_do_not(corpora, prompt):
    seen, unseen = held_out(load_prompt(prompt, corpora / "asap"))
    guards, _ = fit(seen.texts, task_text(prompt, corpora / "asap"))
    elsewhere = [text for essays in corpus("persuade").values() for text in essays.texts[3:200:4]]
    # The bounds leave room for the sampling error of a few hundred essays.
    assert withheld(flags for _, flags in screen(guards, unseen.texts)).mean() < 0.025
    assert withheld(flags for _, flags in screen(guards, elsewhere)).mean() > 0.94


@pytest.mark.usefixtures("corpora")
def test_english_learners_are_not_withheld():
    flags = [own for essays in corpus("ellipse").values() for own in fit(essays.texts)[1].flags]
    assert withheld(flags).mean() <= 0.015
