//! The games that the grader plays, and what it concludes from each. Each is one run.

use super::log::Board;
use super::player::{Judged, Player, Shortfall, mistake, unchecked};
use super::screen::{Ending, Turn, check_announcement, check_drawing};
use super::script::{MAX_COLUMNS, Move, Script, ball, piece};
use super::{drawing, moving};

const MIN_SIDE: usize = 4;

pub type Game = fn(&mut Player) -> Judged;

/// A warning may wait for a key that the grader cannot guess, so a wrong move has its own game.
pub const BALL_SORT: [Game; 3] = [move_wrongly, sort_the_balls, type_a_letter];
pub const CONNECT_FOUR: [Game; 7] = [
    let_the_first_win,
    let_the_second_win,
    fill_the_board,
    win_in_the_last_cell,
    drop_wrongly,
    drop_wrongly_before_the_last_cell,
    type_a_letter,
];

/// Gives a board on which the scripts can be played.
fn start(player: &mut Player) -> Judged<Board> {
    let board = player.pass_menus()?;
    let (rows, columns, set_up) = (board.rows(), board.columns, player.names().set_up);
    let log = player.log();
    let is_filled = board.heights().iter().any(|&height| height > 0);
    if !log.has("set_up@") && (player.is_ball_sort || is_filled) {
        return mistake(format!("The game starts on an array that it has not given to {set_up}."));
    }
    if let Some(other) = log.since_last("set_up@").boards().find(|it| it.size() != board.size()) {
        let (first, second) = (other.size(), board.size());
        return mistake(format!("The game gives its array two sizes, {first} and {second}."));
    }
    if !player.is_ball_sort && rows.min(columns) < MIN_SIDE {
        return mistake(format!("The board is {rows} by {columns}, and must be at least 4 by 4."));
    }
    if rows < 2 || !(MIN_SIDE..=MAX_COLUMNS).contains(&columns) {
        return unchecked(format!(
            "The array is {rows} by {columns}, and the grader plays only with 4 to 9 columns."
        ));
    }
    if player.has_ended() {
        return mistake("The game ends before the first move.");
    }
    Ok(board)
}

fn move_wrongly(player: &mut Player) -> Judged {
    let started = start(player);
    player.capture("At the start");
    started?;
    moving::make(player, ball(1, 3), 1, false)?;
    let heights = |player: &Player| player.log().board().map(|board| board.heights());
    let forbidden = heights(player).and_then(|heights| ball(2, 3).after(&heights));
    player.type_move(&[2, 3])?;
    player.capture("After a move from 1 to 3, and one from 2 to 3, which is forbidden");
    if heights(player) == forbidden {
        return mistake("The game lets a ball land on another symbol.");
    }
    player.type_move(&[9, 1])?;
    player.type_move(&[1, 9])?;
    let is_stuck = !takes_a_move(player)? && !player.has_ended();
    player.type_move(&[0, 1])?;
    if is_stuck {
        let words = "After a wrong move, the game took no further move. \
            If its warning waits for a certain key, that is no fault.";
        return Err(Shortfall::NotUnderstood(words.into()));
    }
    Ok(())
}

/// A warning may have taken one column for its key, so the single column gets back into step.
fn takes_a_move(player: &mut Player) -> Judged<bool> {
    let before = player.log();
    for columns in [&[3, 4][..], &[3, 4], &[4], &[3, 4], &[3, 4]] {
        player.type_move(columns)?;
        if player.log().since(&before).has("moved@") {
            return Ok(true);
        }
    }
    Ok(false)
}

fn sort_the_balls(player: &mut Player) -> Judged {
    let script = Script::ball_sort(start(player)?.columns);
    let turns = play(player, &script)?;
    let last_turn = &turns[turns.len() - 1];
    check_the_end(player, &script, last_turn, ball(1, 3))?;
    check_announcement(player, last_turn, Ending::Win, script.goal)
}

fn let_the_first_win(player: &mut Player) -> Judged {
    player.capture("At the start");
    let columns = start(player)?.columns;
    win(player, &Script::first_player_wins(columns))
}

