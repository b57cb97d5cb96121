"""Plane geometry of strokes. A stroke is an array of points with x and y first."""

import numpy as np

from edge.ink.ink import MAX_MAGNITUDE, Ink, Points


def arc_lengths(stroke: Points) -> Points:
    """The distance along the stroke to each of its points."""
    steps = np.hypot(*np.diff(stroke[:, :2], axis=0).T)
    return np.concatenate(([0.0], np.cumsum(steps)))


def resample(stroke: Points, count: int) -> Points:
    """`count` points evenly spaced along the stroke, every channel interpolated."""
    along = arc_lengths(stroke)
    wanted = np.linspace(0.0, along[-1], count)
    return np.column_stack([np.interp(wanted, along, column) for column in stroke.T])


def bounds(points: Points) -> tuple[Points, Points]:
    """The top left and bottom right corners of the box round the points."""
    return points[:, :2].min(axis=0), points[:, :2].max(axis=0)


def ruled_bounds(ink: Ink) -> tuple[Points, Points]:
    """The box that a picture must show: the ink, and the whole height of its ruling."""
    low, high = bounds(ink.points if len(ink.points) else np.zeros((1, 2)))
    if ink.ruling:
        low[1] = min(low[1], max(ink.ruling.ascender, -MAX_MAGNITUDE))
        high[1] = max(high[1], min(ink.ruling.descender, MAX_MAGNITUDE))
    return low, high


def quantile(values: Points, share: float = 0.5) -> float:
    """As numpy's, by default the median. Those are slower, and load a megabyte of masked arrays."""
    return float(np.interp(share * (len(values) - 1), np.arange(len(values)), np.sort(values)))


def distances_to_path(points: Points, path: Points) -> Points:
    """How far each point is from the nearest place on the path. Costs points × path steps."""
    starts = path[:, 0] + 1j * path[:, 1]
    steps = np.diff(starts, append=starts[-1])
    offsets = (points[:, 0] + 1j * points[:, 1])[:, None] - starts
    shares = np.divide(offsets, steps, out=np.zeros_like(offsets), where=steps != 0).real
    nearest: Points = np.abs(offsets - shares.clip(0, 1) * steps).min(axis=1)
    return nearest


def turning_points(values: Points, swing: float) -> list[int]:
    """Where the values turn, alternately high and low, ignoring wobbles of `swing` or less.

    The extremes at which the first move starts and the last one ends are included.
    """
    steps = values[1:] - values[:-1]
    moving = steps.nonzero()[0]
    rising = steps[moving] > 0
    candidates = [*moving[1:][rising[1:] != rising[:-1]].tolist(), len(values) - 1]
    turns: list[int] = []
    low = high = float(values[0])
    low_at = high_at = direction = 0
    for index, value in zip(candidates, values[candidates].tolist(), strict=True):
        if value < low:
            low, low_at = value, index
        elif value > high:
            high, high_at = value, index
        if direction <= 0 and value - low > swing:
            turns.append(low_at)
            direction, high, high_at = 1, value, index
        elif direction >= 0 and high - value > swing:
            turns.append(high_at)
            direction, low, low_at = -1, value, index
    return [*turns, high_at if direction > 0 else low_at] if turns else []
