"""Two stored runs of the bench, side by side."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from edge.diagnostics.bench import FORMAT, Record
from edge.errors import InkedgeError

_CONDITIONS = re.compile(
    r"version|board\.(model|machine|emulated|governor)|display|ink|model\.(alphabet|kernel)"
    r"|accuracy\.sha256"
)
_FIGURES = re.compile(r".*_(ms|us)\.(?!.*count)|resident_mb|cpu_s|model\.size|accuracy\.share")


def compare(before: Path, after: Path) -> Record:
    """Each figure that both runs have, and the conditions in which the runs differ."""
    old, new = (dict(_leaves(_load(file))) for file in (before, after))
    pairs = {name: (old[name], new[name]) for name in old if name in new}
    return {
        "figures": {
            name: {"before": a, "after": b, "ratio": round(b / a, 3) if a else None}
            for name, (a, b) in pairs.items()
            if _FIGURES.match(name)
            if isinstance(a, int | float) and isinstance(b, int | float)
        },
        "differing_conditions": {
            name: [a, b] for name, (a, b) in pairs.items() if _CONDITIONS.match(name) and a != b
        },
        "within_budget": new.get("within_budget") is True,
    }


def _load(file: Path) -> Record:
    try:
        record = orjson.loads(file.read_text("utf-8-sig"))
    except ValueError:
        record = None
    if not isinstance(record, dict) or "latency_ms" not in record:
        raise InkedgeError(f"{file}: not a run of the bench. Make one with `inkedge bench --json`.")
    if record.get("format") != FORMAT:
        raise InkedgeError(f"{file}: a later release made this run. Compare it with that release.")
    return record


def _leaves(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
