"""Any text as plausible handwriting, made from the letter forms."""

from __future__ import annotations  # or naming np.random would load it, at 3 MB

from collections.abc import Mapping, Sequence

import numpy as np

from edge.errors import InkedgeError
from edge.forms.book import FormBook, letters_of, shipped_forms
from edge.forms.form import RULING, Form, Stroke, onto_ruling
from edge.forms.path import Knot
from edge.ink import Ink, Points, Ruling
from edge.ink.geometry import arc_lengths

DEFAULT_RULING = Ruling(ascender=10.0, x_height=18.0, baseline=26.0, descender=34.0)
# In the forms' own units, where a small letter is 50 high.
_LETTER_GAP = 16.0
_SPACE = 40.0
_JOIN_OVERLAP = 14.0
_PEN_SPEED = 220.0  # a second, along a straight line
_LIFT_S = 0.12


def write(
    text: str,
    style: str = "lower",
    *,
    seed: int | np.random.Generator = 0,
    variation: float = 1.0,
    variant: str | Mapping[str, str] | None = None,
    ruling: Ruling = DEFAULT_RULING,
    left_mm: float = 10.0,
    rate_hz: float = 100.0,
    book: FormBook | None = None,
) -> Ink:
    """Write a letter, a word or a line, in mm with time and pressure, labelled with the text.

    `variation` is 0 for the exact model, 1 for a tidy hand and about 2 for a young child's.
    `variant` is a form's name, a name for each letter, or "any" for a random accepted form;
    letters without a form of that name get their model. `book` defaults to the shipped forms.
    """
    rng = np.random.default_rng(seed)
    book = book or shipped_forms()
    forms = [
        None if letter.isspace() else _choose(book, letter, style, variant, rng)
        for letter in letters_of(text)
    ]
    strokes = [stroke.points for stroke in lay_out(forms)]
    if variation and strokes:
        strokes = _vary(strokes, variation, rng)
    mm_per_unit = (ruling.baseline - ruling.x_height) / (RULING.baseline - RULING.x_height)
    timed = _perform(strokes, rate_hz, variation, rng)
    for stroke in timed:
        stroke[:, 0] = left_mm + stroke[:, 0] * mm_per_unit
        stroke[:, 1] = onto_ruling(stroke[:, 1], RULING, ruling)
    channels = ("x", "y", "t", "pressure")
    return Ink.from_strokes(timed, channels=channels, label=text, unit="mm", ruling=ruling)


def model_of(word: str, style: str, book: FormBook) -> list[Points]:
    """A word's strokes as they are taught, in x-heights from the top line."""
    forms = [_accepted(book, letter, style)[0] for letter in letters_of(word)]
    return [stroke.points / (RULING.baseline - RULING.x_height) for stroke in lay_out(forms)]


def lay_out(forms: Sequence[Form | None]) -> list[Stroke]:
    """Set forms side by side from x = 0; None is a space.

    An exit stroke runs into the next letter's lead-in, and dots and bars then wait for the lift.
    """
    done: list[Stroke] = []
    waiting: list[Stroke] = []
    right = -_LETTER_GAP
    for previous, form in zip([None, *forms], forms, strict=False):
        joins = bool(
            previous and form and done[-1].knots[-1].optional and form.strokes[0].knots[0].optional
        )
        if not joins:
            done += waiting
            waiting = []
        if form is None:
            right += _SPACE
            continue
        if joins:
            shift = done[-1].knots[-1].at.real - _JOIN_OVERLAP - form.strokes[0].knots[0].at.real
        else:
            shift = right + _LETTER_GAP - form.points[:, 0].min()
        strokes = [stroke.moved(shift) for stroke in form.strokes]
        right = form.points[:, 0].max() + shift
        if joins:
            strokes[0] = _join(done.pop(), strokes[0])
        exits = [place for place, stroke in enumerate(strokes, 1) if stroke.knots[-1].optional]
        last = exits[-1] if exits else len(strokes)
        done += strokes[:last]
        waiting += strokes[last:]
    return done + waiting


