#!/bin/bash
# Makes the clean archive for MinGW from the one that Cargo built:
#
#     windows-archive.sh EXTRA_OBJECT CARGO_ARCHIVE OUT_DIR
#
# A trial link shows which members the exports need, from Cargo's archive and from the system's
# import libraries. With just those inside, a client needs no -l flag. Weak symbols do not work
# here, so each course function is a member of its own, which the linker skips if a student has one.
set -euo pipefail
tools=x86_64-w64-mingw32-
extra=$(realpath "$1")
archive=$(realpath "$2")
mkdir -p "$3"
out=$(realpath "$3")
mapfile -t course < <(scripts/exports.sh include/ballsortpuzzle.h include/c4.h)
mapfile -t exports < <(scripts/exports.sh include/*.h)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# gcc links its own arithmetic helpers and maths, which Rust's copies would shadow.
cp "$archive" libzapgames.a
${tools}ar t libzapgames.a | grep '^compiler_builtins' | xargs ${tools}ar dS libzapgames.a
${tools}ranlib libzapgames.a

${tools}gcc -shared "${exports[@]/#/-Wl,--require-defined=}" "$extra" "$work/libzapgames.a" \
    -lws2_32 -luserenv -ldbghelp -lmsvcrt -lntdll -Wl,--trace,--trace -o trial.dll >trace
mkdir members
cd members
sed -n 's/^(\(.*lib\(zapgames\|ws2_32\|userenv\|dbghelp\|ntdll\)\.a\))\(.*\)/\1\t\3/p' ../trace |
    while IFS=$'\t' read -r library member; do
        ${tools}ar x "$library" "$member"
    done

for name in "${course[@]}"; do
    echo "$name zap_course_$name" >>../renames
    printf '.globl %s\n%s: jmp zap_course_%s\n' "$name" "$name" "$name" | ${tools}as -o "../$name.o"
done
for object in *.rcgu.o; do
    ${tools}objcopy --redefine-syms=../renames --strip-debug --remove-section=.llvmbc --remove-section=.llvmcmd "$object"
done
rm -f "$out/libzapgames.a"
${tools}ar rcsD "$out/libzapgames.a" "$extra" ../*.o ./*
