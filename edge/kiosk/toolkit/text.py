"""Fitting and rendering text."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple
from unicodedata import normalize

import pygame
from pygame import freetype

from edge.kiosk.toolkit.keeping import kept
from edge.kiosk.toolkit.theme import Colour

LINE_HEIGHT = 1.25  # of the font size
CAP_HEIGHT = 0.7

_SMALLEST_TEXT = 11


class Lettering(NamedTuple):
    """A rendered line, cropped. Its corner is at (left, top) from the start of the baseline."""

    picture: pygame.Surface
    left: int
    top: int
    advance: int

    def draw(self, surface: pygame.Surface, x: int, baseline: float) -> None:
        surface.blit(self.picture, (x + self.left, round(baseline) + self.top))


@cache
def _face(bold: bool) -> freetype.Font:
    """Not pygame.font, whose shaping costs 2 MB and joins a learner's f and i into one shape."""
    freetype.init()
    name = "Andika-Bold.ttf" if bold else "Andika-Regular.ttf"
    face = freetype.Font(str(resources.files("edge") / "data" / "fonts" / name), ucs4=True)
    face.pad = True  # a line's box then ends where the next letter would start
    return face


@kept
def lettering(line: str, size: int, bold: bool, colour: Colour) -> Lettering:
    whole, box = _face(bold).render(line, colour, size=size)
    inked = whole.get_bounding_rect()
    return Lettering(whole.subsurface(inked).copy(), box.x + inked.x, inked.y - box.y, box.right)


@lru_cache(256)
def fitted(text: str, room: tuple[int, int], size: int, bold: bool) -> tuple[int, list[str]]:
    def is_narrow(line: str) -> bool:
        return _face(bold).get_rect(line, size=size).right <= room[0]

    while True:
        lines = list(_wrapped(normalize("NFC", text), is_narrow))
        height = size * (1 + LINE_HEIGHT * (len(lines) - 1))
        if (height <= room[1] and all(map(is_narrow, lines))) or size <= _SMALLEST_TEXT:
            return size, lines
        size = max(int(size * 0.88), _SMALLEST_TEXT)


def _wrapped(text: str, is_narrow: Callable[[str], bool]) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if is_narrow(f"{line} {word}"):
                line += f" {word}"
            else:
                yield line
                line = word
        yield line
