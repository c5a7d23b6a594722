#!/bin/sh
# Makes the clean libraries for Linux from the archive that Cargo built:
#
#     libraries.sh CARGO_ARCHIVE OUT_DIR
#
# Cargo's archive holds all of Rust's standard library and copies of libm's functions, under their
# own names. This one holds only what the exports reach, and shows no other name. The course's
# functions are weak, so that a student's own take their place. CROSS_COMPILE is a prefix for the
# names of the binutils.
set -eu
archive=$1
out=$2
cc=${CC:-gcc}
tools=${CROSS_COMPILE:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

scripts/exports.sh include/ballsortpuzzle.h include/c4.h >"$work/course"
scripts/exports.sh include/*.h >"$work/exports"
sed 's/^/--require-defined=/' "$work/exports" >"$work/roots"

$cc -std=c11 -Werror -Wall -Wextra -O2 -fPIC -c scripts/old_glibc.c -o "$work/old_glibc.o"
grep -o '__wrap_[a-z_]*' scripts/old_glibc.c | sed 's/__wrap_/--wrap=/' >"$work/wraps"

# Sections stay apart, so that a client's --gc-sections can drop each by itself.
"${tools}ld" -r --gc-sections --unique --strip-debug --force-group-allocation "@$work/roots" "@$work/wraps" \
    "$work/old_glibc.o" "$archive" -o "$work/zapgames.o"
# A short loop across two cache lines is a third slower.
sed 's/.*/--set-section-alignment=.text.&=64/' "$work/course" >"$work/alignments"
"${tools}objcopy" --keep-global-symbols="$work/exports" --weaken-symbols="$work/course" "@$work/alignments" \
    --strip-unneeded --remove-section=.llvmbc --remove-section=.llvmcmd "$work/zapgames.o"
# Rust's long names for what is now private would be a sixth of a client.
"${tools}nm" "$work/zapgames.o" | awk '$2 ~ /^[bdrt]$/ && !seen[$3]++ { print $3, "z" NR }' >"$work/short"
"${tools}objcopy" --redefine-syms="$work/short" "$work/zapgames.o"

mkdir -p "$out"
$cc -shared -Wl,-soname,libzapgames.so.0 -Wl,--no-undefined "$work/zapgames.o" \
    -Wl,--no-as-needed -lpthread -ldl -o "$out/libzapgames.so.0"
ln -sf libzapgames.so.0 "$out/libzapgames.so"
"${tools}ar" rcsD "$work/libzapgames.a" "$work/zapgames.o"
mv "$work/libzapgames.a" "$out"
