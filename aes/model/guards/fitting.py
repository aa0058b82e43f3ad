"""Which of the models on this machine an off-topic essay belongs to."""

from contextlib import suppress

from aes.errors import UserError
from aes.model import library
from aes.model.guards.words import Words
from aes.text.normal import normalise

# Of a middling essay's relevance: not being withheld is too little to send a teacher to another prompt.
_GOOD_FIT = 0.45


def fitting_prompt(text: str) -> str | None:
    """The name of the model whose topic the essay fits best, if it fits any."""
    words = Words.of(normalise([text]))
    fits = {}
    for info in library.available():
        if info.name != library.SAMPLE_MODEL:  # it shares its topic with the first ASAP prompt
            with suppress(UserError):
                topic = library.load(info.name).guards.topic
                fits[info.name] = topic.closeness(words)[0] if topic else 0
    return max((name for name in fits if fits[name] >= _GOOD_FIT), key=fits.__getitem__, default=None)
