"""When each point was really sampled.

Most tablets sample evenly, and their timestamps pick up jitter and repeats on the way to the file.
Others sample unevenly and stamp truly. A millisecond's error either way swamps the third
derivative, so each stroke gets whichever reading of its timestamps makes its path smoothest.
"""

import numpy as np

from edge.assessment.measures.smoothing import Path
from edge.ink import Points
from edge.ink.geometry import quantile

GAP_S = 0.1  # a silence this long is real: the pen stood still, or reports were lost
LARGEST_JITTER_S = 0.008  # as a standard deviation

_SAME_MOMENT_S = 1e-6
_DRIFT = np.hanning(17)
_WINDOW = 5


def usual_interval_s(intervals_s: Points) -> float:
    """The mean time between samples, gaps left out."""
    longest = 2 * quantile(intervals_s, 0.9)
    return float(intervals_s[intervals_s <= longest].mean()) if longest > 0 else 0.0


def sample_times(times_s: Points, path: Path) -> Points:
    """Strictly rising times, from 0, for a stroke whose last timestamp is after its first."""
    times_s = times_s - times_s[0]
    intervals = np.diff(times_s)
    gaps = intervals > GAP_S
    period = intervals[~gaps].sum() / max(np.count_nonzero(~gaps), 1)
    counts = [np.ones(len(intervals))]
    if period > 0 and intervals.max() > 1.5 * period:
        # Some reports may have been lost, or withheld because nothing had changed.
        refined = intervals[~gaps].sum() / np.maximum(np.rint(intervals[~gaps] / period), 1).sum()
        ticks = np.maximum(np.rint(intervals / refined), 1)
        counts = [np.where(gaps, intervals / period, 1), ticks]
    clocks = [_steady(np.concatenate(([0], np.cumsum(count))), times_s) for count in counts]
    clocks = [clock for clock in (*clocks, times_s) if np.diff(clock).min() > _SAME_MOMENT_S]
    if not clocks:
        return np.linspace(0, times_s[-1], len(times_s))
    if len(clocks) == 1 or len(times_s) < _WINDOW:
        return clocks[0]
    return clocks[int(np.argmin(_roughness(np.array(clocks), path)))]


def _steady(ticks: Points, times_s: Points) -> Points:
    """The even clock nearest to the timestamps. If they stray from it for real, it follows."""
    centred = ticks - ticks.mean()
    steady: Points = ticks * ((centred @ times_s) / (centred @ centred))
    stray = times_s - steady
    if stray.std() > LARGEST_JITTER_S:
        padded = np.pad(stray, len(_DRIFT) // 2, "reflect", reflect_type="odd")
        drift = np.convolve(padded, _DRIFT / _DRIFT.sum(), "valid")
        steady += drift - drift[0]
    return steady


def _roughness(clocks: Points, path: Path) -> Points:
    """For each clock, the squared distance of every five points from their best cubic in time."""
    count = len(path) - _WINDOW + 1
    places = np.arange(_WINDOW)[:, None] + np.arange(0, count, 1 if count < 100 else 3)
    times = clocks[:, places]
    apart = times[:, :, None] - times[:, None]
    apart[:, range(_WINDOW), range(_WINDOW)] = 1
    weights = 1 / apart.prod(axis=2)
    misfit = np.abs((weights * path[places]).sum(axis=1)) ** 2
    total: Points = (misfit / (weights**2).sum(axis=1)).sum(axis=1)
    return total
