from pathlib import Path
from typing import IO

import click

from edge.cli import _options, _records
from edge.cli._progress import working
from edge.errors import InkedgeError


@click.command("backup")
@_records.target
@_options.data_dir
@_records.passphrase_file
def command(target: Path, data_dir: Path, passphrase_file: IO[str] | None) -> None:
    """OUT is a zip file. End its name in .zip.age to encrypt it."""
    from edge.records.backup import write_backup
    from edge.records.store import Store

    with Store.open_existing(data_dir) as store:
        if not store.path.exists():
            raise InkedgeError(f"{data_dir} holds no records. Name their folder with --data.")
        _records.check_target(target, store)
        passphrase = _records.passphrase_for([target], passphrase_file, new=True)
        with working("Backing up"):
            write_backup(store, target, passphrase)
