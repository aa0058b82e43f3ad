"""Guards against tricks: what of an essay is scored, and when its mark is withheld."""

from aes.model.guards.screening import Guards, Screening
from aes.model.guards.twins import signatures, twin_flags

__all__ = ["Guards", "Screening", "signatures", "twin_flags"]
