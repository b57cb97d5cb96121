"""JSON Lines, the product's own ink format: one sample a line."""

import codecs
import dataclasses
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
import orjson

from edge.errors import InkedgeError
from edge.ink import Ink, Ruling
from edge.ink.ink import MAX_POINTS

MAX_LINE_BYTES = 64 * 2**20
MAX_NUMBERS = 3 * MAX_POINTS
MAX_NOTES_BYTES = 2**16
_NO_STROKES = 'each line must be an object with "strokes", a list of lists of points'
_PLAIN = re.compile(r"(?!\s|'[^\w])[^;]{1,1000}(?<!\s)")


def read(file: IO[bytes], path: Path) -> Iterator[Ink]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
        try:
            if len(line) > MAX_POINTS:  # a shorter line is within every limit
                _check_size(line)
                _check_memory(line)
            if text := line.removeprefix(codecs.BOM_UTF8).strip():
                yield decode(text)
        except InkedgeError as error:
            raise InkedgeError(f"{path}, line {number}: {error}.") from None


def write(file: IO[bytes], inks: Iterable[Ink]) -> None:
    for number, ink in enumerate(inks, 1):
        try:
            line = encode(ink) + b"\n"
            if len(line) > MAX_POINTS:
                _check_size(line)
        except InkedgeError as error:
            raise InkedgeError(f"Sample {number} cannot be written: {error}.") from None
        file.write(line)


def _check_size(line: bytes) -> None:
    """Before parsing, which takes over ten times the line's own memory."""
    if len(line) > MAX_LINE_BYTES:
        limit = f"{MAX_LINE_BYTES >> 20} MB"
    elif line.count(b"[") + line.count(b"{") - line.count(b"[[") > MAX_POINTS + 2:
        limit = f"{MAX_POINTS:,} points"
    elif line.count(b",") > MAX_NUMBERS:
        limit = f"{MAX_NUMBERS:,} numbers"
    else:
        return
    raise InkedgeError(f"over the limit of {limit}; split the sample")


def _check_memory(line: bytes) -> None:
    """Short of memory, orjson crashes. Asking for as much first raises MemoryError instead."""
    buffer_bytes, list_bytes, number_bytes = 13 * len(line), 80, 40
    np.empty(buffer_bytes + list_bytes * line.count(b"[") + number_bytes * line.count(b","), "u1")


def decode(text: bytes) -> Ink:
    return from_record(parse(text))


def parse(text: bytes) -> dict[str, Any]:
    try:
        sample = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InkedgeError(
            f"not JSON at column {error.colno} ({error.msg}); each line must be one whole "
            "object in UTF-8, without NaN or Infinity"
        ) from None
    if not isinstance(sample, dict):
        raise InkedgeError(_NO_STROKES)
    return sample


def from_record(sample: dict[str, Any]) -> Ink:
    """Known keys are taken out, and what is left becomes the annotations."""
    if sample.get("strokes") is None:
        raise InkedgeError(_NO_STROKES)
    return Ink.from_strokes(
        _take_list(sample, "strokes"),
        channels=[*map(str, _take_list(sample, "channels"))] or ("x", "y"),
        hover=_take_list(sample, "hover"),
        label=_take_text(sample, "label"),
        writer=_take_text(sample, "writer"),
        unit=_take_text(sample, "unit"),
        ruling=_take_ruling(sample),
        annotations=sample,
    )


def encode(ink: Ink) -> bytes:
    return _dump(
        ink,
        channels=ink.channels,
        ruling=ink.ruling,
        strokes=ink.strokes,
        hover=ink.hover or None,
    )


def facts_and_notes(ink: Ink, names: Iterable[str]) -> tuple[dict[str, str], str]:
    """For other formats: the named facts that plain text keeps, and all the rest as JSON."""
    facts = {
        name: text for name in names if (text := getattr(ink, name)) and _PLAIN.fullmatch(text)
    }
    facts = {name: text for name, text in facts.items() if text.isprintable()}
    notes = _dump(ink, ruling=ink.ruling, **dict.fromkeys(facts))
    if len(notes) > MAX_NOTES_BYTES:
        raise InkedgeError(
            f"A sample's annotations are over the limit of {MAX_NOTES_BYTES >> 10} kB. Use .jsonl."
        )
    # XML forbids the last two, and a spreadsheet may start a formula after the first.
    safe = re.sub("[;\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):04x}", notes.decode())
    return facts, "" if safe == "{}" else safe


def _dump(ink: Ink, **parts: Any) -> bytes:
    sample = {"label": ink.label, "writer": ink.writer, "unit": ink.unit, **parts}
    known = {key: value for key, value in sample.items() if value is not None}
    try:
        return orjson.dumps({**ink.annotations, **known}, option=orjson.OPT_SERIALIZE_NUMPY)
    except orjson.JSONEncodeError as error:
        raise InkedgeError(
            f"its annotations do not fit JSON ({error}); keep to plain values, at most 250 deep"
        ) from None


def _take_list(sample: dict[str, Any], key: str) -> list[Any]:
    value = sample.pop(key, None)
    if value is not None and not isinstance(value, list):
        raise InkedgeError(f'"{key}" must be a list')
    return value or []


def _take_text(sample: dict[str, Any], key: str) -> str | None:
    value = sample.pop(key, None)
    # People write the label 7 as a number as often as in quotes.
    if type(value) is int:
        return str(value)
    if value is not None and not isinstance(value, str):
        raise InkedgeError(f'"{key}" must be text')
    return value


def _take_ruling(sample: dict[str, Any]) -> Ruling | None:
    lines = sample.pop("ruling", None)
    try:
        return None if lines is None else Ruling(**lines)
    except TypeError:
        names = ", ".join(line.name for line in dataclasses.fields(Ruling))
        raise InkedgeError(f'"ruling" must be an object of four numbers: {names}') from None
