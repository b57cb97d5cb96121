"""One sample of writing: its strokes, and what is known about them."""

import dataclasses
import math
import struct
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from edge.errors import InkedgeError

Points = NDArray[np.float64]

MAX_POINTS = 2_000_000  # over two hours of writing at 250 Hz
MAX_MAGNITUDE = 1e100  # so that sums of squares stay finite


@dataclass(frozen=True, slots=True)
class Ruling:
    """The y of each guide line, in the ink's own unit. y grows downward."""

    ascender: float
    x_height: float
    baseline: float
    descender: float

    def __post_init__(self) -> None:
        if (
            not -math.inf
            < self.ascender
            < self.x_height
            < self.baseline
            < self.descender
            < math.inf
        ):
            raise InkedgeError(
                "the ruling must run ascender < x_height < baseline < descender, "
                "since y grows downward"
            )


@dataclass(frozen=True, slots=True)
class Ink:
    """Immutable pen-down strokes. Build it with `from_strokes`.

    `packed` is the only copy of the points, unprocessed, in the layout that C reads: uint32 stroke
    count, channel count and each stroke's end; padding to 8 bytes; then float64 points, row by row.
    """

    packed: bytes = field(repr=False)
    channels: tuple[str, ...] = ("x", "y")
    label: str | None = None
    writer: str | None = None
    unit: str | None = None
    ruling: Ruling | None = None
    packed_hover: bytes | None = field(default=None, repr=False)
    annotations: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @classmethod
    def from_strokes(
        cls,
        strokes: Iterable[Any],
        *,
        channels: Sequence[str] = ("x", "y"),
        hover: Iterable[Any] = (),
        **known: Any,
    ) -> Self:
        """Each stroke is a list or array of points, with one number for each channel.

        Empty strokes are dropped, and x and y are moved to the first two columns.
        `known` sets `label`, `writer`, `unit`, `ruling` and `annotations`.
        """
        names = tuple(channels)
        ordered = _xy_first(names)
        return cls(
            _pack(strokes, names, ordered, "stroke"),
            ordered,
            packed_hover=_pack(runs, names, ordered, "hover run") if (runs := [*hover]) else None,
            **known,
        )

    def replace(self, **changes: Any) -> Self:
        """A copy with another `label`, `writer`, `unit`, `ruling` or `annotations`."""
        return dataclasses.replace(self, **changes)

    def with_strokes(self, strokes: Iterable[Any], channels: Sequence[str] | None = None) -> Self:
        """A copy with other strokes and no hover; the channels stay unless given."""
        drawn = self.from_strokes(strokes, channels=channels or self.channels)
        return self.replace(packed=drawn.packed, channels=drawn.channels, packed_hover=None)

    @property
    def points(self) -> Points:
        """Every pen-down point, one read-only row each, x and y first."""
        return _unpack(self.packed)[1]

    @property
    def xy(self) -> Points:
        return self.points[:, :2]

    @property
    def strokes(self) -> tuple[Points, ...]:
        return _runs(self.packed)

    @property
    def hover(self) -> tuple[Points, ...]:
        """Pen-up runs, with the same channels as the strokes."""
        return _runs(self.packed_hover) if self.packed_hover else ()

    def channel(self, name: str) -> Points | None:
        """One column of `points`, or None where it was not recorded."""
        return self.points[:, self.channels.index(name)] if name in self.channels else None


@lru_cache
def _xy_first(names: tuple[str, ...]) -> tuple[str, ...]:
    if "x" not in names or "y" not in names or len(set(names)) < len(names):
        raise InkedgeError(f"channels must name x and y, and nothing twice; got {list(names)}")
    return ("x", "y", *(name for name in names if name not in ("x", "y")))


def _unpack(packed: bytes) -> tuple[tuple[int, ...], Points]:
    run_count, width = struct.unpack_from("II", packed)
    ends = struct.unpack_from(f"{run_count}I", packed, 8)
    values = np.frombuffer(packed, np.float64, offset=8 + 4 * (run_count + run_count % 2))
    return ends, values.reshape(-1, width)


def _runs(packed: bytes) -> tuple[Points, ...]:
    ends, points = _unpack(packed)
    return tuple(points[start:end] for start, end in pairwise((0, *ends)))


def _pack(runs: Iterable[Any], names: tuple[str, ...], order: tuple[str, ...], kind: str) -> bytes:
    width = len(names)
    parts = []
    for number, run in enumerate(runs, 1):
        try:
            part = _run_bytes(run, width)
        except (TypeError, ValueError, struct.error):
            raise InkedgeError(
                f"{kind} {number} must be a list of points, each of {width} numbers "
                f"({', '.join(names)}); name any others in `channels`"
            ) from None
        if part:
            parts.append(part)
    ends = list(accumulate(len(part) // (8 * width) for part in parts))
    if ends and ends[-1] > MAX_POINTS:
        raise InkedgeError(
            f"{ends[-1]:,} points are over the limit of {MAX_POINTS:,}; split the ink"
        )
    body = b"".join(parts)
    values = np.frombuffer(body)
    surely_sound = np.vdot(values, values) < MAX_MAGNITUDE  # a third of the full check's time
    if not surely_sound and not np.abs(values).max() <= MAX_MAGNITUDE:
        place = int(np.argmin(np.abs(values) <= MAX_MAGNITUDE))
        raise InkedgeError(
            f"{names[place % width]} of point {place // width + 1} is {values[place]}; "
            f"every value must be a finite number within ±{MAX_MAGNITUDE:g}"
        )
    if order != names:
        body = values.reshape(-1, width)[:, [names.index(name) for name in order]].tobytes()
    return struct.pack(f"II{len(ends)}I0d", len(ends), width, *ends) + body


def _run_bytes(run: Any, width: int) -> bytes:
    if isinstance(run, np.ndarray):
        if run.size and run.shape[1:] != (width,):
            raise ValueError
        return run.astype(np.float64, casting="same_kind", copy=False).tobytes()
    if not {width}.issuperset(map(len, run)):
        raise ValueError
    return struct.pack(f"{len(run) * width}d", *chain.from_iterable(run))
