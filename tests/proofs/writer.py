"""Writes on the guest's kiosk through uinput. A twin on the host knows what should be shown."""

from contextlib import closing, contextmanager

import numpy as np
import pygame
from evdev import ecodes as e

from edge.devices.pen import Area
from edge.devices.reader import Link, TabletStatus
from edge.forms.synthetic import write
from edge.kiosk.toolkit import TypedLine
from tests.kiosk.pupil.classroom import Classroom
from tests.proofs.guest import SIZE, until

TABLET, PANEL = "Proof tablet", "Proof panel"
AREA = Area(200, 120, measured=True)
PER_MM = 100
MARGIN_MM = 15.0
LIFT = [(e.EV_KEY, e.BTN_TOUCH, 0), (e.EV_ABS, e.ABS_PRESSURE, 0)]


class Writer:
    def __init__(self, guest):
        self.guest = guest
        self._left_mm = MARGIN_MM
        with self._twin() as twin:
            self._start = twin.button("guest").rect.center
            twin.tap("guest")
            self._ruling, self._projection = twin.pad.ruling, twin.kiosk.projection
            self._bin = twin.button("bin").rect, twin.pixels()

    @contextmanager
    def _twin(self):
        with closing(Classroom(self.guest.work / "twin", SIZE, "mixed")) as twin:
            twin.kiosk.post_tablet(TabletStatus(Link.READY, "", area=AREA))
            yield twin

    def plug_tablet(self):
        before = self._times_said("Reading")
        axes = [
            (e.ABS_X, AREA.width_mm * PER_MM, PER_MM),
            (e.ABS_Y, AREA.height_mm * PER_MM, PER_MM),
        ]
        keys = [e.BTN_TOOL_PEN, e.BTN_TOUCH, e.BTN_STYLUS]
        self.guest.call("plug", TABLET, keys, [*axes, (e.ABS_PRESSURE, 1023, 0)], [])
        until(lambda: self._times_said("Reading") > before, "the kiosk to read the tablet")

    def unplug_tablet(self):
        before = self._times_said("No tablet")
        self.guest.call("unplug", TABLET)
        until(lambda: self._times_said("No tablet") > before, "the kiosk to miss the tablet")

    def _times_said(self, words):
        return self.guest.shell("journalctl --boot --unit inkedge --output cat").count(words)

    def start_writing(self, readers=2):
        """Plug in a touch panel, and touch the welcome screen's button.

        On KMSDRM the panel is opened twice: to wake the loop, and by SDL.
        """
        axes = [(e.ABS_X, SIZE[0], 0), (e.ABS_Y, SIZE[1], 0)]
        axes += [(e.ABS_MT_POSITION_X, SIZE[0], 0), (e.ABS_MT_POSITION_Y, SIZE[1], 0)]
        axes += [(e.ABS_MT_SLOT, 1, 0), (e.ABS_MT_TRACKING_ID, 65535, 0)]
        node = self.guest.call("plug", PANEL, [e.BTN_TOUCH], axes, [e.INPUT_PROP_DIRECT])
        x, y = self._start
        land = [(e.EV_ABS, e.ABS_MT_TRACKING_ID, 1), (e.EV_KEY, e.BTN_TOUCH, 1)]
        lift = [(e.EV_ABS, e.ABS_MT_TRACKING_ID, -1), (e.EV_KEY, e.BTN_TOUCH, 0)]

        files = f"ls -l /proc/{self.guest.service('MainPID')}/fd"
        opened = f"{files} | grep -c '{node}$' | grep -qx {readers}"
        until(lambda: self.guest.succeeds(opened), "the kiosk to open the touch panel")
        place = [(e.EV_ABS, e.ABS_MT_POSITION_X, x), (e.EV_ABS, e.ABS_MT_POSITION_Y, y)]
        place += [(e.EV_ABS, e.ABS_X, x), (e.EV_ABS, e.ABS_Y, y)]  # as the kernel's drivers add
        self.guest.call("send", PANEL, [land + place, lift])
        until(lambda: self.shows(*self._bin), "a touch to open free writing")

    def letter(self, letter):
        """The next letter along the line, in one stroke."""
        ink = write(letter, variation=0, ruling=self._ruling, left_mm=self._left_mm, rate_hz=40)
        assert len(ink.strokes) == 1
        right_mm = ink.xy[:, 0].max()
        self._left_mm = right_mm + 6 if right_mm < 150 else MARGIN_MM
        return ink

    def send(self, frames):
        self.guest.call("send", TABLET, frames)

    def write(self, letter):
        before, ink = len(self.guest.call("tries")), self.letter(letter)
        self.send([*frames_of(ink), LIFT])
        until(lambda: len(self.guest.call("tries")) > before, f"{letter!r} to be stored")
        return ink

    def screenshot(self):
        file = self.guest.work / "screen.ppm"
        self.guest.monitor("screendump", filename=str(file))
        return pygame.image.load(file)

    def pixels(self):
        return pygame.surfarray.array3d(self.screenshot()).astype(int)

    def shows(self, rect, pixels):
        """Whether this part of the guest's screen is the twin's, pixel for pixel."""
        seen = self.pixels()
        part = np.s_[rect.left : rect.right, rect.top : rect.bottom]
        # Blending rounds differently on different processors.
        return np.abs(seen[part] - pixels[part]).max() <= 8

    def typed_line(self, inks):
        """Where and how the twin shows what it reads."""
        with self._twin() as twin:
            twin.tap("guest")
            for ink in inks:
                twin.write(ink, place=False)
                twin.wait(3)
            line = next(widget for widget in twin.widgets if isinstance(widget, TypedLine))
            assert line.text == "".join(ink.label for ink in inks)
            return line.rect, twin.pixels()

    def shows_ink(self, ink):
        screen, path = self.screenshot(), self._projection.stroke_px(ink.strokes[0])
        return all(screen.get_at(point).grayscale().r < 128 for point in path.round().astype(int))

    def stored_points(self, ink):
        """How many of the ink's points are in the store."""
        tries = self.guest.call("tries")
        stored = {
            (round(x * PER_MM), round(y * PER_MM))
            for _result, kept in tries
            for stroke in kept["strokes"]
            for x, y, *_rest in stroke
        }
        return sum(tuple(point) in stored for point in _units(ink))


def frames_of(ink):
    """From landing to the last point, without the lift."""
    held = [(e.EV_KEY, e.BTN_TOOL_PEN, 1), (e.EV_KEY, e.BTN_TOUCH, 1)]
    held += [(e.EV_ABS, e.ABS_PRESSURE, 500)]
    return [[*held, (e.EV_ABS, e.ABS_X, x), (e.EV_ABS, e.ABS_Y, y)] for x, y in _units(ink)]


def _units(ink):
    return (ink.xy * PER_MM).round().astype(int).tolist()
