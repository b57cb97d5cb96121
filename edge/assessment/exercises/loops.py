"""A row of loops, like a joined-up "llll", between two lines."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from edge.assessment.exercises.chance import Chance
from edge.assessment.exercises.exercise import Area, Blank, Exercise, Part, Score, combine, ramp
from edge.assessment.exercises.trail import Trail
from edge.ink import Ink, Points, Ruling
from edge.ink.geometry import quantile, turning_points
from edge.translation import N_

_COUNTS = (3, 4, 6, 8, 10)


def lay_out(area: Area, level: int, rng: Chance) -> dict[str, Any]:
    """The seed sets how round the loops are and how far they lean."""
    count = _COUNTS[level - 1]
    pitch = min(0.88 * area.width / count, 0.45 * area.height)
    height = min(1.7 * pitch, 0.6 * area.height)
    left = area.left + (area.width - count * pitch) / 2
    top = area.top + (area.height - 1.5 * height) / 2
    turn = np.linspace(0, 2 * np.pi * count, 48 * count + 1)
    rise = (1 - np.cos(turn)) / 2
    roundness, lean = rng.uniform((0.38, 0), (0.46, 0.25))
    x = left + pitch * (turn / (2 * np.pi) + roundness * np.sin(turn) + lean * rise)
    guide = np.column_stack([x, top + height * (1 - rise)])
    ruling = Ruling(*(top + height * share for share in (0, 0.5, 1, 1.5)))
    return {
        "instruction": N_("Draw the loops. Make each one touch the top line and the base line."),
        "guide": (guide,),
        "dots": tuple(map(tuple, guide[[0, -1]].tolist())),
        "tolerance_mm": 0.1 * height,
        "blanks": (Blank(area.left, area.left + area.width, ruling),),
    }


def score(exercise: Exercise, ink: Ink) -> Score:
    """The loops need not lie on the model's: their number, turn, height and rhythm count."""
    guide = exercise.guide[0]
    top, base = guide[:, 1].min(), guide[:, 1].max()
    height = base - top
    trail = Trail.of(ink, height / 30)
    wanted = max(len(_arches(guide, height)), 1)
    arches = _arches(trail.points, height)
    if not len(arches):
        tip = N_("Start here. Go up to the top line, curl back, and come down.")
        return combine([Part("count", 0, tip, guide[0])], False, {"loops": 0})

    x, y = trail.points.T
    _start, peaks, feet = arches.T
    looped = np.array([_curls_back(trail.points[a : b + 1], peak - a) for a, peak, b in arches])
    short = np.abs(y[peaks] - top) / height
    adrift = np.abs(y[feet] - base) / height
    gaps = np.diff(x[peaks])
    usual_gap = max(quantile(gaps) if len(gaps) else 0, 0.1 * height)
    uneven = np.abs(gaps / usual_gap - 1)
    pitch = np.ptp(guide[:, 0]) / wanted
    parts = [
        trail.economy(guide),
        Part(
            "travel",
            ramp(gaps.mean() / pitch, 0.15, 0.55) if len(gaps) else 1,
            N_("Start here, and move along after each loop."),
            guide[0],
        ),
        Part(
            "looped",
            ramp(looped.mean(), 0.3, 1),
            N_("Curl back at the top, so that your line crosses and makes a loop."),
            trail.points[peaks[looped.argmin()]],
        ),
        Part(
            "count",
            ramp(len(arches) / wanted, 0.2, 1),
            N_("Keep going. Make more loops, up to here."),
            guide[-1],
        ),
        Part(
            "top",
            ramp(_mostly_worst(short), 0.55, 0.1),
            N_("Make this loop just touch the top line."),
            trail.points[peaks[short.argmax()]],
        ),
        Part(
            "base",
            ramp(_mostly_worst(adrift), 0.55, 0.1),
            N_("Come down just to the base line here."),
            trail.points[feet[adrift.argmax()]],
        ),
        Part(
            "even",
            ramp(uneven.mean(), 0.9, 0.15) if len(gaps) else 1,
            N_("Leave the same space between all your loops."),
            trail.points[feet[uneven.argmax()]] if len(gaps) else None,
        ),
        trail.unbroken(),
    ]
    figures = {
        "loops": int(looped.sum()),
        "height_mm": float(np.mean(y[feet] - y[peaks])),
        "height_variation": _variation(y[feet] - y[peaks]),
        "spacing_variation": _variation(np.abs(gaps)),
    }
    return combine(parts, len(arches) >= wanted, figures)


def _arches(points: Points, height: float) -> NDArray[np.int_]:
    """The start, peak and foot of each trip up and down again, as places in `points`."""
    y = points[:, 1]
    turns = turning_points(y, 0.25 * height)
    trips = zip(turns, turns[1:], turns[2:], strict=False)
    return np.array([trip for trip in trips if y[trip[1]] < y[trip[0]]], int).reshape(-1, 3)


def _curls_back(arch: Points, peak: int) -> bool:
    """In a loop the way down passes to the left of the way up, with daylight between them."""
    up, down = arch[peak::-1], arch[peak:]
    drop = min(up[-1, 1], down[-1, 1]) - arch[peak, 1]
    levels = arch[peak, 1] + drop * np.array([0.15, 0.3, 0.45])
    x_up, x_down = (
        np.interp(levels, np.maximum.accumulate(side[:, 1]), side[:, 0]) for side in (up, down)
    )
    return bool((x_up - x_down).max() > 0.05 * drop)


def _mostly_worst(misses: Points) -> float:
    return quantile(misses, 0.8)


def _variation(values: Points) -> float | None:
    return float(values.std(ddof=1) / values.mean()) if len(values) > 1 and values.any() else None
