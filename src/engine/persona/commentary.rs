//! Chooses what a personality says. It sees the move only after it is chosen.

use std::{collections::HashSet, time::Duration};

use rand::{Rng, RngExt, seq::IteratorRandom};

use super::{
    Occasion, Personality,
    moment::{Fortune, Moment, opening},
    occasion::Mentions,
};
use crate::{
    chess::{
        board::{Color, Move},
        game::Game,
    },
    engine::search::Clock,
};

/// It speaks on at most one move in this many.
const SPACING: u32 = 4;
/// Own moves of silence before a routine capture or check is remarked on, and before small talk.
const ROUTINE_SILENCE: u32 = 6;
const SMALL_TALK_SILENCE: u32 = 9;
/// How often it names the opening when it can, and how often it recalls the last game.
const NAMES_OPENING: f64 = 0.4;
const RECALLS: f64 = 0.7;
/// A clock with less than this is worth a word.
const SHORT_OF_TIME: Duration = Duration::from_secs(20);

/// Tells one line from another, in a few bytes.
pub type Mark = u32;

fn mark(line: &str) -> Mark {
    crc32fast::hash(line.as_bytes())
}

/// What has been seen and said in one game.
#[derive(Clone, Default, serde::Deserialize, serde::Serialize)]
#[serde(default)]
pub struct Commentator {
    /// How its last games against this opponent ended, as the occasion for a greeting.
    pub last_game: Option<Occasion>,
    /// The lines that this opponent has heard in those games, the oldest first.
    pub heard: Vec<Mark>,
    /// Those of its last remark.
    pub occasion: Option<Occasion>,
    pub line: Mark,
    used: HashSet<String>,
    moves: u32,
    last_spoken: u32,
    has_named_opening: bool,
    has_minded_clock: bool,
    has_taken_leave: bool,
    /// The hash of the position that its last move led to.
    last_position: u64,
    fortune: Fortune,
}

impl Commentator {
    /// For a game in which it has made so many moves already, and so does not greet again.
    pub fn after_moves(moves: u32) -> Self {
        Self { moves, ..Self::default() }
    }

    /// What to say, if anything, on playing this move. Without `may_search` it judges nothing.
    pub fn remark(
        &mut self,
        personality: &Personality,
        game: &Game,
        mv: Move,
        clock: Option<Clock>,
        may_search: bool,
        rng: &mut impl Rng,
    ) -> Option<String> {
        if personality.lines.is_empty() {
            return None;
        }
        let (position, mut next) = (game.position(), game.clone());
        next.push(mv);
        self.has_taken_leave = false;
        if let Some(outcome) = next.outcome() {
            return self.farewell(personality, position.turn(), outcome.winner(), false, rng);
        }
        // After a take-back or a jump, what it remembers is of another game.
        let last = std::mem::replace(&mut self.last_position, next.position().hash());
        if game.recent_move(0).is_none_or(|(before, _)| before.hash() != last) || !may_search {
            self.fortune = Fortune::default();
        }
        self.moves += 1;
        let silence = self.moves - self.last_spoken;
        let mover = Mentions::of_move(position, mv);
        if self.moves == 1 && position.move_number() <= 10 {
            let recalled = self.last_game.filter(|_| rng.random_bool(RECALLS));
            return self.say_surely(
                personality,
                recalled.unwrap_or(Occasion::Greeting),
                &mover,
                rng,
            );
        }
        let is_heard = self.last_spoken == 0 || silence >= SPACING;
        let mut occasions = if may_search {
            Moment::new(game, mv).verdicts(&mut self.fortune, is_heard)?
        } else {
            Vec::new()
        };
        if !is_heard {
            return None;
        }
        if mv.promotion().is_some() {
            occasions.push((Occasion::Promotion, Mentions { piece: mv.promotion(), ..mover }));
        }
        if let Some(clock) = clock.filter(|_| !self.has_minded_clock) {
            // It is heard after the move, which earns the increment.
            let is_short = clock.remaining.saturating_add(clock.increment) < SHORT_OF_TIME;
            occasions.extend(is_short.then_some((Occasion::Hurry, mover)));
            let is_other_short = clock.other.is_some_and(|other| other < SHORT_OF_TIME);
            occasions.extend(is_other_short.then_some((Occasion::YourHurry, mover)));
        }
        let may_name = !self.has_named_opening && may_search && rng.random_bool(NAMES_OPENING);
        if let Some(name) = may_name.then(|| opening(game, mv)).flatten() {
            occasions.push((Occasion::Opening, Mentions { opening: Some(name), ..mover }));
        }
        if silence >= ROUTINE_SILENCE {
            let victim = position.victim(mv).filter(|_| position.exchange_value(mv) >= 0);
            occasions
                .extend(victim.map(|_| (Occasion::Capture, Mentions { piece: victim, ..mover })));
            occasions.extend(next.position().in_check().then_some((Occasion::Check, mover)));
            occasions.extend(mv.is_castle().then_some((Occasion::Castle, mover)));
        }
        if silence >= SMALL_TALK_SILENCE && !position.is_noisy(mv) && rng.random_bool(0.5) {
            occasions.push((Occasion::Play, mover));
        }
        occasions
            .into_iter()
            .find_map(|(occasion, mentions)| self.choose(personality, occasion, &mentions, 0, rng))
    }

