//! Each game, played to an outcome.

use crate::start;

const RIGHT: &str = "\x1bOC";
const UP: &str = "\x1bOA";

#[test]
fn ball_sort_is_won_by_number_arrows_and_mouse() {
    let mut pty = start("ballsort play --level AB,BA,-");
    pty.expect("Fewest 3")
        .press("12")
        .expect("That tube is full.")
        .press("3")
        .expect("That tube is empty.");
    pty.press("13")
        .expect("Level A,BA,B")
        .press("u")
        .expect("Moves 0")
        .press("y")
        .expect("Moves 1");
    pty.press(&format!("{RIGHT}{RIGHT} {RIGHT}{RIGHT}\n")).expect("Level AA,B,B");
    pty.click(" 3 ")
        .expect("to put it in")
        .click(" 2 ")
        .expect("YOU WON in 3 moves, the fewest possible!");
    pty.press("r").expect("Level AB,BA,-").press("n").expect("Seed").quit();
}

#[test]
fn ball_sort_hints_win_in_the_fewest_moves_and_a_game_can_be_resumed() {
    let mut pty = start("ballsort play --seed 5");
    for moves in 0..15 {
        pty.expect(&format!("Moves {moves} ")).press("h").expect("Hint: move from").press("h");
        pty.wait_until(|pty| !pty.text().contains("Hint"));
    }
    pty.expect("YOU WON in 15 moves, the fewest").press("r").expect("Moves 0").quit();
    assert!(pty.text().contains("zapgames ballsort play --level=ACDB,-,DBDC,-,BDAC,BAAC"));
}

#[test]
fn ball_sort_warns_of_a_dead_end_only_when_asked() {
    let mut pty = start("ballsort play --level AABB,BCAC,CABC");
    pty.expect("No move is left").press("w").expect("Dead end").quit();
}

#[test]
fn tubes_past_the_ninth_take_two_digits() {
    let mut pty = start("ballsort play --level AB,BA,-,-,-,-,-,-,-,-,-,-");
    pty.expect("Moves 0")
        .press("1")
        .expect("next digit")
        .press("\n12")
        .expect("Level A,BA,-,-,-,-,-,-,-,-,-,B")
        .quit();
}

#[test]
fn connect_four_keeps_turns_through_undos_and_marks_the_win() {
    let mut pty = start("c4 play --moves 12");
    pty.expect("[O]")
        .press("121")
        .expect("Moves 12121")
        .press("uuuu")
        .expect("Moves 1 ")
        .expect("Player 2 (O) to move");
    pty.press("yyy")
        .expect("Moves 1212 ")
        .expect("Player 1 (X) to move")
        .press("12h")
        .expect("Hint: column 1. It wins");
    pty.click("  1  ")
        .wait_until(|pty| pty.text().matches("*X*").count() == 4)
        .expect("Player 1 (X) wins!")
        .quit();
}

#[test]
fn the_computer_replies_and_undo_returns_to_the_players_turn() {
    let mut pty = start("c4 play --moves 121272 --opponent easy");
    pty.expect("Player 1 (X) to move").press("5").expect("The computer (O) wins!");
    pty.press("u").expect("Moves 121272 ").expect("Player 1 (X) to move").quit();
}

#[test]
fn quick_clicks_all_count_and_unknown_keys_do_not() {
    let mut pty = start("c4 play");
    pty.click("  2  ").click("  4  ").click("  6  ").expect("Moves 246 ");
    pty.press("\x1b[1;5C\x1b[200~")
        .click("Connect Four")
        .press("7")
        .expect("Moves 2467 ")
        .press("o")
        .expect("vs easy")
        .quit();
    assert!(pty.text().contains("c4 play --rows 6 --columns 7 --opponent easy --moves 2467"));
}

#[test]
fn tall_tubes_are_paged() {
    start("ballsort play --rows 40")
        .expect("+23")
        .press("s")
        .expect("+6")
        .press("ss")
        .expect("+23")
        .quit();
}

#[test]
fn thinking_can_be_cut_short() {
    let mut pty =
        start("c4 play --rows 9 --columns 9 --opponent perfect --second --time-limit 9999");
    pty.expect("Thinking")
        .press("\x1b")
        .expect("Player 2 (O) to move")
        .press("5")
        .expect("Thinking")
        .quit();
}

#[test]
fn bowling_is_aimed_rolled_and_compared() {
    let mut pty = start("bowling play");
    pty.expect("column 7, straight up").press(" ").expect("You scored 15; b shows how to get 345.");
    pty.press("b ").expect("The best launch: column 4, up and left").expect("Score 345");
    pty.press(" ")
        .expect("Score 0")
        .press(&format!("a{RIGHT}{RIGHT}{RIGHT}{UP}{UP}  "))
        .expect("no launch does better!");
    pty.press(" ")
        .expect("column 4")
        .click("55")
        .expect("You scored")
        .press("n")
        .expect("Seed")
        .quit();
}

#[test]
fn a_large_bowling_field_scrolls() {
    start("bowling play --rows 200 --columns 200 --seed 1")
        .expect(" 101 ")
        .press("dddddd")
        .expect(" 161 ")
        .press("wwwww")
        .expect("  60 ")
        .quit();
}

#[test]
fn the_river_is_crossed_and_drowned_in() {
    let mut pty = start("river play --logs 8,8 --speeds 1,-1 --pause-steps 5");
    pty.expect("Crossed 0").press("p").expect("Paused").press("p   ").expect("Crossed 1").quit();
    start("river play --logs 1 --speeds 0").click("Crossed 0").expect("Drowned 1").quit();
}

#[test]
fn turtles_draw_in_turn_and_then_all_at_once() {
    let mut pty = start("turtle play");
    let dots = |text: String| text.replace(|glyph| !('⠁'..='⣿').contains(&glyph), "");
    pty.expect("One after another")
        .press("+")
        .expect("Speed ×2")
        .press("s")
        .expect("see them draw all at once");
    let in_turn = dots(pty.text());
    assert!(in_turn.chars().count() > 200);
    pty.click("Done")
        .expect("take turns again")
        .wait_until(|pty| dots(pty.text()) == in_turn)
        .quit();
}

#[test]
fn the_menu_opens_every_game_and_comes_back() {
    let mut pty = start("");
    for (key, fact) in [("1", "Fewest"), ("2", "vs human"), ("3", "Best 345"), ("4", "Crossed 0")] {
        pty.expect("Choose a game").press(key).expect(fact).press("q");
    }
    pty.click("Watch them")
        .expect("Drawn")
        .press("?")
        .expect("skip to the end")
        .press("q")
        .expect("Choose a game")
        .quit();
}
