"""The text of an InkML trace, and the formats that say what its numbers mean."""

import math
import re
from contextlib import suppress
from itertools import chain
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from edge.errors import InkedgeError
from edge.formats._columns import DEGREES_PER, PER_SECOND
from edge.ink import Points
from edge.ink.units import MM_PER

NAMES = {"X": "x", "Y": "y", "T": "t", "F": "pressure", "OA": "azimuth", "OE": "altitude"}
MAX_CHANNELS = 32
_MAX_POINT_CHARACTERS = 4096
_SCALES = {
    "x": MM_PER,
    "y": MM_PER,
    "t": {unit: 1 / count for unit, count in PER_SECOND.items()},
    "azimuth": DEGREES_PER,
    "altitude": DEGREES_PER,
}
_NUMBER = r"[-+]?\s*(?:#[0-9A-Fa-f]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
_VALUE = re.compile(rf"""([!'"]?)\s*+({_NUMBER}|\S)""")


class Channel(NamedTuple):
    name: str
    scale: float = 1.0  # to mm, seconds, degrees, or 0-1
    scaled: bool = False  # whether the file said enough to know that scale
    default: float = 0.0
    optional: bool = False
    from_trace_start: bool = False


TraceFormat = tuple[Channel, ...]
DEFAULT_FORMAT = (Channel("x"), Channel("y"))


def trace_format(element: Element, source: Element | None) -> TraceFormat:
    """`source` is the inkSource, which may give each channel's resolution."""
    resolutions = {
        found.get("channel"): found
        for found in (() if source is None else source.iter("channelProperty"))
        if found.get("name") == "resolution"
    }
    optional = set(element.iterfind("intermittentChannels/channel"))
    channels = tuple(
        _channel(channel, resolutions.get(channel.get("name")), channel in optional)
        for channel in element.iter("channel")
    )
    names = [channel.name for channel in channels]
    if not {"x", "y"} <= set(names) or not len(set(names)) == len(names) <= MAX_CHANNELS:
        raise InkedgeError(
            f"a traceFormat needs X, Y and at most {MAX_CHANNELS} channels, once each"
        )
    return channels


def number_in(element: Element, attribute: str) -> float:
    text = element.get(attribute, "0")
    with suppress(ValueError):
        if math.isfinite(value := _number(text)):
            return value
    raise InkedgeError(f'{attribute}="{text[:40]}" must be a number')


def _channel(element: Element, resolution: Element | None, optional: bool) -> Channel:
    name = element.get("name", "")
    name = NAMES.get(name, name)
    scales = _SCALES.get(name, {})
    unit, per_unit = element.get("units", "ms" if name == "t" else ""), 1.0
    if resolution is not None and (stated := number_in(resolution, "value")) > 0:
        unit, per_unit = resolution.get("units", unit).removeprefix("1/"), stated
    scale, scaled = (scales[unit] / per_unit, True) if unit in scales else (1.0, False)
    if name == "t" and not scaled:
        raise InkedgeError(f'the channel T is in "{unit[:40]}". Give it in s or ms')
    if name == "pressure" and (most := number_in(element, "max")) > 0:
        scale, scaled = 1 / most, True
    if name in ("x", "y") and element.get("orientation") == "-ve":
        scale = -scale
    from_trace_start = name == "t" and "respectTo" not in element.attrib
    return Channel(name, scale, scaled, number_in(element, "default"), optional, from_trace_start)


def trace_values(text: str, channels: TraceFormat) -> Points:
    """One row a point, as written. Some corpora leave out their last channels throughout."""
    points = text.strip().removesuffix(",").split(",")
    if max(map(len, points)) > _MAX_POINT_CHARACTERS:
        raise InkedgeError("a point is over the limit of 4 kB; put commas between points")
    with suppress(ValueError):
        (width,) = set(map(len, map(str.split, points)))
        if 2 <= width <= len(channels) + (channels is DEFAULT_FORMAT):
            words = chain.from_iterable(map(str.split, points))
            return np.fromiter(map(float, words), float).reshape(-1, width)[:, : len(channels)]
    return np.array(_decoded(points, channels))


def _decoded(points: list[str], channels: TraceFormat) -> list[list[float]]:
    """A prefix holds for its channel until the next: ! a value, ' a difference, " a second one."""
    width, least = len(channels), sum(not channel.optional for channel in channels)
    values = [channel.default for channel in channels]
    prefixes, written, steps = ["!"] * width, values.copy(), [0.0] * width
    rows: list[list[float]] = []
    for number, point in enumerate(points, 1):
        found = _VALUE.findall(point.strip())
        if not least <= len(found) <= width:
            raise InkedgeError(
                f"point {number} of the trace has {len(found)} values for {width} channels; "
                "check its traceFormat"
            )
        for index, (prefix, word) in enumerate(found):
            if word == "?":
                continue
            prefix = prefixes[index] = prefix or prefixes[index]
            try:
                value = written[index] = written[index] if word == "*" else _number(word)
            except ValueError:
                raise InkedgeError(f'point {number} has "{word[:40]}"; write a number') from None
            if prefix == "!":
                steps[index], values[index] = value - values[index] if rows else 0.0, value
            elif not rows:
                raise InkedgeError("the trace starts with a difference; write its first point out")
            else:
                steps[index] = value + (steps[index] if prefix == '"' else 0)
                values[index] += steps[index]
        rows.append(values.copy())
    return rows


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        word = "".join(word.split())
        if "#" in word and len(word) < 20:
            return float(int(word.replace("#", ""), 16))
        return float({"T": "1", "F": "0"}.get(word, word))
