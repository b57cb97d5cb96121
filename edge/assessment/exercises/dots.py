"""Join the dots in order."""

from itertools import pairwise
from typing import Any

import numpy as np

from edge.assessment.exercises.chance import Chance
from edge.assessment.exercises.exercise import Area, Exercise, Part, Score, combine, ramp
from edge.assessment.exercises.trail import Trail
from edge.ink import Ink
from edge.ink.geometry import distances_to_path, resample
from edge.translation import N_

# For each level: dots, places round the ring from one to the next, and radius over the area's side.
_LEVELS = ((4, 1, 0.08), (6, 1, 0.07), (8, 1, 0.06), (9, 4, 0.05), (11, 4, 0.04))
_GRACE = 1.25  # the line has a width of its own, so one that grazes a dot looks to have touched it


def lay_out(area: Area, level: int, rng: Chance) -> dict[str, Any]:
    """Dots on an uneven ring, so that no line runs through a dot that it does not join."""
    count, stride, share = _LEVELS[level - 1]
    side = min(area.width, area.height)
    radius = share * side
    places = stride * np.arange(count) * rng.choice([-1, 1]) + rng.uniform(-0.15, 0.15, count)
    angles = 2 * np.pi * (places / count + rng.uniform())
    reach = rng.uniform(0.7 if stride == 1 else 0.92, 1, (count, 1))
    half = np.minimum(area[2:], 1.8 * side) / 2 - 1.5 * radius
    centre = np.add(area[:2], np.divide(area[2:], 2))
    dots = centre + reach * half * np.column_stack([np.cos(angles), np.sin(angles)])
    return {
        "instruction": N_("Join the dots in order. Start at 1."),
        "guide": (dots,),
        "dots": tuple(map(tuple, dots.tolist())),
        "tolerance_mm": radius,
    }


def score(exercise: Exercise, ink: Ink) -> Score:
    dots, radius = exercise.guide[0], exercise.tolerance_mm
    trail = Trail.of(ink, radius / 3)
    apart = trail.distances(dots)
    touches = apart.argmin(axis=1)[apart.min(axis=1) <= _GRACE * radius].tolist()
    visits = list(dict.fromkeys(touches))
    missed = [dot for dot in range(len(dots)) if dot not in visits]
    backward = [(a, b) for a, b in pairwise(visits) if b < a]
    due = next(
        (right for dot, right in zip(visits, sorted(visits), strict=True) if dot != right), 0
    )

    links = [resample(dots[start : start + 2], 12) for start in range(len(dots) - 1)]
    # A line may bow by a share of its length, and still plainly join its two dots.
    inked = [
        np.mean(
            trail.distances(link).min(axis=0) <= radius + 0.12 * np.hypot(*np.ptp(link, axis=0))
        )
        for link in links
    ]
    barest = int(np.argmin(inked))
    strays = distances_to_path(trail.points, dots)
    parts = [
        trail.economy(dots),
        Part(
            "order",
            0.4 ** len(backward),
            N_("Count as you go. This dot comes next.") if due else N_("Start at dot 1."),
            dots[due],
        ),
        Part(
            "dots",
            0.6 ** len(missed),
            N_("Your line needs to touch this dot."),
            dots[missed[0]] if missed else None,
        ),
        Part(
            "lines",
            0.3 + 0.7 * ramp(inked[barest], 0.4, 0.9),
            N_("Draw a line here, from dot to dot."),
            links[barest].mean(axis=0),
        ),
        Part(
            "straight",
            ramp(float(np.mean(strays > radius)), 0.7, 0.05),
            N_("Look at the next dot, and go straight to it."),
            trail.points[strays.argmax()],
        ),
    ]
    figures = {
        "dots_touched": len(visits),
        "order_errors": len(backward),
        "deviation_mm": float(np.sqrt(np.mean(strays**2))),
    }
    return combine(parts, len(dots) - 1 in visits and len(missed) < len(dots) / 2, figures)
