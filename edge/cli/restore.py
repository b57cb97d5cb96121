from pathlib import Path
from typing import IO

import click

from edge.cli import _options, _records


@click.command("restore")
@click.argument("backup", type=_records.existing_file)
@_options.data_dir
@_records.passphrase_file
def command(backup: Path, data_dir: Path, passphrase_file: IO[str] | None) -> None:
    """Work done since the backup is kept, and erased pupils stay erased."""
    _records.merge_all(data_dir, [backup], passphrase_file, restore=True)
