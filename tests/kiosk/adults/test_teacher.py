import sys

import pytest

from edge.forms.book import FormBook
from edge.forms.synthetic import write
from edge.kiosk.screens.teacher.desk import LOCK_AFTER_S
from edge.records import pin
from edge.records.database import Problem
from edge.records.model import Kind, Level, Week
from tests.kiosk.adults.driver import adult_at
from tests.records.school import every_byte, practise

SAFE = "It is safe to pull out the USB stick."


def test_the_first_pin_is_typed_twice_and_then_guards_the_menu(adult):
    adult.tap("lock")
    for guess in ("1", "1111", "1111"):  # as a child might
        adult.enter_pin(guess)
        assert (adult.page, "not the answer" in adult.said) == ("AskSum", True)
    adult.answer_the_sum()
    adult.enter_pin("12")
    assert "4 to 12 digits" in adult.said
    adult.enter_pin("34")
    adult.enter_pin("9999")
    assert "not the same" in adult.said
    adult.enter_pin()
    adult.enter_pin()
    assert adult.page == "Menu"

    adult.tap("go back", "lock")
    adult.enter_pin("1234")
    assert (adult.page, "not the PIN" in adult.said) == ("AskPin", True)
    adult.enter_pin()
    assert adult.page == "Menu"


def test_guessing_the_pin_switches_the_pad_off_for_a_while(adult):
    adult.unlock()
    adult.tap("go back", "lock")
    for _ in range(pin.FREE_ATTEMPTS):
        adult.enter_pin("0000")
    adult.enter_pin()
    assert "Too many wrong tries" in adult.said

    adult.harness.wait(pin.FIRST_WAIT_S + 1)
    adult.enter_pin()
    assert adult.page == "Menu"


def test_a_first_pin_that_the_disk_refuses_still_guards(adult, monkeypatch):
    def refuse(path):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(pin, "whole_file", refuse)
    adult.tap("lock")
    adult.answer_the_sum()
    adult.enter_pin()
    adult.enter_pin()
    assert "until the kiosk restarts" in adult.said
    adult.tap("OK", "go back", "lock")
    assert adult.page == "AskPin"


def test_changing_the_pin(adult):
    adult.unlock("Settings", "Change the PIN")
    adult.enter_pin("135790")
    adult.enter_pin("135790")
    assert pin.PinLock(adult.store.data_dir).check("135790")


def test_the_screens_lock_when_idle_but_not_while_in_use(adult):
    home = adult.kiosk.screen
    adult.unlock()
    adult.harness.wait(LOCK_AFTER_S - 5)
    adult.find("Pupils")
    adult.harness.wait(LOCK_AFTER_S - 5)
    assert adult.page == "Pupils"
    adult.harness.wait(10)
    assert adult.kiosk.screen is home


def test_names_in_every_language_can_be_typed(adult):
    names = ["João", "Győző", "Їґє'я", "=1+<b>"]
    adult.unlock("Pupils")
    for name in names:
        adult.tap("plus")
        adult.type(name)
        adult.tap("go back")
    assert {pupil.name for pupil in adult.store.pupils()} == {*names}


def test_a_refused_name_can_be_corrected_and_a_namesake_is_queried(adult):
    adult.store.add_pupil("Al")
    adult.unlock("Pupils")
    adult.tap("plus", "tick")
    assert "A name needs" in adult.said
    adult.tap("OK")
    adult.type("AL")
    assert "already a pupil" in adult.said
    adult.tap("Cancel")
    assert len(adult.store.pupils()) == 1


def test_finding_a_pupil_and_setting_hand_strictness_and_picture(adult):
    with adult.store.writing():
        pupils = [adult.store.add_pupil(f"Pupil {n}") for n in range(30)]
    adult.unlock("Pupils")
    adult.tap("search")
    adult.type("27")
    adult.tap("Pupil 27", "Left-handed", "Gentle", "picture", "picture 31")
    changed = pupils[27]._replace(hand="left", strictness="gentle", picture=31)
    assert adult.store.pupil(changed.id) == changed


def test_setting_the_week(adult):
    adult.unlock("Set the week", "Letters")
    adult.type("b ж")
    assert "no form for ж" in adult.said
    adult.tap("OK")
    adult.type("b,dçb")
    adult.tap("Words", "plus")
    adult.type("bed pão")
    adult.tap("bed", "go back", "Script", "Joined-up")
    assert adult.store.week() == Week(("b", "d", "ç"), ("pão",), "cursive")


def test_switching_a_form_off_recording_our_own_and_resetting(adult):
    def accepted(letter):
        return [form.name for form in FormBook.load(adult.store.data_dir).forms(letter, "lower")]

    shipped = accepted("a")
    adult.unlock("Letter forms", "Small letters", "c", "model")
    assert "has to stay on" in adult.said
    adult.tap("OK", "go back", "a", "two-storey", "cursive")
    assert "only while all the other forms are on" in adult.said
    adult.tap("OK", "Write our own")
    adult.harness.write(write("a", seed=3))
    adult.tap("tick")
    assert accepted("a") == ["school", *(name for name in shipped if name != "two-storey")]
    assert adult.harness.button("school").text == "Taught"

    adult.tap("Reset", "Reset")
    assert accepted("a") == shipped


