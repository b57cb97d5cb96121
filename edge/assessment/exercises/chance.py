"""Where a layout's randomness comes from."""

import random
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

Chance: TypeAlias = "np.random.Generator | _Unseeded"


def chance_of(seed: int | None) -> Chance:
    """Only a seed needs numpy.random, which would add 2.5 MB to the kiosk for a pupil's game."""
    return _Unseeded() if seed is None else np.random.default_rng(seed)


class _Unseeded:
    """The draws that layouts make of a Generator, from Python's own."""

    def uniform(self, low: ArrayLike = 0, high: ArrayLike = 1, size: Any = None) -> Any:
        draw = np.vectorize(random.uniform)
        return draw(low if size is None else np.full(size, low), high)[()]

    def choice(self, options: Sequence[int]) -> int:
        return random.choice(options)

    def permutation(self, words: Sequence[str]) -> list[str]:
        return random.sample(words, len(words))
