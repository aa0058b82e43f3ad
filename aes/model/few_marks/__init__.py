"""Learning from a few marks, with a prior from other prompts and the class's unmarked essays."""

from aes.model.few_marks.learner import ClassLearner, Suggestions

__all__ = ["ClassLearner", "Suggestions"]
