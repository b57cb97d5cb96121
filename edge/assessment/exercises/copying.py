"""Timed copying: each word is written in the blank beneath it, against the clock."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import lru_cache
from typing import Any

import numpy as np

from edge.assessment.assessor import Assessor
from edge.assessment.exercises.chance import Chance
from edge.assessment.exercises.exercise import Area, Blank, Exercise, Part, Score, combine
from edge.assessment.verdict import Place
from edge.errors import InkedgeError
from edge.forms.book import FormBook, letters_of, shipped_forms
from edge.forms.synthetic import model_of
from edge.ink import Ink, Points, Ruling
from edge.translation import N_, _

MAX_LETTERS = 120
SMALLEST_X_HEIGHT_MM = 2.0
LARGEST_X_HEIGHT_MM = 10.0
# Translators: short words that young children know, not word-for-word translations.
_WORDS = (
    N_("up on we go at me no am"),
    N_("cat dog sun red bus hat pen map"),
    N_("frog milk star hand jump book fish rain"),
    N_("apple house green water happy tiger cloud bread"),
    N_("garden yellow pencil rabbit window school orange friend"),
)
_WORD_COUNTS = (2, 3, 4, 4, 4)
_SECONDS = 60.0
# In x-heights.
_UNIT_RULING = Ruling(0, 1, 2, 3)
_ROW = 3.2
_WORD_GAP = 0.8
_MARGIN = 0.5


def lay_out(
    area: Area,
    level: int,
    rng: Chance,
    *,
    text: str | None = None,
    style: str = "lower",
    seconds: float | None = None,
    book: FormBook | None = None,
) -> dict[str, Any]:
    """Set the words as large as will fit, with room for a wider hand than the model's."""
    if text is None:
        text = " ".join(rng.permutation(_words(level, style, book))[: _WORD_COUNTS[level - 1]])
    if not (words := text.split()) or len(text) > MAX_LETTERS:
        raise InkedgeError(f"The text to copy must have 1 to {MAX_LETTERS} characters.")
    if seconds is not None and not 0 < seconds <= 3600:
        raise InkedgeError("The time for copying must be above 0 and at most 3600 seconds.")
    models = [model_of(word, style, book or shipped_forms()) for word in words]
    widths = [1.3 * float(np.concatenate(model)[:, 0].max()) + 0.8 for model in models]
    size = LARGEST_X_HEIGHT_MM
    while not (places := _flow(widths, area.width / size - 2 * _MARGIN, area.height / size)):
        size *= 0.96
        if size < SMALLEST_X_HEIGHT_MM:
            raise InkedgeError("The text to copy does not fit. Shorten it, or use a larger area.")
    guide: list[Points] = []
    blanks = []
    for word, model, width, place in zip(words, models, widths, places, strict=True):
        left, top = (np.multiply(place, size) + area[:2]).tolist()
        guide += [stroke * size + (left + 0.3 * size, top) for stroke in model]
        ruling = Ruling(*(top + (_ROW + line) * size for line in astuple(_UNIT_RULING)))
        blanks.append(Blank(left, left + width * size, ruling, word))
    return {
        "instruction": N_("Copy each word on the lines below it, quickly and neatly."),
        "guide": tuple(guide),
        "tolerance_mm": size / 2,
        "blanks": tuple(blanks),
        "seconds": seconds or _SECONDS,
        "style": style,
    }


def _words(level: int, style: str, book: FormBook | None) -> list[str]:
    """The language's own words, in a case that the style has; English for another script."""
    english, forms = _WORDS[level - 1], (book or shipped_forms()).forms
    for words in (_(english).split(), _(english).upper().split()):
        if all(forms(letter, style) for letter in set("".join(words))):
            return words
    return english.split()


