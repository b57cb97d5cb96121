"""Arguments, options and output that several commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge.translation import LANGUAGES, ORIGINAL, use_language

if TYPE_CHECKING:
    from edge.recognition.recognizer import Recognizer

PATH = click.Path(path_type=Path)

ink_file = click.argument("file", type=PATH)
ink_files = click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
alphabet = click.option(
    "--alphabet",
    "-a",
    default="lower",
    show_default=True,
    help="A shipped alphabet, such as digits, upper or lower, or a rule base's path.",
)
device = click.option(
    "--device", help="The pen's node, or a part of its name.  [default: the best pen]"
)
language = click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default=ORIGINAL,
    show_default=True,
    expose_value=False,
    callback=lambda ctx, option, code: use_language(code),
    help="The language of tips and reports. All but English are model-translated.",
)


def print_json(record: Any) -> None:
    import orjson

    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    sys.stdout.buffer.write(orjson.dumps(record, option=options))


def _data_dir_or_default(ctx: click.Context, option: click.Parameter, given: Path | None) -> Path:
    from edge.settings import default_data_dir

    return given or default_data_dir()


data_dir = click.option(
    "--data",
    "data_dir",
    type=click.Path(path_type=Path, file_okay=False),
    callback=_data_dir_or_default,
    help="The folder of records and forms.  [default: $XDG_DATA_HOME/inkedge]",
)
only = click.option(
    "--only",
    metavar="SYMBOLS",
    help="Narrow the alphabet, as in bdpq; put commas between symbols with longer names.",
)


def refuse_given(names: Iterable[str], reason: str) -> None:
    """An option that would do nothing is a mistake."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{option.opts[0]} {reason}.")


def refuse_to_overwrite(output: Path, *inputs: Path) -> None:
    from edge.formats import ink_files

    if output.exists() and any(
        file.exists() and file.samefile(output)
        for path in inputs
        for file in (ink_files(path) if path.is_dir() else [path])
    ):
        raise click.UsageError(f"{output} is an input, and would be lost. Write to another name.")


def load_recognizer(alphabet: str, only: str | None) -> "Recognizer":
    from edge.recognition.recognizer import Recognizer

    recognizer = Recognizer.load(alphabet)
    if only is None:
        return recognizer
    if only in recognizer.symbols:
        return recognizer.narrowed([only])
    return recognizer.narrowed(only.split(",") if "," in only else only)
