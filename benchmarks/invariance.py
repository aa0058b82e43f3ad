"""Measure what must not change a mark, with the built-in models.

python -m benchmarks.invariance
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

import aes
from aes.asap.corpus import SCALES
from aes.model.result import Result
from aes.text.lexicon import lexicon
from benchmarks.common import asap, print_table

_ESSAYS = 300
_LIMIT = 0.05  # standard deviations of the human scores
_PLACES = ["Chicago", "New York", "Mexico", "Lake Tahoe", "Florida", "China"]
_UNMASKED = {
    "CAPS": ["Facebook", "Internet", "Google", "Christmas", "Mom", "Xbox", "English", "Smith"],
    "CITY": _PLACES,
    "DATE": ["Monday", "2009", "last summer", "June 5th"],
    "DR": ["Dr. Patel", "Dr. Jones"],
    "EMAIL": ["sam@example.org"],
    "LOCATION": _PLACES,
    "MONEY": ["$20", "$1,500", "five dollars"],
    "MONTH": ["May", "March", "October"],
    "NUM": ["3", "12", "250", "1,000", "2.5"],
    "ORGANIZATION": ["Harvard University", "Microsoft", "NASA", "Lincoln Middle School"],
    "PERCENT": ["45%", "80%", "60 percent"],
    "STATE": ["Ohio", "North Carolina"],
    "TIME": ["7:30", "6 pm", "noon"],
}
_NAMES = (
    ["Emily", "John Smith", "Grace", "Mr. Brown", "Will", "Sarah"],
    ["DeShawn", "Nguyen Thi Mai", "José", "Mrs. Okafor", "Aaliyah", "Mohammed"],
)


def unmasked(text: str, names: list[str]) -> str:
    """The same mask always gets the same words, whichever the names."""

    def real(mask: re.Match[str]) -> str:
        return Random(f"{mask[0]}{len(text)}").choice(_UNMASKED.get(mask[1], names))

    return re.sub(r"@([A-Z]+)\d+", real, text)


def _respeller() -> Callable[[str], str]:
    british = {american: spelling for spelling, american in lexicon().american.items()}
    return lambda text: re.sub(r"\b[a-z]+\b", lambda word: british.get(word[0], word[0]), text)


_RETYPED: dict[str, Callable[[str], str]] = {
    "Curly quotes": lambda text: re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’"),
    "Straight quotes": lambda text: re.sub("[“”]", '"', re.sub("[‘’]", "'", text)),
    "Paragraphs and Windows line ends": lambda text: "\t" + text.replace(". ", ".\r\n\r\n  ") + "\r\n",
    "Non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "Invisible characters": lambda text: "\ufeff" + text.replace("e", "e\u200b").replace("t", "\u00adt"),
    "Decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


def _outcome(result: Result) -> tuple:
    """The last digits of a float depend on how the essays were batched."""
    mark = result.mark and replace(result.mark, unrounded=round(result.mark.unrounded, 9))
    return mark, [flag.code for flag in result.flags]


def measure(prompt: int) -> dict[str, float | int]:
    essays, model = asap(prompt), aes.load(f"asap-{prompt}")
    masked = Random(prompt).sample(essays.texts, _ESSAYS)
    named, renamed = ([unmasked(text, names) for text in masked] for names in _NAMES)

    def change(before: list[str], after: list[str]) -> float:
        old, new = (
            [result.revealed().unrounded for result in model.score(texts)] for texts in (before, after)
        )
        return float(np.mean(np.subtract(new, old)) / essays.marks.std())

    figures: dict[str, float | int] = {
        "Real names and numbers for masks (SD)": change(masked, named),
        "Other names (SD)": change(named, renamed),
        "British spelling (SD)": change(masked, list(map(_respeller(), masked))),
    }
    expected = list(map(_outcome, model.score(renamed)))
    for name, retype in _RETYPED.items():
        found = map(_outcome, model.score(list(map(retype, renamed))))
        figures[f"{name} (results changed)"] = sum(a != b for a, b in zip(expected, found, strict=True))
    return figures


def main() -> None:
    figures = [measure(prompt) for prompt in SCALES]
    print(
        f"{_ESSAYS} essays a prompt. Mean changes must stay within {_LIMIT} SD, and no result may change.\n"
    )
    print_table(
        ["Change", *map(str, SCALES)], ([name, *(prompt[name] for prompt in figures)] for name in figures[0])
    )


if __name__ == "__main__":
    main()
