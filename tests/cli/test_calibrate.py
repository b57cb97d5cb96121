import json

import numpy as np
import pygame
import pytest
from click.testing import CliRunner
from matplotlib.backends.backend_agg import FigureCanvasAgg

from edge.cli import main
from edge.devices import nodes
from edge.devices.panels import UNALIGNED, load_alignment
from edge.devices.pen import Area
from edge.devices.profiles import Profile, Profiles
from edge.devices.stand_in import StandInNode
from edge.ink import Ruling
from edge.kiosk.loop import Kiosk
from edge.kiosk.screens.calibration.touch import TARGETS
from edge.reports.ruled_sheet import draw_page
from tests.devices import hand
from tests.devices.tablets import tablet

DEVICE = tablet(resolution=0, name="Slate")


@pytest.fixture
def gestures(monkeypatch):
    """Each grab of the tablet gets the next of these, and then it is unplugged."""
    gestures = []

    def open_node(path, grab):
        node = StandInNode(DEVICE)
        if grab:
            node.send(gestures.pop(0))
            node.unplug()
        return node

    listing = nodes.Listing("stand-in", DEVICE.name, DEVICE.keys, set(DEVICE.axes))
    monkeypatch.setattr(nodes, "find_pen", lambda device: listing)
    monkeypatch.setattr(nodes, "find_touch", lambda device: None)
    monkeypatch.setattr(nodes, "KernelNode", open_node)
    return gestures


def test_the_guide_offers_each_step_and_another_try(gestures, tmp_path):
    gestures += [hand.ruler(), hand.loops(500, 500, 500), hand.loops(200, 500, 800)]

    result = CliRunner().invoke(main, ["calibrate", "--data", tmp_path], input="n\ny\nn\ny\ny\n")

    assert result.exit_code == 0
    assert "Now lay it from top to bottom" in result.stdout
    assert "too alike" in result.stdout
    profile = Profiles(tmp_path).of(DEVICE)
    assert (profile.width_mm, profile.pressure_levels) == (150, (0.2, 0.5, 0.8))


def test_a_guided_step_left_refused_shows_in_the_exit_status(gestures, tmp_path):
    gestures.append(hand.hovering(0, 300))

    result = CliRunner().invoke(main, ["calibrate", "--data", tmp_path], input="y\nn\nn\nn\nn\n")

    assert (result.exit_code, "--sheet" in result.stdout) == (1, True)


def test_a_refusal_and_an_unplugging_store_nothing(inkedge, gestures, tmp_path):
    gestures += [hand.hovering(0, 300), hand.touches((10, 10))]

    assert inkedge("calibrate", "nib", "--data", tmp_path).exit_code == 1
    unplugged = inkedge("calibrate", "area", "--data", tmp_path)

    assert (unplugged.exit_code, "unplugged" in unplugged.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_the_hand_is_set_and_forgotten(inkedge, gestures, tmp_path):
    inkedge("calibrate", "--hand", "left", "--data", tmp_path)
    assert Profiles(tmp_path).of(DEVICE).rotation == 180
    inkedge("calibrate", "--forget", "--data", tmp_path)
    assert Profiles(tmp_path).of(DEVICE) == Profile()


def test_touch_is_aligned_on_the_screen(inkedge, tmp_path, monkeypatch):
    def touch_then_run(kiosk, run=Kiosk.run):
        for x, y in TARGETS:
            for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
                pygame.event.post(pygame.Event(kind, x=y, y=x, finger_id=0))
        run(kiosk)

    monkeypatch.setattr(Kiosk, "run", touch_then_run)

    assert inkedge("calibrate", "touch", "--data", tmp_path).exit_code == 0
    assert load_alignment(tmp_path, (800, 480)) == (0, 1, 0, 1, 0, 0) != UNALIGNED


def test_measure_grades_against_the_calibrated_levels(inkedge, gestures, tmp_path):
    gestures.append(hand.loops(200, 500, 800))
    inkedge("calibrate", "pressure", "--data", tmp_path)
    ink = {"channels": ["x", "y", "t", "pressure"], "strokes": [[[0, 0, 0, 0.2], [9, 0, 1, 0.2]]]}
    stored = {"setup": {"calibration": {"pressure_levels": [0.05, 0.1, 0.2]}}}
    notes = ({}, {"device": "Slate"}, {"device": "Other"}, stored, {"setup": {"calibration": {}}})
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps(ink | note) for note in notes))

    words = ("--against", "calibration", "--data", tmp_path, "--json")
    lines = inkedge("measure", tmp_path / "a.jsonl", *words).stdout.splitlines()

    levels = [json.loads(line)["grades"]["pressure"]["level"] for line in lines]
    assert levels == ["weak", "weak", None, "strong", None]


def test_a_sheet_needs_a_true_size_that_fits_a_page(inkedge, gestures, tmp_path):
    sheet = tmp_path / "sheet.pdf"
    assert "true size first" in inkedge("calibrate", "--sheet", sheet).stderr
    assert "smaller" in inkedge("calibrate", "--sheet", sheet, "--area", "480x270").stderr

    assert inkedge("calibrate", "--sheet", sheet, "--area", "152x95").exit_code == 0
    assert sheet.read_bytes().count(b"/MediaBox [ 0 0 841.88") == 5


def test_the_sheet_is_true_to_scale():
    figure = draw_page(Area(150, 100), ("", (20, 10, 120, 90), Ruling(20, 40, 60, 80)))
    figure.set_dpi(127)  # 5 pixels a millimetre
    (canvas := FigureCanvasAgg(figure)).draw()

    red, green, *_ = np.asarray(canvas.buffer_rgba(), int).T
    across, down = np.nonzero(red - green > 80)  # the baseline, on a page of 297 x 210
    assert (np.array([across.min(), across.max(), down.mean()]) / 5).tolist() == pytest.approx(
        [73.5 + 20, 73.5 + 120, 55 + 60], abs=0.3
    )
