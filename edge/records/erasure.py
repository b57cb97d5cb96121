"""Erasing pupils for good."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from edge.files import whole_file
from edge.records.database import plain_errors
from edge.records.scratch import remove_abandoned_scratch
from edge.records.store import Store
from edge.translation import _

# The random ids of erased pupils, and nothing else about them. It lies outside the store so that
# it outlasts a damaged one, which is just when old backups get restored.
FILE_NAME = "erased.txt"
UNFINISHED = "erasure-unfinished"


def erased_ids(data_dir: Path) -> set[str]:
    path = data_dir / FILE_NAME
    return set(path.read_text("ascii", "replace").split()) if path.exists() else set()


def erase(store: Store, pupil_ids: Iterable[str]) -> str:
    """Erase the pupils and all their work, and say so. It rewrites the whole store, so is slow."""
    known = erased_ids(store.data_dir)
    if new := set(pupil_ids) - known:
        with plain_errors(store.path), whole_file(store.data_dir / FILE_NAME) as file:
            file.write("".join(f"{pupil_id}\n" for pupil_id in sorted(known | new)).encode())
    if not finish_erasing(store):
        return _("Erased. The last traces will be overwritten once the disk has time and room.")
    said = _("Erased for good. Backups and exports made earlier still hold the work: delete them.")
    if damaged := sorted(path.name for path in store.data_dir.glob("records-damaged-*")):
        also = _("So may these damaged records on the device: {files}.")
        said += " " + also.format(files=", ".join(damaged))
    return said


def finish_erasing(store: Store) -> bool:
    """Carry out every erasure on the list, even one cut short. False if traces are still left."""
    erased = erased_ids(store.data_dir)
    if doomed := [(pupil.id,) for pupil in store.pupils(None) if pupil.id in erased]:
        with store.writing() as db:
            db.executemany("DELETE FROM pupils WHERE id = ?", doomed)
            db.execute("DELETE FROM setups WHERE id NOT IN (SELECT setup_id FROM tries)")
            store.set_setting(UNFINISHED, True)
    if not store.setting(UNFINISHED):
        return True
    with plain_errors(store.path):
        remove_abandoned_scratch(store.data_dir)
        for folder in store.data_dir.glob("pupils/*"):
            if folder.name in erased:
                _overwrite_and_remove(folder)
    if not _empty_the_log(store) or shutil.disk_usage(store.data_dir).free < 2 * store.size_bytes():
        return False
    _rewrite(store)
    if finished := _empty_the_log(store):
        store.set_setting(UNFINISHED, False)
    return finished


def _rewrite(store: Store) -> None:
    """secure_delete zeroes rows, but not copies that SQLite left when it moved them between pages.

    VACUUM writes every page afresh, by way of a whole copy. That must lie beside the records: the
    system's temporary folder is memory on a read-only root, and may be another disk anywhere.
    """
    folder = str(store.data_dir.absolute()).replace("'", "''")
    store.rows(f"PRAGMA temp_store_directory = '{folder}'")
    try:
        store.rows("VACUUM")
    finally:
        store.rows("PRAGMA temp_store_directory = ''")  # it holds for the whole process


def _empty_the_log(store: Store) -> bool:
    """A reader, such as an export under way, can prevent it."""
    return not store.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]


def _overwrite_and_remove(folder: Path) -> None:
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink():
            with path.open("r+b") as file:
                size = path.stat().st_size
                file.writelines(bytes(min(2**20, size - at)) for at in range(0, size, 2**20))
                file.flush()
                os.fsync(file.fileno())
    shutil.rmtree(folder)
