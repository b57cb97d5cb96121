"""An adult at the kiosk, for tests, screenshots and the benchmark. Everything is done by touch."""

import sys
from contextlib import contextmanager

import numpy as np

from edge.devices.pen import Area
from edge.devices.reader import Link, TabletStatus
from edge.devices.replay import stand_in_tablet
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.kiosk.alphabets import Alphabets
from edge.kiosk.app import App, Options
from edge.kiosk.toolkit.keyboard import PAGES
from edge.kiosk.worker import words_for
from edge.translation import _, use_language

PIN = "2468"
LEAST_SIDE_PX = 38  # an adult's keys and grid cells are smaller than a child's buttons


class Adult:
    def __init__(self, harness, app):
        self.harness, self.app, self.store, self.kiosk = harness, app, app.store, app.kiosk

    @property
    def said(self):
        details = [getattr(widget, "detail", "") for widget in self.harness.widgets]
        return " | ".join([*self.harness.texts, *filter(None, details)])

    @property
    def page(self):
        return type(self.kiosk.screen).__name__

    def tap(self, *names):
        for name in names:
            self.harness.tap(self._as_shown(name))
            self.check()

    def _as_shown(self, name):
        return _(name) if _(name) in self.harness.texts else name

    def check(self):
        """Buttons are on screen, big enough and apart."""
        places = [button.rect for button in self.harness.buttons]
        for number, place in enumerate(places):
            assert self.kiosk.rect.contains(place)
            assert min(place.size) >= LEAST_SIDE_PX, (self.page, place)
            assert place.collidelistall(places) == [number]

    def enter_pin(self, pin=PIN):
        for digit in pin:
            self.harness.tap(digit)
        self.tap("tick")

    def answer_the_sum(self):
        many, _times, few, *_rest = self.kiosk.screen.title.split()
        self.enter_pin(str(int(many) * int(few)))

    def unlock(self, *then):
        if not self.app.pin.is_set:
            self.app.pin.choose(PIN)
            self.kiosk.post(lambda: None)  # so that the home screen notices
        self.tap("lock")
        self.enter_pin()
        for name in then:
            self.find(name)

    def find(self, name):
        """Turn the pages of a list until `name` shows, and touch it."""
        for _page in range(50):
            if any(self._as_shown(name) in (b.name, b.text) for b in self.harness.buttons):
                break
            self.harness.tap("next")
        self.tap(name)

    def type(self, text):
        """Replace what is in the field, key by key, and finish."""
        keyboard = self.kiosk.screen.keyboard
        while keyboard.text:
            self.harness.tap("backspace")
        for character in text:
            if character == " ":
                self.harness.tap("space")
                continue
            while character.lower() not in PAGES[keyboard.page]:
                self.harness.tap("more keys")
            if character.isalpha() and character.isupper() != keyboard.shifted:
                self.harness.tap("shift")
            self.harness.tap(character)
        self.tap("tick")

    def finish_job(self):
        self.harness.wait_for_worker(lambda: not self.app.worker.busy, timeout_s=60)
        self.check()

    def plug_in_tablet(self, area=Area(160, 100)):  # noqa: B008
        self.kiosk.post_tablet(TabletStatus(Link.READY, "", stand_in_tablet(area), area))
        self.harness.settle()

    def draw_loops(self, seconds=3.5, rate_hz=133, pressure=0.5):
        centre = self.kiosk.projection.to_mm(*self.harness.pad.rect.center)
        stroke = loops(seconds, rate_hz, pressure)
        stroke[:, :2] += centre
        ink = Ink.from_strokes([stroke], channels=("x", "y", "t", "pressure"), unit="mm")
        self.harness.write(ink, place=False)


def loops(seconds=3.5, rate_hz=133, pressure=0.5):
    t = np.arange(0, seconds, 1 / rate_hz)
    x, y = 80 * (t / seconds - 0.5) + 10 * np.cos(12 * t), 12 * np.sin(12 * t)
    return np.column_stack((x, y, t, np.full_like(t, pressure)))


class WorkerInProcess:
    """Runs each job on the loop's next turn, where a mock USB stick can be seen."""

    def __init__(self, kiosk):
        self._kiosk, self.busy = kiosk, False

    def start(self, job):
        self.busy = True
        self._kiosk.post(lambda: self._run(job))

    def _run(self, job):
        self.busy = False
        try:
            result = job.call(progress=job.progress) if job.progress else job.call()
        except InkedgeError as error:
            job.failed(words_for(error))
        else:
            job.then(result)


@contextmanager
def adult_at(harness, data_dir):
    app = App(harness.kiosk, Alphabets("lower"), Options(data_dir))
    app.power.off_command = (sys.executable, "-c", "raise SystemExit('no mock was given')")
    try:
        harness.settle()
        yield Adult(harness, app)
    finally:
        app.close()
        use_language("en")
