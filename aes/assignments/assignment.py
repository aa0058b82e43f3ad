"""A teacher's assignment, as it stood when it was read from disk."""

from dataclasses import dataclass

from aes.errors import UserError
from aes.files.roster import Roster, Student
from aes.scale import Scale

GIVEN, ACCEPTED, UNREVIEWED = "given", "accepted", "unreviewed"
LONGEST_TITLE = 120
GOOD_START = 20  # marks; beyond it each one adds much less


@dataclass(frozen=True)
class Details:
    title: str
    scale: Scale
    task: str = ""
    source: str = ""

    def __post_init__(self) -> None:
        if not 0 < len(self.title.strip()) <= LONGEST_TITLE:
            raise UserError(f"Give the assignment a title of up to {LONGEST_TITLE} characters.")

    @property
    def task_and_source(self) -> str:
        return f"{self.task}\n\n{self.source}".strip()


@dataclass(frozen=True)
class Essay:
    number: int  # never reused within an assignment
    student: Student
    group: str = ""  # the class it came with
    mark: float | None = None  # confirmed: given or accepted
    accepted: bool = False
    # Outlives a later change of mind, or correcting the disagreements would flatter the accuracy.
    blind_mark: float | None = None
    suggestion_seen: bool = False
    comment: str = ""

    @property
    def given_mark(self) -> float | None:
        """The only kind of mark that is ever learned from."""
        return None if self.accepted else self.mark

    @property
    def status(self) -> str:
        return UNREVIEWED if self.mark is None else ACCEPTED if self.accepted else GIVEN

    @property
    def is_blind(self) -> bool:
        return self.mark is not None and self.mark == self.blind_mark


@dataclass(frozen=True)
class Step:
    """One change of marks that can be undone."""

    number: int
    description: str


@dataclass(frozen=True)
class Assignment:
    key: str
    details: Details
    essays: list[Essay]
    rosters: list[Roster]  # the same students in the same order, under the headings they came with
    last_step: Step | None

    @property
    def scale(self) -> Scale:
        return self.details.scale


def model_name(key: str) -> str:
    """The name under which an assignment is kept as a model."""
    return f"assignment-{key}"


def essays_in_words(count: int) -> str:
    return f"{count:,} {'essay' if count == 1 else 'essays'}"
