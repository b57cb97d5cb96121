"""A rule base and its file. docs/recognition.md describes the format."""

import operator
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from edge.core.arrays import Bytes
from edge.core.engine import MAX_SYMBOLS, Decision, Level
from edge.core.grid import feature_count
from edge.errors import InkedgeError
from edge.files import whole_file
from edge.recognition.model_file import Envelope, read_model

ENVELOPE = Envelope(b"INKRULES", version=1)


@dataclass(frozen=True, eq=False)
class RuleBase:
    symbols: tuple[str, ...]
    grid_side: int
    meta_rules: Level
    rules: Level
    decision: Decision
    least_confidence: float  # below this the answer is "not sure"

    def __post_init__(self) -> None:
        named = all(isinstance(symbol, str) and symbol for symbol in self.symbols)
        if not (named and 0 < len(set(self.symbols)) == len(self.symbols) <= MAX_SYMBOLS):
            raise InkedgeError(f"it must name 1 to {MAX_SYMBOLS} different symbols")
        if not 0 < self.least_confidence <= 1:
            raise InkedgeError("its least confidence is out of range")
        self.decision.check()
        for level in (self.meta_rules, self.rules):
            level.check(len(self.symbols), self.grid_side)

    def to_bytes(self) -> bytes:
        levels = (self.meta_rules, self.rules)
        header = {
            "symbols": self.symbols,
            "grid_side": self.grid_side,
            "decision": self.decision,
            "least_confidence": self.least_confidence,
            "levels": [
                {"first_rule": level.first_rule.tolist(), "handicaps": level.handicaps.tolist()}
                for level in levels
            ],
        }
        return ENVELOPE.seal(header, b"".join(level.sets.tobytes() for level in levels))

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        return ENVELOPE.open(content, cls._parse)

    @classmethod
    def _parse(cls, header: Any, body: bytes) -> Self:
        grid_side = operator.index(header["grid_side"])
        sets = _aligned(body).reshape(-1, 3, feature_count(grid_side))
        parts = np.split(sets, [len(header["levels"][0]["handicaps"])])
        meta_rules, rules = (
            Level(
                part,
                np.fromiter(level["handicaps"], np.int32),
                np.fromiter(level["first_rule"], np.uint32),
            )
            for part, level in zip(parts, header["levels"], strict=True)
        )
        decision = Decision(**header["decision"])
        symbols = tuple(header["symbols"])
        return cls(symbols, grid_side, meta_rules, rules, decision, header["least_confidence"])

    def save(self, path: str | os.PathLike[str]) -> None:
        with whole_file(path) as file:
            file.write(self.to_bytes())

    @classmethod
    def load(cls, path: Path) -> Self:
        return read_model(path, cls.from_bytes)


def _aligned(content: bytes) -> Bytes:
    """A copy that starts on a cache line, so that no vector load straddles two."""
    room = np.empty(len(content) + 64, np.uint8)
    copy = room[-room.ctypes.data % 64 :][: len(content)]
    copy[:] = np.frombuffer(content, np.uint8)
    return copy
