from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from edge.cli import _options
from edge.cli._progress import counted
from edge.errors import InkedgeError
from edge.translation import _

if TYPE_CHECKING:
    from edge.assessment.measures import Reference
    from edge.ink import Ink


@click.command("measure")
@_options.ink_file
@click.option(
    "--per",
    type=click.Choice(["letter", "stroke"]),
    help="Also measure each printed letter or each stroke of a sample.",
)
@click.option(
    "--reference",
    "references",
    type=_options.PATH,
    multiple=True,
    metavar="FILE",
    help="Ink to grade speed and pressure against. May be repeated.",
)
@click.option(
    "--against",
    type=click.Choice(["class", "own", "calibration"]),
    help="Grade against all the reference ink (the default), the same writer's part of it, or its "
    "samples marked slow, normal, fast, weak and strong. With no --reference, calibration means "
    "the levels from `inkedge calibrate`.",
)
@_options.language
@_options.data_dir
@_options.as_json
def command(
    file: Path,
    per: str | None,
    references: tuple[Path, ...],
    against: str | None,
    data_dir: Path,
    as_json: bool,
) -> None:
    from edge.assessment.measures import measure, measure_letters, measure_strokes
    from edge.formats import read_ink

    if against in ("class", "own") and not references:
        raise InkedgeError("--against needs ink to grade against. Name it with --reference FILE.")
    reference_for = _references(references, against or "class") if references else None
    if against and not references:
        reference_for = _calibrated(data_dir)
    for number, ink in enumerate(counted(read_ink(file), printed=True), 1):
        measures = measure(ink)
        record = {"label": ink.label, "writer": ink.writer, **measures.as_json()}
        if reference_for:
            grades = reference_for(ink).grade(measures)
            record["grades"] = {quality: grade.as_json() for quality, grade in grades.items()}
        if per:
            parts = measure_letters(ink) if per == "letter" else measure_strokes(ink)
            record["parts"] = [part.as_json() for part in parts]
        if as_json:
            _options.print_json(record)
            continue
        names = (repr(name) for name in (ink.label, ink.writer) if name)
        heading = ", ".join([f"Sample {number}", *names])
        _show(heading, record)
        for place, part in enumerate(record.get("parts", ()), 1):
            _show(f"{heading}, {per} {place}", part)


def _calibrated(data_dir: Path) -> Callable[["Ink"], "Reference"]:
    """An exported try is graded by the levels stored with it, never by a later calibration."""
    from edge.assessment.measures import Reference
    from edge.devices.profiles import LEVELS_RULE, Profiles

    profiles = Profiles(data_dir)

    def reference_for(ink: "Ink") -> Reference:
        match ink.annotations:
            case {"setup": {"calibration": dict(stored)}}:
                levels = stored.get("pressure_levels")
                levels = levels if LEVELS_RULE.allows(levels) else None
                return Reference.from_pressure_levels(levels, "calibration: stored with the try")
        levels = profiles.pressure_levels(ink.annotations.get("device"))
        return Reference.from_pressure_levels(levels, "calibration: the tablet's profile")

    return reference_for


def _references(files: tuple[Path, ...], against: str) -> Callable[["Ink"], "Reference"]:
    from edge.assessment.measures import Reference
    from edge.formats import read_ink

    inks = (ink for file in files for ink in read_ink(file))
    name = f"{against}: {', '.join(file.name for file in files)}"
    if against != "own":
        build = Reference.from_inks if against == "class" else Reference.from_calibration
        shared = build(inks, name)
        return lambda ink: shared
    by_writer = defaultdict(list)
    for ink in inks:
        by_writer[ink.writer].append(ink)
    own = {writer: Reference.from_inks(work, name) for writer, work in by_writer.items()}
    stranger = Reference.from_inks((), name)
    return lambda ink: own.get(ink.writer, stranger)


def _show(heading: str, record: dict[str, Any]) -> None:
    from edge.assessment.measures import MEASURES

    rows = [
        (_(title), f"{round(value, 4):g}" if value is not None else f"- {record['reasons'][key]}")
        for key, title in MEASURES.items()
        for value in [record[key]]
        if record["unit"] != "mm" or not {f"{key}_mm", f"{key}_mm_s"} & MEASURES.keys()
    ]
    for quality, grade in record.get("grades", {}).items():
        title = _("Speed grade") if quality == "speed" else _("Pressure grade")
        level = grade["level"]
        told = (
            f"{_(level)} ({grade['memberships'][level]:.0%})" if level else f"- {grade['reason']}"
        )
        rows.append((title, f"{told} [{grade['reference']}]"))
    width = max(len(title) for title, _text in rows)
    lines = (f"  {title:<{width}}  {text}" for title, text in rows)
    click.echo("\n".join([click.style(heading, bold=True), *lines, ""]))
