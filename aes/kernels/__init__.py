from aes.kernels.hisk import hisk

__all__ = ["hisk"]
