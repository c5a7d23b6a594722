//! As much of Office Open XML as a table needs. The crates for it take longer to build than the
//! whole grader. maud escapes the text.

use std::io::{Cursor, Write};

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::plain;

/// Excel drops this when it saves, so a workbook that the teacher has added to is no longer ours.
pub const SIGNATURE: &str = "<!-- zapgames gradebook -->";
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/// Excel takes 32,767 UTF-16 units, and a character has one or two.
const MAX_TEXT: usize = 16_000;
const MAX_WIDTH: usize = 50;
const LINE_HEIGHT: usize = 15;
const MAX_HEIGHT: usize = 409;
/// Places in the list of `styles`.
const HEADING_STYLE: u8 = 1;
const TEXT_STYLE: u8 = 2;
const LINES_STYLE: u8 = 3;

pub struct Sheet {
    pub name: &'static str,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

pub enum Cell {
    Empty,
    Number(f64),
    Text(String),
}

impl Cell {
    pub fn number(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }

    pub fn text(text: Option<impl ToString>) -> Self {
        let text = text.map(|text| text.to_string());
        text.filter(|text| !text.is_empty()).map_or(Self::Empty, Self::Text)
    }

    fn width(&self) -> usize {
        if let Self::Text(text) = self { text.chars().count() } else { 0 }
    }
}

pub fn workbook(sheets: &[Sheet]) -> Result<Vec<u8>> {
    let files: Vec<_> = (1..=sheets.len()).map(|number| format!("sheet{number}.xml")).collect();
    let of_workbook = files.iter().map(|file| ("worksheet", format!("worksheets/{file}")));
    let of_workbook = of_workbook.chain([("styles", "styles.xml".into())]).collect();
    let mut parts = vec![
        ("[Content_Types].xml".into(), content_types(&files)),
        ("_rels/.rels".into(), relations(vec![("officeDocument", "xl/workbook.xml".into())])),
        ("xl/workbook.xml".into(), list_of(sheets)),
        ("xl/_rels/workbook.xml.rels".into(), relations(of_workbook)),
        ("xl/styles.xml".into(), styles()),
    ];
    for (file, sheet) in files.iter().zip(sheets) {
        parts.push((format!("xl/worksheets/{file}"), worksheet(sheet)));
    }

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // The first part has the signature, which must be readable at the start of the file.
    let mut method = CompressionMethod::Stored;
    for (name, xml) in parts {
        zip.start_file::<String, _>(name, SimpleFileOptions::default().compression_method(method))?;
        write!(zip, "{DECLARATION}{}", xml.into_string())?;
        method = CompressionMethod::Deflated;
    }
    Ok(zip.finish()?.into_inner())
}

fn content_types(files: &[String]) -> Markup {
    let part = |name: &str, kind: &str| {
        html! { Override PartName={ "/xl/" (name) } ContentType={ (MEDIA_TYPE) "." (kind) "+xml" } {} }
    };
    html! {
        (PreEscaped(SIGNATURE))
        Types xmlns={ (PACKAGE) "/content-types" } {
            Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml" {}
            Default Extension="xml" ContentType="application/xml" {}
            (part("workbook.xml", "sheet.main"))
            (part("styles.xml", "styles"))
            @for file in files { (part(&format!("worksheets/{file}"), "worksheet")) }
        }
    }
}

fn relations(targets: Vec<(&str, String)>) -> Markup {
    html! {
        Relationships xmlns={ (PACKAGE) "/relationships" } {
            @for (number, (kind, target)) in (1..).zip(targets) {
                Relationship Id={ "rId" (number) } Type={ (RELATION) "/" (kind) } Target=(target) {}
            }
        }
    }
}

fn list_of(sheets: &[Sheet]) -> Markup {
    html! {
        workbook xmlns=(SPREADSHEET) xmlns:r=(RELATION) {
            bookViews { workbookView {} }
            sheets {
                @for (number, each) in (1..).zip(sheets) {
                    sheet name=(each.name) sheetId=(number) r:id={ "rId" (number) } {}
                }
            }
        }
    }
}

/// Number format 49 is text, which keeps a name from becoming a formula when its cell is edited.
fn styles() -> Markup {
    html! {
        styleSheet xmlns=(SPREADSHEET) {
            fonts count="2" {
                font { sz val="11" {} name val="Calibri" {} }
                font { b {} sz val="11" {} name val="Calibri" {} }
            }
            fills count="2" {
                fill { patternFill patternType="none" {} }
                fill { patternFill patternType="gray125" {} }
            }
            borders count="1" { border {} }
            cellStyleXfs count="1" { xf numFmtId="0" fontId="0" {} }
            cellXfs count="4" {
                xf numFmtId="0" fontId="0" xfId="0" {}
                xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1" {}
                xf numFmtId="49" fontId="0" xfId="0" applyNumberFormat="1" {}
                xf numFmtId="49" fontId="0" xfId="0" applyNumberFormat="1" applyAlignment="1" {
                    alignment wrapText="1" {}
                }
            }
        }
    }
}

fn worksheet(sheet: &Sheet) -> Markup {
    let width = |column: usize| {
        let widest = sheet.rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        widest.max(sheet.headings[column].len()).min(MAX_WIDTH) + 2
    };
    html! {
        worksheet xmlns=(SPREADSHEET) {
            sheetViews { sheetView workbookViewId="0" {
                pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen" {}
            } }
            cols {
                @for column in 0..sheet.headings.len() {
                    col min=(column + 1) max=(column + 1) width=(width(column)) customWidth="1" {}
                }
            }
            sheetData {
                row r="1" {
                    @for (column, heading) in sheet.headings.iter().enumerate() {
                        (text_cell(&address(column, 1), heading, HEADING_STYLE))
                    }
                }
                @for (number, cells) in (2..).zip(&sheet.rows) {
                    row r=(number) ht=(height(cells)) customHeight="1" {
                        @for (column, each) in cells.iter().enumerate() { (cell(&address(column, number), each)) }
                    }
                }
            }
        }
    }
}

/// In points. LibreOffice does not fit a row to its lines by itself.
fn height(cells: &[Cell]) -> usize {
    let lines = |cell: &Cell| match cell {
        Cell::Text(text) if text.contains('\n') => {
            text.lines().map(|line| 1 + line.chars().count() / MAX_WIDTH).sum()
        }
        _ => 1,
    };
    (LINE_HEIGHT * cells.iter().map(lines).max().unwrap_or(1)).min(MAX_HEIGHT)
}

/// As `B2`. No sheet here goes past column Z.
fn address(column: usize, row: usize) -> String {
    format!("{}{row}", char::from(b'A' + column as u8))
}

fn cell(address: &str, cell: &Cell) -> Markup {
    match cell {
        Cell::Empty => Markup::default(),
        Cell::Number(number) => html! { c r=(address) { v { (number) } } },
        Cell::Text(text) if text.contains('\n') => text_cell(address, text, LINES_STYLE),
        Cell::Text(text) => text_cell(address, text, TEXT_STYLE),
    }
}

fn text_cell(address: &str, text: &str, style: u8) -> Markup {
    let lines: Vec<_> = text.lines().map(plain).collect();
    let text: String = lines.join("\n").chars().take(MAX_TEXT).collect();
    // Excel would read `_x0041_` as `A`.
    let escape = |(index, character): (usize, char)| {
        let is_code = matches!(text.as_bytes()[index..], [b'_', b'x', _, _, _, _, b'_', ..]);
        if is_code { "_x005F_".into() } else { character.to_string() }
    };
    let text: String = text.char_indices().map(escape).collect();
    html! { c r=(address) s=(style) t="inlineStr" { is { t xml:space="preserve" { (text) } } } }
}
