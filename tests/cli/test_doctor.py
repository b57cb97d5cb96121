import errno
import json
import os
import shutil
import time
from types import SimpleNamespace

import pytest

from edge.devices import board, nodes
from edge.devices.description import Description
from edge.devices.panels import save_alignment
from edge.devices.stand_in import StandInNode
from edge.diagnostics.doctor import Doctor
from edge.formats import read_ink
from tests.devices.machine import (
    add_framebuffer,
    add_input,
    framebuffer_ioctl,
    put,
    resistive_panel,
)
from tests.devices.tablets import LAND, LIFT, frames, tablet


@pytest.fixture
def check(tmp_path, monkeypatch):
    """One check of a mock machine, whose disk is sound."""
    put(tmp_path, "proc/self", mounts="/dev/root / ext4 rw,noatime 0 0")
    monkeypatch.setattr(board, "_throttling", lambda: None)
    monkeypatch.setattr("fcntl.ioctl", framebuffer_ioctl)
    for variable in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.setenv(variable, "")

    def check(name):
        finding = dict(Doctor(tmp_path / "data", root=tmp_path).examine((name,)))[name]
        assert bool(finding.cure) == (finding.status in ("warn", "fail"))
        return " ".join(filter(None, finding))

    return check


def test_the_tablet(check, tmp_path, monkeypatch):
    add_input(tmp_path, 0, resistive_panel())
    assert 'fail No tablet found; "ADS7846 Touchscreen" is a touch panel.' in check("tablet")

    add_input(tmp_path, 1, tablet())
    monkeypatch.setattr(nodes, "KernelNode", lambda path, grab: StandInNode(tablet()))
    assert check("tablet").endswith("150 x 100 mm, with pressure.")
    known = tablet(resolution=0, vendor=0x28BD, product=0x75)
    monkeypatch.setattr(nodes, "KernelNode", lambda path, grab: StandInNode(known))
    assert "(profile: XP-Pen G430)" in check("tablet")
    assert "inkedge calibrate size" in check("tablet")

    def refuse(path, grab):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(nodes, "KernelNode", refuse)
    assert "usermod -aG input" in check("tablet")
    put(tmp_path, "data", **{"tablets.toml": "[[tablet]]\nrotation = 90"})
    assert "rotation must be one of 0, 180" in check("tablet")


def test_permissions(check, tmp_path, monkeypatch):
    add_input(tmp_path, 1, tablet())
    add_framebuffer(tmp_path)
    assert check("permissions").startswith("ok")

    monkeypatch.setattr(
        os, "access", lambda path, mode: f"{tmp_path}/dev" not in str(path) and path.exists()
    )
    assert "usermod -aG input,video" in check("permissions")


def test_display_and_touch(check, tmp_path, monkeypatch):
    assert check("display").startswith("fail No display")
    assert check("touch").startswith("ok No touch panel")
    add_framebuffer(tmp_path, size=(320, 240))
    assert "It needs 480 x 320" in check("display")
    add_framebuffer(tmp_path, size=(320, 480))
    assert check("display") == "ok 480 x 320 on framebuffer, turned by 90°."
    add_input(tmp_path, 0, resistive_panel())
    monkeypatch.setattr(nodes, "KernelNode", lambda path, grab: StandInNode(resistive_panel()))
    assert "inkedge calibrate touch" in check("touch")
    save_alignment(tmp_path / "data", {"size": [320, 480], "alignment": [0, 1, 0, 1, 0, 0]})
    assert check("touch").endswith(", aligned.")
    monkeypatch.setenv("WAYLAND_DISPLAY", "a desktop, where the kiosk is a window")
    assert "not aligned" in check("touch")
    monkeypatch.setattr(nodes, "KernelNode", lambda path, grab: StandInNode(Description()))
    assert check("touch").startswith('fail "unnamed device" declares no range')


@pytest.mark.parametrize(
    ("mount", "free_mb", "said"),
    [
        ("/dev/sda1 / ext4 rw", 900, "ok 900 MB"),
        ("/dev/sda1 / ext4 rw", 200, "warn Only 200 MB"),
        ("/dev/sda1 / ext4 rw", 9, "fail Only 9 MB"),
        ("/dev/sda1 / ext4 ro,noatime", 900, "it is read-only"),
        ("overlayroot / overlay rw", 900, "lost at power-off"),
    ],
)
def test_the_disk(check, tmp_path, monkeypatch, mount, free_mb, said):
    put(tmp_path, "proc/self", mounts=f"rootfs / rootfs rw 0 0\n{mount} 0 0\nx /run tmpfs rw 0 0")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free_mb * 10**6))

    assert said in check("disk")


def test_the_clock(check, tmp_path, monkeypatch):
    assert check("clock").startswith("warn")
    put(tmp_path, "sys/class/rtc/rtc0")
    assert check("clock").startswith("ok")
    monkeypatch.setattr(time, "time", lambda: -(10**6))
    assert "before this software was made" in check("clock")


def test_throttling(check, tmp_path, monkeypatch):
    assert check("throttling").startswith("unknown")
    put(tmp_path, "sys/class/hwmon/hwmon1", name="rpi_volt", in0_lcrit_alarm=0)
    put(tmp_path, "sys/class/thermal/thermal_zone0", temp=51000)
    assert check("throttling") == "ok None; 51 °C."
    put(tmp_path, "sys/class/thermal/thermal_zone0", temp=83000)
    assert check("throttling").startswith("fail 83 °C. Give the board air")
    put(tmp_path, "sys/class/thermal/thermal_zone0", temp=51000)
    monkeypatch.setattr(board, "_throttling", lambda: ["low voltage since boot"])
    assert check("throttling").startswith("warn Low voltage since boot, 51 °C. Use the official")
    put(tmp_path, "sys/class/hwmon/hwmon1", in0_lcrit_alarm=1)
    assert check("throttling").startswith("fail")


def test_a_mistake_in_the_settings_is_named_and_the_rest_goes_on(inkedge, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    put(tmp_path, "inkedge", **{"settings.toml": "[display]\nrotate = 90"})

    result = inkedge("doctor", "kernel", "--json")

    settings, kernel = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert settings["found"].endswith("unknown key 'rotate'.")
    assert settings["cure"].startswith("Use panel")
    assert kernel["check"] == "kernel"
    assert inkedge("kiosk", "--once").exit_code == 2


def test_latency_is_held_to_the_budget(inkedge, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    put(tmp_path, "inkedge", **{"settings.toml": "[doctor]\nbudget_ms = 4"})
    monkeypatch.setattr("edge.diagnostics.doctor.LATENCY_GLYPHS", 2)
    monkeypatch.setattr("edge.devices.display.Display.present", lambda *_: time.sleep(0.005))

    result = inkedge("doctor", "latency")

    assert result.exit_code == 1
    assert "Cure: Stop other programs" in result.stdout


def test_a_recording_reads_back_as_what_was_written(inkedge, tmp_path, monkeypatch):
    node = StandInNode(tablet(name="Pen #1", vendor=0x56A))
    monkeypatch.setattr(nodes, "find_pen", lambda device: node.listing())
    monkeypatch.setattr(nodes, "KernelNode", lambda path, grab: node)
    node.send(frames(LAND, {"x": 3000}, LIFT, start_s=time.monotonic() + 9))
    node.unplug()

    assert inkedge("doctor", "--record", tmp_path / "pen.evemu").exit_code == 0

    (ink,) = read_ink(tmp_path / "pen.evemu")
    assert ink.xy.tolist() == [[10, 20], [30, 20]]
    assert (ink.unit, ink.annotations["device"]) == ("mm", "Pen #1")
