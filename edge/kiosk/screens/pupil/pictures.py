"""The picture by which a pupil who cannot read knows their own button."""

import io
from dataclasses import dataclass
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

import pygame
from pygame import Rect, Surface

from edge.kiosk.toolkit import Button, Canvas, Icon, Widget, inset, rows, theme
from edge.kiosk.toolkit.keeping import kept
from edge.kiosk.toolkit.theme import Colour
from edge.records.model import Kind, Pupil

PICTURE_COUNT = 36  # fixed for good: another count would give stored pupils other pictures
STAR = 11  # also the reward for a good try


def draw_picture(canvas: Canvas, number: int, rect: Rect) -> None:
    """As large as fits. Once the drawings run out they come round again, with a numbered badge."""
    round_number, drawing = divmod(number, PICTURE_COUNT)
    picture = _rendered(drawing, max(min(rect.size), 1))
    place = picture.get_rect(center=rect.center)
    canvas.surface.blit(picture, place)
    if round_number:
        side = max(place.w // 3, 16)
        corner = Rect(place.right - side, place.bottom - side, side, side)
        canvas.box(corner, theme.TEXT, side // 2)
        canvas.text(str(round_number + 1), corner, side * 3 // 4, theme.PAPER, bold=True)


@dataclass
class Picture(Widget):
    number: int

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        draw_picture(canvas, self.number, self.rect)


@dataclass
class PictureButton(Button):
    """A picture, above the button's text if it has any."""

    number: int = 0

    def draw_face(self, canvas: Canvas, face: Rect, colour: Colour) -> None:
        if self.text:
            size = self.size or canvas.theme.small
            face, name = rows(face, [None, max(size * 3 // 2, 26)])
            canvas.text(self.text, name, size, colour, bold=True)
        draw_picture(canvas, self.number, face)


def badge(rect: Rect, pupil: Pupil) -> Widget:
    """Who is signed in."""
    if pupil.kind is Kind.GUEST:
        return Icon(inset(rect, min(rect.size) // 5), "pen", theme.VIOLET.strong)
    return Picture(rect, pupil.picture)


@cache
def _files() -> list[Traversable]:
    return sorted((resources.files("edge") / "data" / "pictures").iterdir(), key=str)


@kept
def _rendered(drawing: int, side: int) -> Surface:
    source = io.BytesIO(_files()[drawing].read_bytes())
    return pygame.image.load_sized_svg(source, (side, side)).convert_alpha()
