import subprocess
import sys

import numpy as np
import pytest

from edge.errors import InkedgeError
from edge.ink import Ink, Ruling
from edge.records.database import Problem, StoreError
from edge.records.model import Kind, Level, Stage, Try, Week
from edge.records.store import Store
from edge.version import VERSION
from tests.records.school import INK, SETUP, lesson_try, practise


def test_a_try_comes_back_whole_after_reopening(store, anna):
    ink = Ink.from_strokes(
        [np.random.default_rng(0).random((9, 4))],
        channels=("x", "y", "t", "pressure"),
        hover=[[[1 / 3, 2, 1.5, 0]]],
        unit="mm",
        ruling=Ruling(0, 5, 10, 15),
    )
    attempt = lesson_try(anna, "b", "mirrored", Stage.MEMORY)
    store.save(attempt, ink)

    with Store.open(store.data_dir) as reopened:
        (kept,) = reopened.tries(anna.id)
        assert reopened.ink(kept.id) == ink
    assert (kept.id, kept.prompt, kept.stage, kept.good) == (attempt.id, "b", Stage.MEMORY, False)
    assert (kept.result, kept.setup, kept.software) == (attempt.result, SETUP, VERSION)


def test_only_the_owner_can_read_anything(store, anna):
    paths = [store.data_dir, *store.data_dir.iterdir()]

    assert len(paths) == 4
    assert not any(path.stat().st_mode & 0o077 for path in paths)


def test_the_class_holds_neither_the_guest_nor_coded_children(store):
    for name in ("Zoe", "Ágnes", "bea"):
        store.add_pupil(name)
    coded = store.add_pupil("C-01", kind=Kind.CODED)

    assert store.guest() == store.guest()
    assert [(p.name, p.picture) for p in store.pupils()] == [("Ágnes", 1), ("bea", 2), ("Zoe", 0)]
    assert store.pupils(Kind.CODED) == [coded]
    with pytest.raises(InkedgeError, match="C-01 is in use"):
        store.add_pupil("C-01", kind=Kind.CODED)


@pytest.mark.parametrize("name", ["", "  ", "x" * 81, "a\x1b[2J"])
def test_a_name_must_be_printable_and_of_sensible_length(store, name):
    with pytest.raises(InkedgeError, match="A name"):
        store.add_pupil(name)


def test_pupils_and_the_week_can_be_changed(store, anna):
    changed = store.update_pupil(anna._replace(name="Anna'); --", hand="left", strictness="strict"))
    store.set_week(Week(("b", "d"), ("bed",), "cursive"))

    assert store.pupils() == [changed]
    assert store.week() == Week(("b", "d"), ("bed",), "cursive")


def test_order_ignores_a_clock_that_runs_backwards(store, anna):
    for year in (2030, 1970, 2001):
        store.save(lesson_try(anna, clock=f"{year}-01-01T00:00:00"), INK)

    assert [attempt.clock[:4] for attempt in store.tries(anna.id)] == ["2001", "1970", "2030"]
    assert [attempt.turn for attempt in store.tries(anna.id, "a", limit=1, offset=1)] == [2]


def test_the_grid_goes_by_the_last_five_lesson_tries(store, anna):
    practise(store, anna, "a", *["shape"] * 6, None, None, None, None)
    practise(store, anna, "b", None, "mirrored", "start", "mirrored")
    practise(store, anna, "c", "size")
    store.save(Try(pupil_id=anna.id, stage=Stage.EXERCISE, prompt="d", passed=False), INK)

    a, b, c, d = map(store.class_standings([*"abcd"])[anna.id].get, "abcd")

    assert (a.tries, a.recent, a.recent_good, a.level) == (10, 5, 4, Level.SECURE)
    assert (b.level, b.fault) == (Level.NEEDS_HELP, "mirrored")
    assert (c.level, d) == (Level.LEARNING, None)
    assert store.weak_letters(anna.id) == ["c", "b"]


def test_overruling_changes_the_grid_and_keeps_the_verdict(store, anna):
    (attempt,) = practise(store, anna, "a", "shape")

    store.overrule(attempt.id, True)
    (kept,) = store.tries(anna.id, "a")
    assert (kept.good, kept.passed, kept.result) == (True, False, attempt.result)
    assert store.weak_letters(anna.id) == []

    store.overrule(attempt.id, None)
    assert store.weak_letters(anna.id) == ["a"]


def test_saving_a_try_twice_keeps_it_once(store, anna):
    attempt = lesson_try(anna)

    assert store.save(attempt, INK)
    assert store.save(attempt, INK)
    assert len(store.tries(anna.id)) == 1


def test_what_the_kiosk_imports_is_light():
    modules = "store, saver, pin, sittings"
    program = f"import sys; from edge.records import {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)

    assert not {"scipy", "jinja2", "pyrage", "rich"} & set(loaded.stdout.decode().split())


def test_the_class_is_in_alphabetical_order(store):
    names = ["Ágnes", "Anna", "C9", "C10", "Іван", "Йосип", "Олена"]
    for name in reversed(names):
        store.add_pupil(name)

    assert [pupil.name for pupil in store.pupils()] == names


def test_a_damaged_setting_is_reported_as_damage(store):
    store.set_setting("language", "pt")
    store.rows("UPDATE settings SET value = '{broken'")

    with pytest.raises(StoreError) as raised:
        store.setting("language")
    assert raised.value.problem is Problem.DAMAGED
