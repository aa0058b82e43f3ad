"""The prior that orders a class before any essay is marked."""

from collections.abc import Iterable

from aes.marked import MarkedEssays
from aes.model import archive
from aes.model.few_marks.prior import PRIOR_FILE, Prior


def build_prior(prompts: Iterable[MarkedEssays]) -> None:
    archive.write(PRIOR_FILE, prior=Prior.fit(prompts))
    PRIOR_FILE.chmod(0o644)
