"""Ink and plots reduced to the numbers that the templates draw as SVG."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from edge.ink import Ink, Points
from edge.ink.geometry import ruled_bounds

GRID = 1500  # a drawing's longer side, in whole SVG units
_MARGIN = 0.08


class Drawing(NamedTuple):
    width: int
    height: int
    path: str
    hover: str
    starts: str  # a dot where each stroke begins
    lines: list[tuple[int, bool]]  # the y of each ruled line, and whether it is the baseline


def draw(inks: Sequence[Ink | None], *, hover: bool = False) -> list[Drawing | None]:
    """Draw the inks at one scale, so that their sizes compare. None for a missing or empty one."""
    boxes = [ruled_bounds(ink) if ink and len(ink.points) else None for ink in inks]
    size = np.max([np.full(2, 1e-9), *(box[1] - box[0] for box in boxes if box)], axis=0)
    size = np.maximum(size, size.max() * np.array([0.7, 0.1]))
    size += 2 * _MARGIN * size.min()
    scale = GRID / size.max()
    width, height = (round(side * scale) for side in size)
    drawings: list[Drawing | None] = []
    for ink, box in zip(inks, boxes, strict=True):
        if not ink or not box:
            drawings.append(None)
            continue
        corner = (box[0] + box[1] - size) / 2
        lines = astuple(ink.ruling) if ink.ruling else ()
        drawings.append(
            Drawing(
                width,
                height,
                _path(ink.strokes, corner, scale),
                _path(ink.hover if hover else (), corner, scale),
                _path((stroke[:1] for stroke in ink.strokes), corner, scale),
                [(round((y - corner[1]) * scale), place == 2) for place, y in enumerate(lines)],
            )
        )
    return drawings


def _path(runs: Iterable[Points], corner: Points, scale: float) -> str:
    parts = []
    for run in runs:
        points = np.rint(np.clip((run[:, :2] - corner) * scale, -GRID, 2 * GRID)).astype(int)
        steps = np.diff(points, axis=0)
        moves = " ".join(map(str, steps[steps.any(axis=1)].ravel().tolist()))
        parts.append(f"M{points[0, 0]} {points[0, 1]}l{moves or '0 0'}")
    return "".join(parts)


class Plot(NamedTuple):
    """Every position is a share, 0 to 1, of the plot's width or height."""

    title: str
    x_title: str
    dots: list[tuple[float, float]]
    line: list[tuple[float, float]]  # through the mean of the dots at each x
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def plot(
    title: str, x_title: str, points: Sequence[tuple[int, float]], top: float | None = None
) -> Plot:
    """Plot values that are never negative. The y axis starts at 0, so no change is overstated."""
    xs = sorted({x for x, y in points})
    top = top or _round_above(max(y for x, y in points))
    across = {x: (x - xs[0]) / (xs[-1] - xs[0]) if len(xs) > 1 else 0.5 for x in xs}
    return Plot(
        title,
        x_title,
        [(across[x], y / top) for x, y in points],
        [(across[at], float(np.mean([y for x, y in points if x == at])) / top) for at in xs],
        [(across[x], str(x)) for x in xs[:: -math.ceil(len(xs) / 6)]],
        [(share, f"{top * share:g}") for share in (0, 0.5, 1)],
    )


def _round_above(value: float) -> float:
    unit = 10.0 ** math.floor(math.log10(value)) if value > 0 else 1.0
    return next(unit * step for step in (1, 2, 3, 4, 6, 8, 10, 20) if unit * step >= value)
