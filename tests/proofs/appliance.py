"""A card's whole life under real systemd: first start, hang, USB, update, read-only root, removal.

python -m tests.proofs.appliance [trixie | bookworm]     # as root
"""

import sys
from pathlib import Path

from edge.firmware_tools.tools import run

from edge import read_ink
from tests.proofs.card import (
    OWNERS_BOOT,
    make_bundle,
    make_card,
    make_image,
    passed,
    scratch,
)
from tests.proofs.guest import INSTALL_S, PATIENCE_S, READ_ONLY, Guest, until
from tests.proofs.writer import PANEL, Writer

KILLS = 7  # systemd's default gives up after 5
PYTHON = "/opt/inkedge/bin/python"


def write_a_letter(guest, letter):
    guest.wait_for_kiosk()
    writer = Writer(guest)
    writer.plug_tablet()
    writer.start_writing()
    writer.write(letter)


def stored(guest):
    return "".join(result["label"] for result, _ink in guest.call("tries", True))


def check_first_start(guest):
    guest.wait_for_kiosk(INSTALL_S)
    guest.shell("test ! -e /var/cache/inkedge -a ! -e /etc/systemd/system/inkedge-setup.service")
    assert not guest.succeeds("systemctl is-active getty@tty1")
    passed("The first start installed the bundle with no network, and opened the kiosk.")


def check_healing(guest):
    pid = guest.service("MainPID")
    guest.shell("sleep 45")  # over twice WatchdogSec
    assert (guest.service("MainPID"), guest.service("NRestarts")) == (pid, "0")
    guest.shell(f"kill -STOP {pid}")
    until(lambda: guest.service("MainPID") not in (pid, "0"), "the watchdog")
    guest.wait_for_kiosk()
    assert "Watchdog timeout" in guest.shell("journalctl --boot --unit inkedge")
    write_a_letter(guest, "h")
    passed("An idle kiosk was left alone; a hung one was restarted, and read a letter.")
    for _ in range(KILLS):
        guest.shell(f"kill -KILL {(pid := guest.service('MainPID'))}")
        until(lambda pid=pid: guest.service("MainPID") not in (pid, "0"), "a restart")
    guest.wait_for_kiosk()
    guest.shell("systemctl stop inkedge")
    assert [guest.service(name) for name in ("Result", "ExecMainStatus")] == ["success", "0"]
    passed(f"It came back from {KILLS} kills in a row, and stopped cleanly on SIGTERM.")


def check_framebuffer_panel(guest):
    settings = "/etc/inkedge/settings.toml"
    usual = guest.shell(f"cat {settings}")
    guest.call("put", settings, '[display]\nframebuffer = "/dev/fb0"\n')
    guest.call("unplug", PANEL)
    guest.shell("systemctl start inkedge")
    assert "/dev/dri" not in guest.shell(f"ls -l /proc/{guest.service('MainPID')}/fd")
    writer = Writer(guest)
    writer.start_writing(readers=1)
    before = writer.pixels()
    guest.shell("echo 'a message on the console' > /dev/tty1; sleep 2")
    assert (writer.pixels() == before).all(), "the console drew over the picture"
    guest.call("put", settings, usual)
    passed("On a bare framebuffer it drew and took a touch, and the console kept off it.")


def check_second_console(guest):
    guest.shell("systemctl restart inkedge")
    keys = [{"type": "qcode", "data": key} for key in ("alt", "f2")]
    guest.monitor("send-key", keys=keys)
    until(lambda: guest.succeeds("grep -q login: /dev/vcs2"), "the login prompt")
    assert guest.service("ActiveState") == "inactive"
    writer = Writer(guest)
    until(lambda: 0 < writer.pixels().any(axis=2).mean() < 0.05, "a few words on black")
    passed("Alt+F2 stopped the kiosk and showed a login prompt.")


def check_sandbox(guest):
    stick = guest.work / "stick.img"
    stick.unlink(missing_ok=True)
    run("mkfs.vfat", "-C", "-n", "STICK", stick, "65536")
    file = {"driver": "file", "filename": str(stick)}
    guest.monitor("blockdev-add", driver="raw", file=file, **{"node-name": "stick"})
    guest.monitor("device_add", driver="usb-storage", drive="stick", removable=True)
    guest.shell("udevadm wait --timeout=120 /dev/disk/by-label/STICK")
    guest.call("put", "/run/sandboxed.py", Path(__file__).with_name("sandboxed.py").read_text())
    guest.override(
        f"[Service]\nTimeoutStartSec={INSTALL_S}\nExecStartPost={PYTHON} /run/sandboxed.py\n"
    )
    guest.shell("systemctl start inkedge")
    guest.override("")
    run("mcopy", "-n", "-i", stick, "::inkedge/export-001/ink.jsonl.gz", guest.work)
    exported = [ink.label for ink in read_ink(guest.work / "ink.jsonl.gz")]
    assert "".join(exported) == stored(guest) != ""
    assert not guest.succeeds("test -e /dev/disk/by-label/STICK"), "the stick was not ejected"
    passed("In the sandbox there is no network, and speech and export to a USB stick work.")


