//! Pairs of modules that are alike.

use serde_json::{Value, json};

use super::{C4, Class, assert_says, column, list};

/// The same functions with other names, another layout, comments, and in the opposite order.
fn disguised(source: &str) -> String {
    let renamed =
        source.replace("run", "pocet").replace("steps", "smery").replace("col ", "stlpec ");
    let renamed =
        renamed.replace("col,", "stlpec,").replace("col)", "stlpec)").replace("col]", "stlpec]");
    let renamed = renamed.replace("col;", "stlpec;").replace("col+", "stlpec+");
    let mut parts: Vec<_> = renamed.split("\n\n").collect();
    parts[2..].reverse();
    parts.insert(2, "static int inside(int, int, int, int);");
    parts.join("\n/* moje { riesenie */\n").replace("; ", ";\n\t").replace(") {", ")\n{")
}

fn similar(grades: &[Value]) -> Vec<usize> {
    grades.iter().map(|grade| list(&grade["similar"]).len()).collect()
}

#[test]
fn a_disguised_copy_is_reported_and_shown_but_costs_nothing() {
    let class = Class::new();
    let original = class.submit("class/a", "plain").read(C4);
    class.submit("class/b", "plain").write(C4, disguised(&original));
    class.submit("class/c", "novice");
    class.submit("class/d", "pointers");
    let grades = class.grades(&["class", "--tasks=c4", "--html", "class.html"]);
    assert_eq!(column(&grades, "points"), ["3.0"; 4]);
    assert_eq!(similar(&grades), [1, 1, 0, 0]);
    assert_eq!(grades[0]["similar"], json!([{"path": "class/b", "module": "c4.c", "score": 1.0}]));
    let page = class.read("class.html");
    let mut listings = page.split("<pre class=\"listing\">").skip(1);
    let right =
        listings.by_ref().skip_while(|listing| !listing.contains("steps[4][2]")).nth(1).unwrap();
    assert!(
        right.lines().any(|line| line.contains("shared") && line.contains("smery[4][2]")),
        "{right}"
    );
    assert_says(&page, "This changes no grade");
}

#[test]
fn copies_with_small_changes_do_not_pass_for_a_skeleton() {
    let class = Class::new();
    for (index, change) in ["return row;", "return +row;", "return row + 0;"].iter().enumerate() {
        class.submit(&format!("class/{index}"), "plain").patch(C4, "return row;", change);
    }
    assert_eq!(similar(&class.grades(&["class", "--tasks=11"])), [2, 2, 2]);
}

#[test]
fn what_the_skeleton_gave_to_all_is_left_out() {
    let class = Class::new();
    let skeleton = class.submit("skeleton", "novice").read("ballsortpuzzle.c");
    for (name, style) in [("a", "plain"), ("b", "novice"), ("c", "pointers"), ("d", "pointers")] {
        let submission = class.submit(&format!("class/{name}"), style);
        submission.write(C4, format!("{}\n#if 0\n{skeleton}\n#endif\n", submission.read(C4)));
    }
    assert_eq!(similar(&class.grades(&["class", "--tasks=11"])), [0, 0, 1, 1]);
    assert_eq!(similar(&class.grades(&["class/a", "class/c", "--tasks=11"])), [1, 1]);
}
