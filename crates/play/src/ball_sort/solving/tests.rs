use std::time::Duration;

use zapgames_games::ball_sort::{LevelFormat, Move};

use super::SolveAction::*;
use super::*;
use crate::Question;

mod hidden;
mod pictures;
mod plans;

const UNSOLVABLE: &str = "This level cannot be solved.";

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

fn open(link: &Link) -> Solving {
    let solving = Solving::open(link.draft().unwrap(), link, Box::<AtOnce>::default());
    then(solving.unwrap(), &[])
}

fn then(mut solving: Solving, actions: &[SolveAction]) -> Solving {
    let settle = |solving: &mut Solving| {
        while solving.search.elapsed().is_some() {
            solving.tick();
        }
    };
    settle(&mut solving);
    for action in actions {
        solving.act(action.clone());
        settle(&mut solving);
    }
    solving
}

fn after(tubes: &str, rows: usize, actions: &[SolveAction]) -> Solving {
    then(open(&Link { tubes: tubes.into(), rows, ..Link::default() }), actions)
}

fn put(paint: usize) -> SolveAction {
    Put(Some(paint))
}

fn at(tube: usize, row: usize) -> SolveAction {
    Select { tube, row }
}

#[test]
fn each_ball_takes_one_action() {
    let letters = |actions: &[_]| after("-,-,-", 2, actions).link().tubes;
    assert_eq!(letters(&[put(0), put(1), put(1)]), "AB,B,-");
    assert_eq!(letters(&[put(0), put(1), Erase, put(2)]), "AC,-,-");
    assert_eq!(letters(&[at(2, 1), put(0), put(0), put(1)]), "B,-,AA");
}

#[test]
fn after_a_mend_erase_and_the_next_colour_stay_in_its_tube() {
    let letters = |actions: &[_]| after("AB,-,BA,C,-", 2, actions).link().tubes;
    assert_eq!(letters(&[at(0, 0), put(2), put(3)]), "DB,-,BA,C,-");
    assert_eq!(letters(&[at(2, 0), put(2), Erase]), "AB,-,A,C,-");
    assert_eq!(letters(&[at(2, 1), Erase, put(3)]), "AB,-,BD,C,-");
    for done in [Deselect, at(0, 0)] {
        assert_eq!(letters(&[at(3, 1), at(0, 0), put(3), done, put(2)]), "DB,-,BA,CC,-");
    }
}

#[test]
fn a_missed_tap_or_one_too_many_is_mended_across_the_tubes() {
    let letters = |tubes, actions: &[_]| after(tubes, 3, actions).link().tubes;
    assert_eq!(letters("ACB,CAC,AB,-", &[at(0, 1), Insert, put(1)]), "ABC,BCA,CAB,-");
    assert_eq!(letters("ABC,BCA,-", &[at(1, 2), Insert]), "ABC,BC?,A");
    assert_eq!(letters("AB,CCC", &[at(0, 0), Insert, put(0)]), "AAB,CCC");
    assert_eq!(letters("ABB,CBC,ACA,B", &[at(0, 1), TakeOut]), "ABC,BCA,CAB,-");
    assert_eq!(letters("AAB,C,DDD", &[at(0, 0), TakeOut, put(0)]), "ABC,A,DDD");
}

#[test]
fn undo_takes_back_each_kind_of_change() {
    let changes =
        [put(1), Erase, Insert, TakeOut, Clear, Pour(true), Resize { tubes: 4, height: 3 }];
    for change in changes {
        let chosen = after("AB,BA,-", 2, &[at(0, 0)]);
        let before = (chosen.link(), chosen.draft().cursor());
        let changed = then(chosen, &[change, Deselect]);
        assert_ne!(changed.link(), before.0);
        let undone = then(changed, &[Undo]);
        assert_eq!((undone.link(), undone.draft().cursor()), before);
        assert!(!undone.can_undo());
    }
}

