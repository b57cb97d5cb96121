"""Ink in, ranked symbols out."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, repeat
from typing import Any, Self

from edge.core import kernels
from edge.core.arrays import Bytes
from edge.core.engine import Engine
from edge.core.grid import ink_features
from edge.errors import InkedgeError
from edge.ink import Ink
from edge.recognition.alphabets import locate
from edge.recognition.cases import by_ruling, mixes_cases
from edge.recognition.model_file import PUBLISHED, read_model
from edge.recognition.result import Recognition
from edge.recognition.rule_base import RuleBase

# Enough to hide the cost of a call; few enough that the ink and the rules share the cache.
_BATCH_INKS = 128
# Makes a Recognition without the Python-level constructor, which costs a tenth of a glyph's time.
_new: Any = tuple.__new__


class Recognizer:
    """Immutable, so threads may share one."""

    def __init__(
        self,
        rule_base: RuleBase,
        name: str = "",
        symbols: Iterable[str] | None = None,
        kernel: str = kernels.FASTEST,
    ) -> None:
        known = rule_base.symbols
        self.rule_base, self.name, self.kernel = rule_base, name, kernel
        allowed = self._allow(known, symbols)
        self._labels = (*known, None)  # empty ink answers -1
        self._engine = Engine(
            rule_base.grid_side,
            rule_base.meta_rules,
            rule_base.rules,
            rule_base.decision,
            allowed,
            kernel,
        )

    def _allow(self, known: tuple[str, ...], symbols: Iterable[str] | None) -> list[int]:
        """Set `symbols`, and give their places among the known ones."""
        wanted = set(known if symbols is None else symbols)
        if not wanted or not wanted <= set(known):
            unknown = " ".join(sorted(map(str, wanted - set(known))))
            fault = f"has no symbol {unknown}" if unknown else "cannot be narrowed to nothing"
            raise InkedgeError(
                f'The alphabet "{self.name}" {fault}. Choose among {" ".join(known)}.'
            )
        self.symbols = tuple(symbol for symbol in known if symbol in wanted)
        self.mixes_cases = mixes_cases(wanted)  # if so, an ink's ruling tells c from C
        return [number for number, symbol in enumerate(known) if symbol in wanted]

    @staticmethod
    def load(
        alphabet_or_path: str | os.PathLike[str], kernel: str = kernels.FASTEST
    ) -> "Recognizer":
        """Load a shipped alphabet by name, or by path a model of any method."""
        path = locate(alphabet_or_path)

        def from_bytes(content: bytes) -> Recognizer:
            if not content.startswith(PUBLISHED.magic):
                return Recognizer(RuleBase.from_bytes(content), path.stem, kernel=kernel)
            from edge.recognition.published.recognizer import PublishedRecognizer

            return PublishedRecognizer.from_bytes(content, path.stem)

        return read_model(path, from_bytes)

    def narrowed(self, symbols: Iterable[str]) -> Self:
        """A recogniser for any subset of the rule base's symbols, such as "bdpq"."""
        return type(self)(self.rule_base, self.name, symbols, self.kernel)

    @cached_property
    def size_bytes(self) -> int:
        return len(self.rule_base.to_bytes())

    def truth(self, ink: Ink) -> str | None:
        """The right answer for a labelled sample."""
        return ink.label

    def recognize(self, ink: Ink) -> Recognition:
        symbol, answer = self._engine.answer(ink.packed)
        base = self.rule_base
        fields = (self._labels[symbol], answer, base.symbols, base.least_confidence)
        result: Recognition = _new(Recognition, fields)
        return by_ruling(result, ink, self.symbols) if self.mixes_cases else result

    def recognize_many(self, inks: Iterable[Ink]) -> list[Recognition]:
        return list(chain.from_iterable(self._batches(iter(inks))))

    def features(self, ink: Ink) -> Bytes:
        """The first stage alone: the fuzzy grid's bytes."""
        row: Bytes = ink_features([ink], self.rule_base.grid_side, self.kernel)[0]
        return row

    def recognize_features(self, features: Bytes) -> Recognition:
        """The second stage alone."""
        symbol, answer = self._engine.decide(features)
        base = self.rule_base
        return Recognition(self._labels[symbol], answer, base.symbols, base.least_confidence)

    def _batches(self, inks: Iterator[Ink]) -> Iterator[Iterator[Recognition]]:
        base = self.rule_base
        constants = repeat(base.symbols), repeat(base.least_confidence)
        while batch := list(islice(inks, _BATCH_INKS)):
            symbols, answers = self._engine.answers([ink.packed for ink in batch])
            labels = [self._labels[symbol] for symbol in symbols]
            found = map(_new, repeat(Recognition), zip(labels, answers, *constants, strict=False))
            yield map(by_ruling, found, batch, repeat(self.symbols)) if self.mixes_cases else found
