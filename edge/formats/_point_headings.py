"""What the headings of a table of points say: each column's meaning, unit and full scale."""

import re
from typing import NamedTuple

from edge.errors import InkedgeError
from edge.formats._columns import DEGREES_PER, PER_SECOND
from edge.formats.table import meanings, plain
from edge.ink.units import MM_PER

_MOST_COLUMNS = 200
_HEADINGS = meanings(
    x="x, pos x, x pos, position x, x position, x coord, x coordinate",
    y="y, pos y, y pos, position y, y position, y coord, y coordinate",
    t="t, time, timestamp, elapsed",
    pressure="pressure, p, force",
    azimuth="azimuth",
    altitude="altitude, elevation",
    sample="sample, sample id, sample no, sample number, glyph, glyph id, trial",
    stroke="stroke, stroke id, stroke no, stroke number, stroke index, trace, trace id",
    pen_down="pen down, down, is down, pen, pen status, pen state, on surface, contact, touch, "
    "touching, button, button status",
    pen_up="pen up, up, in air, hover",
    label="label, symbol, letter, character, char",
    writer="writer, writer id, participant, subject",
    unit="unit, units",
    notes="notes",
)
UNITS = {unit: unit for unit in (*MM_PER, *PER_SECOND, *DEGREES_PER, "px")} | meanings(
    mm="millimetres, millimeters",
    cm="centimetres, centimeters",
    s="sec, secs, seconds",
    ms="msec, millis, milliseconds",
    us="µs, microseconds",
    deg="degrees",
    rad="radians",
    **{"in": "inch, inches"},
)
_FULL_SCALE = re.compile(r"[(\[]\s*(?:0\s*(?:-|–|to|\.\.)\s*([1-9]\d{0,8})|%)\s*[)\]]")


class Column(NamedTuple):
    place: int
    unit: str | None
    full_scale: int | None  # as in "pressure (0-4095)"


def known_columns(cells: list[str]) -> dict[str, Column]:
    """Nothing, unless the row names both x and y."""
    found: dict[str, Column] = {}
    for place, (name, unit) in enumerate(map(_heading, cells[:_MOST_COLUMNS])):
        if name:
            scale = _FULL_SCALE.search(cells[place])
            found.setdefault(name, Column(place, unit, int(scale[1] or 100) if scale else None))
    return found if "x" in found and "y" in found else {}


def checked_columns(header: list[str]) -> dict[str, Column]:
    columns, names = known_columns(header), [_heading(cell)[0] for cell in header]
    if twice := [name for name in columns if names.count(name) > 1]:
        raise InkedgeError(f'two columns are headed as "{twice[0]}". Rename one.')
    return columns


def _heading(cell: str) -> tuple[str | None, str | None]:
    """What a column holds, and its unit: "Time (ms)" and "time_ms" are both t in ms."""
    whole = plain(cell)
    if whole in _HEADINGS or len(whole) > 40:
        return _HEADINGS.get(whole), None
    for spelling, unit in UNITS.items():
        if whole.endswith(spelling) and (name := _HEADINGS.get(whole.removesuffix(spelling))):
            return name, unit
    name, *bracketed = re.split(r"[(\[]", cell)
    return _HEADINGS.get(plain(name)), (plain(bracketed[0]) or None) if bracketed else None
