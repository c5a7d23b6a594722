#!/bin/bash
# Runs the tests that compile C with older and newer compilers.
# shellcheck source=tests/scripts/common.sh
. "$(dirname "$0")/scripts/common.sh"
cd "$root"

# Makes a gcc from conda-forge use this machine's glibc and curses.
system_libraries="--sysroot=/ -isystem /usr/include/x86_64-linux-gnu -B/usr/lib/x86_64-linux-gnu -Wl,-rpath-link=/lib/x86_64-linux-gnu"

[ $# -gt 0 ] || set -- gcc-9 gcc-15 clang-14
for name; do
    compiler=$name
    rm -f "$work/gcc"
    if [[ $name == gcc-* ]]; then
        # The grader calls gcc by that name.
        compiler=gcc
        tools=$(scripts/tools.sh "$name")
        printf '#!/bin/sh\nexec %s "$@"\n' "$tools/bin/x86_64-conda-linux-gnu-gcc $system_libraries" >"$work/gcc"
        chmod +x "$work/gcc"
    fi
    # Set only while a test runs, CC does not make Cargo build everything again.
    run_tests() { PATH=$work:$PATH cargo test --quiet --config "target.'cfg(all())'.runner=['env', 'CC=$compiler']" "$@"; }
    run_tests --test assignment --test c_clients
    run_tests --test terminal from_c
    [ "$compiler" != gcc ] || run_tests --test grade -- correct_submissions a_failure_is_drawn
    PATH=$work:$PATH make -s test-c CC="$compiler"
    pass "$name"
done
summary
