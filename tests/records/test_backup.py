import random
import zipfile
from pathlib import Path

import pytest

from edge.errors import InkedgeError
from edge.records import sittings
from edge.records.backup import merge_backup, write_backup
from edge.records.erasure import erase
from edge.records.measuring import fill_measures
from edge.records.model import Kind, Week
from edge.records.pin import PinLock
from edge.records.store import Store
from tests.records.school import INK, every_byte, hold_sitting, lesson_try, practise


def backup_of(store, name="backup.zip"):
    path = store.data_dir.parent / name
    write_backup(store, path)
    return path


def everything(store):
    return {
        pupil: (
            [(attempt, store.ink(attempt.id)) for attempt in store.tries(pupil.id, limit=-1)],
            store.standings(pupil.id),
            sittings.sittings_of(store, pupil.id),
        )
        for pupil in store.pupils(None)
    }


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_restoring_brings_back_everything_but_the_pin(store, other, anna):
    store.overrule(practise(store, anna, "a", "shape", None)[0].id, True)
    hold_sitting(store, store.add_pupil("C1", kind=Kind.CODED), 1, 1)
    fill_measures(store, [anna])
    store.set_week(Week(("x",)))
    PinLock(store.data_dir).choose("1234")
    put(store.data_dir / "forms" / "lower.toml", "forms")
    put(store.pupil_folder(anna.id) / "lower.rules", "rules")

    merge_backup(other, backup_of(store), restore=True)

    assert everything(other) == everything(store)
    assert other.week().letters == ("x",)
    assert (other.data_dir / "forms" / "lower.toml").read_text() == "forms"
    assert (other.pupil_folder(anna.id) / "lower.rules").read_text() == "rules"
    assert not PinLock(other.data_dir).is_set


def test_restoring_keeps_later_work(store, anna):
    (first,) = practise(store, anna, "a", "shape")
    put(store.data_dir / "forms" / "lower.toml", "old")
    backup = backup_of(store)
    practise(store, anna, "a", None)
    store.overrule(first.id, True)
    store.update_pupil(anna._replace(hand="left"))
    put(store.data_dir / "forms" / "lower.toml", "new")
    before = everything(store)

    merge_backup(store, backup, restore=True)

    assert everything(store) == before
    assert (store.data_dir / "forms" / "lower.toml").read_text() == "new"


def test_merging_twice_adds_nothing_and_namesakes_stay_apart(store, other, anna):
    practise(store, anna, "a", None)
    practise(other, other.add_pupil("Anna"), "a", "shape", "shape")
    other.set_week(Week(("x",)))

    first, again = (merge_backup(store, backup_of(other)) for _ in range(2))

    assert (first.pupils, first.tries, first.namesakes) == (1, 2, 1)
    assert (again.pupils, again.tries) == (0, 0)
    assert sorted((len(store.tries(p.id)), p.picture) for p in store.pupils()) == [(1, 0), (2, 1)]
    assert store.week() == Week()


def test_two_kiosks_sharing_a_class_end_up_the_same(store, other, anna):
    (shared,) = practise(store, anna, "a", "shape")
    merge_backup(other, backup_of(store))
    practise(store, anna, "a", None, "size")
    practise(other, anna, "a", "line", None, None)
    other.overrule(shared.id, True)
    store.update_pupil(anna._replace(name="Anna T"))
    ours, theirs = backup_of(store, "ours.zip"), backup_of(other, "theirs.zip")

    merge_backup(store, theirs)
    merge_backup(other, ours)

    assert everything(store) == everything(other)
    assert [pupil.name for pupil in other.pupils()] == ["Anna T"]
    assert [attempt.overruled for attempt in store.tries(anna.id)] == [None] * 5 + [True]


