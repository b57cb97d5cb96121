"""A mock sysfs and /dev, under a folder."""

from pathlib import Path
from struct import pack

from evdev import ecodes

from edge.devices.description import Axis, Description, Event

# The offset and length of red, green, blue and alpha.
RGB565 = (11, 5), (5, 6), (0, 5), (0, 0)
XRGB8888 = (16, 8), (8, 8), (0, 8), (0, 0)


def put(root, folder, **files):
    (root / folder).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (root / folder / name).write_text(f"{text}\n")


def add_connector(root, name, status="connected", mode="800x480"):
    put(root, f"sys/class/drm/{name}", status=status, modes=mode)


def add_framebuffer(
    root, number=1, size=(480, 320), depth=16, padding=0, name="fb_ili9486", channels=None, top=0
):
    """A plain file stands for the node. `framebuffer_ioctl` reads its answers from beside it."""
    stride, whole = size[0] * depth // 8 + padding, (size[0], top + size[1])
    put(root, f"sys/class/graphics/fb{number}", name=name, virtual_size="{},{}".format(*whole))
    put(root, "dev")
    (node := root / f"dev/fb{number}").write_bytes(bytes(stride * whole[1]))
    channels = channels or (RGB565 if depth == 16 else XRGB8888)
    fields = [number for channel in channels for number in (*channel, 0)]
    node.with_suffix(".4600").write_bytes(pack("20I", *size, *whole, 0, top, depth, 0, *fields))
    node.with_suffix(".4602").write_bytes(bytes(48) + pack("I", stride))
    return node


def framebuffer_ioctl(descriptor, request, buffer):
    return Path(f"/proc/self/fd/{descriptor}").resolve().with_suffix(f".{request:x}").read_bytes()


def add_input(root, number, device):
    def words(codes):
        mask = sum(1 << code for code in codes)
        return " ".join(f"{mask >> shift & 2**64 - 1:x}" for shift in range(704, -1, -64))

    folder = f"sys/class/input/event{number}/device"
    put(root, folder, name=device.name)
    put(root, f"{folder}/capabilities", key=words(device.keys), abs=words(device.axes))
    put(root, "dev/input", **{f"event{number}": ""})


def resistive_panel():
    axes = {ecodes.ABS_X: Axis(0, 4095), ecodes.ABS_Y: Axis(0, 4095)}
    axes[ecodes.ABS_PRESSURE] = Axis(0, 255)
    return Description("ADS7846 Touchscreen", keys={ecodes.BTN_TOUCH}, axes=axes)


def events_in(path):
    """Of an evemu file, whatever its device."""
    lines = (line.split() for line in path.read_text().splitlines() if line.startswith("E:"))
    return [Event(float(t), int(k, 16), int(c, 16), int(v)) for _, t, k, c, v, *_ in lines]
