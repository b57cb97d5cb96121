"""The cursive study's network against the formation check, on letters spoilt on purpose."""

from collections.abc import Sequence

import numpy as np

from edge.assessment.assessor import Assessor
from edge.evaluation.findings import Effort, Findings, percent
from edge.evaluation.protocols import Protocol, conditions
from edge.forms.synthetic import write
from edge.ink import Ink
from edge.ink.geometry import arc_lengths
from edge.learning.methods import METHODS

LETTERS = "afstvx"
_SYMMETRIC = "tvx"  # mirroring them may leave a good letter
_LEAST_SAMPLES, _MOST_SAMPLES = 8, 75  # the study's largest set had 75
_UNFINISHED_AT = 0.55


def network_against_check(inks: Sequence[Ink], effort: Effort) -> Findings:
    rng = np.random.default_rng(effort.seed)
    network = METHODS["mlp"].changed(seed=effort.seed)
    assessors = {"given": Assessor(effort.style), "synthetic": Assessor("cursive")}
    rows = []
    for letter in LETTERS:
        source = "given"
        good = [ink for ink in inks if ink.label == letter and ink.strokes][:_MOST_SAMPLES]
        if len(good) < _LEAST_SAMPLES:
            count = min(max(effort.most_samples, _LEAST_SAMPLES), _MOST_SAMPLES)
            source, good = "synthetic", [write(letter, "cursive", seed=rng) for _ in range(count)]
        judged = [
            (_spoilt(ink, rng) if place % 2 else ink).replace(
                annotations={"typical": place % 2 == 0}
            )
            for place, ink in enumerate(good)
        ]
        protocol = Protocol.for_ink(judged, None, effort.folds, effort.seed)
        trials = conditions(network, judged, protocol, {"pressure": [True, False]})
        verdicts = [assessors[source].assess(ink).well_formed for ink in judged]
        right = np.mean([verdict == (place % 2 == 0) for place, verdict in enumerate(verdicts)])
        means = [percent(trial.run().mean) for trial in trials]
        rows.append([letter, source, len(judged), *means, percent(float(right))])
    return Findings.charted(
        "The network against the formation check",
        "Every other sample is made atypical: written backwards, left unfinished or mirrored. The "
        "rest are taken to be typical. The network learns from these very faults, in the other "
        "folds; the check learns nothing. Letters that the files lack are synthetic cursive.",
        ("letter", "ink", "samples", "network (%)", "without pressure (%)", "formation check (%)"),
        rows,
    )


def _spoilt(ink: Ink, rng: np.random.Generator) -> Ink:
    """Time and pressure stay in their order, so that neither gives the fault away."""
    strokes = [stroke.copy() for stroke in ink.strokes]
    place = int(np.argmax([arc_lengths(stroke)[-1] for stroke in strokes]))
    longest = strokes[place]
    match rng.integers(2 if str(ink.label) in _SYMMETRIC else 3):
        case 0:
            longest[:, :2] = longest[::-1, :2]
        case 1:
            along = arc_lengths(longest)
            strokes[place:] = [longest[along <= _UNFINISHED_AT * along[-1]]]
        case _:
            for stroke in strokes:
                stroke[:, 0] *= -1
    return ink.with_strokes(strokes)
