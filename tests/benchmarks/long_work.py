"""How soon `--help` answers, a million samples through `recognize`, and Ctrl-C in mid-job.

python -m tests.benchmarks.long_work [help] [million] [interrupt]     (all three unless given)
"""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from edge import write_ink
from edge.cli import main as inkedge
from edge.forms.synthetic import write
from edge.records.store import Store
from tests.benchmarks.everything import COMMAND, FLAT_MB, Inputs, cost
from tests.benchmarks.kiosk_footprint import FROM_BYTECODE, cpu_s

HELP_RUNS = 21
SIZE = 10_000  # letters or tries, for a job to interrupt
INTERRUPTED = (
    "convert {letters} out.svc",
    "train {letters} -o out.rules",
    "export out.jsonl --data {store}",
    "export out.csv --data {store}",
    "export out.svc --data {store}",
    "backup out.zip --data {store}",
    "restore {backup}",
)
INTERRUPT_AFTER_CPU_S = 0.5


def help_is_quick(folder):
    own = _help_ratio([], HELP_RUNS)
    ratios = {name: _help_ratio([name], HELP_RUNS // 3) for name in inkedge.list_commands(None)}
    slowest = max(ratios, key=ratios.get)
    print(f"--help: {own:.2f}x the CPU time of a script that imports click (target 1.5x)")
    print(
        f"COMMAND --help: median {statistics.median(ratios.values()):.2f}x, "
        f"at most {ratios[slowest]:.2f}x ({slowest})"
    )
    return max(own, ratios[slowest]) <= 1.5


def _help_ratio(words, runs):
    return statistics.median(
        cost(COMMAND, *words, "--help")[0] / cost("import click")[0] for _ in range(runs)
    )


def million_is_flat(folder):
    letters = [write(letter, rate_hz=15) for letter in "abcdefghijklmnopqrst"]
    file = folder / "letters.jsonl"
    write_ink(file, [ink.with_strokes([s.round(2) for s in ink.strokes]) for ink in letters] * 50)
    thousand, peaks_mb = file.read_bytes(), []
    for count in (1, 1000):
        with file.open("wb") as lines:
            lines.writelines([thousand] * count)
        spent_s, peak_mb = cost(COMMAND, "recognize", file, "--json")
        print(f"recognize, {count * 1000:,} samples: {spent_s:.1f} s of CPU, {peak_mb:.1f} MB")
        peaks_mb.append(peak_mb)
    return peaks_mb[1] - peaks_mb[0] < FLAT_MB


def interrupts_are_clean(folder):
    inputs = Inputs(folder)
    verdicts = [_stops_cleanly(job, inputs) for job in INTERRUPTED]
    return all(verdicts)


def _stops_cleanly(job, inputs):
    words = [inputs.fill(word, SIZE) for word in job.split()]
    with (
        tempfile.TemporaryDirectory() as here,
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [sys.executable, "-c", COMMAND, *words],
            cwd=here,
            env=os.environ | FROM_BYTECODE | {"XDG_DATA_HOME": home, "TMPDIR": here},
            stderr=subprocess.PIPE,
            # A shell ignores Ctrl-C for a job in the background, and its children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        while process.poll() is None and cpu_s(process) < INTERRUPT_AFTER_CPU_S:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        sent_s, said = time.monotonic(), process.communicate()[1].decode()
        waited_s = time.monotonic() - sent_s
        left = [path.name for path in Path(here).iterdir()]
        if (data_dir := Path(home, "inkedge")).exists():
            left += [path.name for path in data_dir.iterdir() if "records.sqlite" not in path.name]
            assert "again to finish" in said
            cost(COMMAND, *words, "--data", data_dir)
            with Store.open_existing(data_dir) as store:
                assert store.rows("SELECT count(*) FROM tries")[0][0] >= SIZE
    print(f"{job}: status {process.returncode} after {waited_s:.2f} s, left {left or 'nothing'}")
    return process.returncode == 130 and "Traceback" not in said and not left


def main(names):
    checks = {"help": help_is_quick, "million": million_is_flat, "interrupt": interrupts_are_clean}
    with tempfile.TemporaryDirectory() as folder:
        failed = [name for name in names or checks if not checks[name](Path(folder))]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
