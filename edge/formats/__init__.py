"""Ink files: one module a format, chosen by the file's extension."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from types import ModuleType
from typing import IO

from edge.errors import InkedgeError, in_words
from edge.files import whole_file, whole_folder
from edge.formats._source import NotInk, OverLimit, Source, is_gzip
from edge.ink import Ink

_GZIP_LEVEL = 4  # ink packs about a tenth larger than at 6, in a third of the time
# Each module has read(file, path), write(file, inks) or both, and SAMPLES_PER_FILE if that is few.
_READ = {
    **{f".{name}": name for name in ("jsonl", "inkml", "unipen", "svc", "evemu", "evtest")},
    ".xml": "inkml",
    ".dat": "unipen",
    ".csv": "point_table",
    ".tsv": "point_table",
}
_WRITTEN = {
    **{f".{name}": name for name in ("jsonl", "inkml", "svc", "svg", "png")},
    ".xml": "inkml",
    ".csv": "point_table",
}


def read_ink(path: str | os.PathLike[str]) -> Iterator[Ink]:
    """Yield the samples of an ink file, a device recording or a folder of them, in order."""
    path = Path(path)
    try:
        yield from _read_folder(path) if path.is_dir() else _read_file(path)
    except OSError as error:
        raise InkedgeError(in_words(error, path)) from None


def write_ink(path: str | os.PathLike[str], inks: Iterable[Ink]) -> None:
    """Write the samples, whole or not at all.

    If they are more than a file of this format holds, `path` becomes a folder of such files.
    """
    path, inks = Path(path), iter(inks)
    module = _format_of(path, _WRITTEN, "write")
    if most := getattr(module, "SAMPLES_PER_FILE", None):
        first = [*islice(inks, most + 1)]
        if not first:
            raise InkedgeError(f"{path}: there is no ink to write. Give at least one sample.")
        inks = chain(first, inks)
        if len(first) > most:
            write_folder(path, inks, _extension(path) + ".gz" * is_gzip(path))
            return
    with whole_file(path) as file:
        _write(file, path, inks)


def _write(file: IO[bytes], path: Path, inks: Iterable[Ink]) -> None:
    writer = _format_of(path, _WRITTEN, "write").write
    if is_gzip(path):
        with gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as packed:
            writer(packed, inks)
    else:
        writer(file, inks)


def write_folder(path: Path, inks: Iterable[Ink], extension: str) -> None:
    """A new folder of numbered files, each as full as its format allows."""
    inks = iter(inks)
    most = _format_of(Path(f"ink{extension}"), _WRITTEN, "write").SAMPLES_PER_FILE
    with whole_folder(path) as folder:
        for number, batch in enumerate(iter(lambda: [*islice(inks, most)], []), 1):
            ink = batch[0]
            known = (ink.writer, ink.label, ink.annotations.get("try")) if most == 1 else ()
            # No underscores: other programs read a child's details from such names.
            words = ("".join(re.findall(r"[^\W_]", str(part or "")))[:20] for part in known)
            name = "-".join(filter(None, (f"{number:04}", *words)))
            target = folder / (name.encode()[:200].decode(errors="ignore") + extension)
            with target.open("wb") as file:
                _write(file, target, batch)
        os.sync()  # once, where a sync for each file would take minutes on a card


def _read_file(path: Path) -> Iterator[Ink]:
    reader = _format_of(path, _READ, "read").read
    try:
        with path.open("rb") as file:
            source = Source(file, path)
            for ink in reader(io.BufferedReader(source, 2**16), path):
                source.sample_ended = True
                yield ink
    except OverLimit as error:
        raise InkedgeError(*error.args) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InkedgeError(f"{path}: damaged gzip data ({error}). Copy the file again.") from None
    except MemoryError:
        raise InkedgeError(f"{path}: a sample is too large for this memory. Split it.") from None


def _read_folder(folder: Path) -> Iterator[Ink]:
    found = False
    for path in ink_files(folder):
        try:
            for ink in _read_file(path):
                yield ink.replace(
                    annotations={"file": _printable(path.relative_to(folder)), **ink.annotations}
                )
        except NotInk:
            continue
        found = True
    if not found:
        raise InkedgeError(f"{folder}: no ink files. Their names must end in {', '.join(_READ)}.")


def ink_files(folder: Path) -> list[Path]:
    """In the order people count: 2 before 10. Links to folders are not followed."""

    def fail(error: OSError) -> None:
        raise error

    paths = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if name[0] != "."]
        paths += [Path(parent, name) for name in names if name[0] != "."]
    return sorted(
        (path for path in paths if _extension(path) in _READ and path.is_file()),
        key=lambda path: (re.sub(r"\d+", lambda run: run[0].zfill(20), str(path)), path),
    )


def _printable(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def _extension(path: Path) -> str:
    return (Path(path.stem) if is_gzip(path) else path).suffix.lower()


def _format_of(path: Path, modules: dict[str, str], verb: str) -> ModuleType:
    if (extension := _extension(path)) not in modules:
        raise InkedgeError(
            f"{path}: unknown kind of file to {verb}. Its name must end in {', '.join(modules)}, "
            "with or without .gz."
        )
    return import_module(f"edge.formats.{modules[extension]}")
