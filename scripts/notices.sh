#!/bin/bash
# Prints the licence notices of every crate that a build links:
#
#     notices.sh [OPTION OF `cargo tree`...]
set -euo pipefail
crates=$(cargo tree --quiet --locked --edges normal,no-proc-macro --prefix none --format '{p} {l}' "$@")

echo "zapgames is built with the Rust standard library (MIT OR Apache-2.0, by The Rust Project"
echo "Contributors), and with the crates below."
grep -v '^zapgames' <<<"${crates// (\*)/}" | sort -u | while read -r name version licence; do
    printf '\n======== %s %s: %s\n\n' "$name" "$version" "$licence"
    folders=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}")
    notices=$(find "${folders[0]}" -maxdepth 2 -type f -regextype egrep \
        -iregex '.*/(licen[cs]e|copying|copyright|notice|unlicense)[^/]*' ! -name '*.rs' -exec cat {} +)
    # A few crates ship no such file. Their manifest says whose they are.
    echo "${notices:-$(grep -E '^(authors|repository) = ' "${folders[0]}/Cargo.toml.orig")}"
done
