"""The teacher's PIN.

It has a file of its own: it stays out of backups, and a damaged store does not unlock the kiosk.
"""

import hashlib
import hmac
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import orjson

from edge.errors import InkedgeError
from edge.files import whole_file
from edge.records.database import StoreError, plain_errors
from edge.translation import _

FILE_NAME = "pin.json"
MIN_DIGITS, MAX_DIGITS = 4, 12
FREE_ATTEMPTS = 5
FIRST_WAIT_S, LONGEST_WAIT_S = 30.0, 900.0


class PinLock:
    """Make one when the kiosk starts, and keep it.

    Wrong attempts are counted on disk, and waits run on the monotonic clock. A wait that a restart
    interrupts begins again, so neither the plug nor the date shortens it.
    """

    def __init__(
        self,
        data_dir: Path,
        clock: Callable[[], float] = time.monotonic,
        scrypt: Callable[..., bytes] | None = None,  # in place of hashlib's
    ) -> None:
        self._path, self._clock, self._scrypt = data_dir / FILE_NAME, clock, scrypt
        self._waiting_since = clock()
        self._salt = self._hash = b""
        self._failures = 0
        self._unsaved = False
        # A file that cannot be read matches no PIN, until it is reset.
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = orjson.loads(self._path.read_bytes())
            self._salt, self._hash = bytes.fromhex(stored["salt"]), bytes.fromhex(stored["scrypt"])
            self._failures = int(stored["failures"])

    @property
    def is_set(self) -> bool:
        return self._unsaved or os.path.lexists(self._path)

    @property
    def wait_s(self) -> float:
        """How long until `check` will listen again."""
        if self._failures < FREE_ATTEMPTS:
            return 0.0
        wait = min(FIRST_WAIT_S * 2.0 ** min(self._failures - FREE_ATTEMPTS, 10), LONGEST_WAIT_S)
        return max(0.0, self._waiting_since + wait - self._clock())

    def choose(self, pin: str) -> None:
        """Set the PIN. A screen offers this only at first start, or once `check` has passed.

        If the disk refuses, an old PIN stands; a first one guards the kiosk until it restarts.
        """
        if not (pin.isascii() and pin.isdigit() and MIN_DIGITS <= len(pin) <= MAX_DIGITS):
            message = _("A PIN has {least} to {most} digits.")
            raise InkedgeError(message.format(least=MIN_DIGITS, most=MAX_DIGITS))
        salt = os.urandom(16)
        hashed = self._hashed(pin, salt)
        if not self.is_set:
            self._salt, self._hash, self._unsaved = salt, hashed, True
        self._write(salt, hashed, 0)
        self._salt, self._hash, self._failures, self._unsaved = salt, hashed, 0, False

    def check(self, pin: str) -> bool:
        """Whether this is the PIN. During a wait even the right one is refused."""
        if self.wait_s or not self.is_set:
            return False
        # Counted first, so that pulling the plug on seeing the answer gains nothing.
        self._count(self._failures + 1)
        if right := hmac.compare_digest(self._hashed(pin, self._salt), self._hash):
            self._count(0)
        return right

    def _count(self, failures: int) -> None:
        self._failures, self._waiting_since = failures, self._clock()
        with suppress(StoreError):  # a teacher needs to get in most when the disk is failing
            if self._hash:
                self._write(self._salt, self._hash, failures)

    def _write(self, salt: bytes, hashed: bytes, failures: int) -> None:
        stored = {"version": 1, "salt": salt.hex(), "scrypt": hashed.hex(), "failures": failures}
        with plain_errors(self._path):
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with whole_file(self._path) as file:
                file.write(orjson.dumps(stored))

    def _hashed(self, pin: str, salt: bytes) -> bytes:
        return (self._scrypt or hashlib.scrypt)(pin.encode(), salt=salt, n=2**13, r=8, p=1)
