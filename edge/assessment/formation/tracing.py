"""Ink and letter forms as evenly spaced traces, ready for elastic matching.

Points are complex numbers here, x + iy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from edge.assessment.verdict import Place
from edge.core.elastic import MAX_POINTS, MAX_STROKES, Trace
from edge.forms.form import Form
from edge.ink import Ink, Points

Path = NDArray[np.complex128]

# As shares of the letter's longer side.
SPACING = 1 / 15
DOT_SIZE = 0.09
_SKIP_COST, _DOT_SKIP_COST, _JOIN_COST = 0.8, 2.5, 0.08


def as_path(stroke: Points) -> Path:
    return stroke[:, 0] + 1j * stroke[:, 1]


def as_ink(strokes: Sequence[Path]) -> Ink:
    return Ink.from_strokes(np.column_stack((stroke.real, stroke.imag)) for stroke in strokes)


def as_place(point: complex) -> Place:
    return round(float(point.real), 4), round(float(point.imag), 4)


def box_of(points: Path) -> tuple[float, float, float, float]:
    x, y = points.real, points.imag
    return float(x.min()), float(y.min()), float(x.max()), float(y.max())


def extent(points: Path) -> float:
    left, top, right, bottom = box_of(points)
    return max(right - left, bottom - top)


def distances_along(path: Path) -> Points:
    along = np.zeros(len(path))
    np.cumsum(np.abs(path[1:] - path[:-1]), out=along[1:])
    return along


def headings(path: Path) -> Path:
    """The unit direction of travel at each point; 0 for a lone point."""
    padded = np.concatenate((path[:1], path, path[-1:]))
    steps = padded[2:] - padded[:-2]
    return np.asarray(steps / np.maximum(np.abs(steps), 1e-30), np.complex128)


def downstrokes(path: Path) -> Path:
    """The points that give a joined letter its height, since joins rise into its neighbours."""
    falling = headings(path).imag > 0.1
    return path[falling] if falling.any() else path


class _Spaced:
    """Strokes centred, scaled to a longer side of 1, and respaced."""

    def __init__(self, strokes: Sequence[Path]) -> None:
        left, top, right, bottom = box_of(np.concatenate(strokes))
        self.size = max(right - left, bottom - top, 1e-12)
        self.centre = complex(left + right, top + bottom) / 2
        alongs = [distances_along(stroke) for stroke in strokes]
        self.length = sum(along[-1] for along in alongs) / self.size
        lifts = sum(abs(after[0] - before[-1]) for before, after in pairwise(strokes)) / self.size
        self.spacing = max(SPACING, (self.length + lifts) / (MAX_POINTS - 3 * len(strokes)))
        self.strokes: list[Path] = []
        self.sources: list[Points] = []  # each new point's place among its stroke's old ones
        for stroke, along in zip(strokes, alongs, strict=True):
            if along[-1] <= 4 * DOT_SIZE * self.size and extent(stroke) <= DOT_SIZE * self.size:
                wanted = along[-1:] / 2
            else:
                steps = max(1, round(along[-1] / self.size / self.spacing))
                wanted = np.arange(steps + 1) * (along[-1] / steps)
            self.strokes.append((np.interp(wanted, along, stroke) - self.centre) / self.size)
            self.sources.append(np.interp(wanted, along, np.arange(len(stroke))))


def _columns(points: Path, directions: Path, *more: Points) -> Points:
    return np.array((points.real, points.imag, directions.real, directions.imag, *more)).T


class TracedInk:
    def __init__(self, strokes: Sequence[Path]) -> None:
        spaced = _Spaced([_smoothed(stroke) for stroke in _at_most(MAX_STROKES, strokes)])
        self._centre, self.size, self.length = spaced.centre, spaced.size, spaced.length
        self.strokes = [_without_hooks(stroke) for stroke in spaced.strokes]
        self.points = np.concatenate(self.strokes)
        self.headings = np.concatenate([headings(stroke) for stroke in self.strokes])
        ends = list(accumulate(map(len, self.strokes)))
        self.spans = [slice(start, end) for start, end in pairwise([0, *ends])]
        self.trace = Trace(_columns(self.points, self.headings), ends)

    def place(self, point: complex) -> Place:
        """A point of the trace in the ink's own coordinates."""
        return as_place(point * self.size + self._centre)


def _smoothed(stroke: Path) -> Path:
    """Average out a slow or fast-sampled pen's jitter, which would add to the stroke's length."""
    reach = len(stroke) // 70
    if not reach:
        return stroke
    sums = np.cumsum(np.concatenate((stroke[[0] * (reach + 1)], stroke, stroke[[-1] * reach])))
    return np.asarray((sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) / (2 * reach + 1))


def _without_hooks(stroke: Path) -> Path:
    """Drop the tick that a pen makes as it lands or leaves."""
    if len(stroke) < 6:
        return stroke
    return stroke[_hook(stroke[:5].tolist()) : len(stroke) - _hook(stroke[:-6:-1].tolist())]


def _hook(end: list[complex]) -> int:
    for length in (1, 2):
        tick, onward = end[length] - end[0], end[length + 2] - end[length]
        if (tick * onward.conjugate()).real < -0.35 * abs(tick * onward):
            return length
    return 0


