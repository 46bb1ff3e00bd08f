//! Draws the board.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
    text::{Line, Span},
};

use super::{
    action::Action,
    canvas::{Canvas, middle},
    look::Mark,
    pieces::drawing,
    pointer::Pointer,
};
use crate::chess::board::{Color, Move, Piece, Position, Square};

/// Room for the ranks' numbers.
const GUTTER: u16 = 2;

/// The size of the largest squares that fit.
pub(super) fn square_size(room: Size) -> Size {
    // A small square has an odd width, so that its glyph is in the middle.
    let sizes = (1..=8).rev().map(|height| Size::new(2 * height + u16::from(height < 4), height));
    let fits =
        |&square: &Size| extent(square).width <= room.width && extent(square).height <= room.height;
    sizes.into_iter().find(fits).unwrap_or(Size::new(3, 1))
}

/// The size of a board with its coordinates.
pub(super) fn extent(square: Size) -> Size {
    Size::new(GUTTER + 8 * square.width, 1 + 8 * square.height)
}

/// What there is to draw.
pub(super) struct BoardView<'a> {
    pub position: &'a Position,
    pub last_move: Option<Move>,
    /// The side at the bottom.
    pub near: Color,
    pub chess960: bool,
    pub pointer: Pointer,
    pub hint: Option<Move>,
    /// How far the last move's piece has come, from 0 to 1, while it is on its way.
    pub slide: Option<f32>,
}

struct Board<'a> {
    view: &'a BoardView<'a>,
    position: &'a Position,
    area: Rect,
    square: Size,
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, square: Size, view: &BoardView) {
    let board = Board { view, position: view.position, area, square };
    (0..64).map(Square::from_index).for_each(|square| board.draw_square(canvas, square));
    let sliding = view.last_move.zip(view.slide);
    for (square, piece) in board.position.placed(board.position.occupied()) {
        if sliding.is_none_or(|(mv, _)| mv.landing() != square) {
            draw_piece(canvas, board.place(square), piece);
        }
    }
    if let Some((mv, share)) = sliding
        && let Some(piece) = board.position.piece_at(mv.landing())
    {
        let (from, to) = (board.place(mv.from()), board.place(mv.landing()));
        let between = |from: u16, to: u16| {
            (f32::from(from) + share * (f32::from(to) - f32::from(from))).round() as u16
        };
        draw_piece(
            canvas,
            Rect { x: between(from.x, to.x), y: between(from.y, to.y), ..to },
            piece,
        );
    }
    for line in 0..8 {
        let (square, style) = (Square::new(line, line), canvas.look.quiet());
        let centre = middle(board.place(square), 1, 1);
        canvas.write(Rect { x: area.x, ..centre }, Span::styled((line + 1).to_string(), style));
        canvas.write(
            Rect { y: area.bottom() - 1, ..centre },
            Span::styled(square.file_letter().to_string(), style),
        );
    }
}

impl Board<'_> {
    fn place(&self, square: Square) -> Rect {
        let (file, rank) = (u16::from(square.file()), u16::from(square.rank()));
        let (column, row) =
            if self.view.near == Color::White { (file, 7 - rank) } else { (7 - file, rank) };
        let Size { width, height } = self.square;
        Rect::new(self.area.x + GUTTER + column * width, self.area.y + row * height, width, height)
    }

    fn mark(&self, square: Square) -> Mark {
        let (view, position, selected) = (self.view, self.position, self.view.pointer.selected);
        let hint = view.hint.filter(|_| selected.is_none());
        let leads_here = |mv: Move| mv.uci_target(view.chess960) == square;
        if selected.or(hint.map(Move::from)) == Some(square) {
            Mark::Selected
        } else if position
            .legal_moves()
            .any(|mv| (Some(mv.from()) == selected || Some(mv) == hint) && leads_here(mv))
        {
            Mark::Target
        } else if position.in_check() && position.king(position.turn()) == square {
            Mark::Check
        } else if view.last_move.is_some_and(|mv| [mv.from(), mv.landing()].contains(&square)) {
            Mark::LastMove
        } else {
            Mark::Plain
        }
    }

    fn draw_square(&self, canvas: &mut Canvas, square: Square) {
        let (place, mark, look) = (self.place(square), self.mark(square), canvas.look);
        canvas.buffer.set_style(place, look.square(square.is_dark(), mark));
        canvas.hotspots.push((place, Action::Press(square)));
        let (centre, is_empty) = (middle(place, 3, 1), self.position.piece_at(square).is_none());
        if look.theme.is_none() {
            let shade = if square.is_dark() { look.either("░", ":") } else { " " };
            place.rows().for_each(|row| canvas.write(row, shade.repeat(place.width.into())));
            // Without colour a mark is a pair of signs round the piece.
            let signs = ["   ", "' '", "* *", "( )", "! !"][mark as usize];
            if !is_empty || mark != Mark::Plain {
                canvas.write(centre, signs);
            }
        } else if mark == Mark::Target && is_empty {
            canvas.write(
                middle(place, 1, 1),
                Span::styled(look.either("•", "*"), look.piece(Color::White)),
            );
        }
        if self.view.pointer.cursor == Some(square) {
            let style = look.piece(Color::White).bold();
            for row in place.rows() {
                canvas.write(Rect { width: 1, ..row }, Span::styled("[", style));
                canvas
                    .write(Rect { x: row.right() - 1, width: 1, ..row }, Span::styled("]", style));
            }
        }
    }
}

fn draw_piece(canvas: &mut Canvas, place: Rect, piece: Piece) {
    let (look, ink): (_, Style) = (canvas.look, canvas.look.piece(piece.color()));
    let Some(rows) =
        drawing(piece.role(), place.height).filter(|_| look.theme.is_some() && !look.is_ascii)
    else {
        return canvas
            .write(middle(place, 1, 1), Line::from(Span::styled(look.glyph(piece), ink.bold())));
    };
    let frame = middle(place, 2 * rows.len() as u16, rows.len() as u16);
    for (text, row) in rows.iter().zip(frame.rows()) {
        for (c, cell) in text.chars().zip(row.positions()).filter(|&(c, _)| c != ' ') {
            canvas
                .buffer
                .cell_mut(cell)
                .into_iter()
                .for_each(|cell| _ = cell.set_char(c).set_style(ink));
        }
    }
}
