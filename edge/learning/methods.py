"""Every way to train, by name, behind one interface."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from edge.errors import InkedgeError
from edge.ink import Ink
from edge.learning import training
from edge.learning.published import fubar, mlp, perceptron
from edge.learning.samples import Progress, no_progress
from edge.recognition.published.model import Model
from edge.recognition.published.recognizer import PublishedRecognizer
from edge.recognition.recognizer import Recognizer
from edge.recognition.rule_base import RuleBase

Trained = RuleBase | Model


@dataclass(frozen=True)
class Method:
    name: str
    settings: Any  # a frozen dataclass, with a `seed`
    fit: Callable[[Sequence[Ink], Any, Progress], Trained]

    def changed(self, **settings: Any) -> Self:
        own = {field.name for field in fields(self.settings)}
        if foreign := sorted(set(settings) - own):
            flag = foreign[0].replace("_", "-")
            raise InkedgeError(f"The method {self.name} has no setting {flag}. Leave it out.")
        return replace(self, settings=replace(self.settings, **settings))

    def train(self, inks: Sequence[Ink], on_progress: Progress = no_progress) -> Trained:
        return self.fit(inks, self.settings, on_progress)

    def recognizer(self, inks: Sequence[Ink]) -> Recognizer:
        model = self.train(inks)
        return Recognizer(model) if isinstance(model, RuleBase) else PublishedRecognizer(model)


METHODS = {
    method.name: method
    for method in (
        Method("default", training.TrainingSettings(), training.train),
        *(Method(name, settings, fubar.train) for name, settings in fubar.VARIANTS.items()),
        Method("perceptron", perceptron.PerceptronSettings(), perceptron.train),
        Method("mlp", mlp.MlpSettings(), mlp.train),
    )
}


def method_named(name: str) -> Method:
    if name.lower() not in METHODS:
        raise InkedgeError(f'There is no method "{name}". Name one of {", ".join(METHODS)}.')
    return METHODS[name.lower()]
