"""The kiosk's start-up time and idle cost, beside a bare script that opens the same window.

python -m tests.benchmarks.kiosk_footprint [--data DIR]

Set SDL_VIDEODRIVER for a driver other than dummy. Arguments go to the kiosk.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

STARTS = 15
IDLE_S = 10
BYTECODE = Path(__file__).parents[2] / "build" / "bytecode"
# An installed program starts from bytecode.
FROM_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(BYTECODE)}

# Both programs give their CPU time once they have handed over their first frame.
ANNOUNCE = """
import os, time, pygame
def update(*rects, update=pygame.display.update):
    update(*rects)
    pygame.display.update = update
    os.write(1, b"%f\\n" % time.process_time())
pygame.display.update = update
"""
BARE = f"""{ANNOUNCE}
import numpy, evdev
pygame.display.init()
pygame.display.set_mode((800, 480)).fill("white")
pygame.display.update()
while True:
    pygame.event.wait()
"""
# pygame must first be imported as the command imports it.
KIOSK_IMPORTED = f"""
from edge.cli import main
from edge.kiosk.memory import lean_start
with lean_start():
    import edge.kiosk.app
{ANNOUNCE}"""
KIOSK = f"{KIOSK_IMPORTED}\nmain()"


@contextmanager
def started(script, *arguments, **variables):
    """The process, once its first frame is up."""
    variables["SDL_VIDEODRIVER"] = os.environ.get("SDL_VIDEODRIVER") or "dummy"
    with tempfile.TemporaryDirectory() as home:
        settings = {**os.environ, **variables, "XDG_DATA_HOME": home}
        settings["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        settings["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # or the bare script would load OpenGL
        settings |= FROM_BYTECODE
        command = [sys.executable, "-c", script, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=settings, **pipes) as process:
            try:
                process.first_frame_cpu_s = float(process.stdout.readline())
                yield process
            finally:
                process.kill()


def start_s(*program):
    """Seconds to the first frame: by the clock, and of CPU, which other work hardly disturbs."""
    begun_s = time.monotonic()
    with started(*program) as process:
        return time.monotonic() - begun_s, process.first_frame_cpu_s


def cpu_s(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def idle_share(*program):
    with started(*program) as process:
        time.sleep(3)
        before_s = cpu_s(process)
        time.sleep(IDLE_S)
        return (cpu_s(process) - before_s) / IDLE_S


def main():
    kiosk = KIOSK, "kiosk", *sys.argv[1:]
    pairs = [(*start_s(BARE), *start_s(*kiosk)) for _ in range(STARTS)]
    bare_s, bare_cpu_s, kiosk_s, kiosk_cpu_s = map(statistics.median, zip(*pairs, strict=True))
    ratio = kiosk_cpu_s / bare_cpu_s
    print(f"first frame: {kiosk_s:.3f} s, bare {bare_s:.3f} s: {kiosk_s / bare_s:.2f}x")
    print(f"its CPU time: {kiosk_cpu_s:.3f} s, bare {bare_cpu_s:.3f} s: {ratio:.2f}x (target 1.5x)")
    idle, bare_idle = idle_share(*kiosk), idle_share(BARE)
    print(f"idle: {idle:.3%} of a core (target 0.5%); pygame's own event.wait: {bare_idle:.3%}")
    sys.exit(ratio > 1.5 or idle > 0.005)


if __name__ == "__main__":
    main()
