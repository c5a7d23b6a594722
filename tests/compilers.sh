#!/bin/bash
# Runs the tests that compile C with older and newer compilers, each standing in for gcc.
# shellcheck source=tests/scripts/common.sh
. "$(dirname "$0")/scripts/common.sh"
cd "$root"

[ $# -gt 0 ] || set -- gcc-9 gcc-15 clang-14
for name; do
    command=$name
    if [[ $name == gcc-* ]]; then
        tools=$(scripts/tools.sh "$name")
        command="$tools/bin/x86_64-conda-linux-gnu-gcc -isystem $tools/include -L$tools/lib"
    fi
    printf '#!/bin/sh\nexec %s "$@"\n' "$command" >"$work/gcc"
    chmod +x "$work/gcc"
    PATH=$work:$PATH cargo test --quiet --test assignment --test c_clients --test manual --test terminal --test grade
    PATH=$work:$PATH make -s test-c
    pass "$name"
done
summary
