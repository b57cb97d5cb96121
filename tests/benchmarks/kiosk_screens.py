"""How long each adult screen takes to open, from the finger's lift to the finished frame.

python -m tests.benchmarks.kiosk_screens [--pupils 300] [--tries 200000] [--size 480x320]

It builds a store, or with --copy-of copies one. Each screen is timed once, in a fresh process,
so every figure includes its first imports, fonts and pictures.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pygame

from tests.kiosk.adults.driver import adult_at
from tests.kiosk.adults.tour import tour
from tests.kiosk.harness import Harness


class TimedHarness(Harness):
    """Keeps the slowest touch since `slowest` was last reset, as wall and CPU milliseconds."""

    slowest = (0.0, 0.0)

    def finger(self, kind, at, finger=0):
        start = time.perf_counter(), time.thread_time()

        def presented(changed):
            if kind == pygame.FINGERUP and not frames:
                frames.append((time.perf_counter(), time.thread_time()))

        frames, self.kiosk.display.present = [], presented
        super().finger(kind, at, finger)
        for end in frames:
            took = (1000 * (after - before) for before, after in zip(start, end, strict=True))
            self.slowest = max(self.slowest, tuple(took))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copy-of", type=Path, help="a folder made by tests.benchmarks.records")
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--tries", type=int, default=200_000)
    parser.add_argument("--size", default="800x480")
    options = parser.parse_args()
    size = tuple(map(int, options.size.split("x")))
    with tempfile.TemporaryDirectory() as folder, closing(TimedHarness(size)) as harness:
        if options.copy_of:
            shutil.copy(options.copy_of / "records.sqlite", folder)
        else:
            call = f"build(Path({folder!r}), {options.pupils}, {options.tries})"
            build = f"from tests.benchmarks.records import *; {call}"
            subprocess.run([sys.executable, "-c", build], check=True)
        os.sync()  # or the first save would wait for all of that
        times = {}
        with adult_at(harness, Path(folder)) as adult:
            for name in tour(adult):
                times[name], harness.slowest = harness.slowest, (0.0, 0.0)
    times = {name: took for name, took in times.items() if any(took)}
    for name, (wall_ms, cpu_ms) in sorted(times.items(), key=lambda item: item[1]):
        print(f"{name:14} {wall_ms:6.1f} ms, {cpu_ms:6.1f} ms of CPU")
    print(f"median of {len(times)}: {statistics.median(wall for wall, _ in times.values()):.1f} ms")
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"peak memory, with this harness: {peak_mb:.0f} MB")
    print("heavy imports:", sorted({"scipy", "matplotlib", "jinja2", "rich"} & {*sys.modules}))


if __name__ == "__main__":
    main()
