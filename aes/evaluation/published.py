"""Figures quoted from the literature, through secondary sources. None was measured here."""

from typing import NamedTuple


class Quoted(NamedTuple):
    name: str
    qwk: float  # the mean over the eight ASAP prompts
    protocol: str


_NEURAL = "Neural. Five folds; learns from 60% of a prompt and tunes on 20%."

OVERALL = (
    Quoted("NPCR", 0.817, f"{_NEURAL} An outside re-run of its code got 0.793."),
    Quoted("R2BERT", 0.794, _NEURAL),
    Quoted("Cozma et al. 2018", 0.785, "HISK + BOSWE. Five folds repeated ten times; learns from 80%."),
    Quoted("LSTM-CNN-attention", 0.764, _NEURAL),
    Quoted("SkipFlow", 0.764, _NEURAL),
    Quoted("EASE", 0.705, "Regression on hand-made features."),
)
WITH_TRAITS = Quoted("SaMRL-large", 0.722, _NEURAL)
# Cozma et al. 2018, cross-domain, with this many marked target essays.
TRANSFER_COUNT = 100
TRANSFER = {"1→2": 0.661, "3→4": 0.779, "5→6": 0.788, "7→8": 0.649}
