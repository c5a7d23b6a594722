#!/bin/sh
# Names whatever is needed and cannot be found:
#
#     prerequisites.sh build    for the library and the program
#     prerequisites.sh test     for the tests

status=0
missing() {
    echo "Missing: $1. Install $2." >&2
    status=1
}
cc=${CC:-gcc}

if command -v cargo >/dev/null; then
    needed=$(sed -n 's/^rust-version = "1\.\(.*\)"/\1/p' Cargo.toml)
    [ "$(cargo --version | cut -d. -f2)" -ge "$needed" ] ||
        missing "Rust 1.$needed or later" "it with 'rustup update'"
else
    missing Rust "it from https://rustup.rs, and run 'make' before 'sudo make install'"
fi

if ! $cc --version >/dev/null 2>&1; then
    missing "the C compiler $cc" "build-essential (Debian, Ubuntu) or gcc (Fedora)"
elif [ "$(uname)" != Linux ]; then
    echo "This Makefile needs Linux. Here, build with 'cargo build --release'." >&2
    status=1
elif [ "$1" = test ]; then
    printf '#include <curses.h>\nint main(void) { return isendwin(); }\n' |
        $cc -x c - -lcurses -o /dev/null 2>/dev/null ||
        missing "the ncurses headers" "libncurses-dev (Debian, Ubuntu) or ncurses-devel (Fedora)"
fi
exit $status
