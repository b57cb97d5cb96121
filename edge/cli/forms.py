from pathlib import Path

import click

from edge.cli import _options
from edge.cli._progress import counted
from edge.errors import InkedgeError

_style = click.option(
    "--alphabet",
    "-a",
    "style",
    default="lower",
    show_default=True,
    help="A style of letter forms, such as digits, upper, lower or cursive.",
)


@click.group("forms")
def command() -> None:
    pass


@command.command("list")
@_style
@_options.data_dir
@_options.as_json
def list_forms(style: str, data_dir: Path, as_json: bool) -> None:
    """Name each letter's forms, and say which are switched off."""
    from edge.forms.book import FormBook

    book = FormBook.load(data_dir)
    for letter in book.style(style).letters:
        variants = book.variants(letter, style)
        if as_json:
            _options.print_json({"letter": letter, "forms": variants})
        else:
            names = (name if is_on else f"{name} (off)" for name, is_on in variants.items())
            click.echo(f"{letter}  {', '.join(names)}")


@command.command()
@click.argument("output", type=_options.PATH, metavar="OUT")
@_style
@click.option("--letters", default="", help="Only these characters, accented ones included.")
@click.option("--models", is_flag=True, help="Only the form that pupils are shown.")
@_options.data_dir
def sheet(output: Path, style: str, letters: str, models: bool, data_dir: Path) -> None:
    """Draw the accepted forms on a sheet: OUT.png, OUT.pdf or OUT.svg."""
    from edge.forms.book import FormBook, letters_of
    from edge.forms.sheet import save_sheet

    book = FormBook.load(data_dir)
    chosen = dict.fromkeys(letters_of("".join(letters.split())) or book.style(style).letters)
    if missing := [letter for letter in chosen if not book.forms(letter, style)]:
        raise InkedgeError(
            f"There is no form for {' '.join(missing)}. Record one, or leave it out."
        )
    shown = slice(1 if models else None)
    save_sheet(output, [form for letter in chosen for form in book.forms(letter, style)[shown]])


@command.command("write")
@click.argument("output", type=_options.PATH, metavar="OUT")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@_style
@click.option(
    "--writers", type=click.IntRange(1, 1000), default=3, show_default=True, help="How many hands."
)
@click.option(
    "--variation",
    type=click.FloatRange(0, 5),
    default=1.0,
    show_default=True,
    help="0 is the exact model, 1 a tidy hand and 2 an untidy one.",
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@_options.data_dir
def write_samples(
    output: Path,
    texts: tuple[str, ...],
    style: str,
    writers: int,
    variation: float,
    seed: int,
    data_dir: Path,
) -> None:
    """Write synthetic ink to try the other commands on.

    Each writer writes each TEXT, or with none every letter of the style.
    """
    import numpy as np

    from edge.formats import write_ink
    from edge.forms.book import FormBook
    from edge.forms.synthetic import write

    book, rng = FormBook.load(data_dir), np.random.default_rng(seed)
    inks = (
        write(text, style, seed=rng, variation=variation, book=book).replace(
            writer=f"synthetic-{writer + 1}"
        )
        for writer in range(writers)
        for text in texts or book.style(style).letters
    )
    write_ink(output, counted(inks))


@command.command()
@click.argument("letter")
@click.argument("name")
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False))
@_style
@_options.data_dir
def switch(letter: str, name: str, state: str, style: str, data_dir: Path) -> None:
    """Switch one form of a letter on or off.

    For example: switch -a digits 7 crossed off
    """
    from edge.forms.school import switch_variant

    switch_variant(style, letter, name, on=state == "on", data_dir=data_dir)


@command.command()
@_options.ink_file
@_style
@click.option("--letter", help="The character that was written, if the file has no label.")
@click.option("--only", is_flag=True, help="Switch every other form of the letter off.")
@_options.data_dir
def record(file: Path, style: str, letter: str | None, only: bool, data_dir: Path) -> None:
    """Make each sample the school's own form of its letter.

    A school has one form of a letter, so of several samples the last is kept.
    """
    from edge.formats import read_ink
    from edge.forms.book import FormBook
    from edge.forms.school import record_form

    if not (inks := list(read_ink(file))):
        raise InkedgeError(f"{file}: there is no ink in it. Write the letter, and save it again.")
    styles = FormBook.load(data_dir).style_names()
    for number, ink in enumerate(inks, 1):
        try:
            if not (written := letter or ink.label):
                raise InkedgeError("It has no label. Name the character with --letter.")
            record_form(style, written, ink, only=only, data_dir=data_dir)
        except InkedgeError as error:
            raise InkedgeError(f"{file}, sample {number}: {error}") from None
        click.echo(f"Recorded {written} in {style}.")
    if style not in styles:
        click.echo(f"{style} is a new style, beside {', '.join(styles)}.")


@command.command()
@click.argument("letter")
@_style
@_options.data_dir
def reset(letter: str, style: str, data_dir: Path) -> None:
    """Go back to the shipped forms of a letter."""
    from edge.forms.school import reset_letter

    reset_letter(style, letter, data_dir)
