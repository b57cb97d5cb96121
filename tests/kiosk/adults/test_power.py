import pytest

from edge.kiosk.power import POLL_S, WARNING_LINGERS_S
from edge.settings import Settings
from tests.records.school import practise

DIM_AFTER_S = Settings().dim_after_s

pytestmark = pytest.mark.parametrize("harness", [(480, 320)], indirect=True)


def put(root, folder, **files):
    folder = root / "sys/class" / folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(f"{text}\n")
    return folder


def test_the_backlight_dims_when_idle_and_a_touch_brings_it_back(adult, tmp_path):
    level = put(tmp_path, "backlight/panel", brightness=180, max_brightness=200) / "brightness"
    adult.app.power.start(tmp_path)
    adult.harness.wait(DIM_AFTER_S - 1)
    adult.harness.drag([(1, 1)])
    adult.harness.wait(DIM_AFTER_S - 1)
    assert int(level.read_text()) == 180
    adult.harness.wait(2)
    assert int(level.read_text()) == 30

    adult.harness.drag([(1, 1)])
    assert int(level.read_text()) == 180
    adult.finish_job()
    adult.harness.wait(DIM_AFTER_S + 1)
    adult.app.power.close()
    assert int(level.read_text()) == 180


def test_with_no_backlight_the_picture_dims_and_tries_are_measured_meanwhile(adult, tmp_path):
    pupil = adult.store.add_pupil("Pupil 1")
    practise(adult.store, pupil, "a", None)
    adult.app.power.start(tmp_path)
    adult.kiosk.post(lambda: None)  # so that the home screen notices the pupil
    bright = adult.harness.pixels()
    adult.harness.wait(DIM_AFTER_S + 1)
    assert adult.harness.pixels().mean() < bright.mean() / 2
    adult.finish_job()
    assert adult.store.tries(pupil.id)[0].measures
    adult.harness.drag([(1, 1)])
    assert (adult.harness.pixels() == bright).all()


def test_low_voltage_is_shown_for_a_while(adult, tmp_path):
    put(tmp_path, "hwmon/hwmon1", name="rpi_volt", in0_lcrit_alarm=0)
    adult.app.power.start(tmp_path)
    for alarm, wait_s, shown in (
        (0, 0, False),
        (1, 0, True),
        (0, 0, True),
        (0, WARNING_LINGERS_S, False),
    ):
        put(tmp_path, "hwmon/hwmon1", in0_lcrit_alarm=alarm)
        adult.harness.wait(POLL_S + wait_s)
        assert ("Low voltage" in adult.said) == shown


def test_a_low_battery_is_shown_until_it_charges_and_a_pen_s_is_not(adult, tmp_path):
    low = {"type": "Battery", "capacity": 9, "status": "Discharging"}
    put(tmp_path, "power_supply/pen", scope="Device", **low)
    put(tmp_path, "power_supply/ups", **low)
    adult.app.power.start(tmp_path)
    adult.harness.wait(POLL_S)
    assert "battery is low" in adult.said
    put(tmp_path, "power_supply/ups", status="Charging")
    adult.harness.wait(POLL_S)
    assert "battery is low" not in adult.said


def test_a_backlight_left_dim_by_a_crash_is_turned_up_at_the_start(adult, tmp_path):
    level = put(tmp_path, "backlight/panel", brightness=30, max_brightness=200) / "brightness"
    adult.app.power.start(tmp_path)
    assert int(level.read_text()) == 200
