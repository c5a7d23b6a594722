//! Whose work a submission is.

#[derive(Clone)]
pub struct Identity {
    /// As the user would write it. An archive counts as a folder.
    pub path: String,
    /// The name without the class's path or a download's decoration. No two paths share one.
    pub student: String,
    pub moodle: Option<Participant>,
}

/// A student as Moodle's download names them.
#[derive(Clone)]
pub struct Participant {
    pub name: String,
    /// What Moodle's grading worksheet matches on.
    pub identifier: u64,
    /// As `Ana Nova_13_assignsubmission_file_`. In a download without folders, each file starts so.
    pub folder: String,
}

impl Participant {
    /// As an English Moodle writes it in its grading worksheet.
    pub fn worksheet_identifier(&self) -> String {
        format!("Participant {}", self.identifier)
    }
}
