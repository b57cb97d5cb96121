"""The whole kiosk on a data folder, driven as a child would drive it."""

import random

import numpy as np

from edge.forms.book import FormBook
from edge.forms.synthetic import write
from edge.ink import Ink
from edge.kiosk.alphabets import Alphabets
from edge.kiosk.app import App, Options
from edge.records.model import Week
from edge.records.pin import PinLock
from edge.records.store import Store
from tests.kiosk.harness import Harness

PIN = "2468"


def set_up_class(data_dir, names=("Anna", "Ben"), week=None, **traits):
    PinLock(data_dir).choose(PIN)
    with Store.open(data_dir) as store, store.writing():
        store.set_week(week or Week(("c", "t")))
        return [store.add_pupil(name, **traits) for name in names]


class Classroom(Harness):
    def __init__(self, data_dir, size=(800, 480), alphabet="lower", **options):
        super().__init__(size)
        random.seed(0)  # for the exercises
        self.app = App(self.kiosk, Alphabets(alphabet), Options(data_dir, **options))
        self.said = []
        self.app.say = self.said.append

    def close(self):
        self.app.close()
        super().close()

    @property
    def screen(self):
        self.settle()
        return self.kiosk.screen

    def begin_lesson(self, name="Anna"):
        self.tap(name)
        self.tap("lesson")
        self.wait_until(lambda: not self.screen.lesson.watching)

    def wait_until(self, is_so, most_s=30):
        for _ in range(2 * most_s):
            if is_so():
                return
            self.wait(0.5)
        raise AssertionError(f"still {self.texts}")

    def on_the_lines(self, text, style="lower", variation=0.3, **how):
        """Ink in the middle of the pad."""
        pad, book = self.pad, FormBook.load(self.app.options.data_dir)
        ink = write(text, style, ruling=pad.ruling, variation=variation, book=book, **how)
        middle = pad.projection.to_mm(*pad.rect.center)[0]
        shift = np.array([middle - (ink.xy[:, 0].min() + ink.xy[:, 0].max()) / 2, 0, 0, 0])
        return ink.with_strokes(stroke + shift for stroke in ink.strokes)

    def answer(self, ink):
        """Write, and wait for the outcome."""
        self.write(ink, place=False)
        self.wait_until(lambda: self.screen.outcome)
        return self.screen.outcome

    def stored(self, pupil):
        """The pupil's tries, oldest first."""
        self.app.keeper.flush()
        return self.app.store.tries(pupil.id, limit=500)[::-1]


def backwards(ink):
    return ink.with_strokes(np.column_stack((s[::-1, :2], s[:, 2:])) for s in ink.strokes)


def along(paths):
    return Ink.from_strokes(paths, unit="mm")
