//! What is told at the end of a game.

use super::LiveGame;
use crate::{
    app::{Actor, Refusal},
    chess::{
        board::{Color, Role},
        game::Game,
        openings::Opening,
        pgn::{Path, Record},
        text::counted,
    },
    coach::Exercise,
};

/// At most this many errors are told.
const ERRORS_TOLD: usize = 6;

impl LiveGame {
    /// The sides whose moves the coach speaks of: the one that was chosen, the people's, or else both.
    fn pupils(&self) -> Vec<Color> {
        let is_pupil = |&side: &Color| match self.state.pupil {
            Some(pupil) => side == pupil,
            None => self.is_person(side) || self.person().is_none(),
        };
        Color::ALL.into_iter().filter(is_pupil).collect()
    }

    /// The plies of their mistakes.
    pub(super) fn mistakes(&self) -> Vec<usize> {
        self.review.as_deref().map_or(Vec::new(), |review| review.mistakes(&self.pupils()))
    }

    /// A second try at the move that leads to a path, or else at each of those.
    pub fn retry(&self, path: Option<Path>) -> Vec<Exercise> {
        let exercise =
            |ply: usize| Exercise::retry(self.review.as_deref()?, ply, self.record.chess960);
        let plies = match path {
            Some(path) => Vec::from_iter(path.main_plies().and_then(|plies| plies.checked_sub(1))),
            None => self.mistakes(),
        };
        plies.into_iter().filter_map(exercise).collect()
    }

    /// Its moves with the review's marks, a title, and the side to see it from. While the game
    /// goes on this is help.
    pub fn for_study(&mut self, actor: Actor) -> Result<(Record, String, Color), Refusal> {
        if self.state.is_shared() && !self.is_over() {
            return Err(Refusal::NoHelp);
        }
        self.accept_help(crate::app::crowns::RESCUED);
        let mut record = Record { result: self.state.result(), ..self.record.clone() };
        record.line.moves.truncate(self.plies());
        let reviewed = self.review.iter().flat_map(|review| &review.moves);
        for (annotated, one) in record.line.moves.iter_mut().zip(reviewed) {
            if annotated.nags.is_empty() {
                annotated.nags.extend(one.nag());
            }
        }
        for side in Color::ALL {
            record.tags.set(&side.to_string(), self.state.players[side].full_name(&self.owner));
        }
        if !self.state.is_from_file {
            record.tags.set("Date", self.state.date.replace('-', "."));
        }
        let [white, black] = Color::ALL.map(|side| self.state.players[side].title(&self.owner));
        Ok((record, format!("{white} v {black}"), self.near(&self.sides_of(actor))))
    }

    /// The review in a few paragraphs; none until it is there.
    pub(super) fn recap(&self) -> Vec<String> {
        let Some(review) = self.review.as_deref() else { return Vec::new() };
        let mut lines =
            Vec::from_iter(Opening::of(&self.game).map(|opening| format!("Opening: {opening}.")));
        let own = match self.pupils()[..] {
            [side] if self.state.pupil.is_none() => Some(side),
            _ => None,
        };
        lines.push(review.story(own, self.state.result()));
        for side in Color::ALL {
            lines.extend(
                review.summary(side).map(|summary| format!("{}: {summary}.", self.name(side))),
            );
            let suggested =
                review.estimated_rating(side, self.speed()).filter(|_| self.is_person(side));
            lines.extend(
                suggested.map(|rating| format!("Those moves suggest a rating of {rating}.")),
            );
        }
        let mut told = self.mistakes();
        told.sort_by(|&left, &right| review.moves[right].loss.total_cmp(&review.moves[left].loss));
        told.truncate(ERRORS_TOLD);
        let is_praised = |&ply: &usize| {
            review.moves[ply].praise.is_some() && self.pupils().contains(&review.moves[ply].side())
        };
        told.extend((0..review.moves.len()).filter(is_praised).take(ERRORS_TOLD / 2));
        told.sort_unstable();
        for one in told.into_iter().map(|ply| &review.moves[ply]) {
            lines.extend(one.brief().map(|brief| format!("{} {brief}", one.title())));
        }
        lines.extend(Color::ALL.iter().filter_map(|&side| captures(&self.game, side)));
        lines
    }
}

/// Such as `White's captures: knight took 2 pawns; queen took a rook and a pawn.`
fn captures(game: &Game, side: Color) -> Option<String> {
    let by = |hunter: Role| {
        let victims: Vec<Role> = game
            .captures(side)
            .filter(|&(role, _)| role == hunter)
            .map(|(_, victim)| victim)
            .collect();
        let tally = |role: Role| match victims.iter().filter(|&&victim| victim == role).count() {
            0 => None,
            1 => Some(format!("a {}", role.name())),
            count => Some(counted(count, role.name())),
        };
        let mut taken: Vec<String> = Role::ALL.into_iter().rev().filter_map(tally).collect();
        let last = taken.pop()?;
        let taken =
            if taken.is_empty() { last } else { format!("{} and {last}", taken.join(", ")) };
        Some(format!("{} took {taken}", hunter.name()))
    };
    let hunters: Vec<String> = Role::ALL.into_iter().rev().filter_map(by).collect();
    (!hunters.is_empty()).then(|| format!("{side}'s captures: {}.", hunters.join("; ")))
}
