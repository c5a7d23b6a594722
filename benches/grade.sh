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

grade() {
    "$program" grade "$@" >report || true
}

compile_all() {
    printf '%s\n' */ps4/*.c | xargs -P "$(nproc)" -I{} gcc -std=c11 -Werror -Wall -Wno-vla-parameter -c {} -o {}.o
}

# Prints a line of the table, and keeps its figures in the file `figures`.
measure() {
    local label=$1 TIMEFORMAT='%R %U %S'
    shift
    { time "$@"; } 2>>figures
    tail -n 1 figures | awk -v label="$label" '{ printf "%-36s %7.2f %10.2f\n", label, $1, $2 + $3 }'
}

printf '%-36s %7s %10s\n' Seconds elapsed processor
measure 'grade, one correct submission' grade 0
grep -q 'Total  *6 of 6' report
measure 'grade, 100 submissions, 40 faulty' grade ./*/
grep -q '^100 folders, 60 with full marks' report
measure 'gcc alone, compiling the same 100' compile_all
awk 'NR == 2 { elapsed = $1; processor = $2 + $3 }
     NR == 3 { printf "%-36s %7.1f %10.1f\n", "grade over gcc alone", elapsed / $1, processor / ($2 + $3) }' figures
