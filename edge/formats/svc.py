"""SVC, the columns of clinical handwriting research: a count of rows, then one row a pen sample."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from edge.errors import InkedgeError
from edge.formats._columns import in_order, pressure_scale, seconds, split_runs, turn_y
from edge.formats._source import read_whole, text_lines
from edge.ink import Ink, Points
from edge.ink.ink import MAX_MAGNITUDE, MAX_POINTS
from edge.ink.units import MM_PER

SAMPLES_PER_FILE = 1
_COLUMNS = ("x", "y", "t", "down", "azimuth", "altitude", "pressure")
_X, _Y, _T, _DOWN, _AZIMUTH, _ALTITUDE, _PRESSURE = range(7)
_LARGEST_PAGE_MM = 2000


def read(file: IO[bytes], path: Path) -> Iterator[Ink]:
    content = read_whole(file, path, MAX_POINTS + 1)
    try:
        yield _ink(*_rows(content))
    except UnicodeDecodeError:
        raise InkedgeError(f"{path}: not UTF-8 text. Save it again as plain text.") from None
    except InkedgeError as error:
        raise InkedgeError(f"{path}: {str(error).rstrip('.')}.") from None


def _rows(content: bytes) -> tuple[Points, bool]:
    """The numbers, and whether x is written with decimals."""
    blocks: list[Points] = []
    decimals, started = False, False
    lines_before = 0
    for lines in text_lines(io.BytesIO(content)):
        rows = [line.replace(",", ".").split() for line in lines]
        first = next(filter(None, rows), [])
        # Real files miscount their rows, so the count is not used.
        if first and not started and len(first) == 1 and first[0].isdigit():
            first.clear()
        started = started or any(map(str.strip, lines))
        try:
            blocks.append(_numbers([*filter(None, rows)]))
        except ValueError:
            for number, row in enumerate(rows, lines_before + 1):
                try:
                    _numbers([row] if row else [])
                except ValueError:
                    raise InkedgeError(
                        f"line {number} must be 7 numbers: x, y, time, on-surface (0 or 1), "
                        "azimuth, altitude and pressure"
                    ) from None
        decimals = decimals or any("." in row[_X] for row in rows if row)
        lines_before += len(lines)
    if not started:
        raise InkedgeError("it is empty; copy the file again")
    return np.concatenate(blocks), decimals


def _numbers(rows: list[list[str]]) -> Points:
    if not {7}.issuperset(map(len, rows)):
        raise ValueError
    numbers = np.fromiter(map(float, chain.from_iterable(rows)), float).reshape(-1, 7)
    if not (np.abs(numbers) <= MAX_MAGNITUDE).all() or not np.isin(numbers[:, _DOWN], (0, 1)).all():
        raise ValueError
    return numbers


def _ink(rows: Points, decimals: bool) -> Ink:
    if not len(rows):
        return Ink.from_strokes([])
    xy = rows[:, :2]
    in_mm = decimals and ((xy % 1).any() or xy.max() < _LARGEST_PAGE_MM)
    turn_y([rows])
    rows[:, _T] = seconds(rows[:, _T])
    if rows[:, _ALTITUDE].max() > 90 or rows[:, _AZIMUTH].max() > 360:
        rows[:, _AZIMUTH : _ALTITUDE + 1] /= 10
    full_scale = pressure_scale(rows[:, _PRESSURE])
    rows[:, _PRESSURE] /= full_scale
    recorded = [column.any() for column in rows.T]
    recorded[_AZIMUTH] |= recorded[_ALTITUDE]
    kept = [_X, _Y, *(c for c in (_T, _PRESSURE, _AZIMUTH, _ALTITUDE) if recorded[c])]
    down = rows[:, _DOWN] == 1
    # A lone lift that repeats the last place and time only parts two strokes.
    parting = np.zeros(len(rows), bool)
    parting[1:-1] = down[:-2] & ~down[1:-1] & down[2:] & (rows[1:-1, :3] == rows[:-2, :3]).all(1)
    strokes, hover = split_runs(
        rows[~parting][:, kept], down[~parting], np.diff(np.flatnonzero(~parting)) > 1
    )
    return Ink.from_strokes(
        strokes,
        hover=hover,
        channels=[_COLUMNS[column] for column in kept],
        unit="mm" if in_mm else None,
        annotations={"assumed_pressure_scale": full_scale} if full_scale != 1 else {},
    )


def write(file: IO[bytes], inks: Iterable[Ink]) -> None:
    (ink,) = inks
    rows = _rows_of(ink)
    file.write(b"%d\n" % len(rows))
    if not len(rows):
        return
    rows[:, :3] -= np.minimum(rows[:, :3].min(axis=0), 0)  # other readers refuse negative values
    rows[:, _AZIMUTH] %= 360
    rows[:, _AZIMUTH : _ALTITUDE + 1] *= 10
    if ink.unit in MM_PER:
        rows[:, :2] *= MM_PER[ink.unit]
        place_and_time = "%.6f %.6f %.6f"
    else:
        # Whole numbers tell readers that these are not millimetres.
        for _ in range(6):
            if np.allclose(rows[:, :2], rows[:, :2].round(), rtol=0, atol=1e-6):
                break
            rows[:, :2] *= 10
        rows[:, _T] = (rows[:, _T] * 1000).round(3)
        place_and_time = "%.0f %.0f " + ("%.3f" if (rows[:, _T] % 1).any() else "%.0f")
    turn_y([rows])
    np.savetxt(file, np.maximum(rows, 0) + 0.0, f"{place_and_time} %d %.3f %.3f %.6f")


def _rows_of(ink: Ink) -> Points:
    blocks = [np.empty((0, 7))]
    for run, down in in_order(ink):
        if down and blocks[-1][-1:, _DOWN].any():
            blocks.append(blocks[-1][-1:].copy())
            blocks[-1][:, [_DOWN, _PRESSURE]] = 0
        block = np.zeros((len(run), 7))
        for name, values in zip(ink.channels, run.T, strict=True):
            if name in _COLUMNS:
                block[:, _COLUMNS.index(name)] = values
        block[:, _DOWN] = down
        blocks.append(block)
    return np.concatenate(blocks)