fn let_the_second_win(player: &mut Player) -> Judged {
    let columns = start(player)?.columns;
    win(player, &Script::second_player_wins(columns))
}

fn win_in_the_last_cell(player: &mut Player) -> Judged {
    let script = start_filling(player, Script::last_cell_wins)?;
    win(player, &script)
}

fn start_filling(
    player: &mut Player,
    script: fn(usize, usize) -> Option<Script>,
) -> Judged<Script> {
    let board = start(player)?;
    match script(board.rows(), board.columns) {
        Some(script) => Ok(script),
        None => unchecked("The grader knows no game that fills a board of this size."),
    }
}

fn win(player: &mut Player, script: &Script) -> Judged {
    let turns = play(player, script)?;
    let [first, .., loser, winner] = &turns[..] else { unreachable!("a win takes seven moves") };
    let last = Turn::now(player);
    if let Some(line) = last.wrong_winner(first, winner, loser).or(last.announced_draw(first)) {
        return mistake(format!("When {}, the game says \"{line}\".", script.goal));
    }
    if let Some(name) = loser.repeated_player(winner) {
        return mistake(format!("The game asks for each move of both players as \"{name}\"."));
    }
    check_the_end(player, script, winner, piece(3))?;
    if winner.log.is_drawn() && !player.log().since(&winner.log).has("drawn@") {
        return mistake("The game ends without a call of print_board for the winning move.");
    }
    check_announcement(player, winner, Ending::Win, script.goal)
}

fn fill_the_board(player: &mut Player) -> Judged {
    let script = start_filling(player, Script::draw)?;
    let turns = play(player, &script)?;
    let last = Turn::now(player);
    if let Some(line) = last.announced_win(&turns[0]) {
        return mistake(format!("When the board is full and nobody has won, it says \"{line}\"."));
    }
    let last_turn = &turns[turns.len() - 1];
    check_the_end(player, &script, last_turn, piece(3))?;
    let news = player.log().since(&last.log);
    if !news.has("set_up@") && (news.has("tested@") || news.has("moved@")) {
        return mistake(
            "The game asks for another move when the board is full and nobody has won. \
             After each move, end it in a draw if is_board_full says so.",
        );
    }
    check_announcement(player, last_turn, Ending::Draw, script.goal)
}

/// A game that counts its rounds, and not its pieces, ends too early here.
fn drop_wrongly_before_the_last_cell(player: &mut Player) -> Judged {
    let mut script = start_filling(player, Script::draw)?;
    let area = script.moves.len();
    let last = script.moves.remove(area - 1).columns()[0];
    make_moves(player, &script)?;
    let full = if last == 1 { 2 } else { 1 };
    player.type_move(&[full])?;
    insist(player, last)?;
    if player.log().boards().any(|board| board.heights().iter().sum::<usize>() == area) {
        return Ok(());
    }
    mistake(
        "After a move into a full column, the game takes no piece into its last free cell. \
         A refused move must not count as a turn. Let is_board_full say when it is a draw.",
    )
}

/// Types a move after a wrong one, whose warning may wait for a key and take the first.
fn insist(player: &mut Player, column: usize) -> Judged {
    let before = player.log().board();
    for _ in 0..2 {
        if player.log().board() == before {
            player.type_move(&[column])?;
        }
    }
    Ok(())
}

fn drop_wrongly(player: &mut Player) -> Judged {
    let board = start(player)?;
    player.type_move(&[1])?;
    if board.columns < 9 {
        refuse(player, 9, "which is no column", 2)?;
    }
    player.answer_each(&vec![1; board.rows() - 1])?;
    refuse(player, 1, "whose column is full", 3)?;
    player.type_move(&[0])
}

/// After a move into column 1, types one that is `wrong`, and then one into an empty column.
fn refuse(player: &mut Player, wrong: usize, why: &str, empty: usize) -> Judged {
    let top = |player: &Player, column: usize| player.log().board()?.pieces_in(column - 1).next();
    let last_piece = top(player, 1);
    player.type_move(&[wrong])?;
    insist(player, empty)?;
    match top(player, empty) {
        piece if piece.is_none() || top(player, 1).is_none() => mistake(format!(
            "After the move {wrong}, {why}, the game takes no further move. It should ask again."
        )),
        piece if piece == last_piece => {
            mistake(format!("A player who types {wrong}, {why}, loses their turn."))
        }
        _ => Ok(()),
    }
}

