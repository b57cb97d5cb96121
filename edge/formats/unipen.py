"""UNIPEN 1.0: numbered pen-down and pen-up components, and segments that label runs of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from edge.errors import InkedgeError
from edge.formats._columns import turn_y
from edge.formats._source import NotInk, read_whole
from edge.ink import Ink, Points
from edge.ink.ink import MAX_MAGNITUDE, MAX_POINTS
from edge.ink.units import MM_PER

# Each limit is for a file together with all that it includes.
MAX_BYTES = 32 * 2**20
MAX_KEYWORDS = 200_000
MAX_INCLUDES = 100
MAX_INCLUDE_DEPTH = 8
MAX_SEGMENT_BYTES = 2**16
_KEYWORD = re.compile(rb"\n\.([A-Za-z_]+)")
_SEGMENT = re.compile(
    r"""
    (?P<level> [^\s"]* ) \s*
    (?P<spans> (?: ,\s* | [^\s"] )* ) \s*
    (?P<quality> [^\s"]* ) \s*
    (?: "(?P<label> .* )" | (?P<bare_label> \S+ ) )?
    """,
    re.DOTALL | re.VERBOSE,
)
_SPAN = re.compile(r"(\d{1,9})(?::(\d{1,9}))?(?:-(\d{1,9})(?::(\d{1,9}))?)?")
_RESOLUTION = re.compile(r"([XY])_POINTS_PER_(MM|INCH)")
_CHANNELS = {"X": "x", "Y": "y", "T": "t", "PHI": "altitude"}
_DECLARATIONS = {
    "VERSION",
    "COORD",
    "DATA_SOURCE",
    "WRITER_ID",
    "HAND",
    "AGE",
    "STYLE",
    "HIERARCHY",
}


class _Component(NamedTuple):
    down: bool
    numbers: bytes
    declared: dict[str, str]
    place: tuple[Path, int]


class _Segment(NamedTuple):
    text: str
    next_component: int
    declared: dict[str, str]
    place: tuple[Path, int]


@dataclass
class _Set:
    components: list[_Component] = field(default_factory=list)
    segments: list[_Segment] = field(default_factory=list)
    parsed: dict[int, Points] = field(default_factory=dict)


def read(file: IO[bytes], path: Path) -> Iterator[Ink]:
    reader = _Reader(path)
    reader.take(file, (path,))
    described = reader.declared.keys() & {"VERSION", "COORD"}
    if not any(group.segments or (described and group.components) for group in reader.sets):
        raise NotInk(
            f"{path}: no line starts with .SEGMENT, and there is no ink under a .COORD. If it is "
            "UNIPEN, open the file that includes it."
        )
    for group in reader.sets:
        if group.components and not group.segments:
            last = group.components[-1]
            group.segments.append(_Segment("", 0, last.declared, last.place))
        for number, segment in enumerate(group.segments):
            yield _ink(group, number, segment)


def _fault(place: tuple[Path, int], problem: object) -> InkedgeError:
    return InkedgeError(f"{place[0]}, line {place[1]}: {problem}.")


class _Reader:
    def __init__(self, path: Path) -> None:
        self.sets, self.declared = [_Set()], dict[str, str]()
        self._bytes = self._lines = self._keywords = self._includes = 0
        # The public release keeps segments under data/, and their ink under include/ beside it.
        self._folders = [path.parent.resolve()]
        for above in path.resolve().parents:
            shared = above.parent / "include"
            if above.name == "data" and shared.is_dir() and not shared.is_symlink():
                self._folders.append(shared)
                break

    def take(self, file: IO[bytes], trail: tuple[Path, ...]) -> None:
        """`trail` is this file, after those that led to it."""
        content = read_whole(file, trail[-1], MAX_POINTS)
        self._bytes += len(content)
        self._count(trail[0], self._bytes, MAX_BYTES, "bytes")
        content = b"\n" + content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        content = content.replace(b"\r", b"\n")
        self._lines += content.count(b"\n")
        self._keywords += content.count(b"\n.")
        self._count(trail[0], self._lines, MAX_POINTS, "lines")
        self._count(trail[0], self._keywords, MAX_KEYWORDS, "keywords")
        before, *parts = _KEYWORD.split(content)
        line = before.count(b"\n") + 1
        for keyword, body in zip(parts[::2], parts[1::2], strict=True):
            self._statement(keyword.decode().upper(), body, trail, (trail[-1], line))
            line += body.count(b"\n") + 1

    @staticmethod
    def _count(path: Path, count: int, most: int, things: str) -> None:
        if count > most:
            raise InkedgeError(
                f"{path}: over the limit of {most:,} {things}, with what it includes. Split it."
            )

    def _statement(
        self, keyword: str, body: bytes, trail: tuple[Path, ...], place: tuple[Path, int]
    ) -> None:
        group = self.sets[-1]
        if keyword in ("PEN_DOWN", "PEN_UP"):
            if body.strip():  # empty components are not numbered
                down = keyword == "PEN_DOWN"
                group.components.append(_Component(down, body, self.declared, place))
            return
        if keyword == "SEGMENT" and len(body) > MAX_SEGMENT_BYTES:
            raise _fault(
                place, f"over the limit of {MAX_SEGMENT_BYTES >> 10} kB; split the segment"
            )
        text = body.decode(errors="replace").strip()
        if keyword == "SEGMENT":
            group.segments.append(_Segment(text, len(group.components), self.declared, place))
        elif keyword == "START_SET":
            self.sets.append(_Set())
        elif keyword == "INCLUDE":
            self._includes += 1
            self._count(trail[0], self._includes, MAX_INCLUDES, "includes")
            if len(trail) > MAX_INCLUDE_DEPTH:
                problem = f"includes nest over the limit of {MAX_INCLUDE_DEPTH}; look for a loop"
                raise _fault(place, problem)
            included = self._find(text.partition("\n")[0].strip(), place)
            self._count(trail[0], included.stat().st_size, MAX_BYTES, "bytes")
            with included.open("rb") as file:
                self.take(file, (*trail, included))
        elif resolution := _RESOLUTION.fullmatch(keyword):
            self.declared = self.declared | {resolution[1]: f"{text[:40]} {resolution[2]}"}
        elif keyword in _DECLARATIONS:
            self.declared = self.declared | {keyword: text[:200]}

    def _find(self, name: str, place: tuple[Path, int]) -> Path:
        for folder in (place[0].parent, *self._folders):
            try:
                found = (folder / name).resolve()
                if any(map(found.is_relative_to, self._folders)) and found.is_file():
                    return found
            except (OSError, ValueError, RuntimeError):  # no such name can exist, or links loop
                break
        raise _fault(
            place,
            f".INCLUDE {name[:200]!r} is not in the data set's folder, and nothing outside it is "
            f"read. Put it under {self._folders[-1]}",
        )


def _ink(group: _Set, number: int, segment: _Segment) -> Ink:
    level, spans, quality, quoted, bare = _SEGMENT.match(segment.text).groups()  # type: ignore[union-attr]
    label = bare or quoted
    if spans in ("", "?"):
        end = _open_end(group, number, level)
        spans = f"{segment.next_component}-{end - 1}" if end > segment.next_component else ""
    pieces, count = [], 0
    for index, start, stop in _pieces(spans, len(group.components), segment.place):
        if index not in group.parsed:
            group.parsed[index] = _points(group.components[index])
        points = group.parsed[index][start:stop]
        count += len(points) + 20  # a piece costs about as much as 20 points
        if count > MAX_POINTS:
            raise _fault(segment.place, f"over the limit of {MAX_POINTS:,} points; split it")
        if len(points):
            pieces.append((group.components[index], points))
    declared = pieces[0][0].declared if pieces else segment.declared
    runs = [points.copy() for _, points in pieces]
    turn_y(runs)
    writer = declared.get("WRITER_ID") or segment.declared.get("WRITER_ID")
    source = declared.get("DATA_SOURCE")
    notes: dict[str, Any] = {
        "level": level,
        "quality": quality.strip("?"),
        "hand": {"L": "left", "R": "right"}.get(declared.get("HAND", "")),
        "style": declared.get("STYLE", "").lower(),
        "age": int(age) if (age := declared.get("AGE", "")).isdecimal() and len(age) < 4 else None,
    }
    downs = [component.down for component, _ in pieces]
    try:
        return Ink.from_strokes(
            [run for run, down in zip(runs, downs, strict=True) if down],
            hover=[run for run, down in zip(runs, downs, strict=True) if not down],
            channels=_ordered(_channels(declared)),
            label=label and re.sub(r"\\(.)", _unescape, label),
            writer=f"{source}-{writer}" if source and writer else writer,
            unit="mm" if _per_mm(declared) else None,
            annotations={key: value for key, value in notes.items() if value},
        )
    except InkedgeError as error:
        raise _fault(segment.place, error) from None


def _open_end(group: _Set, number: int, level: str) -> int:
    """A segment with no span runs up to the next one that is not of a lower level."""
    levels = group.segments[number].declared.get("HIERARCHY", "").split()
    lower = set(levels[levels.index(level) + 1 :]) - {level} if level in levels else set()
    for index in range(number + 1, len(group.segments)):
        following = group.segments[index]
        if lower.isdisjoint(following.text.split(None, 1)[:1]):
            return following.next_component
    return len(group.components)


def _unescape(escape: re.Match[str]) -> str:
    return {"t": "\t", "n": "\n"}.get(escape[1], escape[1])


def _pieces(
    spans: str, components: int, place: tuple[Path, int]
) -> Iterator[tuple[int, int, int | None]]:
    """Each component of spans such as 1:40-3,5, and the slice of its points."""
    for text in spans.replace(",", " ").split():
        if not (span := _SPAN.fullmatch(text)):
            raise _fault(place, f"{text[:40]!r} is no span of components; write it as 1:40-3,5")
        first, last = int(span[1]), int(span[3] or span[1])
        if not first <= last < components:
            raise _fault(
                place, f"the segment needs components {text}, of {components}; check its .INCLUDE"
            )
        for index in range(first, last + 1):
            start = int(span[2] or 0) if index == first else 0
            yield index, start, int(span[4]) + 1 if span[4] and index == last else None


def _channels(declared: dict[str, str]) -> list[str]:
    return [_CHANNELS.get(name, name) for name in declared.get("COORD", "X Y").upper().split()]


def _per_mm(declared: dict[str, str]) -> list[float]:
    """Points a millimetre along x and y; nothing if either is unknown."""
    try:
        stated = [declared[axis].split() for axis in "XY"]
        per_mm = [float(s[0]) / (MM_PER["in"] if s[-1] == "INCH" else 1) for s in stated]
    except (KeyError, ValueError):
        return []
    return per_mm if all(1e-9 < value < 1e9 for value in per_mm) else []


def _points(component: _Component) -> Points:
    """In mm and seconds, with x and y first."""
    names = _channels(component.declared)
    if not {"x", "y"} <= set(names):
        raise _fault(component.place, ".COORD must name X and Y")
    words = component.numbers.split(None, MAX_POINTS * 2)
    if len(words) > MAX_POINTS * 2:
        raise _fault(component.place, f"over the limit of {MAX_POINTS * 2:,} numbers; split it")
    try:
        first_line = component.numbers.lstrip().partition(b"\n")[0]
        points = np.fromiter(map(float, words), float).reshape(-1, len(names))
        if len(first_line.split()) % len(names) or not (np.abs(points) <= MAX_MAGNITUDE).all():
            raise ValueError
    except ValueError:
        problem = f"each point below must be {len(names)} numbers; declare them with .COORD"
        raise _fault(component.place, problem) from None
    for axis, per_mm in zip("xy", _per_mm(component.declared), strict=False):
        points[:, names.index(axis)] /= per_mm
    if "t" in names:
        points[:, names.index("t")] /= 1000
    return points[:, [*map(names.index, _ordered(names))]]


def _ordered(names: list[str]) -> list[str]:
    return ["x", "y", *(name for name in names if name not in ("x", "y"))]
