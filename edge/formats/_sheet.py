"""Where each sample goes in a picture: one fills it, and several share it in rows of cells."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from edge.ink import Ink, Points
from edge.ink.geometry import ruled_bounds

SAMPLES_PER_FILE = 10_000
INK, RULING, CAPTION = "#14213d", "#b8c4d6", "#64748b"
_ALONE_PX, _SHEET_PX, _LEAST_CELL_PX = 1200, 1600, 64
_MARGIN = 0.14  # of a cell's height, above and below


class Cell(NamedTuple):
    """Positions are in pixels."""

    strokes: list[Points]
    ruling: list[Points]
    caption: str
    caption_at: tuple[float, float]


class Sheet:
    def __init__(self, inks: Sequence[Ink]) -> None:
        self._inks = inks
        self._boxes = [*map(ruled_bounds, inks)]
        sizes = np.array([high - low for low, high in self._boxes])
        aspect = float(np.median((sizes[:, 0] + 1e-100) / (sizes[:, 1] + 1e-100)).clip(0.7, 6))
        self._across = min(len(inks), math.ceil(math.sqrt(len(inks) / aspect)))
        if len(inks) == 1:
            height = _ALONE_PX / max(aspect, 1.5)
        else:
            least = _LEAST_CELL_PX / math.sqrt(aspect)
            height = min(max(_SHEET_PX / self._across / aspect, least), _ALONE_PX / 3)
        self._cell = np.array([height * aspect, height]).round()
        self._scales = ((1 - 2 * _MARGIN) * self._cell / np.maximum(sizes, 1e-100)).min(axis=1)
        self.width = int(self._cell[0]) * self._across
        self.height = int(self._cell[1]) * math.ceil(len(inks) / self._across)
        self.line_px = min(max(height / 60, 1.2), 2.5)
        self.caption_px = min(max(height * 0.11, 8), 28)
        life_size = len(inks) == 1 and inks[0].unit == "mm" and sizes.max() > 0.1
        self.px_per_mm = float(self._scales[0]) if life_size else None

    def __iter__(self) -> Iterator[Cell]:
        for number, (ink, (low, high)) in enumerate(zip(self._inks, self._boxes, strict=True)):
            corner = self._cell * divmod(number, self._across)[::-1]
            middle, centre, scale = (low + high) / 2, corner + self._cell / 2, self._scales[number]
            ends = corner[0] + self._cell[0] * np.array([0.04, 0.96])
            levels = astuple(ink.ruling) if ink.ruling else ()
            caption = "".join(filter(str.isprintable, ink.label or ""))
            yield Cell(
                [(stroke[:, :2] - middle) * scale + centre for stroke in ink.strokes],
                [
                    np.column_stack([ends, [(y - middle[1]) * scale + centre[1]] * 2])
                    for y in np.clip(levels, low[1], high[1])
                ],
                caption[: int(1.6 * self._cell[0] / self.caption_px)],
                (float(ends[0]), float(corner[1] + self.caption_px * 1.1)),
            )