def test_the_grid_puts_need_first_and_a_verdict_can_be_overruled(adult):
    store = adult.store
    with store.writing():
        *_others, last = (store.add_pupil(f"Pupil {n}") for n in range(20))
        store.add_pupil("C1", kind=Kind.CODED)
    practise(store, last, "a", "mirrored", "open-loop")
    adult.unlock("Who needs help")
    assert "C1" not in adult.said
    assert adult.harness.button("Pupil 19: a").icon == "warning"

    adult.tap("Pupil 19: a")
    assert "Loop left open" in adult.said
    start = adult.harness.pixels()
    adult.harness.wait(3)
    assert (adult.harness.pixels() != start).any()
    adult.harness.check_screen()
    adult.tap("previous")
    assert "back to front" in adult.said
    adult.tap("Mark as good", "go back")
    assert adult.harness.button("Pupil 19: a").icon == "dots"

    adult.tap("Pupil 19: a", "previous", "Undo")
    assert store.standings(last.id)["a"].level is Level.NEEDS_HELP


def test_erasing_a_pupil_in_the_real_worker(adult):
    practise(adult.store, adult.store.add_pupil("Pupil Zz"), "a", None)
    adult.unlock("Pupils", "Pupil Zz")
    adult.tap("bin", "Cancel", "bin", "Erase")
    adult.finish_job()
    assert "Erased for good" in adult.said
    adult.tap("OK")
    assert "Pupil Zz" not in adult.said
    assert b"Pupil Zz" not in every_byte(adult.store.data_dir)


def test_a_class_list_comes_in_and_the_work_goes_out(adult, stick):
    adult.unlock("USB stick", "Class list")
    assert "no .csv file" in adult.said
    (stick.folder / "class.csv").write_text("Name;Hand\nPupil 1;left\n")
    adult.tap("OK", "Class list", "class.csv")
    assert SAFE in adult.said
    practise(adult.store, adult.store.pupils()[0], "a", None)

    for what in ("Class report", "The class's work"):
        adult.tap("OK", what, "No passphrase")
        assert SAFE in adult.said
    assert "Pupil 1" in (stick.folder / "inkedge/class-001.html").read_text()
    assert (stick.folder / "inkedge/export-001/ink.jsonl.gz").exists()


@pytest.mark.parametrize("harness", [(480, 320)], indirect=True)
def test_an_encrypted_backup_is_restored_with_its_settings(adult, stick):
    adult.store.set_setting("language", "pt")
    adult.unlock("USB stick", "Back up", "Passphrase")
    adult.type("short")
    assert "at least 8" in adult.said
    adult.tap("OK")
    adult.type("abcd efg")
    assert "backup-001.zip.age" in adult.said
    adult.store.set_setting("language", "en")
    adult.harness.tap("OK")
    adult.app.worker.language = "en"

    adult.tap("Restore", "inkedge/backup-001.zip.age", "Restore")
    adult.type("abcd efg")
    assert SAFE in adult.said
    adult.tap("OK")
    assert adult.app.worker.language == "pt"


def test_a_job_s_words_outlast_the_idle_lock_but_the_menu_does_not(adult, stick):
    home = adult.kiosk.screen
    adult.unlock("USB stick", "Back up", "No passphrase")
    adult.harness.wait(LOCK_AFTER_S + 1)
    assert SAFE in adult.said
    adult.tap("OK")
    assert adult.kiosk.screen is home


def test_no_stick_is_a_plain_message(adult, stick):
    del stick.disks[1]
    adult.unlock("USB stick", "Back up", "No passphrase")
    assert "No USB stick was found" in adult.said


def test_a_disk_that_refuses_gives_a_message_and_the_screens_go_on(adult):
    adult.store.add_pupil("Pupil 1")
    adult.store.problem = Problem.FULL
    adult.unlock("Pupils", "Pupil 1", "Strict")
    assert adult.page == "Notice"
    adult.tap("OK")
    assert adult.harness.button("Normal").selected


def test_the_language_is_stored_and_applied_at_the_next_start(harness, tmp_path):
    with adult_at(harness, tmp_path) as adult:
        adult.tap("lock", "globe")  # before there is a PIN
        assert adult.said.count("Model-translated") == 3
        adult.tap("Magyar")
    with adult_at(harness, tmp_path) as adult:
        assert adult.app.worker.language == "hu"


def test_spoken_prompts_can_be_switched_off(adult, monkeypatch):
    spoken = []
    monkeypatch.setattr("shutil.which", lambda program: program)
    monkeypatch.setattr(adult.app.speaker, "say", lambda text, language: spoken.append(text))
    adult.app.say("before")
    adult.unlock("Settings", "Spoken prompts")
    adult.app.say("after")
    assert spoken == ["before"]


def test_damaged_records_are_rescued(harness, tmp_path):
    with adult_at(harness, tmp_path) as adult:
        adult.store.add_pupil("Pupil 1")
    (tmp_path / "records.sqlite-is-damaged").touch()
    with adult_at(harness, tmp_path) as adult:
        assert not adult.store.pupils()
        adult.unlock("Settings", "Rescue damaged records")
        adult.finish_job()
        assert [pupil.name for pupil in adult.store.pupils()] == ["Pupil 1"]


def test_shutting_down_runs_the_command_once_confirmed(adult, tmp_path):
    adult.unlock("Shut down", "Shut down")
    assert "could not shut down. (no mock was given)" in adult.said

    off = tmp_path / "off"
    adult.app.power.off_command = (sys.executable, "-c", f"open({str(off)!r}, 'w')")
    adult.tap("OK", "Shut down", "Cancel")
    assert not off.exists()
    adult.tap("Shut down", "Shut down")
    assert off.exists()
