"""From marked essays to a model that can be saved."""

from dataclasses import replace

import numpy as np

from aes.kernels.vectors import load_vectors
from aes.marked import MarkedEssays
from aes.model.design import Design, check_size
from aes.model.explanation import WORDING_KERNELS, passage_spread
from aes.model.fit import Fit
from aes.model.info import ModelInfo
from aes.model.learning import check_marks, learn
from aes.model.model import Model, Weights
from aes.model.norms import Norms

_MOST_ESSAYS_FOR_NORMS = 600


def train(
    essays: MarkedEssays,
    name: str,
    method: str = "fused",
    task: str = "",
    vectors: str | None = None,
    title: str | None = None,
) -> Model:
    """`task` is what the students were given to read; `vectors` a vector file or a gensim-data name."""
    check_size(essays.texts, method)
    check_marks(essays)
    design = Design.prepare(essays.texts, method, task, load_vectors(vectors) if vectors else None)
    return assemble(design, learn(design, np.arange(len(essays)), essays), essays, name, title)


def assemble(design: Design, fit: Fit, essays: MarkedEssays, name: str, title: str | None = None) -> Model:
    """The primal form of a fit. `essays` are those that it learned from."""
    weights = {kernel: Weights.of(values) for kernel, values in fit.primal_weights(design).items()}
    # Evenly through the marks, so that the lowest and the highest are both in it.
    count = min(len(essays), _MOST_ESSAYS_FOR_NORMS)
    sample = np.argsort(essays.marks, kind="stable")[
        np.linspace(0, len(essays) - 1, count).round().astype(int)
    ]
    tokens = design.tokens.take(fit.rows[sample])
    wording = sum(
        (design.blocks[k][fit.rows[sample]] @ weights[k].values for k in weights if k in WORDING_KERNELS),
        np.zeros((count, 1)),
    )
    model = Model(
        info=ModelInfo(
            name=name,
            title=title or name,
            method=design.method,
            scale=essays.scale,
            trait_scales={trait_name: trait.scale for trait_name, trait in essays.traits.items()},
            mark_counts=tuple(int(np.isclose(essays.marks, mark).sum()) for mark in essays.scale.marks),
        ),
        guards=design.guards,
        feature_map=design.feature_map,
        weights=weights,
        intercept=fit.intercept,
        calibrations=fit.calibrations,
        norms=Norms.of(tokens, essays.marks[sample], design.feature_map, wording[:, 0]),
    )
    return replace(model, norms=replace(model.norms, passage_spread=passage_spread(model, tokens)))
