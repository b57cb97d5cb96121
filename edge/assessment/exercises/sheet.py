"""An exercise on paper, at true size, to lay over the tablet. Not for the kiosk process."""

import os
from dataclasses import astuple
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from edge.assessment.exercises.exercise import Exercise
from edge.files import whole_file
from edge.ink.units import MM_PER

_POINTS_PER_MM = 1 / MM_PER["pt"]
_DARK, _PALE, _RULE, _START = "#1b3a6b", "#e3edf9", "#94a3b8", "#bbf7d0"


def save_sheet(path: str | os.PathLike[str], exercise: Exercise) -> None:
    with whole_file(path) as file:
        draw_sheet(exercise).savefig(file, format=Path(path).suffix.lower()[1:], dpi=150)


def draw_sheet(exercise: Exercise) -> Figure:
    left, top, width, height = exercise.area
    figure = Figure(figsize=(width / MM_PER["in"], height / MM_PER["in"]))
    axes = figure.add_axes((0, 0, 1, 1), xticks=[], yticks=[])
    axes.set(xlim=(left, left + width), ylim=(top + height, top))
    for blank in exercise.blanks:
        widths = [0.8, 0.4, 1.2, 0.4]
        axes.hlines(astuple(blank.ruling), blank.left, blank.right, _RULE, linewidths=widths)
    lane = 2 * exercise.tolerance_mm * _POINTS_PER_MM
    pens = {"dots": [], "loops": [(_RULE, 1.5)], "copying": [(_DARK, 1.8)]}
    for colour, thickness in pens.get(exercise.kind, [(_DARK, lane + 2), (_PALE, lane)]):
        for stroke in exercise.guide:
            axes.plot(*stroke.T, color=colour, lw=thickness, solid_capstyle="round")
            axes.plot(*stroke[0], "o", color=colour, ms=thickness, mew=0)
    _draw_dots(axes, exercise)
    return figure


def _draw_dots(axes: Axes, exercise: Exercise) -> None:
    radius = exercise.tolerance_mm
    for place, centre in enumerate(exercise.dots):
        fill = "white" if place else _START
        axes.add_patch(Circle(centre, radius, facecolor=fill, edgecolor=_DARK, zorder=3))
        sign = str(place + 1) if exercise.kind == "dots" else "★" if place else "●"
        size = 1.2 * radius * _POINTS_PER_MM
        axes.text(*centre, sign, size=size, color=_DARK, ha="center", va="center_baseline")
