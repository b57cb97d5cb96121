"""Stay within a lane: a winding path, or a spiral."""

from typing import Any

import numpy as np

from edge.assessment.exercises.chance import Chance
from edge.assessment.exercises.exercise import Area, Exercise, Part, Score, combine, ramp
from edge.assessment.exercises.trail import Trail
from edge.ink import Ink, Points
from edge.ink.geometry import arc_lengths, distances_to_path, resample
from edge.translation import N_

GUIDE_POINTS = 300
# For each level: bends, and half the lane's width over the area's shorter side.
_PATHS = ((2, 0.085), (3, 0.068), (4, 0.054), (5, 0.042), (6, 0.032))
_SPIRAL_TURNS = (1.5, 2.0, 2.5, 3.0, 4.0)


def lay_out_path(area: Area, level: int, rng: Chance) -> dict[str, Any]:
    """Hills and valleys of uneven size, from left to right."""
    bends, share = _PATHS[level - 1]
    half_width = share * min(area.width, area.height)
    sides = rng.choice([-1, 1]) * (-1) ** np.arange(bends + 1)
    peaks = sides * rng.uniform(0.55, 1, bends + 1)
    peak_x = np.concatenate(([0], rng.uniform(0.8, 1.2, bends).cumsum()))
    x = np.linspace(0, 1, 2000)
    bend = np.interp(x * peak_x[-1], peak_x, np.arange(bends + 1))
    eased = np.floor(bend) + (1 - np.cos(np.pi * (bend % 1))) / 2
    y = np.interp(eased, np.arange(bends + 1), peaks)
    margin = 1.5 * half_width
    rise = min(area.height / 2 - margin, 0.9 * area.width / bends)
    centre = np.column_stack(
        [area.left + margin + x * (area.width - 2 * margin), area.top + area.height / 2 + rise * y]
    )
    return _lane(centre, half_width, N_("Follow the path. Stay between its edges."))


def lay_out_spiral(area: Area, level: int, rng: Chance) -> dict[str, Any]:
    """An Archimedean spiral, from the middle outward. The seed turns it round its centre."""
    turns = _SPIRAL_TURNS[level - 1]
    pitch = min(area.width, area.height) / 2 / (turns + 0.8)
    turned = np.linspace(0, turns, 2000)
    offsets = pitch * (turned + 0.35) * np.exp(-2j * np.pi * (turned + rng.uniform()))
    middle = np.add(area[:2], np.divide(area[2:], 2))
    centre = middle + np.column_stack([offsets.real, offsets.imag])
    return _lane(centre, 0.3 * pitch, N_("Start in the middle. Go round and round to the end."))


def _lane(centre: Points, half_width: float, instruction: str) -> dict[str, Any]:
    guide = resample(centre, GUIDE_POINTS)
    return {
        "instruction": instruction,
        "guide": (guide,),
        "dots": tuple(map(tuple, guide[[0, -1]].tolist())),
        "tolerance_mm": half_width,
    }


def score(exercise: Exercise, ink: Ink) -> Score:
    guide, half_width = resample(exercise.guide[0], GUIDE_POINTS), exercise.tolerance_mm
    trail = Trail.of(ink, half_width / 3)
    apart = trail.distances(guide)
    strays = distances_to_path(trail.points, guide[np.r_[0:GUIDE_POINTS:2, -1]])
    outside = strays > half_width
    exits = int(np.count_nonzero(outside[1:] & ~outside[:-1]))
    reached = apart.min(axis=0) <= 1.6 * half_width

    # Progress along the lane at each step. A leap means the pen cut across to another stretch.
    progress = np.diff(arc_lengths(guide)[apart.argmin(axis=1)])
    steps = progress[trail.joined & (np.abs(progress) < 3 * half_width)]
    forward = steps.clip(min=0).sum() / np.abs(steps).sum() if steps.any() else 1.0
    parts = [
        trail.economy(guide),
        Part(
            "direction",
            0.3 + 0.7 * ramp(forward, 0.5, 0.9),
            N_("Start here, and keep going forward."),
            guide[0],
        ),
        Part(
            "inside",
            ramp(float(outside.mean()), 0.4, 0.0),
            N_("You went over the edge here. Slow down and stay inside."),
            trail.points[strays.argmax()],
        ),
        Part(
            "covered",
            ramp(float(reached.mean()), 0.4, 0.98),
            N_("Go along this part too, all the way to the end."),
            guide[reached.argmin()],
        ),
        trail.unbroken(),
    ]
    figures = {
        "inside_share": float(1 - outside.mean()),
        "covered_share": float(reached.mean()),
        "exits": exits,
        "deviation_mm": float(np.sqrt(np.mean(strays**2))),
    }
    return combine(parts, reached[-1] and reached.mean() > 0.5, figures)
