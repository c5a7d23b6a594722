#!/usr/bin/env bash
# Times `zapgames grade` on a class, beside gcc merely compiling it. The first run on a machine also
# compiles the cases. Then it times the work of `zapgames mark`, which also records the games: for
# the first time, and again.
#
# Usage: benches/grade.sh [CLASS]
#
# CLASS is a folder of unpacked submissions, which is only read. The default is 100 made from the
# tests' sources. PROGRAM names another build of zapgames.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
program=$(realpath "${PROGRAM:-$root/target/release/zapgames}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
class=$(realpath "${1:-$scratch/class}")
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache

# Three correct styles, then two submissions with a common fault in each module.
make_class() {
    local styles=(plain novice pointers plain plain)
    local faults=('' '' ''
        's/again |= \(.*\);/(void)finished;/; s/col <= cols &&/col <= cols + 1 \&\&/'
        's/source = x - 1, target = y - 1/source = x, target = y/; s/run == 4/run == 3/')
    for student in $(seq 0 99); do
        mkdir -p "$class/$student/ps4"
        cp "$root"/crates/grade/tests/grade/submissions/{headers,"${styles[student % 5]}"}/* "$class/$student/ps4"
        sed -i "${faults[student % 5]}" "$class/$student"/ps4/*.c
    done
}

# Each module, and the main.c beside it.
list_sources() {
    find "$class" -type f \( -name ballsortpuzzle.c -o -name c4.c \) -print0 |
        while IFS= read -rd '' module; do
            printf '%s\0' "$module"
            if [ -f "${module%/*}/main.c" ]; then printf '%s\0' "${module%/*}/main.c"; fi
        done | sort -zu
}

# A submission may fail, but the grader may not.
grade() {
    "$program" grade "$class" "$@" >report 2>&3 || [ $? = 1 ]
}

# Status 123 says that gcc refused a file.
compile() {
    xargs -0 -n 1 -P "$(nproc)" gcc -std=c11 -Werror -Wall -Wno-vla-parameter -o /dev/null -c \
        <sources 2>/dev/null || [ $? = 123 ]
}

# Prints a line of the table, and keeps its figures in a file named $1.
measure() {
    local figures=$1 label=$2 TIMEFORMAT='%R %U %S'
    shift 2
    { time "$@"; } 3>&2 2>"$figures"
    awk -v label="$label" '{ printf "%-36s %7.2f %10.2f\n", label, $1, $2 + $3 }' "$figures"
}

ratio() {
    paste "$2" "$3" | awk -v label="$1" '{ printf "%-36s %7.2f %10.2f\n", label, $1 / $4, ($2 + $3) / ($5 + $6) }'
}

[ $# -gt 0 ] || make_class
list_sources >sources
printf '%-36s %7s %10s\n' Seconds elapsed processor
measure cold 'grade, with the cases to compile' grade
measure graded 'grade' grade
measure compiled "gcc alone, on $(tr -cd '\0' <sources | wc -c) files" compile
measure first 'with recordings, none of them kept' grade --cache --html class.html
measure again 'the same again' grade --cache --html class.html
ratio 'the first grade over gcc alone' cold compiled
ratio 'grade over gcc alone' graded compiled
ratio 'again over the first time' again first
grep 'with full marks' report || true
