#!/bin/sh
# Take the text console off the screen (0), or put it back (1). While it is on, the kernel and
# systemd write their messages over a framebuffer panel's picture.
for console in /sys/class/vtconsole/*; do
    if grep -q "frame buffer" "$console/name"; then
        echo "$1" > "$console/bind"
    fi
done
