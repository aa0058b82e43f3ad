"""The figures that the tricks benchmark leaves beside the built-in models."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Literal

from aes.errors import UserError
from aes.paths import BUILT_IN_MODELS

FORMAT = 1
BUILT_IN_TRICKS = BUILT_IN_MODELS / "tricks.json"
_FORMS = {"sd": "{:+.3f}", "share": "{:.1%}", "qwk": "{:+.4f}"}
_AIMS = {"lower": "≤", "higher": "≥", "zero": "±"}


@dataclass(frozen=True)
class Trick:
    input: str
    measure: str
    unit: Literal["sd", "share", "qwk"]
    limit: float | None  # None for a figure given only for information
    better: Literal["lower", "higher", "zero"]
    values: dict[str, float]  # by prompt or corpus
    unguarded: dict[str, float] = field(default_factory=dict)

    def _badness(self, value: float) -> float:
        return {"lower": value, "higher": -value, "zero": abs(value)}[self.better]

    @property
    def heading(self) -> str:
        return f"{self.measure} (SD)" if self.unit == "sd" else self.measure

    @property
    def mean(self) -> float:
        return fmean(self.values.values())

    @property
    def worst(self) -> float:
        return max(self.values.values(), key=self._badness)

    @property
    def worst_unguarded(self) -> float | None:
        return max(self.unguarded.values(), key=self._badness, default=None)

    @property
    def meets_limit(self) -> bool:
        return self.limit is None or self._badness(self.worst) <= self._badness(self.limit)

    @property
    def aim(self) -> str:
        return f"{_AIMS[self.better]}{self.written(self.limit).lstrip('+')}"

    def written(self, value: float | None) -> str:
        return "" if value is None else _FORMS[self.unit].format(value)


@dataclass(frozen=True)
class Tricks:
    protocol: str
    rows: list[Trick]


def read_tricks(path: Path = BUILT_IN_TRICKS) -> Tricks:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] == FORMAT:
            return Tricks(content["protocol"], [Trick(**row) for row in content["rows"]])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is missing or damaged. The tricks benchmark writes it.") from error
    raise UserError(f"{path} was written by another version of Second Reader.")
