"""Share a word's ink among its letters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from edge.assessment.formation.tracing import Path, box_of, headings
from edge.assessment.words.frames import Frames
from edge.ink.geometry import quantile


@dataclass
class Share:
    """One letter's part of the word's strokes, which go by their numbers."""

    word: Sequence[Path]
    body: dict[int, slice] = field(default_factory=dict)
    loose: list[int] = field(default_factory=list)  # its dots, bars and accents
    is_joined: bool = False  # some stroke runs on into a neighbour

    @property
    def strokes(self) -> list[Path]:
        numbers = sorted((*self.body, *self.loose))
        return [self.word[number][self.body.get(number, slice(None))] for number in numbers]


def on_one_line(strokes: Sequence[Path]) -> list[complex]:
    """How far to move each stroke so that later lines of writing carry on from the first."""
    lefts, tops, rights, bottoms = np.array([box_of(stroke) for stroke in strokes]).T
    tallest = (bottoms - tops).max()
    middles = np.array([stroke.imag.mean() for stroke in strokes])
    lines: list[list[int]] = [[]]  # of the strokes that are too tall to be dots or bars
    for number in np.flatnonzero(bottoms - tops >= 0.3 * tallest).tolist():
        line = lines[-1]
        went_back = line and lefts[number] < rights[line[-1]] - 1.5 * tallest
        if went_back and middles[number] > quantile(middles[line]) + 0.85 * tallest:
            lines.append([])
        lines[-1].append(number)
    moves: list[complex] = []
    reached = 0.0
    for line, end in zip(lines, [*(line[0] for line in lines[1:]), len(strokes)], strict=True):
        across = reached - lefts[line].min()
        moves += [complex(across, -quantile(middles[line]))] * (end - len(moves))
        reached = rights[line].max() + across + 0.5 * tallest
    return moves


def cut_at_gaps(strokes: Sequence[Path], frames: Frames, count: int) -> list[Share] | None:
    """Printed letters, parted at the widest clear gaps; None if there are too few of those."""
    body = sorted(set(range(len(strokes))) - set(frames.loose), key=lambda n: frames.boxes[n, 0])
    if len(body) < count:
        return None
    lefts, rights = frames.boxes[body, 0], frames.boxes[body, 2]
    gaps = lefts[1:] - np.maximum.accumulate(rights)[:-1]
    widest = np.argsort(-gaps)[: count - 1]
    if gaps[widest[-1]] < -0.25:
        return None
    groups = np.split(np.array(body), np.sort(widest) + 1)
    return [Share(strokes, dict.fromkeys(group.tolist(), slice(None))) for group in groups]


def cut_by_alignment(
    strokes: Sequence[Path], frames: Frames, letter_at: NDArray[np.int32], is_long: Sequence[bool]
) -> tuple[list[Share], list[int]]:
    """Each letter's share, and the bars and cedillas that went back to an earlier letter.

    `is_long` says which letters have an ascender or a tail.
    """
    shares = [Share(strokes) for _ in is_long]
    bars: list[int] = []
    pen_x = -np.inf
    for number in sorted(set(frames.stroke_at[frames.stroke_at >= 0].tolist())):
        left, top, right, bottom = frames.boxes[number]
        # A bar that runs on into the next letters is too tall to be only a bar.
        is_bar = bottom - top < min((right - left) / 2.5, 1.7) and top + bottom < -0.6
        is_cedilla = top > 0.2 and max(right - left, bottom - top) < 1.3
        if (is_bar or is_cedilla) and left < pen_x - 1.2:
            bars.append(number)
            continue
        pen_x = right
        own = frames.stroke_at == number
        letters, places = letter_at[own], frames.point_at[own]
        # A frame or two at either end of a stroke are no letter of their own.
        margin = min(2, (len(letters) - 1) // 2)
        letters = letters.clip(letters[margin], letters[-1 - margin])
        letters = _whole_downstrokes(letters, frames.points[own], is_long)
        starts = np.flatnonzero(np.diff(letters, prepend=-1))
        cuts = [*places[starts].round().astype(int).tolist(), len(strokes[number]) - 1]
        for letter, (first, last) in zip(letters[starts].tolist(), pairwise(cuts), strict=True):
            shares[letter].body[number] = slice(first, last + 1)
            shares[letter].is_joined |= len(starts) > 1
    return shares, bars


def _whole_downstrokes(
    letters: NDArray[np.int32], points: Path, is_long: Sequence[bool]
) -> NDArray[np.int32]:
    """Joins rise, so no cut belongs on a downstroke. A long one goes to a long letter."""
    falling = headings(points).imag > 0.3
    edges = np.flatnonzero(np.diff(falling, prepend=False, append=False)).reshape(-1, 2)
    long_drop = 0.7 * (points[edges[:, 1] - 1] - points[edges[:, 0]]).imag.max(initial=0)
    for start, end in edges[letters[edges[:, 0]] != letters[edges[:, 1] - 1]]:
        before, after = letters[start], letters[end - 1]
        moved = letters.copy()
        if (points[end - 1] - points[start]).imag > long_drop and is_long[before] != is_long[after]:
            moved[start:end] = before if is_long[before] else after
        else:
            moved[start:end] = letters[(2 * start + end) // 3]
        if len(set(moved.tolist())) == len(set(letters.tolist())):
            letters = moved
    return letters


def hand_out_loose(
    frames: Frames, loose: Sequence[int], shares: Sequence[Share], wanted: Sequence[int]
) -> None:
    """Give each dot, bar and accent to the nearest letter, preferring one that still wants it."""
    spans = np.full((len(shares), 2), np.inf)
    for place, share in enumerate(shares):
        if share.body:
            points = np.concatenate([frames.upright[n][part] for n, part in share.body.items()])
            top = points.real[points.imag < points.imag.min() + 1.2]
            spans[place] = top.min(), top.max()
    for number in loose:
        left, _, right, _ = frames.boxes[number]
        middle = (left + right) / 2
        gaps = np.maximum(np.maximum(spans[:, 0] - middle, middle - spans[:, 1]), 0)
        wants = np.array([len(s.loose) < n for s, n in zip(shares, wanted, strict=True)])
        nearest = int(np.argmin(gaps - 1.5 * wants))
        # One long bar may cross both letters of a double t.
        crossed = wants & (left < spans[:, 1] - 0.2) & (right > spans[:, 0] + 0.2)
        for place in {nearest, *(np.flatnonzero(crossed).tolist() if right - left > 2 else ())}:
            shares[place].loose.append(number)
