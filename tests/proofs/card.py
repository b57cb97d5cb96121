"""A stand-in for a Raspberry Pi's card: a minimal Debian in a scratch folder, and its kernel."""

import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from edge.firmware_tools.target import Target
from edge.firmware_tools.tools import require, run

PROJECT = Path(__file__).parents[2]
CACHE = PROJECT / "build/appliance"
_KERNEL_RELEASE = "bookworm"  # its modules are not compressed; it boots either release
OWNERS_BOOT = {"config.txt": "dtparam=audio=on\n[pi4]\narm_boost=1\n", "cmdline.txt": "rootwait\n"}
_MODULES = (
    *("virtio_pci", "virtio_blk", "virtio_console", "crc32c_generic", "ext4", "overlay"),
    *("bochs", "evdev", "uinput", "xhci_pci", "usb_storage", "sd_mod"),
    *("vfat", "nls_cp437", "nls_ascii", "nls_utf8"),
)
# With overlayroot=tmpfs it does as Raspberry Pi OS does: the card below, memory above.
_INIT = """\
#!/bin/busybox sh
/bin/busybox --install -s /bin
mkdir -p /dev /card /memory /merged; mount -t devtmpfs dev /dev
for module in /modules/*; do insmod $module 2>/dev/null; done
mount -t ext4 /dev/vda /card
[ "$overlayroot" ] || exec switch_root /card /sbin/init
mount -o remount,ro /card; mount -t tmpfs memory /memory; mkdir /memory/upper /memory/work
mount -t overlay -o lowerdir=/card,upperdir=/memory/upper,workdir=/memory/work root /merged
exec switch_root /merged /sbin/init
"""
_AGENT_UNIT = "[Service]\nExecStart=/usr/bin/python3 -B /root/agent.py\n"
_started_s = time.monotonic()


def passed(words):
    print(f"{time.monotonic() - _started_s:5.0f} s  {words}", flush=True)


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory(prefix="inkedge-proof-") as folder:
        yield Path(folder)


def appliance(*arguments):
    return run(sys.executable, "-m", "edge", "appliance", *arguments, cwd=PROJECT)


def make_bundle(out, architecture, release):
    said = appliance("bundle", out, "--architecture", architecture, "--release", release)
    passed(said.splitlines()[-1])
    return out


def make_card(work, release):
    """Fill `work` with bundle, root (the card, with the bundle left on it), kernel and initrd."""
    if os.geteuid():
        sys.exit("This proof builds a Debian system in a scratch folder, so run it as root.")
    for program, package in {"mmdebstrap": "mmdebstrap", "busybox": "busybox-static"}.items():
        require(program, package)
    root = work / "root"
    with ThreadPoolExecutor() as pool:
        system = pool.submit(_make_system, root, release)
        make_bundle(work / "bundle", "amd64", release)
        _make_kernel(work)
        system.result()
    appliance("install", work / "bundle", "--card", root, "--panel", "hdmi")
    return root


def _make_system(root, release):
    packages = "--include=systemd-sysv,udev,dbus,kmod,python3"
    run("mmdebstrap", "--variant=apt", "--dpkgopt=force-unsafe-io", packages, release, root)
    (root / "etc/dpkg/dpkg.cfg.d/99mmdebstrap").unlink()
    (root / "etc/hostname").write_text("kiosk\n")
    (root / "boot/firmware").mkdir()
    for name, text in OWNERS_BOOT.items():
        (root / "boot/firmware" / name).write_text(text)
    shutil.copy(Path(__file__).with_name("agent.py"), root / "root")
    units = root / "etc/systemd/system"
    (units / "agent.service").write_text(_AGENT_UNIT)
    (units / "multi-user.target.wants/agent.service").symlink_to("../agent.service")


def _make_kernel(work):
    packages = Target(_KERNEL_RELEASE, "amd64", CACHE).packages(["linux-image-amd64"])
    largest = max(packages, key=lambda package: package.stat().st_size)
    run("dpkg-deb", "--extract", largest, files := work / "kernel-files")
    (version,) = (folder.name for folder in files.glob("lib/modules/*"))
    (files / f"boot/vmlinuz-{version}").rename(work / "kernel")
    run("depmod", "-b", files, version)
    needs = run("modprobe", "-d", files, "-S", version, "--show-depends", "-a", *_MODULES)
    modules = dict.fromkeys(line.split()[1] for line in needs.splitlines() if "insmod" in line)
    for folder in ("bin", "modules"):
        (work / "early" / folder).mkdir(parents=True)
    for number, module in enumerate(modules):
        shutil.copy(module, work / f"early/modules/{number:03}.ko")
    shutil.copy(shutil.which("busybox"), work / "early/bin")
    (work / "early/init").write_text(_INIT)
    (work / "early/init").chmod(0o755)
    run("sh", "-c", "find . | busybox cpio -o -H newc > ../initrd", cwd=work / "early")
    shutil.rmtree(files)


def installed_card(work):
    """The card's own setup script is run at the host's speed: confined to it, with no network."""
    root = make_card(work, "bookworm")
    confined = ("unshare", "--net", "--pid", "--fork", "--mount-proc", f"--root={root}")
    run(*confined, "sh", "/var/cache/inkedge/apply.sh", PATH="/usr/sbin:/usr/bin", TMPDIR="/tmp")
    appliance("install", work / "bundle", "--card", root)  # which now only clears the setup away
    make_image(work / "card.img", "-d", root)
    passed("The bundle is installed on the card.")
    return work


def make_image(image, *options):
    run("mke2fs", "-q", "-t", "ext4", *options, image, "3G")
    return image
