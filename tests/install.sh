#!/bin/bash
# Installs the project in each supported way, and does the main job from outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
passed=0
pass() { echo "ok   $1"; passed=$((passed + 1)); }
cc() { gcc -std=c11 -Werror -Wall -Wno-vla-parameter -Wextra "$@"; }
wins() { echo "2 1 2 1 2 1 2 1 1 1 2 q q" | "$@" >played && grep -q 'Player 1 wins!' played && grep -q 'Enter where' played; }
solves() { [ "$(echo "2 2 1 1 2 7" | "$1" bowling solve)" = 7 ] && "$1" grade ps4 >/dev/null; }

echo "2 1 2 1 2 1 2 1 q" | make -C "$root" run >played
grep -q 'Player 1 wins!' played
mkdir readme
ln -s "$root"/{include,target,examples/main.c} readme
(cd "$root" && eval "$(grep '^cargo build' README.md)")
(cd readme && eval "$(grep '^gcc ' "$root/README.md")")
wins readme/a.out
pass "the README's build commands"

prefix=$work/stage/opt/zap
make -C "$root" install DESTDIR="$work/stage" PREFIX=/opt/zap >/dev/null
cp "$root/examples/main.c" .
mkdir ps4
cp "$root"/tests/grade/submissions/{headers,plain}/* ps4
solves "$prefix/bin/zapgames"
for file in man/man1/zapgames.1 bash-completion/completions/zapgames zsh/site-functions/_zapgames fish/vendor_completions.d/zapgames.fish; do
    grep -q ballsort "$prefix/share/$file"
done
pass "the program, its man page and its completions"

cc -I"$prefix/include" main.c "$prefix/lib/libzapgames.a" -lcurses -s -o static
wins ./static
[ "$(stat -c %s static)" -lt 600000 ]
pass "a stripped static client, of $(stat -c %s static) bytes"

read -ra flags < <(PKG_CONFIG_SYSROOT_DIR=$work/stage PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs zapgames)
cc main.c "${flags[@]}" -o shared
LD_LIBRARY_PATH=$prefix/lib wins ./shared
[[ $(readelf -d shared) == *libzapgames.so.0* ]]
pass "a shared client, through pkg-config"

course="ball_sort_puzzle check check_win down_possible drop_piece game_field generator initialize_board is_board_full is_valid_move print_board"
for names in "-D $prefix/lib/libzapgames.so" "-g $prefix/lib/libzapgames.a"; do
    # shellcheck disable=SC2086 # an option and a file
    [ "$(nm --defined-only $names | awk 'NF == 3 && $3 !~ /^zap_/ { print $3 }' | LC_ALL=C sort | xargs)" = "$course" ]
done
pass "only the course's names and zap_ names are exported"

for test in "$root"/c_tests/api/*.c "$root/c_tests/autograder/*.c"; do
    # shellcheck disable=SC2086 # the last is a pattern
    cc -I"$prefix/include" $test "$prefix/lib/libzapgames.a" -lcurses -o suite
    (cd "$root" && "$work/suite" >/dev/null)
done
pass "the C tests, against the installed archive"

cc -I"$prefix/include" main.c ps4/c4.c "$prefix/lib/libzapgames.a" -lcurses -o mixed
wins ./mixed
cat >own.c <<'END'
#include <stdio.h>
#include "ballsortpuzzle.h"
void game_field(const int rows, const int columns, char field[rows][columns]) { printf("mine %d", check(rows, columns, field)); }
int main(void) { char field[4][6]; generator(4, 6, field); game_field(4, 6, field); }
END
cc -I"$prefix/include" own.c "$prefix/lib/libzapgames.a" -lcurses -o own
[ "$(./own)" = "mine 0" ]
pass "a student's own c4.c, or own game_field, with the rest from the archive"

make -C "$root" uninstall DESTDIR="$work/stage" PREFIX=/opt/zap >/dev/null
[ -z "$(find stage ! -type d)" ]
pass "uninstall"

# Dependencies are built once for all that follows.
export CARGO_TARGET_DIR=$work/target
cargo package -q --manifest-path "$root/Cargo.toml" --no-verify --allow-dirty
tar xf target/package/zapgames-*.crate
cargo install -q --debug --locked --path zapgames-* --root from-package
solves from-package/bin/zapgames
pass "cargo install from the package"
cargo install -q --debug --locked --git "file://$root" zapgames --root from-git
solves from-git/bin/zapgames
pass "cargo install from git"

cargo new -q --vcs none user
(cd user && cargo add -q zapgames --no-default-features --path ../zapgames-*)
echo 'fn main() { print!("{}", zapgames::ball_sort::Puzzle::deal(4, 6, 1).unwrap()) }' >user/src/main.rs
[ "$(CC=false cargo run -q --manifest-path user/Cargo.toml)" = "DABB,DCDA,DABC,-,-,CBCA" ]
[[ ! $(readelf -d target/debug/user; nm -g --defined-only target/debug/user) =~ curses|zap_|check_win ]]
pass "a crate with default features off: no C compiler, curses or exports"

echo "$passed passed, 0 failed"
