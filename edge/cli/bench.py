from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge.cli import _options
from edge.cli.kiosk import size
from edge.errors import InkedgeError

if TYPE_CHECKING:
    from edge.diagnostics.bench import Settings

OVER_BUDGET = 1


@click.command("bench", context_settings={"show_default": True})
@click.argument("files", type=_options.PATH, nargs=-1, metavar="[FILE]...")
@_options.alphabet
@click.option("--glyphs", type=click.IntRange(1, 100_000), default=60, help="How many to write.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0)
@click.option(
    "--pace", type=click.FloatRange(0.1, 100), default=4.0, help="Times the ink's own speed."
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
    "--grid-side", type=click.IntRange(2, 6), multiple=True, default=(2, 3, 4, 5), help="To sweep."
)
@click.option(
    "--rules", type=click.IntRange(1, 16), multiple=True, default=(1, 3, 8), help="To sweep."
)
@_options.as_json
def command(
    as_json: bool,
    compare: tuple[Path, Path] | None,
    sweep: Path | None,
    grid_side: tuple[int, ...],
    rules: tuple[int, ...],
    **settings: Any,
) -> None:
    """It needs no tablet, screen or data. Given labelled ink, it also measures accuracy."""
    if compare and sweep:
        raise click.UsageError("Give --compare or --sweep, not both.")
    from edge.diagnostics import bench, comparison

    if sweep:
        record = _sweep(sweep, bench.Settings(**settings), grid_side, rules)
    else:
        record = comparison.compare(*compare) if compare else bench.run(bench.Settings(**settings))
    if as_json:
        _options.print_json(record)
    else:
        from edge.cli import _bench_tables as tables  # only now, as rich would swell the memory

        if sweep:
            tables.print_sweep(record)
        else:
            (tables.print_comparison if compare else tables.print_run)(record)
    if record.get("within_budget") is False:
        click.get_current_context().exit(OVER_BUDGET)


def _sweep(
    plot: Path, settings: "Settings", grid_sides: tuple[int, ...], rule_counts: tuple[int, ...]
) -> dict[str, Any]:
    from edge.cli._terminal import progress_bar
    from edge.diagnostics import sweep
    from edge.files import whole_file

    kind = plot.suffix.lower().removeprefix(".")
    if kind not in ("png", "svg", "pdf"):
        raise InkedgeError(f"{plot}: the plot's name must end in .png, .svg or .pdf.")
    with whole_file(plot) as file, progress_bar("Training") as advance:
        record = sweep.sweep(settings, grid_sides, rule_counts, advance)
        sweep.plot(record, file, kind)
    return record
