//! Games that look for a key again and again, and never wait for one.

use super::{FINE, MAIN, SAMPLE_MAIN, check};
use crate::C4;

const NO_DELAY: &str = "nodelay(stdscr, TRUE); napms(10); return getch();";

/// Each is the body of `look` in polling.c, and what that game does after a move.
#[track_caller]
fn assert_no_fault(games: &[(&str, &str)]) {
    let patches = |&(look, after_move)| {
        [
            (MAIN, SAMPLE_MAIN, include_str!("../submissions/polling.c")),
            (MAIN, "LOOK", look),
            (MAIN, "AFTER_MOVE", after_move),
            (C4, "<stdio.h>", "<curses.h>\n#define printf printw"),
        ]
    };
    let games: Vec<_> = games.iter().map(patches).collect();
    let cases: Vec<_> = games.iter().map(|patches| (&patches[..], FINE)).collect();
    check(12, &cases);
}

#[test]
fn no_usual_way_to_look_is_left_to_spin() {
    let looks = [
        NO_DELAY,
        "fcntl(0, F_SETFL, O_NONBLOCK); usleep(1000); clearerr(stdin); return getchar();",
        "char key; fcntl(0, F_SETFL, O_NONBLOCK); return read(0, &key, 1) == 1 ? key : -1;",
        "int ready; ioctl(0, FIONREAD, &ready); return ready ? getch() : -1;",
        "return poll(&(struct pollfd){0, POLLIN, 0}, 1, 0) ? getch() : -1;",
        "fd_set in; FD_ZERO(&in); FD_SET(0, &in); \
         return select(1, &in, NULL, NULL, &(struct timeval){0}) ? getch() : -1;",
    ];
    assert_no_fault(&looks.map(|look| (look, "")));
}

#[test]
fn a_game_that_spins_in_another_way_has_no_hang() {
    let look = "int key; fcntl(0, F_SETFL, O_NONBLOCK); \
        while ((key = fgetc(stdin)) == EOF) { clearerr(stdin); } \
        return key;";
    assert_no_fault(&[(look, "")]);
}

#[test]
fn a_game_that_throws_spare_keys_away_gets_each_move() {
    let look = |discard| {
        format!("nodelay(stdscr, TRUE); int key = getch(); {discard} napms(10); return key;")
    };
    let looks = ["flushinp();", "while (getch() != ERR) {}"].map(look);
    assert_no_fault(&[(&looks[0], ""), (&looks[1], "")]);
}

#[test]
fn no_key_is_typed_while_the_screen_moves() {
    let fall = "for (int frame = 0; frame < 120; frame++) { \
        draw(board); printw(\"%*s\", frame / 10, \"v\"); refresh(); look(board); }";
    let wait = "for (int frame = 0; frame < 500; frame++) look(board);";
    assert_no_fault(&[(NO_DELAY, fall), (NO_DELAY, wait)]);
}

#[test]
fn a_game_may_draw_its_board_in_every_frame() {
    let look = format!("clear(); draw(board); refresh(); {NO_DELAY}");
    assert_no_fault(&[(&look, "")]);
}
