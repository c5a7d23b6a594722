#!/bin/bash
# Packs the program, the headers and the libraries for a machine that has no Rust:
#
#     SAMPLES="PATH..." dist.sh VERSION [TRIPLE]
#
# It runs on Linux for x86-64, and builds with the compilers of tools.sh.
set -euo pipefail
triple=${2:-$(uname -m)-unknown-linux-gnu}
name=zapgames-$1-$triple
stage=build/dist/$name
options=(--locked --target "$triple")

case $triple in
x86_64-unknown-linux-gnu | aarch64-unknown-linux-gnu) export CROSS_COMPILE=${triple%%-*}-conda-linux-gnu- ;;
x86_64-pc-windows-gnu) export CROSS_COMPILE=x86_64-w64-mingw32- ;;
*)
    echo "DIST_TARGET is $triple. It can be x86_64-unknown-linux-gnu, aarch64-unknown-linux-gnu or x86_64-pc-windows-gnu." >&2
    exit 2
    ;;
esac

tools=$(scripts/tools.sh rust)
PATH=$tools/bin:$PATH
export CC=${CROSS_COMPILE}gcc
unset CFLAGS
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/portable
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=x86_64-conda-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-conda-linux-gnu-gcc
built=$CARGO_TARGET_DIR/$triple

link_options=()
if [[ $triple == *windows* ]]; then
    scripts/windows-std.sh "$tools"
    "$CC" -std=c11 -Werror -Wall -Wextra -O2 -c scripts/windows_random.c -o build/windows_random.o
    link_options=(-L build -l static:+verbatim=windows_random.o -l advapi32)
fi
cargo rustc --release --bin zapgames "${options[@]}" -- "${link_options[@]}"
cargo build --release --lib "${options[@]}"

rm -rf "$stage"
mkdir -p "$stage"/{bin,example} dist
cp -r include LICENSE scripts/dist/README.md "$stage"
# shellcheck disable=SC2086 # a list of paths
cp -RL --parents $SAMPLES "$stage"
scripts/notices.sh --target "$triple" >"$stage/NOTICES"
cp examples/main.c scripts/dist/Makefile "$stage/example"

if [[ $triple == *windows* ]]; then
    "${CROSS_COMPILE}strip" "$built/release/zapgames.exe" -o "$stage/bin/zapgames.exe"
    scripts/windows-archive.sh build/windows_random.o "$built/release/libzapgames.a" "$stage/lib"
    package=dist/$name.zip
    rm -f "$package"
    (cd build/dist && zip -qr "../../$package" "$name")
else
    "${CROSS_COMPILE}strip" "$built/release/zapgames" -o "$stage/bin/zapgames"
    scripts/libraries.sh "$built/release/libzapgames.a" "$stage/lib"
    # These compilers write their own folder into what they link.
    patchelf --remove-rpath "$stage/bin/zapgames" "$stage/lib/libzapgames.so.0"
    mkdir "$stage/lib/pkgconfig"
    # shellcheck disable=SC2016 # pkg-config expands these
    scripts/pkg-config.sh "$1" '${pcfiledir}/../..' '${prefix}/lib' >"$stage/lib/pkgconfig/zapgames.pc"
    package=dist/$name.tar.gz
    tar -C build/dist --owner=0 --group=0 -czf "$package" "$name"
fi
echo "$package"
