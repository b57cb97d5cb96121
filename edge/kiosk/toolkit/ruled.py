"""The lines that letters sit on."""

from dataclasses import astuple, dataclass

from pygame import Rect

from edge.ink import Ruling
from edge.kiosk.pointer import Projection
from edge.kiosk.toolkit import theme
from edge.kiosk.toolkit.canvas import Canvas
from edge.kiosk.toolkit.widgets import Widget


@dataclass
class RuledCard(Widget):
    """To show a model on. It takes no ink."""

    ruling: Ruling
    projection: Projection

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        canvas.box(self.rect, theme.MODEL_PAPER)
        lines = [round(self.projection.to_px(0, y)[1]) for y in astuple(self.ruling)]
        draw_lines(canvas, lines, self.rect.left, self.rect.right)


def draw_lines(canvas: Canvas, lines_px: list[int], left: int, right: int) -> None:
    top, middle, base, bottom = lines_px
    width, thin, dash = right - left, canvas.theme.px(1.6), canvas.theme.px(10)
    canvas.fill(Rect(left, top, width, thin), theme.RULE)
    canvas.fill(Rect(left, bottom, width, thin), theme.mix(theme.RULE, theme.PAPER, 0.5))
    canvas.fill(Rect(left, base, width, canvas.theme.px(3)), theme.BASELINE)
    for x in range(left, right, 2 * dash):
        canvas.fill(Rect(x, middle, min(dash, right - x), thin), theme.RULE)
