"""From labelled ink to a two-level rule base."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from edge.core.engine import Decision
from edge.ink import Ink
from edge.learning.examples import Examples
from edge.learning.fitting import TEMPERATURE, LevelFit
from edge.learning.samples import Progress, no_progress, numbered
from edge.recognition.rule_base import RuleBase

BATCH = 512
_MAX_CHOSEN = 7  # with 26 symbols of 10 rules, at worst 37% of the rules' terms run
_CHOICE_MARGIN = 5 * TEMPERATURE
# Real ink is tidier than what training sees, so the odds are sharpened a little.
_ANSWER_TEMPERATURE = round(0.85 * TEMPERATURE)


@dataclass(frozen=True)
class TrainingSettings:
    """Those left as None follow from the number of samples and symbols."""

    grid_side: int = 4
    rules_per_symbol: int | None = None
    steps: int | None = None
    seed: int = 0
    least_confidence: float = 0.6  # below this the answer is "not sure"

    def effort(self, sample_count: int, symbol_count: int) -> tuple[int, int]:
        """Rules a symbol, and steps."""
        return (
            self.rules_per_symbol or min(10, 2 + sample_count // symbol_count // 10),
            self.steps or min(4000, 150 + sample_count // 4),
        )


def train(
    inks: Sequence[Ink],
    settings: TrainingSettings | None = None,
    on_progress: Progress = no_progress,
) -> RuleBase:
    """The same ink, settings and seed give the same rule base. Progress runs from 0 to 1."""
    settings = settings or TrainingSettings()
    symbol_count = len(numbered(inks)[0])
    rng = np.random.default_rng(settings.seed)
    examples = Examples(inks, settings.grid_side, rng)
    rules_per_symbol, steps = settings.effort(len(inks), symbol_count)

    seeds = [examples.draw_symbol(symbol, 60 * rules_per_symbol) for symbol in range(symbol_count)]
    meta_fit, rule_fit = LevelFit(seeds, 1, rng), LevelFit(seeds, rules_per_symbol, rng)
    for step, pace in enumerate(paces(steps, on_progress)):
        features, labels = examples.draw(BATCH)
        for fit in (meta_fit, rule_fit):
            fit.step(features, labels, pace, settled=step > steps // 20)

    (meta_rules, _), (rules, no_letter) = meta_fit.finished(), rule_fit.finished()
    decision = Decision(_MAX_CHOSEN, _CHOICE_MARGIN, no_letter, _ANSWER_TEMPERATURE)
    return RuleBase(
        examples.symbols, settings.grid_side, meta_rules, rules, decision, settings.least_confidence
    )


def paces(steps: int, on_progress: Progress) -> Iterator[float]:
    """How boldly to take each step: a short warm-up, then less and less."""
    for step in range(steps):
        yield min(1, (step + 1) / 30) * (1 - step / steps)
        on_progress((step + 1) / steps)
