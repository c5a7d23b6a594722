//! The board, with the largest pieces that fit. A board too large for any scrolls.

use std::ops::Range;

use crate::connect_four::{Game, Player};
use crate::tui::colour::{Colour, GOLD, GREEN, GREY, colour};
use crate::tui::frame::{Frame, Look, PLAIN, Size, ink, width_of};
use crate::tui::layout::{largest, window};
use crate::tui::shapes::Disc;

const BOARD: Colour = colour(26, 4);
const HOLE: Colour = colour(17, 0);
/// The row for the next piece above the board, and the row of labels under it.
const MARGINS: i32 = 2;

/// What is drawn besides the game itself.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub cursor: usize,
    pub hint: Option<usize>,
    /// The share of its way that the last piece has fallen, until it lands.
    pub fallen: Option<f32>,
}

pub struct Rack {
    piece: Size,
    pitch: Size,
    rows: Range<usize>,
    columns: Range<usize>,
    left: i32,
    top: i32,
}

impl Rack {
    pub fn new(game: &Game, cursor: usize, area: Size, look: Look) -> Self {
        let landing = (0..game.rows()).take_while(|&row| game.piece(row, cursor).is_none()).count();
        let layouts = Disc::sizes(look).map(|piece| {
            let gap = i32::from(piece.height > 3);
            let pitch = Size { width: piece.width + 1 + gap, height: piece.height + gap };
            let rows = window(landing, (area.height - MARGINS - gap) / pitch.height, game.rows());
            let columns = window(cursor, (area.width - 1 - gap) / pitch.width, game.columns());
            let left = (area.width - columns.len() as i32 * pitch.width + 1 + gap) / 2;
            let top = (area.height - MARGINS - rows.len() as i32 * pitch.height + gap) / 2 + 1;
            Self { piece, pitch, rows, columns, left, top }
        });
        let shows_all =
            |rack: &Self| rack.rows.len() == game.rows() && rack.columns.len() == game.columns();
        largest(layouts, shows_all)
    }

    pub fn column_at(&self, x: i32) -> Option<usize> {
        self.columns
            .clone()
            .find(|&column| (0..self.pitch.width).contains(&(x - self.x_of(column))))
    }

    fn x_of(&self, column: usize) -> i32 {
        self.left + (column - self.columns.start) as i32 * self.pitch.width
    }

    fn y_of(&self, row: usize) -> i32 {
        self.top + (row as i32 - self.rows.start as i32) * self.pitch.height
    }

    pub fn draw(&self, frame: &mut Frame, scene: &Scene) {
        let Scene { game, fallen, .. } = *scene;
        let gap = Size {
            width: self.pitch.width - self.piece.width,
            height: self.pitch.height - self.piece.height,
        };
        let size = Size {
            width: self.columns.len() as i32 * self.pitch.width + gap.width,
            height: self.rows.len() as i32 * self.pitch.height + gap.height,
        };
        let (x, y) = (self.left - gap.width, self.top - gap.height);
        frame.fill(x, y, size, ' ', PLAIN.on(BOARD));
        if !frame.look.has_colour() {
            let rail = Size { width: 1, ..size };
            (0..=self.columns.len() as i32)
                .for_each(|index| frame.fill(x + index * self.pitch.width, y, rail, '│', PLAIN));
        }

        let winning = if fallen.is_none() { game.winning_cells() } else { Vec::new() };
        for (row, column) in
            self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column)))
        {
            let (x, y) = (self.x_of(column), self.y_of(row));
            let is_last = game.last_cell() == Some((row, column));
            match game.piece(row, column).filter(|_| !is_last || fallen.is_none()) {
                Some(player) if winning.contains(&(row, column)) => {
                    Disc { colour: colour(46, 2), marks: Some(['*'; 2]), ..disc(player) }
                        .draw(frame, x, y, self.piece);
                }
                Some(player) => Disc { marks: is_last.then_some(['[', ']']), ..disc(player) }
                    .draw(frame, x, y, self.piece),
                None => self.draw_hole(frame, x, y),
            }
        }
        if let (Some(share), Some((row, column))) = (fallen, game.last_cell())
            && self.columns.contains(&column)
        {
            let drop =
                ((self.y_of(row.min(self.rows.end - 1)) - self.top).max(0) as f32 * share) as i32;
            disc(game.to_move().other()).draw(
                frame,
                self.x_of(column),
                self.top + drop,
                self.piece,
            );
        }
        self.draw_margins(frame, scene, y - 1, y + size.height);
    }

    /// Coarse discs would run together into stripes, so a plainer look gets a small slot.
    fn draw_hole(&self, frame: &mut Frame, x: i32, y: i32) {
        let Size { width, height } = self.piece;
        if frame.look.is_rich() && height > 1 {
            Disc { colour: HOLE, symbol: ' ', marks: None }.draw(frame, x, y, self.piece);
        } else {
            frame.text(x + width / 2 - 1, y + height / 2, " · ", ink(GREY).on(HOLE));
        }
    }

    fn draw_margins(&self, frame: &mut Frame, scene: &Scene, above: i32, below: i32) {
        for column in self.columns.clone() {
            let middle = self.x_of(column) + self.piece.width / 2;
            let is_current = column == scene.cursor && scene.game.outcome().is_none();
            if is_current {
                let player = disc(scene.game.to_move());
                frame.text(
                    middle - 1,
                    above,
                    &format!("▼{}▼", player.symbol),
                    ink(player.colour).bold(),
                );
            }
            let label =
                if column < 99 { format!(" {} ", column + 1) } else { (column + 1).to_string() };
            let style = match () {
                _ if scene.hint == Some(column) => ink(GREEN).bold().reversed(),
                _ if is_current => ink(GOLD).bold().reversed(),
                _ => ink(GREY),
            };
            frame.text(middle - (width_of(&label) - 1) / 2, below, &label, style);
        }
    }
}

fn disc(player: Player) -> Disc {
    let colour = match player {
        Player::First => colour(196, 1),
        Player::Second => colour(226, 3),
    };
    Disc { colour, symbol: player.piece().into(), marks: None }
}
