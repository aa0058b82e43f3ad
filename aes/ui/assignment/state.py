"""An open assignment, with the slow work on it kept between runs and shared between tabs."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import streamlit as st

from aes.assignments.assignment import Assignment, model_name
from aes.errors import UserError
from aes.model.result import Result

if TYPE_CHECKING:
    from aes.assignments.advice import Advice
    from aes.assignments.classroom import Classroom
    from aes.assignments.track_record import TrackRecord
    from aes.model.model import Model


@dataclass
class Opened:
    """Each part is worked out when a step first asks for it, so what is drawn earlier does not wait."""

    assignment: Assignment
    obstacle: str = ""  # why `classroom` or `advice` is None

    @cached_property
    def classroom(self) -> "Classroom | None":
        try:
            return _classroom(self._class_key, self.assignment)
        except UserError as error:
            self.obstacle = str(error)
            return None

    @cached_property
    def advice(self) -> "Advice | None":
        from aes.assignments.advice import Advice

        if self.classroom is None:
            return None
        try:
            return Advice.of(self.classroom, self.assignment.essays, self.assignment.scale)
        except UserError as error:
            self.obstacle = str(error)
            return None

    @cached_property
    def results(self) -> list[Result]:
        """With flags alone until there are suggestions."""
        if self.advice:
            return self.advice.results
        if self.classroom:
            flags, withheld = self.classroom.flags, self.classroom.withheld
            return [Result(None, own, withheld(row)) for row, own in enumerate(flags)]
        return [Result(None)] * len(self.assignment.essays)

    @cached_property
    def track_record(self) -> "TrackRecord | None":
        return _track_record(self._marks_key, self.advice) if self.advice else None

    def model(self, advice: "Advice") -> "Model":
        return _model(self._marks_key, model_name(self.assignment.key), self.assignment.details.title, advice)

    @property
    def _marks_key(self) -> str:
        marks = [(essay.given_mark, essay.blind_mark) for essay in self.assignment.essays]
        return f"{self._class_key} {self.assignment.scale} {marks}"

    @property
    def _class_key(self) -> str:
        # An essay's text never changes and its number is never reused.
        numbers = [essay.number for essay in self.assignment.essays]
        return f"{self.assignment.key} {numbers} {self.assignment.details.task_and_source}"


def forget_essays() -> None:
    """Deleted work should not linger in memory either."""
    _classroom.clear()
    _model.clear()


@st.cache_resource(max_entries=3, show_spinner="Reading the class…")
def _classroom(key: str, _assignment: Assignment) -> "Classroom":
    from aes.assignments.classroom import Classroom

    texts = [essay.student.text for essay in _assignment.essays]
    return Classroom.prepare(texts, _assignment.details.task_and_source)


@st.cache_resource(max_entries=8, show_spinner=False)
def _track_record(key: str, _advice: "Advice") -> "TrackRecord":
    from aes.assignments.track_record import TrackRecord

    return TrackRecord.of(_advice)


@st.cache_resource(max_entries=2, show_spinner=False)
def _model(key: str, name: str, title: str, _advice: "Advice") -> "Model":
    return _advice.model(name, title)
