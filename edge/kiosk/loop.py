"""The kiosk's one loop: sleep, take input, run timers, draw what changed."""

import math
import os
import select
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

import pygame

from edge.devices.display import FINGER_EVENTS, MOUSE_EVENTS, Display
from edge.devices.pen import PenSample
from edge.devices.reader import NO_TABLET, TabletStatus
from edge.kiosk.pointer import Phase, Pointer, Projection, Source
from edge.kiosk.scene import Scene
from edge.kiosk.timers import Action, Timer, Timers
from edge.kiosk.toolkit import Canvas, Screen, Theme, Widget

_CURSOR_LINGERS_S = 1.5  # some pens never say that they have left
_NODES_SETTLE_S = 1.0  # how long udev may take to let us open a new touch panel or mouse


class Kiosk:
    """Only `post` and the two `post_` methods may be called from another thread."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.rect = display.surface.get_rect()
        self.theme = Theme(self.rect.size)
        self.projection = Projection.onto(self.rect.size)
        self.scene = Scene(Canvas(display.surface, self.theme))
        self.timers = Timers()
        self.tablet: TabletStatus = NO_TABLET
        self.screens: list[Screen] = []
        self.overlays: list[Callable[[], Iterable[Widget]]] = []  # shown over every screen
        self.pen_listener: Callable[[PenSample], object] | None = None  # in the widgets' place
        self.clear_up: Action | None = None  # once a screen has closed and the next is shown
        self.running = True
        self._skipped_s = 0.0
        self.now_s = self.clock()  # when the event or timer being handled was due
        self.last_input_s = self.now_s  # the latest press, drag or lift
        self._posted: deque[Action] = deque()
        self._bell = os.eventfd(0, os.EFD_NONBLOCK)
        self._after_paint: list[Action] = []
        self._stale = True
        self._finger: int | None = None
        self._finger_at = 0.0, 0.0
        self._cursor_timer: Timer | None = None

    # The screen stack

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self._turn_page()
        self.screens.append(screen)
        screen.arrange()

    def pop(self) -> None:
        self._turn_page()
        screen = self.screens.pop()
        self.timers.cancel_owned_by(screen)
        screen.closed()
        if self.clear_up and self.clear_up not in self._after_paint:
            self.after_paint(self.clear_up)

    def replace(self, screen: Screen) -> None:
        self.pop()
        self.push(screen)

    def pop_to(self, screen: Screen) -> None:
        while self.screen is not screen:
            self.pop()

    def _turn_page(self) -> None:
        self.scene.release()
        self.scene.show(())
        self._stale = True

    # Time and drawing

    def clock(self) -> float:
        """Monotonic seconds, plus any that were skipped."""
        return time.monotonic() + self._skipped_s

    def skip_to(self, time_s: float) -> None:
        """Let time pass at once, for a fast replay or a test."""
        self._skipped_s += max(time_s - self.clock(), 0.0)

    def invalidate(self, rect: pygame.Rect) -> None:
        """For a widget that changes within itself, such as the pad."""
        self.scene.invalidate(rect)

    def after_paint(self, action: Action) -> None:
        """Run `action` once the present state has been handed to the display."""
        self._after_paint.append(action)

    # From other threads

    def post(self, action: Action) -> None:
        """Wake the loop and run `action` in it."""
        self._hand_over(partial(self._act_now, action))

    def post_samples(self, samples: list[PenSample]) -> None:
        self._hand_over(partial(self.pen, samples))

    def post_tablet(self, status: TabletStatus) -> None:
        self.post(partial(self._tablet_changed, status))

    def _hand_over(self, action: Action) -> None:
        self._posted.append(action)
        os.eventfd_write(self._bell, 1)

    # The loop

    def run(self) -> None:
        self.step(wait=False)
        while self.running:
            self.step()

    def stop(self) -> None:
        self.running = False

    def close(self) -> None:
        while self.screens:
            self.pop()
        os.close(self._bell)
        self.display.close()

    def step(self, wait: bool = True) -> None:
        # Ask before sleeping: presenting a frame can move input into SDL's own queue.
        events = self.display.events()
        idle = wait and not (events or self._stale or self._after_paint)
        if self._sleep(self.timers.next_due_s if idle else 0.0):
            events += self.display.events()
        until_s = self.clock()
        # Pen samples go first, in their own time, so that a busy moment never cuts a letter short.
        for _ in range(len(self._posted)):
            self._posted.popleft()()
        self._advance(until_s)
        for event in events:
            self._display_event(event)
        self.paint()

    def paint(self) -> None:
        self._refresh()
        if changed := self.scene.paint():
            self.display.present(changed)
        actions, self._after_paint = self._after_paint, []
        for action in actions:
            self._act(action)

    def _sleep(self, until_s: float | None) -> bool:
        """True if the display has input."""
        timeout_s = None if until_s is None else max(until_s - self.clock(), 0.0)
        ready = select.select([self._bell, self.display.fileno()], [], [], timeout_s)[0]
        if self._bell in ready:
            os.eventfd_read(self._bell)
            ready.remove(self._bell)
        return bool(ready)

    def _refresh(self) -> None:
        if self._stale:
            self._stale = False
            self.scene.show(chain(self.screen.widgets(), *(over() for over in self.overlays)))

    def _act(self, action: Action) -> None:
        action()
        self._stale = True

    def _act_now(self, action: Action) -> None:
        # After a long sleep `now_s` is old, and the action may set a timer by it.
        self.now_s = max(self.now_s, min(self.clock(), self.timers.next_due_s or math.inf))
        self._act(action)

    def _advance(self, time_s: float) -> None:
        while timer := self.timers.take_due(time_s):
            self.now_s = max(self.now_s, timer.due_s)
            self._act(timer.action)
        self.now_s = max(self.now_s, time_s)

    # Input

    def pen(self, samples: list[PenSample]) -> None:
        for sample in samples:
            self._advance(sample.t_s)
            if self.pen_listener:
                self._act(partial(self.pen_listener, sample))
                if not sample.touching:
                    self.scene.forget_press(Source.PEN)
            else:
                self._point(Source.PEN, self.projection.to_px(sample.x_mm, sample.y_mm), sample)
        if samples:
            last = samples[-1]
            shown = not self.pen_listener and last.in_range and (last.eraser or not last.touching)
            at = self.projection.to_px(last.x_mm, last.y_mm) if shown else None
            self.scene.move_cursor(at, last.eraser)
            self.timers.cancel(self._cursor_timer)
            if shown:
                hide = partial(self.scene.move_cursor, None)
                self._cursor_timer = self.timers.at(self.now_s + _CURSOR_LINGERS_S, hide)

    def _point(self, source: Source, at: tuple[float, float], sample: PenSample) -> None:
        phase = self.scene.phase_of(source, sample.touching)
        if phase is Phase.HOVER and source is not Source.PEN:
            return
        if phase in (Phase.DOWN, Phase.UP):
            self._refresh()
            self._stale = True
        if phase is not Phase.HOVER:
            self.last_input_s = self.now_s
        self.scene.deliver(Pointer(phase, source, at, sample))

    def _touch(self, source: Source, at: tuple[float, float], touching: bool) -> None:
        self._point(source, at, PenSample(*self.projection.to_mm(*at), self.now_s, None, touching))

    def _display_event(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.stop()
        elif event.type == pygame.WINDOWEXPOSED:
            self.invalidate(self.rect)
        elif event.type in FINGER_EVENTS:
            if event.type == pygame.FINGERDOWN and self._finger is None:
                self._finger = event.finger_id
            if event.finger_id == self._finger:  # later fingers, and the palm, are ignored
                lifted = event.type == pygame.FINGERUP
                self._finger = None if lifted else self._finger
                self._finger_at = event.x * self.rect.w, event.y * self.rect.h
                self._touch(Source.FINGER, self._finger_at, not lifted)
        elif event.type in MOUSE_EVENTS and not event.touch:  # SDL echoes fingers as a mouse
            if event.type == pygame.MOUSEMOTION:
                if any(event.rel):
                    pygame.mouse.set_visible(True)
                self._touch(Source.MOUSE, event.pos, bool(event.buttons[0]))
            elif event.button == pygame.BUTTON_LEFT:
                self._touch(Source.MOUSE, event.pos, event.type == pygame.MOUSEBUTTONDOWN)

    def _let_go_of_finger(self) -> None:
        """SDL sends no lift for an unplugged panel, so all later fingers would be ignored."""
        if self._finger is not None:
            self._finger, at = None, self._finger_at
            gone = PenSample(*self.projection.to_mm(*at), self.now_s, None, False, in_range=False)
            self._point(Source.FINGER, at, gone)

    def _tablet_changed(self, status: TabletStatus) -> None:
        """The projection outlasts an unplugging, so the ink stays for the same tablet's return."""
        self.tablet = status
        self._let_go_of_finger()  # this is also called when any other input device comes or goes
        self.timers.at(self.clock() + _NODES_SETTLE_S, self.display.watch_input_nodes)
        if status.area and status.area != self.projection.area:
            self._turn_page()
            self.projection = Projection.onto(self.rect.size, status.area)
            for screen in self.screens:
                screen.arrange()
