import hashlib
from pathlib import Path

from pygame import Surface

from edge.kiosk.memory import scrypt_apart
from edge.kiosk.toolkit import keeping
from tests.benchmarks.kiosk_class import marks, playing

HEAVY = ("libcrypto", "SDL2_mixer", "numpy/random", "scipy/", "matplotlib")


def test_a_turn_and_a_teachers_visit_load_no_heavy_library():
    with playing(1) as kiosk:
        mapped = {mark: Path(f"/proc/{kiosk.pid}/maps").read_text() for mark in marks(kiosk)}

    assert "_sqlite3" in mapped["teacher"]
    assert [name for name in HEAVY if name in mapped["teacher"]] == []


def test_a_pin_hashes_alike_in_the_kiosk_and_on_the_command_line():
    cost = {"salt": b"salt", "n": 16, "r": 8, "p": 1}

    assert scrypt_apart(b"2468", **cost) == hashlib.scrypt(b"2468", **cost)


def test_the_picture_longest_unused_makes_room(harness):
    @keeping.kept
    def picture(name):
        return Surface((harness.kiosk.rect.w, harness.kiosk.rect.h // 7))

    used, unused = picture("used"), picture("unused")
    picture("used")
    picture("new")

    assert picture("used") is used
    assert picture("unused") is not unused