def _at_most(count: int, strokes: Sequence[Path]) -> Sequence[Path]:
    """Close the shortest pen lifts, which on a real letter are the pen skipping."""
    if len(strokes) <= count:
        return strokes
    gaps = [abs(after[0] - before[-1]) for before, after in pairwise(strokes)]
    cuts = np.sort(np.argsort(gaps)[1 - count :]) + 1
    return [np.concatenate(strokes[a:b]) for a, b in pairwise([0, *cuts, len(strokes)])]


@dataclass(frozen=True)
class Piece:
    """Some or all of one model stroke."""

    number: int  # of the stroke in its form
    kind: str
    points: Path
    needed: NDArray[np.bool_]  # False on a lead-in, an exit or a retrace

    def __getitem__(self, part: slice) -> "Piece":
        return Piece(self.number, self.kind, self.points[part], self.needed[part])


def pieces_of(form: Form) -> list[Piece]:
    pieces = []
    for number, stroke in enumerate(form.strokes):
        points = as_path(stroke.points)
        needed = np.zeros(len(points), bool)
        needed[stroke.body] = True
        pieces.append(Piece(number, stroke.kind, points, needed & ~_retraced(points, needed)))
    return pieces


def _retraced(points: Path, needed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Where the pen goes back over its own line, which a writer may do in the air instead."""
    heading = headings(points)
    opposed = (heading[:, None] * heading.conj()).real < -0.9
    twins = opposed & needed & (np.abs(points[:, None] - points) < 3)
    rising, level = heading.imag < -0.5, np.abs(heading.imag) < 0.3
    return np.asarray(rising & twins.any(axis=1) | level & np.tril(twins).any(axis=1))


class Model:
    """A form, or a part of one, as a single path through its strokes and the lifts between."""

    def __init__(self, form: Form, pieces: Sequence[Piece]) -> None:
        self.form, self.pieces = form, pieces
        spaced = _Spaced([piece.points for piece in pieces])
        self.size, self.centre, self.length = spaced.size, spaced.centre, spaced.length
        runs: list[tuple[Path, int, Points]] = []  # points, piece (-1 in the air), skip costs
        for place, (piece, stroke) in enumerate(zip(pieces, spaced.strokes, strict=True)):
            if runs:
                steps = round(abs(stroke[0] - runs[-1][0][-1]) / spaced.spacing)
                air = np.linspace(runs[-1][0][-1], stroke[0], steps + 1)[1:-1]
                runs.append((air, -1, np.zeros(len(air))))
            needed = piece.needed[spaced.sources[place].round().astype(int)]
            runs.append(
                (stroke, place, needed * (_SKIP_COST if len(stroke) > 1 else _DOT_SKIP_COST))
            )
        self.points = np.concatenate([run for run, _, _ in runs])
        self.headings = np.concatenate([headings(run) for run, _, _ in runs])
        self.piece_at = np.concatenate([np.full(len(run), place) for run, place, _ in runs])
        skip_cost = np.concatenate([costs for _, _, costs in runs])
        self.needed = skip_cost > 0
        self.one_way = np.array([piece.kind == "line" for piece in pieces] + [True])[self.piece_at]
        join_cost = np.where(self.piece_at < 0, _JOIN_COST, 0.0)
        columns = _columns(self.points, self.headings, skip_cost, join_cost, 1.0 * self.one_way)
        self.trace = Trace(columns, [len(columns)])

    @property
    def is_opening(self) -> bool:
        """Whether this model begins where its form does."""
        return bool(self.pieces[0].points[0] == self.form.strokes[0].knots[0].at)

    @cached_property
    def share(self) -> float:
        """How much of its form's length this model has."""
        whole = sum(piece.needed.sum() for piece in pieces_of(self.form))
        return float(sum(piece.needed.sum() for piece in self.pieces) / whole)

    @cached_property
    def loops(self) -> list[tuple[int, int]]:
        """Pairs of points that touch to close a bowl: an end or a corner, and what it meets."""
        found: list[tuple[int, int]] = []
        drawn = (self.piece_at >= 0) & self.one_way
        sharp = np.abs(np.angle(self.headings[2:] * self.headings[:-2].conj())) > 2
        ends = np.diff(self.piece_at, prepend=-1) != 0
        ends |= np.diff(self.piece_at, append=-1) != 0
        ends[1:-1] |= sharp
        for end in np.flatnonzero(ends & drawn):
            stroke = self.form.strokes[self.pieces[self.piece_at[end]].number]
            if all(knot.straight for knot in stroke.knots[1:]):
                continue
            gaps = np.abs(self.points - self.points[end])
            for other in np.argsort(gaps)[: np.count_nonzero(gaps < 0.1)]:
                first, last = sorted((int(end), int(other)))
                if drawn[other] and self._is_bowl(slice(first, last + 1)):
                    if all(abs(first - a) + abs(last - b) > 4 for a, b in found):
                        found.append((first, last))
                    break
        return found

    def _is_bowl(self, span: slice) -> bool:
        ring = self.points[span]
        area = abs((ring.conj() * np.roll(ring, -1)).imag.sum()) / 2
        return bool(area > 0.08)
