"""The `inkedge` command. Each module here holds one thin command and imports its work on use."""

import inspect
import io
import os
import signal
import sys
from importlib import import_module

import click

from edge.errors import InkedgeError, in_words

# Each name is a module here. Its summary stands in this table, so that the list imports none of
# them; the docstring of its `command` holds the rest of its help.
_SECTIONS = {
    "In the classroom": {
        "kiosk": "Run the kiosk: lessons, exercises and free writing.",
        "pupils": "List the pupils, after adding or erasing any.",
        "forms": "See the letter forms, switch some off, or record your own.",
        "pin": "Say whether the teacher's PIN is set, or reset it.",
    },
    "Records": {
        "report": "Write a printable report on the class, or on one child.",
        "export": "Export stored ink, or verdicts and measures.",
        "backup": "Back up the records, forms, protocols and taught alphabets.",
        "restore": "Bring back a backup's pupils, work, settings and files.",
        "merge": "Add the pupils and work of other kiosks' backups.",
    },
    "Ink files": {
        "recognize": "Say which symbol each sample shows.",
        "explain": "Show the winning rule and its closest rival.",
        "assess": "Check how each letter or word was formed, and give one tip.",
        "measure": "Measure time, movement, pressure and shape in each sample.",
        "exercise": "Make a pen-control exercise, or score ink against one.",
        "convert": "Convert ink between formats, chosen by extension.",
    },
    "Alphabets and rule bases": {
        "train": "Make a rule base from labelled ink.",
        "adapt": "Tune an alphabet to one writer, from their labelled ink.",
        "rules": "Print an alphabet's rules as IF-THEN text.",
        "evaluate": "Measure accuracy on labelled ink.",
        "tune": "Tune a FUBAR rule base on labelled ink.",
        "study": "Rerun the published experiments, and write tables and plots.",
    },
    "The device": {
        "doctor": "Check this machine, and say how to cure what is wrong.",
        "calibrate": "Calibrate the tablet and touch panel, or print a ruled sheet.",
        "bench": "Time the kiosk's real loop on this machine.",
        "appliance": "Turn a Raspberry Pi into a kiosk that starts and heals itself.",
    },
}
_SUMMARIES = {name: summary for section in _SECTIONS.values() for name, summary in section.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_SUMMARIES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _SUMMARIES and cmd_name not in self.commands:
            command = import_module(f"{__name__}.{cmd_name}").command
            command.help = f"{_SUMMARIES[cmd_name]}\n\n{inspect.cleandoc(command.help or '')}"
            self.add_command(command)
        return self.commands.get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _SUMMARIES:
            for name in _SUMMARIES:  # click suggests a near name from among those loaded
                self.get_command(ctx, name)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _SUMMARIES))
        for title, section in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in section.items()])

    def invoke(self, ctx: click.Context) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a label may be in a script the locale lacks
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Keep Python's own last flush quiet.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(128 + signal.SIGPIPE)
        except MemoryError:
            click.echo("inkedge: out of memory. Give it fewer or smaller samples.", err=True)
            ctx.exit(2)
        except (InkedgeError, OSError) as error:
            said = in_words(error) if isinstance(error, OSError) else error
            click.echo(f"inkedge: {said}", err=True)
            ctx.exit(2)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Try `inkedge kiosk --demo`, or `inkedge COMMAND --help`.",
)
@click.version_option(package_name="inkedge", prog_name="inkedge")
def main() -> None:
    """Recognise and assess handwriting from a drawing tablet, offline."""
