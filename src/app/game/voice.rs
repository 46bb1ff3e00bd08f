//! What a character remembers of its opponent, and its last words.

use super::{
    LiveGame, Player,
    ending::{Cause, Ending},
};
use crate::{
    app::{heard::Heard, standing::Standing, task::Character, view::Fate},
    chess::board::Color,
    engine::persona::Occasion,
};

/// So many results alike are a run.
const RUN: usize = 3;

impl LiveGame {
    /// Tells each character what the profile has heard from it, and how their games have ended.
    pub fn remind(&mut self, standing: &Standing, heard: &Heard) {
        for side in Color::ALL {
            let Some(id) = self.character_id(side).filter(|_| !self.is_over()) else { continue };
            let games = standing.games.iter().rev().filter(|game| game.opponent == id);
            let fates = Vec::from_iter(games.take(RUN).map(|game| game.fate));
            let lines = heard.lines(&id);
            let occasion = match fates[..] {
                [] => lines.is_empty().then_some(Occasion::FirstMeeting),
                [Fate::Won, Fate::Won, Fate::Won] => Some(Occasion::Slump),
                [Fate::Lost, Fate::Lost, Fate::Lost] => Some(Occasion::Streak),
                [Fate::Won, ..] => Some(Occasion::AfterLoss),
                [Fate::Drawn, ..] => Some(Occasion::AfterDraw),
                [Fate::Lost, ..] => Some(Occasion::AfterWin),
            };
            let is_opponent = self.state.own_side().is_some();
            let commentator = &mut self.state.commentators[side];
            (commentator.last_game, commentator.heard) = (occasion.filter(|_| is_opponent), lines);
        }
    }

    fn character_id(&self, side: Color) -> Option<String> {
        let Player::Character { id, .. } = &self.state.players[side] else { return None };
        Some(id.to_string())
    }

    /// A character has just spoken.
    pub(super) fn note_said(&mut self, side: Color) {
        self.said
            .extend(self.character_id(side).map(|id| (id, self.state.commentators[side].line)));
    }

    pub(super) fn take_leave(&mut self, side: Color, character: &Character, ending: &Ending) {
        let settings = character.settings(None);
        let (is_on_time, rng) = (ending.cause == Cause::Time, &mut settings.rng(&self.game));
        let commentator = &mut self.state.commentators[side];
        if let Some(text) =
            commentator.farewell(&settings.personality, side, ending.winner, is_on_time, rng)
        {
            self.say(side, text);
            self.note_said(side);
        }
    }
}
