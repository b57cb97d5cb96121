"""A whole kiosk whose every way out to the machine is a mock, watched at each turn of its loop."""

import hashlib
import os
import pickle
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

from edge.devices.pen import Area
from edge.devices.reader import NO_TABLET, Link, TabletStatus
from edge.devices.replay import stand_in_tablet
from edge.errors import InkedgeError
from edge.kiosk import app, power
from edge.kiosk.alphabets import Alphabets
from edge.kiosk.screens.calibration.touch import TouchScreen
from edge.kiosk.screens.teacher.desk import Page
from edge.kiosk.screens.teacher.pin import AskPin
from edge.kiosk.screens.therapist.sitting import SittingScreen
from edge.kiosk.speech import Speaker
from edge.kiosk.worker import Worker, words_for
from edge.translation import _, use_language
from tests.devices.fake_stick import FakeStick
from tests.kiosk.adults.driver import Adult
from tests.kiosk.harness import Harness

TABLETS = (Area(160, 100), Area(216, 135), Area(102, 76))
JOB_S = 2.0  # on the kiosk's clock, so that touches land while a job runs
_STARTS_A_PROGRAM = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork"}


class WorkerOnTheClock(Worker):
    """The real queue, with each job run in this process, where the mocks are."""

    def __init__(self, kiosk):
        super().__init__(kiosk.post)
        self._kiosk = kiosk

    def _launch(self):
        job = self._jobs[0]
        self._due = self._kiosk.timers.at(self._kiosk.clock() + JOB_S, partial(self._run, job))

    def _run(self, job):
        call = pickle.loads(pickle.dumps(job.call))
        try:
            result = call(progress=job.progress) if job.progress else call()
        except (InkedgeError, OSError) as error:
            self._finish(job.failed, words_for(error))
        else:
            self._finish(job.then, pickle.loads(pickle.dumps(result)))

    def stop(self, job, *, at_once=False):
        if self._jobs and job is self._jobs[0]:
            self._kiosk.timers.cancel(self._due)
            stopped = partial(self._finish, job.failed, _("Stopped."))
            self._due = self._kiosk.timers.at(self._kiosk.clock(), stopped)
        else:
            super().stop(job)


class Rig(Harness):
    """Make one to a process: it forbids, for good, starting a program or changing /sys and /dev."""

    def __init__(self, folder, size):
        self.data_dir, self._root, self._size = folder / "data", folder / "root", size
        self.counts, self.seen = Counter(), set()
        self.handed_in = {}  # each try's id: its pupil, and a hash of its ink's points
        self.pin = None
        self.admitted = False  # the PIN has been given since the adults' screens last closed
        self.backlight = self._root / "sys/class/backlight/panel/brightness"
        self.backlight.parent.mkdir(parents=True)
        self.backlight.write_text("200")
        self.backlight.with_name("max_brightness").write_text("255")
        patch = pytest.MonkeyPatch()
        self.stick = FakeStick(patch, folder)
        patch.setattr(power, "shut_down", lambda command: self.counts.update(["shutdowns"]))
        patch.setattr(app, "Speaker", lambda program: Speaker(None))
        patch.setattr(app, "Worker", lambda post: WorkerOnTheClock(self.kiosk))
        patch.setattr(app.memory, "scrypt_apart", hashlib.scrypt)
        patch.setattr(subprocess, "run", self._run_program)
        sys.addaudithook(_stay_off_the_machine)
        self._start()

    def _run_program(self, command, **options):
        if command[0] not in ("lsblk", "udisksctl", "sync"):
            raise FileNotFoundError(command[0])
        return self.stick.run(command, **options)

    def _start(self):
        super().__init__(self._size)
        self.kiosk.display.present = lambda changed: self._watch()
        self.app = app.App(self.kiosk, Alphabets("mixed"), app.Options(self.data_dir))
        self.adult = Adult(self, self.app)
        self.app.power.start(self._root)
        self.app.save = partial(self._save, self.app.save)
        self.app.pin.check = partial(self._check_pin, self.app.pin.check)
        self.app.pin.choose = partial(self._choose_pin, self.app.pin.choose)
        self.plug_in()

    def close(self):
        self.app.close()
        super().close()
        use_language("en")

    def restart(self):
        self.counts["restarts"] += 1
        self.close()
        self.admitted = False
        self._start()

    def plug_in(self, area=TABLETS[0]):
        self.kiosk.post_tablet(TabletStatus(Link.READY, "", stand_in_tablet(area), area))
        self.settle()

    def unplug(self, at):
        """As the reader does it: a pen that is down is lifted, out of range."""
        self.counts["unplugs"] += 1
        self.pen(at, touching=False, in_range=False)
        self.kiosk.post_tablet(NO_TABLET)
        self.settle()

    def pass_time(self, seconds, steps=3):
        """Every timer runs, but animations drop frames, as on a very slow board."""
        for _step in range(steps):
            self.kiosk.skip_to(self.kiosk.clock() + seconds / steps)
            self.kiosk.step(wait=False)
        self.settle()

    @property
    def stack(self):
        return [type(screen).__name__ for screen in self.kiosk.screens]

    @property
    def shows_adults_screen(self):
        """Asking for the PIN does not count, nor does asking a child in a sitting "why again?"."""
        *below, top = self.kiosk.screens
        if not isinstance(top, Page | TouchScreen):
            return False
        if below and isinstance(self.kiosk.screens[1], AskPin | SittingScreen):
            first = self.kiosk.screens[1 + isinstance(self.kiosk.screens[1], SittingScreen)]
            return not (isinstance(first, AskPin) or first.title == _("Why do it again?"))
        return True

    def _watch(self):
        self.seen.add(self.stack[-1])
        if self.shows_adults_screen:
            assert self.admitted or not self.pin, "an adults' screen showed without the PIN"
        elif not any(isinstance(screen, Page) for screen in self.kiosk.screens):
            self.admitted = False

    def _save(self, save, attempt, ink, then=None):
        self.handed_in[attempt.id] = attempt.pupil_id, ink_hash(ink)
        self.counts[f"{attempt.stage.value} tries"] += 1
        save(attempt, ink, then)

    def _check_pin(self, check, digits):
        if right := check(digits):
            assert digits == self.pin, "a wrong PIN was taken"
            self.admitted = True
        return right

    def _choose_pin(self, choose, digits):
        assert self.admitted or not self.pin, "the PIN was changed without the PIN"
        choose(digits)
        self.pin, self.admitted = digits, True


def ink_hash(ink):
    return hash(tuple(stroke[:, :2].tobytes() for stroke in ink.strokes))


def _stay_off_the_machine(event, arguments):
    """Behind the mocks, for a screen that they do not yet know."""
    if event in _STARTS_A_PROGRAM:
        raise AssertionError(f"the soak has no mock for {arguments[:2]}")
    if event == "open" and isinstance(arguments[0], str | Path):
        path, _mode, flags = arguments
        if flags & (os.O_WRONLY | os.O_RDWR) and str(path).startswith(("/sys/", "/dev/", "/etc/")):
            raise AssertionError(f"the soak has no mock for {path}")
