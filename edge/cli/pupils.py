from pathlib import Path

import click

from edge.cli import _options, _records


@click.command("pupils")
@_options.data_dir
@click.option("--import", "class_list", type=_records.existing_file, help="Add a CSV class list.")
@click.option("--add", multiple=True, metavar="NAME", help="Add a pupil. May be repeated.")
@click.option("--erase", multiple=True, metavar="WHO", help="Erase this name, code or id for good.")
@click.option("--yes", is_flag=True, help="Erase without asking.")
@_options.as_json
def command(
    data_dir: Path,
    class_list: Path | None,
    add: tuple[str, ...],
    erase: tuple[str, ...],
    yes: bool,
    as_json: bool,
) -> None:
    from edge.records import erasure
    from edge.records.class_list import import_class_list
    from edge.records.model import Pupil
    from edge.records.store import Store

    opened = _records.open_to_change if class_list or add or erase else Store.open_existing
    with opened(data_dir) as store:
        if doomed := [_records.find_pupil(store, wanted) for wanted in erase]:
            names = ", ".join(pupil.name for pupil in doomed)
            if not yes:
                click.confirm(f"Erase {names} and all their work for good?", abort=True, err=True)
            click.echo(erasure.erase(store, [pupil.id for pupil in doomed]), err=True)
        if class_list:
            click.echo(import_class_list(store, class_list), err=True)
        for name in add:
            store.add_pupil(name)
        tries = dict(store.rows("SELECT pupil_id, count(*) FROM tries GROUP BY pupil_id"))
        pupils = store.pupils(None)
    line = "{id:16}  {kind:5}  {hand:5}  {strictness:10}  {tries:>6}  {name}"
    if not as_json:
        click.echo(line.format_map({key: key for key in (*Pupil._fields, "tries")}))
    for pupil in pupils:
        row = {**pupil._asdict(), "tries": tries.get(pupil.id, 0)}
        if as_json:
            _options.print_json(row)
        else:
            click.echo(line.format_map(row))
