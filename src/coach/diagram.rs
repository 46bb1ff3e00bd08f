//! A position as an SVG picture.

use maud::{Markup, html};

use crate::chess::board::{Color, Position, Square};

/// The drawings that diagrams refer to. A page holds them once.
pub const PIECES: &str = include_str!("pieces.svg");
/// The fill, the outline and the details of White's pieces and of Black's.
const INKS: [[&str; 3]; 2] = [["#fdfaf3", "#2a2622", "#2a2622"], ["#3b3835", "#121110", "#ddd6ca"]];

/// How a diagram's link starts while it leads nowhere. Text in a page cannot hold it.
const UNLINKED: &str = "<a data-fen=\"";

/// Lets each diagram of a page lead to this address, with its FEN at the end.
pub fn link_diagrams(page: &str, address: &str) -> String {
    let start =
        format!("<a title=\"Analyse this position\" href=\"{}", html! { (address) }.into_string());
    page.replace(UNLINKED, &start)
}

/// With the side to move at the bottom, and an arrow of this colour for each pair of squares.
pub(super) fn diagram(position: &Position, arrows: &[([Square; 2], &str)]) -> Markup {
    let corner = |square: Square| {
        let (file, rank) = (u32::from(square.file()), u32::from(square.rank()));
        if position.turn() == Color::White {
            [100 * file, 700 - 100 * rank]
        } else {
            [700 - 100 * file, 100 * rank]
        }
    };
    let mut dark = String::new();
    for [x, y] in (0..64).map(Square::from_index).filter(|square| square.is_dark()).map(corner) {
        dark += &format!("M{x} {y}h100v100h-100z");
    }
    html! {
        a data-fen=(position.to_string().replace(' ', "+")) { svg.board viewBox="-34 0 834 840" role="img" aria-label={ "Position: " (position) } {
            rect width="800" height="800" fill="#ecdcbf" {}
            path d=(dark) fill="#b58a63" {}
            @for line in 0..8 {
                @let square = Square::new(line, line);
                @let [x, y] = corner(square);
                text x=(x + 50) y="834" { (square.file_letter()) }
                text x="-20" y=(y + 62) { (line + 1) }
            }
            @for (square, piece) in position.placed(position.occupied()) {
                @let ([x, y], [fill, stroke, detail]) = (corner(square), INKS[piece.color().index()]);
                use href={ "#piece-" (piece.letter().to_ascii_lowercase()) } x=(x) y=(y) fill=(fill) stroke=(stroke) color=(detail) {}
            }
            @for ([from, to], colour) in arrows {
                (arrow(corner(*from), corner(*to), colour))
            }
        } }
    }
}

fn arrow(from: [u32; 2], to: [u32; 2], colour: &str) -> Markup {
    let [across, down] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
    let (shaft, angle) = (across.hypot(down) - 66.0, down.atan2(across).to_degrees());
    let place = format!("translate({} {}) rotate({angle:.1})", from[0] + 50, from[1] + 50);
    let outline = format!("M20 -9h{shaft:.0}v-17l42 26l-42 26v-17H20z");
    html! { path d=(outline) transform=(place) fill=(colour) opacity=".85" {} }
}
