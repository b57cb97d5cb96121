"""CSV with one row for each point, under headings that name at least x and y."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import IO, Any

import numpy as np
import orjson

from edge.errors import InkedgeError
from edge.formats import jsonl
from edge.formats._columns import (
    DEGREES_PER,
    PER_SECOND,
    Flags,
    in_order,
    pressure_scale,
    seconds,
    split_runs,
)
from edge.formats._point_headings import UNITS, Column, checked_columns, known_columns
from edge.formats._source import text_lines
from edge.formats.table import Row, Table, as_text, in_row, meanings, plain, read_table
from edge.ink import Ink, Points
from edge.ink.ink import MAX_MAGNITUDE
from edge.ink.units import MM_PER

MAX_ROWS = 500_000  # in one sample: over half an hour of writing at 250 Hz
_BLOCK_ROWS = 128
_ROW_COUNTER_ROWS = 10  # so many samples of one point each are no handwriting
_CHANNELS = ("x", "y", "t", "pressure", "azimuth", "altitude")
_FACTS = ("label", "writer", "unit")
_HEADER = ("sample", *_FACTS, "stroke", "pen_down", "x", "y", "t_s", *_CHANNELS[3:], "notes")
_TRUTHS = meanings(yes="true, yes, y, down", no="false, no, n, up")
_GROUPED = re.compile(r"\s*-?[1-9]\d{0,2}[.,]\d{3}\s*")


def read(file: IO[bytes], path: Path) -> Iterator[Ink]:
    try:
        table = read_table(chain.from_iterable(text_lines(file)), known_columns)
        if table.header is None:
            raise InkedgeError(
                'no row of headings has "x" and "y". Head the columns so or, if this is not ink, '
                "leave it out."
            )
        yield from _samples(table, table.header)
    except UnicodeDecodeError:
        raise InkedgeError(f'{path}: not UTF-8 text. Save it again as "CSV UTF-8".') from None
    except InkedgeError as error:
        raise InkedgeError(f"{path}: {str(error).rstrip('.')}.") from None


def _samples(table: Table, header: list[str]) -> Iterator[Ink]:
    columns = checked_columns(header)
    keys: list[str] = [key for key in ("sample", "label", "writer") if key in columns]
    sample = _Sample(columns, table.separator)
    current = dict.fromkeys(keys, "")
    while rows := [*islice(table.rows, _BLOCK_ROWS)]:
        lines, block = _block(rows, header)
        changes: list[tuple[int, str]] = []
        for key in keys:
            places, current[key] = _changes(block[columns[key].place], current[key])
            each_row_is_new = len(places) == len(lines) >= _ROW_COUNTER_ROWS
            if key == "sample" and each_row_is_new and not sample.ours:
                heading = header[columns[key].place]
                raise in_row(lines[0], f'"{heading}" counts points, not samples. Head it "point".')
            changes += ((place, key) for place in places)
        start = 0
        for end, key in sorted(changes):
            sample.add(lines[start:end], [cells[start:end] for cells in block])
            start = end
            # A numbered sample may give its label or writer on any one of its rows.
            if sample.rows and (key == "sample" or "sample" not in keys or sample.first(key)):
                yield sample.ink()
                sample = _Sample(columns, table.separator)
        sample.add(lines[start:], [cells[start:] for cells in block])
    if sample.rows:
        yield sample.ink()


def _block(rows: list[Row], header: list[str]) -> tuple[Sequence[int], list[Sequence[str]]]:
    """Line numbers and columns, leaving out repeats of the header."""
    lines, cells = zip(*rows, strict=True)
    width = len(header)
    if header in cells or set(map(len, cells)) != {width}:
        for line, row in rows:
            if any(row[width:]):
                raise in_row(line, "more columns than headings. Write decimals with a point.")
        rows = [(line, (row + [""] * width)[:width]) for line, row in rows if row != header]
        lines, cells = tuple(map(itemgetter(0), rows)), tuple(map(itemgetter(1), rows))
    return lines, [*zip(*cells, strict=True)] or [()] * width


def _changes(cells: Sequence[str], current: str) -> tuple[list[int], str]:
    """Where a new value starts, and the last value. An empty cell repeats the one above."""
    starts = []
    if not {current, ""}.issuperset(cells):
        for index, cell in enumerate(map(str.strip, cells)):
            if cell and cell != current:
                starts.append(index)
                current = cell
    return starts, current


class _Sample:
    """Cells are kept joined, which is small and quick, until the sample is known to be whole."""

    def __init__(self, columns: dict[str, Column], separator: str) -> None:
        self._columns, self._separator = columns, separator
        self._blocks: dict[str, list[str]] = {name: [] for name in columns}
        self._lines: list[int] = []
        self.ours = columns.keys() >= {"sample", "pen_down", "notes"}  # as `write` heads them

    @property
    def rows(self) -> int:
        return len(self._lines)

    def add(self, lines: Sequence[int], block: list[Sequence[str]]) -> None:
        if not lines:
            return
        self._lines += lines
        if self.rows > MAX_ROWS:
            raise in_row(lines[-1], f"a sample is over the limit of {MAX_ROWS:,} rows. Split it.")
        for name, column in self._columns.items():
            joined = "\0".join(block[column.place])
            if joined.count("\0") >= len(lines):
                raise in_row(lines[0], 'binary data follows. Save it again as "CSV UTF-8".')
            self._blocks[name].append(joined)

    def ink(self) -> Ink:
        values = {name: self._numbers(name) for name in _CHANNELS if self.first(name)}
        record: dict[str, Any] = {name: self._fact(name) for name in _FACTS}
        strokes: list[Points] = []
        hover: list[Points] = []
        down, breaks = self._down(values), self._breaks()
        try:
            if values or not (self.ours and self.first("sample").isdigit()):
                record |= self._convert(values)
                strokes, hover = split_runs(np.column_stack([*values.values()]), down, breaks)
            if "t" in values and "sample" not in self._columns:
                _refuse_restarted_time(stroke[:, 2] for stroke in strokes)
            if (notes := self.first("notes")).startswith("{"):
                record |= jsonl.parse(notes.encode())
            runs = {"strokes": strokes, "hover": hover, "channels": [*values]}
            return jsonl.from_record(record | runs)
        except InkedgeError as error:
            raise in_row(self._lines[0], error) from None

    def _cells(self, name: str) -> list[str]:
        return "\0".join(self._blocks[name]).split("\0")

    def first(self, name: str) -> str:
        """The first filled cell of a column."""
        for block in self._blocks.get(name, ()):
            if filled := block.lstrip("\0 \t"):
                return filled.partition("\0")[0].strip()
        return ""

    def _fact(self, name: str) -> str | None:
        cell = self.first(name)
        return (cell[1:] if as_text(cell[1:]) == cell else cell) or None

    def _numbers(self, name: str) -> Points:
        text = "\0".join(self._blocks[name])
        cells = text.split("\0")
        # Semicolons go with decimal commas. The other mark may be one between thousands.
        if (odd := "." if self._separator == ";" else ",") in text:
            marked = [cell for cell in cells if odd in cell]
            mixed = "," in text and "." in text
            doubtful = len(marked) < len(cells) or self._separator == ","
            if mixed or (doubtful and all(map(_GROUPED.fullmatch, marked))):
                raise in_row(
                    self._lines[cells.index(marked[0])],
                    f'in {name}, "{marked[0][:40]}" may hold a decimal mark or a thousands '
                    "separator. Save the numbers without separators, and with one kind of mark.",
                )
        plainly = text.replace(",", ".").replace("−", "-").split("\0")
        try:
            numbers = np.fromiter(map(float, plainly), float, len(cells))
        except ValueError:
            numbers = np.array([*map(_number_or_nan, plainly)])
        if not (sound := np.abs(numbers) <= MAX_MAGNITUDE).all():
            place = int(sound.argmin())
            problem = f'{name} is "{cells[place][:40]}". Write a number, or remove the row.'
            raise in_row(self._lines[place], problem)
        return numbers

    def _down(self, values: dict[str, Points]) -> Flags:
        for name in ("pen_down", "pen_up"):
            if values and name in self._columns:
                cells = self._cells(name)
                truths = {cell: _truth(cell) for cell in dict.fromkeys(cells)}
                for cell, truth in truths.items():
                    if truth is None:
                        problem = f'{name} is "{cell[:40]}". Write 1 or 0.'
                        raise in_row(self._lines[cells.index(cell)], problem)
                said = np.array([*map(truths.get, cells)], bool)
                return said if name == "pen_down" else ~said
        if "stroke" not in self._columns and "pressure" in values and values["pressure"].any():
            return values["pressure"] > 0
        return np.ones(self.rows, bool)

    def _breaks(self) -> Flags:
        breaks = np.zeros(self.rows, bool)
        if "stroke" in self._columns:
            cells, seen = self._cells("stroke"), set()
            for start in _changes(cells, "")[0]:
                if cells[start] in seen and not self._columns.keys() & {"pen_down", "pen_up"}:
                    raise in_row(
                        self._lines[start],
                        f'stroke "{cells[start][:40]}" comes again. Keep each stroke\'s rows '
                        'together, and number the samples in a column headed "sample".',
                    )
                seen.add(cells[start])
                breaks[start] = True
        return breaks[1:]

    def _convert(self, values: dict[str, Points]) -> dict[str, Any]:
        """Bring the values to mm, seconds and 0-1, and give what that tells of the sample."""
        known: dict[str, Any] = {}
        units = {name: self._columns[name].unit or "" for name in values}
        if not values.keys() >= {"x", "y"}:
            raise InkedgeError("x or y is empty. Fill them in, or remove the row")
        if not self.ours and not units["x"] and not units["y"]:
            units["x"] = units["y"] = UNITS.get(plain(self.first("unit")), "")
        if units["x"] in MM_PER and units["y"] in MM_PER:
            known["unit"] = "mm"
            for name in "xy":
                values[name] *= MM_PER[units[name]]
        elif units["x"] != units["y"]:
            raise InkedgeError("x and y are headed with different units. Give both the same")
        if units.get("t") in PER_SECOND:
            values["t"] /= PER_SECOND[units["t"]]
        elif units.get("t"):
            raise InkedgeError(f'time is in "{units["t"]}". Give it in s, ms or us')
        elif "t" in values:
            try:
                values["t"] = seconds(values["t"])
            except InkedgeError as error:
                raise InkedgeError(f'{error}. Put its unit in the heading, as "t (us)"') from None
        for angle in values.keys() & {"azimuth", "altitude"}:
            values[angle] *= DEGREES_PER.get(units[angle], 1)
        if "pressure" in values and not self.ours:
            stated = self._columns["pressure"].full_scale
            full_scale = stated or pressure_scale(values["pressure"])
            values["pressure"] /= full_scale
            if not stated and full_scale != 1:
                known["assumed_pressure_scale"] = full_scale
        return known


def _refuse_restarted_time(strokes_times: Iterable[Points]) -> None:
    """Two tries at one letter would otherwise be read as one stroke."""
    for times in strokes_times:
        if ((times[1:] <= times[0]) & (times[1:] < times[:-1])).any() and times[1] > times[0]:
            raise InkedgeError(
                "the time starts again within a stroke. Number the samples in a column headed "
                '"sample", and the strokes in one headed "stroke"'
            )


def _number_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def _truth(cell: str) -> bool | None:
    if word := _TRUTHS.get(plain(cell)):
        return word == "yes"
    return {0.0: False, 1.0: True}.get(_number_or_nan(cell.replace(",", ".")))


def write(file: IO[bytes], inks: Iterable[Ink]) -> None:
    file.write(codecs.BOM_UTF8 + _csv_row(_HEADER) + b"\r\n")  # the mark tells Excel it is UTF-8
    for number, ink in enumerate(inks, 1):
        runs = [*in_order(ink)]
        if sum(len(run) for run, _down in runs) > MAX_ROWS:
            raise InkedgeError(
                f"Sample {number} is over the limit of {MAX_ROWS:,} rows. Use .jsonl."
            )
        shown, notes = jsonl.facts_and_notes(ink, _FACTS)
        facts = _csv_row((number, *(as_text(shown.get(name, "")) for name in _FACTS)))
        last_cell = _csv_row(("", notes))  # filled on the sample's first row only
        if not runs:
            file.write(facts + b"," * (len(_CHANNELS) + 2) + last_cell + b"\r\n")
        counts = [0, 0]
        for run, down in runs:
            counts[down] += 1
            start = b"%b,%b%d,%d," % (facts, b"" if down else b"air ", counts[down], down)
            first, *rest = _number_rows(run, ink.channels)
            rows = [start + first + last_cell, *(start + row + b"," for row in rest), b""]
            file.write(b"\r\n".join(rows))
            last_cell = b","


def _csv_row(values: Iterable[object]) -> bytes:
    csv.writer(text := io.StringIO()).writerow(values)
    return text.getvalue().removesuffix("\r\n").encode()


def _number_rows(run: Points, channels: Sequence[str]) -> list[bytes]:
    """The six standard channels. orjson spells numbers ten times as fast as the csv module."""
    table = np.full((len(run), len(_CHANNELS)), np.nan)
    for name, values in zip(channels, run.T, strict=True):
        if name in _CHANNELS:
            table[:, _CHANNELS.index(name)] = values
    spelt = orjson.dumps(table, option=orjson.OPT_SERIALIZE_NUMPY)
    return spelt[2:-2].replace(b"null", b"").split(b"],[")