def check_pin_reset(guest):
    guest.shell("printf '2468\\n2468\\n' | inkedge pin --reset")
    assert guest.shell("stat --format %U /var/lib/inkedge/pin.json") == "inkedge"
    guest.shell("rm /var/lib/inkedge/pin.json")  # back to the welcome screen
    passed("`sudo inkedge pin --reset` sets the service's PIN.")


def check_update(guest):
    version = "dpkg-query --show --showformat '${Version}' inkedge"
    before, pid = guest.shell(version), guest.service("MainPID")
    guest.shell("mount -o ro LABEL=update /mnt")
    guest.shell("sh /mnt/install.sh --data-disk inkedge-data")
    assert guest.shell(version) > before
    assert guest.shell("inkedge appliance install /mnt") == "Nothing to change."
    until(lambda: guest.service("MainPID") not in (pid, "0"), "the new release to start")
    guest.wait_for_kiosk()
    assert stored(guest) == "h"
    passed("A newer bundle installed itself on the running system, and kept the records.")


def check_shutting_down(guest):
    call = "from edge.kiosk.power import *; shut_down(Power.off_command)"
    guest.override(f'[Service]\nExecStartPost={PYTHON} -c "{call}"\n')
    guest.shell("systemctl restart --no-block inkedge")
    guest.qemu.wait(PATIENCE_S)
    assert "Power down" in (guest.work / "console.txt").read_text(errors="replace")
    passed("The service's user shut the machine down.")


def check_nothing_is_saved_to_memory(guest):
    for fault in ("echo absent > /etc/inkedge/data-disk", "rm /etc/inkedge/data-disk"):
        guest.shell(f"systemctl stop inkedge && umount /var/lib/inkedge && {fault}")
        guest.shell("systemctl restart inkedge-data && systemctl start inkedge")
        view = f"/proc/{guest.service('MainPID')}/root/var/lib/inkedge"
        assert "Read-only" in guest.call("shell", f"touch {view}/new")[1]
    passed("With its data disk absent or never named, the kiosk starts but cannot save to memory.")


def check_removal(guest):
    guest.wait_for_kiosk()
    guest.shell("inkedge appliance uninstall")
    guest.shell("test ! -e /opt/inkedge -a ! -e /usr/bin/inkedge -a -e /etc/inkedge/settings.toml")
    assert not guest.succeeds("systemctl is-active inkedge")
    for name, text in OWNERS_BOOT.items():
        assert guest.shell(f"cat /boot/firmware/{name}") == text.strip()
    assert stored(guest) == "he"
    passed("Uninstalling kept the records, and left the owner's boot files as they were.")


def prove_read_only_root(work):
    with Guest(work, disks=["data"], kernel_words=READ_ONLY) as guest:
        assert guest.shell("findmnt --noheadings --output FSTYPE /") == "overlay"
        write_a_letter(guest, "e")
        check_nothing_is_saved_to_memory(guest)
    with Guest(work, disks=["data"]) as guest:
        guest.wait_for_kiosk()
        assert stored(guest) == "he"
        passed("The records moved to the data disk, where a read-only root added to them.")
        check_removal(guest)


def main(release="trixie"):
    with scratch() as work:
        make_image(work / "card.img", "-d", make_card(work, release))
        newer = make_bundle(work / "new", "amd64", release)
        make_image(work / "update.img", "-L", "update", "-d", newer)
        make_image(work / "data.img", "-L", "inkedge-data")
        with Guest(work, disks=["update"]) as guest:
            check_first_start(guest)
            check_healing(guest)
            check_framebuffer_panel(guest)
            check_second_console(guest)
            check_sandbox(guest)
            check_pin_reset(guest)
            check_update(guest)
            check_shutting_down(guest)
        prove_read_only_root(work)


if __name__ == "__main__":
    main(*sys.argv[1:])
