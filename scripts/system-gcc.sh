#!/bin/sh
# Beside a gcc from conda-forge, this runs it with the headers and libraries of a Debian system.
exec "${0%/*}/x86_64-conda-linux-gnu-gcc" --sysroot=/ -isystem /usr/include/x86_64-linux-gnu \
    -B/usr/lib/x86_64-linux-gnu -Wl,-rpath-link=/lib/x86_64-linux-gnu "$@"
