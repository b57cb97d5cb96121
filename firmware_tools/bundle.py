"""The offline bundle: our Debian package, all that it depends on, and the scripts to install it."""

import json
import shutil
import tempfile
import time
import tomllib
from collections.abc import Callable
from dataclasses import asdict, dataclass
from importlib import resources
from pathlib import Path
from typing import Self

from edge.errors import InkedgeError

from .target import Target
from .tools import require, run

FORMAT = 1
MANIFEST = "bundle.json"
DEPENDS = (
    # SDL loads these by name for KMSDRM.
    *("libdrm2", "libegl1", "libgbm1", "libgl1", "libgl1-mesa-dri", "libgles2"),
    *("dbus", "e2fsprogs", "espeak-ng", "libpam-systemd", "libstdc++6", "polkitd"),
    *("python3-evdev", "systemd", "systemd-sysv", "udev", "udisks2"),
)
_PLACES = {
    "systemd/inkedge.service": "usr/lib/systemd/system/inkedge.service",
    "systemd/inkedge-data.service": "usr/lib/systemd/system/inkedge-data.service",
    "systemd/board-watchdog.conf": "usr/lib/systemd/system.conf.d/inkedge.conf",
    "systemd/second-console.conf": "usr/lib/systemd/system/getty@tty2.service.d/inkedge.conf",
    "systemd/sysusers.conf": "usr/lib/sysusers.d/inkedge.conf",
    "systemd/70-inkedge.rules": "usr/lib/udev/rules.d/70-inkedge.rules",
    "systemd/50-inkedge.rules": "usr/share/polkit-1/rules.d/50-inkedge.rules",
    "firmware_tools/scripts/console.sh": "opt/inkedge/console.sh",
    "firmware_tools/scripts/prepare-data.sh": "opt/inkedge/prepare-data.sh",
    "firmware_tools/scripts/inkedge.sh": "usr/bin/inkedge",
    "firmware_tools/debian/postinst": "DEBIAN/postinst",
    "firmware_tools/debian/prerm": "DEBIAN/prerm",
}
_CONTROL = """\
Package: inkedge
Version: {version}
Architecture: {architecture}
Maintainer: The inkedge project
Section: education
Priority: optional
Installed-Size: {size_kb}
Depends: {depends}
Description: {description}
"""


@dataclass(frozen=True, slots=True)
class Manifest:
    version: str  # the release, then the time of the build, so that a later bundle is an update
    release: str
    architecture: str
    sizes: dict[str, int]  # of every file, to catch a copy that was cut short
    format: int = FORMAT

    @classmethod
    def of(cls, bundle: Path) -> Self:
        try:
            manifest = cls(**json.loads((bundle / MANIFEST).read_bytes()))
        except (FileNotFoundError, NotADirectoryError, TypeError, ValueError):
            cure = "Name the folder that `inkedge appliance bundle` made."
            raise InkedgeError(f"{bundle} has no readable {MANIFEST}. {cure}") from None
        if manifest.format > FORMAT:
            raise InkedgeError(f"{bundle} is from a newer release. Use that one to install it.")
        for name, size in manifest.sizes.items():
            if not (bundle / name).is_file() or (bundle / name).stat().st_size != size:
                raise InkedgeError(f"{bundle / name} is missing or cut short. Copy it again.")
        return manifest


def shipped(name: str) -> bytes:
    return resources.files("edge").joinpath(*name.split("/")).read_bytes()


def build(source: Path, target: Target, out: Path, say: Callable[[str], object]) -> Manifest:
    """An earlier bundle in `out` is replaced only once the new one is made."""
    if out.exists() and not (out / MANIFEST).exists() and (out.is_file() or any(out.iterdir())):
        raise InkedgeError(f"{out} exists and is not a bundle. Name a new folder.")
    project = _project(source)
    require("dpkg-scanpackages", "dpkg-dev")
    version = f"{project['version']}+{time.strftime('%Y%m%d%H%M%S', time.gmtime())}"
    out.parent.mkdir(parents=True, exist_ok=True)
    # The package is laid out on the PC's own disk, since `out` may be on a FAT stick.
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory(dir=out.parent) as near:
        tree, draft = Path(work) / "tree", Path(near) / "bundle"
        (packages := draft / "packages").mkdir(parents=True)
        say(f"Fetching Debian {target.release}'s packages for {target.architecture}.")
        for package in target.packages([target.python, *DEPENDS]):
            # A percent sign, as in an epoch's %3a, would be read as part of a URL.
            shutil.copyfile(package, packages / package.name.replace("%3a", "-"))
        say("Compiling inkedge and fetching its libraries.")
        _lay_out(source, target, tree)
        control = _CONTROL.format(
            version=version,
            architecture=target.architecture,
            size_kb=run("du", "-sk", tree).split()[0],
            depends=", ".join([target.python, *DEPENDS]),
            description=project["description"],
        )
        (tree / "DEBIAN/control").write_text(control)
        say("Packing.")
        run("chmod", "-R", "u=rwX,go=rX", tree)
        run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z3", "--build", tree, packages)
        (packages / "Packages").write_text(run("dpkg-scanpackages", ".", cwd=packages))
        for script in ("apply.sh", "install.sh"):
            shutil.copyfile(source / "firmware_tools/scripts" / script, draft / script)
        files = sorted(path for path in draft.rglob("*") if path.is_file())
        sizes = {str(path.relative_to(draft)): path.stat().st_size for path in files}
        manifest = Manifest(version, target.release, target.architecture, sizes)
        (draft / MANIFEST).write_text(json.dumps(asdict(manifest), indent=1))
        if (out / MANIFEST).exists():
            shutil.rmtree(out / "packages", ignore_errors=True)
        out.mkdir(exist_ok=True)
        for name in ("packages", "apply.sh", "install.sh", MANIFEST):
            (draft / name).replace(out / name)
    return manifest


def _project(source: Path) -> dict[str, str]:
    if not (source / "firmware_tools/debian").is_dir():
        raise InkedgeError(f"{source.resolve()} is not inkedge's source. Name that with --source.")
    return dict(tomllib.loads((source / "pyproject.toml").read_text())["project"])


def _lay_out(source: Path, target: Target, tree: Path) -> None:
    """A virtual environment under /opt/inkedge, and the files that make it a service."""
    home = tree / "opt/inkedge"
    target.install_product(source, home / "lib" / target.python / "site-packages")
    (home / "bin").mkdir()
    (home / "bin/python").symlink_to(f"/usr/bin/{target.python}")
    (home / "pyvenv.cfg").write_text("home = /usr/bin\ninclude-system-site-packages = true\n")
    for name, place in _PLACES.items():
        (tree / place).parent.mkdir(parents=True, exist_ok=True)
        (tree / place).write_bytes(content := (source / name).read_bytes())
        (tree / place).chmod(0o755 if content.startswith(b"#!") else 0o644)
