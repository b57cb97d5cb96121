"""Adding symbols to a rule base whose training ink is gone, and finding symbols too alike."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from edge.core.arrays import Bytes, Floats
from edge.core.engine import MAX_SYMBOLS
from edge.core.grid import path_features
from edge.core.trapezoids import SLOPE
from edge.errors import InkedgeError
from edge.forms.book import shipped_forms
from edge.forms.synthetic import write
from edge.ink import Ink
from edge.learning.adaptation import newest
from edge.learning.distortion import distorted
from edge.learning.examples import Examples
from edge.learning.fitting import TEMPERATURE, LevelFit
from edge.learning.growing import NewRules, costs, grown, owners_of
from edge.learning.paths import as_paths
from edge.learning.samples import Progress, no_progress, numbered
from edge.learning.training import BATCH, TrainingSettings, paces
from edge.recognition.recognizer import Recognizer
from edge.recognition.rule_base import RuleBase
from edge.translation import _

_STAND_INS_A_FORM = 5
_KNOWS_A_STYLE = 0.85  # the share of its forms that a rule base must read
_SPREAD = 20  # about how far a feature strays from a core's middle, of 255
_COMPARED = 4  # examples of a symbol
_HANDS = 60  # distorted copies of each, whose features are averaged
_TOO_ALIKE = 18  # the features' root mean square difference; chosen on UNIPEN training ink


def extended(
    base: RuleBase,
    inks: Sequence[Ink],
    settings: TrainingSettings | None = None,
    on_progress: Progress = no_progress,
) -> RuleBase:
    """The rule base with rules for more symbols, or for more ways to write its own.

    The new rules learn to win on their examples, and to lose on stand-ins for the lost ink.
    """
    settings = settings or TrainingSettings()
    rng = np.random.default_rng(settings.seed)
    taught, _labels = numbered(inks)
    new_symbols = [symbol for symbol in taught if symbol not in base.symbols]
    symbols = [*base.symbols, *new_symbols]
    if len(symbols) > MAX_SYMBOLS:
        words = _("An alphabet holds at most {most} symbols. Add fewer.")
        raise InkedgeError(words.format(most=MAX_SYMBOLS))
    stand_ins = _stand_ins(base, taught, _STAND_INS_A_FORM, rng)
    # Repeated, or a few examples would be lost among the stand-ins.
    repeats = max(1, 12 * _STAND_INS_A_FORM * len(taught) // len(inks))
    examples = Examples([*inks] * repeats + stand_ins, base.grid_side, rng)
    formless = [place for place, s in enumerate(base.symbols) if s not in examples.symbols]
    middles = _middles(base, formless)
    places = [examples.symbols.index(symbol) for symbol in taught]
    as_taught = np.full(len(examples.symbols) + 1, len(taught))
    as_taught[places] = range(len(taught))

    each, steps = settings.effort(len(inks), len(taught))
    seeds = [examples.draw_symbol(place, 60 * each) for place in places]
    fits = LevelFit(seeds, 1, rng), LevelFit(seeds, each, rng)
    for pace in paces(steps, on_progress):
        features, labels = examples.draw(BATCH)
        recalled = _scattered(middles, rng)
        features = np.concatenate([features, recalled])
        labels = np.append(as_taught[labels], np.full(len(recalled), len(taught)))
        for fit, level in zip(fits, (base.meta_rules, base.rules), strict=True):
            rivals = np.minimum(costs(level, features).min(axis=0), base.decision.no_letter)
            fit.step(features, labels, pace, False, (rivals / TEMPERATURE).astype(np.float32))

    owners = [symbols.index(symbol) for symbol in taught]
    meta_rules, rules = (
        NewRules(*fit.as_learnt(), np.repeat(owners, count))
        for fit, count in zip(fits, (1, each), strict=True)
    )
    return grown(base, meta_rules, rules, new_symbols)


def too_alike(inks: Sequence[Ink], base: RuleBase | None = None) -> list[tuple[str, str]]:
    """Pairs of symbols that other hands will get mixed up, the nearest first.

    The examples are compared with each other, and with the symbols of a `base` that they are added
    to. Trained rules cannot be asked: they tell their own examples apart, however alike.
    """
    rng, taught = np.random.default_rng(0), numbered(inks)[0]
    grid_side = base.grid_side if base else TrainingSettings.grid_side
    inks = newest(inks, _COMPARED)
    others = _stand_ins(base, taught, 1, rng) if base else []
    labels = [str(ink.label) for ink in (*inks, *others)]
    shapes = [
        path_features(distorted(np.repeat(path[None], _HANDS, 0), rng), grid_side).mean(axis=0)
        for path in as_paths([*inks, *others])
    ]
    if base:
        for place, symbol in enumerate(base.symbols):
            if symbol not in labels:
                shapes.extend(middles := _middles(base, [place]))
                labels += [symbol] * len(middles)
    distances = cdist(shapes[: len(inks)], shapes) / np.sqrt(len(shapes[0]))
    near = sorted(np.argwhere(distances < _TOO_ALIKE), key=lambda pair: distances[*pair])
    pairs = ((labels[one], labels[other]) for one, other in near)
    return list(dict.fromkeys((min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]))


def _stand_ins(base: RuleBase, but: Sequence[str], each: int, rng: Generator) -> list[Ink]:
    """Synthetic ink for the rule base's symbols, from every style of forms that it can read."""
    book, reader, found = shipped_forms(), Recognizer(base), []
    for style in book.style_names():
        letters = [letter for letter in book.style(style).letters if letter in base.symbols]
        inks = [
            write(letter, style, seed=rng, variant=form.name, variation=1.3).replace(ruling=None)
            for letter in letters
            for form in book.forms(letter, style) * each
        ]
        answers = (str(answer.label).lower() for answer in reader.recognize_many(inks))
        read = sum(str(ink.label).lower() == a for ink, a in zip(inks, answers, strict=True))
        if read >= _KNOWS_A_STYLE * len(inks):
            found += [ink for ink in inks if ink.label not in but]
    return found


def _middles(base: RuleBase, symbols: Sequence[int]) -> Floats:
    """The middles of their rules' cores: all that is known of symbols that have no forms."""
    sets = base.rules.sets[np.isin(owners_of(base.rules), symbols)]
    middles: Floats = sets[:, :SLOPE].mean(axis=1, dtype=np.float32)
    return middles


def _scattered(middles: Floats, rng: Generator) -> Bytes:
    chosen = rng.choice(middles, BATCH) if len(middles) else middles
    scattered = chosen + _SPREAD * rng.standard_normal(chosen.shape, np.float32)
    features: Bytes = scattered.clip(0, 255).astype(np.uint8)
    return features
