//! What a report keeps of a game.

use crate::{
    chess::{
        board::{Color, Position},
        game::Game,
        pgn::Record,
        text::excerpt,
    },
    coach::learn::{Kept, PlayedGame},
};

/// Time trouble begins at this share of the starting time, or at this many seconds if that is more.
const TROUBLE_SHARE: f64 = 0.1;
const TROUBLE_SECONDS: f64 = 10.0;

pub(crate) struct StudiedGame {
    pub played: PlayedGame,
    start: Position,
    /// The player's, if the game has ended.
    pub points: Option<f64>,
    /// Such as `Ann - Bob, 2024.05.01`. Safe to show.
    pub label: String,
    /// The plies that the player makes in time trouble; `None` without clocks.
    pub hurried: Option<Vec<usize>>,
    pub is_lost_on_time: bool,
}

impl Kept for StudiedGame {
    const PURPOSE: &'static str = "reported on";

    fn of(record: &Record, side: Color) -> Self {
        let tags = &record.tags;
        let [white, black] = Color::ALL.map(|color| excerpt(tags.player(color).unwrap_or("?")));
        let date =
            tags.get("Date").or(tags.get("UTCDate")).map(|date| date.trim_end_matches(['?', '.']));
        let date = date
            .filter(|date| !date.is_empty())
            .map_or(String::new(), |date| format!(", {}", excerpt(date)));
        let points = record.result.points(side);
        let termination = tags.get("Termination").unwrap_or_default().to_lowercase();
        let mut played = PlayedGame::of(record, side);
        played.moves = record.line.moves.iter().map(|annotated| annotated.mv).collect();
        Self {
            played,
            start: record.start.clone(),
            points,
            label: format!("{white} - {black}{date}"),
            hurried: hurried(record, side),
            is_lost_on_time: points == Some(0.0)
                && ["time forfeit", "on time"].iter().any(|words| termination.contains(words)),
        }
    }
}

impl StudiedGame {
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        for &mv in &self.played.moves {
            game.push(mv);
        }
        game
    }
}

fn hurried(record: &Record, side: Color) -> Option<Vec<usize>> {
    let moves = &record.line.moves;
    // The first reading is as good as the starting time, and needs no tag.
    let start = moves.get(side.index())?.clock()?;
    let limit = (TROUBLE_SHARE * start).max(TROUBLE_SECONDS);
    let own = (side.index() + 2..moves.len()).step_by(2);
    Some(own.filter(|&ply| moves[ply - 2].clock().is_some_and(|left| left < limit)).collect())
}
