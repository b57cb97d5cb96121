"""Measures of the ink left behind: size, slant and baseline, all read from its downstrokes."""

import math
import unicodedata
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from edge.assessment.measures.catalogue import Findings
from edge.ink import Ink, Points, Ruling
from edge.ink.geometry import quantile, turning_points
from edge.translation import N_

SMALLEST_DROP = 0.2  # of the usual stroke's height
FLATTEST_DEG = 60
BODY_ZONE = (0.5, 1.6)  # downstrokes of these many letter heights belong to small letters
OFF_LINE = 0.6  # a downstroke that ends this many letter heights off the line was not aimed at it
FEWEST_ON_A_LINE = 4
DESCENDING_LETTERS = frozenset("fgjpqyzJQдзруфцщДЦЩ\N{COMBINING CEDILLA}")

_KEYS = ("letter_height", "size_variation", "tall_to_small_ratio", "slant_deg", "slant_sd_deg")
_BASELINE_KEYS = ("baseline_offset", "baseline_deviation", "baseline_drift_deg")


class _Downstrokes(NamedTuple):
    """One entry for each downstroke, in writing order."""

    height: Points
    slant: Points  # radians, leaning right
    foot_x: Points
    foot_y: Points


def shape(ink: Ink) -> Findings:
    width, height = np.ptp(ink.xy, axis=0).tolist()
    found: Findings = {"width": width, "height": height}
    downs = _downstrokes(ink)
    if not len(downs.height):
        return found | dict.fromkeys(_KEYS + _BASELINE_KEYS, N_("The ink has no downstroke."))
    too_few = N_("The ink has too few downstrokes.")
    letter_height = quantile(downs.height)
    heights = downs.height / letter_height
    small = heights[(heights >= BODY_ZONE[0]) & (heights <= BODY_ZONE[1])]
    tall = heights[heights > BODY_ZONE[1]]
    lean = np.average(np.exp(1j * downs.slant), weights=heights / np.cos(downs.slant))
    spread = math.sqrt(max(0.0, -2 * math.log(abs(lean))))
    return found | {
        "letter_height": letter_height,
        "size_variation": float(small.std(ddof=1) / small.mean()) if len(small) >= 3 else too_few,
        "tall_to_small_ratio": quantile(tall) / quantile(small)
        if len(tall) and len(small) >= 3
        else N_("The ink does not have both tall and small letters."),
        "slant_deg": math.degrees(np.angle(lean)),
        "slant_sd_deg": math.degrees(spread) if len(heights) >= 2 else too_few,
        **_baseline(ink, downs, letter_height),
    }


def _downstrokes(ink: Ink) -> _Downstrokes:
    strokes = ink.strokes
    heights = np.sort([np.ptp(stroke[:, 1]) for stroke in strokes])
    found = []
    if heights.any():
        # The median weighted by height, so that dots and bars have no say.
        usual = heights[np.searchsorted(heights.cumsum(), heights.sum() / 2)]
        for stroke in strokes:
            x, y = stroke[:, 0], stroke[:, 1]
            for top, foot in pairwise(turning_points(y, SMALLEST_DROP * usual)):
                if (drop := y[foot] - y[top]) > 0:
                    # The curls at either end are left out of the slant.
                    levels = (y[top] + 0.15 * drop, y[foot] - 0.15 * drop)
                    falling = np.maximum.accumulate(y[top : foot + 1])
                    upper, lower = np.interp(levels, falling, x[top : foot + 1])
                    slant = math.atan2(upper - lower, 0.7 * drop)
                    if abs(slant) <= math.radians(FLATTEST_DEG):
                        found.append((drop, slant, x[foot], y[foot]))
    return _Downstrokes(*np.reshape(found, (-1, 4)).T)


def _baseline(ink: Ink, downs: _Downstrokes, letter_height: float) -> Findings:
    x, y = downs.foot_x / letter_height, downs.foot_y / letter_height
    breaks = np.flatnonzero((np.diff(x) < -4) | (np.abs(np.diff(y)) > 4)) + 1
    lines = [
        line
        for feet in zip(np.split(x, breaks), np.split(y, breaks), strict=True)
        if (line := _fit_line(*feet))
    ]
    found: Findings = dict.fromkeys(_BASELINE_KEYS, N_("Too few letters stand on one line."))
    if lines:
        slopes, misses = zip(*lines, strict=True)
        slope = np.average(slopes, weights=[len(line) for line in misses])
        found["baseline_drift_deg"] = -math.degrees(math.atan(slope))
        found["baseline_deviation"] = _root_mean_square(np.concatenate(misses))
    if ink.ruling is None:
        found["baseline_offset"] = N_("The ruling is not known.")
    elif len(lines) > 1:
        found["baseline_offset"] = N_("The ink has several lines, and the ruling only one.")
    elif len(rises := _rises(downs.foot_y, ink.ruling, ink.label)):
        found["baseline_offset"] = float(rises.mean())
        found["baseline_deviation"] = _root_mean_square(rises)
    return found


def _fit_line(x: Points, y: Points) -> tuple[float, Points] | None:
    """The slope of the line that most feet stand on, and how far each of those misses it."""
    half = len(x) // 2
    if len(x) < FEWEST_ON_A_LINE or (run := quantile(x[half:]) - quantile(x[:half])) < 1:
        return None
    # Tukey's resistant line first, so that descenders can be set aside before least squares.
    level = y - x * (quantile(y[half:]) - quantile(y[:half])) / run
    on_line = np.abs(level - quantile(level)) <= OFF_LINE
    x, y = x[on_line], y[on_line]
    if len(x) < FEWEST_ON_A_LINE or np.ptp(x) < 1:
        return None
    x, y = x - x.mean(), y - y.mean()
    slope = float(x @ y / (x @ x))
    return slope, y - slope * x


def _rises(foot_y: Points, ruling: Ruling, label: str | None) -> Points:
    """How far above the ruled baseline the letter bodies end, in x-heights."""
    if not label or DESCENDING_LETTERS & set(unicodedata.normalize("NFD", label)):
        foot_y = foot_y[foot_y < (ruling.baseline + ruling.descender) / 2]
    rises = (ruling.baseline - foot_y) / (ruling.baseline - ruling.x_height)
    # The bowl of a P, or the arm of a k, was never meant to reach the line.
    return rises[rises <= quantile(rises, 0.25) + OFF_LINE] if len(rises) else rises


def _root_mean_square(values: Points) -> float:
    return math.hypot(*values.tolist()) / math.sqrt(len(values))
