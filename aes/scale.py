"""The marks an assignment can be given."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aes.errors import UserError

MOST_MARKS = 1001
_NUMBER = re.compile(r"([-+]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+))\s*(?:%|/\s*\d+(?:[.,]\d+)?)?", re.ASCII)
_LETTER_SCALES = (
    ("F", "D", "C", "B", "A"),
    ("F", "E", "D", "C", "B", "A"),
    ("F", "D-", "D", "D+", "C-", "C", "C+", "B-", "B", "B+", "A-", "A", "A+"),
)
_EXAMPLES = "Write it like 1:6, 1:5:0.5 for half marks, or F,D,C,B,A for letters from lowest to highest."


def read_number(cell: str) -> float | None:
    """The number in a cell such as `3`, `3,5`, `85%` or `8.00 / 10`, or None if it holds none."""
    match = _NUMBER.fullmatch(cell.strip().replace("−", "-"))
    return float(match[1].replace(",", ".")) if match else None


def _letter(cell: str) -> str:
    return cell.strip().replace("−", "-").replace("–", "-").upper()


@dataclass(frozen=True)
class Scale:
    """Evenly spaced marks. Letters, lowest first, stand for 0, 1, 2 and so on."""

    low: float
    high: float
    step: float = 1.0
    letters: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (math.isfinite(self.high - self.low) and self.low < self.high and self.step > 0):
            raise UserError("A scale needs a lowest mark below its highest, and a step above zero.")
        steps = (self.high - self.low) / self.step
        if steps >= MOST_MARKS:
            raise UserError(f"A scale can have at most {MOST_MARKS:,} marks. Use a larger step.")
        if round(steps) < 1 or abs(steps - round(steps)) > 1e-6:
            raise UserError(f"Steps of {self.step:g} do not lead from {self.low:g} to {self.high:g}.")

    @classmethod
    def parse(cls, text: str) -> "Scale":
        """Read `1:6`, `1:5:0.5` or `F,D,C,B,A`. The inverse of `str`."""
        if ":" in text:
            numbers = [number for part in text.split(":") if (number := read_number(part)) is not None]
            if len(numbers) == text.count(":") + 1 <= 3:
                return cls(numbers[0], numbers[1], numbers[2] if numbers[2:] else 1.0)
        else:
            letters = tuple(part.strip() for part in text.split(","))
            distinct = len(set(map(_letter, letters))) == len(letters) > 1
            if distinct and all(letter and read_number(letter) is None for letter in letters):
                return cls._of_letters(letters)
        raise UserError(f"“{text}” is not a scale. {_EXAMPLES}")

    @classmethod
    def _of_letters(cls, letters: tuple[str, ...]) -> "Scale":
        # People list grades from the top, and nobody means A to be the lowest.
        if _letter(letters[0]) in ("A", "A+", "A*"):
            letters = letters[::-1]
        return cls(0, len(letters) - 1, 1, letters)

    @classmethod
    def infer(cls, cells: Iterable[str | float]) -> "Scale":
        """The narrowest usual scale that holds these marks. Blank cells are passed over."""
        given = {str(cell).strip() for cell in cells} - {"", "nan"}
        if not given:
            raise UserError("No essay has a mark.")
        for letters in _LETTER_SCALES:
            if set(map(_letter, given)) <= set(letters):
                return cls._of_letters(letters)
        if odd := sorted(cell for cell in given if read_number(cell) is None):
            raise UserError(f"“{odd[0]}” is not a mark. Correct it, or give the scale. {_EXAMPLES}")
        values = np.array([read_number(cell) for cell in given], dtype=float)
        if values.min() == values.max():
            raise UserError(f"Every mark is {values[0]:g}. At least two different marks are needed.")
        for step in (1, 0.5, 0.25, 0.1, 0.05, 0.01):
            if np.allclose(values / step, np.round(values / step), rtol=0, atol=1e-6):
                return cls(float(values.min()), float(values.max()), step)
        raise UserError(f"The marks are not evenly spaced. Round them, or give the scale. {_EXAMPLES}")

    def __str__(self) -> str:
        numbers = (self.low, self.high) if self.step == 1 else (self.low, self.high, self.step)
        return ",".join(self.letters) or ":".join(f"{number:.12g}" for number in numbers)

    @property
    def marks(self) -> NDArray[np.float64]:
        return self.nearest(np.arange(self.low, self.high + self.step / 2, self.step))

    @property
    def description(self) -> str:
        steps = "" if self.step == 1 else f" in steps of {self.step:g}"
        return f"{self.label(self.low)} to {self.label(self.high)}{steps}"

    def nearest(self, values: ArrayLike) -> NDArray[np.float64]:
        """Round each value to a mark on the scale."""
        steps = np.floor((np.clip(values, self.low, self.high) - self.low) / self.step + 0.5)
        return np.round(self.low + steps * self.step, 9)

    def value(self, cell: str | float) -> float:
        """The value of a mark as a teacher wrote it."""
        letters = list(map(_letter, self.letters))
        if not isinstance(cell, str):
            value: float | None = float(cell)
        elif letters:
            value = letters.index(_letter(cell)) if _letter(cell) in letters else None
        else:
            value = read_number(cell)
        if value is None or not abs(self.nearest(value) - value) < 1e-6:
            shown = cell.strip() if isinstance(cell, str) else f"{cell:g}"
            raise UserError(f"The mark “{shown}” is not on the scale {self.description}.")
        return float(value)

    def label(self, value: float | None) -> str:
        """A mark as a teacher writes it. A missing mark is empty."""
        if value is None or math.isnan(value):
            return ""
        return self.letters[round(value)] if self.letters else f"{value:.12g}"
