use proptest::prelude::*;

use super::super::{deepening, order, solution, sweep};
use super::*;
use crate::ball_sort::{Puzzle, Rule};

fn budget() -> Budget<'static> {
    Budget::new(200 << 20, &|| false)
}

fn level(text: &str) -> RunLevel {
    RunLevel::new(&text.parse().unwrap(), Rule::Pour, &mut budget()).unwrap()
}

fn knots(text: &str) -> u16 {
    let level = level(text);
    let outlines = Outlines::new(&level, &mut budget()).unwrap();
    let start = outlines.outline(&level.start);
    outlines.knots(start, &outlines.survey(start), ANY)
}

#[test]
fn colours_that_wait_for_each_other_make_a_knot() {
    assert_eq!(knots("ABB,BAA,-"), 1);
    assert_eq!(knots("ABB,BCC,CAA,-"), 1);
    assert_eq!(knots("ABB,BAA,CDD,DCC,-"), 2);
    assert_eq!(knots("ABAA,BBA,B"), 1, "A alone");
}

#[test]
fn a_colour_with_another_place_is_in_no_knot() {
    assert_eq!(knots("ABB,BA,A"), 0, "A has a pure tube");
    assert_eq!(knots("ABB,BA,AC,CC"), 0, "A has two homes");
    assert_eq!(knots("ABB,BA,CA,CC"), 0, "A fits on C");
}

#[test]
fn only_a_level_that_fits_has_outlines() {
    let fits = |text: &str| Outlines::new(&level(text), &mut budget()).is_some();
    let deal = |rows, colours: usize| Puzzle::deal(rows, colours + 2, 1).unwrap().to_string();
    assert!(fits(&deal(8, 16)));
    assert!(!fits(&deal(9, 4)));
    assert!(!fits(&deal(4, 17)));
    assert!(!fits("AB,BA,AA,-"));
}

/// Shuffled balls in full tubes, or in tubes that each have a free cell.
fn shuffled_level() -> impl Strategy<Value = String> {
    (4..=6_usize, 5..=9_u8, 0..2_usize, 1..=2_usize).prop_flat_map(
        |(height, colours, free, empty)| {
            let balls: Vec<_> =
                (b'A'..b'A' + colours).flat_map(|ball| vec![ball; height]).collect();
            Just(balls).prop_shuffle().prop_map(move |balls| {
                let (full, rest) = balls.split_at(height);
                let tubes = [full].into_iter().chain(rest.chunks(height - free));
                let tubes: Vec<_> = tubes.map(String::from_utf8_lossy).collect();
                tubes.join(",") + &",-".repeat(empty - free)
            })
        },
    )
}

proptest! {
    #[test]
    fn it_agrees_with_the_searches_that_have_no_outlines(text in shuffled_level()) {
        let level = level(&text);
        let mut outlines = Outlines::new(&level, &mut budget()).unwrap();
        let order = outlines.removal_order().unwrap();
        let by_beams = order::removal_order(&level, None, &mut budget()).unwrap();
        prop_assert_eq!(order.is_some(), by_beams.is_some());

        let mut best = order.map(|it| solution::from_removal_order(&level, &it, &budget()).unwrap());
        prop_assert!(sweep::shorten(&level, None, true, &mut best, budget()).unwrap());
        let shortest = deepening::shortest(&level, Some(&mut outlines), budget()).unwrap();
        prop_assert_eq!(shortest.map(|it| it.len()), best.map(|it| it.len()));
    }
}

#[test]
fn shifting_balls_costs_nothing_but_a_new_tube_does() {
    let least_waste = |text| Outlines::new(&level(text), &mut budget()).unwrap().least_waste();
    assert_eq!(least_waste("ABB,BA,A").unwrap(), 0);
    assert_eq!(least_waste("ABB,BAA,CDD,DCC,-").unwrap(), 2);
    assert_eq!(least_waste("ABB,BAA").unwrap(), u32::from(DEAD));
}