/// Any answer is right but a hang, a crash or a result.
fn type_a_letter(player: &mut Player) -> Judged {
    start(player)?;
    let (first, opening) = (Turn::now(player), player.terminal.transcript.clone());
    player.terminal.has_bad_answer = true;
    player.answer_each(&["x", "x"])?;
    let last = Turn::now(player);
    // The letter may have led back to a menu, or on to the other game and its rules.
    let is_own = |line: &String| !opening.contains(line) && !last.log.has("other_game@");
    match last.announced_win(&first).or(last.announced_draw(&first)).filter(is_own) {
        Some(line) => {
            mistake(format!("After a letter as its first move, the game says \"{line}\"."))
        }
        None => Ok(()),
    }
}

/// Makes every move, and gives the turn before each.
fn play(player: &mut Player, script: &Script) -> Judged<Vec<Turn>> {
    let turns = make_moves(player, script);
    if let Some(caption) = script.caption {
        player.capture(if turns.is_ok() { caption } else { "Where the game went another way" });
    }
    let turns = turns?;
    check_drawing(&turns, player.names().draws)?;
    let text = player.terminal.text();
    if turns[0].log.board().is_some_and(|board| drawing::counts_from_zero(&text, &board)) {
        return mistake("The screen numbers its columns from 0, but the game takes them from 1.");
    }
    Ok(turns)
}

fn make_moves(player: &mut Player, script: &Script) -> Judged<Vec<Turn>> {
    let mut turns: Vec<Turn> = Vec::new();
    for (made, &step) in script.moves.iter().enumerate() {
        let goal = script.goal;
        if let Some(line) = turns.first().and_then(|first| Turn::now(player).announced_win(first)) {
            return mistake(format!("The game says \"{line}\" after move {made}, before {goal}."));
        }
        player.pass_pause()?;
        if player.has_ended() {
            return mistake(format!("The game ends after move {made}, before {goal}."));
        }
        if made == 2 && !player.is_ball_sort {
            check_pieces(player.log().board())?;
        }
        turns.push(Turn::now(player));
        moving::make(player, step, made + 1, made + 1 == script.moves.len())?;
    }
    Ok(turns)
}

/// After one move of each player.
fn check_pieces(board: Option<Board>) -> Judged {
    let pieces = board.map(|board| board.filled_rows().concat()).unwrap_or_default();
    match Vec::from_iter(pieces.chars())[..] {
        [first, second] if first == second => {
            mistake("The first two moves drop the same piece. The players must take turns.")
        }
        [first, second] if !["XO", "OX"].contains(&&*pieces) => mistake(format!(
            "The pieces are {first:?} and {second:?}. The assignment's are the letters 'X' and 'O'."
        )),
        _ => Ok(()),
    }
}

fn check_the_end(player: &mut Player, script: &Script, last_turn: &Turn, further: Move) -> Judged {
    let goal = script.goal;
    let before = player.log();
    let unasked = before.since(&last_turn.log);
    if player.has_chosen_game && unasked.has("other_game@") {
        return mistake(format!(
            "When {goal}, the other game starts, although the menu was not told to start it. \
             In a switch, each case needs a break."
        ));
    }
    if player.has_ended() && !unasked.has("set_up@") {
        return Ok(());
    }
    // A game that has stopped at "You won" does not take this.
    player.type_move(&further.columns())?;
    let news = player.log().since(&before);
    let meant = before.board().and_then(|board| further.after(&board.heights()));
    if news.has("set_up@") || !news.boards().any(|board| Some(board.heights()) == meant) {
        return Ok(());
    }
    mistake(match unasked.has("set_up@") {
        true => format!("When {goal}, a new game starts at once. End there, or ask the player."),
        false => format!("The game goes on when {goal}."),
    })
}
