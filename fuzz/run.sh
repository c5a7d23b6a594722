#!/usr/bin/env bash
# Usage: fuzz/run.sh SECONDS [TARGET...]
# Runs each fuzz target, or those named, for that long. It needs a C++ compiler, for libFuzzer.
# The first byte of a level or a position chooses the options, and `@` is none.
# An input that fails is left in fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")"

seconds=${1:?usage: fuzz/run.sh SECONDS [TARGET...]}
shift
if (($# == 0)); then
    set -- level position field body bmp c_api
fi

# Naming the target keeps the coverage flags away from build scripts.
host=$(rustc --print host-tuple)
RUSTFLAGS="-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares" \
    cargo build --quiet --target "$host" --target-dir target "${@/#/--bin=}"

for target; do
    mkdir -p "corpus/$target" artifacts
    log=artifacts/$target.log
    if ! "target/$host/debug/$target" "corpus/$target" seeds -max_total_time="$seconds" \
        -timeout=20 -artifact_prefix="artifacts/$target-" >/dev/null 2>"$log"; then
        tail -n 40 "$log"
        exit 1
    fi
    echo "$target: $(tail -n 1 "$log")"
done
