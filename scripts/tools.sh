#!/bin/sh
# Installs a set of tools from conda-forge under build/tools, once, and prints its folder:
#
#     tools.sh rust       the oldest Rust that we support, with its libraries for other platforms,
#                         and C compilers for x86-64 and aarch64 that link against glibc 2.28
#     tools.sh gcc-N      gcc N, as bin/gcc. It uses this machine's glibc and curses.
#     tools.sh actionlint the linter of GitHub's workflows
set -eu
folder=$PWD/build/tools/$1
rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

case $1 in
rust)
    set -- "rust=$rust" "rust-src=$rust" "rust-std-aarch64-unknown-linux-gnu=$rust" \
        "rust-std-wasm32-unknown-unknown=$rust" "rust-std-x86_64-apple-darwin=$rust" \
        gcc_impl_linux-64=15 sysroot_linux-64=2.28 gcc_impl_linux-aarch64=15 sysroot_linux-aarch64=2.28 patchelf
    ;;
gcc-*) set -- "gcc_impl_linux-64=${1#gcc-}" ;;
esac

if [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ]; then
    command -v micromamba >/dev/null || {
        echo "Missing: micromamba, which fetches the compilers. See https://mamba.readthedocs.io." >&2
        exit 1
    }
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
    case $folder in
    */gcc-*) install -m 755 scripts/system-gcc.sh "$folder/bin/gcc" ;;
    esac
    echo "$*" >"$folder/packages"
fi
echo "$folder"
