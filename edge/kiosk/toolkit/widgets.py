"""Widgets are values. A screen lists them afresh, and only those that differ are redrawn."""

from dataclasses import KW_ONLY, dataclass, field

import numpy as np
from pygame import Rect

from edge.ink import Ink
from edge.ink.geometry import bounds
from edge.kiosk.pointer import Phase, Pointer
from edge.kiosk.timers import Action
from edge.kiosk.toolkit import theme
from edge.kiosk.toolkit.canvas import Align, Canvas
from edge.kiosk.toolkit.layout import columns, inset
from edge.kiosk.toolkit.theme import Colour, Tone


@dataclass
class Widget:
    """Subclass as a dataclass whose fields settle its whole look. Drawing is clipped to `rect`."""

    rect: Rect

    @property
    def takes_input(self) -> bool:
        return False

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        raise NotImplementedError

    def pointer(self, event: Pointer) -> None:
        """Gets a press that began on it, to its end, and the pen's hover over it."""


@dataclass
class Card(Widget):
    colour: Colour = theme.PAPER
    radius: int | None = None

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        canvas.box(self.rect, self.colour, self.radius)


@dataclass
class ProgressBar(Widget):
    share: float

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        canvas.box(self.rect, theme.BLUE.soft)
        if self.share > 0:
            width = max(round(self.share * self.rect.w), self.rect.h)
            canvas.box(Rect(self.rect.topleft, (width, self.rect.h)), theme.BLUE.strong)


@dataclass
class Label(Widget):
    text: str
    size: int | None = None  # the theme's `body` unless given
    colour: Colour = theme.TEXT
    _: KW_ONLY
    bold: bool = False
    align: Align = "centre"

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        size = self.size or canvas.theme.body
        canvas.text(self.text, self.rect, size, self.colour, bold=self.bold, align=self.align)


@dataclass
class TypedLine(Widget):
    """Text that grows at its end, which stays in view."""

    text: str
    size: int

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        canvas.typed(self.text, self.rect, self.size)


@dataclass
class Icon(Widget):
    name: str
    colour: Colour = theme.TEXT

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        canvas.icon(self.name, self.rect, self.colour)


@dataclass
class InkPicture(Widget):
    """Ink, as large as fits."""

    ink: Ink
    colour: Colour = theme.INK
    width: float | None = None

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        if not self.ink.strokes:
            return
        low, high = bounds(self.ink.points)
        room = np.array(self.rect.size) - 2 * (self.width or canvas.theme.ink_width)
        scale = (room / np.maximum(high - low, 1e-9)).min()
        for stroke in self.ink.strokes:
            placed = (stroke[:, :2] - (low + high) / 2) * scale + np.array(self.rect.center)
            canvas.stroke(placed, self.colour, self.width)


@dataclass
class Button(Widget):
    """Text, an icon or both. It acts when the press ends on it."""

    on_tap: Action = field(compare=False)
    text: str = ""
    _: KW_ONLY
    icon: str | None = None
    tone: Tone = theme.PLAIN
    size: int | None = None
    selected: bool = False  # filled with the strong colour, as is a screen's chief action
    enabled: bool = True
    name: str | None = None  # what tests call it, where its text or icon does not say

    @property
    def takes_input(self) -> bool:
        return self.enabled

    def pointer(self, event: Pointer) -> None:
        slack = min(self.rect.size) // 2  # small fingers slide as they lift
        lifted = event.phase is Phase.UP and event.sample.in_range
        if lifted and self.rect.inflate(slack, slack).collidepoint(event.at):
            self.on_tap()

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        front, back = self.tone
        if self.selected:
            front, back = theme.PAPER, front
        if not self.enabled:
            front, back = (theme.mix(colour, theme.BACKDROP, 0.65) for colour in (front, back))
        lip = canvas.theme.px(4)
        face = Rect(self.rect.topleft, (self.rect.w, self.rect.h - lip))
        if pressed or not self.enabled:
            face.y += lip
        else:
            canvas.box(face.move(0, lip), theme.mix(back, theme.TEXT, 0.16))
        canvas.box(face, theme.mix(back, theme.TEXT, 0.1) if pressed else back)
        self.draw_face(canvas, inset(face, canvas.theme.px(8), canvas.theme.px(4)), front)

    def draw_face(self, canvas: Canvas, face: Rect, colour: Colour) -> None:
        """Override to put a picture on a button."""
        side = canvas.theme.px(36, least=26)
        if self.icon:
            place = face
            if self.text:
                place, face = columns(face, [side + canvas.theme.gap, None])
            canvas.icon(self.icon, inset(place, max((min(place.size) - side) // 2, 0)), colour)
        if self.text:
            canvas.text(self.text, face, self.size or canvas.theme.body, colour, bold=True)
