import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge.cli import _options
from edge.cli.kiosk import size
from edge.errors import InkedgeError

if TYPE_CHECKING:
    from edge.diagnostics.bench import Plan

OVER_BUDGET = 1

_OF_THE_LOOP = ("glyphs", "pace", "idle_s", "budget_ms", "size")


@click.command("bench", context_settings={"show_default": True})
@click.argument("files", type=_options.PATH, nargs=-1, metavar="[FILE]...")
@_options.alphabet
@click.option(
    "--glyphs", type=click.IntRange(1, 100_000), default=60, help="How many symbols to write."
)
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, help="Chooses the ink.")
@click.option(
    "--pace",
    type=click.FloatRange(0.1, 100),
    default=4.0,
    help="Write this many times as fast as the ink was.",
)
@click.option("--idle-s", type=click.FloatRange(0, 3600), default=2.0, help="How long to sit idle.")
@click.option("--budget-ms", type=click.FloatRange(0), default=100.0, help="Exit 1 if over this.")
@size
@click.option(
    "--compare",
    type=_options.PATH,
    nargs=2,
    metavar="BEFORE AFTER",
    help="Compare two runs saved with --json.",
)
@click.option(
    "--sweep",
    type=_options.PATH,
    metavar="PLOT",
    help="Train rule bases of several sizes; plot speed against accuracy (.png, .svg or .pdf).",
)
@click.option(
    "--grid-side",
    type=click.IntRange(2, 6),
    multiple=True,
    default=(2, 3, 4, 5),
    help="For --sweep: cells along a side. May be repeated.",
)
@click.option(
    "--rules",
    type=click.IntRange(1, 16),
    multiple=True,
    default=(1, 3, 8),
    help="For --sweep: rules a symbol. May be repeated.",
)
@_options.as_json
def command(
    as_json: bool,
    compare: tuple[Path, Path] | None,
    sweep: Path | None,
    grid_side: tuple[int, ...],
    rules: tuple[int, ...],
    **plan: Any,
) -> None:
    """It needs no tablet, screen or data. Given labelled ink, it also measures accuracy."""
    if compare:
        _options.refuse_given(["sweep", *plan], "cannot go with --compare")
    if sweep:
        _options.refuse_given(_OF_THE_LOOP, "cannot go with --sweep, which times no kiosk")
    else:
        _options.refuse_given(["grid_side", "rules"], "needs --sweep")
    from edge.diagnostics import bench, comparison

    if compare:
        record = comparison.compare(*compare)
    elif sweep:
        record = _sweep(sweep, bench.Plan(**plan), grid_side, rules)
    else:
        record = _run(bench.Plan(**plan))
    if as_json:
        _options.print_json(record)
    else:
        from edge.cli import _bench_tables as tables  # only now, as rich would swell the memory

        if compare:
            tables.print_comparison(record)
        elif sweep:
            tables.print_sweep(record)
        else:
            tables.print_run(record)
    if record.get("within_budget") is False:
        click.get_current_context().exit(OVER_BUDGET)


def _run(plan: "Plan") -> dict[str, Any]:
    from edge.diagnostics import bench

    hidden = not sys.stderr.isatty()
    with click.progressbar(length=100, label="Writing", file=sys.stderr, hidden=hidden) as bar:
        return bench.run(plan, lambda share: bar.update(round(100 * share) - bar.pos))


def _sweep(
    plot: Path, plan: "Plan", grid_sides: tuple[int, ...], rule_counts: tuple[int, ...]
) -> dict[str, Any]:
    from edge.cli._terminal import progress_bar
    from edge.diagnostics import sweep
    from edge.files import whole_file

    kind = plot.suffix.lower().removeprefix(".")
    if kind not in ("png", "svg", "pdf"):
        raise InkedgeError(f"{plot}: the plot's name must end in .png, .svg or .pdf.")
    with whole_file(plot) as file, progress_bar("Training") as advance:
        record = sweep.sweep(plan, grid_sides, rule_counts, advance)
        sweep.plot(record, file, kind)
    return record
