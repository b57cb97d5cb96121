from contextlib import ExitStack, closing

import numpy as np
import pygame
import pytest
from evdev import ecodes

from edge.devices.description import Axis, Description, Event
from edge.devices.display import Display, NoDisplayError
from edge.devices.panels import find_output, panel_of, picture_size
from edge.devices.stand_in import StandInNode
from edge.devices.touch import TouchDecoder
from edge.errors import InkedgeError
from edge.settings import Settings
from tests.devices.machine import (
    add_connector,
    add_framebuffer,
    add_input,
    events_in,
    framebuffer_ioctl,
    resistive_panel,
)
from tests.devices.tablets import frames, tablet

DOWN, MOTION, UP = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP


@pytest.fixture
def console(tmp_path, monkeypatch):
    """Opens a display on a machine with no desktop."""
    for variable in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.setenv(variable, "")
    monkeypatch.setattr("fcntl.ioctl", framebuffer_ioctl)
    with ExitStack() as stack:
        yield lambda open_node=None, **settings: stack.enter_context(
            closing(Display(None, None, Settings(**settings), tmp_path, open_node))
        )


def fingers(display):
    events = (e for e in display.events() if e.type in (DOWN, MOTION, UP))
    return [(e.type, round(e.x, 2), round(e.y, 2)) for e in events]


@pytest.mark.usefixtures("console")
def test_the_card_with_the_named_panel_is_chosen(tmp_path):
    add_connector(tmp_path, "card0-Writeback-1")
    add_connector(tmp_path, "card1-HDMI-A-1", "disconnected", "")
    add_connector(tmp_path, "card2-DSI-1", mode="720x1280")
    assert find_output(Settings(), tmp_path).card == 2
    assert picture_size(Settings(), tmp_path) == (1280, 720)

    add_connector(tmp_path, "card1-HDMI-A-1", mode="1920x1080i\n1280x720")
    assert find_output(Settings(panel="touch-display-2"), tmp_path).card == 2
    assert find_output(Settings(panel="hdmi"), tmp_path)[1:3] == ((1920, 1080), 1)


@pytest.mark.usefixtures("console")
def test_a_monitor_in_place_of_a_portrait_panel_is_not_turned(tmp_path):
    add_connector(tmp_path, "card1-HDMI-A-1", mode="1920x1080")

    assert picture_size(Settings(panel="touch-display-2"), tmp_path) == (1920, 1080)


def test_the_picture_size_is_foreseen_as_the_kiosk_opens_it(tmp_path, console, monkeypatch):
    add_framebuffer(tmp_path, size=(320, 480))
    filled = console(size=(800, 480)).surface.size
    assert picture_size(Settings(size=(800, 480)), tmp_path) == filled == (480, 320)

    add_connector(tmp_path, "card1-HDMI-A-1", mode="1920x1200")
    monkeypatch.setenv("WAYLAND_DISPLAY", "a desktop")
    assert picture_size(Settings(), tmp_path) == (800, 480)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_picture_finger_and_mouse_turn_together(rotation):
    with closing(Display((800, 480), "dummy", Settings(rotation=rotation))) as display:
        display.surface.fill("white")
        display.present([display.surface.get_rect()])
        display.present([display.surface.fill("red", (101, 47, 38, 22))])

        window = pygame.display.get_surface()
        shown, drawn = map(pygame.surfarray.array3d, (window, display.surface))
        assert np.array_equal(shown, np.rot90(drawn, rotation // 90))  # arrays are x, y
        x, y = np.argwhere(shown[..., 1] == 0).mean(axis=0) + 0.5
        pygame.event.post(pygame.Event(DOWN, x=x / window.width, y=y / window.height, finger_id=1))
        assert fingers(display) == [(DOWN, 0.15, 0.12)]
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y)))
        assert display.events()[0].pos == pytest.approx((120, 58))


