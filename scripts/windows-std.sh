#!/bin/bash
# Builds Rust's standard library for MinGW into the tools, once: conda-forge has none.
#
#     windows-std.sh TOOLS_DIR
set -euo pipefail
triple=x86_64-pc-windows-gnu
lib=$1/lib/rustlib/$triple/lib
source=$1/lib/rustlib/src/rust/library
export RUSTC_BOOTSTRAP=1

if ! command -v x86_64-w64-mingw32-gcc >/dev/null || ! command -v zip >/dev/null; then
    echo "Missing: MinGW or zip. Install the packages gcc-mingw-w64-x86-64 and zip." >&2
    exit 1
fi
[ ! -d "$lib" ] || exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cargo new --quiet --lib --vcs none "$work/empty"
RUSTFLAGS="-Zforce-unstable-if-unmarked" cargo build --release -Zbuild-std=std \
    --config profile.release.opt-level=3 \
    --target $triple --manifest-path "$work/empty/Cargo.toml" --target-dir "$work"
mkdir "$work/lib"
rm "$work/$triple"/release/deps/libempty-*
cp "$work/$triple"/release/deps/*.rlib "$work/lib"
for object in rsbegin rsend; do
    rustc --target $triple --emit obj --cap-lints allow "$source/rtstartup/$object.rs" -o "$work/lib/$object.o"
done
mkdir -p "${lib%/*}"
mv "$work/lib" "$lib"
