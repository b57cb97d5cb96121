"""The demo's ink, which the project writes itself."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from string import ascii_lowercase

import numpy as np

from edge.forms.book import shipped_forms
from edge.forms.synthetic import write
from edge.ink import Ink
from edge.recognition.recognizer import Recognizer

_LINES = (("upper", "HELLO"), ("digits", "2468"), ("lower", "fox"), ("lower", "write"))
_VARIATION = 0.7


def demo_inks(recognizer: Recognizer | None, endless: bool) -> Iterator[Ink]:
    """The given recogniser's letters; else words, each annotated with its `alphabet`."""
    for seed in count() if endless else [0]:
        if recognizer:
            rng = np.random.default_rng(seed)
            yield from own_letters(recognizer.symbols, recognizer.name, 6, rng, _VARIATION)
            continue
        for alphabet, text in _LINES:
            ink = write(text, alphabet, seed=seed, variation=_VARIATION)
            yield ink.replace(annotations={"alphabet": alphabet})


def own_letters(
    symbols: Sequence[str], style: str, count: int, rng: np.random.Generator, variation: float = 2.0
) -> list[Ink]:
    """Synthetic letters in turn: these symbols where there are forms for them, else a to z."""
    book = shipped_forms()
    style = style if style in book.style_names() else "lower"
    letters = [symbol for symbol in symbols if len(symbol) == 1 and book.forms(symbol, style)]
    return [
        write(letter, style, seed=rng, variation=variation, variant="any")
        for letter in islice(cycle(letters or ascii_lowercase), count)
    ]
