"""Measures of how the pen moved: speed, fluency, pauses and tremor."""

import math

import numpy as np

from edge.assessment.measures.catalogue import Findings
from edge.assessment.measures.clock import GAP_S, sample_times
from edge.assessment.measures.smoothing import Motion, Track, smooth
from edge.ink import Ink, Points
from edge.ink.geometry import arc_lengths, quantile, turning_points
from edge.translation import N_

CUTOFF_HZ = 10.0
LOWEST_RATE_HZ = 25.0
FEWEST_POINTS = 4
SHORTEST_STROKE_S = 0.04
LONGEST_PEN_DOWN_S = 3 * 3600.0
PEAK_SWING = 0.1  # of the typical speed
MOVEMENT_SWING = 0.1  # of the stroke's height, or of its width over 10 if that is more
PAUSE_SPEED = 0.03  # of the typical speed
PAUSE_S = 0.2
TREMOR_CUTOFF_HZ = 22.0
TREMOR_WINDOW_S = 2.0
TREMOR_BANDS_HZ = {"tremor_share": (8, 12), "slow_tremor_share": (4, 8)}
MOVEMENT_BAND_HZ = (0, 16)

_FILTERED_KEYS = (
    *("peak_speed", "velocity_peaks", "peaks_per_movement", "normalized_jerk", "movement_jerk"),
    *("pauses", "pause_s", *TREMOR_BANDS_HZ),
)


def movement(ink: Ink, timing: Findings) -> Findings:
    strokes = ink.strokes
    lengths = np.array([arc_lengths(stroke)[-1] for stroke in strokes])
    pen_down_s, rate_hz = timing["pen_down_s"], timing["sample_rate_hz"]
    if isinstance(pen_down_s, str):
        unknown = dict.fromkeys(("mean_speed", *_FILTERED_KEYS), pen_down_s)
        return {"length": float(lengths.sum()), **unknown}

    column = ink.channels.index("t")
    usable = [
        index
        for index, stroke in enumerate(strokes)
        if len(stroke) >= FEWEST_POINTS
        and stroke[-1, column] - stroke[0, column] >= SHORTEST_STROKE_S
    ]
    found: Findings
    if float(rate_hz) < LOWEST_RATE_HZ:
        reason = N_("The ink has under 25 samples a second. Are its timestamps in seconds?")
        found = dict.fromkeys(_FILTERED_KEYS, reason)
    elif pen_down_s > LONGEST_PEN_DOWN_S:
        found = dict.fromkeys(_FILTERED_KEYS, N_("The pen is down for over 3 hours."))
    elif not lengths[usable].any():
        found = dict.fromkeys(_FILTERED_KEYS, N_("No stroke is more than a dot."))
    else:
        scale = lengths.max()  # so that no unit can overflow or underflow a square
        tracks = [_track(strokes[index], column, scale, float(rate_hz)) for index in usable]
        motions = smooth(tracks, CUTOFF_HZ)
        lengths[usable] = [scale * _running_integral(m.speed, m.step_s)[-1] for m in motions]
        every_speed = np.concatenate([motion.speed for motion in motions])
        # The mean over distance, not over time, so that a long stop does not lower it.
        typical_speed = float(every_speed @ every_speed / every_speed.sum())
        found = {
            "peak_speed": float(scale * every_speed.max()),
            **_fluency(motions, typical_speed),
            **_pauses(motions, typical_speed),
            **_tremor(tracks),
        }
    length = float(lengths.sum())
    return found | {"length": length, "mean_speed": length / pen_down_s}


def _track(stroke: Points, time_column: int, scale: float, rate_hz: float) -> Track:
    path = (stroke[:, 0] - stroke[0, 0]) / scale + 1j * ((stroke[:, 1] - stroke[0, 1]) / scale)
    times = sample_times(stroke[:, time_column], path)
    # Left empty, a gap would let the spline swing wide, so it is crossed in a straight line.
    if len(gaps := np.flatnonzero(np.diff(times) > GAP_S)):
        step_s = 1 / min(rate_hz, 250)
        fill = [np.arange(times[gap], times[gap + 1], step_s)[1:] for gap in gaps]
        filled = np.sort(np.concatenate([times, *fill]))
        return Track(filled, np.interp(filled, times, path))
    return Track(times, path)


