"""Elastic matching of ink to model strokes, and of frames to a chain of states."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edge.core._native import ffi, lib
from edge.ink import Points

MAX_POINTS: int = lib.EDGE_TRACE_POINTS
MAX_STROKES: int = lib.EDGE_TRACE_STROKES
_COLUMNS = 7  # x, y, dx, dy and, for a model, skip_cost, draw_cost, one_way


class Trace:
    """A letter in the layout that C reads; see native/api/elastic.h for the columns."""

    def __init__(self, columns: Points, stroke_ends: Sequence[int]) -> None:
        count, width = columns.shape
        if not (
            0 < count <= MAX_POINTS
            and width in (4, _COLUMNS)
            and 0 < len(stroke_ends) <= MAX_STROKES
            and all(a < b for a, b in zip([0, *stroke_ends], stroke_ends, strict=False))
            and stroke_ends[-1] == count
            and np.isfinite(columns).all()
        ):
            raise ValueError(f"not a trace: {columns.shape} points, strokes ending {stroke_ends}")
        self.columns = columns
        self.stroke_ends = list(stroke_ends)
        self._home = None  # keeps the memory that `_c` points into, once that is a gallery's
        self._c = ffi.new("edge_trace *", (count, len(stroke_ends), self.stroke_ends))
        values = np.frombuffer(ffi.buffer(self._c), np.float32)[-_COLUMNS * MAX_POINTS :]
        values.reshape(_COLUMNS, MAX_POINTS)[:width, :count] = columns.T
        lib.edge_trace_measure(self._c)

    def mirrored(self) -> "Trace":
        columns = self.columns.copy()
        columns[:, 0:3:2] *= -1
        return Trace(columns, self.stroke_ends)


class Match:
    """How the points of some ink and of a model pair up; see edge_match."""

    def __init__(self, ink: Trace, model: Trace, found: Any) -> None:
        self._ink, self._model, self._c = ink, model, found
        self.cost: float = found.cost

    @property
    def order(self) -> list[int]:
        return list(self._c.order[0 : len(self._ink.stroke_ends)])

    @property
    def reversed(self) -> list[int]:
        return list(self._c.reversed[0 : len(self._ink.stroke_ends)])

    @cached_property
    def model_point(self) -> NDArray[np.intc]:
        return _copy(self._c.model_point, np.intc, self._ink)

    @cached_property
    def ink_point(self) -> NDArray[np.intc]:
        return _copy(self._c.ink_point, np.intc, self._model)

    @property
    def ink_cost(self) -> NDArray[np.float32]:
        return _copy(self._c.ink_cost, np.float32, self._ink)

    @property
    def model_cost(self) -> NDArray[np.float32]:
        return _copy(self._c.model_cost, np.float32, self._model)


def _copy(field: Any, kind: type, trace: Trace) -> NDArray[Any]:
    return np.frombuffer(ffi.buffer(field), kind, len(trace.columns)).copy()


class Gallery:
    """Models packed side by side, to rank them all in one call."""

    def __init__(self, models: Sequence[Trace]) -> None:
        self._c = ffi.new("edge_trace[]", [model._c[0] for model in models])
        for place, model in enumerate(models):  # each lives here from now on, and not twice
            model._c, model._home = self._c + place, self._c

    def picture_costs(self, ink: Trace) -> NDArray[np.float32]:
        costs = np.empty(len(self._c), np.float32)
        lib.edge_picture_costs(ink._c, self._c, len(costs), ffi.from_buffer("float[]", costs))
        return costs


def match_path(ink: Trace, model: Trace, change_cost: float, bound: float) -> Match | None:
    """The best order, direction and warp of the ink's strokes; None if well above `bound`."""
    found = ffi.new("edge_match *")
    if lib.edge_elastic_match(ink._c, model._c, change_cost, bound, found):
        return Match(ink, model, found)
    return None


def match_picture(ink: Trace, model: Trace, refits: int = 2) -> Match:
    """How alike the two look, whatever way they were drawn."""
    found = ffi.new("edge_match *")
    lib.edge_picture_match(ink._c, model._c, refits, found)
    return Match(ink, model, found)


def align_chain(costs: NDArray[np.floating], jump_cost: float) -> NDArray[np.int32] | None:
    """The state of each frame, given a cost for each frame and state; None if too few frames."""
    totals = np.array(costs, np.float32, order="C")
    frame_count, state_count = totals.shape
    path = np.empty(frame_count, np.int32)
    total = lib.edge_align_chain(
        ffi.from_buffer("float[]", totals),
        frame_count,
        state_count,
        jump_cost,
        ffi.from_buffer("int32_t[]", path),
    )
    return path if np.isfinite(total) else None
