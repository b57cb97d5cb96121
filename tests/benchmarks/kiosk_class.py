"""A class's turns, recorded as a tape of touches, pen samples and pauses, then played to a kiosk.

The letters are made here, so that the kiosk that is measured holds nothing that writes them.
"""

import marshal
import shutil
import tempfile
import types
from contextlib import closing, contextmanager
from pathlib import Path
from string import ascii_lowercase
from unittest.mock import patch

import pygame

from edge.kiosk import loop
from edge.records.model import Week
from edge.records.store import Store
from tests.benchmarks.kiosk_footprint import KIOSK_IMPORTED, started
from tests.kiosk.pupil.classroom import PIN, Classroom, along, backwards, set_up_class

# Runs in the measured kiosk, in place of its loop's waiting. Time stands still but for the pauses.
_PLAYER = """
import marshal, os, random, sys, types
def play(kiosk):
    import pygame
    from edge.devices.pen import PenSample
    from edge.records.model import Week
    random.seed(0)
    act = {
        "step": lambda: kiosk.step(wait=False),
        "skip": kiosk.skip_to,
        "touch": lambda kind, fields: pygame.event.post(pygame.Event(kind, fields)),
        "pen": lambda samples: kiosk.pen([PenSample(*sample) for sample in samples]),
        "week": lambda *week: kiosk.screen._app.store.set_week(Week(*week)),
        "mark": lambda what: (print(what, flush=True), sys.stdin.readline()),
    }
    with open(os.environ["TAPE"], "rb") as tape:
        while entry := marshal.load(tape):
            act[entry[0]](*entry[1:])
from edge.kiosk import loop
loop.time, loop.Kiosk.run = types.SimpleNamespace(monotonic=lambda: 0.0), play
"""
_WORDS = ("cat", "dog", "jump", "quiz", "over")
_GAMES = ("dots", "path", "loops", "spiral", "copying")


@contextmanager
def playing(count):
    """The real command, playing `count` turns. Go through its `marks`."""
    with tempfile.TemporaryDirectory() as folder:
        recorded, played, tape = (Path(folder, name) for name in ("recorded", "played", "tape"))
        set_up_class(recorded, [f"P{number}" for number in range(count)])
        shutil.copytree(recorded, played)
        with tape.open("wb") as file:
            _record(recorded, file, count)
        script = f"{KIOSK_IMPORTED}{_PLAYER}main()"
        with started(script, "kiosk", "--data", played, TAPE=str(tape)) as kiosk:
            yield kiosk
            assert kiosk.wait() == 0
        assert _verdicts(played) == _verdicts(recorded), "the kiosk did not follow the tape"


def marks(kiosk):
    """The kiosk waits at each, to be looked at."""
    for line in kiosk.stdout:
        yield line.decode().strip()
        kiosk.stdin.write(b"\n")
        kiosk.stdin.flush()


def _verdicts(folder):
    with Store.open(folder) as store:
        return [(t.stage, t.prompt, t.passed) for p in store.pupils() for t in store.tries(p.id)]


def _record(folder, tape, count):
    """Marks `try` after each verdict and `turn` after each pupil. A teacher looks in half way."""

    def note(*entry):
        marshal.dump(entry, tape)

    def noting(kind, action, as_entry):
        return lambda *given, **named: (note(kind, *as_entry(*given)), action(*given, **named))

    still = types.SimpleNamespace(monotonic=lambda: 0.0)
    touch = noting("touch", pygame.event.post, lambda event: (event.type, event.dict))
    with (
        patch.object(loop, "time", still),
        patch.object(pygame.event, "post", touch),
        closing(Classroom(folder, alphabet="mixed")) as room,
    ):
        kiosk = room.kiosk
        kiosk.scene.paint = list  # nobody is looking
        kiosk.step = noting("step", kiosk.step, tuple)
        kiosk.skip_to = noting("skip", kiosk.skip_to, lambda time_s: [float(time_s)])
        kiosk.pen = noting("pen", kiosk.pen, lambda samples: [[*map(tuple, samples)]])
        for number in range(count):
            week = Week(tuple(ascii_lowercase * 2)[3 * number % 26 :][:3], (_WORDS[number % 5],))
            room.app.store.set_week(week)
            note("week", *week)
            room.tap(f"P{number}")
            _lesson(room, number, note)
            _game(room, _GAMES[number % 5])
            _free_writing(room, number)
            note("mark", "turn")
            if number == count // 2:
                _teachers_visit(room)
                note("mark", "teacher")
    marshal.dump(None, tape)


def _teachers_visit(room):
    for name in ("lock", *PIN, "tick"):
        room.tap(name)
    for page in ("Who needs help", "Set the week", "Pupils"):
        room.tap(page)
        room.tap("go back")
    room.tap("go back")


def _lesson(room, seed, note):
    room.tap("lesson")
    room.wait(2)
    misses = [backwards]
    while hasattr(room.screen, "lesson"):
        ink = room.on_the_lines(room.screen.lesson.prompt, seed=seed)
        room.answer(misses.pop()(ink) if misses else ink)
        note("mark", "try")
        room.tap(room.buttons[-1].icon)
    room.tap("More")


def _game(room, kind):
    room.tap("Pen games")
    room.tap(kind)
    room.write(along(room.screen.task.exercise.guide), place=False)
    room.tap("tick")
    room.tap("back")
    room.tap("back")


def _free_writing(room, seed):
    room.tap("Free writing")
    room.write(room.on_the_lines("fox", seed=seed), place=False)
    room.wait(5)
    room.tap("back")
    room.tap("home")
