"""Has a live page multiply the networks' matrices, since Pyodide's NumPy has no BLAS."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hearts_widget.players.expert import network
from hearts_widget.players.expert.network import Floats

Product = Callable[[Floats, Floats, Floats], None]
"""Sets its third matrix to the product of the others: js/src/pages/product.ts."""


def use_for_networks(product: Product) -> None:
    network.multiply = partial(_multiply, product)


def _multiply(product: Product, left: Floats, right: Floats) -> Floats:
    is_suited = left.dtype == right.dtype == np.float32 and right.ndim == 2 and left.size > 0
    if not is_suited or right.shape[1] % 8 or left.shape[-1] != len(right):
        return left @ right
    result = np.empty((*left.shape[:-1], right.shape[1]), np.float32)
    product(np.ascontiguousarray(left), np.ascontiguousarray(right), result)
    return result
