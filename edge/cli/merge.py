from pathlib import Path
from typing import IO

import click

from edge.cli import _options, _records


@click.command("merge")
@click.argument(
    "backups", type=_records.existing_file, nargs=-1, required=True, metavar="BACKUP..."
)
@_options.data_dir
@_records.passphrase_file
def command(backups: tuple[Path, ...], data_dir: Path, passphrase_file: IO[str] | None) -> None:
    """Merging again adds no duplicates. Pupils who only share a name stay apart, and a pupil
    erased on either side is erased. BACKUP may also be a store that was set aside as damaged.
    """
    _records.merge_all(data_dir, backups, passphrase_file, restore=False)
