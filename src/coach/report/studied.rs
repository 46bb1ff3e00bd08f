//! What a report keeps of a game.

use super::clocks::hurried;
use crate::{
    chess::{
        board::{Color, Position},
        game::Game,
        pgn::Record,
        text::excerpt,
    },
    coach::learn::{Kept, PlayedGame},
};

pub struct StudiedGame {
    pub played: PlayedGame,
    start: Position,
    /// The player's, if the game has ended.
    pub points: Option<f64>,
    /// Such as `Ann - Bob, 2024.05.01`. Safe to show.
    pub label: String,
    /// The plies that the player makes in time trouble; `None` without a clock that can run short.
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
