from collections.abc import Callable

# Called with the steps done and the steps in all.
Progress = Callable[[int, int], None]


def silent(done: int, total: int) -> None:
    """The default for callers that show no progress."""
