"""A school's changes to the shipped forms, kept as editable files in its data folder.

A FormBook reads its files once: load a new one after calling any of these.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
import tomlkit

from edge.errors import InkedgeError
from edge.files import whole_file
from edge.forms.book import FORMAT_VERSION, SCHOOL, FormBook, letters_of
from edge.forms.form import MAX_STROKES, RULING, Form, onto_ruling
from edge.ink import Ink, Points
from edge.ink.geometry import arc_lengths, bounds, resample
from edge.translation import _

DataDir = str | os.PathLike[str] | None

# In the forms' own units, where a small letter is 50 high.
_DOT_SIZE = 7.0
_KNOT_SPACING = 12.0
_CORNER_RADIANS = 1.25
_LONGEST_STROKE = 1000.0


def switch_variant(
    style: str, letter: str, name: str, *, on: bool, data_dir: DataDir = None
) -> None:
    """Accept a named form of a letter, or stop accepting it."""
    book, letter = FormBook.load(data_dir), unicodedata.normalize("NFC", letter)
    style = book.home_of(letter, style) or style
    variants = book.variants(letter, style)
    if name not in variants:
        known = f"Its forms are {', '.join(variants)}" if variants else "Record one first"
        raise InkedgeError(f'"{letter}" in {style} has no form named "{name}". {known}.')
    home = book.style(style)
    if not on and [form.name for form in home.accepted(letter)] == [name]:
        raise InkedgeError(f'"{name}" is the last form of "{letter}". Switch another on first.')
    off = {other for owner, other in home.off if owner == letter} - {name}
    if on and off and name == home.related:
        raise InkedgeError(f'Switch {", ".join(sorted(off))} on first: "{name}" needs them all on.')
    with _editing(book, style) as content:
        _set_off(content, letter, sorted(off if on else off | {name}))


def record_form(
    style: str, letter: str, ink: Ink, *, only: bool = False, data_dir: DataDir = None
) -> Form:
    """Make some ink the school's form of a letter: the one shown, and with `only` the one accepted.

    The letter, or the whole style, may be new.
    """
    book, letter = FormBook.load(data_dir), unicodedata.normalize("NFC", letter)
    if len(letters_of(letter)) != 1 or letter.isspace():
        raise InkedgeError(f'A form is of one character, and "{letter}" is not. Write them singly.')
    if not re.fullmatch(r"[\w-]{1,40}", style) or style == book.marks.name:
        raise InkedgeError(f'"{style}" cannot name a style. Use letters, digits and hyphens.')
    is_known = style in book.style_names()
    shipped = book.forms(letter, style if is_known else "lower")
    paths = _paths_of(ink, shipped[0] if shipped else None)
    form = Form.parse(letter, SCHOOL, paths)
    off = {name for owner, name in book.style(style).off if owner == letter} if is_known else set()
    if only and is_known:
        off.update(book.variants(letter, style))
    with _editing(book, style) as content:
        letters = content.setdefault("letters", tomlkit.table(is_super_table=True))
        letters.setdefault(letter, {})[SCHOOL] = paths
        _set_off(content, letter, sorted(off - {SCHOOL}))
    return form


def reset_letter(style: str, letter: str, data_dir: DataDir = None) -> None:
    """Forget the school's forms of a letter, and accept all the shipped ones again."""
    book, letter = FormBook.load(data_dir), unicodedata.normalize("NFC", letter)
    style = book.home_of(letter, style) or style
    if book.variants(letter, style):
        with _editing(book, style) as content:
            content.get("letters", {}).pop(letter, None)
            _set_off(content, letter, [])


def _set_off(content: Any, letter: str, names: list[str]) -> None:
    if names:
        content.setdefault("off", {})[letter] = names
    else:
        content.get("off", {}).pop(letter, None)


@contextmanager
def _editing(book: FormBook, style: str) -> Iterator[Any]:
    """The school's file of a style, saved afterwards with its comments and layout kept."""
    assert book.school_dir
    path = book.school_dir / f"{style}.toml"
    text = path.read_text("utf-8-sig") if path.exists() else f"version = {FORMAT_VERSION}\n"
    content = tomlkit.parse(text)
    yield content
    book.school_dir.parent.mkdir(0o700, parents=True, exist_ok=True)
    book.school_dir.mkdir(exist_ok=True)
    with whole_file(path) as file:
        file.write(tomlkit.dumps(content).encode())


def _paths_of(ink: Ink, like: Form | None) -> list[str]:
    """Ink in the notation of the form files. Without a ruling it takes the height of `like`."""
    if not 0 < len(ink.strokes) <= MAX_STROKES or not np.ptp(ink.xy, axis=0).any():
        words = _("A form needs 1 to {most} strokes, not all dots. Write it again.")
        raise InkedgeError(words.format(most=MAX_STROKES))
    (left, top), (right, bottom) = bounds(ink.xy)
    if ruling := ink.ruling:
        scale = (RULING.baseline - RULING.x_height) / (ruling.baseline - ruling.x_height)
    else:
        high, low = like.heights if like else (RULING.ascender, RULING.baseline)
        scale = (low - high) / max(bottom - top, (right - left) / 3)
    strokes = []
    for x, y in (stroke[:, :2].T for stroke in ink.strokes):
        y = onto_ruling(y, ruling, RULING) if ruling else low - (bottom - y) * scale
        strokes.append(np.column_stack([(x - left) * scale, y]))
    if any(arc_lengths(s)[-1] > _LONGEST_STROKE or np.abs(s).max() > 400 for s in strokes):
        raise InkedgeError(_("That is too much ink for one letter. Write it once, on the lines."))
    joins = bool(like and like.strokes[0].knots[0].optional)
    paths = [_words_of(stroke, is_first=number == 0) for number, stroke in enumerate(strokes)]
    lines = [words for words in paths if not words[0].endswith(":") and len(words) > 4]
    if joins and lines:  # the two ends become the lead-in and the exit stroke
        lines[0][0], lines[-1][-1] = f"({lines[0][0]})", f"({lines[-1][-1]})"
    return [" ".join(words) for words in paths]


def _words_of(stroke: Points, *, is_first: bool) -> list[str]:
    width, height = np.ptp(stroke, axis=0)
    if max(width, height) < _DOT_SIZE:
        return ["dot:", "{:.0f},{:.0f}".format(*stroke.mean(axis=0))]
    points = resample(stroke, int(arc_lengths(stroke)[-1]) + 2) @ (1, 1j)  # about a unit apart
    reach = 4
    ahead, behind = (
        points[2 * reach :] - points[reach:-reach],
        points[reach:-reach] - points[: -2 * reach],
    )
    bends = np.abs(np.angle(ahead * behind.conj()))
    corners = [0, len(points) - 1]
    for place in np.argsort(-bends)[: np.count_nonzero(bends > _CORNER_RADIANS)] + reach:
        if all(abs(place - corner) > 1.5 * reach for corner in corners):
            corners.append(int(place))
    corners.sort()
    knots = {0}
    for start, end in pairwise(corners):
        spans = max(1, round((end - start) / _KNOT_SPACING))
        knots.update(np.linspace(start, end, spans + 1).round().astype(int).tolist())
    words = [
        f"{points[knot].real:.0f},{points[knot].imag:.0f}{'!' * (knot in corners[1:-1])}"
        for knot in sorted(knots)
    ]
    return ["bar:", *words] if not is_first and height < 0.3 * width else words
