"""One guided step. It has the pen to itself, since the corners of a tablet lie off the screen."""

from collections.abc import Iterator

from pygame import Rect

from edge.devices.calibrating import Step, TrueSize, WritingArea
from edge.devices.pen import PenSample
from edge.kiosk.screens.calibration.touch import GIVE_UP_AFTER_S, Target
from edge.kiosk.screens.teacher.desk import Desk, Page
from edge.kiosk.timers import Action, Timer
from edge.kiosk.toolkit import Card, Icon, Label, Widget, columns, inset, rows, theme
from edge.kiosk.toolkit.widgets import ProgressBar
from edge.translation import _

# Where to touch, in a picture of the tablet.
_CORNERS = ((0.14, 0.2), (0.86, 0.2), (0.86, 0.8), (0.14, 0.8))
_MARKS = ((0.2, 0.5), (0.5, 0.5), (0.8, 0.5), (0.5, 0.2), (0.5, 0.5), (0.5, 0.8))


class StepPage(Page):
    def __init__(self, desk: Desk, step: Step, on_done: Action) -> None:
        super().__init__(desk)
        self.title, self.step, self._on_done = _(step.title), step, on_done
        self._patience: Timer | None = None
        self.kiosk.pen_listener = self._take
        self._wait()

    def closed(self) -> None:
        super().closed()
        self.kiosk.pen_listener = None

    def body(self, rect: Rect) -> Iterator[Widget]:
        step, gap = self.step, self.theme.gap
        card, track, note = rows(rect, [None, self.theme.px(16), self.theme.px(30, least=20)], gap)
        picture, words = columns(inset(card, 2 * gap), [card.w * 2 // 5, None], 2 * gap)
        yield Card(card)
        yield from self._picture(Rect(0, 0, 16, 11).fit(picture))
        yield Label(words, step.prompts[step.stage], align="left")
        for stage, part in enumerate(columns(track, [None] * len(step.prompts), gap)):
            yield ProgressBar(part, step.share if stage == step.stage else stage < step.stage)
        leave = _("To stop, leave the pen aside for {seconds} seconds.")
        yield Label(
            note, leave.format(seconds=round(GIVE_UP_AFTER_S)), self.theme.small, theme.MUTED
        )

    def _picture(self, tablet: Rect) -> Iterator[Widget]:
        step, side = self.step, self.theme.px(32)
        yield Card(tablet, theme.GREY.soft)
        if not isinstance(step, TrueSize | WritingArea):
            icon = "exercise-loops" if len(step.prompts) > 1 else "pen"
            yield Icon(inset(tablet, side), icon, theme.BLUE.strong)
            return
        x, y = (_MARKS if isinstance(step, TrueSize) else _CORNERS)[step.stage]
        if isinstance(step, WritingArea):
            yield Card(tablet.scale_by(0.72, 0.6), theme.PAPER, 0)
        elif step.stage < len(_MARKS) // 2:
            ruler = tablet.scale_by(0.8, 0.2)
            yield Card(ruler.move(0, ruler.h // 2), theme.AMBER.soft, 0)
        else:
            ruler = tablet.scale_by(0.14, 0.8)
            yield Card(ruler.move(ruler.w // 2, 0), theme.AMBER.soft, 0)
        centre = tablet.x + x * tablet.w, tablet.y + y * tablet.h
        yield Target(Rect(0, 0, side, side).move_to(center=centre))

    def _wait(self) -> None:
        self.kiosk.last_input_s = self.kiosk.now_s  # so that the desk does not lock mid-step
        self.kiosk.timers.cancel(self._patience)
        self._patience = self.after(GIVE_UP_AFTER_S, self.kiosk.pop)

    def _take(self, sample: PenSample) -> None:
        if self.kiosk.tablet.device != self.step.device:  # another tablet was plugged in
            self.kiosk.pop()
            return
        before = self.step.stage, self.step.share
        self.step.take(sample)
        if self.step.done:
            self.kiosk.pop()
            self.desk.attempt(self._on_done)
        elif before != (self.step.stage, self.step.share):
            self._wait()
