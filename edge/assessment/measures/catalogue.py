"""The list of measures, and the result that holds them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from edge.translation import N_, _

# Raise this with any change to a formula, filter or threshold, so stored scores can be told apart.
METHOD = 2

# Each key's title, to be passed through `_` when shown.
MEASURES = {
    "stroke_count": N_("Strokes"),
    "sample_rate_hz": N_("Sample rate (Hz)"),
    "duration_s": N_("Total time (s)"),
    "pen_down_s": N_("Pen-down time (s)"),
    "in_air_s": N_("In-air time (s)"),
    "in_air_ratio": N_("In-air time over pen-down time"),
    "out_of_range_s": N_("Time out of the tablet's range (s)"),
    "air_pauses": N_("Pauses in the air"),
    "air_pause_s": N_("Time paused in the air (s)"),
    "pauses": N_("Pauses with the pen down"),
    "pause_s": N_("Time paused with the pen down (s)"),
    "length": N_("Length (ink units)"),
    "length_mm": N_("Length (mm)"),
    "mean_speed": N_("Mean speed (ink units/s)"),
    "mean_speed_mm_s": N_("Mean speed (mm/s)"),
    "peak_speed": N_("Peak speed (ink units/s)"),
    "peak_speed_mm_s": N_("Peak speed (mm/s)"),
    "velocity_peaks": N_("Velocity peaks"),
    "peaks_per_movement": N_("Velocity peaks per movement"),
    "normalized_jerk": N_("Normalised jerk"),
    "movement_jerk": N_("Normalised jerk per movement"),
    "tremor_share": N_("Tremor share, 8-12 Hz"),
    "slow_tremor_share": N_("Rhythm and tremor share, 4-8 Hz"),
    "mean_pressure": N_("Mean pressure (0-1)"),
    "pressure_sd": N_("Pressure standard deviation"),
    "pressure_variation": N_("Pressure variation"),
    "pressure_clipped_share": N_("Share of pressure readings clipped"),
    "width": N_("Width (ink units)"),
    "width_mm": N_("Width (mm)"),
    "height": N_("Height (ink units)"),
    "height_mm": N_("Height (mm)"),
    "letter_height": N_("Letter height (ink units)"),
    "letter_height_mm": N_("Letter height (mm)"),
    "size_variation": N_("Size variation"),
    "tall_to_small_ratio": N_("Tall letters over small letters"),
    "slant_deg": N_("Slant (degrees to the right)"),
    "slant_sd_deg": N_("Slant variation (degrees)"),
    "baseline_offset": N_("Height above the baseline (x-heights)"),
    "baseline_deviation": N_("Baseline deviation (x-heights)"),
    "baseline_drift_deg": N_("Baseline drift (degrees upward)"),
}

# Each measure's value or, as text, the reason that it has none.
Findings = dict[str, float | str]


@dataclass(frozen=True, slots=True)
class Measures:
    """Every key of MEASURES, read as `measures["pen_down_s"]`. None means not measurable."""

    values: Mapping[str, float | None]
    reasons: Mapping[str, str]  # why each None is None, in English; pass through `_` to show
    unit: str | None = None
    method: int = METHOD

    def __getitem__(self, key: str) -> float | None:
        return self.values[key]

    def as_json(self) -> dict[str, Any]:
        reasons = {key: _(reason) for key, reason in self.reasons.items()}
        return {**self.values, "unit": self.unit, "method": self.method, "reasons": reasons}
