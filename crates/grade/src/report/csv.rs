//! The gradebook: a row for each submission.

use anyhow::Result;

use super::{Class, plain};

/// Tells Excel that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn csv(class: &Class) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let tasks = || class.policy.selection.tasks();
    let headings = ["path", "status", "group", "commit", "points", "max_points"].map(String::from);
    writer.write_record(
        headings
            .into_iter()
            .chain(tasks().map(|task| format!("task_{}", task.number)))
            .chain(["student".into()]),
    )?;
    for grade in &class.grades {
        let status = serde_json::to_value(grade.status)?;
        let texts =
            [Some(&*grade.path), status.as_str(), grade.group.as_deref(), grade.commit.as_deref()];
        // An empty cell stays out of a spreadsheet's mean, and a 0 would not.
        let per_task =
            (0..tasks().count()).map(|index| grade.earned().map(|_| grade.tasks[index].points));
        let numbers = [grade.earned(), Some(grade.max_points)].into_iter().chain(per_task);
        let numbers =
            numbers.map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        writer.write_record(
            texts
                .map(|text| text_cell(text.unwrap_or_default()))
                .into_iter()
                .chain(numbers)
                .chain([text_cell(&grade.student)]),
        )?;
    }
    Ok(writer.into_inner()?)
}

/// An apostrophe keeps a spreadsheet from taking text for a formula or a date. Some countries' Excel starts
/// a new cell at each semicolon, so the text after one is guarded too.
fn text_cell(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        let numbers: Vec<_> = part.split(['-', '/', '.', ':']).collect();
        let is_date =
            numbers.len() > 1 && numbers.iter().all(|number| number.parse::<u32>().is_ok());
        format!("{}{part}", if is_formula || is_date { "'" } else { "" })
    };
    plain(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}
