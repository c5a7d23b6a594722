//! Which solution the player follows, and that it stays the same one.

use super::*;

/// Its proof takes longer than a brief search, which finds a solution that is too long.
const SLOW: &str =
    "FCGHL,GLFIM,AEELN,BGAKH,CFBLI,NACMD,EBDNK,HDNJM,EEHMJ,FFIND,GGJHI,AAKIL,BBDJK,CCMKJ,-,-";

fn moves_of(solving: &Solving) -> String {
    solving.link().moves.unwrap().replace('-', ">").replace(',', " ")
}

/// `AB,BA,-,-` with a solution of four moves, where three would do.
fn with_a_detour(step: usize) -> Link {
    let moves = Some("1-4,4-3,2-1,3-2".into());
    Link { tubes: "AB,BA,-,-".into(), rows: 2, step: Some(step), moves, ..Link::default() }
}

#[test]
fn a_slow_proof_does_not_keep_the_player_waiting() {
    let mut solving = after(SLOW, 5, &[]);
    solving.act(Solve);
    solving.tick();
    assert!(!solving.is_busy());
    assert!(solving.facts()[0].ends_with("looking for fewer"), "{:?}", solving.facts());

    let shown = solving.link();
    let solving = then(solving, &[]);
    assert_eq!(solving.link(), shown);
    assert!(solving.facts()[0].ends_with("or in 77 from the start"), "{:?}", solving.facts());
}

#[test]
fn a_shorter_solution_is_offered_only_at_the_start() {
    let solving = open(&with_a_detour(2));
    assert_eq!(solving.facts(), ["Solvable in 4 moves, or in 3 from the start"]);
    assert_eq!(solving.status(), Message::note("Move red from tube 2 to tube 1."));

    let solving = then(solving, &[GoTo(0)]);
    let (offer, _) = solving.status().offer.unwrap();
    let solving = then(solving, &[offer]);
    assert_eq!(solving.facts(), ["Solvable in 3 moves, the fewest"]);
    assert_eq!(solving.status().offer, None);
}

#[test]
fn a_link_keeps_its_own_moves_among_equally_short_ones() {
    for moves in ["1-3,2-1,3-2", "2-4,1-2,4-1"] {
        let link = Link { moves: Some(moves.into()), ..with_a_detour(1) };
        let solving = open(&link);
        assert_eq!(solving.facts(), ["Solvable in 3 moves, the fewest"]);
        assert_eq!(solving.link(), link);
    }
}

#[test]
fn a_link_whose_moves_do_not_solve_its_level_is_refused() {
    for moves in ["1-4,4-3", "1-2", "1-9", "0-1", "1-4,x"] {
        let link = Link { moves: Some(moves.into()), ..with_a_detour(2) };
        assert!(Solving::open(link.draft().unwrap(), &link, Box::<AtOnce>::default()).is_err());
    }
}

/// Version 0.3.0 wrote only the step. Each line has a rule, and that version's answer.
#[test]
fn a_step_without_moves_is_one_of_the_solution_that_was_followed() {
    for line in include_str!("followed.txt").lines() {
        let [rule, tubes, _, moves] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let rows = tubes.find(',').unwrap();
        let pour = rule == "pour";
        let solving =
            open(&Link { tubes: tubes.into(), rows, pour, step: Some(2), ..Link::default() });
        assert_eq!(moves_of(&solving), moves, "{line}");
        assert_eq!(solving.link().step, Some(2));
    }
}
