import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge.assessment.measures import MEASURES, measure, measure_letters, measure_strokes
from edge.assessment.measures.smoothing import Track, smooth
from edge.ink import Ink, Ruling
from tests.assessment.measures.movements import (
    RATES_HZ,
    minimum_jerk_line,
    sampled,
    timed_ink,
    writing,
)

SECOND = np.linspace(0, 1, 101)
LINE = minimum_jerk_line(SECOND)
JITTERS = [{}, {"stamp_jitter_s": 0.003}, {"clock_jitter_s": 0.0015}]


def near(value, share=0.01):
    return pytest.approx(value, rel=share)


def stems(heights, feet=None, lean=0.0, **known):
    feet = np.zeros(len(heights)) if feet is None else feet
    strokes = [
        [(8 * place + lean * height, foot - height), (8 * place, foot)]
        for place, (height, foot) in enumerate(zip(heights, feet, strict=True))
    ]
    return Ink.from_strokes(strokes, unit="mm", **known)


@pytest.mark.parametrize("jitter", JITTERS)
@pytest.mark.parametrize("duration_s", [0.15, 2.0])
@pytest.mark.parametrize("rate_hz", RATES_HZ)
def test_a_minimum_jerk_line_gives_its_closed_form(rate_hz, duration_s, jitter):
    found = measure(sampled(minimum_jerk_line, duration_s, rate_hz, **jitter))

    assert found["velocity_peaks"] == found["peaks_per_movement"] == 1
    assert found["normalized_jerk"] == near(math.sqrt(360))
    assert found["length_mm"] == near(50)
    assert found["mean_speed_mm_s"] == near(50 / duration_s, 0.05)
    assert found["peak_speed_mm_s"] == near(1.875 * 50 / duration_s, 0.05)


@pytest.mark.parametrize("jitter", JITTERS)
@pytest.mark.parametrize("rate_hz", RATES_HZ)
def test_writing_measures_alike_at_any_rate(rate_hz, jitter):
    exact = measure(sampled(writing, 2, 1000))
    found = measure(sampled(writing, 2, rate_hz, **jitter))

    for key in ("length", "mean_speed", "velocity_peaks", "normalized_jerk", "letter_height"):
        assert found[key] == near(exact[key], 0.05), key


@pytest.mark.parametrize("frequency_hz", [3, 8, 10, 12, 18])
def test_the_filter_has_its_stated_gain(frequency_hz):
    times = np.arange(1200) / 200
    (motion,) = smooth([Track(times, np.exp(2j * np.pi * frequency_hz * times))], 10)

    assert abs(motion.path[600]) == pytest.approx(1 / (1 + (frequency_hz / 10) ** 12), abs=0.005)


def test_repeated_timestamps_and_lost_samples_change_nothing():
    kept = np.delete(np.arange(101), [20, 47, 48, 70])
    for ink in (
        timed_ink([(LINE, np.ceil(SECOND * 64) / 64)]),
        timed_ink([(LINE[kept], SECOND[kept] + 0.001 * np.sin(kept**2))]),
        timed_ink([(LINE, SECOND + 1.8e9)]),
    ):
        assert measure(ink)["normalized_jerk"] == near(18.97)


def test_points_spaced_by_distance_keep_their_true_times():
    times = np.interp(np.linspace(0, 50, 120), abs(LINE), SECOND)

    found = measure(timed_ink([(minimum_jerk_line(times), times)]))

    assert found["peak_speed"] == near(1.875 * 50, 0.03)


def test_a_stop_is_a_pause_even_when_the_tablet_says_nothing_during_it():
    path, times = np.r_[LINE, LINE[-1] + LINE], np.r_[SECOND, SECOND + 2]

    found = measure(timed_ink([(path, times)]))

    assert (found["pauses"], found["velocity_peaks"]) == (1, 2)
    assert found["pause_s"] == pytest.approx(1.1, abs=0.05)
    assert found["length"] == near(100)


def test_time_in_the_air_is_told_from_time_out_of_range():
    hover = [np.column_stack([SECOND, SECOND, SECOND + 1])]
    ink = timed_ink([(LINE, SECOND), (LINE, SECOND + 4), (LINE, SECOND + 5.05)], hover=hover)

    found = measure(ink)

    keys = ("pen_down_s", "in_air_s", "out_of_range_s", "air_pauses", "air_pause_s", "duration_s")
    assert [found[key] for key in keys] == near([3, 3.05, 2, 1, 3, 6.05])
    assert found["normalized_jerk"] == near(18.97)


@pytest.mark.parametrize(("frequency_hz", "key"), [(10, "tremor_share"), (6, "slow_tremor_share")])
@pytest.mark.parametrize("rate_hz", [48, 250])
def test_tremor_share_is_the_share_of_velocity_power(rate_hz, frequency_hz, key):
    def path(share):  # a circle at 20 mm/s and a shake at 10 mm/s
        turn = 2j * np.pi * 5 * share
        return (20 * np.exp(turn) + 10 / frequency_hz * np.exp(frequency_hz * turn)) / (2 * np.pi)

    assert measure(sampled(path, 5, rate_hz))[key] == near(100 / 500, 0.02)


