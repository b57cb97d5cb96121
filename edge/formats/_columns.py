"""What formats that list pen samples in columns share: runs, and units they leave unsaid."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from edge.errors import InkedgeError
from edge.ink import Ink, Points

PER_SECOND = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}
DEGREES_PER = {"deg": 1.0, "rad": 180 / math.pi}
_PRESSURE_SCALES = (1, 1023, 32767, 65535)

Flags = NDArray[np.bool_]


def seconds(times: Points) -> Points:
    """Times of no stated unit. A pen reports many times a second, which tells s from ms."""
    steps = np.diff(times)
    step = np.median(steps[steps > 0]) if (steps > 0).any() else 0
    if step > 500:
        raise InkedgeError(f"the time steps by {step:g}, too far for seconds or milliseconds")
    return times / 1000 if step >= (0.5 if len(times) > 10 else 2) else times


def pressure_scale(pressures: Points) -> float:
    """The smallest usual full scale that holds these readings."""
    most = float(pressures.max(initial=0))
    return next((scale for scale in _PRESSURE_SCALES if most <= scale * 1.001), most)


def turn_y(runs: Sequence[Points]) -> None:
    """Change between y upward and y downward, in place. Doing it twice gives the same points."""
    if runs:
        both_ends = min(run[:, 1].min() for run in runs) + max(run[:, 1].max() for run in runs)
        for run in runs:
            run[:, 1] = (both_ends - run[:, 1]).round(10)


def split_runs(
    points: Points, down: Flags, breaks: Flags | bool = False
) -> tuple[list[Points], list[Points]]:
    """Strokes and hover. `breaks` marks further gaps between one point and the next."""
    edges = [0, *(np.flatnonzero((down[1:] != down[:-1]) | breaks) + 1).tolist(), len(points)]
    runs: tuple[list[Points], list[Points]] = ([], [])
    for start, end in pairwise(edges if len(points) else ()):
        runs[not down[start]].append(points[start:end])
    return runs


def in_order(ink: Ink) -> Iterator[tuple[Points, bool]]:
    """Each run and whether the pen is down. Hover goes between the strokes where time allows."""
    strokes, hover = ink.strokes, ink.hover
    places = [len(strokes)] * len(hover)
    if hover and "t" in ink.channels:
        t = ink.channels.index("t")
        starts = [stroke[0, t] for stroke in strokes]
        places = np.searchsorted(starts, [run[0, t] for run in hover]).tolist()
        # A lift may share its time with the dot before it.
        for index, (place, run) in enumerate(zip(places, hover, strict=True)):
            places[index] += place < len(strokes) and strokes[place][-1, t] <= run[0, t]
    keyed = [(place, False, run) for place, run in zip(places, hover, strict=True)]
    keyed += [(place, True, stroke) for place, stroke in enumerate(strokes)]
    for _, down, run in sorted(keyed, key=lambda item: item[:2]):
        yield run, down
