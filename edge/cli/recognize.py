from pathlib import Path

import click

from edge.cli import _options
from edge.cli._progress import counted


@click.command("recognize")
@_options.ink_file
@_options.alphabet
@_options.only
@_options.as_json
def command(file: Path, alphabet: str, only: str | None, as_json: bool) -> None:
    from edge.formats import read_ink

    recognizer = _options.load_recognizer(alphabet, only)
    for ink in counted(read_ink(file), printed=True):
        result = recognizer.recognize(ink)
        if as_json:
            _options.print_json(result.as_json())
        else:
            print(result)
