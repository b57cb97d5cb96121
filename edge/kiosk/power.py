"""Dimming when idle, warning of a failing supply, and shutting down."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame

from edge.devices.board import battery_percent, low_voltage
from edge.errors import InkedgeError
from edge.kiosk.keeper import notice_strip
from edge.kiosk.loop import Kiosk
from edge.kiosk.toolkit import Canvas, Widget
from edge.kiosk.worker import Job, Worker
from edge.translation import N_, _

DIMMED_SHARE = 0.15
LOW_BATTERY_PERCENT = 15
POLL_S = 5.0
WARNING_LINGERS_S = 60.0  # a failing supply sags for a second or two at a time
_TIDY_TRIES = 2000

_LOW_VOLTAGE = N_("Low voltage. Charge the battery or check the power supply.")
_LOW_BATTERY = N_("The battery is low. Charge it soon.")


@dataclass
class _Veil(Widget):
    """For a panel whose backlight cannot be turned down."""

    def draw(self, canvas: Canvas, pressed: bool) -> None:
        canvas.surface.fill((90, 90, 90), self.rect, pygame.BLEND_RGB_MULT)


class Power:
    """Does nothing until `start`. The dimmed screen can still be read, so no touch is swallowed."""

    off_command: Sequence[str] = ("systemctl", "poweroff", "--no-ask-password")

    def __init__(self, kiosk: Kiosk, worker: Worker, data_dir: Path, dim_after_s: float) -> None:
        self.dimmed, self._dim_after_s = False, dim_after_s
        self.warning: str | None = None
        self._kiosk, self._worker, self._data_dir = kiosk, worker, data_dir
        self._root = Path("/")
        self._quiet_since_s = self._warned_s = kiosk.now_s
        self._backlights: dict[Path, int] = {}  # those turned down, and how bright each was
        self._tidying: Job | None = None

    def start(self, root: Path = Path("/")) -> None:
        self._root = root
        # A kiosk that was killed while dimmed must not stay dim for good.
        self._backlights = {f: most for f, now, dim, most in self._backlight_levels() if now == dim}
        self._restore_backlights()
        self._dim_later()
        if low_voltage(root) is not None or battery_percent(root) is not None:
            self._poll()

    def close(self) -> None:
        self._restore_backlights()

    def overlay(self) -> Iterator[Widget]:
        """Asked after every touch, so this is also where the screen wakes."""
        if self.dimmed and self._kiosk.last_input_s > self._quiet_since_s:
            self._wake()
        if self.dimmed and not self._backlights:
            yield _Veil(self._kiosk.rect)
        if self.warning:
            yield from notice_strip(self._kiosk, _(self.warning))

    def _poll(self) -> None:
        now_s, percent = self._kiosk.clock(), battery_percent(self._root)
        if low_voltage(self._root):
            self.warning, self._warned_s = _LOW_VOLTAGE, now_s
        elif percent is not None and percent <= LOW_BATTERY_PERCENT:
            self.warning = _LOW_BATTERY
        elif self.warning == _LOW_BATTERY or now_s - self._warned_s >= WARNING_LINGERS_S:
            self.warning = None
        self._kiosk.timers.at(now_s + POLL_S, self._poll)

    def _dim_later(self) -> None:
        self._quiet_since_s = self._kiosk.last_input_s
        self._kiosk.timers.at(self._quiet_since_s + self._dim_after_s, self._dim_if_idle)

    def _dim_if_idle(self) -> None:
        if self._kiosk.last_input_s > self._quiet_since_s:
            self._dim_later()
            return
        self.dimmed = True
        for file, now, dim, _most in self._backlight_levels():
            if now > dim:
                with suppress(OSError):
                    file.write_text(str(dim))
                    self._backlights[file] = now
        self._tidy()

    def _backlight_levels(self) -> Iterator[tuple[Path, int, int, int]]:
        """Each one's file, and its present, dimmed and greatest level. Never off."""
        for file in (self._root / "sys/class/backlight").glob("*/brightness"):
            with suppress(OSError):
                most = int(file.with_name("max_brightness").read_text())
                yield file, int(file.read_text()), max(round(most * DIMMED_SHARE), 1), most

    def _wake(self) -> None:
        self.dimmed = False
        self._restore_backlights()
        if self._tidying:  # its work is in transactions, and it may hold the store's lock
            self._worker.stop(self._tidying, at_once=True)
        self._dim_later()

    def _restore_backlights(self) -> None:
        while self._backlights:
            file, was = self._backlights.popitem()
            with suppress(OSError):
                file.write_text(str(was))

    def _tidy(self, measured: int = 1) -> None:
        """Finish erasures and measure tries while nobody is waiting, and the supply is sound."""
        from edge.reports import jobs

        self._tidying = None
        if measured and self.dimmed and not self.warning:
            job = partial(jobs.tidy_up, self._data_dir, _TIDY_TRIES)
            self._tidying = Job(job, self._tidy, lambda words: self._tidy(0))
            self._worker.start(self._tidying)


def shut_down(command: Sequence[str]) -> None:
    """The system then stops the kiosk as it stops any service."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
        reason = done.stderr.decode(errors="replace").strip() if done.returncode else None
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = str(error)
    if reason is not None:
        raise InkedgeError(_("The kiosk could not shut down. ({reason})").format(reason=reason))
