"""Opening a display that someone can see, the right way up, and sleeping until it has input.

pygame's `event.wait` polls every millisecond on every driver, which costs over 1% of a core.
So the kiosk sleeps on the descriptors that SDL's input arrives by, and asks SDL only on waking.
"""

import contextlib
import os
import select
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from edge.devices import panels
from edge.devices.nodes import KernelNode, Node, find_touch, list_nodes
from edge.devices.panels import DEFAULT_SIZE, UNALIGNED, Output, Size, turned, turned_size
from edge.errors import InkedgeError
from edge.settings import Settings

if TYPE_CHECKING:
    from edge.devices.framebuffer import Framebuffer
    from edge.devices.touch import TouchPanel

UNSEEN_DRIVERS = ("dummy", "offscreen")
FRAMEBUFFER = "framebuffer"  # our own driver
FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)

_ON_ARRIVAL = select.EPOLLIN | select.EPOLLET  # once for each arrival, whether or not it is read
_FAR_CORNER = 0.997  # the 7-inch panel's last pixel, to which it has been known to jump


class NoDisplayError(InkedgeError):
    """There is no desktop and no connected screen."""


class Display:
    """`surface` and `events` are the upright picture's, however the screen is turned."""

    def __init__(
        self,
        size: Size | None = None,
        driver: str | None = None,
        settings: Settings | None = None,
        root: Path = Path("/"),
        open_node: Callable[[Path], Node] = KernelNode,
    ) -> None:
        """Open `driver`, or the one SDL_VIDEODRIVER names, or else the first that shows anything.

        Left to itself, SDL would settle for a driver that draws to nowhere.
        """
        self._settings = settings = settings or Settings()
        self._root, self._open_node = root, open_node
        self._framebuffer: Framebuffer | None = None
        self._touch: TouchPanel | None = None
        self._touch_axes = panels.panel_of(settings).touch_axes
        self._nodes: list[int] = []
        self._last_places: dict[int, panels.Place] = {}
        self.alignment = UNALIGNED
        sockets_before = _open_sockets()
        self._open_first(driver or os.environ.get("SDL_VIDEODRIVER"), size or settings.size)
        self.surface = self._window
        if self.rotation:
            self.surface = pygame.Surface(turned_size(self._window.size, self.rotation))
        self._arrivals = select.epoll()
        # SDL does not name its connection to the desktop, but it is among the sockets it opened.
        for connection in _open_sockets() - sockets_before:
            self._arrivals.register(connection, _ON_ARRIVAL)
        self.watch_input_nodes()

    @property
    def unturned_size(self) -> Size:
        return turned_size(self.surface.size, self.rotation)

    def fileno(self) -> int:
        """Turns readable when `events` may have something new."""
        return self._arrivals.fileno()

    def events(self) -> list[pygame.Event]:
        arrived = dict(self._arrivals.poll(0))
        events = pygame.event.get()
        if (touch := self._touch) and touch.node.fileno() in arrived:
            events += touch.read()
            if touch.unplugged:
                self._close_touch()
        return [event for event in events if self._place(event)]

    def present(self, changed: Sequence[pygame.Rect]) -> None:
        if self.rotation:
            changed = [self._turn_onto_window(rect) for rect in changed]
        if self._framebuffer:
            self._framebuffer.present(self._window, changed)
        else:
            pygame.display.update(changed)

    def watch_input_nodes(self) -> None:
        """On a bare console SDL reads the input nodes itself; our copies serve only to wake us."""
        on_console = self.driver == "kmsdrm"
        if self._framebuffer or (on_console and (self._settings.touch or self._touch_axes)):
            self._open_touch()
        if on_console:
            self._close_nodes()
            for node in list_nodes(self._root):
                with contextlib.suppress(OSError):
                    self._nodes.append(os.open(node.path, os.O_RDONLY))
                    self._arrivals.register(self._nodes[-1], _ON_ARRIVAL)

    def close(self) -> None:
        self._close_nodes()
        self._close_touch()
        self._framebuffer = None
        self._arrivals.close()
        pygame.display.quit()

    def _open_first(self, named: str | None, size: Size | None) -> None:
        output, failures = panels.find_output(self._settings, self._root), []
        for candidate in _drivers(named, output, self._settings):
            try:
                return self._open(candidate, size, output)
            except pygame.error as error:
                pygame.display.quit()
                failures.append(f"{candidate}: {error}")
        reasons = "; ".join(failures) or "no desktop is running and no screen is connected"
        if named:
            raise InkedgeError(f"Cannot open the display ({reasons}). Check SDL_VIDEODRIVER.")
        raise NoDisplayError(f"No display: {reasons}.")

    def _open(self, driver: str, size: Size | None, output: Output | None) -> None:
        self.driver = driver = driver.lower()
        output = output if driver in ("kmsdrm", FRAMEBUFFER) else None
        unturned = output and output.size
        if driver == FRAMEBUFFER:
            self._framebuffer = _open_framebuffer(output)
            unturned = self._framebuffer.size
        self.rotation = panels.rotation_of(self._settings, unturned)
        window = turned_size(size or DEFAULT_SIZE, self.rotation)
        if self._framebuffer:
            window = self._framebuffer.size
        elif output and output.card is not None:
            os.environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", str(output.card))
        elif driver == "x11":
            # Otherwise SDL loads OpenGL, tens of megabytes of it, only to copy our pixels.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        _start_sdl("dummy" if self._framebuffer else driver)
        if driver == "kmsdrm":
            # One card may drive two screens, which SDL tells apart only by size.
            screens = pygame.display.get_desktop_sizes()
            screen = next((n for n, its in enumerate(screens) if output and its == output.size), 0)
            pygame.display.set_mode(window if size else (0, 0), pygame.FULLSCREEN, display=screen)
            pygame.mouse.set_visible(False)  # until a mouse moves
        else:
            pygame.display.set_mode(window)

    @property
    def _window(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def _turn_onto_window(self, rect: pygame.Rect) -> pygame.Rect:
        part = pygame.transform.rotate(self.surface.subsurface(rect), -self.rotation)
        corners = (
            _turned_px(corner, self.surface.size, self.rotation)
            for corner in (rect.topleft, rect.bottomright)
        )
        return self._window.blit(part, tuple(round(min(e)) for e in zip(*corners, strict=True)))

    def _place(self, event: pygame.Event) -> bool:
        """Move the event to its place on the picture. False for one that should be dropped."""
        if event.type in MOUSE_EVENTS and self.rotation:
            event.pos = _turned_px(event.pos, self.unturned_size, -self.rotation)
        elif event.type in FINGER_EVENTS:
            reported, last = (event.x, event.y), self._last_places.pop(event.finger_id, None)
            if min(reported) >= _FAR_CORNER:
                if not last:
                    return False
                reported = last
            if event.type != pygame.FINGERUP:
                self._last_places[event.finger_id] = reported
            event.x, event.y = turned(panels.aligned(reported, self.alignment), -self.rotation)
        return True

    def _open_touch(self) -> None:
        """It is grabbed, so SDL does not report it as well. `inkedge doctor` explains a failure."""
        from edge.devices.touch import TouchPanel

        if not self._touch and (listing := find_touch(self._settings.touch, self._root)):
            with contextlib.suppress(OSError, InkedgeError):
                self._touch = TouchPanel(self._open_node(listing.path), self._touch_axes)
                self._arrivals.register(self._touch.node.fileno(), select.EPOLLIN)

    def _close_touch(self) -> None:
        if self._touch:
            self._touch.node.close()
            self._touch = None

    def _close_nodes(self) -> None:
        while self._nodes:
            os.close(self._nodes.pop())


def _drivers(named: str | None, output: Output | None, settings: Settings) -> list[str]:
    """Naming kmsdrm asks for the bare console, which on an SPI panel is its framebuffer."""
    if named and named.lower() != "kmsdrm":
        return [named]
    if panels.wants_framebuffer(settings):
        return [FRAMEBUFFER]
    console = FRAMEBUFFER if output and output.framebuffer else "kmsdrm"
    if named:
        return [console]
    desktops = panels.desktop_drivers(settings)
    return [*desktops, console] if output else desktops


def _open_framebuffer(output: Output | None) -> "Framebuffer":
    from edge.devices.framebuffer import Framebuffer

    if not (output and output.framebuffer):
        raise InkedgeError(
            "The panel's framebuffer is not there. Check its cable and its lines in "
            "config.txt, and `panel` and `framebuffer` in the settings."
        )
    return Framebuffer(output.framebuffer)


def _start_sdl(driver: str) -> None:
    """Leave the variable as it was, or a later `Display` would take our choice for the user's."""
    before = os.environ.get("SDL_VIDEODRIVER", "")
    os.environ["SDL_VIDEODRIVER"] = driver
    try:
        pygame.display.init()
    finally:
        os.environ["SDL_VIDEODRIVER"] = before
    pygame.display.set_caption("inkedge")


def _turned_px(at: Sequence[float], size: Size, rotation: int) -> tuple[float, float]:
    x, y = turned((at[0] / size[0], at[1] / size[1]), rotation)
    width, height = turned_size(size, rotation)
    return x * width, y * height


def _open_sockets() -> set[int]:
    return {int(link.name) for link in Path("/proc/self/fd").iterdir() if link.is_socket()}
