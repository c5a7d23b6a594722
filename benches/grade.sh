#!/usr/bin/env bash
# Times `zapgames grade` on one submission and on a class of 100, beside gcc merely compiling them.
# Usage: benches/grade.sh [PROGRAM]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=$(realpath "${1:-$root/target/release/zapgames}")
class=$(mktemp -d)
trap 'rm -rf "$class"' EXIT
cd "$class"

# Three correct styles, then two submissions with a common fault in each module.
styles=(plain novice pointers plain plain)
faults=('' '' ''
    's/again |= \(.*\);/(void)finished;/; s/col <= cols &&/col <= cols + 1 \&\&/'
    's/source = x - 1, target = y - 1/source = x, target = y/; s/run == 4/run == 3/')
for student in $(seq 0 99); do
    mkdir -p "$student/ps4"
    cp "$root"/tests/grade/submissions/{headers,"${styles[student % 5]}"}/* "$student/ps4"
    sed -i "${faults[student % 5]}" "$student"/ps4/*.c
done

compile_all() {
    printf '%s\n' */ps4/*.c | xargs -P "$(nproc)" -I{} gcc -std=c11 -Werror -Wall -Wno-vla-parameter -c {} -o {}.o
}

TIMEFORMAT='grade, one correct submission:       %6R s'
time "$program" grade 0 >report
TIMEFORMAT='grade, 100 submissions, 40 faulty:   %6R s'
time { "$program" grade ./*/ >report || true; }
grep -q '^100 folders, 60 with full marks' report
TIMEFORMAT='gcc alone, compiling the same 100:   %6R s'
time compile_all
