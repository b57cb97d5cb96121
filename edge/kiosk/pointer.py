"""Pen, finger and mouse as one kind of input."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Self

import numpy as np
from pygame import Rect

from edge.devices.pen import NOMINAL_WIDTH_MM, Area, PenSample
from edge.ink import Points


class Source(Enum):
    PEN = auto()
    FINGER = auto()
    MOUSE = auto()


class Phase(Enum):
    DOWN = auto()
    MOVE = auto()
    UP = auto()
    HOVER = auto()


class Pointer(NamedTuple):
    phase: Phase
    source: Source
    at: tuple[float, float]  # pixels
    sample: PenSample  # the same place in millimetres, with the time and pressure


@dataclass(frozen=True, slots=True)
class Projection:
    """The tablet laid over the screen: centred, in true shape, and reaching every pixel."""

    area: Area
    px_per_mm: float
    left_px: float
    top_px: float

    @classmethod
    def onto(cls, size: tuple[int, int], area: Area | None = None) -> Self:
        """With no tablet, the screen stands for a small one."""
        width, height = size
        area = area or Area(NOMINAL_WIDTH_MM, NOMINAL_WIDTH_MM * height / width, measured=False)
        scale = max(width / area.width_mm, height / area.height_mm)
        left, top = (width - area.width_mm * scale) / 2, (height - area.height_mm * scale) / 2
        return cls(area, scale, left, top)

    def to_px(self, x_mm: float, y_mm: float) -> tuple[float, float]:
        return self.left_px + x_mm * self.px_per_mm, self.top_px + y_mm * self.px_per_mm

    def to_mm(self, x_px: float, y_px: float) -> tuple[float, float]:
        return (x_px - self.left_px) / self.px_per_mm, (y_px - self.top_px) / self.px_per_mm

    def area_mm(self, rect: Rect) -> tuple[float, float, float, float]:
        """Left, top, width and height."""
        (left, top), (right, bottom) = self.to_mm(*rect.topleft), self.to_mm(*rect.bottomright)
        return left, top, right - left, bottom - top

    def stroke_px(self, stroke_mm: Points) -> Points:
        return stroke_mm[:, :2] * self.px_per_mm + np.array((self.left_px, self.top_px), np.float64)
