"""Training and testing any method on the same ink, split in the usual ways."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from edge.errors import InkedgeError
from edge.ink import Ink
from edge.learning.methods import Method
from edge.learning.samples import Progress, no_progress
from edge.recognition.published.mlp import verdict_of
from edge.recognition.recognizer import Recognizer

Split = NDArray[np.intp]  # the places of the samples to test on; the rest are trained on

PROTOCOLS = ("holdout", "k-fold", "leave-one-out", "leave-writers-out")

_HELD_OUT = 0.3


@dataclass(frozen=True)
class Protocol:
    name: str
    folds: int = 10  # or groups of writers, or repeats of the holdout
    seed: int = 0

    def __post_init__(self) -> None:
        if self.name not in PROTOCOLS or self.folds < 2:
            raise InkedgeError(
                f"A protocol is one of {', '.join(PROTOCOLS)}, with 2 folds or more."
            )

    @classmethod
    def for_ink(
        cls, inks: Sequence[Ink], name: str | None = None, folds: int = 10, seed: int = 0
    ) -> Self:
        """Unless told otherwise, test on writers that training did not see."""
        return cls(name or ("leave-writers-out" if has_writers(inks) else "k-fold"), folds, seed)

    def splits(self, inks: Sequence[Ink]) -> list[Split]:
        if len(inks) < 2:
            raise InkedgeError("One sample cannot be both trained and tested on. Give more ink.")
        rng = np.random.default_rng(self.seed)
        if self.name == "leave-one-out":
            return list(np.arange(len(inks))[:, None])
        if self.name == "holdout":
            held = np.diff(np.floor(np.arange(len(inks) + 1) * _HELD_OUT + 0.5)) > 0
            return [_by_class(inks, rng)[held] for _ in range(self.folds)]
        if self.name == "k-fold":
            order = _by_class(inks, rng)
            return [order[fold :: self.folds] for fold in range(min(self.folds, len(inks)))]
        if not has_writers(inks):
            raise InkedgeError(
                'To leave writers out, every sample needs a "writer", and there must be two. '
                "Add them, or use k-fold."
            )
        names, writers = np.unique([str(ink.writer) for ink in inks], return_inverse=True)
        groups = np.array_split(rng.permutation(len(names)), min(self.folds, len(names)))
        return [np.flatnonzero(np.isin(writers, group)) for group in groups]


def has_writers(inks: Sequence[Ink]) -> bool:
    writers = {ink.writer for ink in inks}
    return len(writers) > 1 and all(writers)


def divided(inks: Sequence[Ink], split: Split) -> tuple[list[Ink], list[Ink]]:
    """The ink to train on, and to test on. An empty sample teaches nothing, but is tested."""
    held = set(split.tolist())
    learnt = [ink for place, ink in enumerate(inks) if place not in held and ink.strokes]
    return learnt, [inks[place] for place in sorted(held)]


def _by_class(inks: Sequence[Ink], rng: np.random.Generator) -> Split:
    """Shuffled, then sorted by class: any evenly spaced choice from it is stratified."""
    order = rng.permutation(len(inks))
    classes = np.array([f"{ink.label} {verdict_of(ink)}" for ink in inks])
    return order[classes[order].argsort(kind="stable")]


class Run(NamedTuple):
    samples: int
    right: int
    no_match: int
    rules_run: int

    @classmethod
    def of(cls, recognizer: Recognizer, inks: Sequence[Ink]) -> Self:
        results = recognizer.recognize_many(inks)
        answers = [result.label for result in results]
        right = sum(a == recognizer.truth(ink) for a, ink in zip(answers, inks, strict=True))
        return cls(len(inks), right, answers.count(None), sum(each.rules_run for each in results))


@dataclass(frozen=True)
class Summary:
    runs: Sequence[Run]

    @property
    def accuracies(self) -> list[float]:
        return [run.right / run.samples for run in self.runs]

    @property
    def mean(self) -> float:
        return statistics.fmean(self.accuracies)

    @property
    def deviation(self) -> float:
        return statistics.stdev(self.accuracies)

    @property
    def standard_error(self) -> float:
        return float(self.deviation / len(self.runs) ** 0.5)

    @property
    def total(self) -> Run:
        return Run(*map(sum, zip(*self.runs, strict=True)))

    def as_json(self) -> dict[str, Any]:
        total = self.total
        return {
            "accuracy": total.right / total.samples,
            "samples": total.samples,
            "mean": self.mean,
            "standard_error": self.standard_error,
            "deviation": self.deviation,
            "least": min(self.accuracies),
            "most": max(self.accuracies),
            "no_match": total.no_match / total.samples,
            "runs": self.accuracies,
        }


@dataclass(frozen=True)
class Trial:
    """One line of results. `settings` says how it differs from its fellows."""

    inks: Sequence[Ink]
    runs: Sequence[tuple[Method, Split]]
    settings: Mapping[str, Any]

    @property
    def title(self) -> str:
        shown = (
            (name.replace("_", "-"), "x".join(map(str, value)) if name == "grid" else value)
            for name, value in self.settings.items()
        )
        return ", ".join(f"{name} {value}" for name, value in shown)

    def run(self, on_progress: Progress = no_progress) -> Summary:
        done = []
        for method, split in self.runs:
            learnt, tested = divided(self.inks, split)
            done.append(Run.of(method.recognizer(learnt), tested))
            on_progress(len(done) / len(self.runs))
        return Summary(done)


def cross_validate(method: Method, inks: Sequence[Ink], protocol: Protocol) -> Summary:
    return next(_trials(method, inks, protocol, None, {})).run()


def conditions(
    method: Method,
    inks: Sequence[Ink],
    protocol: Protocol,
    search: Mapping[str, Sequence[Any]] | None = None,
    compare_pressure: bool = False,
    reruns: int | None = None,
) -> list[Trial]:
    """A trial for each combination of the searched settings, all on the same splits."""
    versions: list[tuple[dict[str, Any], Sequence[Ink]]] = [({}, inks)]
    if compare_pressure:
        if any(ink.channel("pressure") is None for ink in inks):
            raise InkedgeError("Some samples have no pressure to compare. Give ink that has.")
        bare = [_without_pressure(ink) for ink in inks]
        versions = [({"ink": "with pressure"}, inks), ({"ink": "without pressure"}, bare)]
    search, trials = search or {}, list[Trial]()
    for values, (note, version) in product(product(*search.values()), versions):
        changes = dict(zip(search, values, strict=True))
        trials += _trials(method.changed(**changes), version, protocol, reruns, changes | note)
    return trials


def _trials(
    method: Method,
    inks: Sequence[Ink],
    protocol: Protocol,
    reruns: int | None,
    settings: dict[str, Any],
) -> Iterator[Trial]:
    splits = protocol.splits(inks)
    if not reruns:
        yield Trial(inks, [(method, split) for split in splits], settings)
        return
    if protocol.name == "leave-one-out":
        raise InkedgeError("Leave-one-out has no split to vary. Rerun another protocol.")
    seeds = range(protocol.seed, protocol.seed + reruns)
    new_seeds = [(method.changed(seed=seed), splits[0]) for seed in seeds]
    new_splits = [(method, replace(protocol, seed=seed).splits(inks)[0]) for seed in seeds]
    yield Trial(inks, new_seeds, settings | {"varying": "the seed"})
    yield Trial(inks, new_splits, settings | {"varying": "the split"})


def _without_pressure(ink: Ink) -> Ink:
    kept = [place for place, name in enumerate(ink.channels) if name != "pressure"]
    strokes = [stroke[:, kept] for stroke in ink.strokes]
    return ink.with_strokes(strokes, [ink.channels[place] for place in kept])