def test_pressure_leaves_out_landing_and_lifting():
    readings = np.r_[[0.01] * 5, [0.5] * 45, [1.0] * 45, [0.01] * 5]
    stroke = np.column_stack([np.arange(100), np.arange(100), readings])

    found = measure(Ink.from_strokes([stroke], channels=("x", "y", "pressure")))

    keys = ("mean_pressure", "pressure_sd", "pressure_variation", "pressure_clipped_share")
    assert [found[key] for key in keys] == near([0.75, 0.25, 1 / 3, 0.5])


def test_size_and_slant():
    found = measure(stems([4, 5, 6, 5, 10], lean=math.tan(math.radians(20))))

    assert found["letter_height_mm"] == 5
    assert found["size_variation"] == near(np.std([4, 5, 6, 5], ddof=1) / 5)
    assert found["tall_to_small_ratio"] == near(2)
    assert found["slant_deg"] == near(20)
    assert found["slant_sd_deg"] == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("label", ["ru", "ýý", "ру"])
def test_tails_in_any_script_do_not_lower_the_baseline(label):
    ink = stems([5, 10, 10], [0, 5, 5], ruling=Ruling(-10, -5, 0, 5), label=label)

    assert measure(ink)["baseline_offset"] == (-1 if label == "ru" else 0)


def test_the_baseline_ignores_descenders():
    ruling = Ruling(-10, -5, 0, 5)
    floating = measure(stems([5, 5, 10, 5, 5], [-1, -1, 4, -1, -1], ruling=ruling))
    climbing = measure(stems([5] * 9, -0.8 * np.arange(9) + 6 * (np.arange(9) == 3)))

    assert floating["baseline_offset"] == floating["baseline_deviation"] == near(0.2)
    assert climbing["baseline_drift_deg"] == near(math.degrees(math.atan(0.1)))
    assert climbing["baseline_deviation"] == pytest.approx(0, abs=1e-9)
    assert climbing["baseline_offset"] is None


@pytest.mark.parametrize(
    ("ink", "key", "reason"),
    [
        (Ink.from_strokes([]), "length", "no ink"),
        (stems([5]), "pen_down_s", "no timestamps"),
        (stems([5]), "mean_pressure", "no pressure"),
        (timed_ink([(LINE, SECOND)], unit=None), "mean_speed_mm_s", "no real unit"),
        (timed_ink([(LINE, SECOND)]), "tremor_share", "2 seconds"),
        (timed_ink([(LINE, 0 * SECOND)]), "mean_speed", "No time passes"),
        (timed_ink([(LINE, SECOND % 0.6)]), "pen_down_s", "backward"),
        (timed_ink([(LINE, SECOND)] * 2), "in_air_s", "starts before"),
        (timed_ink([(LINE, 1000 * SECOND)]), "velocity_peaks", "in seconds"),
        (timed_ink([(LINE, SECOND + 1e9 * (SECOND > 0.5))]), "pauses", "3 hours"),
        (timed_ink([(0 * LINE, SECOND)]), "normalized_jerk", "dot"),
    ],
)
def test_what_cannot_be_measured_is_none_with_a_reason(ink, key, reason):
    found = measure(ink)

    assert found[key] is None
    assert reason in found.reasons[key]


def test_other_units_are_converted():
    assert measure(timed_ink([(LINE, SECOND)], unit="cm"))["length_mm"] == near(500)


def test_a_word_is_measured_by_stroke_and_by_letter():
    ink = timed_ink([(LINE, SECOND), (LINE + 60, SECOND + 2), (30 - LINE.conj(), SECOND + 4)])

    assert [part["length"] for part in measure_strokes(ink)] == near([50, 50, 50])
    assert [part["length"] for part in measure_letters(ink)] == near([100, 50])


PLACES = st.sampled_from([0, 1, 1e-200, 1e99]) | st.floats(-50, 50)
STEPS = st.sampled_from([0, 0.005, 0.01, 0.02, -0.004, 0.3, 2.5])


@pytest.mark.filterwarnings("error")
@given(st.lists(st.lists(st.tuples(PLACES, PLACES, STEPS), min_size=1, max_size=30), max_size=4))
def test_any_ink_gets_a_finite_value_or_a_reason_for_every_measure(strokes):
    arrays = [np.array(stroke) for stroke in strokes]
    found = measure(timed_ink([(s[:, 0] + 1j * s[:, 1], s[:, 2].cumsum()) for s in arrays]))

    assert list(found.values) == list(MEASURES)
    for key, value in found.values.items():
        assert found.reasons[key] if value is None else math.isfinite(value)
