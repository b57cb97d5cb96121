"""Passphrase encryption in the age format, for any file whose name ends in .age.

pyrage holds three copies of whatever it encrypts with a passphrase, but streams to a key. So a
large file is encrypted to a fresh key, and the key, under the passphrase, goes in NAME.key beside
it. `age --decrypt --identity NAME.key NAME` reads the pair.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyrage  # type: ignore[import-untyped]

from edge.errors import InkedgeError
from edge.files import whole_file
from edge.records.scratch import scratch_folder
from edge.translation import _

MIN_PASSPHRASE_LENGTH = 8
MAX_IN_MEMORY_BYTES = 24 * 2**20
_SCRYPT_HEADER = re.compile(rb"age-encryption\.org/v1\n-> scrypt \S+ (\d\d?)\n")


def is_encrypted(path: Path) -> bool:
    return path.suffix.lower() == ".age"


def plain_name(path: Path) -> Path:
    """The name without .age, whose extension gives the format."""
    return path.with_suffix("") if is_encrypted(path) else path


def key_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.key")


def check_passphrase(passphrase: str) -> str:
    if len(passphrase) < MIN_PASSPHRASE_LENGTH:
        message = _("A passphrase needs at least {least} characters.")
        raise InkedgeError(message.format(least=MIN_PASSPHRASE_LENGTH))
    return passphrase


@contextmanager
def encrypting(
    target: Path, passphrase: str | None, data_dir: Path, expected_bytes: int
) -> Iterator[Path]:
    """Yield where to write the plain file: `target` itself, unless its name ends in .age."""
    if not is_encrypted(target):
        if passphrase is not None:
            raise InkedgeError(f"{target}: to encrypt it, add .age to the name.")
        yield target
        return
    passphrase = check_passphrase(passphrase or "")
    with scratch_folder(data_dir, expected_bytes) as folder:
        plain = folder / plain_name(target).name
        yield plain
        _encrypt(plain, target, _composed(passphrase))


@contextmanager
def decrypted(source: Path, passphrase: str | None, data_dir: Path) -> Iterator[Path]:
    """Yield the plain file: `source` itself, unless its name ends in .age."""
    if not is_encrypted(source):
        yield source
        return
    if not passphrase:
        raise InkedgeError(_("{file} is encrypted. Give its passphrase.").format(file=source))
    with scratch_folder(data_dir, source.stat().st_size) as folder:
        plain = folder / "plain"
        try:
            _decrypt(source, plain, _composed(passphrase))
        except (pyrage.DecryptError, pyrage.IdentityError):
            message = _("{file} did not open. Check the passphrase, or copy the file again.")
            raise InkedgeError(message.format(file=source)) from None
        yield plain


def _encrypt(plain: Path, target: Path, passphrase: str) -> None:
    # The stretching comes before any file is opened: short of memory, pyrage ends the process.
    if plain.stat().st_size <= MAX_IN_MEMORY_BYTES:
        locked = pyrage.passphrase.encrypt(plain.read_bytes(), passphrase)
        with whole_file(target) as sealed:
            sealed.write(locked)
        return
    key = pyrage.x25519.Identity.generate()
    locked = pyrage.passphrase.encrypt(f"{key}\n".encode(), passphrase)
    with whole_file(target) as sealed, plain.open("rb") as file:
        pyrage.encrypt_io(file, sealed, [key.to_public()])
        # An older file of this name needs its own key until this one is surely on the disk.
        sealed.flush()
        os.fsync(sealed.fileno())
        with whole_file(key_file(target)) as sealed_key:
            sealed_key.write(locked)


def _decrypt(source: Path, plain: Path, passphrase: str) -> None:
    if _stretching_bytes(source):
        plain.write_bytes(_unlock(source, passphrase))
        return
    if not key_file(source).exists():
        message = _("{file} is damaged, or needs {key} beside it. Copy them again.")
        raise InkedgeError(message.format(file=source, key=key_file(source).name))
    secret = _unlock(key_file(source), passphrase).decode("ascii", "replace").strip()
    with source.open("rb") as sealed, plain.open("wb") as file:
        try:
            pyrage.decrypt_io(sealed, file, [pyrage.x25519.Identity.from_str(secret)])
        except OSError as error:
            if error.errno:
                raise
            raise pyrage.DecryptError from None  # how pyrage reports damage past the header


def _unlock(path: Path, passphrase: str) -> bytes:
    # age stretches a passphrase for a second on the machine that encrypts, and a fast PC can ask
    # for more memory than a small board has.
    if _stretching_bytes(path) + 3 * path.stat().st_size < _memory_bytes() * 0.6:
        try:
            return bytes(pyrage.passphrase.decrypt(path.read_bytes(), passphrase))
        except pyrage.DecryptError as error:
            if "Excessive work" not in str(error):
                raise
    message = _("{file} needs more memory or speed than this device has. Decrypt it on a PC first.")
    raise InkedgeError(message.format(file=path))


def _stretching_bytes(path: Path) -> int:
    """The memory that scrypt needs for this file; 0 if it is not encrypted with a passphrase."""
    with path.open("rb") as file:
        header = _SCRYPT_HEADER.match(file.read(100))
    return 1024 << int(header[1]) if header else 0


def _memory_bytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _composed(passphrase: str) -> str:
    """An é is the same passphrase however the keyboard spelled it."""
    return unicodedata.normalize("NFC", passphrase)
