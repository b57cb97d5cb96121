from pathlib import Path
from typing import Any

import click

from edge.cli import _options
from edge.cli._progress import counted

_EXPERIMENTS = ["crisp", "distance", "grid", "pc", "samples", "variants", "tuners", "network"]


@click.command("study", context_settings={"show_default": True})
@_options.ink_files
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path, file_okay=False),
    required=True,
    help="A folder for study.md, and a .csv and a .png of each experiment.",
)
@click.option(
    "--experiment",
    "-e",
    "names",
    type=click.Choice(_EXPERIMENTS),
    multiple=True,
    help="Run only these.",
)
@click.option("--most-samples", type=click.IntRange(2), default=100, help="To take of each symbol.")
@click.option("--folds", type=click.IntRange(2), default=3, help="Of each cross-validation.")
@click.option(
    "--evaluations", type=click.IntRange(1), default=8000, help="Each tuner may try so many."
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Seeds all that is random.")
@click.option(
    "--style",
    type=click.Choice(["lower", "cursive"]),
    default="lower",
    help="How the files' a, f, s, t, v and x are meant to be formed.",
)
@_options.as_json
def command(
    files: tuple[Path, ...], output: Path, names: tuple[str, ...], as_json: bool, **effort: Any
) -> None:
    from edge.cli._terminal import print_table
    from edge.evaluation.findings import Effort, some_of
    from edge.evaluation.study import EXPERIMENTS
    from edge.formats.labelled import read_labelled
    from edge.reports.study import write_findings, write_summary

    plan, given = Effort(**effort), list(counted(read_labelled(files)))
    inks = some_of(given, plan.most_samples, plan.seed)
    about = (
        f"{len(inks):,} of {len(given):,} samples; {len({ink.label for ink in inks})} symbols; "
        f"{len({ink.writer for ink in inks} - {None})} known writers; seed {plan.seed}."
    )
    output.mkdir(parents=True, exist_ok=True)
    click.echo(about, err=True)
    found = {}
    for name in dict.fromkeys(names or EXPERIMENTS):
        click.echo(f"Running {name}...", err=True)
        findings = found[name] = EXPERIMENTS[name](inks, plan)
        write_findings(output, name, findings)
        write_summary(output, about, found)
        if as_json:
            rows = [dict(zip(findings.header, row, strict=True)) for row in findings.rows]
            _options.print_json({"experiment": name, "rows": rows})
        else:
            print_table(findings.title, findings.header, findings.rows)
    click.echo(f"Wrote {output / 'study.md'}.", err=True)
