import errno
import os
import random

import pyrage
import pytest

from edge.errors import InkedgeError
from edge.records import encryption
from edge.records.encryption import decrypted, encrypting

PASSPHRASE = "três cavalos"


class Unstretched:
    """Real stretching takes a second a call; the commands' and jobs' tests go through it."""

    HEADER = b"age-encryption.org/v1\n-> scrypt salt 1\n"

    def encrypt(self, plain, passphrase):
        return self.HEADER + passphrase.encode() + plain

    def decrypt(self, sealed, passphrase):
        return sealed.removeprefix(self.HEADER + passphrase.encode())


def test_a_large_file_streams_to_a_key_that_the_passphrase_locks(tmp_path, monkeypatch):
    monkeypatch.setattr(encryption, "MAX_IN_MEMORY_BYTES", 1000)
    monkeypatch.setattr(pyrage, "passphrase", Unstretched())
    target, content = tmp_path / "big.zip.age", random.Random(0).randbytes(200_000)
    with encrypting(target, PASSPHRASE, tmp_path, 0) as plain:
        plain.write_bytes(content)

    assert sorted(path.name for path in tmp_path.iterdir()) == ["big.zip.age", "big.zip.age.key"]
    with decrypted(target, "tre\u0302s cavalos", tmp_path) as plain:
        assert plain.read_bytes() == content

    target.write_bytes(target.read_bytes()[:-100])
    with (
        pytest.raises(InkedgeError, match="copy the file"),
        decrypted(target, PASSPHRASE, tmp_path),
    ):
        pass
    encryption.key_file(target).unlink()
    with (
        pytest.raises(InkedgeError, match=r"\.key beside"),
        decrypted(target, PASSPHRASE, tmp_path),
    ):
        pass


def test_a_disk_that_fills_leaves_the_older_file_with_its_key(tmp_path, monkeypatch):
    monkeypatch.setattr(encryption, "MAX_IN_MEMORY_BYTES", 0)
    monkeypatch.setattr(pyrage, "passphrase", Unstretched())
    target = tmp_path / "big.zip.age"
    with encrypting(target, PASSPHRASE, tmp_path, 0) as plain:
        plain.write_bytes(b"older")

    def sync(descriptor):
        if os.fstat(descriptor).st_size > 100_000:
            raise OSError(errno.ENOSPC, "Full")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(OSError, match="Full"), encrypting(target, PASSPHRASE, tmp_path, 0) as plain:
        plain.write_bytes(bytes(200_000))

    with decrypted(target, PASSPHRASE, tmp_path) as plain:
        assert plain.read_bytes() == b"older"


@pytest.mark.parametrize(("memory_bytes", "work_factor"), [(512 * 2**20, 19), (2**60, 40)])
def test_a_board_too_small_or_slow_for_a_file_says_so(
    tmp_path, monkeypatch, memory_bytes, work_factor
):
    monkeypatch.setattr(encryption, "_memory_bytes", lambda: memory_bytes)
    path, blank = tmp_path / "from-a-fast-pc.zip.age", "A" * 43
    header = f"age-encryption.org/v1\n-> scrypt {blank[:22]} {work_factor}\n{blank}\n--- {blank}\n"
    path.write_bytes(header.encode() + bytes(32))

    with pytest.raises(InkedgeError, match="more memory"), decrypted(path, PASSPHRASE, tmp_path):
        pass


@pytest.mark.parametrize(
    ("name", "passphrase", "message"),
    [("a.zip.age", "short", "at least 8"), ("a.zip", PASSPHRASE, r"add \.age")],
)
def test_nothing_is_written_weaker_than_was_meant(tmp_path, name, passphrase, message):
    with (
        pytest.raises(InkedgeError, match=message),
        encrypting(tmp_path / name, passphrase, tmp_path, 0),
    ):
        pass
