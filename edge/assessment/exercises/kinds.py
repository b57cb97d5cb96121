"""The two entry points: make an exercise of any kind, and score a try at it."""

from dataclasses import replace

import numpy as np

from edge.assessment.assessor import Assessor
from edge.assessment.exercises import copying, dots, lanes, loops
from edge.assessment.exercises.chance import chance_of
from edge.assessment.exercises.exercise import LEVELS, Area, Exercise, Score
from edge.errors import InkedgeError
from edge.forms.book import FormBook
from edge.ink import Ink
from edge.translation import N_, _

TITLES = {
    "dots": N_("Join the dots"),
    "path": N_("Stay on the path"),
    "loops": N_("Loops"),
    "spiral": N_("Spiral"),
    "copying": N_("Timed copying"),
}
KINDS = tuple(TITLES)
SIDES_MM = (20, 2000)

_DRAWING = {
    "dots": (dots.lay_out, dots.score),
    "path": (lanes.lay_out_path, lanes.score),
    "loops": (loops.lay_out, loops.score),
    "spiral": (lanes.lay_out_spiral, lanes.score),
}


def generate(
    kind: str,
    area: tuple[float, float, float, float],
    level: int = 1,
    seed: int | None = 0,
    *,
    text: str | None = None,
    style: str = "lower",
    seconds: float | None = None,
    book: FormBook | None = None,
) -> Exercise:
    """`area` is left, top, width and height in mm. The keywords are for copying alone.

    With `seed` None, it is a new one each time.
    """
    _check(kind)
    area = Area(*map(float, area))
    if level not in LEVELS or (seed or 0) < 0:
        raise InkedgeError(
            f"The level must be {LEVELS[0]} to {LEVELS[-1]}, and the seed 0 or more."
        )
    if not all(SIDES_MM[0] <= side <= SIDES_MM[1] for side in area[2:]):
        raise InkedgeError(f"Each side of the area must be {SIDES_MM[0]} to {SIDES_MM[1]} mm.")
    rng = chance_of(seed)
    if kind not in _DRAWING:
        layout = copying.lay_out(
            area, level, rng, text=text, style=style, seconds=seconds, book=book
        )
    elif text is None and seconds is None:
        layout = _DRAWING[kind][0](area, level, rng)
    else:
        raise InkedgeError(f"Only copying has a text and a time limit. Leave them out for {kind}.")
    return Exercise(kind, level, seed, area, **layout)


def score(
    exercise: Exercise,
    ink: Ink,
    *,
    book: FormBook | None = None,
    assessor: Assessor | None = None,
    time_is_up: bool = False,
) -> Score:
    """Score ink whose x and y are in the exercise's own millimetres.

    For copying, `time_is_up` says that the clock stopped the child, which the ink may not show.
    A caller that has an `assessor` of the exercise's style spares a second being made and kept.
    """
    _check(exercise.kind)
    if ink.unit not in (None, "mm"):
        raise InkedgeError(
            f'the ink is in "{ink.unit}"; an exercise is scored in mm. Convert it first.'
        )
    if not ink.strokes:
        return Score(0.0, False, _(exercise.instruction), next(iter(exercise.dots), None))
    if exercise.kind in _DRAWING:
        scored = _DRAWING[exercise.kind][1](exercise, ink)
    else:
        if not (assessor and assessor.style == exercise.style):
            assessor = copying.assessor_for(exercise.style, book)
        scored = copying.score(exercise, ink, assessor, time_is_up)
    times = ink.channel("t")
    shared = {
        "lifts": len(ink.strokes) - 1,
        "duration_s": None if times is None else float(np.ptp(times)) or None,
    }
    return replace(scored, figures={**scored.figures, **shared})


def _check(kind: str) -> None:
    if kind not in KINDS:
        raise InkedgeError(f'There is no exercise "{kind}". Choose from {", ".join(KINDS)}.')
