"""The kiosk's memory over long use, beside a bare script that opens the same window.

python -m tests.benchmarks.kiosk_memory [GLYPHS]     (100,000 unless given; takes minutes)

First 20 pupils each do a whole lesson, a game and free writing, and a teacher looks at their work.
Then another kiosk replays the glyphs.
"""

import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from edge import write_ink
from edge.devices.board import resident_mb
from edge.kiosk.demo import own_letters
from tests.benchmarks.kiosk_class import marks, playing
from tests.benchmarks.kiosk_footprint import BARE, KIOSK, started

PUPILS = 20


def class_mb(pupils):
    """The readings at each kind of mark."""
    readings = defaultdict(list)
    with playing(pupils) as kiosk:
        for mark in marks(kiosk):
            readings[mark].append(resident_mb(kiosk.pid))
    return readings


def free_writing_mb(glyphs):
    """After each tenth: all that is resident, and the part that the kernel cannot take back."""
    letters = own_letters("abcdefghijklmnopqrstuvwxyz", "lower", 2000, np.random.default_rng(0))
    coarse = [ink.with_strokes([stroke[::6].round(2) for stroke in ink.strokes]) for ink in letters]
    readings = []
    with tempfile.TemporaryDirectory() as folder:
        write_ink(file := Path(folder, "ink.jsonl"), islice(cycle(coarse), glyphs))
        with started(KIOSK, "kiosk", "--replay", file, "--fast", "--json") as kiosk:
            for count, _ in enumerate(islice(kiosk.stdout, glyphs), 1):
                if count % (glyphs // 10) == 0:
                    all_mb, own_mb = resident_mb(kiosk.pid), _own_mb(kiosk.pid)
                    readings.append((all_mb, own_mb))
                    print(f"{count:>9,} glyphs: {all_mb:.1f} MB, {own_mb:.1f} its own", flush=True)
    assert count == glyphs
    return readings


def _own_mb(process):
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("RssAnon:")[1].split()[0]) / 1024


def main(glyphs=100_000):
    with started(BARE), started(KIOSK, "kiosk", "--demo"):
        class_mb(1)  # leaves the bytecode, whose compiling would swell them all
    with started(BARE) as bare:
        bare_mb = resident_mb(bare.pid)
    readings = class_mb(PUPILS)
    for words, mb in (
        ("after the first pupil", readings["turn"][0]),
        (f"the most in {len(readings['try'])} tries by {PUPILS} pupils", max(readings["try"])),
        ("after the last has left", readings["turn"][-1]),
    ):
        print(f"{words}: {mb:.1f} MB, {mb / bare_mb:.2f}x", flush=True)
    writing_mb, own_mb = zip(*free_writing_mb(glyphs), strict=True)
    ratio = max(*writing_mb, *map(max, readings.values())) / bare_mb
    growth_mb = own_mb[-1] - own_mb[0]
    print(f"bare {bare_mb:.1f} MB: {ratio:.2f}x (target 1.3x); growth {growth_mb:+.1f} MB")
    sys.exit(ratio > 1.3 or growth_mb > 1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
