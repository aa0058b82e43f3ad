import pytest

import aes
from aes.asap.corpus import SCALES
from aes.asap.prompts import PROMPTS, prompt_of
from aes.samples import example, sample_class


def test_the_sample_class_covers_the_scale_with_distinct_essays():
    essays = sample_class()
    assert len(set(essays.texts)) == len(set(essays.ids)) == 30
    assert essays.scale == SCALES[1]
    assert set(essays.marks) == set(essays.scale.marks)
    assert example(1) not in essays.texts


@pytest.mark.parametrize("number", SCALES)
def test_each_example_gets_a_mark_on_its_own_prompt(number):
    name = PROMPTS[number].model_name
    assert prompt_of(name).number == number
    assert aes.load(name).score([example(number)])[0].predicted is not None
