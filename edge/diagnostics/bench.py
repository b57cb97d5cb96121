"""One run of the bench, as a record that can be printed, stored and compared."""

import hashlib
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np

from edge.devices.board import read_board
from edge.devices.display import Display, NoDisplayError
from edge.diagnostics.latency import STAGES, Timings, time_loop
from edge.errors import InkedgeError
from edge.evaluation.accuracy import evaluate
from edge.formats import read_ink
from edge.ink import Ink
from edge.kiosk.alphabets import Alphabets
from edge.kiosk.demo import own_letters
from edge.recognition.splitting import end_of_letter_wait_s
from edge.settings import load_settings

FORMAT = 1

Record = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Plan:
    alphabet: str
    files: Sequence[Path]
    glyphs: int
    seed: int
    pace: float
    idle_s: float
    budget_ms: float
    size: tuple[int, int] | None


def run(plan: Plan, on_progress: Callable[[float], None]) -> Record:
    alphabets = Alphabets(plan.alphabet)
    recognizer = alphabets[plan.alphabet]
    rng = np.random.default_rng(plan.seed)
    if plan.files:
        inks = _some_of(plan.files, plan.glyphs, rng)
    else:
        inks = own_letters(recognizer.symbols, recognizer.name, plan.glyphs, rng)
    board = read_board()
    try:
        display = Display(plan.size, settings=load_settings())
    except NoDisplayError:
        display = Display(plan.size, "dummy")
    screen = {"driver": display.driver, "size": list(display.surface.size)}
    timings = time_loop(
        display, alphabets, inks, pace=plan.pace, idle_s=plan.idle_s, on_progress=on_progress
    )
    latency = _latency(timings)
    waits_s = [end_of_letter_wait_s(ink.strokes) for ink in inks if ink.channels[2:3] == ("t",)]
    features = [recognizer.features(ink) for ink in inks]
    record: Record = {
        "format": FORMAT,
        "version": metadata.version("inkedge"),
        "board": asdict(board),
        "board_after": asdict(read_board()),
        "display": screen,
        "model": {
            "alphabet": recognizer.name,
            "kernel": recognizer.kernel,
            "size_bytes": recognizer.size_bytes,
        },
        "ink": {
            "source": [str(file) for file in plan.files] or "synthetic",
            "glyphs": len(inks),
            "pace": plan.pace,
            "seed": plan.seed,
            "sha256": digest(inks),
        },
        "latency_ms": latency,
        "end_of_letter_wait_ms": percentiles(waits_s, 1e3),
        "alone_us": {
            "features": percentiles(call_times_s(recognizer.features, inks), 1e6),
            "rules": percentiles(call_times_s(recognizer.recognize_features, features), 1e6),
            "recognize": percentiles(call_times_s(recognizer.recognize, inks), 1e6),
        },
        "resident_mb": round(timings.resident_mb, 1),
        "cpu_s_per_glyph": round(timings.writing_cpu / len(inks), 5),
        "cpu_s_per_idle_hour": (
            round(timings.idle_cpu * 3600 / plan.idle_s, 2) if plan.idle_s else None
        ),
        "idle_redraws": timings.idle_redraws if plan.idle_s else None,
        "accuracy": None,
        "budget_ms": plan.budget_ms,
        "within_budget": max(latency["all"]["p99"], latency["first_result"]) <= plan.budget_ms,
    }
    if labelled := labelled_ink(plan.files):
        score = evaluate(recognizer, labelled).accuracy
        record["accuracy"] = {"share": score, "samples": len(labelled), "sha256": digest(labelled)}
    return record


def labelled_ink(files: Iterable[Path]) -> list[Ink]:
    return [ink for file in files for ink in read_ink(file) if ink.label is not None]


def digest(inks: Iterable[Ink]) -> str:
    whole = hashlib.sha256()
    for ink in inks:
        whole.update(ink.packed + (ink.label or "").encode())
    return whole.hexdigest()


def percentiles(values_s: Sequence[float], scale: float) -> Record | None:
    """Each is a value that was measured, the higher of any two."""
    if not values_s:
        return None
    points = np.percentile(values_s, [50, 95, 99, 100], method="higher") * scale
    names = ("p50", "p95", "p99", "max")
    return dict(zip(names, points.round(3).tolist(), strict=True)) | {"count": len(values_s)}


def call_times_s(call: Callable[[Any], object], inputs: Iterable[Any]) -> list[float]:
    times = []
    for given in inputs:
        start_s = time.perf_counter()
        call(given)
        times.append(time.perf_counter() - start_s)
    return times


def _some_of(files: Sequence[Path], count: int, rng: np.random.Generator) -> list[Ink]:
    """A fair draw, by reservoir, so that a large file does not swell the memory being measured."""
    chosen: list[Ink] = []
    for seen, ink in enumerate(ink for file in files for ink in read_ink(file) if ink.strokes):
        if seen < count:
            chosen.append(ink)
        elif (place := rng.integers(seen + 1)) < count:
            chosen[place] = ink
    if not chosen:
        raise InkedgeError(f"{', '.join(map(str, files))}: no strokes. Give a file with ink in it.")
    return chosen


def _latency(timings: Timings) -> Record:
    def by_stage(lifts: list[dict[str, float]]) -> Record:
        names = (*STAGES, "handed_over", "total")
        return {name: percentiles([lift[name] for lift in lifts], 1e3) for name in names}

    return {
        "first_result": round(timings.cold[0]["total"] * 1e3, 3),
        "all": percentiles([lift["total"] for lift in timings.cold + timings.warm], 1e3),
        "cold": by_stage(timings.cold),
        "warm": by_stage(timings.warm),
        "live_ink": percentiles(timings.ink, 1e3),
        "final_answer": percentiles(timings.final, 1e3),
    }
