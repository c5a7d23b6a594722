use std::time::Duration;

use zapgames_games::ball_sort::LevelFormat;

use super::SolveAction::*;
use super::*;

#[derive(Default)]
struct AtOnce(Option<LevelQuestion>);

impl Search<LevelQuestion> for AtOnce {
    fn ask(&mut self, question: LevelQuestion) {
        self.0 = Some(question);
    }

    fn cancel(&mut self) {
        self.0 = None;
    }

    fn hurry(&mut self) {}

    fn elapsed(&self) -> Option<Duration> {
        self.0.as_ref().map(|_| Duration::ZERO)
    }

    fn take_answer(&mut self) -> Option<Result<Verdict, String>> {
        Some(self.0.take()?.answer(&mut (), &|| false))
    }
}

fn after(letters: &str, height: usize, actions: &[SolveAction]) -> Solving {
    let draft = Draft::restore(letters, height, |_| None).unwrap();
    let mut solving = Solving::new(draft, Rule::Ball, Box::<AtOnce>::default());
    for &action in actions {
        solving.act(action);
        while solving.is_busy() {
            solving.tick();
        }
    }
    solving
}

#[test]
fn each_ball_takes_one_action_and_can_be_mended() {
    let letters = |actions| after("-,-,-", 2, actions).draft().letters();
    assert_eq!(letters(&[Put(0), Put(1), Put(1)]), "AB,B,-");
    assert_eq!(letters(&[Put(0), Put(1), Erase, Put(2)]), "AC,-,-");
    assert_eq!(letters(&[Put(0), Put(1), Select { tube: 0, row: 0 }, Put(2), Put(3)]), "CB,D,-");
    assert_eq!(letters(&[Put(0), Put(1), Select { tube: 0, row: 0 }, Erase]), "B,-,-");
    assert_eq!(letters(&[Select { tube: 2, row: 1 }, Put(0), Put(0), Put(1)]), "B,-,AA");
}

#[test]
fn it_says_what_is_missing_and_what_is_too_much() {
    let status = |letters| after(letters, 4, &[Solve]).status().text;
    assert_eq!(status("AAB,-"), "Missing: 2 red, 3 yellow.");
    assert_eq!(status("AAAA,ABBB,-"), "Too many: 1 red. Missing: 1 yellow.");
    assert_eq!(status("AAAA,AAA,-"), "Missing: 1 red.");
    assert_eq!(status("ABCD,A,-"), "Missing: 11, in 4 colours.");
}

#[test]
fn a_cleared_level_can_be_brought_back() {
    let cleared = after("AB,B,-", 2, &[Clear, Clear]);
    assert_eq!(cleared.draft().letters(), "-,-,-");
    let (offer, _) = cleared.status().offer.unwrap();
    assert_eq!(after("AB,B,-", 2, &[Clear, Clear, offer]).draft().letters(), "AB,B,-");
}

#[test]
fn more_tubes_bring_more_colours() {
    let wide = after("-", 1, &[Resize { tubes: 20, height: 1 }, Put(18)]);
    assert_eq!(wide.draft().paints().len(), 19);
    assert_eq!(wide.draft().count(18), 1);
}

#[test]
fn a_change_that_would_lose_a_ball_is_refused() {
    for action in [Resize { tubes: 1, height: 2 }, Resize { tubes: 2, height: 1 }, Put(0)] {
        let solving = after("AB,BA", 2, &[action]);
        assert_eq!(solving.status().tone, crate::Tone::Bad);
        assert_eq!(solving.draft().letters(), "AB,BA");
    }
    assert_eq!(after("A,-,B", 2, &[Resize { tubes: 2, height: 1 }]).draft().letters(), "A,B");
}

#[test]
fn repeated_moves_are_one_step_forwards_and_back() {
    let mut solving = after("AAAB,BB,BA", 4, &[Solve]);
    assert_eq!(solving.facts(), ["Solvable in 3 moves, the fewest"]);

    solving = after("ABBB,AAA,B", 4, &[Solve]);
    assert_eq!(solving.status().text, "Move 3 × yellow from tube 1 to tube 3.");
    solving.act(GoTo(9));
    assert!(solving.walkthrough().unwrap().now().is_solved());
    solving.act(GoTo(1));
    assert_eq!(solving.walkthrough().unwrap().now().to_string(), "A,AAA,BBBB");

    let pouring = after("ABBB,AAA,B", 4, &[Pour(true), Solve]);
    assert_eq!(pouring.status().text, "Pour yellow from tube 1 to tube 3.");
    assert_eq!(pouring.walkthrough().unwrap().steps()[0].balls, 3);
}

#[test]
fn it_says_whether_one_more_tube_helps() {
    let status = after("AB,BA", 2, &[Solve]).status();
    assert_eq!(status.text, format!("{UNSOLVABLE} With one more tube it takes 3 moves."));
    let widened = after("AB,BA", 2, &[Solve, status.offer.unwrap().0]);
    assert_eq!(widened.walkthrough().unwrap().now().to_string(), "AB,BA,-");

    let hopeless = after("ABC,ABC,ABC", 3, &[Solve]).status();
    assert_eq!(hopeless.text, format!("{UNSOLVABLE} One more tube would not help."));
}

#[test]
fn a_pasted_level_keeps_its_colours_and_can_be_restored() {
    let text = "crimson red\nred crimson\nfoo foo\nempty\n";
    let draft = Draft::of_level(&LevelFormat::default().read(text.as_bytes()).unwrap()).unwrap();
    let bottom = |tube: usize| &draft.paints()[draft.tubes()[tube][0]];
    assert_eq!((bottom(0).name.as_str(), bottom(0).rgb), ("crimson", [220, 20, 60]));
    assert_eq!([&bottom(1).name, &bottom(2).name], ["red", "foo"]);

    let name = |letter| draft.own_names().find(|own| own.0 == letter).map(|own| own.1.into());
    assert_eq!(Draft::restore(&draft.letters(), 2, name), Ok(draft.clone()));
}
