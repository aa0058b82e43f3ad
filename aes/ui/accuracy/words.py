"""The names and explanations that the Accuracy page uses throughout."""

import math

from aes.asap.prompts import PROMPTS

METHOD_NAMES = {
    "fused": "Second Reader",
    "paper": "The 2018 method",
    "hisk": "Wording alone",
    "boswe": "Themes alone",
    "words": "Word count alone",
}
RATERS = "Two human raters"
METHODS_NOTE = (
    "Wording is the HISK string kernel and themes are BOSWE. The 2018 method adds the two. "
    "Those three learn with nu-SVR."
)
AGREEMENT = "Agreement (QWK)"
AGREEMENT_NOTE = (
    "Agreement is quadratic weighted kappa (QWK): 1 is a perfect match, 0 is no better than chance, "
    "and a large miss costs far more than a small one."
)


def prompt_name(prompt: str) -> str:
    return f"Prompt {prompt}: {PROMPTS[int(prompt)].title}"


def kappa(value: float) -> str:
    return "–" if math.isnan(value) else f"{value:.3f}"
