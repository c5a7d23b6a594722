#!/bin/sh
# Makes the clean libraries for Linux:
#
#     libraries.sh OUT_DIR CARGO_ARCHIVE [CARGO_OPTION...]
#
# Cargo's archive holds all of Rust's standard library and copies of libm's functions, under their
# own names. This one holds only what the exports reach, and shows no other name. The course's
# functions are a member of their own, so that their clients carry nothing else, and weak, so that
# a student's own take their place. CROSS_COMPILE is a prefix for the names of the binutils.
set -eu
out=$1
archive=$2
shift 2
cc=${CC:-gcc}
tools=${CROSS_COMPILE:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

scripts/exports.sh include/ballsortpuzzle.h include/c4.h >"$work/course"
scripts/exports.sh include/zap_*.h >"$work/zap"
cat "$work/course" "$work/zap" >"$work/all"

$cc -std=c11 -Werror -Wall -Wextra -O2 -fPIC -c scripts/old_glibc.c -o "$work/old_glibc.o"
grep -o '__wrap_[a-z_]*' scripts/old_glibc.c | sed 's/__wrap_/--wrap=/' >"$work/wraps"

for part in course zap all; do
    # The course's member is mostly the screen of ball_sort_puzzle, so it is optimised for size.
    if [ $part = course ]; then level=s; else level=3; fi
    cargo rustc --profile dist --lib --crate-type staticlib --no-default-features --features capi "$@" -- -Copt-level=$level
    sed 's/^/--require-defined=/' "$work/$part" >"$work/roots"
    "${tools}ld" -r --gc-sections --strip-debug --force-group-allocation "@$work/roots" "@$work/wraps" \
        "$work/old_glibc.o" "$archive" -o "$work/$part.o"
    "${tools}objcopy" --keep-global-symbols="$work/$part" --strip-unneeded \
        --keep-global-symbol=zap_screen_is_claimed --weaken-symbol=zap_screen_is_claimed \
        --remove-section=.llvmbc --remove-section=.llvmcmd "$work/$part.o"
done
# Optimising for size drops alignment, and a short loop across two cache lines is a third slower.
sed 's/.*/--set-section-alignment=.text.&=64/' "$work/course" >"$work/alignments"
"${tools}objcopy" --weaken-symbols="$work/course" "@$work/alignments" "$work/course.o"

mkdir -p "$out"
$cc -shared -Wl,-soname,libzapgames.so.0 -Wl,--no-undefined "$work/all.o" \
    -Wl,--no-as-needed -lpthread -ldl -o "$out/libzapgames.so.0"
ln -sf libzapgames.so.0 "$out/libzapgames.so"
"${tools}ar" rcsD "$work/libzapgames.a" "$work/course.o" "$work/zap.o"
mv "$work/libzapgames.a" "$out"
