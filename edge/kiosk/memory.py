"""Keeping the kiosk small: what it does not load, and giving back what it has freed."""

import ctypes
import gc
import marshal
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from edge.errors import InkedgeError
from edge.translation import _

# Parts that their packages load if they can and otherwise do without, and that we never use.
_UNUSED_PARTS = (
    "evdev.eventio_async",  # with asyncio and ssl
    "pygame.mixer",  # with every audio codec
    "pygame.mixer_music",
    "pygame.cursors",
    "pygame.draw",
    "pygame.mask",
    "pygame.pixelarray",
    "pygame.scrap",
    "pygame.sprite",
    "pygame.system",
    "pygame._debug",
    "bz2",
    "lzma",
    "_hashlib",  # OpenSSL: hashlib has its own SHA-256 and BLAKE2, though no scrypt
)
_SCRYPT = """
import hashlib, marshal, sys
password, cost = marshal.load(sys.stdin.buffer)
sys.stdout.buffer.write(hashlib.scrypt(password, **cost))
"""
# From glibc's malloc.h.
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_OWN_PAGES_FROM_BYTES = 128 * 1024

_libc = ctypes.CDLL(None)


@contextmanager
def lean_start() -> Iterator[None]:
    """Import the kiosk within this."""
    if mallopt := getattr(_libc, "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)  # or each thread has a heap
        # Left alone, glibc raises this after the first pad is freed, and later ones pin the heap.
        mallopt(_M_MMAP_THRESHOLD, _OWN_PAGES_FROM_BYTES)
    for name in _UNUSED_PARTS:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "import (cursors|draw|sprite)", RuntimeWarning)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # modules live for good, so no collection in mid-stroke need search them
        gc.enable()


def scrypt_apart(password: bytes, **cost: bytes | int) -> bytes:
    """`hashlib.scrypt` in a brief process, since OpenSSL's 4 MB could never be given back."""
    command, request = [sys.executable, "-I", "-S", "-c", _SCRYPT], marshal.dumps((password, cost))
    done = subprocess.run(command, input=request, stdout=subprocess.PIPE)
    if done.returncode:
        raise InkedgeError(_("The PIN could not be checked. Try again."))
    return done.stdout


def give_back() -> None:
    """A screen and its pad refer to each other, and Python's collector does not weigh their pixels.

    It is quick only because start-up has frozen the modules out of the collector's sight.
    """
    gc.collect()
    if trim := getattr(_libc, "malloc_trim", None):  # glibc keeps freed pages
        trim(0)
