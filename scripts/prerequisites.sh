#!/bin/sh
# Names whatever the build needs and cannot find.

status=0
missing() {
    echo "Missing: $1. Install $2." >&2
    status=1
}

if command -v cargo >/dev/null; then
    needed=$(sed -n 's/^rust-version = "1\.\(.*\)"/\1/p' Cargo.toml)
    [ "$(cargo --version | cut -d. -f2)" -ge "$needed" ] ||
        missing "Rust 1.$needed or later" "it with 'rustup update'"
else
    missing Rust "it from https://rustup.rs"
fi

if command -v gcc >/dev/null; then
    printf '#include <curses.h>\nint main(void) { return isendwin(); }\n' |
        gcc -x c - -lcurses -o /dev/null 2>/dev/null ||
        missing "the ncurses headers" "libncurses-dev (Debian, Ubuntu) or ncurses-devel (Fedora)"
else
    missing gcc "build-essential (Debian, Ubuntu) or gcc (Fedora)"
fi
exit $status
