"""Runs in the guest as an ExecStartPost of the kiosk's unit, so under the same restrictions."""

import os
import socket
import subprocess
from pathlib import Path

from edge.kiosk.memory import scrypt_apart
from edge.reports.jobs import export_to_stick
from edge.settings import default_data_dir

for family in (socket.AF_INET, socket.AF_INET6):
    try:
        socket.socket(family)
    except OSError:
        continue
    raise AssertionError(f"the service may open an {family.name} socket")

assert not os.statvfs("/sys/devices").f_flag & os.ST_RDONLY, "a backlight could not be dimmed"
assert os.statvfs("/var").f_flag & os.ST_RDONLY
assert default_data_dir() == Path("/var/lib/inkedge")
assert subprocess.check_output(["espeak-ng", "--stdout", "Write"]).startswith(b"RIFF")
assert len(scrypt_apart(b"2468", salt=b"salt", n=2, r=1, p=1)) == 64, "no PIN could be checked"
print(export_to_stick(default_data_dir()))