def _flow(widths: Sequence[float], width: float, height: float) -> list[tuple[float, float]]:
    """The top left corner of each word, or nothing if they do not all fit."""
    places = []
    x, y = 0.0, _MARGIN
    for word_width in widths:
        if x + word_width > width:
            x, y = 0.0, y + 2 * _ROW
        places.append((x + _MARGIN, y))
        x += word_width + _WORD_GAP
    return places if max(widths) <= width and y + 2 * _ROW <= height else []


def score(exercise: Exercise, ink: Ink, assessor: Assessor, time_is_up: bool) -> Score:
    """Only legible words written in time count, so haste gains nothing."""
    if not exercise.blanks:
        raise InkedgeError("the exercise has no words to copy. Make it again.")
    seconds = exercise.seconds or _SECONDS
    strokes, used_s = _in_time(ink, seconds)
    used_s = seconds if time_is_up else used_s
    timed_out = used_s == seconds
    owners = [_blank_under(stroke, exercise.blanks) for stroke in strokes]
    total = begun = legible = 0
    unread: list[tuple[str, Place | None]] = []
    untouched = []
    for number, blank in enumerate(exercise.blanks):
        letters = letters_of(blank.word)
        total += len(letters)
        own = [stroke for stroke, owner in zip(strokes, owners, strict=True) if owner == number]
        if not own:
            untouched.append((blank.left, blank.ruling.baseline))
            continue
        word = ink.with_strokes(own).replace(ruling=blank.ruling)
        verdict = assessor.assess(word, blank.word)
        if verdict.legible:
            read = len(letters)
        elif timed_out and number == owners[-1]:
            read = _legible_start(assessor, word, letters)
            letters = letters[:read]
            untouched.append((blank.right, blank.ruling.baseline))
        else:
            read = 0  # no credit for single letters: any scribble holds something like an l or e
            unread.append((verdict.tip, verdict.place))
        begun += len(letters)
        legible += read

    more = N_("Time is up. Next time, see how far you can get.")
    if not timed_out:
        more = N_("Copy the word on these lines.")
    parts = [
        Part("legible", legible / begun if begun else 1, *next(iter(unread), ("", None))),
        Part("copied", begun / total, more, next(iter(untouched), None)),
    ]
    figures = {
        "letters": total,
        "legible_letters": legible,
        "letters_per_minute": 60 * legible / used_s if used_s else None,
    }
    return combine(parts, timed_out or not untouched, figures)


@lru_cache(maxsize=4)
def assessor_for(style: str, book: FormBook | None) -> Assessor:
    return Assessor(style, book=book)


def _in_time(ink: Ink, seconds: float) -> tuple[list[Points], float | None]:
    """The ink written before time ran out, and how much of the time it took."""
    if (times := ink.channel("t")) is None:
        return list(ink.strokes), None
    column = ink.channels.index("t")
    kept = (stroke[stroke[:, column] <= times[0] + seconds] for stroke in ink.strokes)
    used_s = min(float(times.max() - times[0]), seconds)
    return [stroke for stroke in kept if len(stroke)], used_s


def _blank_under(stroke: Points, blanks: Sequence[Blank]) -> int | None:
    """The nearest blank on the stroke's row. Tracing over the model is on no row."""
    x, y = stroke[:, :2].mean(axis=0)
    apart = {
        number: max(blank.left - x, x - blank.right)
        for number, blank in enumerate(blanks)
        for spare in [0.8 * (blank.ruling.baseline - blank.ruling.x_height)]
        if blank.ruling.ascender - spare < y < blank.ruling.descender + spare
    }
    return min(apart, key=apart.__getitem__, default=None)


def _legible_start(assessor: Assessor, ink: Ink, letters: list[str]) -> int:
    """How many letters of an unfinished word can be read. Its last stroke may be half a letter."""
    for count in range(len(letters) - 1, 0, -1):
        for strokes in (ink.strokes, ink.strokes[:-1]):
            if assessor.assess(ink.with_strokes(strokes), "".join(letters[:count])).legible:
                return count
    return 0
