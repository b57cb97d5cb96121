"""The store: everything that the screens read and write, apart from sittings and the PIN."""

import hashlib
import os
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Self

import orjson

from edge.errors import InkedgeError
from edge.formats import jsonl
from edge.ink import Ink
from edge.records import database
from edge.records.database import Problem, StoreError
from edge.records.model import (
    HANDS,
    LESSON_STAGES,
    RECENT_TRIES,
    STRICTNESSES,
    Kind,
    Level,
    Pupil,
    Stage,
    Standing,
    Try,
    Week,
    alphabetical,
    in_school_order,
    new_id,
    tidy_name,
)
from edge.translation import _
from edge.version import VERSION

MAX_PUPILS = 5000
_PUPILS = f"SELECT {', '.join(Pupil._fields)} FROM pupils"
_TRIES = """
    SELECT tries.*, setup, measured_by, measures FROM tries
    JOIN setups ON setups.id = setup_id LEFT JOIN measures USING (position)"""
_IN_A_LESSON = f"stage IN {tuple(stage.value for stage in LESSON_STAGES)} AND passed NOT NULL"


class Store:
    """One connection to the records, for one thread. Any method may raise StoreError."""

    def __init__(
        self, data_dir: Path, db: sqlite3.Connection, problem: Problem | None = None
    ) -> None:
        self.data_dir = data_dir
        self.path = data_dir / database.FILE_NAME
        self.problem = problem  # why nothing can be saved until the next start
        self.set_aside: Path | None = None  # where a damaged store went at this start
        self._db = db
        self._stand_in_guest = Pupil(new_id(), Kind.GUEST, "", 0, "right", "normal")

    @classmethod
    def open(cls, data_dir: Path) -> Self:
        """Open the records for the kiosk. This never fails: see `problem` and `set_aside`."""
        path, aside, problem = data_dir / database.FILE_NAME, None, None
        try:
            try:
                db = database.connect(path)
            except StoreError as error:
                if error.problem is not Problem.DAMAGED:
                    raise
                aside = database.set_aside(path)
                db = database.connect(path)
        except StoreError as error:
            problem = error.problem
            try:
                db = database.connect_to_read(path)
            except StoreError:
                db = database.connect_in_memory()
        store = cls(data_dir, db, problem)
        store.set_aside = aside
        return store

    @classmethod
    def open_existing(cls, data_dir: Path) -> Self:
        """Open the records as they are, even on a full or read-only disk."""
        path = data_dir / database.FILE_NAME
        if not data_dir.is_dir():
            raise InkedgeError(
                f"{data_dir}: no such folder. Name the records' folder with --data, or begin some "
                "with `inkedge kiosk` or `inkedge pupils --add NAME`."
            )
        if not path.exists():
            return cls(data_dir, database.connect_in_memory(), Problem.READ_ONLY)
        try:
            return cls(data_dir, database.connect(path))
        except StoreError as error:
            if error.problem is Problem.DAMAGED:
                raise InkedgeError(
                    f"{path} is damaged. `inkedge restore BACKUP`, or starting the kiosk, sets it "
                    "aside unchanged; `inkedge merge` then rescues what can still be read from it."
                ) from None
            if error.problem not in (Problem.FULL, Problem.READ_ONLY):
                raise
            return cls(data_dir, database.connect_to_read(path), error.problem)

    @classmethod
    def open_to_change(cls, data_dir: Path) -> Self:
        """Open or make the records for a command that writes to them."""
        require_owner(data_dir)
        store = cls.open(data_dir)
        if store.problem:
            raise StoreError(store.problem, store.path)
        return store

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # SQL, for the other modules of this package

    def rows(self, query: str, *values: Any) -> list[Any]:
        with database.plain_errors(self.path):
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on the disk when the block ends. An inner block joins the outer."""
        if self.problem:
            raise StoreError(self.problem, self.path)
        if self._db.in_transaction:
            yield self._db
            return
        with database.plain_errors(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def keep_small(self) -> None:
        """For a connection that lasts all day: the kernel already caches the file's pages."""
        self.rows("PRAGMA cache_size = -128")  # in kB; SQLite's own choice is 2,000

    def size_bytes(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.rows(query)[0][0])

    # Settings

    def setting(self, key: str, default: Any = None) -> Any:
        """A small JSON value that a screen wants remembered, such as the pen last used."""
        found = self.rows("SELECT value FROM settings WHERE key = ?", key)
        with database.plain_errors(self.path):
            return orjson.loads(found[0][0]) if found else default

    def set_setting(self, key: str, value: Any) -> None:
        with self.writing() as db:
            db.execute("REPLACE INTO settings VALUES (?, ?)", (key, to_json(value)))

    def week(self) -> Week:
        stored = self.setting("week", {})
        values: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()
        }
        return Week(**values)

    def set_week(self, week: Week) -> None:
        self.set_setting("week", week._asdict())

    # Pupils

    def pupils(self, kind: Kind | None = Kind.PUPIL) -> list[Pupil]:
        """The class by default, else the coded children, or with None everyone; by name."""
        rows = self.rows(f"{_PUPILS} WHERE kind = coalesce(?, kind)", kind)
        return sorted(map(_pupil_from, rows), key=alphabetical)

    def pupil(self, pupil_id: str) -> Pupil | None:
        found = self.rows(f"{_PUPILS} WHERE id = ?", pupil_id)
        return _pupil_from(found[0]) if found else None

    def guest(self) -> Pupil:
        """Whoever writes without signing in. Works when nothing can be saved, too."""
        if found := self.rows(f"{_PUPILS} WHERE kind = 'guest' ORDER BY rowid LIMIT 1"):
            return _pupil_from(found[0])
        try:
            return self.add_pupil("guest", kind=Kind.GUEST)
        except StoreError as error:
            self.problem = error.problem  # the stand-in's tries could never be saved
            return self._stand_in_guest

    def add_pupil(
        self,
        name: str,
        *,
        kind: Kind = Kind.PUPIL,
        picture: int | None = None,
        hand: str = "right",
        strictness: str = "normal",
    ) -> Pupil:
        """Add a pupil, by default with a picture that nobody has. Only codes must be unique."""
        with self.writing() as db:
            if self.rows("SELECT count(*) FROM pupils")[0][0] >= MAX_PUPILS:
                raise InkedgeError(
                    _("The records hold at most {most} pupils. Erase some first.").format(
                        most=MAX_PUPILS
                    )
                )
            number = self.free_picture(kind) if picture is None else picture
            pupil = self._checked(Pupil(new_id(), kind, name, number, hand, strictness))
            db.execute(f"INSERT INTO pupils {Pupil._fields} VALUES (?, ?, ?, ?, ?, ?)", pupil)
        return pupil

    def update_pupil(self, pupil: Pupil) -> Pupil:
        """Store a changed name, picture, hand or strictness: `pupil._replace(hand="left")`."""
        pupil = self._checked(pupil)
        with self.writing() as db:
            db.execute(
                "UPDATE pupils SET name = :name, picture = :picture, hand = :hand, "
                "strictness = :strictness, revision = revision + 1 WHERE id = :id",
                pupil._asdict(),
            )
        return pupil

    def free_picture(self, kind: Kind = Kind.PUPIL) -> int:
        taken = {row[0] for row in self.rows("SELECT picture FROM pupils WHERE kind = ?", kind)}
        return next(number for number in count() if number not in taken)

    def pupil_folder(self, pupil_id: str) -> Path:
        """The place for files about one pupil. It is backed up, and erased with the pupil."""
        return self.data_dir / "pupils" / pupil_id

    def _checked(self, pupil: Pupil) -> Pupil:
        if pupil.hand not in HANDS or pupil.strictness not in STRICTNESSES:
            raise InkedgeError(f"The hand is one of {HANDS}; the strictness one of {STRICTNESSES}.")
        name = tidy_name(pupil.name)
        same_code = "SELECT 1 FROM pupils WHERE kind = 'coded' AND name = ? AND id != ?"
        if pupil.kind is Kind.CODED and self.rows(same_code, name, pupil.id):
            raise InkedgeError(_("The code {code} is in use. Choose another.").format(code=name))
        return pupil._replace(name=name)

    # Tries

    def save(self, attempt: Try, ink: Ink) -> bool:
        """Store a try and wait for the disk; the kiosk uses a Saver. False if the pupil is gone."""
        setup = to_json(attempt.setup)
        values = {
            name: getattr(attempt, name)
            for name in ("id", "pupil_id", "stage", "prompt", "alphabet", "sitting_id", "step")
        } | {
            "passed": _truth(attempt.passed),
            "fault": attempt.fault,
            "redo_reason": attempt.redo_reason,
            "clock": attempt.clock,
            "software": VERSION,
            "setup_id": hashlib.blake2b(setup.encode(), digest_size=8).hexdigest(),
            "result": to_json(attempt.result),
        }
        packed_ink = zlib.compress(jsonl.encode(ink))
        with self.writing() as db:
            if not self.pupil(attempt.pupil_id):
                return False
            db.execute("INSERT OR IGNORE INTO setups VALUES (?, ?)", (values["setup_id"], setup))
            added = db.execute(
                f"INSERT INTO tries (turn, {', '.join(values)}) "
                f"SELECT coalesce(max(turn), 0) + 1, :{', :'.join(values)} "
                "FROM tries WHERE pupil_id = :pupil_id ON CONFLICT (id) DO NOTHING",
                values,
            )
            if added.rowcount:  # else a commit that was reported as failed had gone through
                db.execute("INSERT INTO inks VALUES (?, ?)", (added.lastrowid, packed_ink))
                self.update_standing(attempt.pupil_id, attempt.prompt)
        return True

    def tries(
        self, pupil_id: str, prompt: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> list[Try]:
        """A pupil's tries, newest first; with `prompt`, those behind one cell of the grid."""
        which = "?2 IS NULL" if prompt is None else f"prompt = ?2 AND {_IN_A_LESSON}"
        newest = "ORDER BY turn DESC, tries.id DESC LIMIT ?3 OFFSET ?4"
        clause = f"WHERE pupil_id = ?1 AND {which} {newest}"
        return list(self.select_tries(clause, pupil_id, prompt, limit, offset))

    def select_tries(self, clause: str, *values: Any) -> Iterator[Try]:
        with database.plain_errors(self.path):
            cursor = self._db.cursor()
            cursor.row_factory = sqlite3.Row
            yield from map(_try_from, cursor.execute(f"{_TRIES} {clause}", values))

    def ink(self, try_id: str) -> Ink | None:
        """The ink exactly as it was saved, hover included. None if it is erased or damaged."""
        found = self.rows("SELECT ink FROM tries JOIN inks USING (position) WHERE id = ?", try_id)
        try:
            return jsonl.decode(zlib.decompress(found[0][0])) if found else None
        except zlib.error:
            return None

    def overrule(self, try_id: str, good: bool | None) -> None:
        """Record the teacher's judgement beside the kiosk's, or with None take it back."""
        with self.writing():
            for pupil_id, prompt in self.rows(
                "UPDATE tries SET overruled = ?, revision = revision + 1 WHERE id = ? "
                "RETURNING pupil_id, prompt",
                good,
                try_id,
            ):
                self.update_standing(pupil_id, prompt)

    # Who stands where

    def standings(self, pupil_id: str) -> dict[str, Standing]:
        """Each letter or word that the pupil has tried in a lesson."""
        query = f"SELECT prompt, {', '.join(Standing._fields)} FROM standings WHERE pupil_id = ?"
        return {row[0]: Standing._make(row[1:]) for row in self.rows(query, pupil_id)}

    def class_standings(self, prompts: Sequence[str]) -> dict[str, dict[str, Standing]]:
        """Everyone's standings with these prompts, by pupil id, in one query."""
        found: dict[str, dict[str, Standing]] = {}
        for row in self.rows(
            f"SELECT pupil_id, prompt, {', '.join(Standing._fields)} FROM standings "
            "WHERE prompt IN (SELECT value FROM json_each(?))",
            to_json(prompts),
        ):
            found.setdefault(row[0], {})[row[1]] = Standing._make(row[2:])
        return found

    def prompts_tried(self) -> list[str]:
        """Every letter and word that anyone has had in a lesson."""
        return in_school_order(row[0] for row in self.rows("SELECT DISTINCT prompt FROM standings"))

    def weak_letters(self, pupil_id: str, limit: int = 3) -> list[str]:
        """Letters to bring back: not yet secure and lately missed, the weakest first."""
        weak = sorted(
            (standing.recent_good / standing.recent, -standing.recent, prompt)
            for prompt, standing in self.standings(pupil_id).items()
            if len(prompt) == 1
            and standing.recent_good < standing.recent
            and standing.level is not Level.SECURE
        )
        return [entry[-1] for entry in weak[:limit]]

    def update_standing(self, pupil_id: str, prompt: str | None) -> None:
        these = f"FROM tries WHERE pupil_id = ? AND prompt = ? AND {_IN_A_LESSON}"
        recent = self.rows(
            f"SELECT coalesce(overruled, passed), fault {these} "
            f"ORDER BY turn DESC, id DESC LIMIT {RECENT_TRIES}",
            pupil_id,
            prompt,
        )
        if not recent:
            return
        faults = Counter(fault for good, fault in recent if fault and not good)
        self.rows(
            f"REPLACE INTO standings SELECT pupil_id, prompt, count(*), ?, ?, ? {these}",
            len(recent),
            sum(good for good, fault in recent),
            max(faults, key=faults.__getitem__, default=None),
            pupil_id,
            prompt,
        )


def require_owner(data_dir: Path) -> None:
    if data_dir.exists() and data_dir.stat().st_uid != os.geteuid():
        raise InkedgeError(
            f"{data_dir} belongs to another user, who could not read what this would write. "
            f"Run the command after `sudo -u '#{data_dir.stat().st_uid}'`."
        )


def to_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _pupil_from(row: Any) -> Pupil:
    return Pupil(row[0], Kind(row[1]), *row[2:])


def _truth(value: Any) -> bool | None:
    return None if value is None else bool(value)


def _try_from(row: sqlite3.Row) -> Try:
    return Try(
        id=row["id"],
        pupil_id=row["pupil_id"],
        turn=row["turn"],
        stage=Stage(row["stage"]),
        prompt=row["prompt"],
        alphabet=row["alphabet"],
        passed=_truth(row["passed"]),
        overruled=_truth(row["overruled"]),
        result=orjson.loads(row["result"]),
        setup=orjson.loads(row["setup"]),
        sitting_id=row["sitting_id"],
        step=row["step"],
        redo_reason=row["redo_reason"],
        clock=row["clock"],
        software=row["software"],
        measures=row["measures"] and orjson.loads(row["measures"]),
        measured_by=row["measured_by"],
    )
