//! The screens, driven without a terminal: any input, at any size, with any look.

#![cfg(feature = "curses")]

use proptest::prelude::*;
use zapgames::bowling::Blast;
use zapgames::connect_four::{Game, Player};
use zapgames::program::*;
use zapgames::river::{Lane, River, Settings};

const USUAL: Size = Size { width: 80, height: 24 };

fn ball_sort(rows: usize, columns: usize) -> Box<dyn View> {
    let budget = Budget { time: std::time::Duration::from_millis(5), memory: Some(1 << 20) };
    Box::new(BallSortView::dealt(rows, columns, 1, budget).unwrap())
}

fn connect_four(rows: usize, columns: usize) -> Box<dyn View> {
    let budget = Budget { memory: Some(1 << 20), ..Budget::default() };
    let computer = Computer { strength: None, side: Player::Second, seed: 1, budget };
    Box::new(ConnectFourView::new(Game::new(rows, columns).unwrap(), computer).unwrap())
}

fn views() -> Vec<Box<dyn View>> {
    let bowling =
        |width, height| Box::new(BowlingView::random(width, height, Blast::Lines, 1).unwrap());
    let turtles = |body: &str| Box::new(TurtleView::new(body.parse().unwrap()));
    let river =
        |settings| Box::new(RiverView::new(River::new(settings).unwrap(), Painter::default()));
    let mut crowded = Settings::default();
    (crowded.lanes, crowded.log_length, crowded.goal_height, crowded.pause_steps) =
        (crowded.lanes.repeat(4), 1, 1, 1);
    vec![
        Box::new(Menu::default()),
        ball_sort(4, 6),
        ball_sort(1, 3),
        ball_sort(4, 96),
        ball_sort(120, 5),
        connect_four(6, 7),
        connect_four(4, 4),
        connect_four(40, 120),
        bowling(2, 2),
        bowling(15, 16),
        bowling(120, 90),
        river(Settings::default()),
        river(crowded),
        turtles(include_str!("../examples/turtles/flower.txt")),
        turtles("1000 1000"),
        turtles("3 3 3 3 1000 1000 0 0 0 0 0 0"),
    ]
}

fn text(frame: &Frame) -> String {
    frame.cells().iter().map(|cell| cell.glyph).collect()
}

#[derive(Clone, Debug)]
enum Happening {
    Input(Input),
    Ticks(usize),
    Resize(i32, i32),
}

fn happenings() -> impl Strategy<Value = Vec<Happening>> {
    let named = [Input::Left, Input::Right, Input::Up, Input::Down, Input::Confirm, Input::Escape];
    let happening = prop_oneof![
        4 => prop::sample::select(named.to_vec()).prop_map(Happening::Input),
        6 => prop::sample::select("0123456789123456uyhnrwosbadp+-?".chars().map(Input::Key).collect::<Vec<_>>()).prop_map(Happening::Input),
        2 => (-1..90, -1..30).prop_map(|(x, y)| Happening::Input(Input::Click { x, y })),
        3 => (1..30usize).prop_map(Happening::Ticks),
        1 => (0..170, 0..55).prop_map(|(width, height)| Happening::Resize(width, height)),
    ];
    prop::collection::vec(happening, 40)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]
    #[test]
    fn a_screen_shows_only_what_its_terminal_can(
        happenings in happenings(), colours in prop::sample::select(&[0, 8, 256][..]), has_unicode: bool,
    ) {
        let look = Look::new(colours, has_unicode);
        for mut view in views() {
            let (mut shell, mut size) = (Shell::new(view.as_mut()), USUAL);
            prop_assert!(!text(&shell.draw(size, look)).contains("too small"));
            for happening in &happenings {
                match *happening {
                    Happening::Input(input) => shell.handle(input),
                    Happening::Ticks(count) => (0..count).for_each(|_| shell.tick()),
                    Happening::Resize(width, height) => size = Size { width, height },
                }
                for cell in shell.draw(size, look).cells() {
                    prop_assert!(has_unicode || cell.glyph.is_ascii());
                    prop_assert!(cell.colours().iter().all(|&colour| i32::from(colour) < colours));
                }
            }
        }
    }
}

#[test]
fn keys_never_move_the_river() {
    let mut view = RiverView::new(River::new(Settings::default()).unwrap(), Painter::default());
    let (mut shell, look) = (Shell::new(&mut view), Look::new(256, true));
    let before = shell.draw(USUAL, look);
    (0..100).for_each(|_| shell.handle(Input::Left));
    assert_eq!(shell.draw(USUAL, look), before);
    shell.tick();
    assert_ne!(shell.draw(USUAL, look), before, "logs glide by less than a cell");
}

#[test]
fn a_game_that_waits_for_a_player_asks_for_no_ticks() {
    for mut view in [ball_sort(4, 6), connect_four(6, 7)] {
        let mut shell = Shell::new(view.as_mut());
        shell.draw(USUAL, Look::new(256, true));
        shell.handle(Input::Key('1'));
        let ticks = std::iter::from_fn(|| {
            shell.tick_period().map(std::thread::sleep).map(|()| shell.tick())
        });
        assert!(ticks.take(2000).count() < 2000);
    }
}

#[test]
fn the_top_band_copes_with_any_number_of_coffins() {
    let mut settings = Settings::default();
    (settings.lanes[0], settings.pause_steps) = (Lane { logs: 1, speed: 0 }, 1);
    let mut view = RiverView::new(River::new(settings).unwrap(), Painter::default());
    let mut shell = Shell::new(&mut view);
    shell.draw(USUAL, Look::new(0, false));
    for _ in 0..5000 {
        shell.handle(Input::Confirm);
        shell.tick();
    }
    let screen = text(&shell.draw(USUAL, Look::new(0, false)));
    assert!(screen.contains("Drowned 5000"));
    assert_eq!(screen.matches("|+|").count(), 38);
}
