"""The readings of one letter's ink: as written, as a mirror image, and as unfinished."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from edge.assessment.formation.accents import outlying
from edge.assessment.formation.specialist import WORST_COST, Fit, Specialist
from edge.assessment.formation.tracing import DOT_SIZE, Path, TracedInk, extent
from edge.core.elastic import match_picture

# Costs are those of native/elastic.c: a model letter is about 0.02 and another letter about 0.3.
NEAT = 0.08
PLAUSIBLE = 0.26
_CLEARLY_RIGHT = 0.05  # no other reading is worth trying
_CLEAR_GAIN = 0.015
_UNDRAWN = 0.3  # the picture cost of a model point with no ink near it
_PICTURE_HANDICAP = 0.05  # a picture is easier to fit than a path
_MOST_INK = 2.0  # times the model's length; a scribble covers any picture


class Evidence:
    def __init__(self, strokes: Sequence[Path], specialist: Specialist) -> None:
        self.strokes, self.specialist = strokes, specialist
        strokes = _with_tidy_dot(strokes) if specialist.has_dot else strokes
        self.ink = TracedInk(_without_specks(strokes, 0.04 if specialist.has_dot else 0.15))
        self.path = specialist.whole.by_path(self.ink.trace)
        self.path_cost = self.path.cost if self.path else WORST_COST
        self.is_recognised = False  # set, before anything else is read, if the recogniser agrees

    def past_taps(self) -> "Evidence":
        """Where the pen only touched down for a stroke, the evidence of what it did draw."""
        if self.path_cost < NEAT or self.specialist.has_dot:
            return self
        tap = DOT_SIZE * extent(np.concatenate(self.strokes))
        lines = [stroke for stroke in self.strokes if extent(stroke) > tap]
        if not 0 < len(lines) < len(self.strokes):
            return self
        drawn = Evidence(lines, self.specialist)
        return drawn if drawn.unfinished and drawn.unfinished.cost < self.path_cost / 2 else self

    @cached_property
    def picture(self) -> Fit:
        return self.specialist.whole.by_picture(self.ink.trace)

    @cached_property
    def cost(self) -> float:
        """How unlike the letter the ink is, by the kinder of path and picture."""
        if self.path_cost <= _PICTURE_HANDICAP:
            return self.path_cost
        return min(self.path_cost, self._as_path_cost(self.picture))

    @cached_property
    def nearest(self) -> Fit:
        return self.path if self.path and self.path_cost < PLAUSIBLE else self.picture

    @cached_property
    def tolerated(self) -> Fit | None:
        """A form that is not taught here, where it fits clearly better than any that is."""
        if self.path_cost < 2 * _CLEAR_GAIN:
            return None
        return self.specialist.tolerated.by_path(
            self.ink.trace, self.path_cost * 0.8 - _CLEAR_GAIN, 4
        )

    @cached_property
    def readable_cost(self) -> float:
        return min(self.cost, self.tolerated.cost) if self.tolerated else self.cost

    @cached_property
    def mirror_cost(self) -> float | None:
        """The cost of the ink's mirror image, where that is clearly the better reading."""
        if self.path_cost < _CLEARLY_RIGHT or self.specialist.is_symmetric:
            return None
        mirror = self.ink.trace.mirrored()
        picture = self.specialist.whole.by_picture(mirror)
        if picture.cost > self.picture.cost - _CLEAR_GAIN:
            return None
        path = self.specialist.whole.by_path(mirror, self.readable_cost)
        cost = min(self._as_path_cost(picture), path.cost if path else WORST_COST)
        return cost if cost < self._bound_to_overturn(self.readable_cost, 1.15) else None

    @cached_property
    def unfinished(self) -> Fit | None:
        """A part of a form, where it fits clearly better than any whole one."""
        if self.path_cost < _CLEARLY_RIGHT:
            return None
        whole = self.tolerated.cost if self.tolerated else self.path_cost
        bound = self._bound_to_overturn(whole)
        part = None
        for models in (self.specialist.lacking, self.specialist.stopped):
            fit = models.by_path(self.ink.trace, bound, 5)
            # An n begun at its foot, or a d at its top, follows part of a form, yet lacks nothing.
            stops_early = fit and fit.model.is_opening and not any(fit.match.reversed)
            if fit and (stops_early or self.picture.match.model_cost.max() > _UNDRAWN):
                part, bound = fit, fit.cost - 0.03  # a whole stroke is likelier to be missed
        if part is None or part.match.model_point.min() < 0:  # it must use every stroke
            return None
        looks = match_picture(self.ink.trace, part.model.trace).cost
        return part if looks < self.picture.cost else None

    @cached_property
    def spare(self) -> int | None:
        """The stroke without which the rest would be a neat letter, where they are not with it."""
        strokes = self.ink.strokes
        if len(strokes) == 1 or self.path_cost < NEAT:
            return None
        if self.path_cost < PLAUSIBLE and len(strokes) <= self.specialist.most_strokes:
            return None
        misfits = [self.nearest.match.ink_cost[span].mean() for span in self.ink.spans]
        for number in dict.fromkeys((len(strokes) - 1, int(np.argmax(misfits)))):
            rest = TracedInk(strokes[:number] + strokes[number + 1 :])
            if self.specialist.whole.by_path(rest.trace, min(0.4 * self.path_cost, 1.5 * NEAT), 4):
                return number
        return None

    def _bound_to_overturn(self, cost: float, ease: float = 1.0) -> float:
        """How well another reading must fit, to be believed over one that costs this much."""
        return min(PLAUSIBLE, ease * (0.6 if self.is_recognised else 0.87) * cost - _CLEAR_GAIN)

    def _as_path_cost(self, picture: Fit) -> float:
        overdrawn = max(0.0, self.ink.length / max(picture.model.length, 1) - _MOST_INK)
        return picture.cost + _PICTURE_HANDICAP + overdrawn


def _with_tidy_dot(strokes: Sequence[Path]) -> Sequence[Path]:
    """A dot may be a dash or a ring, and fall anywhere over its letter: put it in its place."""
    marks = outlying(strokes, above=True)
    if len(marks) != 1:
        return strokes
    (dot,) = marks
    body = np.concatenate([stroke for number, stroke in enumerate(strokes) if number != dot])
    summit, height = body[body.imag.argmin()], np.ptp(body.imag)
    offset = strokes[dot].mean() - summit
    if extent(strokes[dot]) > 1.3 * extent(body) or abs(offset.real) > 2.5 * height:
        return strokes
    across = min(max(0.3 * offset.real, -0.2 * height), 0.2 * height)
    place = summit + complex(across, max(offset.imag, -0.45 * height))
    return [*strokes[:dot], np.array([place]), *strokes[dot + 1 :]]


def _without_specks(strokes: Sequence[Path], reach: float) -> Sequence[Path]:
    """Drop the dots that a bouncing pen leaves within `reach` of a line."""
    if len(strokes) == 1:
        return strokes
    size = extent(np.concatenate(strokes))
    is_line = [extent(stroke) > DOT_SIZE * size for stroke in strokes]
    if all(is_line) or not any(is_line):
        return strokes
    lines = np.concatenate([stroke for stroke, keep in zip(strokes, is_line, strict=True) if keep])
    return [
        stroke
        for stroke, keep in zip(strokes, is_line, strict=True)
        if keep or np.abs(lines - stroke[0]).min() > reach * size
    ]
