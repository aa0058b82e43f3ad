from dataclasses import dataclass

from aes.scale import Scale


@dataclass(frozen=True)
class ModelInfo:
    """What a list of models needs, without their weights."""

    name: str
    title: str
    method: str
    scale: Scale
    trait_scales: dict[str, Scale]
    mark_counts: tuple[int, ...]  # training essays at each of `scale.marks`
