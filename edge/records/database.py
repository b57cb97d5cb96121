"""Opening the SQLite file, and what to do when the disk or the file lets us down."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from enum import Enum
from itertools import count
from pathlib import Path

import orjson

from edge.errors import NO_ROOM, InkedgeError
from edge.records import schema
from edge.translation import N_, _

FILE_NAME = "records.sqlite"
BUSY_TIMEOUT_S = 10.0


class Problem(Enum):
    FULL = N_("The disk is full, so new work is not being saved.")
    READ_ONLY = N_("The disk cannot be written to, so new work is not being saved.")
    BUSY = N_("The records are busy. Try again in a moment.")
    DAMAGED = N_("The records are damaged. Restart the kiosk to set them aside and start afresh.")
    NEWER = N_("The records come from a newer inkedge. Update it to use them.")

    @property
    def message(self) -> str:
        return _(self.value)


class StoreError(InkedgeError):
    """The records could not be read or written. A screen shows `problem.message`."""

    def __init__(self, problem: Problem, path: Path) -> None:
        super().__init__(problem, path)
        self.problem, self.path = problem, path

    def __str__(self) -> str:
        return f"{self.path}: {self.problem.message}"


_SQLITE_PROBLEMS = {
    sqlite3.SQLITE_FULL: Problem.FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: Problem.FULL,
    sqlite3.SQLITE_IOERR: Problem.READ_ONLY,
    sqlite3.SQLITE_READONLY: Problem.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Problem.READ_ONLY,
    sqlite3.SQLITE_PERM: Problem.READ_ONLY,
    sqlite3.SQLITE_BUSY: Problem.BUSY,
    sqlite3.SQLITE_PROTOCOL: Problem.BUSY,
    sqlite3.SQLITE_CORRUPT: Problem.DAMAGED,
    sqlite3.SQLITE_NOTADB: Problem.DAMAGED,
}


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn trouble with the disk or the file into a StoreError. Our own mistakes pass through."""
    try:
        yield
    except (sqlite3.DatabaseError, orjson.JSONDecodeError, UnicodeDecodeError) as error:
        if (problem := _problem_behind(error)) is None:
            raise
        if problem is Problem.DAMAGED and path.name == FILE_NAME:
            # Checking every page would slow start-up, so whoever meets damage leaves word.
            with suppress(OSError):
                _damage_note(path).touch(0o600)
        raise StoreError(problem, path) from error
    except OSError as error:
        problem = Problem.FULL if error.errno in NO_ROOM else Problem.READ_ONLY
        raise StoreError(problem, path) from error


def connect(path: Path) -> sqlite3.Connection:
    """Open the store for writing, making it or bringing it up to date first."""
    with plain_errors(path):
        if _damage_note(path).exists() or _has_lost_all_but_its_log(path):
            raise StoreError(Problem.DAMAGED, path)
        if not path.exists():
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)  # SQLite gives its log the same mode
        elif path.stat().st_mode & 0o077:
            path.chmod(0o600)
        if not os.access(path, os.W_OK):  # SQLite would quietly open it for reading
            raise StoreError(Problem.READ_ONLY, path)
        # Look without touching: closing a writable connection would fold the log into the file.
        with closing(_open(path, "mode=ro")) as look:
            _check(look, path)
    with _opening(path, "mode=rw") as db:
        # With a write-ahead log the screen reads while the saver syncs. FULL syncs each commit.
        if db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            # A kill during the switch must leave no journal, which the look above cannot undo.
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA journal_size_limit = 8000000")
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Open the store where nothing can be written, not even the log's shared index."""
    has_log = os.path.lexists(_beside(path, "-wal"))
    with _opening(path, "mode=ro&vfs=unix-none" if has_log else "immutable=1") as db:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps that index in memory
    return db


def connect_to_copy(path: Path) -> sqlite3.Connection:
    """Open a scratch copy of another store, which may be damaged, and bring it up to date."""
    with _opening(path, "mode=rw") as db:
        db.execute("PRAGMA writable_schema = ON")  # also lets SQLite read a file cut short
        if not schema.version_of(db):
            raise StoreError(Problem.DAMAGED, path)
    return db


def connect_in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    schema.migrate(db)
    return db


def set_aside(path: Path) -> Path:
    """Give a damaged store and its log a name that nothing else has. Returns that name."""
    names = (path.with_name(f"records-damaged-{number}.sqlite") for number in count(1))
    aside = next(name for name in names if not name.exists())
    with plain_errors(path):
        for ending in ("-wal", ""):
            with suppress(FileNotFoundError):
                _beside(path, ending).rename(_beside(aside, ending))
        _beside(path, "-shm").unlink(missing_ok=True)
        _damage_note(path).unlink(missing_ok=True)
    return aside


def _problem_behind(error: Exception) -> Problem | None:
    # SQLite does not notice damage inside a value; decoding the value does.
    if isinstance(error, ValueError) or str(error).startswith("Could not decode"):
        return Problem.DAMAGED
    code = getattr(error, "sqlite_errorcode", 0)
    return _SQLITE_PROBLEMS.get(code) or _SQLITE_PROBLEMS.get(code & 0xFF)


def _open(path: Path, options: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(address, BUSY_TIMEOUT_S, isolation_level=None, uri=True)


@contextmanager
def _opening(path: Path, options: str) -> Iterator[sqlite3.Connection]:
    """Yield a connection to set up, then check and update the store. Closed only on failure."""
    with plain_errors(path), ExitStack() as on_failure:
        db = on_failure.enter_context(closing(_open(path, options)))
        yield db
        _check(db, path)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
        schema.migrate(db)
        on_failure.pop_all()


def _check(db: sqlite3.Connection, path: Path) -> None:
    if not schema.is_ours(db):
        raise StoreError(Problem.DAMAGED, path)
    if schema.version_of(db) > len(schema.MIGRATIONS):
        raise StoreError(Problem.NEWER, path)


def _has_lost_all_but_its_log(path: Path) -> bool:
    """SQLite would take an emptied file for a new one, and delete the log."""
    log = _beside(path, "-wal")
    return log.exists() and log.stat().st_size > 0 and path.exists() and not path.stat().st_size


def _damage_note(path: Path) -> Path:
    return _beside(path, "-is-damaged")


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)
