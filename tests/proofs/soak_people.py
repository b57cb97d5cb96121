"""What people do at the kiosk. They act by touch and pen alone, in whatever language it shows."""

from collections import Counter
from functools import partial
from itertools import cycle, pairwise

import numpy as np
import pygame

from edge.assessment.exercises import KINDS
from edge.forms.scribbles import scribble
from edge.forms.synthetic import write
from edge.ink import Ink
from edge.kiosk.screens.teacher.desk import LOCK_AFTER_S
from edge.kiosk.screens.teacher.dialogs import JobPage
from edge.kiosk.screens.teacher.menu import ENTRIES
from edge.records.pin import LONGEST_WAIT_S
from edge.translation import _
from tests.proofs.soak_rig import JOB_S, TABLETS

FIRST_PIN = "24682468"
WAYS_OUT = ("go back", "home", "back")
NAMES = [
    "Ádám",
    "Ana",
    "Ben",
    "Chloé",
    "Dara",
    "Éva",
    "Finn",
    "Hana",
    "Ivo",
    "João",
    "Kit",
    "Léa",
    "Mia",
    "Noor",
    "Olek",
    "Оля",
    "Rui",
    "Zoë",
]


class People:
    def __init__(self, rig, seed):
        self.rig, self.rng = rig, np.random.default_rng(seed)
        self._tapped = Counter()
        broken_off = partial(self.lesson, most_tries=2)
        pupils = (self.lesson, self.exercise, self.free_writing, broken_off, self.sitting)
        self.work = cycle([turn for work in pupils for turn in (work, self.browse)])

    def chance(self, share):
        return self.rng.random() < share

    def pick(self, things):
        return things[self.rng.integers(len(things))]

    @property
    def page(self):
        self.rig.settle()
        return self.rig.stack[-1]

    def tap_any(self, *names):
        """The first of these that can be pressed; False if none can."""
        buttons = [button for button in self.rig.buttons if button.enabled]
        for name in names:
            for button in buttons:
                if name in (button.name, button.icon) or _(name) == button.text:
                    self.rig.drag([button.rect.center])
                    return True
        return False

    def find(self, name, turn="next"):
        for _page in range(20):
            if self.tap_any(name):
                return
            assert self.tap_any(turn), f"no {name!r} in {self.rig.texts}"
        raise AssertionError(f"no {name!r} on any page")

    # Adults

    def choose_pin(self):
        self.rig.tap("lock")
        self.rig.adult.answer_the_sum()
        self.rig.adult.enter_pin(FIRST_PIN)
        self.rig.adult.enter_pin(FIRST_PIN)
        self.go_home()

    def import_class(self):
        """Each morning, which brings back the names of any who were erased."""
        rig = self.rig
        (rig.stick.folder / "class.csv").write_text("\n".join(["name", *NAMES]), "utf-8")
        self.unlock("USB stick")
        for name in ("Class list", "class.csv"):
            self.find(name)
            rig.pass_time(2 * JOB_S)
        assert {pupil.name for pupil in rig.app.store.pupils()} >= set(NAMES), rig.texts
        self.go_home()

    def give_pin(self):
        if self.rig.app.pin.wait_s:  # children have been guessing
            self.rig.tap("go back")
            self.rig.pass_time(LONGEST_WAIT_S + 1)
            self.rig.tap("lock")
        while self.rig.kiosk.screen.digits:
            self.rig.tap("backspace")
        self.rig.adult.enter_pin(self.rig.pin)
        assert self.rig.admitted, "the right PIN was refused"

    def unlock(self, entry):
        self.rig.tap("lock")
        self.give_pin()
        self.find(entry)

    def save_to_stick(self, what):
        before = set(self.rig.stick.folder.rglob("*"))
        self.unlock("USB stick")
        self.find(what)
        self.find("No passphrase")
        self.rig.pass_time(2 * JOB_S)
        assert set(self.rig.stick.folder.rglob("*")) > before, self.rig.texts

    def browse(self):
        """An adult tries things out, and may well erase a pupil or change the language."""
        entry = min(ENTRIES, key=lambda entry: self._tapped[entry.title] + self.rng.random())
        self._tapped[entry.title] += 1
        self.unlock(entry.title)
        for _act in range(120):
            if self.page == "Menu":
                self.find(entry.title)
            self.fiddle(1)

    def sitting(self):
        rig = self.rig
        self.unlock("Therapist")
        rig.tap("plus")
        rig.adult.type(f"c{self.rng.integers(10**6)}")
        for name in ("New sitting", "forward", "tick"):
            self.find(name)
        rig.adult.draw_loops()
        self.find("forward")
        assert self.page == "SittingScreen"
        for _step in range(self.rng.integers(2, 10)):
            if rig.kiosk.screen.flow.step:
                rig.adult.draw_loops(1)
                rig.tap("tick")
                rig.tap("forward")

    # Pupils

    def sign_in(self):
        pupils = self.rig.app.store.pupils()
        if pupils and self.chance(0.9):
            self.find(self.pick(pupils).id, turn="forward")
        else:
            self.find("guest")
            self.find("back")
        assert self.page == "MenuScreen"

    def lesson(self, most_tries=40):
        self.sign_in()
        self.find("lesson")
        for _try in range(most_tries):
            if self.page != "LessonScreen":
                break
            self.rig.pass_time(self.pick((1, 10)))
            screen = self.rig.kiosk.screen
            self.answer(self._letters(screen.lesson.prompt, self.rig.app.store.week().alphabet))
        self.rig.counts["whole lessons"] += self.page == "StarsScreen"

    def exercise(self):
        self.sign_in()
        self.find("Pen games")
        self.find(self.pick(KINDS))
        for _try in range(3):
            guide = self.rig.kiosk.screen.task.exercise.guide
            shaky = [path + self.rng.normal(0, 0.2, path.shape) for path in guide]
            self.answer(Ink.from_strokes(shaky, unit="mm") if shaky else None)

    def free_writing(self):
        self.sign_in()
        self.find("Free writing")
        for _word in range(3):
            before = len(self.rig.handed_in)
            self.rig.write(self._letters(self.pick(("cat", "dog", "fox", "hill")), "lower"))
            self.rig.pass_time(4)
            assert len(self.rig.handed_in) > before, "free writing was not kept"
            self.tap_any("bin")

    def answer(self, ink):
        """One try, which must be judged and handed to the records."""
        rig, before = self.rig, len(self.rig.handed_in)
        screen = rig.kiosk.screen
        if ink is None or self.chance(0.1):
            ink = scribble(self.rng)
        rig.write(ink, place=ink.unit != "mm" or ink.ruling is not None)
        if not screen.outcome:
            self.tap_any("tick")
        assert screen.outcome, "a try could not be handed in"
        assert len(rig.handed_in) > before, "a judged try was not kept"
        self.tap_any("forward", "again")

    def _letters(self, text, style):
        return write(text, style, seed=self.rng, variation=self.rng.uniform(0.3, 1.5), rate_hz=60)

    # Anybody

    def fiddle(self, count):
        acts = [self._press] * 12 + [self._poke, self._mark, self._mark, self._rub_out]
        acts += [self._two_hands, self._dawdle, self._upset]
        for _act in range(count):
            self.pick(acts)()
            self.rig.counts["random acts"] += 1

    def _anywhere(self, margin=0.0):
        return tuple(self.rng.uniform(-margin, 1 + margin, 2) * self.rig.kiosk.rect.size)

    def _somewhere_likely(self):
        buttons = self.rig.buttons
        return self.pick(buttons).rect.center if buttons and self.chance(0.7) else self._anywhere()

    def _press(self):
        """A button, by finger or pen: rather one that is new, and seldom the way out."""
        if not (buttons := [button for button in self.rig.buttons if button.enabled]):
            self._dawdle()
            return
        keys = [(self.page, button.icon, button.text[:12]) for button in buttons]
        weights = np.array([1 / (1 + self._tapped[key]) for key in keys])
        weights *= [0.2 if button.icon in WAYS_OUT else 1 for button in buttons]
        chosen = self.rng.choice(len(buttons), p=weights / weights.sum())
        self._tapped[keys[chosen]] += 1
        if self.chance(0.8):
            self.rig.drag([buttons[chosen].rect.center])
        else:
            self._stroke([buttons[chosen].rect.center])

    def _poke(self):
        self.rig.drag([self._anywhere() for _point in range(self.rng.integers(1, 4))])

    def _mark(self, **state):
        corners = [self._anywhere(0.1) for _corner in range(self.rng.integers(2, 5))]
        self._stroke([at for ends in pairwise(corners) for at in np.linspace(*ends, 3)], **state)

    def _rub_out(self):
        self._mark(eraser=True)

    def _stroke(self, path, **state):
        for at in path:
            self.rig.pen(at, touching=True, **state)
        self.rig.pen(path[-1], touching=False, **state)

    def _two_hands(self):
        """Something happens while a finger or the pen stays down."""
        at, meanwhile = self._somewhere_likely(), self.pick((self._press, self._dawdle))
        if self.chance(0.5):
            self.rig.finger(pygame.FINGERDOWN, at, finger=1)
            self._stroke([self._somewhere_likely()])
            meanwhile()
            self.rig.finger(pygame.FINGERUP, at, finger=1)
        else:
            self.rig.pen(at, touching=True)
            meanwhile()
            self._stroke([at, self._anywhere()][: self.rng.integers(1, 3)])

    def _dawdle(self):
        self.rig.pass_time(self.pick((0.3, 1, 3, 3, 8, 50)))

    def _upset(self):
        """The stick, the touch panel or the tablet is pulled out, perhaps in mid-stroke."""
        rig, at = self.rig, self._anywhere()
        if self.chance(0.3):
            disks, rig.stick.disks = rig.stick.disks, rig.stick.disks[:1]
            rig.pass_time(2 * JOB_S)
            rig.stick.disks = disks
            return
        if self.chance(0.3):  # its finger never lifts, and the reader tells that a device has gone
            rig.finger(pygame.FINGERDOWN, at, finger=2)
            rig.kiosk.post_tablet(rig.kiosk.tablet)
            rig.settle()
            return
        rig.pen(at, touching=self.chance(0.5))
        rig.unplug(at)
        if self.chance(0.5):
            rig.drag([self._somewhere_likely()])
        rig.plug_in(self.pick(TABLETS))

    def walk_away(self):
        """Nothing private stays open, and the next child finds the first screen."""
        self.rig.pass_time(3 * LOCK_AFTER_S, steps=12)
        if isinstance(self.rig.kiosk.screen, JobPage):  # it waits to be read, and leads nowhere
            self.rig.drag([self.rig.buttons[0].rect.center])
        assert self.page in ("HomeScreen", "SittingScreen"), "this stayed open with nobody there"

    def go_home(self):
        """By the buttons that any screen must have, or by waiting as it asks."""
        for _step in range(30):
            page, screen = self.page, self.rig.kiosk.screen
            if page == "HomeScreen":
                return
            if page == "SittingScreen":
                self.rig.tap("lock")
                self.give_pin()
                assert self.tap_any("Stop for now", "Finish")
            elif page == "TouchScreen":
                self._stroke([self._anywhere()])
            elif isinstance(screen, JobPage) and screen.job:
                self.rig.pass_time(2 * JOB_S)
            else:
                assert self.tap_any(*WAYS_OUT, "Cancel", "OK"), "a dead end"
        raise AssertionError("the way out goes round in circles")
