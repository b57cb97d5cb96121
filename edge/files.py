"""Output files are written whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from edge.errors import NO_ROOM


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """Yield a binary file that takes the place of `path` only if the block finishes.

    The file is readable by its owner alone: most of what is written is children's data.
    """
    target = Path(path).resolve()
    with _naming(path):
        if target.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if target.exists() and not target.is_file():  # renaming would destroy it
            raise OSError(errno.EEXIST, "Is a device or a pipe, not a file")
        descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".inkedge-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    except OSError as error:
        if error.errno in NO_ROOM:  # a failed write names no file
            error.filename = os.fspath(path)
        raise
    finally:
        Path(draft).unlink(missing_ok=True)
    _sync(target.parent)


@contextmanager
def whole_folder(target: Path) -> Iterator[Path]:
    """Yield a folder that gets the name `target`, which must be free, if the block finishes."""
    with _naming(target):
        if target.exists():
            raise OSError(errno.EEXIST, "A new folder is needed, and this name is taken")
        draft = Path(tempfile.mkdtemp(dir=target.parent, prefix=f"{target.name}-unfinished-"))
    try:
        yield draft
        draft.rename(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _sync(target.parent)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """An error names what the user asked for, not our draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