@pytest.mark.parametrize(
    ("depth", "channels", "orange"),
    [
        (16, None, "00 fc"),
        (16, ((0, 5), (5, 6), (11, 5), (0, 0)), "1f 04"),
        (24, None, "00 80 ff"),
        (32, None, "00 80 ff"),  # its fourth byte means nothing
        (32, ((0, 8), (8, 8), (16, 8), (24, 8)), "ff 80 00 ff"),
    ],
)
def test_a_framebuffer_gets_only_the_changed_pixels_in_its_own_layout(
    tmp_path, console, depth, channels, orange
):
    node = add_framebuffer(tmp_path, depth=depth, padding=96, channels=channels, top=320)
    display = console()

    display.surface.fill((255, 128, 0))
    display.present([pygame.Rect(10, 20, 5, 3)])

    orange = list(bytes.fromhex(orange))
    pixels = np.fromfile(node, "u1").reshape(640, -1, depth // 8)[..., : len(orange)]
    expected = np.zeros_like(pixels)
    expected[340:343, 10:15] = orange
    assert (display.driver, display.surface.size) == ("framebuffer", (480, 320))
    assert np.array_equal(pixels, expected)


def test_a_portrait_framebuffer_is_turned_by_itself(tmp_path, console):
    node = add_framebuffer(tmp_path, size=(320, 480))
    display = console()

    display.present([display.surface.fill("white", (0, 0, 1, 1))])

    assert display.surface.size == (480, 320)
    assert np.fromfile(node, "u2").nonzero()[0].tolist() == [319]


def test_a_framebuffer_that_would_show_nothing_is_not_taken(tmp_path, console):
    add_framebuffer(tmp_path, 0, (1024, 768), 32, name="vc4drmfb")
    with pytest.raises(NoDisplayError):
        console()
    with pytest.raises(InkedgeError, match="framebuffer is not there"):
        console(panel="piscreen")
    add_framebuffer(tmp_path, depth=8)
    with pytest.raises(InkedgeError, match="8 bits a pixel"):
        console()
    add_framebuffer(tmp_path, channels=((0, 3), (3, 9), (12, 4), (0, 0)))
    with pytest.raises(InkedgeError, match="layout that cannot be drawn"):
        console()
    assert console(framebuffer="/dev/fb0").surface.size == (1024, 768)


def test_a_named_spi_panel_wins_over_hdmi(tmp_path, console):
    add_connector(tmp_path, "card0-HDMI-A-1")
    add_framebuffer(tmp_path, 0, (800, 480), 32, name="vc4drmfb")
    add_framebuffer(tmp_path)

    assert console(panel="piscreen").surface.size == (480, 320)


def test_touch_is_read_through_evdev_across_loss_and_replugging(tmp_path, console):
    add_framebuffer(tmp_path)
    add_input(tmp_path, 0, tablet())
    add_input(tmp_path, 1, resistive_panel())
    nodes = []

    def open_node(path):
        assert path.name == "event1"
        nodes.append(StandInNode(resistive_panel()))
        return nodes[-1]

    display = console(open_node, rotation=180)
    nodes[0].send(frames({"touch": 1, "x": 1024, "y": 2048}, {"x": 2048}, {"dropped": 0}))
    assert fingers(display) == [(DOWN, 0.75, 0.5), (MOTION, 0.5, 0.5), (UP, 0.5, 0.5)]
    nodes[0].send(frames({"touch": 0}, {"touch": 1, "y": 0}))
    nodes[0].unplug()
    assert fingers(display) + fingers(display) == [(DOWN, 0.5, 1), (UP, 0.5, 1)]

    display.watch_input_nodes()
    nodes[1].send(frames({"touch": 1, "x": 1024, "y": 1024}))
    assert fingers(display) == [(DOWN, 0.75, 0.75)]


def test_the_7_inch_panels_jump_to_the_corner_is_ignored():
    with closing(Display(None, "dummy")) as display:
        for kind, x, y in ((DOWN, 417, 221), (MOTION, 799, 479), (UP, 799, 479), (DOWN, 799, 479)):
            pygame.event.post(pygame.Event(kind, x=x / 799, y=y / 479, finger_id=1))

        assert fingers(display) == [(kind, 0.52, 0.46) for kind in (DOWN, MOTION, UP)]


def test_a_resting_palm_does_not_take_over_a_touch():
    def contact(slot, number):
        codes = (ecodes.ABS_MT_SLOT, slot), (ecodes.ABS_MT_TRACKING_ID, number)
        return [Event(0, ecodes.EV_ABS, *code) for code in codes]

    events = [*contact(0, 7), *frames({"touch": 1, "x": 100}), *contact(1, 8), *frames({})]
    events += [*contact(0, -1), *frames({"x": 4000}, {"x": 3900}, {"touch": 0})]

    decoded = [(e.type, round(e.x * 4095)) for e in TouchDecoder(resistive_panel()).decode(events)]
    assert decoded == [(DOWN, 100), (MOTION, 100), (UP, 100)]


@pytest.mark.parametrize(
    ("name", "panel", "contacts"),
    [
        ("ft5x06-ep0430m09-drag", "touch-display", 1),
        ("ft5x06-ep0430m09-two-fingers", "touch-display", 1),
        ("egalax-usb-touch", "hdmi-egalax", 2),
    ],
)
def test_recorded_panels(real_data, name, panel, contacts):
    file = real_data / f"devices/{name}.evemu"
    lines = (line.split() for line in file.read_text().splitlines() if line.startswith("A:"))
    axes = {int(code, 16): Axis(int(low), int(high)) for _, code, low, high, *_ in lines}
    device = Description(keys={ecodes.BTN_TOUCH}, axes=axes)

    decoder = TouchDecoder(device, panel_of(Settings(panel=panel)).touch_axes)
    events = list(decoder.decode(events_in(file)))

    assert [e.type for e in events if e.type != MOTION] == [DOWN, UP] * contacts
    assert all(0 < e.x < 1 and 0 < e.y < 1 for e in events)