    /// What to say when the game has ended, unless that has been said.
    pub fn farewell(
        &mut self,
        personality: &Personality,
        side: Color,
        winner: Option<Color>,
        is_on_time: bool,
        rng: &mut impl Rng,
    ) -> Option<String> {
        if std::mem::replace(&mut self.has_taken_leave, true) {
            return None;
        }
        let occasion = Occasion::ending(side, winner, is_on_time);
        self.say_surely(personality, occasion, &Mentions::default(), rng)
    }

    /// A greeting or a farewell must be said. If all have been heard, it is the one heard longest ago.
    fn say_surely(
        &mut self,
        personality: &Personality,
        occasion: Occasion,
        mentions: &Mentions,
        rng: &mut impl Rng,
    ) -> Option<String> {
        for forgotten in 0..=self.heard.len() {
            for occasion in occasion.and_plainer() {
                if let Some(text) = self.choose(personality, occasion, mentions, forgotten, rng) {
                    return Some(text);
                }
            }
        }
        None
    }

    /// A line that has not been heard, unless it is among the `forgotten` oldest. Silence is better than a repeat.
    fn choose(
        &mut self,
        personality: &Personality,
        occasion: Occasion,
        mentions: &Mentions,
        forgotten: usize,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let is_fresh = |line: &&String| {
            !self.used.contains(*line) && !self.heard[forgotten..].contains(&mark(line))
        };
        let fresh = personality.lines.get(&occasion)?.iter().filter(is_fresh);
        let (line, text) =
            fresh.filter_map(|line| Some((line, mentions.fill(line)?))).choose(rng)?;
        self.used.insert(line.clone());
        (self.last_spoken, self.occasion, self.line) = (self.moves, Some(occasion), mark(line));
        self.has_named_opening |= occasion == Occasion::Opening;
        self.has_minded_clock |= matches!(occasion, Occasion::Hurry | Occasion::YourHurry);
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    /// What one side says at its last move of a game, after it has long been silent.
    fn last_remark(fen: &str, moves: &str) -> Option<String> {
        let line = |occasion: Occasion| match occasion {
            Occasion::Tactic => "tactic {tactic} {square}".into(),
            _ => format!("{} {{piece}}", occasion.key()),
        };
        let judged = Occasion::ALL[Occasion::Sacrifice as usize..].iter().chain([&Occasion::Win]);
        let lines =
            judged.filter(|&&one| one != Occasion::Check).map(|&one| (one, vec![line(one)]));
        let personality = Personality { lines: lines.collect(), ..Personality::default() };
        let (mut game, mut commentator) = (Game::of(fen, moves), Commentator::default());
        let (all, mut rng, mut said) =
            (game.moves().to_vec(), Xoshiro256PlusPlus::seed_from_u64(1), None);
        for ply in ((all.len() - 1) % 2..all.len()).step_by(2) {
            game.go_to(ply);
            (commentator.moves, commentator.last_spoken) = (4, 0);
            commentator.used.clear();
            said = commentator.remark(&personality, &game, all[ply], None, true, &mut rng);
        }
        said
    }

    #[test]
    fn lines_answer_what_is_on_the_board() {
        for (moves, said) in [
            ("e4 e5 Nf3 Qh4 Nxh4", Some("blunder queen")),
            ("e4 e5 Nf3 Qh4 a3", None),
            ("e4 e5 Nf3 Nc6 Bb5", None),
            ("e4 e5 Nf3 Nc6 Ng5 Qxg5 Nc3", Some("mistake knight")),
            ("d4 d5 Nc3 e6 Bf4 Qd7 Nb5 h6 Nxc7+", Some("tactic fork c7")),
            ("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+", Some("mate bishop")),
            ("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", Some("win piece")),
        ] {
            assert_eq!(last_remark("", moves).as_deref(), said, "{moves}");
        }
    }

    #[test]
    fn it_gives_away_neither_a_mate_nor_a_piece_that_it_has_left_to_be_found() {
        assert_eq!(last_remark("", "e4 e5 Bc4 Nc6 Qh5 Nf6"), None);
        assert_eq!(last_remark("", "e4 e5 Nf3 Nc6 Ng5"), None);
    }
}
