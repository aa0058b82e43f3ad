"""The report that `aes evaluate` writes and the Accuracy page reads: aggregate figures only."""

import json
import math
from dataclasses import asdict, dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

from aes.errors import UserError
from aes.evaluation.breakdown import LengthGroup
from aes.evaluation.figures import Figures, Kappa
from aes.paths import BUILT_IN_MODELS, atomic_write

FORMAT = 1
BUILT_IN_REPORT = BUILT_IN_MODELS / "report.json"


@dataclass
class Section:
    """Cross-validation, by method and then by prompt."""

    protocol: str
    figures: dict[str, dict[str, Figures]] = field(default_factory=dict)


@dataclass
class Curves:
    """QWK of whole marks, by method, then by prompt or pair of prompts, then by step along the curve."""

    protocol: str
    figures: dict[str, dict[str, dict[str, Kappa]]] = field(default_factory=dict)


@dataclass
class Report:
    repeated: Section | None = None
    given: Section | None = None
    kernels: Curves | None = None  # a step for each kernel added
    transfer: Curves | None = None  # a step for each number of marked target essays

    @property
    def main(self) -> Section | None:
        """The cross-validation to lead with."""
        return self.repeated or self.given

    def update(self, newer: "Report") -> None:
        """Take in newer figures. Older ones stay only where they were measured by the same protocol."""
        for name, section in vars(newer).items():
            kept = getattr(self, name)
            if section and kept and section.protocol == kept.protocol:
                for method, prompts in section.figures.items():
                    kept.figures[method] = dict(sorted((kept.figures.get(method, {}) | prompts).items()))
            elif section:
                setattr(self, name, section)


def write_report(report: Report, path: Path) -> None:
    sections = {name: asdict(section) for name, section in vars(report).items() if section}
    content = json.loads(
        json.dumps({"format": FORMAT, "sections": sections}),
        parse_float=lambda digits: round(float(digits), 5),
        parse_constant=lambda _: None,  # JSON has no NaN
    )
    with atomic_write(path) as file:
        file.write(json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")
    path.chmod(0o644)  # it holds nothing private, and ships with the models


def _revive(item: dict[str, Any]) -> Any:
    """One JSON object, as the type that has just these fields."""
    values: dict[str, Any] = {key: math.nan if value is None else value for key, value in item.items()}
    for kind in (Kappa, LengthGroup, Figures):
        if item.keys() == {each.name for each in fields(kind)}:
            return kind(**values)
    return values


def read_report(path: Path) -> Report:
    try:
        content = json.loads(path.read_bytes(), object_hook=_revive)
        if content["format"] == FORMAT:
            kinds = {"repeated": Section, "given": Section, "kernels": Curves, "transfer": Curves}
            return Report(**{name: kinds[name](**section) for name, section in content["sections"].items()})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{path} is not a report of `aes evaluate`, or it is damaged.") from error
    raise UserError(f"{path} was written by another version of Second Reader. Delete it and evaluate again.")


@cache
def built_in_report() -> Report:
    return read_report(BUILT_IN_REPORT)
