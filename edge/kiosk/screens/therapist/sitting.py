"""The sitting, as the child has it. The adults' screens are locked, and only the PIN leads out."""

from collections.abc import Iterator
from functools import partial
from math import dist
from typing import TYPE_CHECKING

from pygame import Rect

from edge.devices.nodes import find_touch
from edge.devices.reader import Link
from edge.errors import InkedgeError
from edge.kiosk.pointer import Phase, Pointer, Source
from edge.kiosk.screens.pupil.marks import numbered_dot
from edge.kiosk.screens.pupil.pictures import STAR, Picture
from edge.kiosk.screens.teacher.desk import Choice, Desk, ListPage
from edge.kiosk.screens.teacher.dialogs import pick_or_type
from edge.kiosk.screens.teacher.entry import open_menu
from edge.kiosk.screens.teacher.pin import AskPin
from edge.kiosk.therapist.sitting import SittingFlow
from edge.kiosk.timers import Timer
from edge.kiosk.toolkit import (
    Button,
    Canvas,
    Card,
    Icon,
    Label,
    Screen,
    Widget,
    WritingPad,
    columns,
    inset,
    rows,
    theme,
)
from edge.records.model import Pupil, Try
from edge.records.sittings import Sitting
from edge.translation import N_, _

if TYPE_CHECKING:
    from edge.kiosk.app import App

PAPER = N_("Paper over the tablet")
HOLD_S = 1.5
_STILL_MM = 2.5
_ONE_LINE_LETTERS = 8
_LINE_SPACING_MM = 16
_REASONS = (  # stored in English, so that a report in any language can translate them
    N_("Interrupted"),
    N_("Did not understand"),
    N_("Pen or tablet trouble"),
    N_("Ended too soon"),
)


def hand_over(desk: Desk, child: Pupil, sitting: Sitting) -> None:
    screen = SittingScreen(desk.app, child, sitting)
    desk.lock()
    desk.kiosk.push(screen)


class _PenWrites(Widget):
    """Takes all input: the pen only ever writes, wherever it is, and only fingers press buttons.

    A child who is looking at paper on the tablet cannot see where the buttons are.
    With no touch panel, a pen that is held still on a button presses it as it lifts.
    """

    def __init__(self, screen: "SittingScreen") -> None:
        reach = 10 * screen.kiosk.rect.w  # the tablet's edge may lie beyond the screen's
        super().__init__(screen.kiosk.rect.inflate(reach, reach))
        self._screen = screen
        self._touched: Widget | None = None
        self._held: list[Pointer] = []  # on a button, and not yet known to be ink
        self.pen_presses = not find_touch()

    @property
    def takes_input(self) -> bool:
        return True

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        pass

    def pointer(self, event: Pointer) -> None:
        pad, kiosk = self._screen.pad, self._screen.kiosk
        if event.source is Source.PEN:
            for written in self._unless_held(event):
                if pad.enabled:
                    pad.pointer(written)
            return
        if event.phase is Phase.DOWN:
            has_tablet = kiosk.tablet.link is Link.READY or self._screen.flow.device["device"]
            takers = (
                widget
                for widget in kiosk.scene.widgets
                if isinstance(widget, Button) or (widget is pad and not has_tablet)
            )
            under = (w for w in takers if w.takes_input and w.rect.collidepoint(event.at))
            self._touched = next(under, None)
        if self._touched in kiosk.scene.widgets:
            self._touched.pointer(event)

    def _unless_held(self, event: Pointer) -> list[Pointer]:
        first = self._held[0] if self._held else event
        if not (self.pen_presses and first.phase is Phase.DOWN):
            return [event]
        buttons = (w for w in self._screen.kiosk.scene.widgets if isinstance(w, Button))
        button = next((b for b in buttons if b.rect.collidepoint(first.at)), None)
        still = dist(first.sample[:2], event.sample[:2]) <= _STILL_MM
        self._held.append(event)
        if button and still and event.phase is not Phase.UP:
            return []
        held, self._held = self._held, []
        if not (button and still and event.sample.t_s - first.sample.t_s >= HOLD_S):
            return held
        if button.enabled:
            button.pointer(event)
        return []