def _running_integral(values: Points, step_s: float) -> Points:
    """By the trapezium rule, from the first value to each."""
    integral: Points = (values.cumsum() - (values + values[0]) / 2) * step_s
    return integral


def _fluency(motions: list[Motion], typical_speed: float) -> Findings:
    peaks = 0
    strokes, movements = [], []
    for motion in motions:
        # The pen is at rest before and after, so turns run low, high, low, ..., low.
        speed = np.concatenate(([0], motion.speed, [0]))
        own_peaks = len(turning_points(speed, PEAK_SWING * typical_speed)) // 2
        if not own_peaks:
            continue
        peaks += own_peaks
        swing = MOVEMENT_SWING * max(np.ptp(motion.path.imag), np.ptp(motion.path.real) / 10)
        ends = [0, *turning_points(motion.path.imag, swing)[1:-1], len(motion.path) - 1]
        totals = np.array(
            [
                _running_integral(np.abs(motion.jerk) ** 2, motion.step_s)[ends],
                np.multiply(ends, motion.step_s),
                _running_integral(motion.speed, motion.step_s)[ends],
            ]
        )
        strokes.append(totals[:, -1:])
        movements.append(totals[:, 1:] - totals[:, :-1])
    effort, duration_s, length = np.hstack(strokes)
    movement_jerks = _normalized_jerk(*np.hstack(movements))
    return {
        "velocity_peaks": peaks,
        "peaks_per_movement": peaks / len(movement_jerks),
        "normalized_jerk": float(
            np.average(_normalized_jerk(effort, duration_s, length), weights=length)
        ),
        "movement_jerk": quantile(movement_jerks),
    }


def _normalized_jerk(squared_jerk_integral: Points, duration_s: Points, length: Points) -> Points:
    return np.sqrt(0.5 * squared_jerk_integral * duration_s**5) / length


def _pauses(motions: list[Motion], typical_speed: float) -> Findings:
    stops = []
    for motion in motions:
        still = np.concatenate(([False], motion.speed < PAUSE_SPEED * typical_speed, [False]))
        edges = np.flatnonzero(still[1:] != still[:-1])
        stops.append((edges[1::2] - edges[::2]) * motion.step_s)
    pauses = [stop for stop in np.concatenate(stops).tolist() if stop >= PAUSE_S]
    return {"pauses": len(pauses), "pause_s": math.fsum(pauses)}


def _tremor(tracks: list[Track]) -> Findings:
    """Welch's method: Hann windows that overlap by half or more, pooled over the long strokes."""
    long = [t for t in tracks if t.times_s[-1] >= TREMOR_WINDOW_S and t.path.any()]
    if not long:
        return dict.fromkeys(TREMOR_BANDS_HZ, N_("No unbroken stroke lasts 2 seconds."))
    motions = smooth(long, TREMOR_CUTOFF_HZ)
    width = round(TREMOR_WINDOW_S / max(motion.step_s for motion in motions))
    windows = np.array(
        [
            motion.velocity[start : start + width]
            for motion in motions
            for spare in [len(motion.velocity) - width]
            for start in np.linspace(0, spare, 1 + math.ceil(2 * spare / width)).astype(int)
        ]
    )
    power = (np.abs(np.fft.fft(windows * np.hanning(width))) ** 2).sum(axis=0)
    frequency_hz = np.abs(np.fft.fftfreq(width, 1 / width)) / TREMOR_WINDOW_S

    def power_in(low_hz: float, high_hz: float) -> float:
        return float(power[(frequency_hz >= low_hz) & (frequency_hz < high_hz)].sum())

    whole = power_in(*MOVEMENT_BAND_HZ)
    return {key: power_in(*band) / whole for key, band in TREMOR_BANDS_HZ.items()}
