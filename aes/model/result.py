"""What scoring returns for one essay."""

from dataclasses import dataclass, replace

# Start and end of a stretch of the essay as it was typed.
Span = tuple[int, int]


@dataclass(frozen=True)
class Flag:
    """A reason for the teacher to look at an essay."""

    code: str  # short and stable: the `flags` column of exports
    message: str  # the evidence, in plain words
    withholds: bool = False
    spans: tuple[Span, ...] = ()
    twin: int | None = None  # the position of a nearly identical essay among those scored together


@dataclass(frozen=True)
class Mark:
    predicted: float
    low: float
    high: float
    unrounded: float
    traits: dict[str, float]


@dataclass(frozen=True)
class Result:
    """A withheld or missing mark reads as None, never 0."""

    mark: Mark | None  # None only for an empty essay
    flags: tuple[Flag, ...] = ()
    withheld: bool = False

    def revealed(self) -> "Result":
        """The same result with its mark shown anyway."""
        return replace(self, withheld=False)

    @property
    def shown(self) -> Mark | None:
        return None if self.withheld else self.mark

    @property
    def predicted(self) -> float | None:
        return self.shown.predicted if self.shown else None

    @property
    def low(self) -> float | None:
        return self.shown.low if self.shown else None

    @property
    def high(self) -> float | None:
        return self.shown.high if self.shown else None

    @property
    def unrounded(self) -> float | None:
        return self.shown.unrounded if self.shown else None

    @property
    def traits(self) -> dict[str, float]:
        return self.shown.traits if self.shown else {}
