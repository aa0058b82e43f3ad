"""What a user would otherwise write: TF-IDF on character 1-5-grams, and ridge regression."""

from typing import Any

from aes.marked import MarkedEssays

IMPORTS = "import sklearn.feature_extraction.text, sklearn.linear_model"


def train(essays: MarkedEssays) -> Any:
    """Learns the overall mark alone. Score with `predict(texts)`."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 5)), Ridge())
    return pipeline.fit(essays.texts, essays.marks)
