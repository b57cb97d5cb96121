"""A letter's size, and its place on the lines. Judged only where the ruling is known."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edge.assessment.formation import tips
from edge.assessment.formation.accents import outlying
from edge.assessment.formation.specialist import Specialist
from edge.assessment.formation.tracing import Path, as_place, downstrokes
from edge.assessment.verdict import Finding, grade
from edge.forms.form import RULING, Form, onto_ruling
from edge.ink import Ruling

# At normal strictness.
_SIZE_LIMIT = math.log(1.5)  # half as tall again, or two thirds as tall
_LINE_LIMIT = 0.4 * (RULING.baseline - RULING.x_height)

_STEM_WIDTH = 0.5  # of its height, at most
_STEM_SHORTFALL = 0.7 * (RULING.baseline - RULING.x_height)  # at any strictness


class Placement(NamedTuple):
    findings: list[Finding]
    scores: dict[str, float | None]


def judge_placement(
    strokes: Sequence[Path],
    specialist: Specialist,
    ruling: Ruling | None,
    tolerance: float,
    *,
    is_joined: bool = False,
) -> Placement:
    """Judge against whichever accepted form is kindest: an f may hang below the line or not."""
    if ruling is None:
        return Placement([], {"size": None, "line": None})
    if is_joined:
        strokes = [downstrokes(stroke) for stroke in strokes]
    dots = outlying(strokes, above=True) if specialist.has_dot else []
    points = np.concatenate([s for number, s in enumerate(strokes) if number not in dots])
    highest, lowest = points[points.imag.argmin()], points[points.imag.argmax()]
    top, bottom = onto_ruling(np.array([highest.imag, lowest.imag]), ruling, RULING).tolist()
    size_limit, line_limit = _SIZE_LIMIT * tolerance, _LINE_LIMIT * tolerance

    def errors(form: Form) -> tuple[float, float, bool]:
        model_top, model_bottom = form.heights
        growth = math.log(max(bottom - top, 5) / max(model_bottom - model_top, 5))
        has_tail = model_bottom > RULING.baseline + _LINE_LIMIT
        # Tails vary in length, so a letter that has one is placed by its middle.
        drop = (top + bottom - model_top - model_bottom) / 2 if has_tail else bottom - model_bottom
        return growth, drop, has_tail

    growth, drop, has_tail = min(
        map(errors, specialist.undotted.forms),
        key=lambda e: math.hypot(e[0] / size_limit, e[1] / line_limit),
    )
    findings = []
    if abs(growth) > size_limit:
        findings.append(Finding("size", tips.size(too_big=growth > 0), as_place(highest)))
    if abs(drop) > line_limit:
        tip = tips.line(too_high=drop < 0, has_tail=has_tail)
        findings.append(Finding("line", tip, as_place(lowest)))
    size, line = grade(abs(growth), size_limit), grade(abs(drop), line_limit)
    return Placement(findings, {"size": size, "line": line})


def short_stem(strokes: Sequence[Path], specialist: Specialist, ruling: Ruling) -> Finding | None:
    """Half of a 1, I or l has the shape of the whole: only the lines show that it stops short."""
    points = np.concatenate(strokes)
    if len(strokes) > 1 or np.ptp(points.real) > _STEM_WIDTH * np.ptp(points.imag):
        return None
    foot = points[points.imag.argmax()]
    top, bottom = onto_ruling(np.array([points.imag.min(), foot.imag]), ruling, RULING)
    model_top, model_bottom = specialist.forms[0].heights
    if abs(top - model_top) > _LINE_LIMIT or model_bottom - bottom < _STEM_SHORTFALL:
        return None
    gap = as_place(complex(foot.real, (foot.imag + ruling.baseline) / 2))
    return Finding("missing-stroke", tips.missing("line"), gap)
