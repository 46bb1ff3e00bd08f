//! What a report keeps of a game until it is reviewed.

use super::clocks::Clock;
use crate::{
    chess::{
        board::{Color, Position},
        game::Game,
        pgn::{GameResult, Record},
        text::excerpt,
    },
    coach::{
        Analyst, Review, ReviewOptions,
        learn::{Kept, PlayedGame},
        library::{Facts, Fate},
    },
    engine::search::Signals,
};

pub struct StudiedGame {
    pub played: PlayedGame,
    start: Position,
    pub(super) result: GameResult,
    pub(super) facts: Facts,
    /// Such as `Ann - Bob, 2024.05.01`. Safe to show.
    pub(super) label: String,
    pub(super) clock: Option<Clock>,
    /// `None` if the game does not say how it ended.
    pub(super) is_lost_on_time: Option<bool>,
    /// A review of it, as that is stored.
    pub verdicts: Option<String>,
}

impl Kept for StudiedGame {
    const PURPOSE: &'static str = "reported on";

    fn of(record: &Record, side: Color) -> Self {
        let (tags, facts) = (&record.tags, Facts::of(record, Some(side)));
        let [white, black] = Color::ALL.map(|color| excerpt(tags.player(color).unwrap_or("?")));
        let mut label = format!("{white} - {black}");
        if !facts.date.is_empty() {
            label += &format!(", {}", facts.date.replace('-', "."));
        }
        let is_on_time = |termination: &str| {
            ["time forfeit", "on time"]
                .iter()
                .any(|words| termination.to_lowercase().contains(words))
        };
        let mut played = PlayedGame::of(record, side);
        played.moves = record.line.moves.iter().map(|annotated| annotated.mv).collect();
        Self {
            played,
            start: record.start.clone(),
            result: record.result,
            label,
            clock: Clock::of(record, side),
            is_lost_on_time: (tags.get("Termination"))
                .map(|termination| facts.fate == Some(Fate::Lost) && is_on_time(termination)),
            facts: Facts { positions: Vec::new(), ..facts },
            verdicts: None,
        }
    }
}

impl StudiedGame {
    /// The stored one if that covers the player, and otherwise a new one.
    pub fn review(&self, rating: u32, signals: &Signals, analyst: &mut Analyst) -> Review {
        let (mut game, side) = (Game::new(self.start.clone()), self.played.side);
        for &mv in &self.played.moves {
            game.push(mv);
        }
        let stored =
            self.verdicts.as_ref().and_then(|text| Review::from_stored(game.clone(), text));
        stored.filter(|review| review.covers(side)).unwrap_or_else(|| {
            Review::of(game, &ReviewOptions::pupil(side, rating), signals, analyst)
        })
    }
}