def _join(before: Stroke, after: Stroke) -> Stroke:
    head = before.knots[:-1]
    tail: Sequence[Knot] = after.knots[1:]
    # After a high exit, as from o or w, the join does not go down to the line again.
    while tail[0].optional and not tail[0].corner and tail[0].at.imag > head[-1].at.imag:
        tail = tail[1:]
    return Stroke("line", (*head, tail[0]._replace(straight=False), *tail[1:]))


def _accepted(book: FormBook, letter: str, style: str) -> tuple[Form, ...]:
    if not (forms := book.forms(letter, style)):
        raise InkedgeError(f'There is no letter form for "{letter}". Record one, or leave it out.')
    return forms


def _choose(
    book: FormBook,
    letter: str,
    style: str,
    variant: str | Mapping[str, str] | None,
    rng: np.random.Generator,
) -> Form:
    forms = _accepted(book, letter, style)
    name = variant.get(letter) if isinstance(variant, Mapping) else variant
    if name == "any":
        return forms[rng.integers(len(forms))]
    return next((form for form in forms if form.name == name), forms[0])


def _vary(strokes: list[Points], amount: float, rng: np.random.Generator) -> list[Points]:
    """One writer's slant and width, a smooth warp of the page, and a drift along each stroke."""
    slant, width, height = rng.normal(0, amount * np.array([0.1, 0.1, 0.035]))
    waves = rng.normal(0, 1 / 35, (2, 6))
    phases = rng.uniform(0, 2 * np.pi, 6)
    pushes = rng.normal(0, 0.9 * amount, (6, 2))
    varied = []
    for stroke in strokes:
        drift = np.sin(
            arc_lengths(stroke)[:, None] * rng.uniform(0.01, 0.05, 2) + rng.uniform(0, 7, 2)
        )
        x, y = (stroke + np.sin(stroke @ waves + phases) @ pushes + 1.2 * amount * drift).T
        rise = (RULING.baseline - y) * np.exp(height)
        varied.append(np.column_stack([x * np.exp(width) + slant * rise, RULING.baseline - rise]))
    return varied


def _perform(
    strokes: list[Points], rate_hz: float, variation: float, rng: np.random.Generator
) -> list[Points]:
    """Sample each stroke in time. The pen slows in bends (the two-thirds power law) and at ends."""
    speed = _PEN_SPEED * np.exp(rng.normal(0, 0.15 * variation))
    force = np.clip(rng.normal(0.5, 0.06 * variation), 0.2, 0.8)
    clock_s = 0.0
    timed: list[Points] = []
    for stroke in strokes:
        if timed:
            clock_s += _LIFT_S + np.hypot(*(stroke[0] - timed[-1][-1, :2])) / (2 * speed)
        if len(stroke) == 1:
            stroke = np.repeat(stroke, 2, axis=0)
        steps = np.diff(stroke[:, 0] + 1j * stroke[:, 1]) + 1e-9
        bends = np.abs(np.angle(steps[1:] / steps[:-1]))
        curvature = np.convolve([np.pi, *bends, np.pi], [0.1, 0.4, 0.4, 0.1])[2:-2] / np.abs(steps)
        spans_s = np.abs(steps) * np.cbrt(1 + 40 * curvature) / speed
        reached_s = np.concatenate(([0.0], np.cumsum(spans_s)))
        count = max(3, round(reached_s[-1] * rate_hz) + 1)
        share = np.linspace(0, 1, count)
        x, y = (np.interp(share * reached_s[-1], reached_s, column) for column in stroke.T)
        t = clock_s + np.arange(count) / rate_hz
        landed = np.minimum(1, 0.4 + 12 * np.minimum(t - t[0], t[-1] - t))
        timed.append(np.column_stack([x, y, t, force * landed * (1 + 0.1 * np.sin(9 * t))]))
        clock_s = t[-1]
    return timed
