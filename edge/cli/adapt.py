from pathlib import Path
from typing import TYPE_CHECKING

import click

from edge.cli import _options, _records
from edge.cli._progress import counted

if TYPE_CHECKING:
    from edge.learning.hand import Hand


@click.command("adapt")
@click.argument("files", type=_options.PATH, nargs=-1, metavar="[FILE]...")
@_options.alphabet
@click.option("--output", "-o", type=_options.PATH, metavar="RULES", help="Write the tuned rules.")
@click.option("--pupil", metavar="NAME", help="Keep the examples as this pupil's, for the kiosk.")
@click.option("--undo", is_flag=True, help="Take back the pupil's latest example.")
@click.option("--forget", is_flag=True, help="Take back all the pupil's examples.")
@_options.data_dir
def command(
    files: tuple[Path, ...],
    alphabet: str,
    output: Path | None,
    pupil: str | None,
    undo: bool,
    forget: bool,
    data_dir: Path,
) -> None:
    from edge.formats.labelled import read_labelled
    from edge.learning.adaptation import adapted
    from edge.recognition.alphabets import locate
    from edge.recognition.recognizer import Recognizer

    if pupil is None and (undo or forget or not (files and output)):
        raise click.UsageError("Give FILE and --output, or --pupil.")
    if bool(files) + undo + forget > 1:
        raise click.UsageError("Give only one of FILE, --undo and --forget.")
    if output:
        _options.refuse_to_overwrite(output, locate(alphabet), *files)
    recognizer, inks = Recognizer.load(alphabet), list(counted(read_labelled(files)))
    rules = adapted(recognizer.rule_base, inks)  # which also checks the ink
    if pupil is not None:
        hand = _hand_of(pupil, data_dir, output)
        if forget:
            hand.forget()
        elif undo:
            hand.undo()
        elif inks:
            hand.learn(recognizer.name, inks)
        click.echo(f"Examples kept for {pupil}: {len(hand.examples())}.")
        rules = hand.tune(recognizer).rule_base
    if output:
        rules.save(output)
        added = len(rules.rules.sets) - len(recognizer.rule_base.rules.sets)
        click.echo(f"Wrote {output}: {recognizer.name}, and {added} of the writer's own rules.")


def _hand_of(pupil: str, data_dir: Path, output: Path | None) -> "Hand":
    from edge.errors import InkedgeError
    from edge.learning.hand import Hand
    from edge.records.model import Kind
    from edge.records.store import Store, require_owner

    require_owner(data_dir)
    with Store.open_existing(data_dir) as store:
        if output:
            _records.check_target(output, store)
        found = _records.find_pupil(store, pupil)
        if found.kind is not Kind.PUPIL:
            raise InkedgeError(f'"{pupil}" is not in the class. See `inkedge pupils`.')
        return Hand(store.pupil_folder(found.id))
