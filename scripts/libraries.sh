#!/bin/sh
# Makes the libraries that are installed from those that Cargo built:
#
#     libraries.sh CARGO_TARGET_DIR OUT_DIR SONAME
#
# Cargo's archive holds all of Rust's standard library under its own names. This one holds only
# what the exports reach, and shows no other name. The course's functions are a member of their
# own, so that their clients carry nothing else, and weak, so that a student's own take their place.
set -eu
target=$1 out=$2 soname=$3

nm -D --defined-only "$target/release/libzapgames.so" | awk '{ print $3 }' >"$out/all.names"
grep -v '^zap_' "$out/all.names" >"$out/course.names"
grep '^zap_' "$out/all.names" >"$out/zap.names"

for part in all course zap; do
    # shellcheck disable=SC2046 # a word for each name
    ld -r --gc-sections --strip-debug --force-group-allocation $(sed 's/^/-u /' "$out/$part.names") \
        "$target/dist/libzapgames.a" -o "$out/$part.o"
    objcopy --keep-global-symbols="$out/$part.names" --remove-section=.llvmbc --remove-section=.llvmcmd \
        --strip-unneeded "$out/$part.o"
done
objcopy --weaken-symbols="$out/course.names" "$out/course.o"

rm -f "$out/libzapgames.a"
ar rcs "$out/libzapgames.a" "$out/course.o" "$out/zap.o"
"${CC:-gcc}" -shared -Wl,-soname,"$soname" -Wl,--no-undefined "$out/all.o" -lcurses -o "$out/$soname"
