"""Slow first-time work, done in the background while the teacher is still pasting."""

import threading
from contextlib import suppress
from importlib import import_module

from aes.errors import UserError
from aes.model.guards.fitting import fitting_prompt
from aes.model.model import Model
from aes.model.neighbours import neighbour_index
from aes.ui import charts
from aes.ui.mark import training_marks_chart
from aes.ui.themes import histogram_chart


def warm_up(model: Model) -> None:
    """Call this last on a page, so that it does not compete with drawing the page."""
    threading.Thread(target=_prepare, args=(model.info.name,), daemon=True).start()


def _prepare(name: str) -> None:
    """Each step keeps its result, so a second call costs nothing."""
    import_module("pandas")  # Streamlit needs it for any table or chart
    charts.specification(training_marks_chart)
    charts.specification(charts.distribution_chart)
    # The page meets the same fault when it asks for the neighbours, and shows it there.
    with suppress(UserError, OSError):
        charts.specification(histogram_chart, neighbour_index(name) is not None)
        # An off-topic essay is tried on every model.
        fitting_prompt("")
