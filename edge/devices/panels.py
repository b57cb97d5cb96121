"""Which screen there is, which way up it stands, and where a touch on it falls."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from edge.devices.profiles import FORMAT, FORMAT_RULE, save_in
from edge.settings import Settings, checked, number, numbers, read_toml, shipped_panels

Size = tuple[int, int]
Place = tuple[float, float]  # as shares of a width and a height
# From what the touch panel reports to the place on the unturned screen: x's row, then y's.
Alignment = tuple[float, ...]

DEFAULT_SIZE = (800, 480)
UNALIGNED: Alignment = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0)
TOUCH_FILE = "touch.toml"

_DESKTOP_VARIABLES = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}


@dataclass(frozen=True, slots=True)
class Panel:
    """A table of `calibration/panels.toml`."""

    title: str = ""
    connector: str = ""
    framebuffer: bool = False
    size: list[int] | None = None
    rotation: int | None = None
    touch: str | None = None
    touch_axes: list[str] | None = None
    boot: list[str] | None = None


class Output(NamedTuple):
    """A connected screen: on a graphics card, or on nothing but a framebuffer."""

    folder: Path  # in sysfs
    size: Size | None  # unturned
    card: int | None = None
    framebuffer: Path | None = None


def panel_of(settings: Settings) -> Panel:
    return Panel(**shipped_panels()[settings.panel]) if settings.panel else Panel()


def find_output(settings: Settings, root: Path = Path("/")) -> Output | None:
    """The screen that the settings ask for, or else the likeliest."""
    panel = panel_of(settings)
    if settings.framebuffer:
        node = (root / settings.framebuffer.lstrip("/")).resolve()
        return next((fb for fb in _framebuffers(root) if fb.folder.name == node.name), None)
    if not panel.framebuffer and (card := _connected_card(root, panel.connector)):
        return card
    # A card's own framebuffer shows nothing while a desktop runs. SPI panels' are named fb_CHIP.
    buffers = _framebuffers(root)
    spi = [fb for fb in buffers if (fb.folder / "name").read_text().startswith("fb_")]
    sized = [fb for fb in buffers if panel.framebuffer and list(fb.size or ()) == panel.size]
    return next(iter(sized + spi), None)


def desktop_drivers(settings: Settings) -> list[str]:
    """SDL's drivers for a running desktop, unless the settings ask for a framebuffer instead."""
    if wants_framebuffer(settings):
        return []
    return [driver for driver, variable in _DESKTOP_VARIABLES.items() if os.environ.get(variable)]


def wants_framebuffer(settings: Settings) -> bool:
    return bool(settings.framebuffer) or panel_of(settings).framebuffer


def rotation_of(settings: Settings, unturned: Size | None) -> int:
    """Degrees clockwise. The screens are laid out for landscape."""
    if settings.rotation is not None:
        return settings.rotation
    if unturned is None:
        return 0
    panel = panel_of(settings)
    # A monitor may stand in for the named panel, and must not be turned as that would be.
    if panel.rotation is not None and panel.size == list(unturned):
        return panel.rotation
    return 90 if unturned[1] > unturned[0] else 0


def turned_size(size: Size, rotation: int) -> Size:
    return (size[1], size[0]) if rotation % 180 else size


def turned(place: Place, rotation: int) -> Place:
    """Where a place on a picture goes when the picture is turned clockwise."""
    x, y = place
    return ((x, y), (1 - y, x), (1 - x, 1 - y), (y, 1 - x))[rotation % 360 // 90]


def aligned(place: Place, alignment: Alignment) -> Place:
    (x, y), (a, b, c, d, e, f) = place, alignment
    return a * x + b * y + c, d * x + e * y + f


def picture_size(settings: Settings, root: Path = Path("/")) -> Size:
    """The size that the kiosk draws at on this machine, without opening the screen."""
    return _picture(settings, root)[0]


def unturned_size(settings: Settings, root: Path = Path("/")) -> Size:
    """That picture's size as the screen stands, to which a touch alignment is tied."""
    return turned_size(*_picture(settings, root))


def _picture(settings: Settings, root: Path) -> tuple[Size, int]:
    if desktop_drivers(settings):
        return settings.size or DEFAULT_SIZE, rotation_of(settings, None)
    output = find_output(settings, root)
    width, height = (output and output.size) or panel_of(settings).size or DEFAULT_SIZE
    rotation = rotation_of(settings, (width, height))
    if settings.size and not (output and output.framebuffer):
        return settings.size, rotation
    return turned_size((width, height), rotation), rotation


def load_alignment(data_dir: Path, unturned: Size) -> Alignment:
    """One made for a screen of another size does not apply."""
    file = data_dir / TOUCH_FILE
    if not file.exists():
        return UNALIGNED
    rules = {
        "format": FORMAT_RULE,
        "size": numbers(2, number(1, 99999)),
        "alignment": numbers(6, number(-100, 100)),
        "error_px": number(0, 99999),
    }
    stored = checked(read_toml(file), rules, str(file))
    return (
        tuple(stored.get("alignment", UNALIGNED)) if stored.get("size") == unturned else UNALIGNED
    )


def save_alignment(data_dir: Path, fitted: dict[str, Any]) -> None:
    import tomlkit

    save_in(data_dir, TOUCH_FILE, tomlkit.dumps({"format": FORMAT, **fitted}))


def _connected_card(root: Path, wanted: str) -> Output | None:
    """Card numbers change between boots, and a Pi 5 has a card for each kind of socket."""
    folders = [
        status.parent
        for status in sorted((root / "sys/class/drm").glob("card*-*/status"))
        if status.read_text().strip() == "connected" and "Writeback" not in status.parent.name
    ]
    if not folders:
        return None
    folder = max(folders, key=lambda folder: wanted in folder.name)
    card = int(folder.name.removeprefix("card").partition("-")[0])
    return Output(folder, _size_in(folder / "modes"), card)


def _framebuffers(root: Path) -> list[Output]:
    return [
        Output(file.parent, _size_in(file), None, root / "dev" / file.parent.name)
        for file in sorted((root / "sys/class/graphics").glob("fb[0-9]*/virtual_size"))
    ]


def _size_in(file: Path) -> Size | None:
    """The first that it names: of a connector's modes, the preferred one."""
    sides = re.match(r"(\d+)[x,](\d+)", file.read_text())
    return (int(sides[1]), int(sides[2])) if sides else None
