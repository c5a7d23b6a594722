//! The simulation.

use super::{Settings, SettingsError};

/// A floating log. What sticks out past the right edge is at the left edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Log {
    lane: usize,
    left: i32,
}

impl Log {
    /// From 1, nearest the start.
    pub fn lane(self) -> usize {
        self.lane
    }

    /// Its left end: at least 0, and below the world's width.
    pub fn left(self) -> i32 {
        self.left
    }
}

/// The outlaw captain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Janosik {
    lane: usize,
    x: i32,
}

impl Janosik {
    /// 0 on the start bank.
    pub fn lane(self) -> usize {
        self.lane
    }

    /// His centre.
    pub fn x(self) -> i32 {
        self.x
    }
}

/// How one attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// He reached the far bank, which gains his picture.
    Crossed,
    /// He missed a log or was carried to an edge, and the far bank gains a coffin.
    Drowned,
}

/// A game, which has no lives and no end.
///
/// ```
/// use zapgames::river::{River, Settings};
///
/// let mut river = River::new(Settings::default())?;
/// river.step();
/// assert_eq!(river.logs()[0].left(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct River {
    settings: Settings,
    logs: Vec<Log>,
    janosik: Janosik,
    steps_away: i32,
    fates: Vec<Fate>,
}

impl River {
    /// Each lane's first log is at the left edge, and Jánošík is in the middle of the start bank.
    ///
    /// # Errors
    /// If a setting is out of its range.
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        settings.validate()?;
        let logs = (1..).zip(&settings.lanes).flat_map(|(lane, spec)| {
            (0..spec.logs).map(move |index| Log { lane, left: index * settings.width / spec.logs })
        });
        Ok(Self {
            logs: logs.collect(),
            janosik: start(&settings),
            settings,
            steps_away: 0,
            fates: Vec::new(),
        })
    }

    /// What it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Every log, lane by lane.
    pub fn logs(&self) -> &[Log] {
        &self.logs
    }

    /// The log that would carry him if he landed there now.
    pub fn log_at(&self, lane: usize, x: i32) -> Option<Log> {
        let Settings { width, log_length, .. } = self.settings;
        let covers = |log: &Log| (x.rem_euclid(width) - log.left).rem_euclid(width) < log_length;
        self.logs.iter().copied().find(|log| log.lane == lane && covers(log))
    }

    /// `None` during the pause after a crossing or a drowning.
    pub fn janosik(&self) -> Option<Janosik> {
        (self.steps_away == 0).then_some(self.janosik)
    }

    /// The pictures and coffins on the far bank, oldest first.
    pub fn fates(&self) -> &[Fate] {
        &self.fates
    }

    /// Jumps one lane up, and returns his fate if that ends the attempt. It does nothing during
    /// the pause.
    pub fn jump(&mut self) -> Option<Fate> {
        self.janosik.lane = self.janosik()?.lane + 1;
        if self.janosik.lane > self.settings.lanes.len() {
            return self.end_attempt(Fate::Crossed);
        }
        match self.log_at(self.janosik.lane, self.janosik.x) {
            Some(_) => None,
            None => self.end_attempt(Fate::Drowned),
        }
    }

    /// Moves every log and whoever rides it, and returns his fate if that ends the attempt.
    pub fn step(&mut self) -> Option<Fate> {
        let Settings { lanes, width, .. } = &self.settings;
        for log in &mut self.logs {
            log.left = (log.left + lanes[log.lane - 1].speed).rem_euclid(*width);
        }
        if self.steps_away > 0 {
            self.steps_away -= 1;
            if self.steps_away == 0 {
                self.janosik = start(&self.settings);
            }
            return None;
        }
        self.janosik.x += lanes[self.janosik.lane.checked_sub(1)?].speed;
        if (1..*width).contains(&self.janosik.x) { None } else { self.end_attempt(Fate::Drowned) }
    }

    /// During the pause: where he vanished, and how many steps ago.
    pub fn vanishing(&self) -> Option<(Janosik, i32)> {
        (self.steps_away > 0).then_some((self.janosik, self.settings.pause_steps - self.steps_away))
    }

    fn end_attempt(&mut self, fate: Fate) -> Option<Fate> {
        self.fates.push(fate);
        self.steps_away = self.settings.pause_steps;
        Some(fate)
    }
}

fn start(settings: &Settings) -> Janosik {
    Janosik { lane: 0, x: settings.width / 2 }
}
