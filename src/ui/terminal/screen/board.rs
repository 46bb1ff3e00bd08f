//! Draws the board.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, middle},
    control::Control,
    look::Mark,
    pieces::drawing,
    pointer::{Pointer, targets},
};
use crate::{
    app::view::{LegalMove, Picture, Squares},
    chess::board::{Color, Piece, Position, Square},
};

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
    pub picture: &'a Picture,
    pub legal_moves: &'a [LegalMove],
    /// The side at the bottom.
    pub near: Color,
    pub pointer: Pointer,
    pub hint: Option<&'a Squares>,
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
    let board = Board { view, position: &view.picture.position, area, square };
    (0..64).map(Square::from_index).for_each(|square| board.draw_square(canvas, square));
    let sliding = view.picture.last_move.zip(view.slide);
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
        let (view, selected, name) = (self.view, self.view.pointer.selected, square.to_string());
        let hint = view.hint.filter(|_| selected.is_none());
        let leads_here = |from: Square| targets(view.legal_moves, from).any(|to| to == square);
        if selected == Some(square) || hint.is_some_and(|[from, _]| *from == name) {
            Mark::Selected
        } else if selected.is_some_and(leads_here) || hint.is_some_and(|[_, to]| *to == name) {
            Mark::Target
        } else if view.picture.check.as_ref() == Some(&name) {
            Mark::Check
        } else if view.picture.last.as_ref().is_some_and(|squares| squares.contains(&name)) {
            Mark::LastMove
        } else {
            Mark::Plain
        }
    }

    fn draw_square(&self, canvas: &mut Canvas, square: Square) {
        let (place, mark, look) = (self.place(square), self.mark(square), canvas.look);
        canvas.buffer.set_style(place, look.square(square.is_dark(), mark));
        canvas.hotspots.push((place, Control::Press(square)));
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
