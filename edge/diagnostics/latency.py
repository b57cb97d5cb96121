"""Times the real reader, loop and screen while a stand-in tablet writes.

Each event is stamped with the moment it was due, so a late sender counts against the product.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from evdev import ecodes

from edge.devices.board import resident_mb
from edge.devices.description import Event
from edge.devices.display import Display
from edge.devices.pen import Area, PenSample
from edge.devices.profiles import Profiles
from edge.devices.reader import Link, PenReader
from edge.devices.replay import pen_events, stand_in_tablet
from edge.devices.stand_in import StandInNode
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.kiosk.alphabets import Alphabets
from edge.kiosk.loop import Kiosk
from edge.kiosk.replay import onto_pad
from edge.kiosk.screens.free_writing import FreeWritingScreen
from edge.kiosk.timers import Action

STAGES = ("read", "split", "recognize", "draw", "present")
COLD_EVERY = 10  # glyphs
COLD_REST_S = 0.3  # long enough for a governor to slow the core

_AREA = Area(152.0, 95.0)
_LONGEST_GAP_S = 1.0
_SETTLE_S = 2.0  # for the timers left over from writing


@dataclass(slots=True)
class Timings:
    """All in seconds. A lift has each of the `STAGES`, `handed_over` and `total`."""

    cold: list[dict[str, float]] = field(default_factory=list)
    warm: list[dict[str, float]] = field(default_factory=list)
    ink: list[float] = field(default_factory=list)
    final: list[float] = field(default_factory=list)
    writing_cpu: float = 0.0
    idle_cpu: float = 0.0
    idle_redraws: int = 0
    resident_mb: float = 0.0


def time_loop(
    display: Display,
    alphabets: Alphabets,
    inks: Sequence[Ink],
    *,
    pace: float,
    idle_s: float,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Timings:
    """Write each ink `pace` times as fast as it was written, then sit idle. Closes the display."""
    node = StandInNode(stand_in_tablet(_AREA))
    with closing(_TimedKiosk(display, alphabets)) as kiosk:
        kiosk.step(wait=False)
        reader = PenReader(
            kiosk.post_samples, kiosk.post_tablet, Profiles(), node.listing, lambda _: node
        )
        with reader, ThreadPoolExecutor(1) as pool:
            while kiosk.tablet.link is not Link.READY:
                kiosk.step()
            writer = _Writer(kiosk, node, pace)
            job = pool.submit(writer.run, inks, idle_s, on_progress)
            job.add_done_callback(lambda _: kiosk.post(kiosk.stop))
            try:
                kiosk.run()
            finally:
                writer.abandon()
            job.result()
        kiosk.timings.resident_mb = resident_mb()
        return kiosk.timings


class _TimedKiosk(Kiosk):
    """The kiosk with a stopwatch round each stage."""

    def __init__(self, display: Display, alphabets: Alphabets) -> None:
        super().__init__(display)
        self.timings = Timings()
        self.frames = 0
        self.next_is_cold = True
        self.writing = FreeWritingScreen(self, alphabets, lambda letter: None)
        self.push(self.writing)
        self._spent: dict[str, float] = defaultdict(float)
        self._unshown: list[tuple[PenSample, float]] = []
        self._touching = False
        flow = self.writing.flow
        flow.recognizer = self._timed(flow.recognizer, "recognize", "recognize")
        flow.splitter = self._timed(flow.splitter, "add_stroke", "split")
        self.display = self._timed(display, "present", "present")

    def _timed(self, target: Any, method: str, stage: str) -> Any:
        def call(*arguments: Any) -> Any:
            start_s = time.monotonic()
            result = getattr(target, method)(*arguments)
            self._spent[stage] += time.monotonic() - start_s
            return result

        return _Overlaid(target, {method: call})

    def pen(self, samples: list[PenSample]) -> None:
        for sample in samples:
            if sample.touching or self._touching:
                self._unshown.append((sample, time.monotonic()))
            self._touching = sample.touching
        super().pen(samples)

    def paint(self) -> None:
        super().paint()
        shown_s, spent = time.monotonic(), self._spent
        self.frames += "present" in spent
        for sample, taken_s in self._unshown:
            total = shown_s - sample.t_s
            if sample.touching:
                self.timings.ink.append(total)
                continue
            lift = {stage: spent[stage] for stage in ("split", "recognize", "present")}
            lift |= {"draw": shown_s - taken_s - sum(lift.values()), "read": taken_s - sample.t_s}
            lift |= {"handed_over": total - spent["present"], "total": total}
            (self.timings.cold if self.next_is_cold else self.timings.warm).append(lift)
            self.next_is_cold = False
        self._unshown.clear()
        spent.clear()


class _Overlaid:
    """An object with some of its attributes replaced."""

    def __init__(self, target: Any, replaced: dict[str, Callable[..., Any]]) -> None:
        vars(self).update(replaced, _target=target)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._target, name, value)


class _Writer:
    """The hand: it runs in its own thread, and its own CPU time is not counted."""

    def __init__(self, kiosk: _TimedKiosk, node: StandInNode, pace: float) -> None:
        self._kiosk, self._node, self._pace = kiosk, node, pace
        self._abandoned = threading.Event()

    def abandon(self) -> None:
        self._abandoned.set()

    def run(self, inks: Sequence[Ink], idle_s: float, on_progress: Callable[[float], None]) -> None:
        kiosk, timings, screen = self._kiosk, self._kiosk.timings, self._kiosk.writing
        start_cpu = _product_cpu_s()
        for number, ink in enumerate(inks):
            lifts = len(timings.cold) + len(timings.warm) + len(ink.strokes)
            self._write(onto_pad(ink, screen.pad), cold=number % COLD_EVERY == 0)
            while len(timings.cold) + len(timings.warm) < lifts:
                self._sleep(0.001)
            start_s = time.monotonic()
            self._in_loop(partial(screen.do, partial(screen.flow.poll, float("inf"))))
            timings.final.append(time.monotonic() - start_s)
            self._in_loop(partial(screen.do, screen.flow.end_word))
            on_progress((number + 1) / len(inks))
        timings.writing_cpu = _product_cpu_s() - start_cpu
        if idle_s:
            self._sleep(min(idle_s, _SETTLE_S))
            start_cpu, frames = _product_cpu_s(), kiosk.frames
            self._sleep(idle_s)
            timings.idle_cpu = max(_product_cpu_s() - start_cpu, 0.0)
            timings.idle_redraws = kiosk.frames - frames

    def _write(self, ink: Ink, cold: bool) -> None:
        frames = list(_frames(ink))
        due_s, written_s = time.monotonic(), 0.0
        for frame in frames:
            due_s += min((frame[0].time_s - written_s) / self._pace, _LONGEST_GAP_S)
            written_s = frame[0].time_s
            if cold and frame[0][1:] == (ecodes.EV_KEY, ecodes.BTN_TOUCH, 0):
                due_s += COLD_REST_S  # the nib rests before its first lift
                self._kiosk.next_is_cold, cold = True, False
            self._sleep(due_s - time.monotonic())
            self._node.send(Event(due_s, *event[1:]) for event in frame)

    def _in_loop(self, action: Action) -> None:
        """Have the loop do it, and wait until it is shown."""
        shown = threading.Event()

        def act() -> None:
            action()
            self._kiosk.after_paint(shown.set)

        self._kiosk.post(act)
        while not shown.wait(0.5):
            self._sleep(0)

    def _sleep(self, seconds: float) -> None:
        if self._abandoned.wait(max(seconds, 0)):
            raise InkedgeError("The bench was stopped before its end. Leave its window open.")


def _product_cpu_s() -> float:
    return time.process_time() - time.thread_time()


def _frames(ink: Ink) -> Iterator[list[Event]]:
    frame: list[Event] = []
    for event in pen_events(ink):
        frame.append(event)
        if event.type == ecodes.EV_SYN:
            yield frame
            frame = []