class SittingScreen(Screen):
    def __init__(self, app: "App", child: Pupil, sitting: Sitting) -> None:
        super().__init__(app.kiosk)
        self._app = app
        self.flow = SittingFlow(app.store, app.save, child, sitting)
        self._input = _PenWrites(self)
        self._clock: Timer | None = None
        self.pad: WritingPad

    def arrange(self) -> None:
        if hasattr(self, "pad"):  # another tablet
            self.flow.break_off(self.pad.ink())
        self._fresh_page()

    def closed(self) -> None:
        self.flow.break_off(self.pad.ink())

    def widgets(self) -> Iterator[Widget]:
        flow, sizes = self.flow, self.theme
        lock, bubble, *places = columns(
            self._top, [sizes.target, None, *[sizes.target] * (1 + bool(flow.handed_in))], sizes.gap
        )
        yield Button(lock, self._ask_pin, icon="lock")
        if flow.step is None:
            star, words = rows(inset(self.rect, 0, sizes.target), [None, sizes.target])
            yield Picture(star, STAR)
            yield Label(words, _("All done. Thank you!"), sizes.title, bold=True)
            yield Label(rows(self.rect, [None, sizes.target])[1], self._saving, colour=theme.MUTED)
            return
        yield self.pad
        yield from self._page()
        yield from self._bubble(bubble)
        if flow.handed_in:
            yield Button(places[0], self._again, icon="again", tone=theme.AMBER, enabled=flow.saved)
            yield Button(places[1], self._go_on, icon="forward", tone=theme.BLUE, selected=True)
        else:
            written = bool(self.pad.strokes)
            yield Button(places[0], self._hand_in, icon="tick", tone=theme.GREEN, enabled=written)
        yield self._input

    @property
    def _saving(self) -> str:
        return _("Saved") if self.flow.saved else _("Not saved yet")

    def _fresh_page(self) -> None:
        flow, step, gap = self.flow, self.flow.step, self.theme.gap
        self.kiosk.timers.cancel(self._clock)
        self._clock, flow.device = None, self._app.keeper.setup()
        self._top, paper = rows(self.rect, [self.theme.px(84, least=60), None], gap)
        flow.lay_out(self.kiosk.projection.area_mm(inset(paper, gap)))
        text = (step and not flow.exercise and step.write) or ""
        self._model: tuple[Rect, str] | None = None
        if step and step.show and text:
            strip, paper = rows(paper, [self.theme.px(64 if len(text) < 60 else 110), None], gap)
            self._model = strip, text
        # The screen's ruling says nothing about a sheet of paper, or about a second line.
        on_paper = flow.sitting.kit.get("surface") == PAPER
        one_line = 0 < len(text) <= _ONE_LINE_LETTERS and not (step and step.seconds)
        self._lined = bool(text) and not one_line and not on_paper
        self.pad = WritingPad(
            self.kiosk,
            paper,
            on_down=self._pen_down,
            record=True,
            ruled=one_line and not on_paper,
        )
        self.pad.enabled = not flow.handed_in
        if flow.exercise:
            self.pad.show_exercise(flow.exercise)

    def _page(self) -> Iterator[Widget]:
        paper = self.pad.rect
        if exercise := self.flow.exercise:
            side, to_px = self.theme.px(30, least=20), self.kiosk.projection.to_px
            starts = exercise.dots if exercise.kind == "dots" else exercise.dots[:1]
            for number, dot in enumerate(starts, 1):
                yield from numbered_dot(to_px(*dot), side, str(number))
        if self._model:
            strip, text = self._model
            yield Card(strip)
            yield Label(inset(strip, self.theme.gap, 2), text, self.theme.px(40))
        if self._lined:
            spacing = round(_LINE_SPACING_MM * self.kiosk.projection.px_per_mm)
            for y in range(paper.top + spacing * 4 // 5, paper.bottom - spacing // 5, spacing):
                yield Card(Rect(paper.x, y, paper.w, 1), theme.RULE, 0)

    def _bubble(self, rect: Rect) -> Iterator[Widget]:
        flow, sizes = self.flow, self.theme
        assert flow.step
        assert flow.index is not None
        tone = theme.VIOLET if flow.step.practice else theme.BLUE
        place = (
            _("Practice, {number} of {count}")
            if flow.step.practice
            else _("Task, {number} of {count}")
        )
        alike = [
            n for n, s in enumerate(flow.sitting.protocol.steps) if s.practice == flow.step.practice
        ]
        status = place.format(number=alike.index(flow.index) + 1, count=len(alike))
        # The status goes below, where a warning strip cannot cover it.
        words, foot = rows(inset(rect, sizes.gap, sizes.px(4)), [None, sizes.small + 4])
        yield Card(rect, tone.soft)
        if flow.handed_in:
            mark, foot = columns(foot, [foot.h, None], sizes.px(4))
            yield Icon(mark, "tick" if flow.saved else "dots", tone.strong)
            status = self._saving
        if self._input.pen_presses and self.kiosk.tablet.link is Link.READY:
            foot, hint = columns(foot, [foot.w * 9 // 20, None])
            yield Label(hint, _("Pen: hold a button"), sizes.small, theme.MUTED, align="right")
        yield Label(foot, status, sizes.small, tone.strong, align="left")
        text = flow.feedback if flow.handed_in else flow.instruction
        yield Label(words, text, colour=tone.strong, bold=True, align="left")

    def _pen_down(self) -> None:
        if not self._clock:
            self.flow.device = self._app.keeper.setup()  # it may be unplugged by the end
            self._clock = self.after(self.flow.seconds, partial(self._hand_in, time_is_up=True))

    def _hand_in(self, time_is_up: bool = False) -> None:
        self.kiosk.timers.cancel(self._clock)
        self.pad.enabled = False
        self.flow.hand_in(self.pad.ink(), time_is_up=time_is_up)

    def _go_on(self) -> None:
        self.flow.go_on()
        self._fresh_page()

    def _again(self) -> None:
        """A redo takes a try out of the figures, so for a task it is not the child's to choose."""
        if self.flow.step and self.flow.step.practice:
            self._ask_why()
        else:
            desk = Desk(self._app)
            desk.open(AskPin(desk, self._ask_why))

    def _ask_why(self) -> None:
        self.kiosk.pop_to(self)
        redo = partial(self._redo, self.flow.latest)
        pick_or_type(Desk(self._app), _("Why do it again?"), _REASONS, redo)

    def _redo(self, meant: Try | None, reason: str) -> None:
        if meant is not self.flow.latest:
            raise InkedgeError(_("The time ran out meanwhile. Go back and look at the page."))
        self.flow.redo(reason, self.pad.ink())
        self._fresh_page()

    def _ask_pin(self) -> None:
        desk = Desk(self._app)
        desk.open(AskPin(desk, partial(self._unlocked, desk)))

    def _unlocked(self, desk: Desk) -> None:
        flow = self.flow
        again = self._ask_why if flow.latest and flow.saved else None
        choices = [Choice(_("Do the last step again"), again, "again", theme.VIOLET)]
        if flow.step is None:
            choices.insert(0, Choice(_("Finish"), self._leave, "tick", theme.GREEN))
        else:
            skip = None if flow.handed_in else partial(self._skip, desk)
            choices += [
                Choice(_("Skip this step"), skip, "forward", theme.BLUE),
                Choice(_("Carry on"), desk.lock, "play", theme.GREEN),
                Choice(
                    _("Stop for now"), self._leave, "cross", theme.AMBER, _("It can be resumed.")
                ),
            ]
        desk.open(ListPage(desk, self.flow.child.name, choices))

    def _skip(self, desk: Desk) -> None:
        desk.lock()
        if not self.flow.handed_in:  # the time may have run out meanwhile
            self.flow.break_off(self.pad.ink())
            self.flow.skip()
        self._go_on()

    def _leave(self) -> None:
        from edge.kiosk.screens.therapist.children import ChildPage, Children

        self.kiosk.pop_to(self)
        self.kiosk.pop()
        desk = Desk(self._app)
        open_menu(desk)
        desk.open(Children(desk))
        desk.open(ChildPage(desk, self.flow.child))
