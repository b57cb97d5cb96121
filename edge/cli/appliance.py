import os
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from edge.cli._options import PATH
from edge.errors import InkedgeError

card = click.option(
    "--card", type=PATH, metavar="ROOTFS", help="The mounted card.  [default: this running Pi]"
)
boot = click.option(
    "--boot", type=PATH, metavar="BOOTFS", help="Its boot partition, if that is not found."
)
dry_run = click.option("--dry-run", is_flag=True, help="List the changes, and make none.")


@click.group("appliance")
def command() -> None:
    pass


@command.command()
@click.argument("out", type=PATH)
@click.option(
    "--release",
    type=click.Choice(["trixie", "bookworm"]),
    default="trixie",
    show_default=True,
    help="The Debian release that the card's Raspberry Pi OS is built on.",
)
@click.option(
    "--architecture", type=click.Choice(["arm64", "amd64"]), default="arm64", show_default=True
)
@click.option("--source", type=PATH, default=".", help="inkedge's source.  [default: this folder]")
@click.option("--cache", type=PATH, help="For downloads.  [default: build/appliance in the source]")
def bundle(out: Path, release: str, architecture: str, source: Path, cache: Path | None) -> None:
    """Build the offline bundle in the folder OUT. This step alone needs the network."""
    from edge.firmware_tools.bundle import build
    from edge.firmware_tools.target import Target

    target = Target(release, architecture, cache or source / "build/appliance")
    manifest = build(source, target, out, click.echo)
    size_mb = sum(manifest.sizes.values()) / 1e6
    click.echo(f"{out} holds inkedge {manifest.version} for {release}, {size_mb:.0f} MB.")


@command.command()
@click.argument("bundle", type=PATH)
@card
@boot
@click.option("--panel", help="The screen, as `inkedge doctor --panels` names it.")
@click.option("--data-disk", metavar="LABEL", help="Keep the records on this ext4 volume.")
@dry_run
def install(
    bundle: Path,
    card: Path | None,
    boot: Path | None,
    panel: str | None,
    data_disk: str | None,
    dry_run: bool,
) -> None:
    """Install or update the kiosk from BUNDLE, offline. The records are kept."""
    from edge.firmware_tools.plan import installation
    from edge.firmware_tools.system import System

    system = System.at(card, boot)
    on_card = "Unmount the card and start the Pi with it. The first start takes some minutes."
    then = "Restart the Pi, and it opens the kiosk." if system.is_running else on_card
    _carry_out(installation(system, bundle, panel, data_disk), system.root, dry_run, then)


@command.command()
@card
@boot
@dry_run
def uninstall(card: Path | None, boot: Path | None, dry_run: bool) -> None:
    """Remove the kiosk and its boot lines. The records and settings are kept."""
    from edge.firmware_tools.plan import removal
    from edge.firmware_tools.system import System

    system = System.at(card, boot)
    then = "The records and settings are kept. The Pi's next start is without the kiosk."
    _carry_out(removal(system), system.root, dry_run, then)


def _carry_out(
    steps: Sequence[tuple[str, Callable[[], object]]], root: Path, dry_run: bool, then: str
) -> None:
    if not steps:
        click.echo("Nothing to change.")
        return
    if not (dry_run or os.access(root / "etc", os.W_OK)):
        raise InkedgeError(f"{root} cannot be written. Run the command after `sudo`.")
    umask = os.umask(0o022)  # the service's user must be able to read what is made
    try:
        for words, do in steps:
            click.echo(words.encode(errors="replace"))
            if not dry_run:
                do()
    finally:
        os.umask(umask)
    if not dry_run:
        os.sync()
    click.echo("That was a dry run: nothing was changed." if dry_run else f"Done. {then}")
