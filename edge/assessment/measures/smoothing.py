"""A zero-phase low-pass filter for uneven samples that is right up to a stroke's very ends.

It is a penalised quintic spline (a P-spline). Its gain is 1 / (1 + (f / cut-off)^12), that of a
6th-order Butterworth filter run both ways. Unlike that filter it needs no padding, and it leaves
a quintic, such as a minimum-jerk movement, untouched however short it is.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import NDArray

from edge.ink import Points

Path = NDArray[np.complex128]  # x + iy

KNOT_S = 1 / 64
STEP_S = 1 / 200
_SPAN = 6  # coefficients that bear on each point
# Column j is the polynomial, lowest power first, that weighs coefficient j between two knots.
_BASIS = (
    np.array(
        [
            [1, 26, 66, 26, 1, 0],
            [-5, -50, 0, 50, 5, 0],
            [10, 20, -60, 20, 10, 0],
            [-10, 20, 0, -20, 10, 0],
            [5, -20, 30, -20, 5, 0],
            [-1, 5, -10, 10, -5, 1],
        ]
    )
    / 120
)
_RATES = [polynomial.polyder(_BASIS, order, 1 / KNOT_S).T for order in (0, 1, 3)]
# Too slight to filter anything. It picks the gentlest curve where there are under six points.
_JERK_PENALTY = 1e-6
_DIFFERENCES = {order: polynomial.polypow([1, -1], order) for order in (3, 6)}


class Track(NamedTuple):
    times_s: Points  # rising from 0
    path: Path


class Motion(NamedTuple):
    """One filtered stroke, at even steps of about STEP_S, both ends included."""

    step_s: float
    path: Path
    velocity: Path
    speed: Points
    jerk: Path


def smooth(tracks: Sequence[Track], cutoff_hz: float) -> list[Motion]:
    """Filter each track. All are solved as one banded system, which is what makes a page quick."""
    from scipy.linalg import solveh_banded

    durations = np.array([track.times_s[-1] for track in tracks])
    sizes = (durations / KNOT_S + 1e-6).astype(int) + _SPAN
    firsts = np.cumsum(sizes) - sizes
    total = int(sizes.sum())

    knots, powers = _locate([track.times_s for track in tracks], firsts)
    basis = _BASIS.T @ powers
    # Weighing a point by the time it stands for keeps the cut-off the same at any sample rate.
    intervals = np.diff(np.concatenate([track.times_s for track in tracks])).clip(min=0)
    weighted = basis * np.convolve(intervals, [0.5 / KNOT_S] * 2)
    path = np.concatenate([track.path - track.path[0] for track in tracks])
    bands = np.zeros((_SPAN + 1, total))
    targets = np.zeros((total, 2))
    for row in range(_SPAN):
        for axis, values in enumerate((path.real, path.imag)):
            targets[:, axis] += np.bincount(knots + row, weighted[row] * values, total)
        for column in range(row, _SPAN):
            bands[column - row] += np.bincount(knots + row, weighted[row] * basis[column], total)

    room = np.repeat(firsts + sizes, sizes) - np.arange(total)
    for order, penalty in ((6, (2 * math.pi * cutoff_hz * KNOT_S) ** -12), (3, _JERK_PENALTY)):
        difference = _DIFFERENCES[order]
        for band in range(order + 1):
            products = difference[band:] * difference[: order + 1 - band]
            bands[band] += penalty * np.convolve(room > order, products)[:total]
    coefficients = solveh_banded(bands, targets, lower=True, check_finite=False) @ [1, 1j]

    steps = np.maximum(np.rint(durations / STEP_S).astype(int), 24)
    grids = [np.arange(n + 1) * (span / n) for span, n in zip(durations, steps, strict=True)]
    knots, powers = _locate(grids, firsts)
    near = coefficients[knots + np.arange(_SPAN)[:, None]]
    derivatives = (
        np.einsum("ij,ij->j", basis @ powers[: basis.shape[1]], near) for basis in _RATES
    )
    parts = (np.split(values, np.cumsum(steps + 1)[:-1]) for values in derivatives)
    return [
        Motion(float(grid[1]), offsets + track.path[0], velocity, np.abs(velocity), jerk)
        for track, grid, offsets, velocity, jerk in zip(tracks, grids, *parts, strict=True)
    ]


def _locate(times_s: list[Points], firsts: NDArray[np.int_]) -> tuple[NDArray[np.int_], Points]:
    """Each time's first coefficient, and the powers of how far it lies toward the next knot."""
    share, knots = np.modf(np.concatenate(times_s) / KNOT_S)
    offsets = np.repeat(firsts, [len(times) for times in times_s])
    return knots.astype(int) + offsets, np.asarray(polynomial.polyvander(share, _SPAN - 1).T, float)
