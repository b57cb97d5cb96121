"""Measures of stored tries. Each is worked out once, so no update ever changes a stored score."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from edge.assessment.measures import measure
from edge.records.model import Pupil, Try
from edge.records.store import Store, to_json
from edge.version import VERSION

BATCH = 50

Progress = Callable[[int, int], object]  # called with how many are done, and of how many


def fill_measures(
    store: Store,
    pupils: Sequence[Pupil],
    *,
    limit: int = -1,
    progress: Progress = lambda done, total: None,
) -> int:
    """Measure the tries that have no measures yet, oldest first. Returns how many there were."""
    if store.problem:
        return 0
    waiting = store.rows(
        "SELECT position, id FROM tries WHERE pupil_id IN (SELECT value FROM json_each(?)) "
        "AND position NOT IN (SELECT position FROM measures) ORDER BY position LIMIT ?",
        to_json([pupil.id for pupil in pupils]),
        limit,
    )
    for start in range(0, len(waiting), BATCH):
        found = [
            (VERSION, to_json(_measure(store, try_id)), position)
            for position, try_id in waiting[start : start + BATCH]
        ]
        with store.writing() as db:
            db.executemany(
                "INSERT OR IGNORE INTO measures "
                "SELECT position, ?, ? FROM tries WHERE position = ?",
                found,
            )
        progress(start + len(found), len(waiting))
    return len(waiting)


def measures_of(store: Store, attempt: Try) -> Mapping[str, Any]:
    """The stored measures or, where the disk has not taken any, fresh ones."""
    return _measure(store, attempt.id) if attempt.measures is None else attempt.measures


def _measure(store: Store, try_id: str) -> dict[str, Any]:
    ink = store.ink(try_id)
    return measure(ink).as_json() if ink else {}
