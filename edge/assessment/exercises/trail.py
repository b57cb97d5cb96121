"""The child's ink as evenly spaced points, so that neither speed nor sample rate sways a score."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from edge.assessment.exercises.exercise import Part, ramp
from edge.ink import Ink, Points
from edge.ink.geometry import arc_lengths, quantile
from edge.translation import N_

MAX_POINTS = 2000


class Trail(NamedTuple):
    points: Points
    joined: NDArray[np.bool_]  # for each point but the first: was the pen down since the last?

    @classmethod
    def of(cls, ink: Ink, spacing_mm: float) -> Self:
        """Ink far longer than any honest try is spaced more widely."""
        xy = ink.xy
        stroke_of = np.repeat(np.arange(len(ink.strokes)), [len(s) for s in ink.strokes])
        # A lift takes up no distance, so no point is placed along it.
        steps = np.diff(arc_lengths(xy)) * (np.diff(stroke_of) == 0)
        along = np.concatenate(([0], steps.cumsum()))
        wanted = np.linspace(0, along[-1], int(min(along[-1] / spacing_mm + 2, MAX_POINTS)))
        points = np.column_stack([np.interp(wanted, along, column) for column in xy.T])
        owners = stroke_of[np.searchsorted(along, wanted, side="right") - 1]
        return cls(points, np.diff(owners) == 0)

    @property
    def length_mm(self) -> float:
        return float(np.diff(arc_lengths(self.points)) @ self.joined)

    def distances(self, targets: Points) -> Points:
        """A row for each point and a column for each target."""
        apart: Points = np.abs((self.points @ [1, 1j])[:, None] - targets @ [1, 1j])
        return apart

    def economy(self, guide: Points) -> Part:
        """Scribbling reaches everything in the end, but it takes far more ink than the guide."""
        surplus = self.length_mm / arc_lengths(guide)[-1]
        tip = N_("Go slowly, and draw just one line.")
        middle = np.apply_along_axis(quantile, 0, self.points)
        return Part("one_line", ramp(surplus, 2.0, 1.25), tip, middle)

    def unbroken(self) -> Part:
        lifts = self.points[:-1][~self.joined]
        tip = N_("Try to keep your pen down all the way.")
        return Part("unbroken", max(0.5, 0.93 ** len(lifts)), tip, next(iter(lifts), None))
