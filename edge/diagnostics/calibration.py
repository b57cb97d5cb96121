"""Calibration guided from a terminal. The steps are those of the teacher's screen."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from evdev import ecodes

from edge.devices import nodes
from edge.devices.calibrating import FORGET_ALL, STEPS, Step
from edge.devices.description import Description
from edge.devices.nodes import Node
from edge.devices.panels import TOUCH_FILE, Size, picture_size
from edge.devices.pen import Area, PenDecoder
from edge.devices.profiles import Profiles, save_profile
from edge.diagnostics.tablet import next_events, opened_tablet
from edge.errors import InkedgeError
from edge.records.store import require_owner
from edge.settings import load_settings

GIVE_UP_AFTER_S = 120.0


class Guide:
    def __init__(
        self, data_dir: Path, device: str | None, size: Size | None, say: Callable[[str], object]
    ) -> None:
        settings = load_settings()
        self._settings = replace(settings, size=size or settings.size)
        self._data_dir, self._device, self._say = data_dir, device or settings.device, say

    def offers(self) -> dict[str, str]:
        """The steps that what is plugged in can take, with their titles."""
        offers = {}
        has_touch = nodes.find_touch(self._settings.touch)
        if nodes.find_pen(self._device) or not has_touch:
            feels = ecodes.ABS_PRESSURE in self._described().axes
            offers = {name: s.title for name, s in STEPS.items() if feels or not s.needs_pressure}
        return offers | ({"touch": "Touch alignment"} if has_touch else {})

    def take(self, name: str) -> bool:
        """Whether the fit was good enough to keep."""
        require_owner(self._data_dir)
        if name == "touch":
            return self._align_touch()
        with opened_tablet(self._device) as node:
            device = node.description
            step = STEPS[name](device, Profiles(self._data_dir).of(device))
            self._follow(step, node)
        try:
            fit = step.fit()
        except InkedgeError as refusal:
            self._say(f"Refused. {refusal}")
            return False
        save_profile(self._data_dir, device, fit.changes)
        self._say(fit.words)
        return True

    def turn(self, hand: str) -> None:
        require_owner(self._data_dir)
        device = self._described()
        save_profile(self._data_dir, device, {"rotation": 180 if hand == "left" else 0})
        self._say(f'"{device.name}" is set for a {hand}-hander.')

    def forget(self) -> None:
        require_owner(self._data_dir)
        (self._data_dir / TOUCH_FILE).unlink(missing_ok=True)
        self._say("The touch alignment is forgotten.")
        if nodes.find_pen(self._device):
            save_profile(self._data_dir, device := self._described(), FORGET_ALL)
            self._say(f'The calibration of "{device.name}" is forgotten.')
        else:
            self._say("To forget a tablet's calibration too, plug it in and run this again.")

    def write_sheet(self, path: Path, area_mm: tuple[float, float] | None) -> None:
        from edge.kiosk.paper import sheet_pages
        from edge.reports.ruled_sheet import save_ruled_sheet

        if area_mm:
            area = Area(*area_mm)
        elif not nodes.find_pen(self._device):
            raise InkedgeError(
                "No tablet found. Plug it in, or give its size in mm, as in --area 152x95."
            )
        else:
            device = self._described()
            area = PenDecoder(device, Profiles(self._data_dir).of(device)).area
        width, height = size = picture_size(self._settings)
        save_ruled_sheet(path, area, sheet_pages(size, area))
        self._say(
            f"Wrote {path}, for a writing area of {area.width_mm:.0f} x {area.height_mm:.0f} mm "
            f"and a screen of {width} x {height}. Print it at 100%."
        )

    def _described(self) -> Description:
        with opened_tablet(self._device, grab=False) as node:
            return node.description

    def _follow(self, step: Step, node: Node) -> None:
        decoder = PenDecoder(step.device, step.profile)
        self._say(step.prompts[0])
        try:
            decoder.restore(node.state())
            while (events := next_events(node, GIVE_UP_AFTER_S)) is not None:
                for sample in decoder.decode(events):
                    stage = step.stage
                    step.take(sample)
                    if step.done:
                        return
                    if step.stage != stage:
                        self._say(step.prompts[step.stage])
                if decoder.needs_state:
                    decoder.restore(node.state())
        except OSError:
            raise InkedgeError("The tablet was unplugged. Plug it in, and start again.") from None
        raise InkedgeError("The pen sent nothing for two minutes. Run `inkedge doctor`.")

    def _align_touch(self) -> bool:
        from edge.devices.display import Display, NoDisplayError
        from edge.kiosk.loop import Kiosk
        from edge.kiosk.screens.calibration.touch import TouchScreen

        outcome = ("Nothing was changed.", False)

        def ended(words: str, kept: bool) -> None:
            nonlocal outcome
            outcome = words, kept
            kiosk.stop()

        try:
            display = Display(settings=self._settings)
        except NoDisplayError as error:
            raise InkedgeError(f"{error} Run `inkedge doctor display` for the cure.") from None
        with closing(Kiosk(display)) as kiosk:
            self._say("Touch each ring on the screen.")
            kiosk.push(TouchScreen(kiosk, self._data_dir, ended))
            kiosk.run()
        self._say(outcome[0])
        return outcome[1]
