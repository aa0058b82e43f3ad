"""Why a student has no text to grade."""

from aes.errors import UserError

# The code that exports show, then how to count one and several in a summary.
PROBLEMS = {
    "empty": ("empty", "empty"),
    "scan": ("scan", "scans"),
    "link": ("link", "links"),
    "unsupported": ("unsupported file", "unsupported files"),
    "damaged": ("damaged file", "damaged files"),
    "locked": ("locked file", "locked files"),
    "too-long": ("too long", "too long"),
}


class Unreadable(UserError):
    """One student's file gives no essay. In a class this becomes their row, and the rest are graded."""

    def __init__(self, problem: str, reason: str) -> None:
        super().__init__(reason)
        self.problem = problem
