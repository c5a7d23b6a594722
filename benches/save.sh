#!/usr/bin/env bash
# Times what a student waits for: from saving one edit until the next report.
#
# Usage: benches/save.sh [SUBMISSION [PROGRAM...]]
#
# SUBMISSION is a folder with both modules, which is only read. The default is a correct one from the
# tests. Each PROGRAM is a build of zapgames, and gets a column. Its OPTIONS may be such as --trust.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache
work=$scratch/work
read -ra options <<<"${OPTIONS:-}"
edits=9

if [ -n "${1:-}" ]; then
    cp -r "$1" "$work"
else
    mkdir -p "$work/ps4"
    cp "$root"/crates/grade/tests/grade/submissions/{headers/*,plain/*,main.c} "$work/ps4"
fi
programs=("${@:2}")
[ ${#programs[@]} -gt 0 ] || programs=("$root/target/release/zapgames")

now() { echo "${EPOCHREALTIME/[.,]/}"; }
edit() { echo "// $(now)" >>"$(find "$work" -name "$1" -print -quit)"; }
median() { sort -n | awk '{ times[NR] = $1 } END { printf " %9.0f", times[int((NR + 1) / 2)] / 1000 }'; }

# A submission may fail, but the grader may not.
grade() { "$1" grade "$work" "${options[@]}" >/dev/null || [ $? = 1 ]; }

by_command() {
    grade "$1"
    for _ in $(seq $edits); do
        edit "$2"
        start=$(now)
        grade "$1"
        echo $(($(now) - start))
    done
}

# The line on stderr follows each report.
by_watch() {
    exec {reports}< <(exec "$1" grade "$work" "${options[@]}" --watch 2>&1 >/dev/null)
    local watcher=$!
    read -ru $reports
    for _ in $(seq $edits); do
        sleep 0.$((100 + RANDOM % 200))
        edit "$2"
        start=$(now)
        read -ru $reports
        echo $(($(now) - start))
    done
    kill $watcher
}

printf '%-44s' "Milliseconds, the median of $edits edits"
printf ' %9s' "${programs[@]##*/}"
for way in command watch; do
    for file in ballsortpuzzle.c c4.c; do
        printf '\n%-44s' "$way, after an edit of $file"
        for program in "${programs[@]}"; do by_$way "$program" $file | median; done
    done
done
echo
