"""Checks of everything that the kiosk depends on. None changes anything."""

import os
import platform
import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from evdev import ecodes

from edge.core import kernels
from edge.devices import nodes, panels
from edge.devices.board import read_board
from edge.devices.description import Description, why_not_a_pen
from edge.devices.display import UNSEEN_DRIVERS, Display
from edge.devices.pen import PenDecoder
from edge.devices.profiles import Profiles
from edge.devices.reader import refusal
from edge.devices.touch import TouchDecoder
from edge.diagnostics.tablet import STOP_THE_KIOSK
from edge.errors import InkedgeError
from edge.settings import LEAST_SIZE, Settings, data_dir_of, load_settings, settings_files

LEAST_FREE_MB, AMPLE_FREE_MB = 50, 500
HOT_C = 80.0  # where a Pi's cores begin to slow
LATENCY_GLYPHS = 20

_SECONDS_A_DAY = 86400


class Status(StrEnum):
    OK = "ok"
    UNKNOWN = "unknown"  # this machine offers no such reading
    WARN = "warn"
    FAIL = "fail"


class Finding(NamedTuple):
    status: Status
    found: str
    cure: str | None = None


@dataclass
class Doctor:
    """Each check is a method `_NAME`. A mistake in the settings stops none of the others."""

    given_data_dir: Path | None = None
    given_device: str | None = None
    root: Path = Path("/")
    settings: Settings = field(default_factory=Settings, init=False)

    def examine(self, checks: tuple[str, ...]) -> Iterator[tuple[str, Finding]]:
        for name in dict.fromkeys(("settings", *checks)):
            try:
                finding: Finding = getattr(self, f"_{name}")()
            except InkedgeError as error:  # its last sentence is the cure
                found, stop, cure = str(error).rpartition(". ")
                finding = Finding(Status.FAIL, f"{found}.", cure)
                if not stop:
                    finding = Finding(Status.FAIL, cure, "Correct that, and check again.")
            except OSError as error:
                finding = Finding(Status.FAIL, f"{error}.", "Check its owner and permissions.")
            if name in checks or finding.status is Status.FAIL:
                yield name, finding

    @property
    def _data_dir(self) -> Path:
        return (self.given_data_dir or data_dir_of(self.settings)).absolute()

    @property
    def _nearest_folder(self) -> Path:
        """The data folder or, before the first start, the one that it will be made in."""
        return next(p for p in (self._data_dir, *self._data_dir.parents) if os.access(p, os.F_OK))

    def _pen(self) -> nodes.Listing | None:
        return nodes.find_pen(self.given_device or self.settings.device, self.root)

    def _settings(self) -> Finding:
        self.settings = load_settings()
        files = " and ".join(map(str, settings_files()))
        return Finding(Status.OK, f"Read {files}." if files else "No file; the defaults apply.")

    def _tablet(self) -> Finding:
        profiles = Profiles(self._data_dir)
        if not (pen := self._pen()):
            seen = [
                f'"{node.name}" is {why_not_a_pen(node.keys, node.axes) or "a pen"}'
                for node in nodes.list_nodes(self.root)
                if ecodes.ABS_X in node.axes
            ]
            cure = "Check the cable. A Huion may be in phone mode, which is undone on the tablet."
            if wanted := self.given_device or self.settings.device:
                cure = f'Plug in "{wanted}", or correct `device` in the settings.'
            return Finding(Status.FAIL, "; ".join(["No tablet found", *seen]) + ".", cure)
        try:
            device = _description_of(pen)
        except OSError as error:
            raise InkedgeError(refusal(pen, error).message) from None
        found = f'"{pen.name}" at {pen.path}'
        if title := profiles.title_of(device):
            found += f" (profile: {title})"
        area = PenDecoder(device, profiles.of(device)).area
        if not area.measured:
            return Finding(
                Status.WARN, f"{found} does not know its size.", "Run `inkedge calibrate size`."
            )
        feel = "with" if ecodes.ABS_PRESSURE in device.axes else "without"
        size = f"{area.width_mm:.0f} x {area.height_mm:.0f} mm"
        return Finding(Status.OK, f"{found}: {size}, {feel} pressure.")

    def _permissions(self) -> Finding:
        touch = nodes.find_touch(self.settings.touch, self.root)
        needs = [(node.path, os.R_OK, "input") for node in (self._pen(), touch) if node]
        output = panels.find_output(self.settings, self.root)
        if output and not panels.desktop_drivers(self.settings):
            screen = output.framebuffer or self.root / f"dev/dri/card{output.card}"
            needs.append((screen, os.R_OK | os.W_OK, "video"))
            if not output.framebuffer:
                renderers = (self.root / "dev/dri").glob("renderD*")
                needs += [(node, os.R_OK | os.W_OK, "render") for node in renderers]
        if denied := {path: group for path, mode, group in needs if not os.access(path, mode)}:
            groups = ",".join(dict.fromkeys(denied.values()))
            cure = f"Run `sudo usermod -aG {groups} $USER`, then log in again."
            return Finding(
                Status.FAIL, f"This user cannot open {', '.join(map(str, denied))}.", cure
            )
        folder = self._nearest_folder
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            cure = "Run as its owner, or name a writable folder with --data or in the settings."
            return Finding(Status.FAIL, f"This user cannot write in {folder}.", cure)
        devices = "".join(f"open {path} and " for path, _mode, _group in needs)
        return Finding(Status.OK, f"This user can {devices}write in {folder}.")

    def _display(self) -> Finding:
        try:
            with closing(Display(settings=self.settings, root=self.root)) as display:
                driver, (width, height) = display.driver, display.surface.size
        except InkedgeError as error:
            cure = "Connect a screen, and check `panel` in the settings."
            if panels.find_output(self.settings, self.root):
                cure = f"Stop any program that has the screen. {STOP_THE_KIOSK} A bare console "
                cure += "also needs libgbm1, libegl1, libgles2, libgl1 and libgl1-mesa-dri."
            return Finding(Status.FAIL, str(error), cure)
        found = f"{width} x {height} on {driver}, turned by {display.rotation}°."
        if driver in UNSEEN_DRIVERS:
            return Finding(Status.WARN, f"{found} Nobody can see it.", "Unset SDL_VIDEODRIVER.")
        if width < LEAST_SIZE[0] or height < LEAST_SIZE[1]:
            cure = "It needs {} x {}. Check `rotation` in the settings, or use a larger screen."
            cure = cure.format(*LEAST_SIZE)
            return Finding(Status.FAIL, found, cure)
        return Finding(Status.OK, found)

    def _touch(self) -> Finding:
        panel = panels.panel_of(self.settings)
        if not (touch := nodes.find_touch(self.settings.touch, self.root)):
            if panel.touch or self.settings.touch:
                cure = "Check its cable, its lines in config.txt, and `touch` in the settings."
                return Finding(Status.FAIL, "The touch panel is not there.", cure)
            return Finding(Status.OK, "No touch panel. The pen works every screen.")
        found = f'"{touch.name}" at {touch.path}'
        # On a desktop it is not ours to open, and `permissions` reports a refusal elsewhere.
        if os.access(touch.path, os.R_OK):
            try:
                TouchDecoder(_description_of(touch), panel.touch_axes)
            except InkedgeError as error:
                return Finding(
                    Status.FAIL, f"{error}.", "Correct `touch` or `panel` in the settings."
                )
        unturned = panels.unturned_size(self.settings, self.root)
        if panels.load_alignment(self._data_dir, unturned) != panels.UNALIGNED:
            return Finding(Status.OK, f"{found}, aligned.")
        if panel.touch == "resistive" or ecodes.ABS_MT_POSITION_X not in touch.axes:
            cure = "Run `inkedge calibrate touch`."
            return Finding(Status.WARN, f"{found} is resistive, and not aligned.", cure)
        return Finding(Status.OK, f"{found}.")

    def _kernel(self) -> Finding:
        machine = platform.machine()
        found = f"The {kernels.FASTEST} arithmetic, on Linux {platform.release()} ({machine})."
        if kernels.FASTEST == "portable" and machine.startswith(("arm", "aarch")):
            cure = "Install the 64-bit system and inkedge's arm64 package, which use NEON."
            return Finding(Status.WARN, found, cure)
        return Finding(Status.OK, found)

    def _disk(self) -> Finding:
        folder = self._nearest_folder.resolve()
        free_mb = shutil.disk_usage(folder).free // 10**6
        found = f"{free_mb:,} MB free for {self._data_dir}"
        mounts = map(str.split, (self.root / "proc/self/mounts").read_text().splitlines())
        holding = [mount for mount in mounts if folder.is_relative_to(mount[1])]
        unlisted = ["", "", "", ""]  # as in a chroot
        source, _place, kind, options, *_ = max([*holding[::-1], unlisted], key=lambda m: len(m[1]))
        if kind in ("tmpfs", "ramfs") or source == "overlayroot":
            cure = "Put the data folder on writable storage outside the overlay."
            return Finding(Status.FAIL, f"{found}, but in memory: work is lost at power-off.", cure)
        if "ro" in options.split(","):
            cure = "Mount it writable. If it turned read-only by itself, replace the card."
            return Finding(Status.FAIL, f"{found}, but it is read-only.", cure)
        if free_mb < AMPLE_FREE_MB:
            status = Status.FAIL if free_mb < LEAST_FREE_MB else Status.WARN
            return Finding(
                status, f"Only {found}.", "Back up, then free space or use a larger card."
            )
        return Finding(Status.OK, f"{found}.")

    def _clock(self) -> Finding:
        found = f"It is {time.strftime('%Y-%m-%d %H:%M %Z')}"
        cure = "Set it with `sudo date -s 'YYYY-MM-DD HH:MM'`"
        if time.time() < Path(__file__).stat().st_mtime - _SECONDS_A_DAY:
            return Finding(Status.FAIL, f"{found}, before this software was made.", f"{cure}.")
        keepers = ("sys/class/rtc/rtc0", "run/systemd/timesync/synchronized")
        if not any((self.root / keeper).exists() for keeper in keepers):
            found += (
                ", but nothing keeps the time while the power is off. Records keep their order."
            )
            return Finding(Status.WARN, found, f"{cure}, or fit a real-time clock.")
        return Finding(Status.OK, f"{found}.")

    def _throttling(self) -> Finding:
        board = read_board(self.root)
        flags = [*(board.throttling or ()), *["low voltage now"] * bool(board.low_voltage)]
        heat = [] if board.temperature_c is None else [f"{board.temperature_c:.0f} °C"]
        found = ", ".join(dict.fromkeys([*flags, *heat])) + "."
        if flags or (board.temperature_c or 0) >= HOT_C:
            cure = "Give the board air, a heatsink or a fan."
            if "low voltage" in found:
                cure = "Use the official power supply and a short cable, or charge the battery."
            past = flags and all(flag.endswith("since boot") for flag in flags)
            return Finding(Status.WARN if past else Status.FAIL, found[0].upper() + found[1:], cure)
        if board.throttling is None and board.low_voltage is None:
            return Finding(Status.UNKNOWN, "; ".join(["The board does not report it", *heat]) + ".")
        return Finding(Status.OK, "; ".join(["None", *heat]) + ".")

    def _latency(self) -> Finding:
        import numpy as np

        from edge.diagnostics.latency import time_loop
        from edge.kiosk.alphabets import Alphabets
        from edge.kiosk.demo import own_letters

        alphabets, budget_ms = Alphabets("lower"), self.settings.budget_ms
        symbols = alphabets["lower"].symbols
        inks = own_letters(symbols, "lower", LATENCY_GLYPHS, np.random.default_rng(0))
        try:
            display = Display(settings=self.settings, root=self.root)
        except InkedgeError:
            display = Display(panels.picture_size(self.settings, self.root), "dummy")
        timings = time_loop(display, alphabets, inks, pace=20, idle_s=0)
        lifts_ms = [1e3 * lift["total"] for lift in timings.cold + timings.warm]
        found = (
            f"From lift to frame: median {np.median(lifts_ms):.1f} ms, slowest {max(lifts_ms):.1f} "
            f"of {len(lifts_ms)} lifts, budget {budget_ms:g}; synthetic ink on {display.driver}."
        )
        if max(lifts_ms) > budget_ms:
            cure = "Stop other programs and cure any throttling. `inkedge bench` times each stage."
            return Finding(Status.FAIL, found, cure)
        return Finding(Status.OK, found)


def _description_of(listing: nodes.Listing) -> Description:
    with closing(nodes.KernelNode(listing.path, grab=False)) as node:
        return node.description
