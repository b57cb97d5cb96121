"""Ruled paper that takes ink."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import astuple
from typing import TYPE_CHECKING, Any

import numpy as np
import pygame
from pygame import Rect

from edge.devices.pen import PenSample
from edge.devices.strokes import ink_of
from edge.ink import Ink, Points, Ruling
from edge.kiosk.pointer import Phase, Pointer, Projection, Source
from edge.kiosk.timers import Action
from edge.kiosk.toolkit import theme
from edge.kiosk.toolkit.canvas import Canvas, dab
from edge.kiosk.toolkit.ruled import draw_lines
from edge.kiosk.toolkit.theme import Colour
from edge.kiosk.toolkit.widgets import Widget

if TYPE_CHECKING:
    from edge.assessment.exercises import Exercise
    from edge.kiosk.loop import Kiosk

MAX_STROKE_SAMPLES = 30_000  # two minutes at 250 Hz: past that, something is lying on the pen
MAX_RECORDED_SAMPLES = 150_000

_LINES = (0.12, 0.38, 0.64, 0.86)  # ascender to descender, as shares of the pad's height


def ruling_filling(rect: Rect, projection: Projection) -> Ruling:
    return Ruling(*(projection.to_mm(0, rect.top + round(share * rect.h))[1] for share in _LINES))


class WritingPad(Widget):
    """Make it once, in `Screen.arrange`, and list the same one each time: it holds the ink.

    Strokes are arrays of x_mm, y_mm, t_s and pressure, which is 0 where it cannot be felt.
    With `record`, every sample since the last `clear` is kept for `ink`, hover included.
    """

    def __init__(
        self,
        kiosk: "Kiosk",
        rect: Rect,
        *,
        on_stroke: Callable[[Points], object] = lambda stroke: None,
        on_down: Action | None = None,
        on_erase: Callable[[Points], object] | None = None,
        record: bool = False,
        ruled: bool = True,
        ruling: Ruling | None = None,  # in place of the lines that fill the pad
    ) -> None:
        super().__init__(rect)
        self.enabled = True
        self.projection = kiosk.projection
        self.unit: str | None = None  # "mm" once a pen of known size has written
        self.strokes: list[Points] = []
        self.ruling = ruling or ruling_filling(rect, self.projection)
        self._kiosk, self._ruled = kiosk, ruled
        self._on_stroke, self._on_down, self._on_erase = on_stroke, on_down, on_erase
        self._recorded: deque[PenSample] = deque(maxlen=MAX_RECORDED_SAMPLES if record else 0)
        self._writer: Source | None = None
        self._live: list[PenSample] = []
        self._undrawn: list[list[tuple[float, float]]] = []
        self._guides: list[tuple[Points, Colour, float]] = []  # in pixels, with their widths
        self._rulings = [(self.ruling, 0, rect.w)] if ruled else []  # with their ends on the paper
        self._paper = pygame.Surface(rect.size)
        self._draw_paper(rect)
        self._inked = Rect(rect.topleft, (0, 0))
        self._dab(np.array([[-99.0, -99.0]]))  # make the brushes now, not under the first stroke

    def __eq__(self, other: object) -> bool:
        return self is other

    @property
    def takes_input(self) -> bool:
        return self.enabled

    @property
    def writing(self) -> bool:
        return self._writer is not None

    def ink(self, **known: Any) -> Ink:
        """All that was recorded, raw."""
        ruling = self.ruling if self._ruled else None
        return ink_of(self._recorded, unit=self.unit, ruling=ruling, **known)

    def clear(self) -> None:
        self._recorded.clear()
        self.show(())

    def show(self, strokes: Iterable[Points]) -> None:
        """Put these strokes in place of the finished ink."""
        self.strokes = list(strokes)
        self._draw_paper(self._inked)
        self._inked = Rect(self.rect.topleft, (0, 0))
        self._undrawn = []
        paths = [self.projection.stroke_px(stroke).tolist() for stroke in self.strokes]
        if self._live and not self._live[0].eraser:
            paths.append([self.projection.to_px(*sample[:2]) for sample in self._live])
        for path in paths:
            self._undrawn.append(path)
            self._mark(path)

    def show_guide(self, strokes: Iterable[Points]) -> None:
        """Broad, pale strokes under the ink, to trace."""
        x_height = (self.ruling.baseline - self.ruling.x_height) * self.projection.px_per_mm
        width = min(3.5 * self._kiosk.theme.ink_width, 0.19 * x_height)
        self._show_under(strokes, (theme.GUIDE, width))

    def show_exercise(self, exercise: "Exercise") -> None:
        """Its lines, and its lane, dots or model."""
        self._rulings = [
            (blank.ruling, self._on_paper(blank.left, 0)[0], self._on_paper(blank.right, 0)[0])
            for blank in exercise.blanks
        ]
        lane, line = 2 * exercise.tolerance_mm * self.projection.px_per_mm, self._kiosk.theme.px(4)
        if exercise.kind == "copying":
            self._show_under(exercise.guide, (theme.BLUE.strong, line))
        elif exercise.kind == "loops":
            self._show_under(exercise.guide, (theme.RULE, line))
        else:
            dots = np.array(exercise.dots)[:, None]
            shapes = dots if exercise.kind == "dots" else exercise.guide
            self._show_under(shapes, (theme.RULE, lane + line), (theme.BLUE.soft, lane))

    def _show_under(self, strokes: Iterable[Points], *pens: tuple[Colour, float]) -> None:
        paths = [self.projection.stroke_px(s) - np.array(self.rect.topleft) for s in strokes]
        self._guides = [(path, *pen) for pen in pens for path in paths]
        self._inked = self.rect
        self.show(self.strokes)

    def pointer(self, event: Pointer) -> None:
        if (event.phase, event.source, self._writer) == (Phase.DOWN, Source.PEN, Source.FINGER):
            self._disown_palm()
        if event.phase is Phase.DOWN and not self.writing:
            self._writer = event.source
            measured = event.source is Source.PEN and self.projection.area.measured
            self.unit = "mm" if measured else None
            if self._on_down and (self._on_erase or not event.sample.eraser):
                self._on_down()
        if self._writer is not event.source and (self.writing or event.phase is not Phase.HOVER):
            return
        self._recorded.append(event.sample)
        if self.writing and event.phase is Phase.UP:
            self._lift()
        elif self.writing and len(self._live) < MAX_STROKE_SAMPLES:
            self._extend(event)

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        for path in self._undrawn:
            self._dab(np.array(path) - np.array(self.rect.topleft))
        self._undrawn = []
        canvas.surface.blit(self._paper, self.rect)

    def _disown_palm(self) -> None:
        """The hand landed before the pen did."""
        for _ in range(min(len(self._live), len(self._recorded))):
            self._recorded.pop()
        self._live, self._writer = [], None
        self.show(self.strokes)

    def _extend(self, event: Pointer) -> None:
        previous = self.projection.to_px(*self._live[-1][:2]) if self._live else event.at
        if not event.sample.eraser:
            if not self._undrawn or not self._live:
                self._undrawn.append([previous])
            self._undrawn[-1].append(event.at)
            self._mark([previous, event.at])
        self._live.append(event.sample)

    def _lift(self) -> None:
        samples, self._live, self._writer = self._live, [], None
        stroke = np.array([(s.x_mm, s.y_mm, s.t_s, s.pressure or 0.0) for s in samples])
        if not samples[0].eraser:
            self.strokes.append(stroke)
            self._on_stroke(stroke)
        elif self._on_erase:
            self._on_erase(stroke)

    def _mark(self, path: list[tuple[float, float]]) -> None:
        """Note where ink is due. It is drawn once a frame, however many samples came."""
        xs, ys = zip(*path, strict=True)
        reach = self._kiosk.theme.ink_width + 6
        left, top = min(xs), min(ys)
        box = Rect(left, top, max(xs) - left, max(ys) - top).inflate(reach, reach).clip(self.rect)
        if box:
            self._inked = self._inked.union(box) if self._inked else box
            self._kiosk.invalidate(box)

    def _dab(self, points: Points) -> None:
        dab(self._paper, points, theme.INK, self._kiosk.theme.ink_width)

    def _draw_paper(self, area: Rect) -> None:
        """Make this part of the screen clean paper again."""
        canvas = Canvas(self._paper, self._kiosk.theme)
        self._paper.set_clip(area.move(-self.rect.x, -self.rect.y))
        canvas.fill(self._paper.get_rect(), theme.BACKDROP)
        canvas.box(self._paper.get_rect(), theme.PAPER)
        for ruling in self._rulings:
            self._draw_ruling(canvas, *ruling)
        for guide in self._guides:
            canvas.stroke(*guide)
        self._paper.set_clip(None)
        self._kiosk.invalidate(area)

    def _on_paper(self, x_mm: float, y_mm: float) -> tuple[int, int]:
        x, y = self.projection.to_px(x_mm, y_mm)
        return round(x) - self.rect.x, round(y) - self.rect.y

    def _draw_ruling(self, canvas: Canvas, ruling: Ruling, left: int, right: int) -> None:
        _top, middle, base, _bottom = lines = [self._on_paper(0, y)[1] for y in astuple(ruling)]
        canvas.fill(Rect(left, middle, right - left, base - middle), theme.RULE_BAND)
        draw_lines(canvas, lines, left, right)
