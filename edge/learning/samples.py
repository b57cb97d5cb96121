"""What every trainer shares."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from edge.core.engine import MAX_SYMBOLS
from edge.errors import InkedgeError
from edge.ink import Ink

Labels = NDArray[np.intp]
Progress = Callable[[float], None]  # called with the share done


def no_progress(share: float) -> None:
    pass


def numbered(inks: Sequence[Ink]) -> tuple[tuple[str, ...], Labels]:
    """The symbols in order, and each sample's place among them."""
    for number, ink in enumerate(inks, 1):
        if not ink.label or not len(ink.points):
            raise InkedgeError(f"Training sample {number} needs both a label and ink.")
    symbols = sorted({str(ink.label) for ink in inks})
    if not 1 <= len(symbols) <= MAX_SYMBOLS:
        raise InkedgeError(
            f"Training needs 1 to {MAX_SYMBOLS} different labels; there are {len(symbols)}."
        )
    places = {symbol: place for place, symbol in enumerate(symbols)}
    return tuple(symbols), np.array([places[str(ink.label)] for ink in inks])


def check_rate(rate: float) -> None:
    if not 0 < rate <= 1:
        raise InkedgeError("The learning rate must be above 0, and at most 1.")