def test_erasing_leaves_no_trace_in_any_file(store):
    rng = random.Random(0)
    pupils = [store.add_pupil(f"Name{number:03}x") for number in range(60)]
    with store.writing():
        for pupil in rng.choices(pupils, k=1500):
            store.save(lesson_try(pupil, prompt=pupil.name), INK.replace(label=pupil.name))
    put(store.pupil_folder(pupils[0].id) / "lower.rules", pupils[0].name)
    put(store.data_dir / ".scratch-left-by-a-power-cut" / "copy", pupils[0].name)
    query = "SELECT ink FROM inks JOIN tries USING (position) WHERE pupil_id = ?"
    ink = store.rows(query, pupils[0].id)[0][0][:200]
    assert ink in every_byte(store.data_dir)

    erase(store, [pupil.id for pupil in pupils[:40]])

    left = every_byte(store.data_dir)
    assert [pupil for pupil in pupils if pupil.name.encode() in left] == pupils[40:]
    assert ink not in left


def test_erasing_copies_the_records_to_no_other_folder(store, anna):
    practise(store, store.add_pupil("Ben"), "a", *[None] * 100)
    store.keep_small()  # so that the copy cannot stay in memory
    folders = set()

    def look():
        opened = (link.resolve() for link in Path("/proc/self/fd").iterdir())
        folders.update(path.parent for path in opened if path.name.startswith("etilqs_"))

    with store.writing() as db:
        db.set_progress_handler(look, 200)
    erase(store, [anna.id])

    assert folders == {store.data_dir.resolve()}


@pytest.mark.parametrize("store_is_lost", [False, True])
def test_an_old_backup_does_not_revive_an_erased_pupil(store, anna, store_is_lost):
    practise(store, anna, "a", None)
    put(store.pupil_folder(anna.id) / "lower.rules", "Anna")
    ben = store.add_pupil("Ben")
    old = backup_of(store)
    erase(store, [anna.id])
    store.close()
    if store_is_lost:
        store.path.write_bytes(b"rubbish" * 999)

    with Store.open(store.data_dir) as reopened:
        merged = merge_backup(reopened, old, restore=True)
        assert (reopened.pupils(), merged.kept_out, merged.tries) == ([ben], 1, 0)
    assert b"Anna" not in every_byte(store.data_dir)


@pytest.mark.parametrize("order", [1, -1])
def test_an_erasure_travels_with_later_backups(store, other, anna, order):
    old = backup_of(store, "old.zip")
    erase(store, [anna.id])

    for backup in [old, backup_of(store, "new.zip")][::order]:
        merge_backup(other, backup)

    assert other.pupils() == []


@pytest.mark.parametrize("damage", ["a page overwritten", "cut short"])
def test_merging_rescues_what_a_damaged_store_still_holds(store, other, anna, damage):
    practise(store, anna, "a", *[None] * 300)
    store.close()
    content = bytearray(store.path.read_bytes())
    middle = len(content) // 4096 * 3 // 4 * 4096
    if damage == "cut short":
        del content[middle:]
    else:
        content[middle : middle + 4096] = b"\xff" * 4096
    store.path.write_bytes(content)

    merged = merge_backup(other, store.path)

    assert 150 < merged.tries == 300 - merged.unreadable < 300
    assert store.path.read_bytes() == content


@pytest.mark.parametrize("damage", ["flipped", "cut short", "empty", "text", "another zip"])
def test_a_bad_backup_changes_nothing(store, other, anna, damage):
    backup = backup_of(store)
    content = backup.read_bytes()
    flipped = content[:9000] + bytes([content[9000] ^ 1]) + content[9001:]
    backup.write_bytes(
        {"flipped": flipped, "cut short": content[:9000], "text": b"hi"}.get(damage, b"")
    )
    if damage == "another zip":
        zipfile.ZipFile(backup, "w").close()

    with pytest.raises(InkedgeError, match=r"backup\.zip is not an inkedge backup"):
        merge_backup(other, backup)
    assert other.pupils(None) == []


def test_a_backup_cannot_write_outside_the_data_folder_or_set_the_pin(store, other, tmp_path):
    backup = backup_of(store)
    with zipfile.ZipFile(backup, "a") as archive:
        for name in ("../outside/x.toml", "forms/../../outside/y.toml", "pin.json"):
            archive.writestr(name, "{}")

    merge_backup(other, backup, restore=True)

    assert not list(tmp_path.rglob("outside"))
    assert not PinLock(other.data_dir).is_set
