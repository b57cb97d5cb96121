"""Gathers every measure of a page, a letter or a stroke."""

import math

from edge.assessment.measures.catalogue import MEASURES, Findings, Measures
from edge.assessment.measures.movement import movement
from edge.assessment.measures.pressure import pressure
from edge.assessment.measures.shape import shape
from edge.assessment.measures.timing import timing
from edge.ink import Ink
from edge.ink.units import MM_PER
from edge.translation import N_

_IN_MILLIMETRES = {
    key: key.removesuffix("_s").removesuffix("_mm") for key in MEASURES if "_mm" in key
}


def measure(ink: Ink) -> Measures:
    """Measure the sample as a whole, be it a stroke, a letter or a page."""
    found: Findings = dict.fromkeys(MEASURES, N_("There is no ink."))
    found["stroke_count"] = len(ink.strokes)
    if found["stroke_count"]:
        times = timing(ink)
        found |= times | movement(ink, times) | pressure(ink) | shape(ink)
    millimetres = MM_PER.get((ink.unit or "").lower())
    for key, source in _IN_MILLIMETRES.items():
        if isinstance(value := found[source], str):
            found[key] = value
        else:
            found[key] = value * millimetres if millimetres else N_("The ink has no real unit.")
    reasons = {
        key: value if isinstance(value, str) else N_("The value is too large to hold.")
        for key, value in found.items()
        if isinstance(value, str) or not math.isfinite(value)
    }
    values = {
        key: None if isinstance(value, str) or key in reasons else value
        for key, value in found.items()
    }
    return Measures(values, reasons, ink.unit)


def measure_strokes(ink: Ink) -> list[Measures]:
    """Measure each pen-down stroke, in writing order."""
    return [measure(ink.with_strokes([stroke]).replace(label=None)) for stroke in ink.strokes]


def measure_letters(ink: Ink) -> list[Measures]:
    """Measure each printed letter, in reading order. Joined letters count as one."""
    from edge.recognition.splitting import split_ink  # slow to load, and seldom wanted

    return [measure(letter) for letter in split_ink(ink)]