#[test]
fn the_step_outlasts_the_editor_and_a_reload() {
    let stepped = || after("ABAB,BABA,-,-", 4, &[Solve, GoTo(3)]);
    let step = |solving: Solving| then(solving, &[Solve]).walkthrough().unwrap().done();
    assert_eq!(step(then(stepped(), &[Edit, at(0, 0), put(0)])), 3);
    assert_eq!(step(then(stepped(), &[Edit, Clear, Undo])), 3);
    let reloaded = open(&then(stepped(), &[Edit]).link());
    assert_eq!(reloaded.stage, Stage::Entering);
    assert_eq!(step(reloaded), 3);
    assert_eq!(step(then(stepped(), &[Edit, Resize { tubes: 5, height: 4 }])), 0);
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
fn more_tubes_bring_more_colours() {
    let wide = after("-", 1, &[Resize { tubes: 20, height: 1 }, put(18)]);
    assert_eq!(wide.draft().paints().len(), 19);
    assert_eq!(wide.draft().count(Some(18)), 1);
}

#[test]
fn a_change_that_would_lose_a_ball_is_refused() {
    for action in [Resize { tubes: 1, height: 2 }, Resize { tubes: 2, height: 1 }, put(0)] {
        let solving = after("AB,BA", 2, &[action]);
        assert_eq!(solving.status().tone, crate::Tone::Bad);
        assert_eq!(solving.link().tubes, "AB,BA");
    }
    assert_eq!(after("A,-,B", 2, &[Resize { tubes: 2, height: 1 }]).link().tubes, "A,B");
}

#[test]
fn repeated_moves_are_one_step_forwards_and_back() {
    let mut solving = after("AAAB,BB,BA", 4, &[Solve]);
    assert_eq!(solving.facts(), ["Solvable in 3 moves, the fewest"]);

    solving = after("ABBB,AAA,B", 4, &[Solve]);
    assert_eq!(solving.status().text, "Move 3 × yellow from tube 1 to tube 3.");
    solving.act(GoTo(9));
    assert!(solving.walkthrough().unwrap().now().now().known().unwrap().is_solved());
    solving.act(GoTo(1));
    assert_eq!(solving.tubes()[2], [Some(1); 4]);

    let pouring = after("ABBB,AAA,B", 4, &[Pour(true), Solve]);
    assert_eq!(pouring.status().text, "Pour yellow from tube 1 to tube 3.");
}

#[test]
fn it_says_whether_one_more_tube_helps() {
    let status = after("AB,BA", 2, &[Solve]).status();
    assert_eq!(status.text, format!("{UNSOLVABLE} With one more tube it takes 3 moves."));
    let widened = after("AB,BA", 2, &[Solve, status.offer.unwrap().0]);
    assert_eq!((widened.stage, widened.link().tubes), (Stage::Following, "AB,BA,-".into()));

    let hopeless = after("ABC,ABC,ABC", 3, &[Solve]).status();
    assert_eq!(hopeless.text, format!("{UNSOLVABLE} One more tube would not help."));
}

#[test]
fn a_pasted_level_keeps_its_colours_and_can_be_restored() {
    let text = "crimson red\nred crimson\nfoo foo\nempty\n";
    let draft =
        Draft::of_level(&LevelFormat::default().read_hidden(text.as_bytes()).unwrap()).unwrap();
    let bottom = |tube: usize| &draft.paints()[draft.tubes()[tube][0].unwrap()];
    assert_eq!((bottom(0).name.as_str(), bottom(0).rgb), ("crimson", [220, 20, 60]));
    assert_eq!([&bottom(1).name, &bottom(2).name], ["red", "foo"]);

    let link = Solving::new(draft.clone(), Rule::Ball, Box::<AtOnce>::default()).link();
    assert_eq!(link.draft(), Ok(draft));
}

#[test]
fn the_balls_of_a_colour_with_too_many_are_marked() {
    let marks = |tubes| after(tubes, 2, &[]).draft().marks();
    assert_eq!(marks("AB,BA,CA,-"), [(0, 0), (1, 1), (2, 1)]);
    assert_eq!(marks("AB,BA,C,-"), []);
}

#[test]
fn a_cut_link_to_a_solution_is_refused() {
    for tubes in ["OBHO,GECO,PF", "ABAB,BAB", "A", ""] {
        let link = Link { tubes: tubes.into(), rows: 4, step: Some(0), ..Link::default() };
        assert!(link.draft().unwrap_err().contains("end of the link"), "{tubes}");
    }
}

#[test]
fn a_change_that_is_mended_by_hand_keeps_the_step() {
    let step = |changes: &[_]| {
        let actions = [&[Solve, GoTo(3), Edit], changes, &[Solve]].concat();
        after("ABAB,BABA,-,-", 4, &actions).link().step
    };
    let tubes = |tubes| Resize { tubes, height: 4 };
    assert_eq!(step(&[Pour(true), Pour(false)]), Some(3));
    assert_eq!(step(&[tubes(5), tubes(4)]), Some(3));
    assert_eq!(step(&[at(0, 0), put(2), put(0)]), Some(3));
    assert_eq!(step(&[Erase, put(0)]), Some(3));
    assert_eq!(step(&[tubes(5)]), Some(0));
    assert_eq!(step(&[tubes(5), Solve, GoTo(1), Edit, tubes(4)]), Some(0));
    let again = [0, 1, 0, 1, 1, 0, 1, 0].map(put);
    assert_eq!(step(&[&[Clear], &again[..]].concat()), Some(0));
}
