"""Speed against accuracy over sizes of grid and rule base, each trained afresh."""

import statistics
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby, product
from typing import IO

import numpy as np

from edge.devices.board import read_board
from edge.diagnostics.bench import FORMAT, Plan, Record, call_times_s, digest, labelled_ink
from edge.errors import InkedgeError
from edge.evaluation.accuracy import evaluate
from edge.evaluation.protocols import Protocol, divided, has_writers
from edge.ink import Ink
from edge.kiosk.demo import own_letters
from edge.learning.samples import Progress
from edge.learning.training import TrainingSettings, train
from edge.recognition.recognizer import Recognizer

_FOLDS = 4  # one is tested on
_TIMING_ROUNDS = 5
_OWN_SAMPLES_A_SYMBOL = (20, 100)  # to train on, and to test on
_OWN_VARIATION = 5.0  # far rougher than a child's hand, or every size would score full marks


def sweep(
    plan: Plan,
    grid_sides: Sequence[int],
    rule_counts: Sequence[int],
    on_progress: Progress,
) -> Record:
    learnt, tested, kind = _from_files(plan) if plan.files else _synthetic(plan)
    sizes = list(product(sorted(set(grid_sides)), sorted(set(rule_counts))))
    recognizers = []
    for done, (side, rules) in enumerate(sizes, 1):
        training = TrainingSettings(grid_side=side, rules_per_symbol=rules, seed=plan.seed)
        recognizers.append(Recognizer(train(learnt, training)))
        on_progress(done / len(sizes))
    # Taken in turn, so that a busy moment falls on every size alike.
    rounds = [
        [statistics.median(call_times_s(each.recognize, tested)) for each in recognizers]
        for _ in range(_TIMING_ROUNDS)
    ]
    times_s = np.min(rounds, axis=0).tolist()
    return {
        "format": FORMAT,
        "board": asdict(read_board()),
        "kernel": recognizers[0].kernel,
        "ink": {
            "source": [str(file) for file in plan.files] or "synthetic",
            "trained_on": len(learnt),
            "tested_on": f"{len(tested):,} {kind} not trained on",
            "seed": plan.seed,
            "sha256": digest(learnt + tested),
        },
        "sweep": [
            {
                "grid_side": side,
                "rules_per_symbol": rules,
                "size_bytes": recognizer.size_bytes,
                "accuracy": evaluate(recognizer, tested).accuracy,
                "median_us": round(time_s * 1e6, 3),
            }
            for (side, rules), recognizer, time_s in zip(sizes, recognizers, times_s, strict=True)
        ],
    }


def plot(record: Record, file: IO[bytes], kind: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5), layout="constrained")
    axes = figure.add_subplot()
    lines = groupby(record["sweep"], key=lambda point: point["grid_side"])
    for (side, group), marker in zip(lines, "os^Dv", strict=False):
        points = list(group)
        places = [(point["median_us"], 100 * point["accuracy"]) for point in points]
        axes.plot(*zip(*places, strict=True), marker=marker, label=f"{side} x {side}")
        for point, place in zip(points, places, strict=True):
            axes.annotate(point["rules_per_symbol"], place, (5, -11), textcoords="offset points")
    board = record["board"]
    machine = f"emulated {board['machine']}" if board["emulated"] else board["model"]
    axes.set_title(f"{machine}, {record['kernel']} kernel\n{record['ink']['tested_on']}")
    axes.set_xlabel("Median time a glyph (µs). Numbers are rules a symbol.")
    axes.set_ylabel("Accuracy (%)")
    axes.legend(title="Grid")
    axes.grid(alpha=0.3)
    figure.savefig(file, format=kind, dpi=120)


def _synthetic(plan: Plan) -> tuple[list[Ink], list[Ink], str]:
    shipped, rng = Recognizer.load(plan.alphabet), np.random.default_rng(plan.seed)
    learnt, tested = (
        own_letters(shipped.symbols, shipped.name, each * len(shipped.symbols), rng, _OWN_VARIATION)
        for each in _OWN_SAMPLES_A_SYMBOL
    )
    return learnt, tested, "synthetic samples"


def _from_files(plan: Plan) -> tuple[list[Ink], list[Ink], str]:
    """Whole writers are held out where they are known, since a hand seen in training is easy."""
    inks = [ink for ink in labelled_ink(plan.files) if ink.strokes]
    if len(inks) < 2:
        names = ", ".join(map(str, plan.files))
        raise InkedgeError(f"{names}: too little labelled ink. Give samples that have a label.")
    split = Protocol.for_ink(inks, folds=_FOLDS, seed=plan.seed).splits(inks)[0]
    return *divided(inks, split), "samples of writers" if has_writers(inks) else "samples"
