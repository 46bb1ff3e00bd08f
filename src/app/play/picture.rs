//! A position as plain data, for a front end that knows no rules.

use serde::Serialize;

use crate::chess::{
    board::{Color, Move, Position},
    game::Game,
};

#[derive(Serialize)]
pub(crate) struct Picture {
    pub fen: String,
    /// The squares of the move that led here.
    pub last: Option<[String; 2]>,
    /// The square of a king that is in check.
    pub check: Option<String>,
    /// For White and Black: the letters of the pieces that it has taken, the dearest first.
    pub captured: [String; 2],
    /// White's lead in material, in pawns.
    pub lead: i32,
}

/// One way to make a legal move by pointing. Castling has two.
#[derive(Serialize)]
pub(crate) struct Gesture {
    pub from: String,
    pub to: String,
    pub uci: String,
    pub is_promotion: bool,
    pub is_castle: bool,
}

/// Where a move's piece starts and ends.
pub(crate) fn squares(mv: Move) -> [String; 2] {
    [mv.from(), mv.landing()].map(|square| square.to_string())
}

impl Picture {
    /// Of each position of a game.
    pub fn all(game: &Game) -> Vec<Self> {
        let (mut pictures, mut victims) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (ply, position) in game.positions().iter().enumerate() {
            let last =
                ply.checked_sub(1).map(|before| (&game.positions()[before], game.moves()[before]));
            if let Some((before, mv)) = last {
                let taken = &mut victims[before.turn().index()];
                taken.extend(before.victim(mv));
                taken.sort_by(|left, right| right.cmp(left));
            }
            pictures.push(Self {
                fen: position.to_string(),
                last: last.map(|(_, mv)| squares(mv)),
                check: position.in_check().then(|| position.king(position.turn()).to_string()),
                captured: victims
                    .each_ref()
                    .map(|roles| roles.iter().map(|role| role.letter()).collect()),
                lead: position.material_lead(Color::White) / 100,
            });
        }
        pictures
    }
}

impl Gesture {
    pub fn all(position: &Position, chess960: bool) -> Vec<Self> {
        let mut gestures = Vec::new();
        for mv in position.legal_moves() {
            let mut targets = vec![mv.uci_target(chess960), mv.to()];
            targets.dedup();
            gestures.extend(targets.into_iter().map(|to| Self {
                from: mv.from().to_string(),
                to: to.to_string(),
                uci: mv.uci(chess960),
                is_promotion: mv.promotion().is_some(),
                is_castle: mv.is_castle(),
            }));
        }
        gestures
    }
}
