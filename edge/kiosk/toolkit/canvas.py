"""Anti-aliased drawing: boxes, text, icons and ink. Shapes and text are rendered once and kept."""

import io
import math
from typing import Literal

import numpy as np
import pygame
from pygame import Rect, Surface

from edge.ink import Points
from edge.ink.geometry import arc_lengths, bounds, resample
from edge.kiosk.toolkit.icons import ICONS
from edge.kiosk.toolkit.keeping import kept
from edge.kiosk.toolkit.text import CAP_HEIGHT, LINE_HEIGHT, fitted, lettering
from edge.kiosk.toolkit.theme import PAPER, TEXT, Colour, Theme

Align = Literal["left", "centre", "right"]

_SUBPIXELS = 4
_MAX_DABS = 100_000


class Canvas:
    def __init__(self, surface: Surface, theme: Theme) -> None:
        self.surface, self.theme = surface, theme

    def box(self, rect: Rect, colour: Colour, radius: int | None = None) -> None:
        """A filled rectangle with round corners."""
        r = min(self.theme.radius if radius is None else radius, rect.w // 2, rect.h // 2)
        self.fill(rect.inflate(0, -2 * r), colour)
        if r <= 0:
            return
        disc = _disc(r, colour)
        for y, disc_y in ((rect.top, 0), (rect.bottom - r, r)):
            self.fill(Rect(rect.left + r, y, rect.w - 2 * r, r), colour)
            for x, disc_x in ((rect.left, 0), (rect.right - r, r)):
                self.surface.blit(disc, (x, y), (disc_x, disc_y, r, r))

    def fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, rect)

    def disc(self, centre: tuple[float, float], radius: int, colour: Colour) -> None:
        corner = round(centre[0]) - radius, round(centre[1]) - radius
        self.surface.blit(_disc(radius, colour), corner)

    def icon(self, name: str, rect: Rect, colour: Colour = TEXT) -> None:
        """As large as fits, in the middle of `rect`."""
        picture = _icon(name, max(min(rect.size), 1), colour)
        self.surface.blit(picture, picture.get_rect(center=rect.center))

    def text(
        self,
        text: str,
        rect: Rect,
        size: int,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Align = "centre",
    ) -> None:
        """Centred from top to bottom; wrapped, then made smaller, until it fits."""
        size, lines = fitted(text, rect.size, size, bold)
        step = size * LINE_HEIGHT
        baseline = rect.centery + (size * CAP_HEIGHT - step * (len(lines) - 1)) / 2
        for number, line in enumerate(lines):
            letters = lettering(line, size, bold, colour)
            spare = rect.w - letters.advance
            x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
            letters.draw(self.surface, x, baseline + number * step)

    def typed(self, text: str, rect: Rect, size: int, colour: Colour = TEXT) -> None:
        """As much of the text's end as fits on one line. Set letter by letter, as it grows so."""
        shown, room = [], rect.w
        for character in reversed(text):
            letter = lettering(character, size, False, colour)
            if (room := room - letter.advance) < 0:
                break
            shown.append(letter)
        x = rect.x
        for letter in reversed(shown):
            letter.draw(self.surface, x, rect.centery + size * CAP_HEIGHT / 2)
            x += letter.advance

    def stroke(self, points_px: Points, colour: Colour, width: float | None = None) -> None:
        """A line with round ends and joins."""
        width = width or self.theme.ink_width
        seen = stroke_rect(points_px, width).clip(self.surface.get_clip())
        if seen:
            layer = Surface(seen.size, pygame.SRCALPHA)
            dab(layer, points_px[:, :2] - np.array(seen.topleft), colour, width)
            self.surface.blit(layer, seen)


def stroke_rect(points_px: Points, width: float) -> Rect:
    """Every pixel that a stroke may touch."""
    low, high = bounds(points_px)
    reach = math.ceil(width) + 6
    return Rect(low.tolist(), (high - low).tolist()).inflate(reach, reach)


def dab(surface: Surface, points_px: Points, colour: Colour, width: float) -> None:
    """Draw a stroke by dabs of a round brush, on pale paper or on an empty transparent layer.

    Each pixel keeps its darkest or most opaque dab, so edges stay smooth however dabs overlap.
    """
    on_paper = not surface.get_flags() & pygame.SRCALPHA
    count = min(int(arc_lengths(points_px)[-1] / max(width / 5, 0.7)) + 2, _MAX_DABS)
    brushes = _brushes(width, colour, on_paper)
    corners = resample(points_px, count) - brushes[0].width // 2
    whole, part = np.divmod(np.round(corners * _SUBPIXELS).astype(int), _SUBPIXELS)
    chosen = map(brushes.__getitem__, (part[:, 0] * _SUBPIXELS + part[:, 1]).tolist())
    blend = pygame.BLEND_RGB_MIN if on_paper else pygame.BLEND_RGBA_MAX
    surface.fblits(zip(chosen, whole.tolist(), strict=True), blend)


@kept
def _brushes(width: float, colour: Colour, on_paper: bool) -> tuple[Surface, ...]:
    """One brush for each place within a pixel."""
    reach = math.ceil(width / 2) + 1
    across = np.arange(-reach, reach + 1) + 0.5
    brushes = []
    for x, y in np.ndindex(_SUBPIXELS, _SUBPIXELS):
        distance = np.hypot(across - x / _SUBPIXELS, across[:, None] - y / _SUBPIXELS)
        pixels = np.empty((*distance.shape, 4), np.uint8)
        pixels[..., :3] = colour[::-1]
        pixels[..., 3] = 255 * np.clip(width / 2 + 0.5 - distance, 0, 1)
        brush = pygame.image.frombytes(pixels.tobytes(), (len(across),) * 2, "BGRA")
        if on_paper:
            brush, clear = Surface(brush.size), brush
            brush.fill(PAPER)
            brush.blit(clear)
        brushes.append(brush)
    return tuple(brushes)


@kept
def _disc(radius: int, colour: Colour) -> Surface:
    return _svg(f'<circle cx="12" cy="12" r="12" fill="rgb{colour}"/>', 2 * radius)


@kept
def _icon(name: str, side: int, colour: Colour) -> Surface:
    pen = 'fill="none" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"'
    return _svg(f'<path d="{ICONS[name]}" stroke="rgb{colour}" {pen}/>', side)


def _svg(shapes: str, side: int) -> Surface:
    page = f'<svg width="{side}" height="{side}" viewBox="0 0 24 24">{shapes}</svg>'
    return pygame.image.load(io.BytesIO(page.encode()), "svg").convert_alpha()
